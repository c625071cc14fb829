//! WARC records, of any version. After a damaged one, reading goes on at the next version line.

use std::io;

use memchr::memmem;
use url::Url;

use super::capture::{Body, parse_time, web_address};
use super::payload::{self, MAX_BODY_BYTES};
use super::stream::Stream;
use super::{Capture, Damage, Sink, not_an_archive};
use crate::Error;

const MAX_HEAD_BYTES: usize = 1 << 18;
/// A file in whose first bytes no record starts is something else.
const MAX_BYTES_BEFORE_FIRST: u64 = 1 << 20;
/// Enough to see the blank lines after a block and the version line after them.
const TRAILER_BYTES: usize = 32;

pub(super) fn read(stream: Stream, sink: Sink) -> Result<(), Error> {
    let mut reader = Reader { stream, sink, records: 0, any_whole: false, request: None, response: None };
    while reader.find_record()? {
        reader.read_record()?;
    }
    reader.flush();
    if reader.any_whole {
        Ok(())
    } else {
        Err(not_an_archive("it holds no WARC record, and does not open with {"))
    }
}

struct Reader<'a, 'b> {
    stream: Stream<'a>,
    sink: Sink<'b>,
    records: u64,
    any_whole: bool,
    /// The last request, if it was not a GET. Its response, before or after it, does not show the page.
    request: Option<Head>,
    /// The last response, held back until the next record has shown whether it answered a GET.
    response: Option<(Head, Capture)>,
}

struct Head(Vec<(String, Vec<u8>)>);

impl Head {
    fn get(&self, name: &str) -> Option<&str> {
        std::str::from_utf8(&self.0.iter().find(|(own, _)| own == name)?.1).ok()
    }

    fn url(&self) -> Option<Url> {
        let (_, value) = self.0.iter().find(|(name, _)| name == "warc-target-uri")?;
        web_address(&String::from_utf8_lossy(value))
    }

    fn is_concurrent_to(&self, other: &Self) -> bool {
        let names = |one: &Self, other: &Self| {
            one.get("warc-concurrent-to").is_some_and(|id| Some(id) == other.get("warc-record-id"))
        };
        names(self, other) || names(other, self)
    }
}

impl Reader<'_, '_> {
    /// Moves to the next version line, and reports what lies before it. False at the end.
    fn find_record(&mut self) -> io::Result<bool> {
        let (mut stray, mut is_reported) = (0, false);
        loop {
            let ahead = self.stream.peek(TRAILER_BYTES)?;
            let next = next_version_line(ahead);
            let keep = if ahead.len() < TRAILER_BYTES { 0 } else { TRAILER_BYTES / 2 };
            let count = next.unwrap_or(ahead.len() - keep);
            let is_blank = ahead[..count].iter().all(|&byte| byte == 0 || !byte.is_ascii_graphic());
            if !is_blank && !is_reported && self.any_whole {
                self.records += 1;
                self.damage(None, "it does not start as a record does");
            }
            is_reported |= !is_blank;
            stray += count as u64;
            self.stream.skip(count as u64)?;
            if next.is_some() {
                if is_reported && self.records == 0 {
                    self.records += 1;
                    self.damage(None, "it does not start as a record does");
                }
                return Ok(true);
            }
            if let Some(remains) = self.stream.cross_gap() {
                let head = &remains[..payload::head_length(&remains).unwrap_or(0)];
                self.records += 1;
                self.damage(Head(payload::fields(head)).url(), "its gzip data is corrupt");
            } else if count == 0 || !self.any_whole && stray > MAX_BYTES_BEFORE_FIRST {
                return Ok(false);
            }
        }
    }

    fn read_record(&mut self) -> io::Result<()> {
        self.records += 1;
        let head = self.read_head()?;
        let Some(length) = head.get("content-length").and_then(|length| length.parse::<u64>().ok()) else {
            self.damage(head.url(), "its head is cut short or has no Content-Length");
            return self.skip_to_next();
        };
        self.any_whole = true;
        let kept = length.min(MAX_BODY_BYTES as u64) as usize;
        let ahead = self.stream.peek(kept + TRAILER_BYTES)?;
        let ahead = &ahead[..ahead.len().min(kept + TRAILER_BYTES)];
        let is_oversize = length > kept as u64 && ahead.len() > kept;
        let ends_well = ahead.get(kept..).is_some_and(|after| {
            let next = after.trim_ascii_start();
            next.iter().zip(b"WARC/").all(|(own, expected)| own == expected) || next[0] == 0 && after[0] != 0
        });
        // A length that is too great has swallowed the start of the next record.
        let swallowed = (is_oversize || !ends_well).then(|| next_version_line(ahead)).flatten();
        let end = swallowed.unwrap_or(kept).min(ahead.len());
        let fault = match swallowed {
            None if is_oversize || ends_well => None,
            None if ahead.len() < kept => Some("it is cut short"),
            _ => Some("its Content-Length is wrong"),
        };
        let block = &ahead[..end];
        let is_get = block.starts_with(b"GET ");
        let capture = capture(&head, block, fault.is_some() || is_oversize);
        if let Some(fault) = fault {
            self.damage(head.url(), fault);
            self.stream.skip(end as u64)?;
            self.skip_to_next()?;
        } else {
            self.stream.skip(length)?;
        }
        self.pair(head, capture, is_get);
        Ok(())
    }

