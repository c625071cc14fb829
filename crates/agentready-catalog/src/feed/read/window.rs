//! A sliding window over a feed's text, which counts lines and holds at most one item.

use std::io::{self, Cursor, Read};

use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use crate::{Error, ErrorKind};

/// The format and the encoding are recognised from this much.
const HEAD_BYTES: usize = 256 * 1024;
/// The most that one item, or the space between two, may take.
pub const MAX_ITEM_BYTES: usize = 16 * 1024 * 1024;
/// Twice what Google accepts, counted after decompression.
pub const MAX_FEED_BYTES: u64 = 8 << 30;

type Source<'a> = Box<dyn Read + Send + 'a>;

pub struct Window<'a> {
    source: Source<'a>,
    buffer: Vec<u8>,
    start: usize,
    total: u64,
    line: u64,
    /// A carriage return in a file that has no line feed.
    newline: u8,
    /// Why the source ended early. It is given out once the text before it is used up.
    failure: Option<io::Error>,
    is_ended: bool,
}

impl<'a> Window<'a> {
    /// Unpacks gzip, and brings any encoding to UTF-8.
    pub fn open(source: impl Read + Send + 'a) -> Result<Self, Error> {
        let (mut head, mut source): (_, Source<'a>) = (Vec::new(), Box::new(source));
        let mut failure = source.by_ref().take(HEAD_BYTES as u64).read_to_end(&mut head).err();
        if head.starts_with(&[0x1f, 0x8b]) {
            source = Box::new(MultiGzDecoder::new(Cursor::new(std::mem::take(&mut head)).chain(source)));
            failure = source.by_ref().take(HEAD_BYTES as u64).read_to_end(&mut head).err();
        }
        if head.starts_with(b"PK\x03\x04") || head.starts_with(b"\xd0\xcf\x11\xe0") {
            let message = "this is a ZIP file or an Excel workbook; unpack it, or save the sheet as CSV";
            return Err(Error::new(ErrorKind::InvalidFeed, message));
        }
        agentready_text::ensure_text(&head)
            .map_err(|cause| Error::new(ErrorKind::InvalidFeed, cause.to_string()))?;
        if failure.is_some() {
            source = Box::new(io::empty());
        }
        let mut decoding = DecodeReaderBytesBuilder::new();
        decoding.encoding(Some(encoding_of(&head))).bom_override(true).strip_bom(true);
        let mut window = Self {
            source: Box::new(decoding.build(Cursor::new(head).chain(source))),
            buffer: Vec::new(),
            start: 0,
            total: 0,
            line: 1,
            newline: b'\n',
            failure,
            is_ended: false,
        };
        window.grow()?;
        if !window.buffer.contains(&b'\n') {
            window.newline = b'\r';
        }
        Ok(window)
    }

    /// The text that is read and not yet consumed.
    pub fn bytes(&self) -> &[u8] {
        &self.buffer[self.start..]
    }

    /// The line on which [`bytes`](Self::bytes) starts.
    pub fn line(&self) -> u64 {
        self.line
    }

    pub fn consume(&mut self, length: usize) {
        self.line += memchr::memchr_iter(self.newline, &self.bytes()[..length]).count() as u64;
        self.start += length;
    }

    /// Reads on, at least doubling the text, so that searching it anew stays linear. False at the end.
    pub fn grow(&mut self) -> Result<bool, Error> {
        if self.is_ended {
            return self.failure.take().map_or(Ok(false), |cause| Err(cause.into()));
        }
        self.buffer.drain(..std::mem::take(&mut self.start));
        let held = self.buffer.len();
        if held >= MAX_ITEM_BYTES {
            let message = format!("the item at line {} is larger than 16 MiB, or never ends", self.line);
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        let wanted = held.max(HEAD_BYTES).min(MAX_ITEM_BYTES - held);
        if let Err(cause) = self.source.by_ref().take(wanted as u64).read_to_end(&mut self.buffer) {
            self.failure = Some(cause);
        }
        let added = self.buffer.len() - held;
        self.total += added as u64;
        if self.total > MAX_FEED_BYTES {
            return Err(Error::new(ErrorKind::TooLarge, "the feed is larger than 8 GiB"));
        }
        self.is_ended = added < wanted;
        if added == 0 { self.grow() } else { Ok(true) }
    }

    /// What `search` finds in the text, reading on until it does. `None` at the end.
    pub fn find<T>(&mut self, mut search: impl FnMut(&[u8]) -> Option<T>) -> Result<Option<T>, Error> {
        loop {
            if let Some(found) = search(self.bytes()) {
                return Ok(Some(found));
            }
            if !self.grow()? {
                return Ok(None);
            }
        }
    }

    /// Where the line that starts at `from` ends, after its line break.
    pub fn end_of_line(&mut self, from: usize) -> Result<usize, Error> {
        let newline = self.newline;
        let end = self.find(|bytes| memchr::memchr(newline, &bytes[from..]))?;
        Ok(end.map_or(self.bytes().len(), |end| from + end + 1))
    }

    /// Passes over empty lines. False at the end.
    pub fn skip_empty_lines(&mut self) -> Result<bool, Error> {
        let next = self.find(|bytes| bytes.iter().position(|byte| !matches!(byte, b'\r' | b'\n')))?;
        self.consume(next.unwrap_or(self.bytes().len()));
        Ok(next.is_some())
    }
}

/// The encoding that XML declares, or else the likeliest. A byte-order mark overrules both.
fn encoding_of(head: &[u8]) -> &'static Encoding {
    let declared = match quick_xml::Reader::from_reader(head).read_event() {
        Ok(quick_xml::events::Event::Decl(declaration)) => {
            declaration.encoding().and_then(|label| Encoding::for_label(label.ok()?.as_bytes()))
        }
        _ => None,
    };
    declared.map_or_else(|| agentready_text::likely_encoding(head, false), Encoding::output_encoding)
}
