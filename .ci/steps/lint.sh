#!/usr/bin/env bash
# Lints and type-checks the source that is not Rust.
set -euo pipefail

python=$CI_TOOLS/python/bin
node=$CI_TOOLS/node

git ls-files -z '*.sh' .ci/run | xargs -0 shellcheck
git ls-files -z '*.php' | xargs -0 -n 1 php -l
git ls-files -z '*.rb' | xargs -0 -n 1 ruby -wc

mapfile -t files < <(git ls-files '*.py')
"$python/ruff" check --no-cache --line-length 110 "${files[@]}"
mapfile -t files < <(git ls-files '*.py' '*.pyi' ':!*/tests/*')
"$python/mypy" --strict --ignore-missing-imports --cache-dir "$CI_TOOLS/mypy" "${files[@]}"

mapfile -t files < <(git ls-files '*.js')
"$node/node_modules/.bin/eslint" --config "$node/eslint.config.mjs" "${files[@]}"
"$node/node_modules/.bin/tsc" --noEmit --allowJs --checkJs --strict --target es2023 --module esnext \
    --lib es2023,dom,dom.iterable "${files[@]}"

if [ -e "$CI_TOOLS/linters/bin/actionlint" ]; then
    "$CI_TOOLS/linters/bin/actionlint"
    "$CI_TOOLS/linters/bin/cargo-deny" --log-level error check bans licenses sources
else
    echo 'Skipped actionlint and cargo-deny, which are installed with micromamba.'
fi
