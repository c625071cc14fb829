//! What an audit keeps of one address.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use agentready_checks::{Access, FailureKind, FetchFailure, ProductReading, Response, Role};
use agentready_model::{CheckId, CheckResult, Credit, EvidenceItem, Outcome, Reason, Status};
use serde::{Deserialize, Serialize};

use super::packed::Packed;

/// `V` is a shared [`Verdict`], or in a tally its number.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Record<V = Arc<Verdict>> {
    pub precedence: Precedence,
    pub status: Option<u16>,
    pub answer: Answer,
    /// A hash of the archive's checksum of the body, by which a revisit finds its original.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub digest: Option<u64>,
    pub verdicts: Vec<V>,
}

/// Of two answers for one address, the greater counts. The fields are in the order in which they decide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Precedence {
    pub worth: Worth,
    /// Seconds since 1970.
    pub time: i64,
    pub is_content: bool,
    /// The role that the caller gave.
    pub role: Option<Role>,
    /// Of the response, so that no tie is left for the order of arrival to decide.
    pub checksum: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Worth {
    NotRequested,
    NoResponse,
    /// An error, a challenge or anything else that may be gone at the next try.
    Passing,
    /// A temporary redirect.
    Detour,
    Truncated,
    /// A whole page or file, a permanent redirect, or word that there is no such page.
    Final,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Answer {
    Page(Page),
    Redirect(String),
    /// Something other than a page, such as robots.txt.
    File,
    /// The same body as another record's, whose address is given if the archive names it.
    Revisit(Option<String>),
    Failure(FetchFailure),
}

/// A page, or what came in its place.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Page {
    pub role: Role,
    /// Only its address says that it is a product.
    pub is_presumed: bool,
    pub access: Access,
    /// A checksum of its title and text, which is the same wherever a site gives one page for many addresses.
    pub wording: u32,
    /// It has text of its own, and is no shell that scripts fill.
    pub has_text: bool,
    /// Its title says that it was not found.
    pub says_missing: bool,
    /// How many blocks of structured data it has.
    pub markup_blocks: u32,
    /// [`Details`] as JSON.
    pub details: Packed,
}

/// What differs from page to page, and is read only for a report.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Details {
    pub access_detail: Option<String>,
    pub canonical: Option<String>,
    pub language: Option<String>,
    pub product: Option<ProductReading>,
    pub markup: ProductReading,
    pub visible: ProductReading,
    /// One for each of the record's verdicts.
    pub notes: Vec<Note>,
    pub return_window: Option<ReturnWindow>,
    /// For a feed's check, where the page has a product.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub landing: Option<crate::feed::LandingPage>,
}

/// The part of a result that quotes the page.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Note(pub Vec<String>, pub Option<String>);

/// A return window that only the markup states, with the page's `store.facts_match` for either case of what the
/// returns page says.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct ReturnWindow {
    pub days: Vec<u32>,
    pub if_confirmed: Verdict,
    pub if_contradicted: Verdict,
}

/// The part of a result that many pages have in common.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Verdict {
    pub check: CheckId,
    pub status: Status,
    pub credit: Option<Credit>,
    pub reason: Reason,
    pub message: Option<String>,
    pub fix: Option<String>,
}

impl Verdict {
    pub fn split(result: &CheckResult) -> (Self, Note) {
        let verdict = Self {
            check: result.id().clone(),
            status: result.outcome().status(),
            credit: result.outcome().credit(),
            reason: result.reason().clone(),
            message: result.message().map(str::to_owned),
            fix: result.fix().map(str::to_owned),
        };
        let evidence = result.evidence().iter().map(|item| item.detail().to_owned());
        (verdict, Note(evidence.collect(), result.snippet().map(str::to_owned)))
    }

    pub fn outcome(&self) -> Outcome {
        Outcome::from_status(self.status, self.credit).unwrap_or(Outcome::NotVerifiable)
    }

    pub fn is_loss(&self) -> bool {
        self.credit.is_some_and(|credit| credit < Credit::FULL)
    }

