//! The parser against html5ever's own tokenizer and tree builder.

use std::collections::BTreeSet;

use ego_tree::iter::Edge;
use html5ever::ns;
use html5ever::tendril::TendrilSink;
use html5ever::tree_builder::TreeBuilderOpts;
use proptest::prelude::*;
use scraper::{Html, HtmlTreeSink, Node};

use super::parser::{self, Event, Parsed};

fn start_tag(name: &str, is_foreign: bool, class: Option<&str>) -> String {
    let class = class.filter(|_| !matches!(name, "html" | "body"));
    format!("<{name}{}|{}>", if is_foreign { ":" } else { "" }, class.unwrap_or_default())
}

fn ours(html: &str) -> String {
    let Parsed { strings, attributes, tags, structure } = parser::parse(html).unwrap();
    let write = |event: &Event| match event {
        Event::Open(opening) => {
            let class =
                attributes[opening.attributes.range()].iter().find(|(name, _)| name.of(&strings) == "class");
            let class = class.map(|(_, value)| value.of(&strings));
            start_tag(&tags[opening.tag].name, opening.is_foreign, class) + opening.code.of(&strings)
        }
        Event::Close => "</>".to_owned(),
        Event::Text(text) => text.of(&strings).to_owned(),
        Event::Space => String::new(),
    };
    structure.walk().flatten().map(write).collect()
}

fn theirs(html: &str) -> String {
    let tree_builder = TreeBuilderOpts { scripting_enabled: false, ..TreeBuilderOpts::default() };
    let options = html5ever::ParseOpts { tree_builder, ..html5ever::ParseOpts::default() };
    let parser = html5ever::parse_document(HtmlTreeSink::new(Html::new_document()), options);
    let write = |edge: Edge<'_, Node>| match edge {
        Edge::Open(node) => match node.value() {
            Node::Element(own) => start_tag(own.name(), own.name.ns != ns!(html), own.attr("class")),
            Node::Text(text) => text.to_string(),
            _ => String::new(),
        },
        Edge::Close(node) => if node.value().is_element() { "</>" } else { "" }.to_owned(),
    };
    parser.one(format!("<!doctype html>{html}")).tree.root().traverse().map(write).collect()
}

/// Tags, one attribute, and text without its white space.
fn both(html: &str) -> [String; 2] {
    [ours(html), theirs(html)].map(|dump| dump.split_ascii_whitespace().collect())
}

/// One tag of each kind that the tree builder tells apart.
const TAGS: &str = "div span p ul li dl dd h1 h2 a b b b i nobr button form select option optgroup input hr br image pre \
    script textarea title noscript svg g path desc foreignObject clipPath math mi table caption colgroup tbody tr td \
    template object ruby rt head body html";

/// Elements that mostly nest, where any start or end tag may be missing.
fn misnested() -> impl Strategy<Value = String> {
    let tag = || prop::sample::select(TAGS.split(' ').collect::<Vec<_>>());
    let leaf =
        prop::sample::select(&["x", " ", "", "<input type=hidden>", "<g/>"][..]).prop_map(str::to_owned);
    let node = leaf.prop_recursive(7, 60, 3, move |inner| {
        (tag(), prop::collection::vec(inner, 1..4), 0..8).prop_map(|(tag, inner, fault)| {
            match (inner.concat(), fault) {
                (inner, 0) => format!("{inner}</{tag}>"),
                (inner, 1 | 2) => format!("<{tag}>{inner}"),
                (inner, 3) => format!("<{tag} class=c>{inner}</{tag}>"),
                (inner, _) => format!("<{tag}>{inner}</{tag}>"),
            }
        })
    });
    prop::collection::vec(node, 1..5).prop_map(|nodes| nodes.concat())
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

    #[test]
    fn misnested_elements_give_the_same_tree(html in misnested()) {
        let [ours, theirs] = both(&html);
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
