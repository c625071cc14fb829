#!/usr/bin/env bash
# Runs a cargo command and fails if it warns. Denying through RUSTFLAGS would rebuild every dependency.
set -euo pipefail

output=$("$@" 2>&1) || { echo "$output"; exit 1; }
echo "$output"
! grep -q '^warning' <<<"$output"
