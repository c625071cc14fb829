//! Byte-string helpers. Logs are not always UTF-8, so all parsing is done on bytes.

use std::borrow::Cow;
use std::net::{IpAddr, SocketAddr};

use memchr::memchr;

/// A field of a line: borrowed, unless it had to be unescaped.
pub type Field<'a> = Cow<'a, [u8]>;

pub const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

/// A line without its byte-order mark. Joined files and syslog have marks in the middle of the text.
pub fn without_mark(line: &[u8]) -> &[u8] {
    line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line)
}

#[inline]
pub fn split_once(text: &[u8], separator: u8) -> Option<(&[u8], &[u8])> {
    memchr(separator, text).map(|at| (&text[..at], &text[at + 1..]))
}

/// The text before the first `separator`, and after it. Meant for short distances, where a call to
/// `memchr` costs more than it saves: it compares eight bytes at a time within one number.
#[inline(always)]
pub fn split_at_first(text: &[u8], separator: u8) -> (&[u8], &[u8]) {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    let mut start = 0;
    while let Some(chunk) = text[start..].first_chunk() {
        let differences = u64::from_le_bytes(*chunk) ^ (ONES * u64::from(separator));
        let zeros = differences.wrapping_sub(ONES) & !differences & (ONES << 7);
        if zeros != 0 {
            let at = start + zeros.trailing_zeros() as usize / 8;
            return (&text[..at], &text[at + 1..]);
        }
        start += 8;
    }
    match text[start..].iter().position(|&byte| byte == separator) {
        Some(offset) => (&text[..start + offset], &text[start + offset + 1..]),
        None => (text, &[]),
    }
}

/// The text up to the first space, and the rest.
#[inline(always)]
pub fn word(text: &[u8]) -> (&[u8], &[u8]) {
    split_at_first(text, b' ')
}

/// The first `N` words, and the rest.
pub fn words<const N: usize>(mut text: &[u8]) -> ([&[u8]; N], &[u8]) {
    let found = std::array::from_fn(|_| {
        let (first, rest) = word(text);
        text = rest;
        first
    });
    (found, text)
}

/// For short texts, where preparing a real search would take longer than this one.
pub fn find(text: &[u8], part: &[u8]) -> Option<usize> {
    memchr::memchr_iter(*part.first()?, text).find(|&at| text[at..].starts_with(part))
}

pub fn contains(text: &[u8], part: &[u8]) -> bool {
    find(text, part).is_some()
}

/// A log that was truncated while its server wrote on (logrotate's `copytruncate`) has a run of zero bytes.
pub fn after_hole(line: &[u8]) -> &[u8] {
    &line[line.iter().take_while(|byte| **byte == 0).count()..]
}

/// Whether a field stands for a missing value.
#[inline]
pub fn is_absent(text: &[u8]) -> bool {
    matches!(text, [] | [b'-'])
}

#[inline]
pub fn number(digits: &[u8]) -> Option<u64> {
    if digits.is_empty() || digits.len() > 19 {
        return None;
    }
    digits.iter().try_fold(0, |sum, digit| digit.is_ascii_digit().then(|| sum * 10 + u64::from(digit - b'0')))
}

/// A whole number as a spreadsheet shows it: `27,285`, `27.285`, `27 285`, `27285.00` or `2.7285E+04`.
#[cold]
pub fn formatted_number(text: &[u8]) -> Option<u64> {
    let text = std::str::from_utf8(text).ok()?;
    let mut groups: Vec<_> = text.split([',', '.', ' ', '\'', '’', '\u{a0}', '\u{202f}']).collect();
    groups.pop_if(|last| matches!(*last, "0" | "00"));
    let (first, others) = groups.split_first()?;
    let is_grouped = others.is_empty() || (first.len() <= 3 && others.iter().all(|group| group.len() == 3));
    let grouped = is_grouped.then(|| number(groups.concat().as_bytes())).flatten();
    grouped.or_else(|| {
        Some(text.replace(',', ".").parse::<f64>().ok().filter(|value| value.is_finite())?.round() as u64)
    })
}

/// An HTTP status. What servers write for "no response" (`-`, `-1`, `000`) is 0.
#[inline]
pub fn status(text: &[u8]) -> Option<u16> {
    match text {
        b"-" | b"-1" | b"0" => Some(0),
        // A table with an empty cell may have been saved with decimals.
        [_, _, _] | [_, _, _, b'.', b'0'] => number(&text[..3]).and_then(|code| u16::try_from(code).ok()),
        _ => None,
    }
}

/// The byte that two hexadecimal digits at the start of `text` stand for.
pub fn hex_byte(text: &[u8]) -> Option<u8> {
    let digit = |at: usize| char::from(*text.get(at)?).to_digit(16);
    u8::try_from(digit(0)? * 16 + digit(1)?).ok()
}

/// Undoes escapes such as `%20`, or `#22` with that `marker`.
pub fn decode_hex_escapes(text: Field<'_>, marker: u8) -> Field<'_> {
    if memchr(marker, &text).is_none() {
        return text;
    }
    let mut plain = Vec::with_capacity(text.len());
    let mut rest = &text[..];
    while let Some((before, after)) = split_once(rest, marker) {
        plain.extend_from_slice(before);
        let byte = hex_byte(after);
        plain.push(byte.unwrap_or(marker));
        rest = if byte.is_some() { &after[2..] } else { after };
    }
    plain.extend_from_slice(rest);
    plain.into()
}

/// Undoes the backslash escapes of Apache, nginx and JSON.
pub fn unescape(text: &[u8]) -> Field<'_> {
    if memchr(b'\\', text).is_none() {
        return text.into();
    }
    let mut plain = Vec::with_capacity(text.len());
    let mut rest = text;
    while let Some((before, after)) = split_once(rest, b'\\') {
        plain.extend_from_slice(before);
        rest = &after[push_escaped(after, &mut plain)..];
    }
    plain.extend_from_slice(rest);
    plain.into()
}

