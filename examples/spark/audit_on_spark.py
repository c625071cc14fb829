"""Spreads a folder of web archives over Spark workers, merges their audits and saves the report as JSON.

Each file is read by `agentready audit`, which must be at the same path on every worker.
"""

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from pyspark import SparkContext


def tally(command: str, files: Iterable[tuple[str, bytes]]) -> bytes:
    """The audit of some files, each an address with its content."""
    with tempfile.TemporaryDirectory() as folder:
        paths = []
        for number, (address, content) in enumerate(files):
            # A file keeps its name, by which the report names a damaged record.
            path = Path(folder, str(number), address.rsplit("/", 1)[-1])
            path.parent.mkdir()
            path.write_bytes(content)
            paths.append(str(path))
        saved = Path(folder, "tally.json")
        arguments = [command, "audit", *paths, "--jobs", "1", "--save-tally", str(saved)]
        subprocess.run(arguments, stdout=subprocess.DEVNULL, check=True)
        return saved.read_bytes()


def tally_partition(command: str, files: Iterable[tuple[str, bytes]]) -> Iterator[bytes]:
    for file in files:
        yield tally(command, [file])


def merge(command: str, first: bytes, second: bytes) -> bytes:
    """A saved tally is an input like any archive, so merging is the same command."""
    return tally(command, [("first.json", first), ("second.json", second)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Further flags go to the final report.")
    parser.add_argument("archives", help="a folder or glob of WARC, WACZ or HAR files that Spark can read")
    parser.add_argument("--agentready", default="agentready", help="the command's path")
    # A file, because spark-submit mixes standard error into standard output.
    parser.add_argument("--report", type=Path, default=Path("report.json"), help="where to save the report")
    parser.add_argument("--partitions", type=int, default=8)
    parser.add_argument("--check", action="store_true", help="compare with one process on a local folder")
    options, flags = parser.parse_known_args()

    with SparkContext(appName="agentready audit") as spark:
        files = spark.binaryFiles(options.archives, options.partitions)
        tallies = files.mapPartitions(partial(tally_partition, options.agentready))
        total = tallies.treeReduce(partial(merge, options.agentready))

    as_json = [options.agentready, "audit", "--format", "json", *flags]
    # A gate that fails exits with status 1, and has still written its report.
    final = subprocess.run([*as_json, "-"], input=total, stdout=subprocess.PIPE, check=False)
    if final.stdout:
        options.report.write_bytes(final.stdout)
    if options.check and final.returncode == 0:
        if final.stdout != subprocess.check_output([*as_json, options.archives]):
            sys.exit("The report from Spark differs from that of one process.")
        print("The report from Spark equals that of one process.", file=sys.stderr)
    sys.exit(final.returncode)


if __name__ == "__main__":
    main()
