#!/usr/bin/env bash
# Checks that every crate can be packaged and that agentready-score stays light. ../release.sh builds the packages.
set -euo pipefail

crates=$(cargo tree --quiet -p agentready-score --edges normal,build --prefix none | cut -d' ' -f1,2 | sort -u | wc -l)
echo "agentready-score builds $crates crates"
[ "$crates" -le 15 ]

cargo package --quiet --workspace --no-verify --allow-dirty
