use agentready_checks::{FailureKind, FetchFailure, Secrets};

/// Why there is no evidence or no response. A site that answers, however it answers, is not an error.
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
    /// A header's name or value cannot be sent.
    InvalidHeader,
    /// The host gave no response: it has no address, a closed port or a bad certificate, or it timed out.
    Unreachable,
    /// A redirect led to a private address that the user did not name.
    PrivateAddress,
    /// The redirects did not end.
    TooManyRedirects,
    /// An audit's state cannot be read or written, or belongs to another audit.
    State,
    /// The address gave no product feed.
    InvalidFeed,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into() }
    }

    pub(crate) fn invalid_url(cause: impl ToString) -> Self {
        Self::new(ErrorKind::InvalidUrl, cause.to_string())
    }

    pub(crate) fn unreached(url: &str, failure: &FetchFailure) -> Self {
        let is_private = failure.kind() == FailureKind::PrivateAddress;
        let kind = if is_private { ErrorKind::PrivateAddress } else { ErrorKind::Unreachable };
        Self::new(kind, format!("cannot reach {}: {failure}", Secrets::public_address(url)))
    }

    /// The cause, for a program to act on.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}
