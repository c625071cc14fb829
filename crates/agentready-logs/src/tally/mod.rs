//! Counts that merge: every part is a sum, a union or "the first few", so order and grouping do not matter.

mod bot_paths;
mod counts;
mod saved;

use std::collections::BTreeMap;
use std::sync::Arc;

pub(crate) use bot_paths::{Asked, BotPaths};
pub(crate) use counts::{BotCounts, Day, PageCounts, Totals};

use crate::classify::without_session;
use crate::format::Skip;
use crate::ledger::Sources;
use crate::site::{Judged, split_page};
use crate::table::Table;
use crate::{
    Assistant, Bot, Error, ErrorKind, LogOptions, Products, Purpose, Report, RobotsRules, SignatureCounts,
    SkippedLine,
};

pub(crate) const DEFAULT_MAX_PAGES: usize = 500_000;
pub(crate) const MAX_PAGE_BYTES: usize = 2048;
pub(crate) const MAX_AUTOMATION_NAMES: usize = 20_000;
pub(crate) const MAX_SIGNERS: usize = 1000;
const PAGES_AT_ONCE: usize = 256;
const LOCATED_LINES: usize = 5;

/// Everything that a [`Report`] needs, and no visitor's address or query.
///
/// Merging the tallies of any parts of a log, in any order, gives the tally of the whole, as long as the
/// report names no limit that was hit. Merging is a plain sum: a [`Ledger`](crate::Ledger) also makes sure
/// that no log counts twice.
///
/// ```
/// use agentready_logs::{Counter, LogOptions, Request, Tally};
///
/// let mut counter = Counter::new(&LogOptions::default());
/// counter.record(&Request::new("GET", "/").with_user_agent("GPTBot/1.2"));
/// let saved = counter.take().to_json();
///
/// let mut total = Tally::default();
/// total.merge(Tally::from_json(&saved)?);
/// total.merge(Tally::from_json(&saved)?);
/// assert_eq!(total.report_with_top(1).top_pages()[0].ai_requests(), 2);
/// # Ok::<(), agentready_logs::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Tally {
    pub(crate) totals: Totals,
    /// By name, company and purpose.
    pub(crate) bots: BTreeMap<(String, String, Purpose), BotCounts>,
    /// Visits by name and company.
    pub(crate) assistants: BTreeMap<(String, String), u64>,
    /// By day since 1970, or `None` for requests without a time.
    pub(crate) days: BTreeMap<Option<i64>, Day>,
    /// By host and path, joined. Only pages that an AI bot or a referred visitor asked for.
    pub(crate) pages: Table<PageCounts>,
    /// Visits by assistant's name and page.
    pub(crate) landings: BTreeMap<String, Table<u64>>,
    pub(crate) automation: Table<u64>,
    /// Zero in a tally that is only merged into, which takes on the limit of its parts.
    pub(crate) max_pages: usize,
    /// Signed requests, by the host of the agent that they name.
    pub(crate) signers: BTreeMap<String, SignatureCounts>,
    pub(crate) bot_paths: BotPaths,
    pub(crate) robots: Option<Judged>,
    pub(crate) sources: Sources,
    // The fields below are not saved.
    pub(crate) products: Option<Arc<Products>>,
    /// The products that a query names, by their position in `products`.
    pub(crate) by_query: BTreeMap<usize, PageCounts>,
    pub(crate) has_saved_part: bool,
}

