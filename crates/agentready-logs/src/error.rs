//! The crate's error.

/// Why a log, a tally, an address list or a setting was refused.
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
    /// The input holds nothing but blank lines and headers.
    EmptyLog,
    /// The input has lines, but none is a request.
    UnreadableLog,
    /// Some lines are requests, but most cannot be read.
    MostlyUnreadable,
    /// Most lines lack the host or the time that the filter asks about.
    FieldNotLogged,
    /// Part of an input is counted already, and cannot be told from the rest.
    Overlap,
    /// Part of a log is counted already. Reading it again through the same ledger leaves that part out.
    ReadAgain,
    /// Compressed input is damaged, ends early, or is neither gzip nor zstd.
    Compression,
    /// A date, an address range, a log format, a bot table or an audit's line cannot be read.
    InvalidOption,
    /// A text is not a provider's address list.
    InvalidAddressList,
    /// A saved tally is damaged, or was counted with another filter than the one asked for.
    InvalidTally,
    /// A saved tally has a `schema_version` that this release cannot read.
    UnsupportedVersion,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into() }
    }

    pub(crate) fn option(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::InvalidOption, message)
    }

    /// The cause, for a program to act on.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}
