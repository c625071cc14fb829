//! What a driver hands back for a request: a response, or the reason that there was none.

use agentready_model::Access;
use std::borrow::Cow;

use agentready_model::Secrets;
use serde::{Deserialize, Serialize};

/// How much of a body is kept and read.
pub(crate) const MAX_BODY_BYTES: usize = 16 << 20;

/// One HTTP response, with its body already free of `Content-Encoding`.
///
/// ```
/// use agentready_checks::Response;
///
/// let response = Response::new(200, "<h1>Mug</h1>")
///     .with_header("Content-Type", "text/html")
///     .with_headers([("X-Robots-Tag", "noindex")])
///     .with_truncated(true);
/// assert_eq!((response.status(), response.header("content-type")), (200, Some("text/html")));
/// assert_eq!((response.headers().count(), response.body().len()), (2, 12));
/// assert!(response.is_truncated());
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Response {
    status: u16,
    headers: Vec<(String, String)>,
    body: Vec<u8>,
    truncated: bool,
}

impl Response {
    /// A response with no headers.
    pub fn new(status: u16, body: impl Into<Vec<u8>>) -> Self {
        Self { status, headers: Vec::new(), body: body.into(), truncated: false }
    }

    /// Adds a header. Its value may be text or bytes, so an HTTP client's own types fit.
    pub fn with_header(mut self, name: impl AsRef<str>, value: impl AsRef<[u8]>) -> Self {
        let value = String::from_utf8_lossy(value.as_ref()).trim().to_owned();
        self.headers.push((name.as_ref().trim().to_ascii_lowercase(), value));
        self
    }

    /// Adds headers, such as those of `&http::HeaderMap`.
    pub fn with_headers<N: AsRef<str>, V: AsRef<[u8]>>(
        self,
        headers: impl IntoIterator<Item = (N, V)>,
    ) -> Self {
        headers.into_iter().fold(self, |response, (name, value)| response.with_header(name, value))
    }

    /// Says that the body was cut short, so that nothing counts as absent from it.
    pub fn with_truncated(self, truncated: bool) -> Self {
        Self { truncated, ..self }
    }

    /// The HTTP status.
    pub fn status(&self) -> u16 {
        self.status
    }

    /// The first header of that name, in any letter case.
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    /// Every header, its name in lower case.
    pub fn headers(&self) -> impl Iterator<Item = (&str, &str)> {
        self.headers.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// The body.
    pub fn body(&self) -> &[u8] {
        &self.body
    }

    /// Whether the body was cut short.
    pub fn is_truncated(&self) -> bool {
        self.truncated
    }

    /// The response with a mark in place of each secret that its headers or its body echo.
    #[must_use]
    pub fn without_secrets(mut self, secrets: &Secrets) -> Self {
        self.headers.iter_mut().for_each(|(_, value)| *value = secrets.hide(value));
        if let Cow::Owned(body) = secrets.hide_bytes(&self.body) {
            self.body = body;
        }
        self
    }

    /// Where a redirect points, as written.
    pub(crate) fn location(&self) -> Option<&str> {
        self.header("location").filter(|_| matches!(self.status, 301 | 302 | 303 | 307 | 308))
    }

    /// The headers without cookies' values and credentials, as evidence saves them.
    pub fn storable_headers(&self) -> Vec<(String, String)> {
        Self { headers: self.headers.clone(), ..Self::new(self.status, "") }.into_storable().headers
    }

    /// Drops cookies' values and headers that hold credentials, and cuts the body to what a scan reads.
    pub(crate) fn into_storable(mut self) -> Self {
        const SECRET_WORDS: [&str; 6] = ["authorization", "token", "secret", "session", "api-key", "bypass"];
        for (name, value) in &mut self.headers {
            if name.contains("cookie") {
                // The name stays, because it tells a platform or a firewall.
                let cookie = value.split_once('=').map_or("", |(cookie, _)| cookie);
                *value = format!("{cookie}=");
            } else if SECRET_WORDS.iter().any(|word| name.contains(word)) {
                value.clear();
            }
        }
        self.truncated |= self.body.len() > MAX_BODY_BYTES;
        self.body.truncate(MAX_BODY_BYTES);
        self.body.shrink_to_fit();
        self
    }
}

/// Why a request got no response. A failure is evidence: it makes checks not verifiable.
///
/// ```
/// use agentready_checks::{FailureKind, FetchFailure};
///
/// let failure = FetchFailure::network("connection reset");
/// assert_eq!((failure.kind(), failure.message()), (FailureKind::Network, "connection reset"));
/// assert_eq!(FetchFailure::new(FailureKind::Timeout, "no answer in 20 s").kind().as_str(), "timeout");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[error("{message}")]
pub struct FetchFailure {
    kind: FailureKind,
    message: String,
}

impl FetchFailure {
    /// A failure of a known kind.
    pub fn new(kind: FailureKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into() }
    }

    /// A failure of the network, of no closer kind.
    pub fn network(message: impl Into<String>) -> Self {
        Self::new(FailureKind::Network, message)
    }

    /// What went wrong.
    pub fn kind(&self) -> FailureKind {
        self.kind
    }

    /// The cause, for a person.
    pub fn message(&self) -> &str {
        &self.message
    }
}

/// The cause of a [`FetchFailure`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FailureKind {
    /// The name has no address.
    Dns,
    /// Nothing listens on the port.
    Connect,
    /// The certificate is not valid.
    Certificate,
    /// No answer came in time.
    Timeout,
    /// Any other failure of the network or the protocol.
    Network,
    /// The body's content coding could not be undone.
    Coding,
    /// Not sent, because the address is private and the user did not name it.
    PrivateAddress,
    /// Not sent, because the site asked for a longer wait than the driver allows.
    RateLimit,
    /// Not sent, because robots.txt closes the address to the scanner.
    RobotsTxt,
    /// Not sent, because a challenge stood in place of robots.txt.
    Challenge,
    /// Not sent, for a reason of the driver's own.
    NotFetched,
}

impl FailureKind {
    /// The word that JSON uses, and the reason code of the checks that the failure touches.
    pub const fn as_str(self) -> &'static str {
        self.access().as_str()
    }

    pub(crate) const fn access(self) -> Access {
        match self {
            Self::Dns => Access::Dns,
            Self::Connect => Access::Connect,
            Self::Certificate => Access::Certificate,
            Self::Timeout => Access::Timeout,
            Self::Network => Access::Network,
            Self::Coding => Access::Coding,
            Self::PrivateAddress => Access::PrivateAddress,
            Self::RateLimit => Access::RateLimit,
            Self::RobotsTxt => Access::RobotsTxt,
            Self::Challenge => Access::Challenge,
            Self::NotFetched => Access::NotFetched,
        }
    }

    /// The request was tried and the host did not answer it.
    pub(crate) const fn is_unreachable(self) -> bool {
        matches!(
            self,
            Self::Dns | Self::Connect | Self::Certificate | Self::Timeout | Self::Network | Self::Coding
        )
    }
}
