"""Spreads access logs over Spark workers, merges their tallies and saves the report as JSON.

Each partition is piped through `agentready logs`, which must be at the same path on every worker.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain
from pathlib import Path

from pyspark import SparkContext


def tally(command: list[str], lines: Iterable[bytes]) -> bytes:
    """Streams lines through the command, and returns the tally that it saves."""
    with tempfile.TemporaryDirectory() as folder:
        saved = Path(folder) / "tally.json"
        arguments = [*command, "-", "--jobs", "1", "--save-tally", str(saved)]
        process = subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL)
        assert process.stdin is not None
        # A command that stops early has said why on standard error, and its status is raised below.
        with suppress(BrokenPipeError), process.stdin:
            process.stdin.writelines(line + b"\n" for line in lines)
        if process.wait() != 0:
            raise subprocess.CalledProcessError(process.returncode, arguments)
        return saved.read_bytes()


def tally_partition(command: list[str], header: list[bytes], lines: Iterable[bytes]) -> Iterator[bytes]:
    rest = iter(lines)
    for first in rest:
        if first.startswith(b"#"):
            header = [*header, first]
        elif first.strip():
            yield tally(command, chain(header, [first], rest))


def merge(command: list[str], first: bytes, second: bytes) -> bytes:
    """A saved tally is an input like any log, so merging is the same command."""
    return tally(command, [first, second])


def counts(report: bytes) -> object:
    """A report without the places of skipped lines, which on Spark are places within a partition."""
    parsed = json.loads(report)
    del parsed["lines"]["first_skipped"]
    return parsed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Further flags go to `agentready logs`.")
    parser.add_argument("logs", help="a file, folder or glob that Spark can read")
    parser.add_argument("--agentready", default="agentready", help="the command's path")
    # A file, because spark-submit mixes standard error into standard output.
    parser.add_argument("--report", type=Path, default=Path("report.json"), help="where to save the report")
    parser.add_argument("--partitions", type=int, default=8)
    parser.add_argument("--check", action="store_true", help="compare with one process reading a local path")
    options, flags = parser.parse_known_args()
    command = [options.agentready, "logs", *flags]

    with SparkContext(appName="agentready logs") as spark:
        lines = spark.textFile(options.logs, options.partitions, use_unicode=False)
        # Only the first partition of an IIS or CloudFront log has the line that names the columns.
        header = [line for line in lines.take(10) if line.startswith(b"#Fields:")]
        tallies = lines.mapPartitions(partial(tally_partition, command, header))
        total = tallies.treeReduce(partial(merge, command))

    as_json = [*command, "--format", "json"]
    report = subprocess.run([*as_json, "-"], input=total, stdout=subprocess.PIPE, check=True).stdout
    options.report.write_bytes(report)
    if options.check:
        if counts(report) != counts(subprocess.check_output([*as_json, options.logs])):
            sys.exit("The report from Spark differs from that of one process.")
        print("The report from Spark equals that of one process.", file=sys.stderr)


if __name__ == "__main__":
    main()
