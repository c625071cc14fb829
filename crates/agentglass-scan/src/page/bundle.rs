//! Joins the modules under `js/` into one script.

use std::sync::LazyLock;

const MODULES: &[&str] = &[
    include_str!("js/dom.js"),
    include_str!("js/tables.js"),
    include_str!("js/locate.js"),
    include_str!("js/view.js"),
    include_str!("js/name_hints.js"),
    include_str!("js/names.js"),
    include_str!("js/operable.js"),
    include_str!("js/obstacles.js"),
    include_str!("js/hover.js"),
    include_str!("js/claims.js"),
    include_str!("js/api.js"),
];

/// Defines the global `agentglass`. It relies on each import being one line, and on names being unique.
pub(super) static SCRIPT: LazyLock<String> = LazyLock::new(|| {
    let lines = MODULES.iter().flat_map(|module| module.lines()).filter(|line| !line.starts_with("import "));
    let body: Vec<_> = lines.map(|line| line.strip_prefix("export ").unwrap_or(line)).collect();
    format!("globalThis.agentglass = (() => {{\n'use strict';\n{}\nreturn api;\n}})(); null", body.join("\n"))
});
