//! The verdicts of a robots.txt, as the public API and JSON give them.

use serde::{Deserialize, Serialize};

/// What a robots.txt says to several agents about one address. It serialises as `agentready robots` does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct RobotsReport {
    schema_version: u32,
    url: String,
    verdicts: Vec<RobotsVerdict>,
}

impl RobotsReport {
    pub(super) fn new(url: &str, verdicts: Vec<RobotsVerdict>) -> Self {
        Self { schema_version: 1, url: url.to_owned(), verdicts }
    }

    /// The address that was asked about.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// One verdict for each agent, in the order asked.
    pub fn verdicts(&self) -> &[RobotsVerdict] {
        &self.verdicts
    }
}

/// Whether one agent may fetch one address, and the rule that decides it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct RobotsVerdict {
    agent: String,
    allowed: bool,
    /// Null when no rule matches, which allows.
    rule: Option<String>,
    line: Option<u32>,
}

impl RobotsVerdict {
    pub(super) fn new(agent: &str, rule: Option<&super::Rule>) -> Self {
        let text = |rule: &super::Rule| {
            format!("{}: {}", if rule.allows { "Allow" } else { "Disallow" }, rule.value)
        };
        Self {
            agent: agent.to_owned(),
            allowed: rule.is_none_or(|rule| rule.allows),
            rule: rule.map(text),
            line: rule.map(|rule| rule.line),
        }
    }

    /// The agent that was asked about.
    pub fn agent(&self) -> &str {
        &self.agent
    }

    /// Whether it may fetch the address.
    pub fn is_allowed(&self) -> bool {
        self.allowed
    }

    /// The deciding rule, such as `Disallow: /cart`. `None` when no rule matches, which allows.
    pub fn rule(&self) -> Option<&str> {
        self.rule.as_deref()
    }

    /// The deciding rule's line, counted from 1.
    pub fn line(&self) -> Option<u32> {
        self.line
    }

    /// The deciding rule and its line, to quote.
    pub(crate) fn citation(&self) -> String {
        self.rule
            .as_ref()
            .zip(self.line)
            .map_or("no rule".to_owned(), |(rule, line)| format!("line {line}, {rule}"))
    }
}
