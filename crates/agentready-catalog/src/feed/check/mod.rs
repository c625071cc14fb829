//! Checks a whole feed: validates its items as they are read, takes their pages, and reports.

mod answers;
mod archived;
mod judge;
mod ledger;
mod paging;

use std::io::Read;
use std::time::{Duration, SystemTime};

use agentready_checks::crawl::Address;
use agentready_checks::{FetchFailure, Response};
use foldhash::{HashMap, HashSet};
use url::Url;

pub(crate) use self::answers::Answer;
use self::answers::{Answers, is_robots, robots_of};
use self::ledger::Ledger;
pub use self::paging::Paging;
use super::item::timestamp;
use super::read::no_items;
use super::report::SCHEMA_VERSION;
use super::validate::{Rules, Seen};
use super::{
    Code, Destination, FeedItem, FeedOptions, FeedReader, FeedReport, Finding, Format, ItemCounts, Obstacle,
};
use crate::{Error, ErrorKind};

/// The name by which robots.txt addresses this tool.
const OWN_AGENT: &str = "agentready";

/// The check of one feed, for any HTTP client: [`read`](Self::read) the feed, answer each address that is
/// [`wanted`](Self::wanted) until none is, and [`finish`](Self::finish).
///
/// ```
/// use std::time::SystemTime;
/// use agentready_catalog::feed::{Code, FeedCheck, FeedOptions};
/// use agentready_checks::Response;
///
/// let mut check = FeedCheck::new(FeedOptions::default());
/// check.read("feed.csv", "id,link,price\nmug,https://shop.example/mug,12.00 EUR\n".as_bytes())?;
/// while let addresses @ [_, ..] = check.wanted().as_slice() {
///     for address in addresses {
///         check.respond(address, Ok(&Response::new(404, "")), SystemTime::now());
///     }
/// }
/// let report = check.finish(SystemTime::now())?;
/// assert_eq!(report.findings()[0].code(), Code::PageMissing);
/// assert_eq!((report.items().total, report.items().not_compared), (1, 1));
/// # Ok::<(), agentready_catalog::Error>(())
/// ```
#[derive(Debug)]
pub struct FeedCheck {
    options: FeedOptions,
    format: Option<Format>,
    rules: Rules,
    sources: Vec<String>,
    /// Empty when only validation is asked for.
    entries: Vec<Entry>,
    seen: Seen,
    items_read: u64,
    /// The WooCommerce products that have variations, and those of which some were read.
    parents: HashSet<String>,
    varied: HashSet<String>,
    is_cut_short: bool,
    is_at_limit: bool,
    knows_whole_site: bool,
    answers: Answers,
    driver_notes: Vec<String>,
    ledger: Ledger,
}

#[derive(Debug)]
struct Entry {
    item: FeedItem,
    /// An index into the sources.
    source: usize,
}

impl FeedCheck {
    /// A check that has read nothing yet.
    pub fn new(options: FeedOptions) -> Self {
        Self {
            ledger: Ledger::new(options.max_listed),
            options,
            format: None,
            rules: Rules::Google,
            sources: Vec::new(),
            entries: Vec::new(),
            seen: Seen::default(),
            items_read: 0,
            parents: HashSet::default(),
            varied: HashSet::default(),
            is_cut_short: false,
            is_at_limit: false,
            knows_whole_site: false,
            answers: Answers::default(),
            driver_notes: Vec::new(),
        }
    }

    /// Reads and validates the feed, or one more file of it. The report repeats `name`.
    ///
    /// Fails if it is no feed or is too large. A file that breaks off is a finding, and its items count.
    pub fn read(&mut self, name: &str, source: impl Read + Send) -> Result<(), Error> {
        let reader = FeedReader::new(source, &self.options)?;
        self.take(name, reader, |_, _| true)
    }

