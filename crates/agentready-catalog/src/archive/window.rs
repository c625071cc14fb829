//! A buffer over a file that can go back a little, to look for the next gzip member after a damaged one.

use std::io::{self, BufRead, Read};

const READ_BYTES: u64 = 1 << 17;
/// How far back it can go.
const MAX_KEPT_BYTES: usize = 8 << 20;

pub(super) struct Window<'a> {
    source: &'a mut dyn Read,
    bytes: Vec<u8>,
    position: usize,
    /// Where [`Self::rewind`] goes.
    mark: usize,
    /// The source's own error, which is no damage of the archive and so must not be skipped.
    pub failure: Option<io::Error>,
}

impl<'a> Window<'a> {
    pub fn new(source: &'a mut dyn Read) -> Self {
        Self { source, bytes: Vec::new(), position: 0, mark: 0, failure: None }
    }

    /// A window on nothing.
    pub fn closed() -> Self {
        Self::new(Box::leak(Box::new(io::empty())))
    }

    /// At least `count` bytes, unless the file ends first.
    pub fn peek(&mut self, count: usize) -> &[u8] {
        if self.bytes.len() - self.position < count && self.failure.is_none() {
            if self.position - self.mark > MAX_KEPT_BYTES {
                self.mark = self.position;
            }
            self.bytes.drain(..self.mark);
            (self.position, self.mark) = (self.position - self.mark, 0);
            self.failure = (&mut self.source).take(READ_BYTES).read_to_end(&mut self.bytes).err();
        }
        &self.bytes[self.position..]
    }

    /// Moves to the next `pattern` and marks the place. False when there is none.
    pub fn seek(&mut self, pattern: &[u8]) -> bool {
        loop {
            self.mark = self.position;
            let ahead = self.peek(pattern.len());
            let (found, length) = (memchr::memmem::find(ahead, pattern), ahead.len());
            if length < pattern.len() {
                return false;
            }
            self.position += found.unwrap_or(length + 1 - pattern.len());
            if found.is_some() {
                self.mark = self.position;
                return true;
            }
        }
    }

    /// Goes back to just after the mark.
    pub fn rewind(&mut self) {
        self.position = self.bytes.len().min(self.mark + 1);
    }
}

impl BufRead for Window<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        Ok(self.peek(1))
    }

    fn consume(&mut self, count: usize) {
        self.position += count;
    }
}

impl Read for Window<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.peek(1).read(buffer)?;
        self.consume(count);
        Ok(count)
    }
}
