//! What each tool takes. The comments become the input schemas, which the model reads.

use agentready_score::Sector;
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Scan {
    /// The site's address, such as https://shop.example.
    pub url: String,
    /// The kind of site. Leave it out to have it recognised.
    pub sector: Option<Sector>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Page {
    /// The page's address. It is fetched unless `html` or `file` is given.
    pub url: Option<String>,
    /// The page's HTML.
    pub html: Option<String>,
    /// A saved page.
    pub file: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Robots {
    /// The page to ask about. Its site's robots.txt is fetched unless `text` is given. With `text` a path will
    /// do, and the default is `/`.
    pub url: Option<String>,
    /// The text of a robots.txt to judge in place of the site's.
    pub text: Option<String>,
    /// robots.txt tokens such as GPTBot. By default, all known AI and search bots.
    #[serde(default)]
    pub agents: Vec<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Explain {
    /// A check's id, such as store.price_match.
    pub id: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Feed {
    /// The feed's address, or that of a Shopify or WooCommerce shop.
    pub url: Option<String>,
    /// A saved feed.
    pub file: Option<String>,
    /// How many items to check, from 1 to 1,000. The default is 50, and each takes a quarter of a second.
    pub max_items: Option<u16>,
    /// Validate only, and read no product page.
    #[serde(default)]
    pub no_pages: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Logs {
    /// Access logs (plain, gzip or zstd) or saved tallies.
    pub files: Vec<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Audit {
    /// The site to crawl.
    pub url: Option<String>,
    /// A WARC, WACZ or HAR file to read in its place.
    pub file: Option<String>,
    /// How many pages to crawl, from 1 to 1,000. The default is 100, and each takes a quarter of a second.
    pub max_pages: Option<u16>,
}
