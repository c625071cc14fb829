//! Sorts the addresses that a page, a sitemap or a platform's list names into kinds of lead.

use agentready_checks::crawl::{Address, CrawledLink};
use agentready_checks::{Evidence, Response, Robots, Sitemap};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use url::Url;

use super::frontier::{Kind, Lead};

const MAX_ADDRESS_BYTES: usize = 2048;
const PAGING_KEYS: &str =
    "page p paged pg pagenum page_num pagenumber pageno product-page seite pagina start offset";
const PAGING_FOLDERS: &str = "page seite pagina strona sayfa";
/// These change how a listing is laid out, and never what it holds.
const LAYOUT_KEYS: &str = "sort sort_by sortby sorting order orderby order_by dir direction disp_order \
    product_list_order product_list_dir product_list_mode product_list_limit limit per_page perpage pagesize \
    mode display layout currency replytocom";
/// These say which page it is, in shops that have no readable addresses.
const NAMING_KEYS: &str = "route main_page controller option view dispatch cl post_type path cpath cat cid \
    category product_cat product id language lang";

/// The part of the web that a crawl stays in.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Bounds {
    home: String,
    /// The folder that the user named, if the site lives in one.
    scope: String,
}

impl Bounds {
    pub fn of(scan: &Evidence) -> Self {
        let (home, named) = (scan.home(), Url::parse(scan.url()));
        let is_folder_named = named.is_ok_and(|named| named.path() != "/");
        let scope = if is_folder_named { Address(&home).scope() } else { "/".to_owned() };
        Self { home: home.into(), scope }
    }

    pub fn home(&self) -> Option<Url> {
        super::parse(&self.home)
    }

    pub fn first_leads(&self, scan: &Evidence) -> Vec<Lead> {
        let Some(home) = self.home() else { return Vec::new() };
        let robots = home.join("/robots.txt").ok();
        let declared = robots.as_ref().and_then(|url| scan.response(url.as_str())).map(Robots::from_response);
        let has_declared = matches!(declared, Some(Ok(robots)) if !robots.sitemaps().is_empty());
        let usual = home.join("/sitemap.xml").ok().filter(|_| !has_declared);
        let is_sitemap = |(url, response): &(&Url, &Response)| {
            url.as_str().contains("sitemap")
                && response.status() == 200
                && Sitemap::parse(response.body()).is_ok()
        };
        let found = scan.answers().filter(is_sitemap).map(|(url, _)| url.clone());
        let lists = robots.into_iter().chain(usual).chain(found).map(|url| Lead::new(&url, Kind::List));
        let sampled =
            scan.sampled().filter(|url| self.admits(&home, url)).map(|url| Lead::new(url, Kind::Entry));
        [Lead::new(&home, Kind::Home)].into_iter().chain(lists).chain(sampled).collect()
    }

    pub fn admits(&self, home: &Url, url: &Url) -> bool {
        let address = Address(url);
        url.as_str().len() <= MAX_ADDRESS_BYTES
            && address.site_key() == Address(home).site_key()
            && (url.path().starts_with(&self.scope) || address.is_product() && address.locale().is_none())
            && !address.is_file()
            && !address.changes_state()
    }

    /// The leads in robots.txt or a sitemap.
    pub fn in_list(&self, home: &Url, url: &Url, response: &Response) -> Vec<Lead> {
        // A local copy of a site often names the live site's files, which say nothing about the copy.
        let list = |entry: &String| {
            let is_own = |next: &Url| {
                !Address(home).is_local() || Address(next).site_key() == Address(home).site_key()
            };
            Some(Lead::new(&Address(url).join(entry).filter(is_own)?, Kind::List))
        };
        if url.path() == "/robots.txt" {
            return Robots::from_response(response)
                .iter()
                .flat_map(Robots::sitemaps)
                .filter_map(list)
                .collect();
        }
        let Ok(sitemap) = Sitemap::parse(response.body()) else { return Vec::new() };
        if sitemap.is_index() {
            return sitemap.urls().iter().filter_map(list).collect();
        }
        let lists_offers = Address(url).lists_offers();
        let entries = sitemap.urls().iter().filter_map(|entry| Address(url).join(entry));
        let lead = |entry: Url| match Address(&entry) {
            address if lists_offers || address.is_product() => Lead::new(&entry, Kind::Product),
            address if address.is_elsewhere() => Lead::new(&entry, Kind::Aside),
            _ => Lead::new(&entry, Kind::Entry),
        };
        entries.filter(|entry| self.admits(home, entry)).map(lead).collect()
    }

    /// The first page of the list of products that a platform offers to anyone.
    pub fn platform_list(&self, home: &Url, platform: &str) -> Option<Lead> {
        let path = match platform {
            "Shopify" => "products.json?limit=250&page=1",
            "WooCommerce" => "wp-json/wc/store/v1/products?per_page=100&page=1",
            _ => return None,
        };
        Some(Lead::new(&home.join(&self.scope).ok()?.join(path).ok()?, Kind::Api))
    }

