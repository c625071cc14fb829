#!/usr/bin/env bash
# Opens the HTML reports in Chromium, and checks that the log report needs no HTML parser.
set -euo pipefail

crates=$(cargo tree --quiet -p agentready-report --no-default-features --features logs --edges normal --prefix none)
if grep -E '^(html5ever|scraper) ' <<<"$crates"; then
    exit 1
fi

playwright=$CI_TOOLS/playwright
[ -e "$playwright/bin/pip" ] || python3 -m venv "$playwright"
"$playwright/bin/pip" install --quiet --disable-pip-version-check playwright
"$playwright/bin/python" crates/agentready-report/tests/browser.py target/debug/agentready
