#!/usr/bin/env bash
# Compiles the reader to WebAssembly and puts it in www/pkg. It needs the target wasm32-unknown-unknown.
set -euo pipefail
cd "$(dirname "$0")"

# wasm-bindgen reads sections that stripping would remove.
CARGO_PROFILE_RELEASE_STRIP=false cargo build --quiet --release --target wasm32-unknown-unknown
target=${CARGO_TARGET_DIR:-$(dirname "$(cargo locate-project --workspace --message-format plain)")/target}
cargo run --quiet --manifest-path bindgen/Cargo.toml --target-dir "$target" -- \
    "$target/wasm32-unknown-unknown/release/example_log_report_page.wasm" www/pkg
