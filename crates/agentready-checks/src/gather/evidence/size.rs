//! How many products a site has, as far as a scan's few files tell.

use std::collections::BTreeSet;

use agentready_model::ProductCount;
use url::Url;

use super::{Evidence, Purpose};
use crate::Role;
use crate::gather::plan::Address;
use crate::gather::site::Site;

/// The share of products in a larger sitemap is taken from this many of its entries.
const MAX_LOOKED_AT: usize = 2000;

pub(crate) fn products(site: &Site, evidence: &Evidence) -> Option<ProductCount> {
    let read = site.pages().filter(|(visit, _)| visit.is(Role::Product));
    let read: Vec<&Url> = read.filter_map(|(visit, _)| visit.url.as_ref()).collect();
    let total = listed(site, &read).max(evidence.held_products.unwrap_or(0));
    (!read.is_empty()).then(|| ProductCount::new(read.len(), (total >= read.len()).then_some(total)))
}

/// The entries of product sitemaps, or else those with addresses like the products that were read. A file of the
/// same name that was not read is taken to be like those that were.
fn listed(site: &Site, read: &[&Url]) -> usize {
    let shapes: BTreeSet<String> = read.iter().map(|url| Address(url).shape()).collect();
    let trails: Vec<_> = site.probed(Purpose::Sitemap).collect();
    let files = || trails.iter().filter_map(|trail| Some((&trail.url, trail.sitemap().ok()??)));
    let lists = || files().filter(|(_, sitemap)| !sitemap.is_index());
    let has_offer_file = lists().any(|(url, _)| Address(url).lists_offers());
    let series = |url: &Url| url.as_str().replace(|c: char| c.is_ascii_digit(), "");
    let indexes = files().filter(|(_, sitemap)| sitemap.is_index());
    let named = indexes.flat_map(|(url, index)| index.urls().iter().filter_map(|child| url.join(child).ok()));
    let named: Vec<String> = named.map(|url| series(&url)).collect();

    let counted = lists().filter(|(url, _)| !has_offer_file || Address(url).lists_offers());
    let count = |(url, sitemap): (&Url, &crate::Sitemap)| {
        let step = sitemap.urls().len().div_ceil(MAX_LOOKED_AT).max(1);
        let entries = sitemap.urls().iter().step_by(step).filter_map(|entry| url.join(entry).ok());
        let is_product = |entry: &Url| {
            !Address(entry).is_front() && (has_offer_file || shapes.contains(&Address(entry).shape()))
        };
        let own = series(url);
        let siblings = named.iter().filter(|other| **other == own).count();
        let opened = lists().filter(|(other, _)| series(other) == own).count();
        entries.filter(is_product).count() * step * siblings.max(opened) / opened
    };
    counted.map(count).sum()
}
