#!/usr/bin/env bash
# Tests the Python package and the Scrapy example with the module that `.ci/run` has built. ../release.sh builds the wheel.
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp -r bindings/python/agentready_kit "$scratch"
cp target/debug/libagentready_native.so "$scratch/agentready_kit/_native.abi3.so"
PYTHONPATH=$scratch "$CI_TOOLS/python/bin/python" -m pytest --quiet -p no:cacheprovider bindings/python/tests
