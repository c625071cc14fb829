//! The bytes of a plain or gzip file. A damaged gzip member is a gap, after which the bytes go on.

use std::io::{self, BufRead, Read};

use flate2::bufread::GzDecoder;

use super::window::Window;

const GZIP: &[u8] = &[0x1f, 0x8b, 8];
/// A member up to this size has its checksum verified before any of it is used.
const STEP_BYTES: usize = 8 << 20;

enum Source<'a> {
    Plain(Window<'a>),
    BetweenMembers(Window<'a>),
    InMember(Box<GzDecoder<Window<'a>>>),
    Ended,
}

pub(super) struct Stream<'a> {
    source: Source<'a>,
    bytes: Vec<u8>,
    position: usize,
    /// What could be unpacked of the damaged member at which the bytes stop.
    gap: Option<Vec<u8>>,
    /// The last member's decoder, kept for the next for the reason that `crate::gzip` gives.
    spare: Option<Box<GzDecoder<Window<'a>>>>,
}

impl<'a> Stream<'a> {
    pub fn new(source: &'a mut dyn Read) -> Self {
        let mut window = Window::new(source);
        let is_gzip = window.peek(GZIP.len()).starts_with(GZIP);
        let source = if is_gzip { Source::BetweenMembers(window) } else { Source::Plain(window) };
        Self { source, bytes: Vec::new(), position: 0, gap: None, spare: None }
    }

    /// At least `count` bytes, unless a gap or the end comes first.
    pub fn peek(&mut self, count: usize) -> io::Result<&[u8]> {
        while self.bytes.len() - self.position < count && self.gap.is_none() && self.step()? {}
        Ok(&self.bytes[self.position..])
    }

    /// Passes over `count` bytes, or as many as come before a gap or the end.
    pub fn skip(&mut self, mut count: u64) -> io::Result<()> {
        while count > 0 {
            let step = count.min(self.peek(1)?.len() as u64);
            if step == 0 {
                break;
            }
            self.position += step as usize;
            count -= step;
        }
        Ok(())
    }

    /// Goes on after the gap, if every byte before it is used, and gives what was left of its member.
    pub fn cross_gap(&mut self) -> Option<Vec<u8>> {
        self.gap.take_if(|_| self.position == self.bytes.len())
    }

    /// Adds bytes, or finds a gap. False at the end.
    fn step(&mut self) -> io::Result<bool> {
        if self.position >= self.bytes.len() / 2 {
            self.bytes.drain(..self.position);
            self.position = 0;
        }
        let end = |window: Window| window.failure.map_or(Ok(false), Err);
        self.source = match std::mem::replace(&mut self.source, Source::Ended) {
            Source::Ended => return Ok(false),
            Source::Plain(mut window) => {
                // An empty pattern only moves the mark, so that the window keeps nothing.
                window.seek(&[]);
                let ahead = window.peek(1);
                let count = ahead.len();
                if count == 0 {
                    return end(window);
                }
                self.bytes.extend_from_slice(ahead);
                window.consume(count);
                Source::Plain(window)
            }
            Source::BetweenMembers(mut window) => {
                // Zero bytes are padding. Anything else was a member whose first bytes are damaged.
                let is_damaged = !matches!(window.peek(GZIP.len()), [] | [0, 0, 0, ..] | [0x1f, 0x8b, 8, ..]);
                self.gap = is_damaged.then(Vec::new);
                if !window.seek(GZIP) {
                    return end(window);
                }
                let mut member =
                    self.spare.take().unwrap_or_else(|| Box::new(GzDecoder::new(Window::closed())));
                member.reset(window);
                Source::InMember(member)
            }
            Source::InMember(member) => self.unpack(member),
        };
        Ok(true)
    }

    fn unpack(&mut self, mut member: Box<GzDecoder<Window<'a>>>) -> Source<'a> {
        let start = self.bytes.len();
        let read = (&mut member).take(STEP_BYTES as u64).read_to_end(&mut self.bytes);
        if matches!(read, Ok(STEP_BYTES)) {
            return Source::InMember(member);
        }
        let mut window = self.spare.insert(member).reset(Window::closed());
        let Err(cause) = read else { return Source::BetweenMembers(window) };
        // A member that was cut off has run on into the next, so the search starts at its beginning.
        window.rewind();
        let has_next = window.seek(GZIP);
        // A file that only ends too soon is sound as far as it goes.
        if cause.kind() != io::ErrorKind::UnexpectedEof || has_next || self.bytes.len() == start {
            self.gap = Some(self.bytes.split_off(start));
        }
        if has_next || window.failure.is_some() { Source::BetweenMembers(window) } else { Source::Ended }
    }
}

impl Read for Stream<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.peek(1)?.read(buffer)?;
        self.position += count;
        Ok(count)
    }
}
