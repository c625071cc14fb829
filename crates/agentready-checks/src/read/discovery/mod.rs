//! What a site declares for agents: protocol documents, text versions and ways to search. A file counts only
//! if it parses as its format, which also keeps out a site's catch-all answer.

mod cards;
mod interface;
mod profiles;
mod search;
mod text;

use url::Url;

use crate::http::address::requestable;
use crate::read::Page;

pub(crate) use interface::{CARD_PATHS, CHECKOUT_PATHS, Interface, has_tool_script, tool_forms};
pub(crate) use search::{SearchRequest, lists_products, search_request, search_route};
pub(crate) use text::{LlmsTxt, is_markdown};

/// The target of a page's `link` element or `Link` header with this relation and media type.
pub(crate) fn related(page: &Page, relation: &str, media_type: Option<&str>) -> Option<Url> {
    let mut elements =
        page.links(relation).filter(|link| media_type.is_none_or(|kind| link.attr_is("type", kind)));

    let mut entries =
        page.headers("link").flat_map(|value| value.split('<')).filter_map(|entry| entry.split_once('>'));
    let fits = |parameters: &str| {
        let has = |word: &str| {
            parameters.split([';', ',', '=', '"', ' ']).any(|own| own.eq_ignore_ascii_case(word))
        };
        has(relation) && media_type.is_none_or(has)
    };
    let in_header = || entries.find(|(_, parameters)| fits(parameters)).map(|(target, _)| target);
    page.resolve(elements.find_map(|link| link.filled_attr("href")).or_else(in_header)?).map(requestable)
}

fn json(body: &[u8]) -> Option<serde_json::Value> {
    serde_json::from_slice(&crate::http::decode::utf8_bytes(body)).ok()
}
