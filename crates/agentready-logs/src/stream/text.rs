//! Brings text, however it was saved, to bytes in which a line feed ends each record.

use encoding_rs::{Decoder, Encoding, UTF_8};

use super::Sink;
use crate::Error;
use crate::format::MAX_LINE_BYTES;
use crate::text::contains;

/// What the text holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// Lines that stand alone.
    Lines,
    /// Lines that may continue or repeat one another: JSON, or a container runtime's.
    Linked,
    Tally,
}

pub struct Normaliser {
    pub content: Content,
    utf16: Option<Decoder>,
    /// Whether lines end with a carriage return alone.
    has_bare_returns: bool,
    document: Option<JsonDocument>,
}

impl Normaliser {
    /// Decides by the first bytes, and returns how many of them are a byte-order mark to drop.
    pub fn for_head(head: &[u8]) -> (Self, usize) {
        let (encoding, mark) = Encoding::for_bom(head).unwrap_or((UTF_8, 0));
        let utf16 = (encoding != UTF_8).then_some(encoding);
        let decoded = encoding.decode(head).0;
        let text = decoded.as_bytes();
        let start = text.trim_ascii_start();
        let content = match start {
            [b'{', ..] if contains(start, b"\"agentready_tally\":") => Content::Tally,
            [b'{', ..] => Content::Linked,
            _ if is_json_document(start) || has_container_line(start) => Content::Linked,
            _ => Content::Lines,
        };
        let normaliser = Self {
            content,
            utf16: utf16.map(Encoding::new_decoder_without_bom_handling),
            has_bare_returns: !text.contains(&b'\n') && text.trim_ascii_end().contains(&b'\r'),
            document: (content == Content::Linked && is_json_document(start)).then(JsonDocument::default),
        };
        (normaliser, mark)
    }

    pub fn push(&mut self, bytes: &[u8], sink: Sink<'_>) -> Result<(), Error> {
        let mut text = std::borrow::Cow::Borrowed(bytes);
        if let Some(decoder) = &mut self.utf16 {
            let mut decoded = String::with_capacity(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or(0));
            // With that capacity all of the input is taken.
            let _ = decoder.decode_to_string(bytes, &mut decoded, false);
            text = decoded.into_bytes().into();
        }
        if let Some(document) = &mut self.document {
            text = document.lines(&text).into();
        } else if self.has_bare_returns {
            text = text.iter().map(|&byte| if byte == b'\r' { b'\n' } else { byte }).collect();
        }
        sink(&text)
    }
}

fn has_container_line(text: &[u8]) -> bool {
    text.split(|&byte| byte == b'\n').any(|line| crate::format::cri_line(line).is_some())
}

/// Whether the text is an array of objects, or objects that are spread over lines.
fn is_json_document(start: &[u8]) -> bool {
    match start {
        [b'[', rest @ ..] => matches!(rest.trim_ascii_start(), [b'{' | b']', ..]),
        [b'{', b'\r' | b'\n', ..] => true,
        _ => false,
    }
}

/// Puts each outermost object on a line of its own.
#[derive(Default)]
struct JsonDocument {
    depth: usize,
    in_string: bool,
    escaped: bool,
    length: usize,
}

impl JsonDocument {
    fn lines(&mut self, text: &[u8]) -> Vec<u8> {
        let mut lines = Vec::with_capacity(text.len());
        for &byte in text {
            if self.depth == 0 && byte != b'{' {
                continue;
            }
            self.follow(byte);
            lines.push(if byte == b'\n' { b' ' } else { byte });
            self.length += 1;
            // Starting afresh after a record that never closes keeps it from swallowing the rest.
            if self.depth == 0 || self.length > MAX_LINE_BYTES {
                lines.push(b'\n');
                *self = Self::default();
            }
        }
        lines
    }

    fn follow(&mut self, byte: u8) {
        match byte {
            _ if self.escaped => self.escaped = false,
            b'\\' => self.escaped = true,
            b'"' => self.in_string = !self.in_string,
            b'{' if !self.in_string => self.depth += 1,
            b'}' if !self.in_string => self.depth -= 1,
            _ => {}
        }
    }
}
