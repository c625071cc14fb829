//! The W3C extended format of IIS and CloudFront, whose `#Fields` line names the columns.

use std::sync::LazyLock;

use super::names::{Meaning, Name, Slot};
use super::slots::Slots;
use crate::Request;
use crate::text::{self, Field};

/// CloudFront's first columns, for logs that lost their header.
static CLOUDFRONT: LazyLock<Columns> = LazyLock::new(|| {
    Columns::new(
        b"date time x-edge-location sc-bytes c-ip cs-method cs(Host) cs-uri-stem sc-status cs(Referer) \
          cs(User-Agent) cs-uri-query cs(Cookie) x-edge-result-type x-edge-request-id x-host-header \
          cs-protocol cs-bytes time-taken x-forwarded-for",
    )
});

pub fn parse_cloudfront(line: &[u8]) -> Option<Request<'_>> {
    (line.get(10) == Some(&b'\t')).then(|| CLOUDFRONT.parse(line))?.filter(|request| request.time.is_some())
}

#[derive(Debug)]
pub struct Columns {
    /// Up to the last column that means something.
    meanings: Vec<Option<Meaning>>,
    pub is_csv: bool,
}

impl Columns {
    /// The columns that a line declares, if it is a `#Fields` line.
    pub fn from_directive(line: &[u8]) -> Option<Self> {
        let (directive, names) = line.split_at_checked(8)?;
        directive.eq_ignore_ascii_case(b"#Fields:").then(|| Self::new(names))
    }

    /// Names stand between spaces. A CSV header, whose names may hold spaces or be empty, comes between tabs.
    fn new(names: &[u8]) -> Self {
        match names.strip_prefix(b"\t").filter(|names| names.contains(&b'\t')) {
            Some(names) => Self { is_csv: true, ..Self::named(names.split(|&byte| byte == b'\t')) },
            None => Self::named(names.split(u8::is_ascii_whitespace).filter(|name| !name.is_empty())),
        }
    }

    pub fn named<'a>(names: impl Iterator<Item = &'a [u8]>) -> Self {
        let mut meanings: Vec<_> = names.map(|name| Name::new(&[name]).meaning()).collect();
        meanings.truncate(meanings.iter().rposition(Option::is_some).map_or(0, |last| last + 1));
        Self { meanings, is_csv: false }
    }

    /// Whether rows with these columns can be requests, or envelopes around log lines.
    pub fn describe_requests(&self) -> bool {
        let has = |slots: &[Slot]| self.meanings.iter().flatten().any(|(slot, _)| slots.contains(slot));
        (has(&[Slot::Target, Slot::RelativeTarget, Slot::RequestLine])
            && has(&[Slot::Method, Slot::Status, Slot::Agent, Slot::EncodedAgent]))
            || (has(&[Slot::Message]) && has(&[Slot::Time, Slot::Date]))
    }

    pub fn parse<'a>(&self, line: &'a [u8]) -> Option<Request<'a>> {
        // FTP and mail servers use this format too.
        let is_http = |request: &Request<'_>| {
            matches!(*request.target, [b'/', ..] | [b'*' | b'-'])
                && request.method.iter().all(|&byte| byte != b'[')
        };
        self.slots(line)?.into_request().filter(is_http)
    }

    pub fn slots<'a>(&self, line: &'a [u8]) -> Option<Slots<'a>> {
        let has_tabs = memchr::memchr(b'\t', line).is_some();
        let mut slots = Slots::default();
        let mut rest = Some(line);
        for meaning in &self.meanings {
            let (value, after) = if has_tabs { tab_column(rest?) } else { space_column(rest?) };
            rest = after;
            match *meaning {
                Some((Slot::Agent, rank)) => slots.offer((Slot::EncodedAgent, rank), value.into()),
                Some((Slot::Status, _)) if !value.is_empty() && text::status(value).is_none() => return None,
                Some(meaning) => slots.offer(meaning, value.into()),
                None => {}
            }
        }
        Some(slots)
    }
}

fn tab_column(text: &[u8]) -> (&[u8], Option<&[u8]>) {
    let (value, rest) =
        text::split_once(text, b'\t').map_or((text, None), |(value, rest)| (value, Some(rest)));
    let value = value.trim_ascii();
    (value.strip_prefix(b"\"").and_then(|value| value.strip_suffix(b"\"")).unwrap_or(value), rest)
}

fn space_column(text: &[u8]) -> (&[u8], Option<&[u8]>) {
    let (value, rest) = text
        .strip_prefix(b"\"")
        .and_then(|body| closing_quote(body).map(|at| (&body[..at], &body[at + 1..])))
        .or_else(|| text::split_once(text, b' '))
        .unwrap_or((text, &[]));
    (value, Some(rest.trim_ascii_start()).filter(|rest| !rest.is_empty()))
}

/// A quote inside a quoted column is doubled.
fn closing_quote(body: &[u8]) -> Option<usize> {
    let mut quotes = memchr::memchr_iter(b'"', body);
    while let Some(at) = quotes.next() {
        if body.get(at + 1) != Some(&b'"') {
            return Some(at);
        }
        quotes.next();
    }
    None
}

/// CloudFront writes a space as `%20` or `%2520`, and IIS as `+`.
pub fn decode_agent(value: Field<'_>) -> Field<'_> {
    let decoded = text::decode_hex_escapes(text::decode_hex_escapes(value, b'%'), b'%');
    if decoded.contains(&b' ') || !decoded.contains(&b'+') {
        return decoded;
    }
    let mut spaced = decoded.into_owned();
    for byte in &mut spaced {
        *byte = if *byte == b'+' { b' ' } else { *byte };
    }
    spaced.into()
}
