#!/usr/bin/env bash
# Installs the browser, the real shop, the template engines and the linters that CI uses beside Rust.
set -euo pipefail
cd "$(dirname "$0")"

if ! command -v chromium || ! command -v shellcheck || ! command -v jq || [ ! -d /usr/share/php/smarty4 ]; then
    as_root=$([ "$(id -u)" = 0 ] || echo sudo)
    $as_root apt-get update -qq
    $as_root apt-get install -y -qq chromium fonts-dejavu-core jq shellcheck
    $as_root apt-get install -y -qq --no-install-recommends php-cli ruby ruby-liquid smarty4
fi

# A bare Debian, as in hosted CI, lacks these too.
if ! command -v npm || ! python3 -c 'import ensurepip'; then
    as_root=$([ "$(id -u)" = 0 ] || echo sudo)
    $as_root apt-get install -y -qq --no-install-recommends npm python3-venv
fi

[ -z "$HAS_DATA" ] || ./oscar.sh

if [ ! -e "$CI_TOOLS/linters/bin/actionlint" ] && command -v micromamba; then
    micromamba create --quiet --yes --prefix "$CI_TOOLS/linters" -c conda-forge actionlint=1.7.12 cargo-deny=0.19.0
fi

[ -e "$CI_TOOLS/python/bin/pip" ] || python3 -m venv "$CI_TOOLS/python"
"$CI_TOOLS/python/bin/pip" install --quiet --disable-pip-version-check -r lint/requirements.txt

mkdir -p "$CI_TOOLS/node"
cp lint/package.json lint/eslint.config.mjs "$CI_TOOLS/node"
npm install --silent --no-audit --no-fund --prefix "$CI_TOOLS/node"
