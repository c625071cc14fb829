//! The sites that an answer cites, and whose they are.

use super::non_sellers::NON_SELLERS;
use super::{Reading, addresses, spellings, squashed};
use crate::host::{host_of, is_host_name, is_within, label_of};
use crate::reasoning::without_reasoning;
use crate::{Answer, Config, Seller, SourceKind};

/// An answer cites the pages in its list of citations and those that its text links.
pub(super) fn sources(answer: &Answer) -> Reading {
    let mut reading = Reading::default();
    if !answer.is_ok() {
        return reading;
    }
    let text = without_reasoning(answer.text());
    let links = addresses::find(&text).into_iter().filter(|(_, kind)| *kind == addresses::Kind::Link);
    let links = links.map(|(span, _)| &text[span]).filter(|link| is_absolute(link));
    for url in answer.citations().iter().map(String::as_str).chain(links) {
        if let Some(host) = host_of(url) {
            reading.cited.entry(host).or_insert_with(|| url.to_owned());
        }
    }
    let retrieved = answer.retrieved.iter().filter_map(|url| host_of(url));
    reading.retrieved = retrieved.filter(|host| !reading.cited.contains_key(host)).collect();
    reading
}

/// A Markdown link may also lead to `page.html` or `/page`, which have no host.
fn is_absolute(link: &str) -> bool {
    link.contains("//") || link.split(['/', '?']).next().is_some_and(is_host_name)
}

pub(super) fn kind(config: &Config, competitors: &[&Seller], host: &str) -> SourceKind {
    if config.brand().owns(host) {
        SourceKind::Own
    } else if is_non_seller(config, host) {
        SourceKind::NonSeller
    } else if competitors.iter().any(|competitor| is_site_of(competitor, host)) {
        SourceKind::Competitor
    } else {
        SourceKind::Other
    }
}

fn is_site_of(competitor: &Seller, host: &str) -> bool {
    let spells_host =
        || competitor.names().flat_map(|name| spellings(name)).any(|name| name == label_of(host));
    competitor.owns(host) || (competitor.domains().is_empty() && spells_host())
}

fn non_sellers(config: &Config) -> impl Iterator<Item = &str> {
    NON_SELLERS
        .iter()
        .flat_map(|group| group.split_whitespace())
        .chain(config.non_sellers.iter().map(String::as_str))
}

fn is_non_seller(config: &Config, host: &str) -> bool {
    let label = label_of(host);
    !is_configured_shop(config, host)
        && non_sellers(config).any(|entry| {
            entry.strip_suffix(".*").map_or_else(|| is_within(host, entry), |name| name == label)
        })
}

/// A listed site may keep a shop, such as `store.google.com`, that the user names as a competitor's.
fn is_configured_shop(config: &Config, host: &str) -> bool {
    let mut domains = config.competitors.iter().flat_map(Seller::domains);
    domains.any(|domain| {
        let is_shop = domain.starts_with("shop.") || domain.starts_with("store.");
        is_shop && is_within(host, domain) && !config.non_sellers.contains(domain)
    })
}

/// Judged by its domains, or by its name when it has none.
pub(super) fn sells_nothing(config: &Config, competitor: &Seller) -> bool {
    if competitor.domains().is_empty() {
        let name = squashed(competitor.name());
        return non_sellers(config)
            .any(|entry| entry.split('.').next() == Some(&name) || squashed(entry) == name);
    }
    competitor.domains().iter().all(|domain| is_non_seller(config, domain))
}
