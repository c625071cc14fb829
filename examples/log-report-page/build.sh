#!/usr/bin/env bash
# Compiles the reader to WebAssembly and puts it in www/pkg. It needs the target wasm32-unknown-unknown.
set -euo pipefail
cd "$(dirname "$0")"

# `--debug` compiles sooner, and gives a slow page.
if [ "${1:-}" = --debug ]; then profile=dev folder=debug; else profile=release folder=release; fi

# wasm-bindgen reads sections that stripping would remove.
CARGO_PROFILE_RELEASE_STRIP=false cargo build --quiet --profile $profile --target wasm32-unknown-unknown
target=${CARGO_TARGET_DIR:-$(dirname "$(cargo locate-project --workspace --message-format plain)")/target}
cargo run --quiet --manifest-path bindgen/Cargo.toml --target-dir "$target" -- \
    "$target/wasm32-unknown-unknown/$folder/example_log_report_page.wasm" www/pkg
