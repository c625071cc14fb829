//! The one error type of this crate.

/// Why a model, a credit or a set of results was refused.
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
    /// A credit is not a number from 0 to 1, or contradicts its status.
    InvalidCredit,
    /// A check weighs nothing.
    ZeroWeight,
    /// A check id occurs twice.
    RepeatedCheck,
    /// A check id is not in the model.
    UnknownCheck,
    /// A model's name or a check's id is empty, or a changed model carries a published model's name.
    InvalidName,
    /// A word is not a sector, category, role or purpose.
    UnknownWord,
    /// A document has a `schema_version` that this release cannot read.
    UnsupportedVersion,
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
