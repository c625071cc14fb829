//! HAR files, an entry at a time. Request headers, which may hold a live session, are never kept.

use std::cell::Cell;
use std::fmt;
use std::io::{self, BufReader, Read};

use agentready_checks::FetchFailure;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use encoding_rs_io::DecodeReaderBytes;
use serde::de::{DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

use super::capture::{Body, not_held, parse_time, web_address};
use super::{Capture, Damage, not_an_archive};
use crate::Error;

const MAX_ENTRY_BYTES: usize = 256 << 20;

/// A capture, and the name of the file beside the HAR that holds its body.
type Entry = Result<(Capture, Option<String>), Damage>;

pub(super) fn read(source: impl Read, sink: &mut dyn FnMut(Entry)) -> Result<(), Error> {
    let (entry_bytes, mut entries) = (Cell::new(0), None);
    let text = BufReader::new(Metered { source: DecodeReaderBytes::new(source), count: &entry_bytes });
    let mut each = |entry: Option<Value>| {
        entry_bytes.set(0);
        let number = entries.map_or(0, |count| count + 1);
        entries = Some(number);
        entry.and_then(|entry| read_entry(entry, number)).into_iter().for_each(&mut *sink);
    };
    let walk = Walk { path: &["log", "entries"], each: &mut each };
    match (walk.deserialize(&mut serde_json::Deserializer::from_reader(text)), entries) {
        (Ok(()), Some(_)) => Ok(()),
        (Ok(()), None) => Err(not_an_archive("it is JSON without log.entries")),
        (Err(cause), None) => Err(not_an_archive(&cause.to_string())),
        (Err(cause), Some(count)) => {
            sink(Err(Damage::new(count + 1, None, format!("the file cannot be read from here on: {cause}"))));
            Ok(())
        }
    }
}

fn read_entry(mut entry: Value, number: u64) -> Option<Entry> {
    let text = entry.pointer_mut("/response/content/text").map(Value::take);
    let field = |path: &str| entry.pointer(path).and_then(Value::as_str).filter(|text| !text.is_empty());
    let Some(url) = field("/request/url") else {
        return Some(Err(Damage::new(number, None, "it has no request.url")));
    };
    let (url, method) = (web_address(url)?, field("/request/method").map_or("GET", str::trim));
    if !method.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'-') {
        return Some(Err(Damage::new(number, Some(url), "its request.method is no HTTP method")));
    } else if !method.eq_ignore_ascii_case("GET") {
        return None;
    }
    let Some(status) = status_in(&entry["response"]["status"]) else {
        return Some(Err(Damage::new(number, Some(url), "its response.status is no HTTP status")));
    };

    let listed = entry.pointer("/response/headers").and_then(Value::as_array).into_iter().flatten();
    let listed = listed.filter_map(|header| Some((header["name"].as_str()?, header["value"].as_str()?)));
    // Where a header is listed too, it comes first and so counts.
    let beside = [("content-type", "/response/content/mimeType"), ("location", "/response/redirectURL")];
    let beside = beside.into_iter().filter_map(|(name, path)| Some((name, field(path)?)));
    let headers = listed.chain(beside).map(|(name, value)| (name.to_ascii_lowercase(), value.into()));

    let capture = Capture {
        url,
        time: field("/startedDateTime").and_then(parse_time),
        status,
        headers: headers.collect(),
        body: match status {
            0 => Body::Absent(FetchFailure::network("the browser got no response")),
            200..300 | 304 => Body::Absent(not_held("the archive does not hold its body")),
            _ => Body::Decoded(Vec::new()),
        },
        is_truncated: false,
        digest: None,
    };
    Some(Ok(match (text, field("/response/content/encoding")) {
        (Some(Value::String(text)), Some("base64")) if !text.is_empty() => {
            match BASE64_STANDARD.decode(text.replace(['\r', '\n'], "")) {
                Ok(bytes) => (with_body(capture, bytes), None),
                Err(_) => return Some(Err(Damage::new(number, Some(capture.url), "its body is not base64"))),
            }
        }
        (Some(Value::String(text)), _) if !text.is_empty() => {
            (with_attachment(capture, text.into_bytes(), true), None)
        }
        _ => (capture, field("/response/content/_file").map(str::to_owned)),
    }))
}

/// Converters write `200.0` or `"200"`. For no response at all, browsers write 0, -1 or nothing.
fn status_in(value: &Value) -> Option<u16> {
    let number = match value {
        Value::Null => 0.0,
        Value::String(text) => text.trim().parse().ok()?,
        _ => value.as_f64()?,
    };
    (number.fract() == 0.0 && number < 1000.0).then_some(number as u16)
}

/// Adds a body that the browser has turned into UTF-8, whatever charset the headers and the page still name.
pub(super) fn with_attachment(mut capture: Capture, body: Vec<u8>, is_whole: bool) -> Capture {
    let media_type = capture.headers.iter_mut().find(|(name, _)| name == "content-type");
    if let Some((_, value)) = media_type.filter(|_| std::str::from_utf8(&body).is_ok()) {
        value.truncate(memchr::memchr(b';', value).unwrap_or(value.len()));
        value.extend(b"; charset=utf-8");
    }
    with_body(Capture { is_truncated: !is_whole, ..capture }, body)
}

/// A 304 with a body carries the page from the browser's cache.
fn with_body(capture: Capture, body: Vec<u8>) -> Capture {
    match capture.status {
        0 => capture,
        304 => Capture { status: 200, body: Body::Decoded(body), ..capture },
        _ => Capture { body: Body::Decoded(body), ..capture },
    }
}

/// Goes down `path` to an array. It calls `each` with `None` when it gets there, and then with every element.
struct Walk<'a> {
    path: &'a [&'a str],
    each: &'a mut dyn FnMut(Option<Value>),
}

impl<'de> DeserializeSeed<'de> for Walk<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        if self.path.is_empty() { json.deserialize_seq(self) } else { json.deserialize_map(self) }
    }
}

impl<'de> Visitor<'de> for Walk<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("log.entries")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(key) = map.next_key::<String>()? {
            match self.path {
                [wanted, path @ ..] if key == *wanted => {
                    map.next_value_seed(Walk { path, each: self.each })?
                }
                _ => drop(map.next_value::<IgnoredAny>()?),
            }
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        (self.each)(None);
        while let Some(entry) = entries.next_element()? {
            (self.each)(Some(entry));
        }
        Ok(())
    }
}

/// Fails once `count`, which the caller resets, passes the limit for one entry.
struct Metered<'a, R> {
    source: R,
    count: &'a Cell<usize>,
}

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.source.read(buffer)?;
        self.count.set(self.count.get() + read);
        if self.count.get() > MAX_ENTRY_BYTES {
            return Err(io::Error::other("an entry is larger than 256 MiB"));
        }
        Ok(read)
    }
}
