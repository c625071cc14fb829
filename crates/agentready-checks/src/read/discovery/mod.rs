//! What a site declares for agents: protocol documents, text versions and ways to search. A file counts only
//! if it parses as its format, which also keeps out a site's catch-all answer.

mod interface;
mod search;
mod text;

use url::Url;

use crate::gather::evidence::Trail;
use crate::http::address::requestable;

pub(crate) use interface::{CARD_PATHS, CHECKOUT_PATHS, Interface, has_tool_script, tool_forms};
pub(crate) use search::{lists_products, search_route};
pub(crate) use text::{LlmsTxt, is_markdown};

/// The target of a page's `link` element or `Link` header with this relation and media type.
pub(crate) fn related(trail: &Trail<'_>, relation: &str, media_type: Option<&str>) -> Option<Url> {
    let page = trail.page().ok()?;
    let mut elements =
        page.links(relation).filter(|link| media_type.is_none_or(|kind| link.attr_is("type", kind)));
    let headers = trail.response()?.headers().filter(|(name, _)| *name == "link");
    let mut entries =
        headers.flat_map(|(_, value)| value.split('<')).filter_map(|entry| entry.split_once('>'));
    let fits = |parameters: &str| {
        let has = |word: &str| {
            parameters.split([';', ',', '=', '"', ' ']).any(|own| own.eq_ignore_ascii_case(word))
        };
        has(relation) && media_type.is_none_or(has)
    };
    let in_header = || entries.find(|(_, parameters)| fits(parameters)).map(|(target, _)| target);
    page.resolve(elements.find_map(|link| link.filled_attr("href")).or_else(in_header)?).map(requestable)
}

fn json(trail: &Trail<'_>) -> Option<serde_json::Value> {
    serde_json::from_slice(&crate::http::decode::utf8_bytes(trail.file().ok()?)).ok()
}
