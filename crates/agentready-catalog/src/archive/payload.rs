//! Reads an HTTP response as it was on the wire: the head, then chunks, then compression.

use std::io::Read;

use agentready_checks::PageReport;
use flate2::bufread::{DeflateDecoder, ZlibDecoder};

/// The largest body that is kept: the sitemap protocol's limit, which is above that for a page.
pub(super) const MAX_BODY_BYTES: usize = 50 << 20;
const _: () = assert!(MAX_BODY_BYTES > PageReport::MAX_BYTES);

/// The length of the head at the start of `message`, with the blank line that ends it.
pub(super) fn head_length(message: &[u8]) -> Option<usize> {
    memchr::memchr_iter(b'\n', message).find_map(|at| match message[at + 1..] {
        [b'\n', ..] => Some(at + 2),
        [b'\r', b'\n', ..] => Some(at + 3),
        _ => None,
    })
}

/// The fields below the first line of a WARC or HTTP head, with names in lower case and folded lines joined.
pub(super) fn fields(head: &[u8]) -> Vec<(String, Vec<u8>)> {
    let mut fields: Vec<(String, Vec<u8>)> = Vec::new();
    for line in head.split(|&byte| byte == b'\n').skip(1) {
        if let ([b' ' | b'\t', ..], Some((_, value))) = (line, fields.last_mut()) {
            value.push(b' ');
            value.extend(line.trim_ascii());
        } else if let Some(colon) = memchr::memchr(b':', line) {
            let name = String::from_utf8_lossy(line[..colon].trim_ascii()).to_ascii_lowercase();
            fields.push((name, line[colon + 1..].trim_ascii().to_vec()));
        }
    }
    fields
}

/// The status of a response. Archives hold `HTTP/2` and `HTTP/3` status lines too, which parsers of the wire
/// format refuse.
pub(super) fn status(head: &[u8]) -> Option<u16> {
    let code = head.strip_prefix(b"HTTP/")?.split(u8::is_ascii_whitespace).nth(1)?;
    std::str::from_utf8(code).ok()?.parse().ok()
}

/// The body as the site wrote it, and whether it is whole. Headers may name a coding that the archive's writer
/// has already undone, so bytes that do not decode are taken as they are.
pub(super) fn decode(mut body: Vec<u8>, headers: &[(String, Vec<u8>)]) -> (Vec<u8>, bool) {
    let values = |wanted: &str| -> Vec<String> {
        let values = headers.iter().filter(|(name, _)| name == wanted);
        let words = values.flat_map(|(_, value)| value.split(|&byte| byte == b','));
        words.map(|word| String::from_utf8_lossy(word.trim_ascii()).to_ascii_lowercase()).collect()
    };
    let codings = [values("content-encoding"), values("transfer-encoding")].concat();
    let promised = values("content-length").first().and_then(|length| length.parse::<usize>().ok());
    let mut is_whole = !codings.is_empty() || promised.is_none_or(|length| body.len() >= length);
    for coding in codings.iter().rev().take(4) {
        if let Some((plain, ended)) = undo(coding, &body) {
            (body, is_whole) = (plain, is_whole && ended);
        }
    }
    (body, is_whole)
}

fn undo(coding: &str, bytes: &[u8]) -> Option<(Vec<u8>, bool)> {
    let begun = |(plain, ended): (Vec<u8>, bool)| (ended || !plain.is_empty()).then_some((plain, ended));
    // These two formats have no magic number, so plain text can pass for the start of one.
    let unmarked = |read| begun(read).filter(|(_, ended)| *ended || !bytes.trim_ascii().starts_with(b"<"));
    match coding {
        "chunked" => unchunk(bytes),
        "gzip" | "x-gzip" if bytes.starts_with(&[0x1f, 0x8b]) => {
            Some(crate::gzip::unpack(bytes.into(), |plain| read_bounded(plain)))
        }
        "deflate" => begun(read_bounded(ZlibDecoder::new(bytes)))
            .or_else(|| unmarked(read_bounded(DeflateDecoder::new(bytes)))),
        "br" => unmarked(read_bounded(brotli_decompressor::Decompressor::new(bytes, 1 << 16))),
        "zstd" => ruzstd::decoding::StreamingDecoder::new(bytes).ok().map(read_bounded),
        _ => None,
    }
}

fn unchunk(mut rest: &[u8]) -> Option<(Vec<u8>, bool)> {
    let mut plain = Vec::with_capacity(rest.len());
    while let Ok(httparse::Status::Complete((start, size))) = httparse::parse_chunk_size(rest) {
        // The parser takes an empty line for the last chunk.
        if !rest[0].is_ascii_hexdigit() {
            break;
        }
        if size == 0 {
            return Some((plain, true));
        }
        let size = usize::try_from(size).unwrap_or(usize::MAX).min(rest.len() - start);
        plain.extend(&rest[start..start + size]);
        rest = rest[start + size..].trim_ascii_start();
    }
    (!plain.is_empty()).then_some((plain, false))
}

/// As much as can be read within the limit, and whether that is all.
pub(super) fn read_bounded(source: impl Read) -> (Vec<u8>, bool) {
    let mut bytes = Vec::new();
    let ended = source.take(MAX_BODY_BYTES as u64).read_to_end(&mut bytes).is_ok();
    let is_whole = ended && bytes.len() < MAX_BODY_BYTES;
    (bytes, is_whole)
}
