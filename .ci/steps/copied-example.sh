#!/usr/bin/env bash
# Copies an example out of the checkout, gives it the git line from its Cargo.toml, and runs it.
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp -r examples/score-results "$scratch/copy"
cp Cargo.lock "$scratch/copy"
sed -i "s|path = \"../../crates/[a-z-]*\"|git = \"file://$PWD\", rev = \"$(git rev-parse HEAD)\"|" "$scratch/copy/Cargo.toml"
CARGO_TARGET_DIR=$PWD/target cargo run --quiet --manifest-path "$scratch/copy/Cargo.toml" | grep -i score
