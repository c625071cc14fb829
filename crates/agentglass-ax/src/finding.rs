use serde::{Deserialize, Serialize};

use crate::{Severity, Stage, VerifierDecision};

/// One rule broken on one page, with the elements that break it.
///
/// Only the id, severity, stage and decision enter the score. The rest describes the finding.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Finding {
    id: String,
    severity: Severity,
    stage: Stage,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    verifier_decision: Option<VerifierDecision>,
    #[serde(default)]
    verifier_note: String,
    #[serde(default)]
    rule: String,
    #[serde(default)]
    summary: String,
    #[serde(default)]
    elements: Vec<Element>,
}

impl Finding {
    /// A finding that no verifier has looked at.
    pub fn new(id: impl Into<String>, severity: Severity, stage: Stage) -> Self {
        Self {
            id: id.into(),
            severity,
            stage,
            verifier_decision: None,
            verifier_note: String::new(),
            rule: String::new(),
            summary: String::new(),
            elements: Vec::new(),
        }
    }

    /// Sets the verifier's decision.
    #[must_use]
    pub fn with_verifier_decision(mut self, decision: VerifierDecision) -> Self {
        self.verifier_decision = Some(decision);
        self
    }

    /// Sets the verifier's reason.
    #[must_use]
    pub fn with_verifier_note(mut self, verifier_note: impl Into<String>) -> Self {
        self.verifier_note = verifier_note.into();
        self
    }

    /// Names the rule that is broken.
    #[must_use]
    pub fn with_rule(mut self, rule: impl Into<String>) -> Self {
        self.rule = rule.into();
        self
    }

    /// Says in a sentence what is wrong.
    #[must_use]
    pub fn with_summary(mut self, summary: impl Into<String>) -> Self {
        self.summary = summary.into();
        self
    }

    /// Sets the elements. Their order is kept.
    #[must_use]
    pub fn with_elements(mut self, elements: impl IntoIterator<Item = Element>) -> Self {
        self.elements = elements.into_iter().collect();
        self
    }

    /// Whether it counts against the page: every finding does unless it is marked a false positive.
    pub fn is_kept(&self) -> bool {
        self.verifier_decision != Some(VerifierDecision::FalsePositive)
    }

    /// The id that patches refer to.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// How badly it hinders an agent.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// Whether a rule or a model raised it.
    pub fn stage(&self) -> Stage {
        self.stage
    }

    /// The verifier's decision, if there was a verifier.
    pub fn verifier_decision(&self) -> Option<VerifierDecision> {
        self.verifier_decision
    }

    /// The verifier's reason. May be empty.
    pub fn verifier_note(&self) -> &str {
        &self.verifier_note
    }

    /// The rule that is broken. May be empty.
    pub fn rule(&self) -> &str {
        &self.rule
    }

    /// What is wrong. May be empty.
    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// The elements concerned. A finding about the whole page has none.
    pub fn elements(&self) -> &[Element] {
        &self.elements
    }
}

/// An element of a page. All of it is the site's text, so escape it before you show it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Element {
    selector: String,
    #[serde(default)]
    html: String,
    #[serde(default)]
    note: String,
}

impl Element {
    /// The element that a CSS selector finds.
    pub fn new(selector: impl Into<String>) -> Self {
        Self { selector: selector.into(), html: String::new(), note: String::new() }
    }

    /// Sets the start of its markup.
    #[must_use]
    pub fn with_html(mut self, html: impl Into<String>) -> Self {
        self.html = html.into();
        self
    }

    /// Says what is wrong with this element in particular.
    #[must_use]
    pub fn with_note(mut self, note: impl Into<String>) -> Self {
        self.note = note.into();
        self
    }

    /// Where it is.
    pub fn selector(&self) -> &str {
        &self.selector
    }

    /// The start of its markup. May be empty.
    pub fn html(&self) -> &str {
        &self.html
    }

    /// What is wrong with it in particular. May be empty.
    pub fn note(&self) -> &str {
        &self.note
    }
}
