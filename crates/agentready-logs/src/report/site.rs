//! The parts of a report that join the log with the site: its robots.txt and its products.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::build::{highest, host_and_path};
use super::record::record;
use crate::Tally;
use crate::site::{Judged, Product, Products, ignores_robots, site_of, split_page};
use crate::tally::PageCounts;

record! {
    /// The requests under one bot's name that the robots.txt forbids it.
    RobotsViolation {
        /// The bot.
        bot: String => &str,
        /// All of them.
        requests: u64 => u64,
        /// Those whose address or signature bore out the name.
        verified: u64 => u64,
        /// The others, which anyone may have sent under that name.
        claimed: u64 => u64,
        /// Whether its provider says that it may ignore robots.txt, since it fetches for a person.
        ignores_robots: bool => bool,
        /// The paths with most of them.
        paths: Vec<ForbiddenPath> => &[ForbiddenPath],
    }
}

record! {
    /// A path that a bot asked for against the robots.txt.
    ForbiddenPath {
        /// The host, where the log has one.
        host: Option<String> => Option<&str>,
        /// The path, without its query.
        path: String => &str,
        /// The forbidden requests.
        requests: u64 => u64,
        /// Those whose address or signature bore out the bot's name.
        verified: u64 => u64,
        /// Those that had a query, which may be what the rule forbids.
        with_query: u64 => u64,
    }
}

record! {
    /// What AI search and user-fetch bots did with the site's products. A read is an answer of 2xx or 304.
    ProductCoverage {
        /// How many products were given.
        total: u64 => u64,
        /// How many of them were read; `None` when the input leaves any undetermined.
        read_by_ai: Option<u64> => Option<u64>,
        /// How many may or may not have been read. A note says why.
        undetermined: u64 => u64,
        /// The addresses of those that were never read.
        unread: Vec<String> => &[String],
        /// Those that were read, most often first.
        read: Vec<ProductTraffic> => &[ProductTraffic],
        /// Those that were refused to such a bot, most often first.
        refused: Vec<ProductTraffic> => &[ProductTraffic],
        /// Those that assistants sent visitors to, most first.
        visited: Vec<ProductTraffic> => &[ProductTraffic],
        /// Those with a fault, the most read first.
        mend_first: Vec<ProductTraffic> => &[ProductTraffic],
    }
}

record! {
    /// One product's requests by AI search and user-fetch bots, and its visits.
    ProductTraffic {
        /// Its address.
        url: String => &str,
        /// Its name, where the audit found one.
        name: Option<String> => Option<&str>,
        /// All their requests.
        requests: u64 => u64,
        /// Those that got the page; `None` when the input cannot show it.
        reads: Option<u64> => Option<u64>,
        /// Those that were turned away.
        refused: u64 => u64,
        /// Visits that assistants referred; `None` when the log cannot show them.
        visits: Option<u64> => Option<u64>,
        /// The checks that it failed or only partly passed, those of the whole catalogue too.
        faults: Vec<String> => &[String],
    }
}

/// Nothing when there were bot requests but none could be judged.
pub fn violations(tally: &Tally, judged: &Judged, rows: usize) -> Option<Vec<RobotsViolation>> {
    if tally.totals.agents.logged == 0 || (judged.rules.requests == 0 && !tally.bots.is_empty()) {
        return None;
    }
    let mut by_bot = BTreeMap::<_, Vec<_>>::new();
    for (bot, page, asked) in
        judged.forbidden.iter().filter(|(_, page, _)| judged.applies_to(split_page(page).0))
    {
        by_bot.entry(bot).or_default().push((page, u64::from(asked.requests), asked));
    }
    let mut violations: Vec<_> = (by_bot.into_iter())
        .map(|(bot, pages)| {
            let requests: u64 = pages.iter().map(|(_, requests, _)| requests).sum();
            let verified: u64 = pages.iter().map(|(.., asked)| u64::from(asked.verified)).sum();
            let named = pages.into_iter().filter(|(page, ..)| page.contains(&b'/'));
            let paths = highest(named, rows).map(|(page, requests, asked)| {
                let (host, path) = host_and_path(page);
                ForbiddenPath {
                    host,
                    path,
                    requests,
                    verified: asked.verified.into(),
                    with_query: asked.with_query.into(),
                }
            });
            let (claimed, paths) = (requests.saturating_sub(verified), paths.collect());
            RobotsViolation {
                bot: bot.into(),
                requests,
                verified,
                claimed,
                ignores_robots: ignores_robots(bot),
                paths,
            }
        })
        .collect();
    violations.sort_by_key(|violation| Reverse(violation.requests));
    Some(violations)
}

