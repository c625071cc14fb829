#!/usr/bin/env bash
# Runs a job on a Spark cluster of two worker processes on loopback, and compares with one process.
# Usage: run-local.sh LOG [--agentready PATH] [flags of `agentready logs`]
#        run-local.sh FOLDER_OF_ARCHIVES [--agentready PATH] [flags of `agentready audit`]
set -euo pipefail

job=tally_on_spark.py
if [ -d "$1" ] && find "$1" -maxdepth 1 | grep -E '\.(warc|warc\.gz|wacz|har)$' >/dev/null; then
    job=audit_on_spark.py
fi

export SPARK_LOCAL_IP=127.0.0.1 SPARK_LOCAL_HOSTNAME=127.0.0.1
SPARK_WORKER_DIR=$(mktemp -d)
export SPARK_WORKER_DIR
trap 'rm -rf "$SPARK_WORKER_DIR"' EXIT

spark-submit --master 'local-cluster[2,1,1024]' \
    --conf spark.driver.host=127.0.0.1 --conf spark.driver.bindAddress=127.0.0.1 \
    --conf spark.ui.enabled=false --conf spark.log.level=ERROR \
    "$(dirname "$0")/$job" "$@" --check
