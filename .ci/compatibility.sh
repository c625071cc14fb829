#!/usr/bin/env bash
# Checks the workspace at its minimum Rust, its API against the last release, and its dependencies against the
# published advisories. It builds everything twice more, so hosted CI runs it beside `.ci/run`.
set -euo pipefail
cd "$(dirname "$0")/.."

last_release=09e8330
minimum=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)

rustup toolchain install --profile minimal "$minimum"
cargo "+$minimum" check --locked --workspace --all-features

cargo semver-checks --version || cargo install --locked cargo-semver-checks
# The command has no API, and a crate that is new has nothing to be compared with.
for crate in $(git ls-tree --name-only "$last_release:crates" | grep '^agent' | grep -v -- -cli); do
    cargo semver-checks --package "$crate" --baseline-rev "$last_release" --release-type minor
done

cargo deny --version || cargo install --locked cargo-deny
cargo deny check
