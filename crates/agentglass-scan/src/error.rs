/// Why a scan or the store could not do what was asked.
///
/// A site that does not show its page is no error: that is a report without a score.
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
    /// An address is no `http` or `https` URL, or holds a password.
    InvalidUrl,
    /// No Chrome or Chromium is installed, or it failed.
    Browser,
    /// The store cannot be opened, read or written, or is damaged.
    Store,
    /// A later release wrote the store.
    UnsupportedVersion,
    /// No recipe has this id.
    UnknownRecipe,
    /// The server cannot listen on its address.
    Server,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl ToString) -> Self {
        Self { kind, message: message.to_string() }
    }

    /// The cause, for a program to act on.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}
