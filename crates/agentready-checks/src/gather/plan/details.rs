//! Samples the pages that show what is on offer.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use agentready_model::Sector;
use url::Url;

use super::candidates::{self, Candidate, LIKELY};
use super::findings::{Finding, findings};
use super::{Plan, paths, standard};
use crate::Role;
use crate::gather::evidence::Archive;
use crate::words::{LinkTopic, LinkTopics};

pub(crate) const SAMPLE: usize = 5;
const MAX_TRIED: usize = 13;
/// Held pages cost no request, only their parsing.
const MAX_TRIED_HELD: usize = 200;
/// What the later stages need for the policies, the cart and the discovery files.
const RESERVED_REQUESTS: usize = 17;
/// The smaller reserve that holds until one product is found, which matters more than the later stages.
const RESERVED_WITHOUT_PRODUCT: usize = 10;

pub(super) fn hunt(plan: &mut Plan, archive: &Archive) {
    let mut known = std::mem::take(&mut plan.candidates);
    known.gather(plan, archive);
    plan.candidates = known;
    let hunt = Hunt::new(plan, archive);
    let next = match plan.sector() {
        Sector::Store => hunt.products(),
        Sector::Hotel => hunt.section(LinkTopic::Rooms, Role::Room),
        _ => Some(hunt.hidden_shop())
            .filter(|next| !next.is_empty())
            .unwrap_or_else(|| hunt.section(LinkTopic::Services, Role::Service)),
    };
    for (url, role) in next {
        plan.visit(&url, role);
    }
}

/// The state of the search, from the pages tried so far.
struct Hunt<'a> {
    plan: &'a Plan,
    archive: &'a Archive,
    tried: BTreeSet<String>,
    found: usize,

    presumed: usize,
    /// The points that each shape of address has won or lost.
    by_shape: BTreeMap<String, i32>,
}

type Next = Vec<(Url, Option<Role>)>;

impl<'a> Hunt<'a> {
    fn new(plan: &'a Plan, archive: &'a Archive) -> Self {
        let wanted = plan.pages.iter().map(|(url, _)| url).chain([&plan.home]);
        let tried =
            wanted.flat_map(|url| [candidates::key(url), candidates::key(&archive.open(url).url)]).collect();
        let mut hunt = Self { plan, archive, tried, found: 0, presumed: 0, by_shape: BTreeMap::new() };
        for (url, finding) in findings(plan, archive) {
            let points = hunt.by_shape.entry(paths::shape(url)).or_default();
            match finding {
                Finding::Product => (hunt.found, *points) = (hunt.found + 1, 4),
                Finding::Presumed => hunt.presumed += 1,
                Finding::Listing | Finding::Other => *points -= 2,
                Finding::Unread => *points -= 1,
            }
        }
        hunt
    }

    /// How many more pages may be tried.
    fn room(&self) -> usize {
        let sampled =
            self.plan.pages.iter().filter(|(_, role)| role.is_none_or(|role| Role::DETAILS.contains(&role)));
        let tried = sampled.count().saturating_sub(self.plan.named_pages.len());
        let reserved = if self.found == 0 { RESERVED_WITHOUT_PRODUCT } else { RESERVED_REQUESTS };
        match self.plan.held {
            Some(_) => MAX_TRIED_HELD.saturating_sub(tried),
            None => MAX_TRIED.saturating_sub(tried).min(self.plan.requests_left.saturating_sub(reserved)),
        }
    }

    fn best(&self, count: usize, score: impl Fn(&Candidate) -> Option<i32>) -> Next {
        let scored = self.plan.candidates.untried(&self.tried).filter_map(|one| Some((score(one)?, one)));
        let mut scored: Vec<_> = scored.collect();
        scored.sort_by_key(|(score, one)| (Reverse(*score), one.order));
        // A page that robots.txt closes to us is only a last resort, among those likely enough to look at.
        scored.truncate(20 * SAMPLE);
        scored.sort_by_cached_key(|(_, one)| !self.is_allowed(&one.url));
        scored.into_iter().take(count.min(self.room())).map(|(_, one)| (one.url.clone(), None)).collect()
    }

    fn is_allowed(&self, url: &Url) -> bool {
        let robots = self.archive.robots_of(url).robots().ok().filter(|_| !self.plan.options.ignore_robots);
        robots.is_none_or(|robots| robots.decide(&self.plan.options.agent, url).is_allowed())
    }

    fn product_score(&self, candidate: &Candidate) -> i32 {
        candidate.product_score() + self.by_shape.get(&candidate.shape).copied().unwrap_or_default()
    }

