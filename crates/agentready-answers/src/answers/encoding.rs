//! Reads and extends a file in the encoding that its editor or shell gave it.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// How much of a file the detector sees, from its first byte beyond ASCII.
const SAMPLE_BYTES: usize = 256 << 10;

pub(super) fn decode(bytes: &[u8]) -> (Cow<'_, str>, &'static Encoding) {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // Never marked as the end, since a kill may have cut the last character in half.
    detector.feed(&bytes[..bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES)], false);
    let (text, encoding, _) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    (text, encoding)
}

/// JSON text as bytes to append to a file in `encoding`.
pub(super) fn encode(json: &str, encoding: &'static Encoding) -> Vec<u8> {
    let units = json.encode_utf16();
    if encoding == UTF_8 {
        json.into()
    } else if encoding == UTF_16LE {
        units.flat_map(u16::to_le_bytes).collect()
    } else if encoding == UTF_16BE {
        units.flat_map(u16::to_be_bytes).collect()
    } else {
        // An older encoding lacks most characters, but JSON can escape them.
        let escaped =
            |unit: u16| if unit < 0x80 { vec![unit as u8] } else { format!("\\u{unit:04x}").into() };
        units.flat_map(escaped).collect()
    }
}

/// Tools in JavaScript and Python write half an emoji as `\ud83d` when they shorten a text. Strict JSON
/// readers refuse that, so it becomes the replacement character.
pub(super) fn without_lone_surrogates(line: &str) -> Cow<'_, str> {
    const ESCAPE: usize = r"\u0000".len();
    let unit = |at: usize| u16::from_str_radix(line.get(at..at + ESCAPE)?.strip_prefix(r"\u")?, 16).ok();
    let (mut mended, mut next) = (Cow::Borrowed(line), 0);
    for (at, _) in line.match_indices('\\') {
        if at < next {
            continue;
        }
        next = at + 2;
        match unit(at) {
            Some(0xd800..=0xdbff) if matches!(unit(at + ESCAPE), Some(0xdc00..=0xdfff)) => {
                next = at + 2 * ESCAPE
            }
            Some(0xd800..=0xdfff) => mended.to_mut().replace_range(at..at + ESCAPE, r"\ufffd"),
            _ => {}
        }
    }
    mended
}
