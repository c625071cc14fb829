//! Addresses that may be products or lead to them, gathered from links and sitemaps.

use std::collections::{BTreeMap, BTreeSet};

use url::Url;

use super::links::{Link, is_frame, is_standard};
use super::{Plan, paths, safety, sitemaps};
use crate::gather::evidence::{Archive, Purpose};
use crate::http::address::{page_key, requestable, same_host, same_site};
use crate::words::{LinkTopic, LinkTopics};

/// How many addresses of one sitemap are considered. More would not change a sample of five.
const MAX_PER_SITEMAP: usize = 1000;
/// The score from which an address is tried as a product before any category is opened.
pub(super) const LIKELY: i32 = 5;

#[derive(Debug, Default)]
pub(super) struct Candidates {
    by_key: BTreeMap<String, Candidate>,
    sources: BTreeSet<Url>,
}

#[derive(Debug)]
pub(super) struct Candidate {
    pub url: Url,
    pub shape: String,
    pub order: u64,
    /// The points for its address alone, as a product and as a list of products.
    by_address: (i32, i32),
    /// The points for the best link to it, as a product and as a list of products.
    by_link: (i32, i32),
    is_in_offer_sitemap: bool,
    is_priced: bool,
    is_standard: bool,
}

impl Candidate {
    fn new(url: Url, key: &str, base: &Url) -> Self {
        let points = |holds: bool, points: i32| if holds { points } else { 0 };
        let place = points(!same_host(&url, base), -2)
            + points(!url.path().starts_with(&paths::scope(base)), -1)
            + points(paths::locale(&url).is_some_and(|own| Some(own) != paths::locale(base)), -2)
            + points(url.query().is_some() && !paths::names_product_in_query(&url), -2);
        let product = points(paths::is_product_address(&url), 5)
            + points(paths::has_number(&url), 1)
            + points(paths::has_page_extension(&url), 1)
            + points(paths::is_gift_card(&url), -3)
            + points(paths::is_category_address(&url), -6);
        let topics = LinkTopics::of_path(url.path());
        let listing =
            points(paths::is_listing_address(&url), 3) + points(topics.has(LinkTopic::Catalogue), 2);
        Self {
            shape: paths::shape(&url),
            order: paths::spread(key),
            by_address: (place + product, place + listing),
            by_link: (0, 0),
            is_in_offer_sitemap: false,
            is_priced: false,
            is_standard: is_standard(topics) && url.query().is_none(),
            url,
        }
    }

    pub fn product_score(&self) -> i32 {
        self.by_address.0 + self.by_link.0 + if self.is_in_offer_sitemap { 5 } else { 0 }
    }

    pub fn listing_score(&self) -> i32 {
        self.by_address.1 + self.by_link.1
    }

    /// The site itself presents it as a product, so it counts as one even if it cannot be read.
    pub fn is_presented_as_product(&self) -> bool {
        let is_plain = self.url.query().is_none() || paths::names_product_in_query(&self.url);
        let signs = self.is_priced || self.is_in_offer_sitemap || paths::is_product_address(&self.url);
        signs && is_plain && !paths::is_category_address(&self.url) && self.url.path() != "/"
    }

    fn note(&mut self, link: &Link) {
        let in_content = i32::from(!is_frame(link.region));
        let product = 5 * i32::from(link.is_priced) + 2 * i32::from(link.is_classed_product);
        let product = product + in_content * (1 + i32::from(link.has_image));
        let listing = 4 * i32::from(link.by_text.has(LinkTopic::Catalogue));
        let listing = listing + if link.region == crate::html::Region::Footer { 0 } else { 2 };
        self.by_link = (self.by_link.0.max(product), self.by_link.1.max(listing));
        self.is_priced |= link.is_priced;
        self.is_standard |= is_standard(link.by_text) && !link.is_priced;
    }
}

/// One key for the spellings of one product: under a collection, in another language, with a variant.
pub(super) fn key(url: &Url) -> String {
    match paths::segments(url)[..] {
        [.., "products" | "product", name] if !paths::names_product_in_query(url) => {
            format!("product {name}")
        }
        _ => format!("{} {}", url.domain().unwrap_or_default().trim_start_matches("www."), page_key(url)),
    }
}

impl Candidates {
    pub fn get(&self, url: &Url) -> Option<&Candidate> {
        self.by_key.get(&key(url))
    }

    /// All but the standard pages and those whose keys are in `tried`.
    pub fn untried<'a>(&'a self, tried: &'a BTreeSet<String>) -> impl Iterator<Item = &'a Candidate> {
        let is_offer =
            |candidate: &&Candidate| !candidate.is_standard || paths::is_product_address(&candidate.url);
        self.by_key
            .iter()
            .filter(|(key, _)| !tried.contains(*key))
            .map(|(_, candidate)| candidate)
            .filter(is_offer)
    }

    /// Takes in the pages and sitemaps that have been read since the last call.
    pub fn gather(&mut self, plan: &Plan, archive: &Archive) {
        let base = plan.base(archive);
        let is_first = self.sources.is_empty() && self.by_key.is_empty();
        for url in plan.held.iter().flatten().filter(|_| is_first) {
            self.entry(url.clone(), &base, true);
        }
        let may_add = plan.held.is_none();
        for (address, links) in &plan.links {
            for link in if self.sources.insert(address.clone()) { links.as_slice() } else { &[] } {
                if let Some(candidate) = self.entry(link.url.clone(), &base, may_add) {
                    candidate.note(link);
                }
            }
        }
        for probe in plan.probed(Purpose::Sitemap) {
            let sitemap =
                archive.open(&probe.url).sitemap().ok().flatten().filter(|sitemap| !sitemap.is_index());
            let Some(sitemap) = sitemap.filter(|_| self.sources.insert(probe.url.clone())) else { continue };
            let lists_offers = sitemaps::lists_offers(&probe.url);
            let listed = sitemap.urls().iter().step_by(sitemap.urls().len().div_ceil(MAX_PER_SITEMAP).max(1));
            for url in listed.filter_map(|url| probe.url.join(url).ok().map(requestable)) {
                if let Some(candidate) = self.entry(url, &base, may_add) {
                    candidate.is_in_offer_sitemap |= lists_offers;
                }
            }
        }
    }

    fn entry(&mut self, url: Url, base: &Url, may_add: bool) -> Option<&mut Candidate> {
        if !same_site(&url, base) || paths::is_elsewhere(&url) || safety::changes_state(&url) {
            return None;
        }
        let key = key(&url);
        let plainer = |known: &Candidate| {
            let cost = |url: &Url| (paths::locale(url) != paths::locale(base), url.as_str().len());
            cost(&url) < cost(&known.url)
        };
        if may_add && self.by_key.get(&key).is_none_or(plainer) {
            let mut fresh = Candidate::new(url, &key, base);
            if let Some(known) = self.by_key.remove(&key) {
                fresh =
                    Candidate { url: fresh.url, shape: fresh.shape, by_address: fresh.by_address, ..known };
            }
            self.by_key.insert(key.clone(), fresh);
        }
        self.by_key.get_mut(&key)
    }
}
