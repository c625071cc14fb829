#!/usr/bin/env bash
# Checks that the core crates compile for WebAssembly, then builds and tests the log report page in Chromium.
set -euo pipefail

target=wasm32-unknown-unknown
page=examples/log-report-page
playwright=$CI_TOOLS/playwright

install_playwright() {
    [ -e "$playwright/bin/pip" ] || python3 -m venv "$playwright"
    "$playwright/bin/pip" install --quiet --disable-pip-version-check playwright
}
install_playwright &
installer=$!

if ! timeout 60 rustup target add $target >/dev/null 2>&1; then
    toolchain=$CI_TOOLS/rust-wasm
    [ -e "$toolchain/bin/rustc" ] ||
        micromamba create --quiet --yes --prefix "$toolchain" -c conda-forge rust=1.96.0 rust-std-$target=1.96.0
    PATH=$toolchain/bin:$PATH
fi
export CARGO_TARGET_DIR=$PWD/target/wasm

# The features of agentready-report bring in the other core crates.
.ci/no-warnings.sh cargo build --quiet --locked --target $target \
    -p agentready-catalog -p agentready-signatures \
    -p agentready-report --features agentready-report/core
$page/build.sh --debug

wait $installer
python3 benchmarks/logs.py --lines 5000 --write "$CARGO_TARGET_DIR/access.log"
"$playwright/bin/python" $page/check.py target/debug/agentready "$CARGO_TARGET_DIR/access.log"
