//! Which addresses a live audit requests, for any HTTP client. `agentready-fetch` drives it.
//!
//! A [`Crawl`] hands out [`Lead`]s. A [`Reader`] turns the answer to each into a [`Reading`], on any thread, and
//! the crawl takes that in. Each reading also gives a line of the journal, from which a stopped crawl goes on.
//! The driver keeps the pace and obeys robots.txt.

mod frontier;
mod leads;
mod reader;

use std::io::BufRead;
use std::time::SystemTime;

use agentready_checks::{Evidence, FailureKind, FetchFailure};
use serde::{Deserialize, Serialize};
use url::Url;

pub use frontier::Lead;
pub use reader::{Reader, Reading};

use crate::audit::stored::{Entry, Numbering};
use crate::{Audit, Error, ErrorKind};
use frontier::{Frontier, Outcome};
use leads::Bounds;

const JOURNAL_VERSION: u64 = 1;

/// One crawl of one site. It does no I/O.
///
/// ```
/// use std::time::SystemTime;
/// use agentready_catalog::crawl::Crawl;
/// use agentready_checks::{Evidence, Response};
///
/// let get = |url: &str| match url {
///     "https://shop.example/" => Response::new(200, r#"<h1>Tea</h1> <a href="/products/mug">Mug</a>"#),
///     "https://shop.example/products/mug" => {
///         Response::new(200, r#"<h1>Mug</h1> <p class="price">€14.00</p> <button>Add to cart</button>"#)
///     }
///     _ => Response::new(404, ""),
/// };
/// // A real driver runs a scan here.
/// let scan = Evidence::builder("shop.example", SystemTime::now())?.build();
/// let (mut crawl, _journal) = Crawl::new("shop.example", &scan);
/// let reader = crawl.reader();
/// while let Some(lead) = crawl.next_lead() {
///     let answer = Ok(get(lead.url()));
///     crawl.take(reader.read(lead, &answer, SystemTime::now()));
/// }
/// assert_eq!(crawl.pages_done(), 2);
/// # Ok::<(), agentready_checks::Error>(())
/// ```
#[derive(Debug)]
pub struct Crawl {
    audit: Audit,
    frontier: Frontier,
    reader: Reader,
    numbering: Numbering,
}

/// The journal's first line.
#[derive(Serialize, Deserialize)]
struct Opening {
    schema_version: u64,
    subject: String,
    bounds: Bounds,
    scan: Entry,
    leads: Vec<Lead>,
}

/// What one answer changed. It is a line of the journal.
#[derive(Serialize, Deserialize)]
pub struct Step {
    outcome: Outcome,
    entries: Vec<Entry>,
}

impl Step {
    /// Its line, with the line break.
    pub fn to_line(&self) -> String {
        line(self)
    }
}

impl Crawl {
    /// Starts a crawl of the site that `scan` read, and gives the first line of its journal. `subject` names what
    /// is crawled, so that [`resume`](Self::resume) can refuse another crawl's journal.
    pub fn new(subject: &str, scan: &Evidence) -> (Self, String) {
        let bounds = Bounds::of(scan);
        let leads = bounds.first_leads(scan);
        let (subject, scan_entry) = (subject.to_owned(), Audit::scan_entry(scan));
        let opening = Opening { schema_version: JOURNAL_VERSION, subject, bounds, scan: scan_entry, leads };
        let first_line = line(&opening);
        let mut crawl = Self::open(opening.bounds, opening.leads);
        crawl.audit.add_scan(scan);
        (crawl, first_line)
    }

    /// Goes on from a journal, and says how many of its bytes are sound. Cut it there before adding to it, since a
    /// run that was killed may have left half a line. `None` when not even the first line is whole.
    ///
    /// Fails when the journal is of another subject or of a later release.
    pub fn resume(subject: &str, mut journal: impl BufRead) -> Result<Option<(Self, u64)>, Error> {
        #[derive(Deserialize)]
        struct Version {
            schema_version: u64,
        }
        let invalid = |cause: String| Error::new(ErrorKind::InvalidTally, cause);
        let foreign = |cause: serde_json::Error| invalid(format!("it is not an audit's journal: {cause}"));
        let mut next_line = || {
            let mut line = Vec::new();
            journal.read_until(b'\n', &mut line).map(|_| Some(line).filter(|line| line.ends_with(b"\n")))
        };
        let Some(first) = next_line()? else { return Ok(None) };
        let version = serde_json::from_slice::<Version>(&first).map_err(foreign)?.schema_version;
        if version != JOURNAL_VERSION {
            let cause = format!("it has schema_version {version}, and this release reads {JOURNAL_VERSION}");
            return Err(Error::new(ErrorKind::UnsupportedVersion, cause));
        }
        let opening: Opening = serde_json::from_slice(&first).map_err(foreign)?;
        if opening.subject != subject {
            return Err(invalid(format!("it holds an unfinished audit of {}", opening.subject)));
        }
        let mut crawl = Self::open(opening.bounds, opening.leads);
        crawl.audit.apply(opening.scan, &mut crawl.numbering).map_err(invalid)?;
        let mut sound = first.len() as u64;
        while let Some(line) = next_line()? {
            let Ok(step) = serde_json::from_slice::<Step>(&line) else { break };
            crawl.apply(&step).map_err(invalid)?;
            sound += line.len() as u64;
        }
        Ok(Some((crawl, sound)))
    }

    fn open(bounds: Bounds, leads: Vec<Lead>) -> Self {
        let (audit, numbering) = Default::default();
        Self { audit, frontier: Frontier::new(leads), reader: Reader::new(bounds), numbering }
    }

    /// What reads the answers. A clone is cheap.
    pub fn reader(&self) -> Reader {
        self.reader.clone()
    }

    /// The next address to request, without following a redirect. `None` when there is none until more answers
    /// come. Sitemaps come first, then products, then whatever may lead to more of them.
    pub fn next_lead(&mut self) -> Option<Lead> {
        self.frontier.pop()
    }

    /// Takes in an answer.
    pub fn take(&mut self, reading: Reading) -> Step {
        let outcome = self.frontier.judge(reading.lead, reading.found);
        let entries = reading.observation.map(|seen| self.audit.entries_for(seen, &mut self.numbering));
        let step = Step { outcome, entries: entries.unwrap_or_default() };
        // Entries that were made a moment ago are sound.
        let _ = self.apply(&step);
        step
    }

    fn apply(&mut self, step: &Step) -> Result<(), String> {
        self.frontier.apply(&step.outcome);
        step.entries.iter().try_for_each(|entry| self.audit.apply(entry.clone(), &mut self.numbering))
    }

    /// How many pages have been answered. Sitemaps, redirects and answers that are worth another try do not count.
    pub fn pages_done(&self) -> usize {
        self.frontier.pages_done
    }

    /// How many leads are waiting. It grows as more are found, and not all will be requested.
    pub fn waiting(&self) -> usize {
        self.frontier.waiting()
    }

    /// The audit. Pages that were still waiting are left out, for this cause.
    pub fn finish(mut self, cause: &str, now: SystemTime) -> Audit {
        let failure = FetchFailure::new(FailureKind::NotFetched, cause);
        for lead in std::iter::from_fn(|| self.frontier.pop()).filter(Lead::is_page) {
            // A lead is a web address.
            let _ = self.audit.add_failure(lead.url(), &failure, now);
        }
        self.audit
    }
}

fn line(value: &impl Serialize) -> String {
    // Strings, numbers and lists cannot fail to serialise.
    serde_json::to_string(value).unwrap_or_default() + "\n"
}

fn parse(url: &str) -> Option<Url> {
    Url::parse(url).ok()
}
