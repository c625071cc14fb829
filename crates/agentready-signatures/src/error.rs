//! The crate's error. A bad signature is not one: it is a [`Verification`](crate::Verification).

/// Why a key, a directory or an address was refused. It never quotes a private key.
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
    /// A text is not a private Ed25519 key.
    InvalidKey,
    /// A text is not a key directory.
    InvalidDirectory,
    /// An address cannot name an agent, or a request cannot be signed.
    InvalidAddress,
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
