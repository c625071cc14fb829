//! The addresses that wait to be requested, and the budgets that keep endless ones cheap.
//!
//! A page is fruitful when it is a new product or links to one. Each kind of address may be fruitless only so many
//! times in a row, and a listing's next page is requested only while its pages show something new.

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};

use agentready_checks::crawl::{Address, stable_hash};
use serde::{Deserialize, Serialize};

use super::{leads, parse};

/// How many fruitless pages may lie between two fruitful ones.
const MAX_FRUITLESS_HOPS: u8 = 4;
const MAX_REDIRECTS: u8 = 8;
/// A site cannot make the crawl hold more addresses than this.
const MAX_LEADS: usize = 2_000_000;

/// Why an address is worth a request, the most urgent first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Kind {
    Home,
    /// robots.txt or a sitemap.
    List,
    /// A page of a platform's list of products.
    Api,
    /// A product, by the word of a sitemap or a platform's list.
    Product,
    /// A link that looks like one to a product.
    Tile,
    /// Any other entry of a sitemap.
    Entry,
    Plain,
    /// A further page of a listing.
    Paging,
    /// An entry of a sitemap that lies in the blog or the like.
    Aside,
    /// A path below a listing's: a subcategory, or a filter.
    Narrower,
    Variant,
    /// A query that may be a filter, or a date that may be a calendar's.
    Filter,
}

/// An address to request.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Lead {
    pub(super) url: Box<str>,
    pub(super) kind: Kind,
    /// The fruitless pages on the way to it since the last fruitful one.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub(super) hops: u8,
    #[serde(default, skip_serializing_if = "is_zero")]
    pub(super) redirects: u8,
    /// For a variant, a hash of the price and stock that its product's page shows.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) shown: Option<u64>,
}

fn is_zero(number: &u8) -> bool {
    *number == 0
}

impl Lead {
    pub(super) fn new(url: &url::Url, kind: Kind) -> Self {
        Self { url: url.as_str().into(), kind, hops: 0, redirects: 0, shown: None }
    }

    /// The address.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// False for robots.txt, a sitemap or a platform's list.
    pub fn is_page(&self) -> bool {
        !matches!(self.kind, Kind::List | Kind::Api)
    }

    /// Hashes that name its budgets, each with the fruitless pages in a row that it allows.
    fn budgets(&self) -> Vec<(u64, u32)> {
        let of_kind = |detail: &str| stable_hash(&format!("{:?} {detail}", self.kind));
        let shape = || parse(&self.url).map(|url| Address(&url).shape()).unwrap_or_default();
        match self.kind {
            Kind::Tile => vec![(of_kind(&shape()), 100)],
            Kind::Plain => vec![(of_kind(&shape()), 100)],
            Kind::Narrower => vec![(of_kind(""), 20)],
            Kind::Variant => vec![(of_kind(""), 30)],
            Kind::Filter => vec![(of_kind(""), 12), (of_kind(&leads::filter_shape(&self.url)), 3)],
            _ => Vec::new(),
        }
    }

    /// The hash under which it is known, whatever the spelling of a product's address.
    fn product_key(&self) -> Option<u64> {
        let url =
            parse(&self.url).filter(|_| matches!(self.kind, Kind::Product | Kind::Tile | Kind::Entry))?;
        Some(!stable_hash(&Address(&url).product_key()))
    }
}

/// What a reader found in an answer.
#[derive(Debug, Default)]
pub(super) struct Found {
    pub leads: Vec<Lead>,
    /// A hash of the product that the page sells.
    pub product: Option<u64>,
    /// Its content, and not only its address, says that it is a product.
    pub is_confirmed: bool,
    /// A variant's address showed another price or stock than its product's.
    pub shows_variant: bool,
    pub is_redirect: bool,
    /// An error that may be gone when the crawl is resumed.
    pub is_passing: bool,
}

/// What an answer meant for the frontier.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Outcome {
    lead: Lead,
    is_done: bool,
    /// `None` for a redirect or a passing error, which says nothing either way.
    is_fruitful: Option<bool>,
    product: Option<u64>,
    /// A link that led to no sure product, so that another address of the same one is worth a request.
    #[serde(default)]
    is_miss: bool,
    leads: Vec<Lead>,
}

#[derive(Debug, Default)]
pub(super) struct Frontier {
    queues: BTreeMap<Kind, VecDeque<Lead>>,
    /// Hashes of the addresses and the product keys that have been queued, and of the products that were read.
    known: HashSet<u64>,
    /// The addresses that were answered. A resumed crawl finds them in its queues again.
    done: HashSet<u64>,
    /// Hashes of each listing with each product that one of its pages has shown.
    shown: HashSet<u64>,
    /// The shapes of the addresses at which products were read.
    product_shapes: HashSet<String>,
    fruitless: HashMap<u64, u32>,
    queued: usize,
    settled: usize,
    pub pages_done: usize,
}

