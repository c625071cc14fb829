//! Turns a line into a request. Each line is recognised by itself, so one file may mix formats.

mod combined;
mod custom;
mod hosted;
mod json;
mod lines;
mod names;
mod plain;
mod proxies;
mod slots;
mod template;
mod w3c;
mod wrapper;

use std::borrow::Cow;
use std::sync::Arc;

pub use custom::CustomFormat;
pub use json::string_end;
pub use lines::LineParser;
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
    AmbiguousDate,
    Message,
    NotTheColumns,
    NotTheCustomFormat,
    TooLong,
    Repeated,
}

impl Skip {
    const HARMLESS: [Self; 3] = [Self::ErrorLog, Self::Message, Self::Repeated];

    /// Whether the line may be a request that was lost, and is not known to be something else.
    pub fn is_unreadable(self) -> bool {
        !Self::HARMLESS.contains(&self)
    }

    /// The opposite, for a cause in words.
    pub fn is_harmless(cause: &str) -> bool {
        Self::HARMLESS.iter().any(|skip| skip.cause() == cause)
    }

    pub fn cause(self) -> &'static str {
        match self {
            Self::UnknownFormat => "not in a known access log format",
            Self::ErrorLog => "a line of an error log, not of an access log",
            Self::Binary => "binary data, not text",
            Self::Utf16 => "UTF-16 without a byte-order mark: save the file as UTF-8",
            Self::BrokenJson => "broken JSON",
            Self::CutOff => "cut off inside a quoted field",
            Self::NoRequest => "a record without an HTTP request",
            Self::AmbiguousDate => "a date such as 5/1/2026 can mean two days: save dates as 2026-05-01",
            Self::Message => "a message of the server or application, not a request",
            Self::NotTheColumns => "does not match the header line before it",
            Self::NotTheCustomFormat => "does not match the given log format",
            Self::TooLong => "longer than the limit of 1 MiB",
            Self::Repeated => "a further line for one request, or the server's own work",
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
    pub fn parse<'a>(&self, line: &'a [u8]) -> Result<Request<'a>, Skip> {
        let request = self.parse_any(line, MAX_ENVELOPES)?;
        if request.is_internal { Err(Skip::Repeated) } else { Ok(request) }
    }

    fn parse_any<'a>(&self, line: &'a [u8], envelopes: u8) -> Result<Request<'a>, Skip> {
        let whole = text::without_mark(line);
        if let Some(request) = self.columns.as_ref().and_then(|columns| columns.parse(whole)) {
            // A spreadsheet rewrites dates in its user's way, and the file does not say which that is.
            let is_ambiguous = |columns: &Columns| {
                columns.is_csv && columns.slots(whole).is_some_and(|slots| slots.has_ambiguous_date())
            };
            let is_undatable = request.time.is_none() && self.columns.as_deref().is_some_and(is_ambiguous);
            return if is_undatable { Err(Skip::AmbiguousDate) } else { Ok(request) };
        }
        if let Some(message) = self.columns.as_ref().and_then(|columns| columns.slots(whole)?.take_message())
        {
            return Self { columns: None, ..self.clone() }.parse_message(message, envelopes);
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
            .or_else(|| hosted::s3(line))
            .or_else(|| hosted::bunny(line))
            .or_else(|| hosted::logfmt(whole))
            .ok_or_else(|| self.diagnose(line))
    }

    fn parse_json<'a>(&self, line: &'a [u8], envelopes: u8) -> Result<Request<'a>, Skip> {
        let mut slots = json::parse(line).ok_or(Skip::BrokenJson)?;
        let message = slots.take_message();
        slots
            .into_request()
            .map_or_else(|| self.parse_message(message.ok_or(Skip::NoRequest)?, envelopes), Ok)
    }

    /// Reads the text inside an envelope, which holds a log line or whatever else a program printed.
    fn parse_message<'a>(&self, message: text::Field<'a>, envelopes: u8) -> Result<Request<'a>, Skip> {
        let left = envelopes.checked_sub(1).ok_or(Skip::NoRequest)?;
        let outcome = match &message {
            Cow::Borrowed(inner) => self.parse_any(inner.trim_ascii(), left),
            Cow::Owned(inner) => self.parse_any(inner.trim_ascii(), left).map(Request::into_owned),
        };
        let resembles_request = || contains(&message, b"HTTP/") || contains(&message, b"Mozilla/");
        outcome.map_err(|skip| {
            if skip == Skip::UnknownFormat && !resembles_request() { Skip::Message } else { skip }
        })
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
