//! The one error type of this crate.

/// Why an address, a saved scan or a call was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// The cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// Text is not an `http` or `https` address, or names a page of another site.
    InvalidUrl,
    /// A request id was not given out by this scan, or was answered before.
    UnknownRequest,
    /// A word is not a role.
    UnknownWord,
    /// A document is not saved evidence.
    InvalidEvidence,
    /// A document has a `schema_version` that this release cannot read.
    UnsupportedVersion,
    /// A file is not a sitemap.
    InvalidSitemap,
    /// A response is a refusal, a challenge or an error, and not the file that was asked for.
    Unreadable,
    /// Text is not an amount of money.
    InvalidAmount,
    /// A time is too far from the present to be saved.
    InvalidTime,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into() }
    }

    /// The cause, for a program to act on.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

/// Lets `?` pass on a word that is no [`Role`](crate::Role).
impl From<agentready_model::Error> for Error {
    fn from(error: agentready_model::Error) -> Self {
        Self::new(ErrorKind::UnknownWord, error.to_string())
    }
}