    fn take(
        &mut self,
        name: &str,
        mut reader: FeedReader<'_>,
        mut is_wanted: impl FnMut(&Self, &FeedItem) -> bool,
    ) -> Result<(), Error> {
        match self.format {
            None => (self.format, self.rules) = (Some(reader.format()), reader.rules()),
            Some(first) if first == reader.format() => {}
            Some(first) => {
                let message = format!("its format is {}, and the first file's is {first}", reader.format());
                return Err(Error::new(ErrorKind::InvalidFeed, message));
            }
        }
        self.sources.push(name.to_owned());
        for item in reader.by_ref() {
            match item {
                Ok(item) if !is_wanted(self, &item) => {}
                Ok(_) if self.items_read >= self.options.max_items => {
                    self.is_at_limit = true;
                    break;
                }
                Ok(item) => self.add(item),
                Err(cause) if cause.kind() == ErrorKind::Io => self.break_off(name, &cause.to_string()),
                Err(cause) => return Err(cause),
            }
        }
        for fault in reader.faults() {
            self.is_cut_short |= fault.code() == Code::Incomplete;
            self.ledger.add(fault.clone(), Some(name));
        }
        Ok(())
    }

    fn add(&mut self, mut item: FeedItem) {
        self.items_read += 1;
        let across = self.seen.add(&item, self.rules).map(|finding| item.about(finding));
        for finding in std::mem::take(&mut item.findings).into_iter().chain(across) {
            self.ledger.add(finding, self.sources.last().map(String::as_str));
        }
        if self.format == Some(Format::Woocommerce) {
            self.parents.extend(item.id.clone().filter(|_| item.variations > 0));
            self.varied.extend(item.group_id.clone());
        }
        if self.options.compares_pages {
            self.entries.push(Entry { item, source: self.sources.len() - 1 });
        }
    }

    fn break_off(&mut self, name: &str, cause: &str) {
        self.is_cut_short = true;
        let message = format!("The feed could not be read to its end: {cause}.");
        self.ledger.add(Finding::new(Code::Incomplete, message, "Export or download it again."), Some(name));
    }

    /// The link of the first item that has one, which tells the shop's address.
    pub fn first_link(&self) -> Option<&str> {
        self.entries.iter().find_map(|entry| entry.item.link())
    }

    /// Changes the link of each item read so far, as for a staging site whose feed names production.
    pub fn rewrite_links(&mut self, rewritten: impl Fn(&str) -> String) {
        for link in self.entries.iter_mut().filter_map(|entry| entry.item.link.as_mut()) {
            *link = rewritten(link);
        }
    }

    /// The addresses to request next, each once and without following redirects. A site's robots.txt comes a
    /// round before its pages, and a page that it closes to `agentready` is never asked for. Nor is a link
    /// that would change something, such as one that adds to the cart.
    pub fn wanted(&self) -> Vec<String> {
        let mut rounds = HashMap::<Url, Option<Url>>::default();
        let mut asked = HashSet::default();
        let next_for = |page: Url| {
            let arrival = self.answers.follow(&page);
            let open = arrival.answer.is_none().then_some(arrival.url)?;
            let robots = rounds.entry(robots_of(open)).or_insert_with_key(|file| {
                let arrival = self.answers.follow(file);
                (arrival.answer.is_none() && is_robots(arrival.url)).then(|| arrival.url.clone())
            });
            robots
                .clone()
                .or_else(|| (self.may_fetch(open) && !Address(open).changes_state()).then(|| open.clone()))
        };
        let pages = self.entries.iter().filter_map(|entry| entry.item.page());
        pages.filter_map(next_for).map(String::from).filter(|next| asked.insert(next.clone())).collect()
    }

    /// The pause between requests that the robots.txt of the site at `address` asks for, once it is read.
    pub fn crawl_delay(&self, address: &str) -> Option<Duration> {
        let robots =
            self.answers.robots(&Url::parse(address).ok()?).filter(|_| !self.options.ignores_robots)?;
        robots.crawl_delay(OWN_AGENT)
    }

    fn may_fetch(&self, url: &Url) -> bool {
        let verdict =
            self.answers.robots(url).and_then(|robots| robots.verdict(OWN_AGENT, url.as_str()).ok());
        self.options.ignores_robots
            || verdict.map_or_else(|| !self.answers.has_broken_robots(url), |verdict| verdict.is_allowed())
    }

    /// Takes what an address answered at `time`, which decides whether a sale was on. The body is not kept.
    pub fn respond(&mut self, address: &str, answer: Result<&Response, &FetchFailure>, time: SystemTime) {
        if let Ok(url) = Url::parse(address) {
            self.answers.add(&url, Answer::of(&url, answer, time), time);
        }
    }

