//! The crate's error.

/// Why the browser or a simulation could not do what was asked.
///
/// A shop that stops the simulator is no error: that is a run with a reason.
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
    /// An address is not an `http` or `https` URL, or holds a login.
    InvalidUrl,
    /// No Chrome or Chromium is installed, or the named one does not exist.
    BrowserNotFound,
    /// The browser did not start, or has gone.
    Browser,
    /// The browser rejected a DevTools command.
    Protocol,
    /// A script threw.
    Script,
    /// A page could not be fetched: no such host, no connection, a bad certificate.
    Network,
    /// The time limit passed with no answer.
    Timeout,
    /// The guard refused an action or a request.
    Refused,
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

/// `text` as an absolute web address.
pub(crate) fn web_url(text: &str) -> Result<url::Url, Error> {
    let without_login = agentready_model::Secrets::public_address(text);
    let invalid = |cause: &dyn std::fmt::Display| {
        Error::new(ErrorKind::InvalidUrl, format!("{without_login:?} is not a web address: {cause}"))
    };
    let url = url::Url::parse(text).map_err(|error| invalid(&error))?;
    if matches!(url.scheme(), "http" | "https") { Ok(url) } else { Err(invalid(&"use http or https")) }
}
