#!/usr/bin/env bash
# Runs both Spark jobs on local clusters. Each compares its report with that of one process.
set -euo pipefail

spark=$CI_TOOLS/spark
if [ ! -e "$spark/bin/spark-submit" ]; then
    python3 -m venv "$spark"
    "$spark/bin/pip" install --quiet --disable-pip-version-check --no-compile 'pyspark>=4,<5'
fi
if ! command -v java >/dev/null; then
    as_root=$([ "$(id -u)" = 0 ] || echo sudo)
    $as_root apt-get update -qq
    $as_root apt-get install -y -qq --no-install-recommends default-jre-headless >/dev/null
fi
export PATH=$spark/bin:$PATH
# A job of seconds gains nothing from Java's optimising compiler.
export JAVA_TOOL_OPTIONS='-XX:TieredStopAtLevel=1 -XX:+UseSerialGC'

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
python3 benchmarks/logs.py --lines 5000 --write "$scratch/access.log"
python3 benchmarks/shop.py "$scratch/archives" --products 30 --files 3

run() {
    examples/spark/run-local.sh "$1" --agentready "$PWD/target/debug/agentready" --partitions 3 --report "$1.json"
}
run "$scratch/access.log" &
logs=$!
run "$scratch/archives"
wait $logs
