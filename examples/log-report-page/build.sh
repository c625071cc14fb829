#!/usr/bin/env bash
# Compiles the reader to WebAssembly and puts it in www/pkg. README.md says what to install first.
set -euo pipefail
cd "$(dirname "$0")"

cargo build --quiet --release --target wasm32-unknown-unknown
target=${CARGO_TARGET_DIR:-$(dirname "$(cargo locate-project --workspace --message-format plain)")/target}
wasm-bindgen --target web --no-typescript --out-dir www/pkg --out-name logs \
    "$target/wasm32-unknown-unknown/release/example_log_report_page.wasm"