impl Frontier {
    pub fn new(leads: Vec<Lead>) -> Self {
        let mut frontier = Self::default();
        leads.into_iter().for_each(|lead| frontier.push(lead));
        frontier
    }

    pub fn waiting(&self) -> usize {
        self.queued.saturating_sub(self.settled)
    }

    pub fn pop(&mut self) -> Option<Lead> {
        loop {
            let lead = self.queues.values_mut().find_map(VecDeque::pop_front)?;
            if self.done.contains(&stable_hash(&lead.url)) {
                continue;
            }
            let is_spent = |(budget, limit)| self.fruitless.get(&budget).is_some_and(|&count| count >= limit);
            if !lead.budgets().into_iter().any(is_spent) {
                return Some(lead);
            }
            self.settled += 1;
        }
    }

    /// Picks the leads that are new and worth following.
    pub fn judge(&mut self, lead: Lead, found: Found) -> Outcome {
        let mut leads = found.leads;
        if found.is_redirect {
            leads.retain(|next| {
                next.redirects <= MAX_REDIRECTS && !self.known.contains(&stable_hash(&next.url))
            });
            return Outcome { lead, is_done: true, is_fruitful: None, product: None, is_miss: false, leads };
        }
        let listing = parse(&lead.url).map_or(0, |url| stable_hash(leads::without_paging(&url).as_str()));
        let mut shows_more = false;
        for next in leads.iter().filter(|_| found.product.is_none() && lead.kind != Kind::List) {
            let has_product_shape =
                || parse(&next.url).is_some_and(|url| self.product_shapes.contains(&Address(&url).shape()));
            if matches!(next.kind, Kind::Product | Kind::Tile)
                || next.kind == Kind::Plain && has_product_shape()
            {
                shows_more |= self.shown.insert(listing ^ stable_hash(&next.url).rotate_left(1));
            }
        }
        let mut fresh = HashSet::new();
        leads.retain(|next| {
            let key = stable_hash(&next.url);
            let product = (next.kind == Kind::Tile).then(|| next.product_key()).flatten();
            [Some(key), product]
                .into_iter()
                .flatten()
                .all(|key| !self.known.contains(&key) && fresh.insert(key))
        });
        let is_new_product = found.product.is_some_and(|product| !self.known.contains(&product));
        // Priced links that lead to no product, such as the days of a calendar, must not keep each other going.
        let links_product = lead.kind != Kind::Tile && leads.iter().any(|next| next.kind == Kind::Tile);
        let is_fruitful = is_new_product || found.shows_variant || links_product;
        let hops = if is_fruitful { 0 } else { lead.hops.saturating_add(1) };
        leads.retain_mut(|next| match (next.kind, lead.kind) {
            (Kind::Api, Kind::Api) => {
                shows_more || next.url.contains("rest_route") != lead.url.contains("rest_route")
            }
            (Kind::Paging, Kind::Paging) => shows_more,
            (Kind::Paging, Kind::Narrower | Kind::Filter) => is_fruitful,
            (Kind::Paging, _) | (Kind::List | Kind::Api | Kind::Product | Kind::Entry | Kind::Aside, _) => {
                true
            }
            (kind, own) => {
                next.hops = hops;
                if kind == Kind::Plain && matches!(own, Kind::Narrower | Kind::Filter) && !is_fruitful {
                    next.kind = own;
                }
                hops <= MAX_FRUITLESS_HOPS || kind == Kind::Tile && own != Kind::Tile
            }
        });
        leads.truncate(MAX_LEADS.saturating_sub(self.queued));
        let is_fruitful = (!found.is_passing).then_some(is_fruitful);
        let is_miss = lead.kind == Kind::Tile && !found.is_confirmed;
        Outcome { lead, is_done: !found.is_passing, is_fruitful, product: found.product, is_miss, leads }
    }

    pub fn apply(&mut self, outcome: &Outcome) {
        let lead = &outcome.lead;
        if outcome.is_done {
            self.done.insert(stable_hash(&lead.url));
            self.settled += 1;
        }
        if let Some(is_fruitful) = outcome.is_fruitful {
            self.pages_done += usize::from(lead.is_page());
            for (budget, _) in lead.budgets() {
                let count = self.fruitless.entry(budget).or_default();
                *count = if is_fruitful { 0 } else { *count + 1 };
            }
        }
        if let Some(key) = outcome.is_miss.then(|| lead.product_key()).flatten() {
            self.known.remove(&key);
        }
        if let Some(product) = outcome.product {
            self.known.insert(product);
            self.product_shapes.extend(parse(&lead.url).map(|url| Address(&url).shape()));
        }
        outcome.leads.iter().for_each(|next| self.push(next.clone()));
    }

    fn push(&mut self, lead: Lead) {
        if self.known.insert(stable_hash(&lead.url)) {
            self.known.extend(lead.product_key());
            self.queued += 1;
            self.queues.entry(lead.kind).or_default().push_back(lead);
        }
    }
}