    /// Undoes [`Self::split`] for the page at `url`.
    pub fn join(&self, url: &str, Note(evidence, snippet): Note) -> CheckResult {
        let result = CheckResult::new(&self.check, self.outcome()).with_reason(&self.reason);
        let evidence = evidence.into_iter().map(|detail| EvidenceItem::new(url, detail));
        let result = evidence.fold(result, CheckResult::with_evidence);
        let result = self.message.iter().fold(result, CheckResult::with_message);
        snippet
            .into_iter()
            .fold(self.fix.iter().fold(result, CheckResult::with_fix), CheckResult::with_snippet)
    }
}

impl<V> Record<V> {
    pub fn map_verdicts<W>(self, change: impl FnMut(V) -> W) -> Record<W> {
        let Self { precedence, status, answer, digest, verdicts } = self;
        Record { precedence, status, answer, digest, verdicts: verdicts.into_iter().map(change).collect() }
    }
}

impl Record {
    pub fn page(&self) -> Option<&Page> {
        match &self.answer {
            Answer::Page(page) => Some(page),
            _ => None,
        }
    }

    /// Whether it shows that its host has pages, and is not only a place for images and scripts.
    pub fn is_page(&self) -> bool {
        self.page().is_some_and(|page| !matches!(page.access, Access::NotFound | Access::Empty))
    }

    /// The address whose answer stands for this one's.
    pub fn target(&self) -> Option<&str> {
        match &self.answer {
            Answer::Redirect(target) => Some(target),
            _ => None,
        }
    }

    pub fn is_missing(&self) -> bool {
        self.page().is_some_and(|page| page.access == Access::NotFound)
    }

    /// The code and the cause, when the address was requested and gave no page that can be read.
    pub fn why_unreadable(&self) -> Option<(&'static str, String)> {
        match &self.answer {
            Answer::Page(page) if !page.is_open() && !self.is_missing() => {
                Some((page.access.as_str(), page.details().access_detail.unwrap_or_default()))
            }
            Answer::Failure(failure) if self.precedence.worth != Worth::NotRequested => {
                Some((failure.kind().as_str(), failure.message().to_owned()))
            }
            Answer::Revisit(_) => Some((
                FailureKind::NotFetched.as_str(),
                "the archive refers to an earlier copy, which was not given".to_owned(),
            )),
            _ => None,
        }
    }

    pub fn share_verdicts(&mut self, shared: &mut BTreeSet<Arc<Verdict>>) {
        for verdict in &mut self.verdicts {
            match shared.get(verdict) {
                Some(known) => *verdict = Arc::clone(known),
                None => drop(shared.insert(Arc::clone(verdict))),
            }
        }
    }
}

impl Page {
    pub fn is_open(&self) -> bool {
        matches!(self.access, Access::Content | Access::Truncated)
    }

    pub fn details(&self) -> Details {
        self.details.unpack().and_then(|json| serde_json::from_slice(&json).ok()).unwrap_or_default()
    }
}

/// A response that is kept whole. `B` is the body: packed in an audit, and plain on the way there.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Held<B = Packed> {
    pub url: Arc<str>,
    pub precedence: Precedence,
    pub status: u16,
    pub headers: Vec<(String, String)>,
    pub is_truncated: bool,
    pub body: B,
}

impl<B> Held<B> {
    /// Of a product's addresses, the shortest is kept.
    pub fn rank(&self) -> (Reverse<(usize, &str)>, Precedence) {
        (Reverse((self.url.len(), &self.url)), self.precedence)
    }

    pub fn with_body<C>(self, change: impl FnOnce(B) -> C) -> Held<C> {
        let Self { url, precedence, status, headers, is_truncated, body } = self;
        Held { url, precedence, status, headers, is_truncated, body: change(body) }
    }
}

impl Held {
    pub fn response(&self) -> Response {
        Response::new(self.status, self.body.unpack().unwrap_or_default())
            .with_headers(self.headers.iter().map(|(name, value)| (name, value)))
            .with_truncated(self.is_truncated)
    }
}

pub(super) fn seconds(time: SystemTime) -> i64 {
    jiff::Timestamp::try_from(time).map_or(0, jiff::Timestamp::as_second)
}

pub(super) fn time_of(seconds: i64) -> SystemTime {
    let since = Duration::from_secs(seconds.clamp(0, jiff::Timestamp::MAX.as_second()) as u64);
    SystemTime::UNIX_EPOCH.checked_add(since).unwrap_or(SystemTime::UNIX_EPOCH)
}
