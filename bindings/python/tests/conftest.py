import re
import subprocess
import sys

import pytest

COMMAND = [sys.executable, "-m", "agentready_kit"]


@pytest.fixture(scope="session")
def shop():
    """The address of the demo shop, served by the packaged command."""
    arguments = [*COMMAND, "demo", "--serve"]
    with subprocess.Popen(arguments, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as server:
        line = next(line for line in server.stderr if "Still serving" in line)
        yield re.search(r"http://\S+/", line).group()
        server.kill()
