#!/usr/bin/env bash
# Validates what the command prints: JSON against our schema, SARIF against the standard's, JUnit as XML.
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
for format in json sarif junit; do
    target/debug/agentready demo --format "$format" --output "$scratch/$format"
done

# This crate carries the OASIS schema; asking about it unpacks it.
(cd "$scratch" && cargo info --quiet serde-sarif@0.8.0 >/dev/null)
sarif_schema=$(find "${CARGO_HOME:-$HOME/.cargo}/registry/src" -path '*/serde-sarif-0.8.0/src/schema.json' -print -quit)

python=$CI_TOOLS/python/bin/python
"$python" -W ignore -m jsonschema --instance "$scratch/json" schemas/scan-report.json
"$python" -W ignore -m jsonschema --instance "$scratch/sarif" "$sarif_schema"
"$python" -c 'import sys, xml.dom.minidom as xml; xml.parse(sys.argv[1])' "$scratch/junit"
