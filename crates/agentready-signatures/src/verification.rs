//! What checking a request's signatures found.

use serde::{Deserialize, Serialize};

/// The outcome for a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Status {
    /// A key of the named agent signed this request, and the signature is current.
    Verified,
    /// The signature is genuine, but its time has passed.
    Expired,
    /// The signature is malformed, breaks a rule of Web Bot Auth, or does not fit the request.
    Invalid,
    /// The named agent has no such key among those supplied, so nothing is proven either way.
    UnknownKey,
    /// The request has no Web Bot Auth signature.
    Absent,
}

impl std::fmt::Display for Status {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(f)
    }
}

/// Whether a request is signed, and by whom. It holds no part of the signature.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Verification {
    pub(crate) status: Status,
    /// The address in `Signature-Agent`. It is a claim unless the status is `verified`.
    pub(crate) agent: Option<String>,
    /// Why, for a person.
    pub(crate) reason: String,
    /// A header or part that the signature covers and the request lacks.
    pub(crate) missing: Option<String>,
}

impl Verification {
    pub(crate) fn new(status: Status, reason: impl Into<String>) -> Self {
        Self { status, agent: None, reason: reason.into(), missing: None }
    }

    /// The outcome.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The agent that is proven to have sent the request, such as `https://chatgpt.com`.
    ///
    /// A verified request without `Signature-Agent` has none.
    pub fn verified_agent(&self) -> Option<&str> {
        self.named_agent().filter(|_| self.status == Status::Verified)
    }

    /// The agent that the request names, whether or not that is true.
    pub fn named_agent(&self) -> Option<&str> {
        self.agent.as_deref()
    }

    /// A header or part that the signature covers and the message lacks, which makes it invalid.
    ///
    /// For a message rebuilt from a log line, it means only that the log kept too little.
    pub fn missing(&self) -> Option<&str> {
        self.missing.as_deref()
    }

    /// Why, for a person. The wording may change.
    pub fn reason(&self) -> &str {
        &self.reason
    }
}
