#!/usr/bin/env bash
# Runs the job on a Spark cluster of two worker processes on loopback, and compares with one process.
# Usage: run-local.sh LOG [--agentready PATH] [flags of `agentready logs`]
set -euo pipefail

export SPARK_LOCAL_IP=127.0.0.1 SPARK_LOCAL_HOSTNAME=127.0.0.1
SPARK_WORKER_DIR=$(mktemp -d)
export SPARK_WORKER_DIR
trap 'rm -rf "$SPARK_WORKER_DIR"' EXIT

spark-submit --master 'local-cluster[2,1,1024]' \
    --conf spark.driver.host=127.0.0.1 --conf spark.driver.bindAddress=127.0.0.1 \
    --conf spark.ui.enabled=false --conf spark.log.level=ERROR \
    "$(dirname "$0")/tally_on_spark.py" "$@" --check
