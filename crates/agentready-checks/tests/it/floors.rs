//! Holds the source to its layout: five floors, each of which uses only those before it.

use std::fs;
use std::path::Path;

use agentready_checks::{Model, Reason, Sector};

const FLOORS: [&str; 7] = ["http", "html", "read", "gather", "rules", "evaluate", "page_report"];

/// The path and the code, without comments, of each source file in a folder of `src`.
fn sources(folder: &str) -> Vec<(String, String)> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(folder);
    if let Ok(text) = fs::read_to_string(&path) {
        let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
        return vec![(folder.to_owned(), code.collect::<Vec<_>>().join("\n"))];
    }
    let names = fs::read_dir(path).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    names
        .filter(|name| !name.contains("tests"))
        .flat_map(|name| sources(&format!("{folder}/{name}")))
        .collect()
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// The first name of each path that starts with `crate::`.
fn named_from_root(code: &str) -> impl Iterator<Item = &str> {
    code.split("crate::").skip(1).flat_map(|path| match path.strip_prefix('{') {
        Some(list) => words(list.split('}').next().unwrap()).take(usize::MAX),
        None => words(path).take(1),
    })
}

#[test]
fn no_floor_uses_a_later_one() {
    let root = sources("lib.rs").remove(0).1;
    let exports: Vec<_> =
        root.split("pub use ").skip(1).map(|export| export.split(';').next().unwrap()).collect();
    for (level, floor) in FLOORS.iter().enumerate().take(5) {
        let later = &FLOORS[level + 1..];
        let exported = exports.iter().filter(|export| later.contains(&words(export).next().unwrap()));
        let types =
            exported.flat_map(|export| words(export)).filter(|word| word.starts_with(char::is_uppercase));
        let forbidden: Vec<_> = types.chain(later.iter().copied()).collect();
        for (path, code) in sources(floor) {
            let found = named_from_root(&code).find(|name| forbidden.contains(name));
            assert_eq!(found, None, "{path} uses a later floor");
        }
    }
}

#[test]
fn no_rule_walks_a_document() {
    let walks = "crate::html .elements( .element( .by_tag( page.by_id( .anchors( .forms( .controls( .h1s( .links( \
        page.blocks( .full_blocks( .html( .inline_scripts( .script_sources( .script_mentions( .embedded_state( \
        .iframe_sources( .root(";
    for (path, code) in sources("rules") {
        assert_eq!(walks.split(' ').find(|walk| code.contains(walk)), None, "{path}: move this to a reader");
    }
}

#[test]
fn the_registry_lists_each_reason_under_the_check_that_gives_it() {
    for check in Model::v1(Sector::Store).checks() {
        let listed: Vec<_> = Reason::of_check(check.id()).chain(Reason::general()).collect();
        let (path, code) = sources(&format!("rules/{}.rs", check.id().as_str().replace('.', "/"))).remove(0);
        for name in code.split("Reason::").skip(1).filter_map(|rest| words(rest).next()) {
            assert!(
                listed.contains(&name.to_lowercase().into()),
                "{path} gives {name}, which is not listed for it"
            );
        }
    }
}
