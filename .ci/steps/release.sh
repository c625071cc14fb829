#!/usr/bin/env bash
# Packages every crate, then runs a real scan outside the checkout from the packages and from git.
set -euo pipefail

root=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# One target folder for all three builds, so that dependencies compile once.
export CARGO_TARGET_DIR=$root/target

light=$(cargo tree --quiet -p agentready-score --edges normal,build --prefix none | cut -d' ' -f1,2 | sort -u | wc -l)
echo "agentready-score builds $light crates"
[ "$light" -le 15 ]

cargo package --quiet --workspace --allow-dirty

for package in target/package/agent*.crate; do
    tar -xzf "$package" -C "$scratch"
done
cd "$scratch"
mkdir .cargo
{
    sed -n '/^\[profile/,$p' "$root/Cargo.toml"
    echo '[patch.crates-io]'
    for folder in agent*; do
        echo "${folder%-*} = { path = \"$folder\" }"
    done
} >.cargo/config.toml
(cd agentready-cli-* && cargo run --quiet -- demo --output "$scratch/packaged.txt")
grep '^Score 59' packaged.txt
rm -r .cargo

cargo install --quiet --debug --locked --git "file://$root" --rev "$(git -C "$root" rev-parse HEAD)" \
    --root "$scratch/installed" agentready-cli
installed/bin/agentready demo --output installed.txt
grep '^Score 59' installed.txt
