use crate::CheckId;

/// Why results could not be scored or compared.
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
    /// Two results answer the same check.
    RepeatedCheck,
    /// A result answers a check that the model does not have.
    UnknownCheck,
    /// A rate's count is larger than what it is counted out of.
    InvalidCount,
    /// A saved report has a version that this release cannot read, or a score that its checks do not give.
    InvalidReport,
    /// Two reports differ in model or sector, so their scores measure different things.
    NotComparable,
    /// An assessment was made for another sector than the model's.
    WrongSector,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into() }
    }

    pub(crate) fn repeated(id: &CheckId) -> Self {
        Self::new(ErrorKind::RepeatedCheck, format!("check \"{id}\" has two results"))
    }

    /// The cause, for a program to act on.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}
