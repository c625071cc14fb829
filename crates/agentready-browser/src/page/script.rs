//! Joins the modules of the page script, and its word lists, into one expression.

use std::sync::LazyLock;

use agentready_words::Lexicon;
use agentready_words::lists::{code, walk};
use serde_json::json;

/// Each module stands after those that it imports.
const MODULES: [&str; 9] = [
    include_str!("script/words.js"),
    include_str!("script/memory.js"),
    include_str!("script/dom.js"),
    include_str!("script/cards.js"),
    include_str!("script/layout.js"),
    include_str!("script/controls.js"),
    include_str!("script/passages.js"),
    include_str!("script/press.js"),
    include_str!("script/page.js"),
];

/// The lists that `words.js` names, as JSON.
static WORDS: LazyLock<String> = LazyLock::new(|| {
    let phrases = |list: Lexicon| list.phrases().collect::<Vec<_>>();
    let lists = json!({
        "card": phrases(code::CARD_HINT),
        "currency": phrases(walk::CURRENCY),
        "description": phrases(code::DESCRIPTION_HINT),
        "disabled": phrases(code::DISABLED_HINT),
        "overlay": phrases(code::OVERLAY_HINT),
        "selected": phrases(code::SELECTED_HINT),
        "variantHint": phrases(code::VARIANT_HINT),
        "variantName": phrases(walk::VARIANT_NAME),
        "variantValue": phrases(walk::VARIANT_VALUE),
    });
    lists.to_string()
});

/// An expression that makes `call` to the page script.
pub(crate) fn script(call: &str) -> String {
    bundle(&MODULES, &format!("learn({}), {call}", *WORDS))
}

/// One JavaScript expression that makes `call` with `modules` in scope.
pub(crate) fn bundle(modules: &[&str], call: &str) -> String {
    let lines = modules.iter().flat_map(|module| module.lines()).filter(|line| !line.starts_with("import "));
    let body: Vec<_> = lines.map(|line| line.strip_prefix("export ").unwrap_or(line)).collect();
    format!("(() => {{\n{}\nreturn {call};\n}})()", body.join("\n"))
}
