//! What the site says of itself, to set beside its log: the rules of its robots.txt, and its products.

mod products;
mod robots;

pub(crate) use products::Product;
pub use products::Products;
pub use robots::RobotsRules;
pub(crate) use robots::{Judged, Rules, ignores_robots};

/// A host without `www.`, since a site nearly always answers under both names.
pub(crate) fn site_of(host: &[u8]) -> &[u8] {
    host.strip_prefix(b"www.").unwrap_or(host)
}

/// The host and the path that a page's name joins.
pub(crate) fn split_page(page: &[u8]) -> (&[u8], &[u8]) {
    page.split_at(memchr::memchr(b'/', page).unwrap_or(page.len()))
}
