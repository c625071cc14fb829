//! The fast path, for lines of the form `client - - [time] "request" status bytes "referer" "agent"`.
//!
//! It finds the fields and the end of the line in one pass. It declines whatever is unusual, such as an escape
//! or a line at the very end of a block, and the general parser then reads that line to the same effect.

use super::MAX_LINE_BYTES;
use super::combined::read_extra_fields;
use crate::request::{Header, Request};
use crate::scan;
use crate::time::Clock;

/// Reads the line that `text` starts with into `request`, and returns the lines that follow.
#[inline(always)]
pub fn parse<'a>(text: &'a [u8], request: &mut Request<'a>, clock: &mut Clock) -> Option<&'a [u8]> {
    let (client, rest) = client(text)?;
    let (time, rest) = rest.strip_prefix(b" - - [")?.split_first_chunk()?;
    let time = clock.read_common(time)?;
    let (method, rest) = method(rest.strip_prefix(b"] \"")?)?;
    let (request_line, rest) = field(rest)?;
    let [target @ .., b' ', b'H', b'T', b'T', b'P', b'/', _, b'.', _] = request_line else { return None };
    let (status, rest) = status(rest)?;
    let (bytes, rest) = scan::leading_number(rest).or_else(|| Some((0, rest.strip_prefix(b"-")?)))?;
    let (referer, rest) = field(rest.strip_prefix(b" \"")?)?;
    let (agent, rest) = field(rest.strip_prefix(b" \"")?)?;
    let (extra, rest) = line_end(rest)?;
    if !target.starts_with(b"/") || text.len() - rest.len() > MAX_LINE_BYTES {
        return None;
    }
    request.clear();
    (request.method, request.target, request.client) = (method.into(), target.into(), client.into());
    (request.agent, request.referer) = (Header::Logged(agent.into()), Header::Logged(referer.into()));
    (request.time, request.status, request.bytes) = (Some(time), status, bytes);
    if !matches!(extra, b"" | b"\"-\"") {
        read_extra_fields(extra, request);
    }
    Some(rest)
}

#[inline(always)]
fn client(text: &[u8]) -> Option<(&[u8], &[u8])> {
    const ENDS: [u8; 2] = [b' ', b'\n'];
    let start = text.first_chunk::<16>().filter(|start| start[0].is_ascii_digit())?;
    match scan::places(start, ENDS) {
        0 => scan::split_before(text, ENDS),
        found => text.split_at_checked(found.trailing_zeros() as usize),
    }
}

#[inline(always)]
fn method(text: &[u8]) -> Option<(&[u8], &[u8])> {
    if let Some(rest) = text.strip_prefix(b"GET ") {
        return Some((b"GET", rest));
    }
    let (method, rest) = text.split_at(text.iter().take_while(|byte| byte.is_ascii_uppercase()).count());
    Some((method, rest.strip_prefix(b" ")?))
}

#[inline(always)]
fn status(text: &[u8]) -> Option<(u16, &[u8])> {
    let [b' ', a @ b'0'..=b'9', b @ b'0'..=b'9', c @ b'0'..=b'9', b' ', rest @ ..] = text else {
        return None;
    };
    Some((u16::from(a - b'0') * 100 + u16::from(b - b'0') * 10 + u16::from(c - b'0'), rest))
}

/// The text up to a closing quote, and what follows the quote.
#[inline(always)]
fn field(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let (field, rest) = scan::split_before(text, [b'"', b'\\', b'\n'])?;
    Some((field, rest.strip_prefix(b"\"")?))
}

/// Any further fields, and the lines that follow.
#[inline(always)]
fn line_end(text: &[u8]) -> Option<(&[u8], &[u8])> {
    match text {
        [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..] => Some((&[], rest)),
        [b' ', more @ ..] => {
            let (extra, rest) = scan::split_before(more, [b'\n'])?;
            Some((extra.trim_ascii_end(), rest.get(1..)?))
        }
        _ => None,
    }
}
