#!/usr/bin/env bash
# The GitHub Action: reads the site once, writes every report from what it saved, and ends with the gate.
set -euo pipefail

command=${INPUT_COMMAND:-scan}
folder=${INPUT_OUTPUT_FOLDER:-agentready-report}
scratch=$(mktemp -d)

# The runner obeys lines such as `::error::`, and a site's text could be one.
resume=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
echo "::stop-commands::$resume"
trap 'echo "::$resume::"; rm -rf "$scratch"' EXIT

refuse() {
    echo "error: $1" >&2
    exit 2
}

[ -n "${INPUT_URL:-}" ] || refuse "the input url is empty"
case $command in
scan) reading=(--save "$scratch/saved") saved=(--replay "$scratch/saved") ;;
audit) reading=(--save-tally "$scratch/saved") saved=("$scratch/saved") ;;
*) refuse "the input command is scan or audit, not $command" ;;
esac

judging=()
[ -z "${INPUT_MIN_SCORE:-}" ] || judging+=("--min-score=$INPUT_MIN_SCORE")
[ -z "${INPUT_SECTOR:-}" ] || judging+=("--sector=$INPUT_SECTOR")
[ -z "${INPUT_BASELINE:-}" ] || judging+=("--baseline=$INPUT_BASELINE")
[ -z "${INPUT_BASIC_AUTH:-}" ] || export AGENTREADY_BASIC_AUTH=$INPUT_BASIC_AUTH
while read -r header; do [ -z "$header" ] || reading+=("--header=$header"); done <<<"${INPUT_HEADERS:-}"
# Flags that shape a report or a gate are needed for every report. A line without dashes is the last flag's value.
shapes_report=
while read -r line; do
    case ${line%%=*} in
    '') continue ;;
    --model | --sector | --min-score | --baseline | --feed | --max-findings | --title | --logo) shapes_report=yes ;;
    -*) shapes_report= ;;
    esac
    if [ -n "$shapes_report" ]; then judging+=("$line"); else reading+=("$line"); fi
done <<<"${INPUT_ARGUMENTS:-}"

agentready=${INPUT_BINARY:-}
if [ -z "$agentready" ]; then
    cargo install --quiet --locked --path "$(dirname "$0")/../crates/agentready-cli" --root "$scratch"
    agentready=$scratch/bin/agentready
fi

# Status 1 is a failed gate, whose reports are still wanted.
gate=0
"$agentready" "$command" "${reading[@]}" ${judging[@]+"${judging[@]}"} -- "$INPUT_URL" 2>"$scratch/messages" || gate=$?
cat "$scratch/messages" >&2
if [ "$gate" -gt 1 ] || [ ! -e "$scratch/saved" ]; then
    echo "agentready could not read the site. The log of this step has the cause." >>"${GITHUB_STEP_SUMMARY:-/dev/null}"
    exit "$((gate > 0 ? gate : 2))"
fi

for format in json sarif html markdown; do
    "$agentready" "$command" "${saved[@]}" ${judging[@]+"${judging[@]}"} --format "$format" \
        --output "$scratch/report.$format" 2>/dev/null || [ $? = 1 ]
done

mkdir -p "$folder"
{
    # Indented, the messages are shown as plain text.
    [ "$gate" = 0 ] || printf '**The gate failed.**\n\n%s\n\n' "$(tail -n 10 "$scratch/messages" | sed 's/^/    /')"
    # A job summary may have 1 MiB.
    head -c 1000000 "$scratch/report.markdown"
} >>"${GITHUB_STEP_SUMMARY:-/dev/null}"
{
    echo "score=$(jq -r '(.sites[0].report // .).score // empty' "$scratch/report.json")"
    for format in json sarif html; do
        report=$folder/report.$format
        # A run that failed its gate must not become the baseline.
        if [ "$gate" != 0 ] && [ "$report" -ef "${INPUT_BASELINE:-}" ]; then report=$folder/failed.$format; fi
        mv "$scratch/report.$format" "$report"
        echo "$format=$report"
    done
} >>"${GITHUB_OUTPUT:-/dev/null}"
exit "$gate"
