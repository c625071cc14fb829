//! Reads and extends a file in the encoding that its editor or shell gave it.

use std::borrow::Cow;

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Encoding {
    /// UTF-8, or Windows-1252 in a line that is not valid UTF-8.
    Bytes,
    Utf16Le,
    Utf16Be,
}

impl Encoding {
    pub fn of(bytes: &[u8]) -> Self {
        match bytes {
            [0xff, 0xfe, ..] | [1..=127, 0, 1..=127, 0, ..] => Self::Utf16Le,
            [0xfe, 0xff, ..] | [0, 1..=127, ..] => Self::Utf16Be,
            _ => Self::Bytes,
        }
    }

    /// Each line as text, with the offset of its first byte. Lines are decoded one by one, so that a
    /// character that a kill cut in half cannot change how the others read.
    pub fn lines(self, bytes: &[u8]) -> impl Iterator<Item = (usize, String)> {
        let (newline, carriage_return) = (self.encode("\n"), self.encode("\r"));
        let mut start = 0;
        std::iter::from_fn(move || {
            let rest = bytes.get(start..).filter(|rest| !rest.is_empty())?;
            let mut units = rest.chunks(newline.len()).peekable();
            let mut length = 0;
            while let Some(unit) = units.next() {
                length += unit.len();
                if unit == newline || (unit == carriage_return && units.peek() != Some(&&*newline)) {
                    break;
                }
            }
            start += length;
            Some((start - length, self.decode(&rest[..length])))
        })
    }

    fn decode(self, line: &[u8]) -> String {
        match self {
            Self::Utf16Le => UTF_16LE.decode_with_bom_removal(line).0.into_owned(),
            Self::Utf16Be => UTF_16BE.decode_with_bom_removal(line).0.into_owned(),
            Self::Bytes => {
                let line = line.strip_prefix(b"\xef\xbb\xbf").unwrap_or(line);
                std::str::from_utf8(line)
                    .map_or_else(|_| WINDOWS_1252.decode(line).0.into_owned(), str::to_owned)
            }
        }
    }

    pub fn encode(self, text: &str) -> Vec<u8> {
        match self {
            Self::Bytes => text.into(),
            Self::Utf16Le => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16Be => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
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
