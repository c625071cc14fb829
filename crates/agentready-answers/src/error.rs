/// Why a configuration, an answers file or a call to a provider failed. It never holds a key.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// The cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A setting is missing, unknown or out of range.
    InvalidConfig,
    /// An answers file holds something other than answers.
    InvalidAnswers,
    /// A later release wrote the answers file.
    UnsupportedVersion,
    /// The answers file cannot be read, locked or written.
    Io,
    /// The environment has no key for the provider.
    MissingKey,
    /// The provider does not accept the key.
    Unauthorized,
    /// The account is out of credit or past its daily quota, so waiting a moment will not help.
    QuotaExhausted,
    /// The provider asks for fewer requests.
    RateLimit,
    /// The provider has a fault or is overloaded.
    Unavailable,
    /// The provider refuses the request, for an unknown model for instance.
    Rejected,
    /// The connection failed.
    Network,
    /// No whole reply came in time.
    Timeout,
    /// The reply is in no format that we know.
    MalformedReply,
    /// The call succeeded, but its answer is empty, refused, cut off or marked as failed.
    NoAnswer,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into() }
    }

    pub(crate) fn config(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::InvalidConfig, message)
    }

    /// The cause, for a program to act on.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}