impl Tally {
    /// Adds another tally's counts.
    pub fn merge(&mut self, mut other: Self) {
        self.max_pages = self.max_pages.max(other.max_pages);
        self.totals.add(other.totals);
        self.keep_first_skipped();
        for (bot, counts) in other.bots {
            self.bots.entry(bot).or_default().add(&counts);
        }
        for (assistant, visits) in other.assistants {
            add(self.assistants.entry(assistant).or_default(), visits);
        }
        for (day, counts) in other.days {
            self.add_day(day, &counts);
        }
        if self.pages.is_empty() {
            std::mem::swap(&mut self.pages, &mut other.pages);
        }
        for start in (0..other.pages.len()).step_by(PAGES_AT_ONCE) {
            self.add_pages(other.pages.iter_from(start).take(PAGES_AT_ONCE));
        }
        for (assistant, pages) in &other.landings {
            pages.iter().for_each(|(page, visits)| self.add_landing(assistant, page, *visits));
        }
        for (name, requests) in other.automation.iter() {
            self.name_automation(name, *requests);
        }
        for (host, counts) in other.signers {
            self.add_signer(host, &counts);
        }
        self.bot_paths.merge(other.bot_paths, self.max_pages);
        match (&mut self.robots, other.robots) {
            (Some(own), Some(more)) => own.merge(more, self.max_pages),
            (own, more) => *own = own.take().or(more),
        }
        self.sources.merge(other.sources);
        self.products = self.products.take().or(other.products);
        for (product, counts) in other.by_query {
            self.by_query.entry(product).or_default().add(&counts);
        }
        self.has_saved_part |= other.has_saved_part;
    }

    /// The report, with the 20 highest rows of each ranking.
    pub fn report(&self) -> Report {
        self.report_with_top(20)
    }

    /// The report, with this many rows of each ranking. It lists up to 10,000 training-only pages, or `rows` if more.
    pub fn report_with_top(&self, rows: usize) -> Report {
        Report::new(self, rows)
    }

    /// Fails, naming the cause, if a report on this log would mislead: no line is a request, most lines cannot
    /// be read, or most lack the host or the time that the filter asks about.
    pub fn ensure_readable(&self) -> Result<(), Error> {
        let Totals { parsed, skipped, unreadable, unfilterable, first_skipped, filters, .. } = &self.totals;
        let first =
            first_skipped.iter().find(|line| !Skip::is_harmless(&line.cause)).or(first_skipped.first());
        let place = first.map(|first| format!("; line {}: {}", first.line, first.cause)).unwrap_or_default();
        let is_rest = self.sources.readings.iter().any(|reading| !reading.repeats.is_empty());
        let (kind, message) = match (*parsed, *skipped) {
            // A saved tally was found readable when it was made.
            (1.., _) if self.has_saved_part => return Ok(()),
            // So was the whole of a log that is read again for its new lines.
            _ if is_rest => return Ok(()),
            (0, 0) => (ErrorKind::EmptyLog, "it is empty: there are no log lines in it".into()),
            (0, _) => (ErrorKind::UnreadableLog, format!("no readable line among {skipped}{place}")),
            _ if unreadable > parsed => {
                let total = parsed.saturating_add(*skipped);
                (
                    ErrorKind::MostlyUnreadable,
                    format!("{unreadable} of its {total} lines cannot be read{place}"),
                )
            }
            _ if *unfilterable > parsed / 2 => {
                let filter = filters.last().map_or("", String::as_str);
                let field = match (filter.starts_with("host"), filter.contains("host")) {
                    (true, _) => "host",
                    (_, true) => "host or no readable time",
                    _ => "readable time",
                };
                let message = format!(
                    "{unfilterable} of its {parsed} requests have no {field}, so it cannot be narrowed to {filter}"
                );
                (ErrorKind::FieldNotLogged, message)
            }
            _ => return Ok(()),
        };
        Err(Error::new(kind, message))
    }

    pub(crate) fn with_max_pages(max_pages: usize) -> Self {
        Self { max_pages, ..Self::default() }
    }

    pub(crate) fn for_options(options: &LogOptions) -> Self {
        let robots = options.robots.as_ref().map(RobotsRules::start);
        Self { robots, products: options.products.clone(), ..Self::with_max_pages(options.max_pages) }
    }

    /// A page's name has no query, so a product that a query names is counted while the request is at hand.
    #[inline]
    pub(crate) fn add_product_by_query(&mut self, page: &[u8], target: &[u8], counts: &PageCounts) {
        if let Some(product) =
            self.products.as_ref().and_then(|all| all.named_by_query(split_page(page).0, target))
        {
            self.by_query.entry(product).or_default().add(counts);
        }
    }

    pub(crate) fn note_options(&mut self, options: &LogOptions) {
        self.totals.filters.insert(options.filter.describe());
        self.totals.address_lists.extend(options.ranges.summaries());
    }