/// Appends what the text after a backslash stands for, and returns how much of it that took.
fn push_escaped(after: &[u8], plain: &mut Vec<u8>) -> usize {
    let (byte, length) = match after {
        [byte @ (b'"' | b'\\' | b'/'), ..] => (*byte, 1),
        [b'n', ..] => (b'\n', 1),
        [b'r', ..] => (b'\r', 1),
        [b't', ..] => (b'\t', 1),
        [b'x', digits @ ..] => hex_byte(digits).map_or((b'\\', 0), |byte| (byte, 3)),
        [b'u', ..] => match unicode_escape(after) {
            Some((character, length)) => {
                plain.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes());
                return length;
            }
            None => (b'\\', 0),
        },
        _ => (b'\\', 0),
    };
    plain.push(byte);
    length
}

fn unicode_escape(after: &[u8]) -> Option<(char, usize)> {
    let unit =
        |at: usize| Some(u16::from_be_bytes([hex_byte(after.get(at..)?)?, hex_byte(after.get(at + 2..)?)?]));
    let second = (after.get(5..7) == Some(b"\\u")).then(|| unit(7)).flatten();
    let character = char::decode_utf16([unit(1)?].into_iter().chain(second)).next()?.ok()?;
    Some((character, character.len_utf16() * 6 - 1))
}

/// An address as logs write it: perhaps quoted, in brackets, with a port, or IPv4 inside IPv6.
pub fn address(text: &[u8]) -> Option<IpAddr> {
    bare_ipv4(text).or_else(|| any_address(text))
}

/// The usual case, without the checks for all the others.
#[inline]
pub fn bare_ipv4(text: &[u8]) -> Option<IpAddr> {
    let (mut octets, mut rest) = ([0; 4], text);
    for (at, octet) in octets.iter_mut().enumerate() {
        let digits = if at == 0 { rest } else { rest.strip_prefix(b".")? };
        let value = |digit: &u8| digit - b'0';
        (*octet, rest) = match digits {
            [a @ b'1'..=b'2', b @ b'0'..=b'9', c @ b'0'..=b'9', rest @ ..] => {
                ((value(a) * 100).checked_add(value(b) * 10 + value(c))?, rest)
            }
            [a @ b'1'..=b'9', b @ b'0'..=b'9', rest @ ..] => (value(a) * 10 + value(b), rest),
            [a @ b'0'..=b'9', rest @ ..] => (value(a), rest),
            _ => return None,
        };
    }
    rest.is_empty().then(|| octets.into())
}

fn any_address(text: &[u8]) -> Option<IpAddr> {
    let text = std::str::from_utf8(text).ok()?.trim_matches([' ', '"']);
    let bare = text.trim_matches(['[', ']']).parse::<IpAddr>();
    bare.or_else(|_| text.parse::<SocketAddr>().map(|socket| socket.ip())).ok().map(|ip| ip.to_canonical())
}

/// What precedes the last colon, for formats that always append a port.
pub fn without_port(text: &[u8]) -> &[u8] {
    memchr::memrchr(b':', text).map_or(text, |at| &text[..at])
}

/// The host of `user@host:port`, without a final dot.
pub fn bare_host(authority: &[u8]) -> &[u8] {
    let host = authority.rsplit(|&byte| byte == b'@').next().unwrap_or(authority);
    let end = match host {
        [b'[', ..] => memchr(b']', host).map(|at| at + 1),
        _ => host.iter().position(|&byte| byte == b':'),
    };
    let host = &host[..end.unwrap_or(host.len())];
    host.strip_suffix(b".").unwrap_or(host)
}

/// The host in lower case, of a URL or of a host as a user typed it.
pub fn host_of(address: &str) -> String {
    let address = address.trim().as_bytes();
    let authority = split_url(address).map_or(split_at_first(address, b'/').0, |(authority, _)| authority);
    String::from_utf8_lossy(bare_host(authority)).to_ascii_lowercase()
}

/// The authority of an absolute URL, and what follows it.
#[inline]
pub fn split_url(url: &[u8]) -> Option<(&[u8], &[u8])> {
    let scheme = url.iter().position(|byte| !byte.is_ascii_alphabetic() && *byte != b'-')?;
    let rest = url[scheme..].strip_prefix(b"://")?;
    Some(rest.split_at(rest.iter().position(|byte| matches!(byte, b'/' | b'?' | b'#')).unwrap_or(rest.len())))
}

/// `text` from the start of `part` on, if `part` was borrowed from it.
#[inline]
pub fn from_part<'a>(text: &'a [u8], part: &[u8]) -> Option<&'a [u8]> {
    text.get(part.as_ptr().addr().wrapping_sub(text.as_ptr().addr())..)
        .filter(|rest| rest.len() >= part.len())
}

/// A part of a field, borrowed if the field was.
#[inline]
pub fn slice<'a>(field: &Field<'a>, range: std::ops::Range<usize>) -> Field<'a> {
    match field {
        Cow::Borrowed(bytes) => Cow::Borrowed(&bytes[range]),
        Cow::Owned(bytes) => Cow::Owned(bytes[range].to_vec()),
    }
}
