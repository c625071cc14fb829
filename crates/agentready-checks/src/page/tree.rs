//! Builds the tree as a browser without scripts would, within the limits.

use html5ever::tendril::TendrilSink;
use html5ever::tree_builder::TreeBuilderOpts;
use html5ever::{ParseOpts, parse_document};
use scraper::{Html, HtmlTreeSink};

use super::Limit;

pub(super) fn parse(html: &str) -> Result<Html, Limit> {
    let tree_builder = TreeBuilderOpts { scripting_enabled: false, ..TreeBuilderOpts::default() };
    let options = ParseOpts { tree_builder, ..ParseOpts::default() };
    Ok(parse_document(HtmlTreeSink::new(Html::new_document()), options).one(html))
}
