//! What an archive yields: answers, and the records that could not be read.

use std::fmt;
use std::time::SystemTime;

use agentready_checks::{FailureKind, FetchFailure, Response};
use serde::{Deserialize, Serialize};
use url::Url;

use super::payload;

/// What one address answered, as an archive holds it. See [`read_archive`](crate::read_archive).
#[derive(Clone, Debug)]
pub struct Capture {
    pub(crate) url: Url,
    pub(crate) time: Option<SystemTime>,
    pub(crate) status: u16,
    /// Names are in lower case.
    pub(crate) headers: Vec<(String, Vec<u8>)>,
    pub(crate) body: Body,
    pub(crate) is_truncated: bool,
    /// The archive's checksum of the body, by which a revisit names its original.
    pub(crate) digest: Option<String>,
}

#[derive(Clone, Debug)]
pub(crate) enum Body {
    /// Perhaps in chunks and compressed, as the headers say.
    AsSent(Vec<u8>),
    Decoded(Vec<u8>),
    /// The same as in another record, whose address is given if the archive names it.
    Revisit(Option<Url>),
    Absent(FetchFailure),
}

impl Capture {
    /// The address that was requested.
    pub fn url(&self) -> &str {
        self.url.as_str()
    }

    /// When it was requested.
    pub fn time(&self) -> Option<SystemTime> {
        self.time
    }

    /// Whether it is an image, a style, a script or the like, which no check reads.
    pub(crate) fn is_asset(&self) -> bool {
        let media_type = self.headers.iter().find(|(name, _)| name == "content-type");
        let media_type = media_type.map(|(_, value)| String::from_utf8_lossy(value).to_ascii_lowercase());
        let kinds = ["image/", "font/", "video/", "audio/", "text/css", "javascript"];
        media_type.is_some_and(|media_type| kinds.iter().any(|kind| media_type.contains(kind)))
    }

    /// The response, with its body unchunked and decompressed. That work is left until now, so that it can be
    /// skipped or done on another thread.
    ///
    /// Fails when the request failed, or the archive holds no body for it.
    pub fn into_response(self) -> Result<Response, FetchFailure> {
        let (body, is_whole) = match self.body {
            Body::AsSent(body) => payload::decode(body, &self.headers),
            Body::Decoded(body) => (body, true),
            Body::Revisit(_) => return Err(not_held("the archive only refers to an earlier copy of it")),
            Body::Absent(failure) => return Err(failure),
        };
        let is_stale =
            |name: &str| matches!(name, "content-encoding" | "transfer-encoding" | "content-length");
        let headers = self.headers.into_iter().filter(|(name, _)| !is_stale(name));
        let is_truncated = self.is_truncated || !is_whole || self.status == 206;
        Ok(Response::new(self.status, body).with_headers(headers).with_truncated(is_truncated))
    }
}

pub(super) fn not_held(cause: &str) -> FetchFailure {
    FetchFailure::new(FailureKind::NotFetched, cause)
}

/// An `http` or `https` address without its fragment and credentials.
pub(super) fn web_address(text: &str) -> Option<Url> {
    let mut url = Url::parse(text.trim().trim_start_matches('<').trim_end_matches('>')).ok()?;
    url.set_fragment(None);
    url.set_username("").and(url.set_password(None)).ok()?;
    matches!(url.scheme(), "http" | "https").then_some(url)
}

pub(super) fn parse_time(text: &str) -> Option<SystemTime> {
    SystemTime::try_from(text.trim().parse::<jiff::Timestamp>().ok()?).ok()
}

/// A record of an archive that could not be read, or only in part.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Damage {
    file: Option<String>,
    record: u64,
    url: Option<String>,
    cause: String,
}

impl Damage {
    pub(super) fn new(record: u64, url: Option<Url>, cause: impl Into<String>) -> Self {
        Self { file: None, record, url: url.map(String::from), cause: cause.into() }
    }

    /// Names the file that holds the record, or the ZIP that holds that file.
    pub fn inside(self, file: &str) -> Self {
        let file = self.file.map_or_else(|| file.to_owned(), |inner| format!("{file}/{inner}"));
        Self { file: Some(file), ..self }
    }

    /// The address that the record was about, if that could be read.
    pub fn url(&self) -> Option<&str> {
        self.url.as_deref()
    }
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.file.iter().try_for_each(|file| write!(f, "{file}, "))?;
        write!(f, "record {}", self.record)?;
        self.url.iter().try_for_each(|url| write!(f, " ({url})"))?;
        write!(f, ": {}", self.cause)
    }
}
