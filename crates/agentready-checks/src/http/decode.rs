//! Text files that carry no charset label: robots.txt, sitemaps and saved evidence.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

/// The file without its byte-order mark, and turned into UTF-8 if it is UTF-16.
pub(crate) fn utf8_bytes(bytes: &[u8]) -> Cow<'_, [u8]> {
    let (encoding, mark) = match (Encoding::for_bom(bytes), bytes) {
        (Some(found), _) => found,
        (None, [1..=127, 0, 1..=127, 0, ..]) => (UTF_16LE, 0),
        (None, [0, 1..=127, 0, 1..=127, ..]) => (UTF_16BE, 0),
        (None, _) => return Cow::Borrowed(bytes),
    };
    let rest = &bytes[mark..];
    if encoding == encoding_rs::UTF_8 {
        return Cow::Borrowed(rest);
    }
    Cow::Owned(encoding.decode_without_bom_handling(rest).0.into_owned().into_bytes())
}

/// Whether the bytes open as an HTML document does, whatever their content type claims.
pub(crate) fn opens_as_html(bytes: &[u8]) -> bool {
    let head = utf8_bytes(&bytes[..bytes.len().min(1024)]).trim_ascii_start().to_ascii_lowercase();
    let has = |tag: &&str| memchr::memmem::find(&head, tag.as_bytes()).is_some();
    head.starts_with(b"<") && ["<!doctype html", "<html", "<head", "<body"].iter().any(has)
}
