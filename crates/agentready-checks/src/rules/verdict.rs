//! What a rule returns, and how that becomes a check's result.

use agentready_model::{Check, CheckResult, Credit, EvidenceItem, Outcome, Reason};

use crate::gather::site::Visit;
use crate::http::Closed;

const MAX_DETAIL_CHARS: usize = 300;
const MAX_EVIDENCE: usize = 12;

/// What a rule found. The registry adds the check's id, and the model's fix when the rule gives none.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub(crate) struct Verdict {
    pub outcome: Outcome,
    pub reason: Reason,
    /// One sentence for a person.
    pub message: String,
    pub evidence: Vec<EvidenceItem>,
    pub fix: Option<String>,
    pub snippet: Option<String>,
    /// A failure that rests on what was seen, which holds even when the page was cut short.
    pub is_positive: bool,
}

impl Verdict {
    fn new(outcome: Outcome, reason: impl Into<Reason>, message: impl Into<String>) -> Self {
        let (reason, message) = (reason.into(), message.into());
        Self { outcome, reason, message, evidence: Vec::new(), fix: None, snippet: None, is_positive: false }
    }

    pub fn pass(reason: impl Into<Reason>, message: impl Into<String>) -> Self {
        Self::new(Outcome::Passed, reason, message)
    }

    pub fn fail(reason: impl Into<Reason>, message: impl Into<String>) -> Self {
        Self::new(Outcome::Failed, reason, message)
    }

    /// Failed at 0, passed at 1, partly passed between them.
    pub fn graded(credit: Credit, reason: impl Into<Reason>, message: impl Into<String>) -> Self {
        Self::new(Outcome::from_credit(credit), reason, message)
    }

    pub fn half(reason: impl Into<Reason>, message: impl Into<String>) -> Self {
        Self::graded(Credit::HALF, reason, message)
    }

    pub fn unverifiable(reason: impl Into<Reason>, message: impl Into<String>) -> Self {
        Self::new(Outcome::NotVerifiable, reason, message)
    }

    /// Not verifiable, because the page at `url` could not be read.
    pub fn closed(url: &str, closed: &Closed) -> Self {
        let message = format!("A page that this check needs could not be read: {}.", closed.detail);
        Self::unverifiable(closed.reason, message).seen(url, &closed.detail)
    }

    /// Adds evidence: `detail` was seen at `url`. Long text is cut.
    pub fn seen(mut self, url: impl AsRef<str>, detail: impl AsRef<str>) -> Self {
        let detail = detail.as_ref();
        let detail = match detail.char_indices().nth(MAX_DETAIL_CHARS) {
            Some((end, _)) => format!("{}…", &detail[..end]),
            None => detail.to_owned(),
        };
        let item = EvidenceItem::new(url.as_ref(), detail);
        if !self.evidence.contains(&item) {
            self.evidence.push(item);
        }
        self
    }

    /// Adds evidence from a visited page.
    pub fn seen_on(self, visit: &Visit, detail: impl AsRef<str>) -> Self {
        self.seen(visit.address(), detail)
    }

    pub fn with_fix(self, fix: impl Into<String>) -> Self {
        Self { fix: Some(fix.into()), ..self }
    }

    pub fn with_snippet(self, snippet: impl Into<String>) -> Self {
        Self { snippet: Some(snippet.into()), ..self }
    }

    /// Marks a loss that rests on something seen, such as two prices that differ, and not on an absence.
    pub fn positive(self) -> Self {
        Self { is_positive: true, ..self }
    }

    /// What it earned, or `None` when nothing was measured.
    pub fn credit(&self) -> Option<Credit> {
        self.outcome.credit()
    }

    pub fn into_result(self, check: &Check) -> CheckResult {
        let mut result =
            CheckResult::new(check.id(), self.outcome).with_reason(&self.reason).with_message(self.message);
        result = self.evidence.into_iter().take(MAX_EVIDENCE).fold(result, CheckResult::with_evidence);
        if self.outcome == Outcome::Passed {
            return result;
        }
        if let Some(snippet) = self.snippet {
            result = result.with_snippet(snippet);
        }
        let advice = self.reason.advice().filter(|_| self.outcome == Outcome::NotVerifiable);
        result.with_fix(self.fix.as_deref().or(advice).unwrap_or(check.fix()))
    }
}

/// `part` out of `whole`: `share(3, 4)` is 0.75. Nothing out of nothing is 0.
pub(crate) fn share(part: usize, whole: usize) -> Credit {
    Credit::ratio(part.min(whole) as u64, whole as u64).unwrap_or(Credit::ZERO)
}