    /// Likely products first, then the categories that may list some, then whatever is left.
    fn products(&self) -> Next {
        let missing = SAMPLE.saturating_sub(if self.found > 0 { self.found } else { self.presumed });
        // Two are enough to learn whether a shape of address holds products.
        let count = if self.found > 0 { missing } else { missing.min(2) };
        let likely = |one: &Candidate| Some(self.product_score(one)).filter(|&score| score >= LIKELY);
        let listing = |one: &Candidate| Some(one.listing_score()).filter(|&score| score >= 4);
        let any =
            |one: &Candidate| Some(self.product_score(one) + one.listing_score()).filter(|&score| score >= 0);
        let may_guess = self.found == 0
            || self.plan.held.is_some()
            || self.plan.candidates.untried(&self.tried).count() <= SAMPLE;
        let mut next = self.best(count, likely);
        if next.is_empty() {
            next = self.best(missing.min(1), listing);
        }
        if next.is_empty() && may_guess {
            next = self.best(missing.min(1), any);
        }
        if next.is_empty() && !self.has_seen_product_links() {
            next = self.best(1, |one| Some(one.listing_score()).filter(|&score| score >= 2));
        }
        next
    }

    /// True once a page read links to a product, or two categories were tried. A sitemap shows no way to walk there.
    fn has_seen_product_links(&self) -> bool {
        let mut links = self.plan.links.values().flatten();
        let is_to_product =
            |url: &Url| self.plan.candidates.get(url).is_some_and(Candidate::is_presented_as_product);
        let others = findings(self.plan, self.archive).len() - self.found - self.presumed;
        others > 1 || links.any(|link| is_to_product(&link.url))
    }

    /// A likely product or shop link to try on a site that looks like a service, whose home page may hide a shop.
    fn hidden_shop(&self) -> Next {
        let tried = findings(self.plan, self.archive).len().saturating_sub(self.plan.named_pages.len());
        let limit = if self.plan.held.is_some() { SAMPLE } else { 2 };
        if self.plan.options.sector.is_some() || tried >= limit {
            return Vec::new();
        }
        let is_shop_like = |one: &Candidate| {
            self.plan.held.is_some() || one.is_presented_as_product() || one.listing_score() >= 6
        };
        self.best(1, |one| is_shop_like(one).then(|| self.product_score(one)))
    }

    /// The page that lists the rooms or services, and then the pages below it.
    fn section(&self, topic: LinkTopic, role: Role) -> Next {
        let mut taken = self.plan.pages.iter().filter(|(_, own)| *own == Some(role));
        let Some((first, _)) = taken.next() else {
            let list = standard::best_link(self.plan, self.archive, topic);
            let entries = || self.best(SAMPLE, |one| is_filed_under(&one.url, topic).then_some(0));
            let next = list.map_or_else(entries, |url| vec![(url, None)]);
            let next: Next = next.into_iter().map(|(url, _)| (url, Some(role))).collect();
            return if next.is_empty() && role == Role::Room { self.property() } else { next };
        };
        let list = self.archive.open(first).url;
        let folder = format!("{}/", list.path().trim_end_matches('/').trim_end_matches(".html"));
        let is_below = |url: &Url| folder != "/" && url.path().starts_with(&folder);
        let is_entry = |url: &Url| url.query().is_none() && (is_below(url) || is_filed_under(url, topic));
        let depth = |url: &Url| paths::segments(url).len() as i32;
        let missing = SAMPLE.saturating_sub(1 + taken.count());
        let entries =
            self.best(missing, |one| is_entry(&one.url).then(|| one.listing_score() - depth(&one.url)));
        entries.into_iter().map(|(url, _)| (url, Some(role))).collect()
    }

    /// The page of one hotel to open, because a chain's home page shows no rooms.
    fn property(&self) -> Next {
        let is_property = |url: &Url| {
            paths::segments(url)
                .iter()
                .any(|segment| segment.contains("hotel") || segment.starts_with("propert"))
        };
        let tried = self.plan.pages.iter().filter(|(url, _)| is_property(url)).count();
        self.best(usize::from(tried < 2), |one| {
            is_property(&one.url).then(|| paths::segments(&one.url).len().min(3) as i32)
        })
    }
}

/// Whether the address lies in a folder such as `/rooms/`.
fn is_filed_under(url: &Url, topic: LinkTopic) -> bool {
    matches!(paths::segments(url)[..], [.., folder, _] if LinkTopics::of_path(folder).has(topic))
}
