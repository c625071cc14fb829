//! The ways to act that a site declares: a profile or card, a catalog of them, or a WebMCP tool in a page.

use serde_json::Value;
use url::Url;

use super::cards::{a2a, card, mcp};
use super::profiles::{acp, ucp};
use crate::http::address::is_local;
use crate::read::Page;

pub(crate) const CHECKOUT_PATHS: [&str; 2] = ["/.well-known/ucp", "/.well-known/acp.json"];
/// In order of use, since a scan may run out of requests before the last.
pub(crate) const CARD_PATHS: [&str; 7] = [
    "/.well-known/ard.json",
    "/.well-known/ai-catalog.json",
    "/.well-known/agent-card.json",
    "/.well-known/mcp/server-card.json",
    "/.well-known/mcp.json",
    "/.well-known/api-catalog",
    "/.well-known/agent.json",
];
const CATALOG_TYPE: &str = "application/ai-catalog+json";
const MCP_CARD_TYPE: &str = "application/mcp-server-card+json";
const A2A_CARD_TYPE: &str = "application/a2a-agent-card+json";

/// One declaration that a document makes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Interface {
    pub name: &'static str,
    /// What its specification requires and it lacks.
    pub missing: Vec<&'static str>,
    /// It only lists other things, and is no way to act by itself.
    pub is_catalog: bool,
    pub offers_checkout: bool,
    pub offers_booking: bool,
    /// The cards and catalogs that a catalog points to.
    pub linked: Vec<Url>,
}

impl Interface {
    pub fn is_valid(&self) -> bool {
        self.missing.is_empty() && !self.is_catalog
    }

    /// What a document declares, known by its content. It was asked for at `asked` and served from `url`.
    pub fn read(body: &[u8], asked: &Url, url: &Url) -> Vec<Self> {
        let Some(document) = super::json(body) else { return Vec::new() };
        if document["entries"].is_array() {
            return ai_catalog(&document, url);
        }
        let api_catalog = || is_filled(&document["linkset"]).then(|| catalog("API catalog"));
        let profile = ucp(&document, asked, url).or_else(|| acp(&document));
        profile.or_else(api_catalog).or_else(|| card(&document, asked.path())).into_iter().collect()
    }

    pub(super) fn requiring(name: &'static str, members: &[(&'static str, bool)]) -> Self {
        let missing = members.iter().filter(|(_, is_there)| !is_there).map(|(member, _)| *member).collect();
        Self { name, missing, ..Self::default() }
    }
}

pub(super) fn is_filled(value: &Value) -> bool {
    match value {
        Value::String(text) => !text.trim().is_empty(),
        Value::Array(items) => !items.is_empty(),
        Value::Object(members) => !members.is_empty(),
        _ => false,
    }
}

/// The elements of an array. Anything else has none.
pub(super) fn items(value: &Value) -> impl Iterator<Item = &Value> + Clone {
    value.as_array().into_iter().flatten()
}

/// Whether a value is an `https` address. A local copy of a site may use `http`.
pub(super) fn is_endpoint(value: &Value) -> bool {
    let url = value.as_str().and_then(|text| Url::parse(text).ok());
    url.is_some_and(|url| url.scheme() == "https" || (url.scheme() == "http" && is_local(&url)))
}

fn catalog(name: &'static str) -> Interface {
    Interface { name, is_catalog: true, ..Interface::default() }
}

/// A catalog, with the cards that it holds. Each entry has its document inline or gives its address.
fn ai_catalog(document: &Value, address: &Url) -> Vec<Interface> {
    let (mut listing, mut found, mut has_entry) = (catalog("AI catalog"), Vec::new(), false);
    for entry in items(&document["entries"]) {
        let Some(media_type) = entry["type"].as_str().or(entry["mediaType"].as_str()) else { continue };
        has_entry = true;
        match &*media_type.split(';').next().unwrap_or_default().trim().to_ascii_lowercase() {
            MCP_CARD_TYPE => found.extend(is_filled(&entry["data"]).then(|| mcp(&entry["data"]))),
            A2A_CARD_TYPE => found.extend(is_filled(&entry["data"]).then(|| a2a(&entry["data"]))),
            CATALOG_TYPE => found.extend(ai_catalog(&entry["data"], address)),
            _ => continue,
        }
        listing.linked.extend(entry["url"].as_str().and_then(|url| address.join(url).ok()));
    }
    found.extend(has_entry.then_some(listing));
    found
}

/// The name of each WebMCP form, and whether it has the description that it needs too.
pub(crate) fn tool_forms(page: &Page) -> impl Iterator<Item = (&str, bool)> {
    page.by_tag("form")
        .filter(|form| !form.attr("action").is_some_and(crate::read::placeholders::is_unfilled))
        .filter_map(|form| {
            Some((form.filled_attr("toolname")?, form.filled_attr("tooldescription").is_some()))
        })
}

/// Without a browser, a registration in a script is only a hint.
pub(crate) fn has_tool_script(page: &Page) -> bool {
    page.script_mentions("modelContext") && page.script_mentions("registerTool")
}
