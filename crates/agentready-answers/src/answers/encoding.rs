//! Reads and extends a file in the encoding that its editor or shell gave it.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::answer::invalid;
use crate::Error;

/// A kill may have cut the file's last character in half, and a power cut may have left zeros after it.
pub(super) fn decode(bytes: &[u8]) -> Result<(Cow<'_, str>, &'static Encoding), Error> {
    let written = bytes.iter().rposition(|&byte| byte != 0).unwrap_or(0);
    agentready_text::ensure_text(&bytes[..written]).map_err(|cause| invalid(cause.to_string()))?;
    let (text, encoding, _) = agentready_text::likely_encoding(bytes, false).decode(bytes);
    Ok((text, encoding))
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
