//! Turns a line into a request. Each line is recognised by itself, so one file may mix formats.

mod combined;
mod custom;
mod json;
mod names;
mod plain;
mod proxies;
mod slots;
mod w3c;
mod wrapper;

use std::borrow::Cow;
use std::sync::Arc;

pub use custom::CustomFormat;
pub use json::string_end;
pub use plain::parse as parse_plain;
pub use w3c::Columns;
pub use wrapper::cri_line;

use crate::Request;
use crate::text::{self, contains};

/// The longest line that is read.
pub const MAX_LINE_BYTES: usize = 1 << 20;

/// How many JSON envelopes may surround a line.
const MAX_ENVELOPES: u8 = 3;

/// Why a line was not counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skip {
    UnknownFormat,
    ErrorLog,
    Binary,
    Utf16,
    BrokenJson,
    CutOff,
    NoRequest,
    NotTheColumns,
    NotTheCustomFormat,
    TooLong,
    Repeated,
}

impl Skip {
    pub fn cause(self) -> &'static str {
        match self {
            Self::UnknownFormat => "not in a known access log format",
            Self::ErrorLog => "a line of an error log, not of an access log",
            Self::Binary => "binary data, not text",
            Self::Utf16 => "UTF-16 without a byte-order mark: save the file as UTF-8",
            Self::BrokenJson => "broken JSON",
            Self::CutOff => "cut off inside a quoted field",
            Self::NoRequest => "a record without an HTTP request",
            Self::NotTheColumns => "does not match the #Fields line before it",
            Self::NotTheCustomFormat => "does not match the given log format",
            Self::TooLong => "longer than the limit of 1 MiB",
            Self::Repeated => "a further line for a request that is already counted",
        }
    }
}

/// What is known about a line beforehand.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    pub custom: Option<Arc<CustomFormat>>,
    pub columns: Option<Arc<Columns>>,
}

impl Layout {
    /// Whether nothing is known, so that [`parse_plain`] may be tried.
    pub fn is_open(&self) -> bool {
        self.custom.is_none() && self.columns.is_none()
    }

    pub fn parse<'a>(&self, line: &'a [u8]) -> Result<Request<'a>, Skip> {
        self.parse_any(line, MAX_ENVELOPES)
    }

    fn parse_any<'a>(&self, line: &'a [u8], envelopes: u8) -> Result<Request<'a>, Skip> {
        let whole = text::without_mark(line);
        if let Some(request) = self.columns.as_ref().and_then(|columns| columns.parse(whole)) {
            return Ok(request);
        }
        let line = wrapper::strip(whole);
        if let Some(custom) = &self.custom {
            if let Some(request) = custom.parse(line).or_else(|| custom.parse(whole)) {
                return Ok(request);
            }
            if !line.starts_with(b"{") {
                return Err(Skip::NotTheCustomFormat);
            }
        }
        if line.starts_with(b"{") {
            return self.parse_json(line, envelopes);
        }
        combined::parse(line)
            .or_else(|| proxies::parse(line))
            .or_else(|| w3c::parse_cloudfront(whole))
            .or_else(|| json::parse_caddy_console(whole))
            .ok_or_else(|| self.diagnose(line))
    }

    fn parse_json<'a>(&self, line: &'a [u8], envelopes: u8) -> Result<Request<'a>, Skip> {
        let mut slots = json::parse(line).ok_or(Skip::BrokenJson)?;
        let message = slots.take_message();
        match (slots.into_request(), message, envelopes.checked_sub(1)) {
            (Some(request), ..) => Ok(request),
            (None, Some(Cow::Borrowed(inner)), Some(left)) => self.parse_any(inner.trim_ascii(), left),
            (None, Some(Cow::Owned(inner)), Some(left)) => {
                self.parse_any(inner.trim_ascii(), left).map(Request::into_owned)
            }
            _ => Err(Skip::NoRequest),
        }
    }

    fn diagnose(&self, line: &[u8]) -> Skip {
        const ERROR_MARKS: &[&str] = &[
            "[error]", "[warn]", "[notice]", "[crit]", "[emerg]", ":error]", ":warn]", ":notice]", ":info]",
        ];
        let start = &line[..line.len().min(200)];
        if matches!(start, [1..=127, 0, 1..=127, 0, 1..=127, 0, ..]) {
            Skip::Utf16
        } else if start.iter().any(|byte| matches!(byte, 0..=8 | 14..=26)) {
            Skip::Binary
        } else if ERROR_MARKS.iter().any(|mark| contains(start, mark.as_bytes())) {
            Skip::ErrorLog
        } else if contains(start, b"] \"") && memchr::memchr_iter(b'"', line).count() % 2 == 1 {
            Skip::CutOff
        } else if self.columns.is_some() {
            Skip::NotTheColumns
        } else {
            Skip::UnknownFormat
        }
    }
}

/// The quoted field that `text` starts with, unescaped, and what follows it.
///
/// Some servers do not escape quotes, so only one before a space or the end closes the field. A field that
/// was cut off is no field: half of `Googlebot-Image` would name another bot.
#[inline(always)]
fn quoted(text: &[u8]) -> Option<(text::Field<'_>, &[u8])> {
    let body = text.strip_prefix(b"\"")?;
    let end = if body.starts_with(b"-\"") { Some(1) } else { memchr::memchr2(b'"', b'\\', body) };
    match end.map(|end| body.split_at(end)) {
        Some((field, [b'"', b' ', rest @ ..])) => Some((field.into(), rest)),
        Some((field, [b'"'])) => Some((field.into(), &[])),
        _ => quoted_with_care(body),
    }
}

#[cold]
fn quoted_with_care(body: &[u8]) -> Option<(text::Field<'_>, &[u8])> {
    let (mut from, mut escaped) = (0, false);
    let (field, rest) = loop {
        let at = from + memchr::memchr2(b'"', b'\\', body.get(from..)?)?;
        match &body[at..] {
            [b'"', b' ' | b'\t', rest @ ..] => break (&body[..at], rest),
            [b'"'] => break (&body[..at], &body[..0]),
            [b'"', ..] => from = at + 1,
            _ => (from, escaped) = (at + 2, true),
        }
    };
    Some((if escaped { text::unescape(field) } else { field.into() }, rest))
}

/// The text between the brackets that `text` starts with, and what follows.
fn bracketed(text: &[u8]) -> Option<(&[u8], &[u8])> {
    text::split_once(text.strip_prefix(b"[")?, b']').map(|(inside, rest)| (inside, rest.trim_ascii_start()))
}