/// What the tally has of one product.
#[derive(Clone, Default)]
struct Seen {
    counts: PageCounts,
    /// Whether a saved tally has requests for its path, and not the query that would name it.
    may_lack_requests: bool,
}

pub fn coverage(tally: &Tally, products: &Products, visits: impl Fn(u64) -> Option<u64>) -> ProductCoverage {
    let mut seen = vec![Seen::default(); products.all.len()];
    let is_for_answers =
        |counts: &PageCounts| counts.ai_search > 0 || counts.user_fetch > 0 || counts.visits > 0;
    for (page, counts) in tally.pages.iter().filter(|(_, counts)| is_for_answers(counts)) {
        let (host, path) = split_page(page);
        let (plain, queried) = products.at(host, path);
        plain.for_each(|at| seen[at].counts.add(counts));
        if tally.has_saved_part && counts.reads.saturating_add(counts.status_unknown) > 0 {
            queried.for_each(|at| seen[at].may_lack_requests = true);
        }
    }
    tally
        .by_query
        .iter()
        .filter(|(at, _)| **at < products.all.len())
        .for_each(|(at, counts)| seen[*at].counts.add(counts));
    let is_whole = tally.totals.agents.logged > 0
        && tally.totals.pages_over_limit == 0
        && !is_of_another_site(tally, products);
    let row = |(product, Seen { counts, may_lack_requests }): (&Product, Seen)| ProductTraffic {
        url: product.url.clone(),
        name: product.name.clone(),
        requests: u64::from(counts.ai_search) + u64::from(counts.user_fetch),
        reads: (counts.reads > 0 || (is_whole && !may_lack_requests && counts.status_unknown == 0))
            .then_some(counts.reads.into()),
        refused: counts.refused.into(),
        visits: visits(counts.visits.into()),
        faults: product.faults.clone(),
    };
    let mut all: Vec<_> = products.all.iter().zip(seen).map(row).collect();
    all.sort_by(|a, b| a.url.cmp(&b.url));
    let ranked = |count: &dyn Fn(&ProductTraffic) -> u64| {
        let mut rows: Vec<_> = all.iter().filter(|row| count(row) > 0).cloned().collect();
        rows.sort_by_key(|row| Reverse(count(row)));
        rows
    };
    let mut mend_first = ranked(&|row| row.faults.len() as u64);
    mend_first.sort_by_key(|row| Reverse((row.reads.unwrap_or(row.requests), row.visits)));
    let read = ranked(&|row| row.reads.unwrap_or(0));
    let undetermined = all.iter().filter(|row| row.reads.is_none()).count() as u64;
    ProductCoverage {
        total: all.len() as u64,
        read_by_ai: (undetermined == 0).then_some(read.len() as u64),
        undetermined,
        unread: all.iter().filter(|row| row.reads == Some(0)).map(|row| row.url.clone()).collect(),
        read,
        refused: ranked(&|row| row.refused),
        visited: ranked(&|row| row.visits.unwrap_or(0)),
        mend_first,
    }
}

/// Whether the log names hosts, and none of them is one of the products'.
pub fn is_of_another_site(tally: &Tally, products: &Products) -> bool {
    let sites: std::collections::BTreeSet<_> = products.all.iter().map(|product| &product.site[..]).collect();
    let is_foreign =
        |host: &[u8]| !host.is_empty() && !sites.contains(site_of(host)) && !sites.contains(&b""[..]);
    !tally.pages.is_empty() && tally.pages.iter().all(|(page, _)| is_foreign(split_page(page).0))
}
