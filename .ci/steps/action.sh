#!/usr/bin/env bash
# Runs the GitHub Action's script against the demo shop, as a scan and as an audit.
set -euo pipefail

root=$PWD
scratch=$(mktemp -d)
cd "$scratch"
"$root/target/debug/agentready" demo --serve >/dev/null 2>demo.log &
shop=$!
trap 'kill $shop; rm -rf "$scratch"' EXIT
for _ in $(seq 300); do grep -q 'Still serving' demo.log || sleep 0.1; done

INPUT_URL=$(grep -om1 'http://[0-9.:]*' demo.log)
export INPUT_URL INPUT_BINARY=$root/target/debug/agentready INPUT_ARGUMENTS=--delay=0
export INPUT_HEADERS='X-Preview-Token: hunter2hunter2' GITHUB_OUTPUT=outputs GITHUB_STEP_SUMMARY=summary

# Runs the action with these inputs, and requires the exit status given first.
expect() {
    local status=0
    rm -f outputs summary
    env "${@:2}" "$root/action/run.sh" >log 2>&1 || status=$?
    [ "$status" = "$1" ] || { cat log; echo "exit status $status, not $1, with ${*:2}"; exit 1; }
}

"$INPUT_BINARY" checks --format json | jq '.name = "own weights"' >model.json
for command in scan audit; do
    export INPUT_COMMAND=$command INPUT_OUTPUT_FOLDER=$command
    expect 0 INPUT_MIN_SCORE=10
    grep -qx 'score=[0-9][0-9]*' outputs
    expect 0 INPUT_BASELINE=$command/report.json
    expect 1 INPUT_BASELINE=$command/report.json INPUT_MIN_SCORE=99
    grep -qx "json=$command/failed.json" outputs
    grep -qi 'price' summary
    grep -q '^    .*below 99' summary
    expect 0 INPUT_OUTPUT_FOLDER=own INPUT_ARGUMENTS=$'--delay=0\n--model\nmodel.json\n--title=Fernwood in May'
    grep -q '"own weights"' own/report.json
    grep -q 'Fernwood in May' own/report.html
    jq -e '.runs[0].results | length > 0' $command/report.sarif >/dev/null
    if grep -rq hunter2 log summary $command; then echo 'a secret is in a report' && exit 1; fi
done
expect 2 INPUT_COMMAND=order
echo 'the action passes and fails as it should'
