//! The lexer against html5ever's own tokenizer.

use std::collections::BTreeSet;

use ego_tree::NodeId;
use ego_tree::iter::Edge;
use html5ever::tendril::TendrilSink;
use html5ever::tree_builder::TreeBuilderOpts;
use proptest::prelude::*;
use scraper::{Html, HtmlTreeSink, Node};

use super::outline::Span;
use super::tree;

/// Tags, one attribute, and text without its white space.
fn dump(
    document: &Html,
    details: impl Fn(NodeId, &scraper::node::Element) -> (Option<String>, String),
) -> String {
    let mut dump = String::new();
    for edge in document.tree.root().traverse() {
        match edge {
            Edge::Open(node) => match node.value() {
                Node::Element(element) => {
                    let (class, code) = details(node.id(), element);
                    let class = class.filter(|_| !matches!(element.name(), "html" | "body"));
                    dump += &format!("\n<{}|{}>{code}", element.name(), class.unwrap_or_default());
                }
                Node::Text(text) => dump += text,
                _ => {}
            },
            Edge::Close(node) if node.value().is_element() => dump += "</>",
            Edge::Close(_) => {}
        }
    }
    dump.split_ascii_whitespace().collect()
}

fn both(html: &str) -> [String; 2] {
    let (ours, parts) = tree::parse(html).unwrap();
    let strings = html.to_owned() + &parts.decoded;
    let ours = dump(&ours, |node, element| {
        let record = parts.record_of(node, element);
        let class =
            parts.attributes[record.attributes.range()].iter().find(|(name, _)| name.of(&strings) == "class");
        (
            class.map(|(_, value): &(Span, Span)| value.of(&strings).to_owned()),
            record.code.of(&strings).to_owned(),
        )
    });
    let tree_builder = TreeBuilderOpts { scripting_enabled: false, ..TreeBuilderOpts::default() };
    let options = html5ever::ParseOpts { tree_builder, ..html5ever::ParseOpts::default() };
    let parser = html5ever::parse_document(HtmlTreeSink::new(Html::new_document()), options);
    let theirs = parser.one(format!("<!doctype html>{html}"));
    [ours, dump(&theirs, |_, element| (element.attr("class").map(str::to_owned), String::new()))]
}

const PIECES: &str = "<|>|</|/|/>|<!--|-->|--!>|<!|<?|<![CDATA[|]]>|-|=|\"|'| |\n|x|é|&|&amp;|&amp|&notit;|&copy=|&#|&#x20ac;|\
    &#128|&#0;|<p|<P CLASS|<b |class|class=|<a class=\"|</b>|</p>|<div>|<table>|<td>|<input type=hidden>|<select>|\
    <script>|</script>|</SCRIPT |<style>|</style>|<title>|</title>|<textarea>|<svg>|</svg>|<noscript>|<plaintext>";

proptest! {
    #![proptest_config(testkit::seeded(1000))]
    #[test]
    fn tag_soup_gives_the_same_tree(pieces in prop::collection::vec(prop::sample::select(PIECES.split('|').collect::<Vec<_>>()), 0..24)) {
        let [ours, theirs] = both(&pieces.concat());
        prop_assert_eq!(ours, theirs);
    }
}

#[test]
#[ignore = "needs the shared data"]
fn real_pages_give_the_same_tree() {
    for folder in ["products-fathom/html", "products-zyte/html", "pages-wcxb/html"] {
        let entries = std::fs::read_dir(testkit::data_path(folder)).unwrap();
        let files: BTreeSet<_> = entries.map(|entry| entry.unwrap().path()).collect();
        // A sample, because html5ever is slow in a test build.
        for file in files.iter().step_by(12) {
            let [ours, theirs] = both(&super::decode(&testkit::read_maybe_gzip(file), None));
            let parting = ours.bytes().zip(theirs.bytes()).position(|(ours, theirs)| ours != theirs);
            let start = parting.unwrap_or(0).saturating_sub(60);
            let around = |text: &str| text.bytes().skip(start).take(160).map(char::from).collect::<String>();
            assert!(ours == theirs, "{}:\n{}\n{}", file.display(), around(&ours), around(&theirs));
        }
    }
}