    /// The products on one page of such a list, and its next page.
    pub fn in_platform_list(&self, home: &Url, url: &Url, response: &Response) -> Vec<Lead> {
        let Ok(list) = serde_json::from_slice::<Value>(response.body()) else {
            // WordPress without readable addresses takes the route as a query.
            let query = format!("{}?rest_route=/wc/store/v1/products&per_page=100&page=1", self.scope);
            let other = home.join(&query).ok().filter(|_| url.path().contains("wp-json"));
            return Vec::from_iter(other.map(|url| Lead::new(&url, Kind::Api)));
        };
        let address = |item: &Value| match (item["permalink"].as_str(), item["handle"].as_str()) {
            (Some(link), _) => Address(url).join(link),
            (_, handle) => Address(url).join(&format!("products/{}", handle?)),
        };
        let items = list.as_array().or(list["products"].as_array()).into_iter().flatten();
        let products = items.filter_map(address).filter(|product| self.admits(home, product));
        let next = url.as_str().rsplit_once("page=").and_then(|(start, page)| {
            super::parse(&format!("{start}page={}", page.parse::<u32>().ok()?.checked_add(1)?))
        });
        products
            .map(|url| Lead::new(&url, Kind::Product))
            .chain(next.map(|url| Lead::new(&url, Kind::Api)))
            .collect()
    }

    /// The lead that a link on the page at `from` gives, if it gives one.
    pub fn of_link(&self, home: &Url, from: &Url, is_listing: bool, link: &CrawledLink) -> Option<Lead> {
        let url =
            Address(&Address(&link.url).without_variant()).without_keys(|key| is_among(LAYOUT_KEYS, key));
        let (address, base) = (Address(&url), without_paging(&url));
        let is_other_language = address.locale().is_some_and(|own| Some(own) != Address(from).locale())
            && Address(home).locale().is_some();
        if !self.admits(home, &url) || is_other_language || Address(&base).is_elsewhere() && !link.is_tile {
            return None;
        }
        let is_filtered = base.query_pairs().any(|(key, _)| !is_naming(&key));
        let is_same_path = base.path() == without_paging(from).path();
        // Where every page is `index.php`, the path says nothing.
        let is_routed =
            base.query_pairs().any(|(key, _)| is_naming(&key)) || url.path().contains('.') && link.is_tile;
        let folder =
            format!("{}/", without_paging(from).path().trim_end_matches('/').trim_end_matches(".html"));
        let kind = if address.product_id().is_some() {
            Kind::Tile
        } else if is_filtered && is_same_path && !(is_routed && link.is_tile) {
            Kind::Filter
        } else if base != url && !is_filtered && (is_same_path || !link.is_tile) {
            Kind::Paging
        } else if !address.is_category() && (link.is_tile || address.is_product()) {
            Kind::Tile
        } else if link.is_standard {
            return None;
        } else if is_filtered || url.path_segments().into_iter().flatten().any(is_date) {
            Kind::Filter
        } else if is_listing && !link.is_in_frame && folder != "/" && url.path().starts_with(&folder) {
            Kind::Narrower
        } else {
            Kind::Plain
        };
        Some(Lead::new(&url, kind))
    }
}

/// The first page of the listing that `url` is a page of.
pub(super) fn without_paging(url: &Url) -> Url {
    let mut base = Address(url).without_keys(|key| is_among(PAGING_KEYS, key) || key.ends_with("-page"));
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let path = url.path().trim_end_matches('/');
    let paged =
        path.rsplit_once(['/', '-']).filter(|(_, number)| is_number(number.trim_end_matches(".html")));
    let folder = paged.and_then(|(start, _)| start.rsplit_once('/'));
    if let Some((listing, _)) = folder.filter(|(_, name)| is_among(PAGING_FOLDERS, name)) {
        base.set_path(&format!("{listing}/"));
    }
    base
}

/// What the addresses of one filter or calendar have in common.
pub(super) fn filter_shape(url: &str) -> String {
    let Some(url) = super::parse(url) else { return String::new() };
    let mut keys: Vec<_> = url.query_pairs().map(|(key, _)| key).collect();
    keys.sort_unstable();
    keys.dedup();
    format!("{} {}", Address(&url).shape(), keys.join("&"))
}

fn is_naming(key: &str) -> bool {
    let key = key.to_ascii_lowercase();
    is_among(NAMING_KEYS, &key) || key.ends_with("_id") || key.starts_with("id_")
}

/// A year, alone or at the start of a date.
fn is_date(segment: &str) -> bool {
    let year = segment.split('-').next().and_then(|year| year.parse::<u32>().ok());
    year.is_some_and(|year| (1900..2200).contains(&year))
        && segment.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'-'))
}

fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}