    pub(crate) fn skip(&mut self, source: &str, line: u64, skip: Skip) {
        let totals = &mut self.totals;
        totals.skipped += 1;
        totals.unreadable += u64::from(skip.is_unreadable());
        totals.too_long += u64::from(skip == Skip::TooLong);
        let is_early = |last: &SkippedLine| (source, line) < (last.source.as_str(), last.line);
        if totals.first_skipped.len() < LOCATED_LINES || totals.first_skipped.last().is_some_and(is_early) {
            totals.first_skipped.insert(SkippedLine {
                source: source.into(),
                line,
                cause: skip.cause().into(),
            });
            self.keep_first_skipped();
        }
    }

    fn keep_first_skipped(&mut self) {
        while self.totals.first_skipped.len() > LOCATED_LINES {
            self.totals.first_skipped.pop_last();
        }
    }

    pub(crate) fn add_bot(&mut self, bot: &Bot, counts: BotCounts) {
        if counts.requests > 0 {
            self.bots
                .entry((bot.name().into(), bot.company().into(), bot.purpose()))
                .or_default()
                .add(&counts);
        }
    }

    pub(crate) fn add_assistant(&mut self, assistant: &Assistant, visits: u64) {
        if visits > 0 {
            add(
                self.assistants.entry((assistant.name().into(), assistant.company().into())).or_default(),
                visits,
            );
        }
    }

    pub(crate) fn add_day(&mut self, day: Option<i64>, counts: &Day) {
        if counts.requests > 0 {
            self.days.entry(day).or_default().add(counts);
        }
    }

    pub(crate) fn add_signer(&mut self, host: String, counts: &SignatureCounts) {
        // Anyone can name any agent, so names without a verified request have a limit.
        let is_kept =
            counts.verified > 0 || self.signers.len() < MAX_SIGNERS || self.signers.contains_key(&host);
        let sum = self.signers.entry(if is_kept { host } else { String::new() }).or_default();
        add_fields!(sum, counts; verified, expired, invalid, unknown_key, not_checked);
    }

    /// Quicker than one at a time, for as many as the processor's cache holds.
    pub(crate) fn add_pages<'a>(&mut self, pages: impl Iterator<Item = (&'a [u8], &'a PageCounts)> + Clone) {
        self.pages.preload(pages.clone().map(|(page, _)| page));
        pages.for_each(|(page, counts)| self.add_page(page, counts));
    }

    pub(crate) fn add_page(&mut self, page: &[u8], counts: &PageCounts) {
        // A name that is in the table has no session id, so only a new one needs the search for it.
        if let Some(position) = self.pages.position(page) {
            return self.pages.at(position).add(counts);
        }
        let page = without_session(page);
        match (page.len() <= MAX_PAGE_BYTES).then(|| self.pages.entry(&page, self.max_pages)).flatten() {
            Some(known) => known.add(counts),
            None => add(&mut self.totals.pages_over_limit, counts.ai_requests() + u64::from(counts.visits)),
        }
    }

    /// Only for a page that is kept, so that the limit on pages bounds these too.
    pub(crate) fn add_landing(&mut self, assistant: &str, page: &[u8], visits: u64) {
        let page = &*without_session(page);
        if self.pages.position(page).is_none() {
            return;
        }
        if !self.landings.contains_key(assistant) {
            self.landings.insert(assistant.to_owned(), Table::default());
        }
        if let Some(known) = self.landings.get_mut(assistant).and_then(|pages| pages.entry(page, usize::MAX))
        {
            add(known, visits);
        }
    }

    pub(crate) fn add_automation(&mut self, name: &[u8], requests: u64) {
        add(&mut self.totals.automation, requests);
        self.name_automation(name, requests);
    }

    fn name_automation(&mut self, name: &[u8], requests: u64) {
        let known = self.automation.entry(name, MAX_AUTOMATION_NAMES);
        add(known.unwrap_or(&mut self.totals.automation_over_limit), requests);
    }
}

fn add(sum: &mut u64, more: u64) {
    *sum = sum.saturating_add(more);
}
