//! From bytes to text. The bytes outrank a declaration, because declarations are often wrong.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, ISO_2022_JP, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use memchr::memmem;

/// Browsers look at 1 KiB first, but they also honour a later declaration.
const DECLARATION_WINDOW: usize = 32 << 10;
const DETECTION_WINDOW: usize = 256 << 10;

/// Decodes by byte-order mark, else by the evidence of the bytes, the header, the `meta` tag, or a guess.
pub(crate) fn decode<'a>(body: &'a [u8], content_type: Option<&str>) -> Cow<'a, str> {
    if let Some(encoding) = Encoding::for_bom(body).map(|(encoding, _)| encoding).or_else(|| bare_utf16(body))
    {
        return encoding.decode(body).0;
    }
    let declared = || {
        let header = content_type.and_then(|value| charset_in(value.as_bytes()));
        header.into_iter().chain(std::iter::once_with(|| declared_in_markup(body)).flatten())
    };
    if let Some(text) = UTF_8.decode_without_bom_handling_and_without_replacement(body) {
        let escapes = memchr::memchr(0x1b, body).is_some() && declared().any(|found| found == ISO_2022_JP);
        return if escapes { ISO_2022_JP.decode(body).0 } else { text };
    }
    if is_mostly_utf8(body) {
        return String::from_utf8_lossy(body);
    }
    let mut legacy = declared().filter(|&encoding| encoding != UTF_8 && encoding.is_ascii_compatible());
    // Servers send ISO-8859-1 by default, so a page that names something else knows better.
    let encoding = match legacy.next() {
        Some(first) if first == WINDOWS_1252 => legacy.next().unwrap_or(first),
        Some(first) => first,
        None => guess(body),
    };
    encoding.decode(body).0
}

/// UTF-16 without a mark shows in the zero bytes of its ASCII.
fn bare_utf16(body: &[u8]) -> Option<&'static Encoding> {
    match *body.first_chunk::<6>()? {
        [1..=127, 0, 1..=127, 0, 1..=127, 0] => Some(UTF_16LE),
        [0, 1..=127, 0, 1..=127, 0, 1..=127] => Some(UTF_16BE),
        _ => None,
    }
}

/// A UTF-8 page with a few stray bytes, or cut inside a character.
fn is_mostly_utf8(body: &[u8]) -> bool {
    let (mut valid, mut stray) = (0, 0);
    for chunk in body.utf8_chunks() {
        valid += chunk.valid().bytes().filter(|&byte| byte >= 0xC0).count();
        stray += usize::from(!chunk.invalid().is_empty());
    }
    valid >= 2 * stray
}

fn declared_in_markup(body: &[u8]) -> Option<&'static Encoding> {
    let head = body[..body.len().min(DECLARATION_WINDOW)].to_ascii_lowercase();
    memmem::find_iter(&head, "<meta").chain(memmem::find(&head, b"<?xml")).find_map(|start| {
        let tag = head[start + 1..].split(|byte| matches!(byte, b'>' | b'<')).next()?;
        charset_in(tag)
    })
}

fn charset_in(text: &[u8]) -> Option<&'static Encoding> {
    let text = text.to_ascii_lowercase();
    let after = ["charset", "encoding"]
        .iter()
        .find_map(|key| Some(memmem::find(&text, key.as_bytes())? + key.len()))?;
    let mut words = text[after..].split(|byte| b"=\"';/? \t\r\n,".contains(byte));
    Encoding::for_label_no_replacement(words.find(|word| !word.is_empty())?)
}

fn guess(body: &[u8]) -> &'static Encoding {
    let start = Encoding::ascii_valid_up_to(body).saturating_sub(16);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&body[start..body.len().min(start + DETECTION_WINDOW)], false);
    detector.guess(None, Utf8Detection::Deny)
}
