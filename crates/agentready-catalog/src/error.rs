//! The crate's error.

/// Why an input was refused.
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
    /// The source could not be read.
    Io,
    /// A file is not a WARC, a WACZ or a HAR.
    InvalidArchive,
    /// A file is in none of the formats of a product feed.
    InvalidFeed,
    /// A feed has no items.
    EmptyFeed,
    /// A feed, or one item of it, is past the limit of size.
    TooLarge,
    /// An address or a currency code among the options is not one.
    InvalidOption,
    /// Text is not an `http` or `https` address.
    InvalidUrl,
    /// A document is not an audit's tally, or not the journal of this crawl.
    InvalidTally,
    /// A document has a `schema_version` that this release cannot read.
    UnsupportedVersion,
    /// A report cannot be compared with the audit.
    InvalidBaseline,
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

impl From<std::io::Error> for Error {
    fn from(cause: std::io::Error) -> Self {
        Self::new(ErrorKind::Io, cause.to_string())
    }
}
