//! What a scan reads from an address alone, for crawlers that have to agree with it.

use url::Url;

use super::{changes_state, paths, sitemaps};
use crate::Response;
use crate::http::address::{bare_host, is_local, page_key, requestable, same_site};

/// Query keys that choose a variant or carry a session, and so leave the product the same.
const VARIANT_KEYS: &str = "variant variation_id id_product_attribute";
const SESSION_KEYS: &str = "phpsessid jsessionid sessionid session_id sid zenid oscsid ocsessid force_sid";
/// Query keys whose value names the kind of page.
const ROUTING_KEYS: &str = "route main_page controller option view dispatch cl post_type";

/// What an address says about its page, by the habits of shop systems.
///
/// ```
/// use agentready_checks::{crawl::Address, parse_address};
///
/// let url = parse_address("https://www.shop.example/collections/tea/products/sencha?variant=7")?;
/// assert!(Address(&url).is_product() && !Address(&url).changes_state());
/// assert_eq!(Address(&url).product_key(), "/products/sencha");
/// # Ok::<(), agentready_checks::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Address<'a>(pub &'a Url);

impl<'a> Address<'a> {
    /// The host without `www`, and any port that is not the usual one.
    pub fn site_key(self) -> String {
        let host = bare_host(self.0);
        self.0.port().map_or_else(|| host.to_owned(), |port| format!("{host}:{port}"))
    }

    /// What stays the same across the spellings of one page's path and query.
    pub fn page_key(self) -> String {
        page_key(self.0)
    }

    /// What stays the same across a product's addresses: in a category, in another language, with a variant.
    pub fn product_key(self) -> String {
        let url = self.without_variant();
        let segments = paths::segments(&url);
        let segments = match &segments[usize::from(self.locale().is_some())..] {
            ["collections", _, rest @ ..] if rest.first() == Some(&"products") => rest,
            segments => segments,
        };
        let mut query: Vec<String> =
            url.query_pairs().map(|(key, value)| format!("?{key}={value}")).collect();
        query.sort_unstable();
        let query = self.product_id().map_or_else(|| query.concat(), |id| format!("?{}{id}", self.routing()));
        format!("/{}{query}", segments.join("/").to_lowercase())
    }

    /// The number or code by which its query names a product.
    pub fn product_id(self) -> Option<String> {
        let mut ids = self.0.query_pairs().filter(|(key, _)| paths::is_among(paths::PRODUCT_KEYS, key));
        ids.find(|(_, id)| id.contains(|c: char| c.is_ascii_digit())).map(|(_, id)| id.into_owned())
    }

    /// The address without the parameters that record a click or a session.
    fn untracked(self) -> Url {
        paths::without_keys(paths::untracked(self.0.clone()), |key| paths::is_among(SESSION_KEYS, key))
    }

    /// The address without the parameters that record a click or a session, or that choose a variant.
    pub fn without_variant(self) -> Url {
        paths::without_keys(self.untracked(), |key| {
            key.starts_with("attribute_") || paths::is_among(VARIANT_KEYS, key)
        })
    }

    /// The address without the query parameters for whose key `is_dropped` holds.
    pub fn without_keys(self, is_dropped: impl Fn(&str) -> bool) -> Url {
        paths::without_keys(self.0.clone(), is_dropped)
    }

    /// What the addresses of one kind of page have in common: their first folder, their depth and their route.
    pub fn shape(self) -> String {
        let key = self.product_key();
        let segments: Vec<&str> = key.split('?').next().unwrap_or_default().split('/').skip(1).collect();
        let folder = if segments.len() > 1 { segments[0] } else { "" };
        format!("{folder} {} {}", segments.len(), self.routing())
    }

    fn routing(self) -> String {
        let routing = self.0.query_pairs().filter(|(key, _)| paths::is_among(ROUTING_KEYS, key));
        routing.map(|(_, value)| format!("{value} ")).collect()
    }

    /// A first folder such as `de` or `en-gb`.
    pub fn locale(self) -> Option<&'a str> {
        paths::locale(self.0)
    }

    /// The folder that a site with this home page lives in, with its final slash.
    pub fn scope(self) -> String {
        paths::scope(self.0)
    }

    /// Whether it is the front page, in any language.
    pub fn is_front(self) -> bool {
        let is_index = matches!(self.0.path(), "/index.html" | "/index.htm" | "/index.php");
        self.0.query().is_none() && (is_index || paths::is_front(self.0))
    }

    /// Whether it lies in a product folder, or its query names a product.
    pub fn is_product(self) -> bool {
        paths::is_product_address(self.0)
    }

    /// Whether it lies in a folder that only holds categories.
    pub fn is_category(self) -> bool {
        paths::is_category_address(self.0)
    }

    /// Whether it is a picture, a document or another file that is no page.
    pub fn is_file(self) -> bool {
        paths::is_file(self.0)
    }

    /// Whether it is a file, or lies in a part of the site that sells nothing, such as the blog.
    pub fn is_elsewhere(self) -> bool {
        paths::is_elsewhere(self.0)
    }

    /// Whether requesting it could fill a cart, log out or change anything else.
    pub fn changes_state(self) -> bool {
        changes_state(self.0)
    }

    /// Whether a sitemap at this address lists products, rooms or services, by its name.
    pub fn lists_offers(self) -> bool {
        sitemaps::lists_offers(self.0)
    }

    /// Whether it shows that its host is not on the internet.
    pub fn is_local(self) -> bool {
        is_local(self.0)
    }

    /// Whether `entry` in a sitemap can stand for a page of this site. A local copy's names the live host.
    pub fn may_list(self, entry: &Url) -> bool {
        is_local(self.0) || same_site(entry, self.0)
    }

    /// Where a link leads from here, without fragment or credentials. `None` unless that is a web address.
    pub fn join(self, link: &str) -> Option<Url> {
        self.0.join(link).ok().filter(|url| matches!(url.scheme(), "http" | "https")).map(requestable)
    }

    /// Where `response` to a request for this address redirects.
    pub fn redirect(self, response: &Response) -> Option<Url> {
        self.join(response.location()?)
    }
}

/// A hash that is the same on every machine and in every release.
pub fn stable_hash(text: &str) -> u64 {
    // FNV-1a alone leaves the high bits of addresses that differ only at their end alike.
    let hash = paths::spread(text);
    (hash ^ hash >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
