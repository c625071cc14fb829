//! The result of one check, with its evidence.

use serde::{Deserialize, Serialize};

use crate::{CheckId, Credit, Error, Outcome, PlatformFix, Reason, Status};

/// How one check came out on one site, and why.
///
/// ```
/// use agentready_model::{CheckResult, EvidenceItem, Outcome};
///
/// let result = CheckResult::new("store.price_match", Outcome::Failed)
///     .with_reason("price_differs")
///     .with_message("The markup's price is not the one on the page.")
///     .with_evidence(EvidenceItem::new("https://shop.example/mug", "markup 12.00, page 14.00"))
///     .with_fix("Render both prices from the same field.")
///     .with_snippet(r#""price": "14.00""#);
/// assert_eq!(result.reason(), "price_differs");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(try_from = "ResultFields", into = "ResultFields")]
pub struct CheckResult {
    id: CheckId,
    outcome: Outcome,
    reason: Reason,
    message: Option<String>,
    evidence: Vec<EvidenceItem>,
    fix: Option<String>,
    snippet: Option<String>,
    platform_fix: Option<PlatformFix>,
}

impl CheckResult {
    /// A result whose reason code is its status.
    pub fn new(id: impl Into<CheckId>, outcome: Outcome) -> Self {
        let reason = Reason::from_static(outcome.status().as_str());
        Self {
            id: id.into(),
            outcome,
            reason,
            message: None,
            evidence: Vec::new(),
            fix: None,
            snippet: None,
            platform_fix: None,
        }
    }

    /// Sets the stable code for why it came out so.
    pub fn with_reason(self, reason: impl Into<Reason>) -> Self {
        Self { reason: reason.into(), ..self }
    }

    /// Sets the sentence that tells a person what was found.
    pub fn with_message(self, message: impl Into<String>) -> Self {
        Self { message: Some(message.into()), ..self }
    }

    /// Adds something that was seen.
    pub fn with_evidence(mut self, item: EvidenceItem) -> Self {
        self.evidence.push(item);
        self
    }

    /// Sets what the site's developer should do.
    pub fn with_fix(self, fix: impl Into<String>) -> Self {
        Self { fix: Some(fix.into()), ..self }
    }

    /// Sets markup or configuration to paste as part of the fix.
    pub fn with_snippet(self, snippet: impl Into<String>) -> Self {
        Self { snippet: Some(snippet.into()), ..self }
    }

    /// Adds the steps for the site's shop platform, which say where the snippet goes.
    pub fn with_platform_fix(self, fix: PlatformFix) -> Self {
        Self { platform_fix: Some(fix), ..self }
    }

    /// The check that it answers.
    pub fn id(&self) -> &CheckId {
        &self.id
    }

    /// How the check came out.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// The stable code for why.
    pub fn reason(&self) -> &Reason {
        &self.reason
    }

    /// What was found, for a person. The wording may change between releases.
    pub fn message(&self) -> Option<&str> {
        self.message.as_deref()
    }

    /// What was seen. It quotes the site, so escape it before display.
    pub fn evidence(&self) -> &[EvidenceItem] {
        &self.evidence
    }

    /// What the site's developer should do.
    pub fn fix(&self) -> Option<&str> {
        self.fix.as_deref()
    }

    /// Markup or configuration to paste as part of the fix.
    pub fn snippet(&self) -> Option<&str> {
        self.snippet.as_deref()
    }

    /// The steps for the site's shop platform. With them, the snippet is in that platform's template language.
    pub fn platform_fix(&self) -> Option<&PlatformFix> {
        self.platform_fix.as_ref()
    }
}

/// A result as JSON holds it.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
struct ResultFields {
    id: CheckId,
    status: Status,
    /// From 0 to 1; null when the check was not measured.
    credit: Option<Credit>,
    reason: Option<Reason>,
    message: Option<String>,
    #[serde(default)]
    evidence: Vec<EvidenceItem>,
    fix: Option<String>,
    snippet: Option<String>,
    /// Only where the site's shop platform has a fix of its own. `snippet` is then in that platform's language.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    platform_fix: Option<PlatformFix>,
}

impl TryFrom<ResultFields> for CheckResult {
    type Error = Error;

    fn try_from(fields: ResultFields) -> Result<Self, Error> {
        let ResultFields { id, status, credit, reason, message, evidence, fix, snippet, platform_fix } =
            fields;
        let outcome = Outcome::from_status(status, credit)
            .map_err(|error| Error::new(error.kind(), format!("check \"{id}\": {error}")))?;
        let reason = reason.unwrap_or(Reason::from_static(status.as_str()));
        Ok(Self { id, outcome, reason, message, evidence, fix, snippet, platform_fix })
    }
}

impl From<CheckResult> for ResultFields {
    fn from(result: CheckResult) -> Self {
        let CheckResult { id, outcome, reason, message, evidence, fix, snippet, platform_fix } = result;
        let (status, credit) = (outcome.status(), outcome.credit());
        Self { id, status, credit, reason: Some(reason), message, evidence, fix, snippet, platform_fix }
    }
}

/// Something that a check saw: a value, a rule line or an element, and where.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct EvidenceItem {
    url: String,
    detail: String,
}

impl EvidenceItem {
    /// `detail` was seen at `url`.
    pub fn new(url: impl Into<String>, detail: impl Into<String>) -> Self {
        Self { url: url.into(), detail: detail.into() }
    }

    /// Where it was seen. Empty for a page that was read without its address.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// What was seen.
    pub fn detail(&self) -> &str {
        &self.detail
    }
}
