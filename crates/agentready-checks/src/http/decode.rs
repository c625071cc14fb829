//! Text files that carry no charset label: robots.txt, sitemaps and saved evidence.

use std::borrow::Cow;

use encoding_rs::Encoding;

/// The file as UTF-8, decoded by its byte-order mark if it has one.
pub(crate) fn utf8_bytes(bytes: &[u8]) -> Cow<'_, [u8]> {
    match Encoding::for_bom(bytes) {
        Some((encoding, _)) => Cow::Owned(encoding.decode(bytes).0.into_owned().into_bytes()),
        None => Cow::Borrowed(bytes),
    }
}

/// Fails, naming the likely cause, when the file opens with a zero byte. Browsers pass over a later one.
pub(crate) fn ensure_text(bytes: &[u8]) -> Result<(), String> {
    agentready_text::ensure_text(bytes.get(..2).unwrap_or(bytes)).map_err(|cause| cause.to_string())
}

/// Whether the bytes open as an HTML document does, whatever their content type claims.
pub(crate) fn opens_as_html(bytes: &[u8]) -> bool {
    let head = utf8_bytes(&bytes[..bytes.len().min(1024)]).trim_ascii_start().to_ascii_lowercase();
    let has = |tag: &&str| memchr::memmem::find(&head, tag.as_bytes()).is_some();
    head.starts_with(b"<") && ["<!doctype html", "<html", "<head", "<body"].iter().any(has)
}
