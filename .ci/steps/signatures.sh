#!/usr/bin/env bash
# Checks Web Bot Auth against the independent implementation on PyPI, in both directions.
set -euo pipefail

python=$CI_TOOLS/signatures
[ -e "$python/bin/pip" ] || python3 -m venv "$python"
"$python/bin/pip" install --quiet --disable-pip-version-check http-message-signatures requests typing_extensions
"$python/bin/python" benchmarks/signatures.py target/debug/agentready