    fn read_head(&mut self) -> io::Result<Head> {
        let mut wanted = 1024;
        let (head, length) = loop {
            let ahead = self.stream.peek(wanted)?;
            let ahead = &ahead[..ahead.len().min(wanted)];
            // A head that was cut off ends where the next record starts.
            let own = next_version_line(&ahead[1..]).map_or(ahead, |next| &ahead[..=next]);
            match payload::head_length(own) {
                Some(length) => break (payload::fields(&own[..length]), length),
                None if own.len() == wanted && wanted < MAX_HEAD_BYTES => wanted *= 4,
                None => {
                    let mut fields = payload::fields(own);
                    fields.retain(|(name, _)| name != "content-length");
                    break (fields, own.len());
                }
            }
        };
        self.stream.skip(length as u64)?;
        Ok(Head(head))
    }

    /// Passes over the rest of a record that has been reported.
    fn skip_to_next(&mut self) -> io::Result<()> {
        loop {
            let ahead = self.stream.peek(TRAILER_BYTES)?;
            let (next, length) = (next_version_line(ahead), ahead.len());
            let is_last = length < TRAILER_BYTES;
            let count = next.unwrap_or(if is_last { length } else { length - TRAILER_BYTES / 2 });
            self.stream.skip(count as u64)?;
            if next.is_some() || is_last {
                return Ok(());
            }
        }
    }

    /// Passes responses on, but for those whose request, just before or after them, is not a GET.
    fn pair(&mut self, head: Head, capture: Option<Capture>, is_get: bool) {
        let is_other_method = !is_get && head.get("warc-type") == Some("request");
        self.response.take_if(|(response, _)| is_other_method && response.is_concurrent_to(&head));
        self.flush();
        let answers_other = self.request.take().is_some_and(|request| request.is_concurrent_to(&head));
        match capture {
            Some(capture) if !answers_other => self.response = Some((head, capture)),
            _ => self.request = is_other_method.then_some(head),
        }
    }

    fn flush(&mut self) {
        if let Some((_, capture)) = self.response.take() {
            (self.sink)(Ok(capture));
        }
    }

    fn damage(&mut self, url: Option<Url>, cause: &str) {
        (self.sink)(Err(Damage::new(self.records, url, cause)));
    }
}

fn next_version_line(bytes: &[u8]) -> Option<usize> {
    memmem::find_iter(bytes, b"WARC/").find(|&at| {
        matches!(
            bytes[at + 5..],
            [b'0' | b'1', b'.', b'0'..=b'9', b'\r' | b'\n', ..] | [b'0', b'.', b'1', _, b'\r' | b'\n', ..]
        )
    })
}

/// `None` for a record that is no web address's answer, such as a request, a DNS lookup or a screenshot.
fn capture(head: &Head, block: &[u8], is_cut: bool) -> Option<Capture> {
    let kind = head.get("warc-type")?.to_ascii_lowercase();
    let (status, headers, body) = match kind.as_str() {
        "resource" => {
            let media_type = ("content-type".to_owned(), head.get("content-type")?.into());
            (200, vec![media_type], Body::Decoded(block.to_vec()))
        }
        "response" => {
            let (status, headers, body) = http_response(block)?;
            (status, headers, Body::AsSent(body.to_vec()))
        }
        "revisit" => match http_response(block).unwrap_or((200, Vec::new(), &[])) {
            // A redirect or an error needs no body.
            (status @ (300..=303 | 305..), headers, _) => (status, headers, Body::Decoded(Vec::new())),
            (status, headers, _) => {
                (status, headers, Body::Revisit(head.get("warc-refers-to-target-uri").and_then(web_address)))
            }
        },
        _ => return None,
    };
    Some(Capture {
        url: head.url()?,
        time: head.get("warc-date").and_then(parse_time),
        status,
        headers,
        body: if status == 304 { Body::Revisit(None) } else { body },
        is_truncated: is_cut || kind != "revisit" && head.get("warc-truncated").is_some(),
        digest: head.get("warc-payload-digest").map(str::to_owned),
    })
}

type Headers = Vec<(String, Vec<u8>)>;

/// The final response in a block, which may follow interim ones such as `103 Early Hints`.
fn http_response(mut block: &[u8]) -> Option<(u16, Headers, &[u8])> {
    loop {
        let length = payload::head_length(block).unwrap_or(block.len());
        let (head, body) = block.split_at(length);
        match payload::status(head)? {
            100..200 => block = body,
            status => return Some((status, payload::fields(&head[..length.min(MAX_HEAD_BYTES)]), body)),
        }
    }
}