    pub(crate) fn add_answer(&mut self, url: &Url, answer: Answer, time: SystemTime) {
        self.answers.add(url, answer, time);
    }

    /// Adds a sentence to the report's notes, such as why pages were left out.
    pub fn note(&mut self, sentence: impl Into<String>) {
        self.driver_notes.push(sentence.into());
    }

    /// Says that the answers cover the whole site, so that a product page without an item is a finding.
    pub fn expect_every_product(&mut self) {
        self.knows_whole_site = true;
        // Shopify's list has paths for links, and belongs to the site that has those products.
        let products = self
            .answers
            .pages()
            .filter(|(url, page)| page.is_product && url.path().starts_with("/products/"));
        if let Some(site) = products.map(|(url, _)| url).min().cloned() {
            self.complete_links(&site);
        }
    }

    /// Compares each item with its page. One whose page was never given is not compared.
    ///
    /// Fails with [`ErrorKind::EmptyFeed`] if no item was read.
    pub fn finish(mut self, now: SystemTime) -> Result<FeedReport, Error> {
        let format = self.format.filter(|_| self.items_read > 0).ok_or_else(no_items)?;
        let mut ledger = std::mem::replace(&mut self.ledger, Ledger::new(0));
        let total = self.items_read - self.parents.intersection(&self.varied).count() as u64;
        let is_complete = !self.is_cut_short && !self.is_at_limit;
        let mut items = ItemCounts::default();
        if self.options.compares_pages {
            items = self.judge_items(&mut ledger);
            if self.knows_whole_site && is_complete {
                self.judge_coverage(&mut ledger);
            }
        } else {
            ledger.count(Obstacle::PagesNotRead, total);
        }
        ledger.sort();
        if self.sources.len() == 1 && !self.is_cut_short {
            ledger.findings.iter_mut().for_each(|finding| finding.source = None);
        }
        Ok(FeedReport {
            schema_version: SCHEMA_VERSION,
            engine_version: env!("CARGO_PKG_VERSION").to_owned(),
            checked_at: format!("{:.0}", timestamp(now)),
            source: self.sources.first().cloned().unwrap_or_default(),
            format,
            destination: self.destination(),
            is_complete,
            items: ItemCounts { total, not_compared: total.saturating_sub(items.compared), ..items },
            notes: self.notes(format),
            finding_counts: ledger.finding_counts(),
            not_compared_counts: ledger.obstacle_counts(),
            findings: ledger.findings,
            not_compared: ledger.not_compared,
        })
    }

    fn notes(&self, format: Format) -> Vec<String> {
        let is_shopify = format == Format::Shopify && self.options.compares_pages;
        let unvaried = self.parents.difference(&self.varied).count();
        let notes = [
            self.is_at_limit.then(|| format!("The check stopped at the limit of {} items.", self.items_read)),
            (unvaried > 0).then(|| {
                format!(
                    "The variations of {unvaried} of the products were not read, so each of those counts as one \
                     item at its lowest price. The Store API lists them under type=variation."
                )
            }),
            (is_shopify && self.options.site.is_none())
                .then(|| "Shopify's list has no links. Give the shop's address to compare its pages.".to_owned()),
            (is_shopify && self.options.currency.is_none())
                .then(|| "Shopify's list names no currency, so only the amounts were compared.".to_owned()),
            (self.knows_whole_site && (self.is_cut_short || self.is_at_limit)).then(|| {
                "Products outside the feed were not looked for, since it was not read to its end.".to_owned()
            }),
        ];
        notes.into_iter().flatten().chain(self.driver_notes.iter().cloned()).collect()
    }

    fn destination(&self) -> Option<Destination> {
        self.format?.destination(self.options.destination)
    }

    /// Whether this is a WooCommerce product whose variations are checked in its place.
    fn is_replaced(&self, item: &FeedItem) -> bool {
        item.variations > 0 && item.id().is_some_and(|id| self.varied.contains(id))
    }

    fn source_of(&self, entry: &Entry) -> Option<&str> {
        self.sources.get(entry.source).map(String::as_str)
    }
}
