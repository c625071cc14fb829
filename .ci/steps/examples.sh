#!/usr/bin/env bash
# Runs each example program, which `.ci/run` has built.
set -euo pipefail

for main in examples/*/src/main.rs; do
    name=example-$(basename "${main%/src/main.rs}")
    echo "-- $name"
    output=$(timeout 120 "target/debug/$name")
    head -n 3 <<<"$output"
    [ -n "$output" ]
done
