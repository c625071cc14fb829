//! Brings text, however it was saved, to bytes in which a line feed ends each record.

use encoding_rs::{Decoder, Encoding, UTF_8};

use super::Sink;
use super::csv::CsvRows;
use crate::Error;
use crate::format::MAX_LINE_BYTES;
use crate::text::contains;

/// What the text holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// Lines that stand alone.
    Lines,
    /// Lines that may continue or repeat one another: JSON, Heroku's or a container runtime's.
    Linked,
    /// A CSV export.
    Rows,
    Tally,
}

pub struct Normaliser {
    pub content: Content,
    utf16: Option<Decoder>,
    /// Whether lines end with a carriage return alone.
    has_bare_returns: bool,
    document: Option<JsonDocument>,
    csv: Option<CsvRows>,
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
            _ if is_json_document(start)
                || has_container_line(start)
                || super::linked::is_heroku_router(start) =>
            {
                Content::Linked
            }
            _ => Content::Lines,
        };
        let has_bare_returns = !text.contains(&b'\n') && text.trim_ascii_end().contains(&b'\r');
        let csv = CsvRows::for_head(&if has_bare_returns { with_line_feeds(text) } else { text.to_vec() });
        let content =
            if csv.is_some() && !matches!(start, [b'{' | b'[', ..]) { Content::Rows } else { content };
        let normaliser = Self {
            csv: csv.filter(|_| content == Content::Rows),
            content,
            utf16: utf16.map(Encoding::new_decoder_without_bom_handling),
            has_bare_returns,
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
            text = with_line_feeds(&text).into();
        }
        if let Some(csv) = &mut self.csv {
            text = csv.lines(&text).into();
        }
        sink(&text)
    }

    /// The text that was still held back.
    pub fn finish(&mut self) -> Vec<u8> {
        let record = self.document.take().map(|document| document.record);
        record.or_else(|| self.csv.as_mut().map(CsvRows::finish)).unwrap_or_default()
    }
}

fn with_line_feeds(text: &[u8]) -> Vec<u8> {
    text.iter().map(|&byte| if byte == b'\r' { b'\n' } else { byte }).collect()
}

/// Whether the records come in Azure's batches, `{"records": [...]}`.
fn is_batch(start: &[u8]) -> bool {
    start.strip_prefix(b"{").is_some_and(|rest| rest.trim_ascii_start().starts_with(b"\"records\""))
}

fn has_container_line(text: &[u8]) -> bool {
    text.split(|&byte| byte == b'\n').any(|line| crate::format::cri_line(line).is_some())
}

/// Whether the text is an array of objects, or objects that are spread over lines.
fn is_json_document(start: &[u8]) -> bool {
    match start {
        [b'[', rest @ ..] => matches!(rest.trim_ascii_start(), [b'{' | b']', ..]),
        [b'{', b'\r' | b'\n', ..] => true,
        _ => is_batch(start),
    }
}

/// Puts each outermost object on a line of its own.
#[derive(Default)]
struct JsonDocument {
    depth: usize,
    in_string: bool,
    escaped: bool,
    record: Vec<u8>,
}

impl JsonDocument {
    fn lines(&mut self, text: &[u8]) -> Vec<u8> {
        let mut lines = Vec::with_capacity(text.len());
        for &byte in text {
            if (self.depth == 0 && byte != b'{') || byte == b'\r' {
                continue;
            }
            self.follow(byte);
            self.record.push(if byte == b'\n' { b' ' } else { byte });
            if byte == b'[' && self.depth == 1 && !self.in_string && is_batch(&self.record) {
                // The batch's own brace is forgotten, so that the records in it are the outermost objects.
                *self = Self::default();
            } else if self.depth == 0 || self.record.len() > MAX_LINE_BYTES {
                // Starting afresh after a record that never closes keeps it from swallowing the rest.
                lines.append(&mut self.record);
                lines.push(b'\n');
                (self.depth, self.in_string, self.escaped) = (0, false, false);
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
