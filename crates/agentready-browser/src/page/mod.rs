//! What a page shows, and what can be read from that without any history.

mod address;
mod control;
mod finish;
mod observation;
mod purpose;
mod version;

pub(crate) use address::Address;
pub(crate) use control::Region;
pub use control::{Control, ControlRole};
pub use observation::Observation;
pub(crate) use purpose::Purpose;

/// The modules of the page script, each after those that it imports.
const MODULES: [&str; 5] = [
    include_str!("script/dom.js"),
    include_str!("script/cards.js"),
    include_str!("script/layout.js"),
    include_str!("script/controls.js"),
    include_str!("script/page.js"),
];

fn script(call: &str) -> String {
    bundle(&MODULES, call)
}

/// One JavaScript expression that makes `call` with `modules` in scope.
pub(crate) fn bundle(modules: &[&str], call: &str) -> String {
    let lines = modules.iter().flat_map(|module| module.lines()).filter(|line| !line.starts_with("import "));
    let body: Vec<_> = lines.map(|line| line.strip_prefix("export ").unwrap_or(line)).collect();
    format!("(() => {{\n{}\nreturn {call};\n}})()", body.join("\n"))
}
