//! Gzip and zstd, recognised by content and unpacked as the bytes arrive.

use std::io::Write;

use flate2::write::GzDecoder;
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

use super::Sink;
use crate::{Error, ErrorKind};

/// How much is unpacked before it is passed on.
const BATCH_BYTES: usize = 256 << 10;
const MAGIC_BYTES: usize = 4;
const MAX_ZSTD_WINDOW: u64 = 128 << 20;

pub enum Unpacker {
    Undecided(Vec<u8>),
    Plain,
    Gzip(Box<Gzip>),
    Zstd(Box<Zstd>),
}

impl Unpacker {
    pub fn push(&mut self, mut bytes: &[u8], sink: Sink<'_>) -> Result<(), Error> {
        match self {
            Self::Undecided(head) => {
                head.extend(bytes.split_off(..bytes.len().min(MAGIC_BYTES - head.len())).unwrap_or_default());
                if head.len() < MAGIC_BYTES {
                    return Ok(());
                }
                let head = std::mem::take(head);
                *self = Self::for_magic(&head)?;
                self.push(&head, sink)?;
                self.push(bytes, sink)
            }
            Self::Plain => sink(bytes),
            Self::Gzip(decoder) => decoder.push(bytes, sink),
            Self::Zstd(decoder) => decoder.push(bytes, sink),
        }
    }

    pub fn finish(&mut self, sink: Sink<'_>) -> Result<(), Error> {
        match self {
            Self::Undecided(head) => sink(head),
            Self::Plain => Ok(()),
            Self::Gzip(decoder) => decoder.end_member(sink),
            Self::Zstd(zstd) if zstd.in_frame || zstd.to_skip > 0 || !zstd.input.is_empty() => {
                Err(damaged("zstd", "it ends early"))
            }
            Self::Zstd(_) => Ok(()),
        }
    }

    fn for_magic(head: &[u8]) -> Result<Self, Error> {
        let other = match head {
            [0x1f, 0x8b, ..] => return Ok(Self::Gzip(Box::default())),
            [0x28, 0xb5, 0x2f, 0xfd] | [0x50..=0x5f, 0x2a, 0x4d, 0x18] => {
                return Ok(Self::Zstd(Box::new(Zstd::new())));
            }
            [b'B', b'Z', b'h', b'1'..=b'9'] => "bzip2",
            b"\xfd7zX" => "xz",
            b"PK\x03\x04" => "zip",
            b"7z\xbc\xaf" => "7-Zip",
            b"\x04\x22\x4d\x18" => "LZ4",
            _ => return Ok(Self::Plain),
        };
        let message =
            format!("it is packed with {other}: unpack it first, since only gzip and zstd are read");
        Err(Error::new(ErrorKind::Compression, message))
    }
}

fn damaged(format: &str, cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Compression, format!("the {format} data is damaged: {cause}"))
}

/// Member by member, because flate2's decoder for several refuses the zero padding that `gzip -d` accepts.
#[derive(Default)]
pub struct Gzip {
    member: Option<GzDecoder<Vec<u8>>>,
}

impl Gzip {
    fn push(&mut self, mut bytes: &[u8], sink: Sink<'_>) -> Result<(), Error> {
        while let [first, rest @ ..] = bytes {
            if *first == 0 && self.member.is_none() {
                bytes = rest;
                continue;
            }
            let member = self.member.get_or_insert_with(|| GzDecoder::new(Vec::new()));
            let taken = member.write(bytes).map_err(|error| damaged("gzip", error))?;
            bytes = &bytes[taken..];
            if taken == 0 {
                self.end_member(sink)?;
            } else if member.get_ref().len() >= BATCH_BYTES {
                sink(member.get_ref())?;
                member.get_mut().clear();
            }
        }
        Ok(())
    }

    fn end_member(&mut self, sink: Sink<'_>) -> Result<(), Error> {
        let Some(member) = self.member.take() else { return Ok(()) };
        sink(&member.finish().map_err(|_| damaged("gzip", "it ends early or fails its checksum"))?)
    }
}

/// The decoder pulls its input, so it is only called when a whole header or block is at hand.
pub struct Zstd {
    decoder: FrameDecoder,
    input: Vec<u8>,
    output: Vec<u8>,
    in_frame: bool,
    has_checksum: bool,
    /// What is left of a skippable frame.
    to_skip: usize,
}

impl Zstd {
    fn new() -> Self {
        let mut decoder = FrameDecoder::new();
        decoder.set_max_window_size(MAX_ZSTD_WINDOW);
        Self {
            decoder,
            input: Vec::new(),
            output: Vec::new(),
            in_frame: false,
            has_checksum: false,
            to_skip: 0,
        }
    }

    fn push(&mut self, bytes: &[u8], sink: Sink<'_>) -> Result<(), Error> {
        let mut input = std::mem::take(&mut self.input);
        input.extend_from_slice(bytes);
        let mut done = 0;
        while let Some(part) = self.next_length(&input[done..]).and_then(|length| input[done..].get(..length))
        {
            self.decode(part)?;
            done += part.len();
            sink(&self.output)?;
            self.output.clear();
        }
        input.drain(..done);
        self.input = input;
        Ok(())
    }

    /// The length of the next header or block (RFC 8878, section 3.1), once that can be told.
    fn next_length(&self, input: &[u8]) -> Option<usize> {
        match *input {
            [_, ..] if self.to_skip > 0 => Some(self.to_skip.min(input.len())),
            [low, middle, high, ..] if self.in_frame => {
                let header = usize::from(low) | usize::from(middle) << 8 | usize::from(high) << 16;
                let (is_last, is_run) = (header & 1 == 1, header >> 1 & 3 == 1);
                Some(
                    3 + if is_run { 1 } else { header >> 3 }
                        + if is_last && self.has_checksum { 4 } else { 0 },
                )
            }
            [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Some(8),
            [_, _, _, _, descriptor, ..] => {
                let single_segment = usize::from(descriptor >> 5 & 1);
                let size = [single_segment, 2, 4, 8][usize::from(descriptor >> 6)];
                Some(5 + (1 - single_segment) + [0, 1, 2, 4][usize::from(descriptor & 3)] + size)
            }
            _ => None,
        }
    }

    fn decode(&mut self, part: &[u8]) -> Result<(), Error> {
        match *part {
            _ if self.to_skip > 0 => self.to_skip -= part.len(),
            _ if self.in_frame => self.decode_block(part)?,
            [0x50..=0x5f, 0x2a, 0x4d, 0x18, a, b, c, d] => {
                self.to_skip = u32::from_le_bytes([a, b, c, d]) as usize
            }
            _ => {
                self.decoder.reset(part).map_err(|error| damaged("zstd", error))?;
                (self.in_frame, self.has_checksum) = (true, part.get(4).is_some_and(|flags| flags & 4 != 0));
            }
        }
        Ok(())
    }

    fn decode_block(&mut self, block: &[u8]) -> Result<(), Error> {
        let decoder = &mut self.decoder;
        let ended = decoder.decode_blocks(block, BlockDecodingStrategy::UptoBlocks(1));
        self.in_frame = !ended.map_err(|error| damaged("zstd", error))?;
        decoder.collect_to_writer(&mut self.output).map_err(|error| damaged("zstd", error))?;
        if !self.in_frame
            && self.has_checksum
            && decoder.get_checksum_from_data() != decoder.get_calculated_checksum()
        {
            return Err(damaged("zstd", "it fails its checksum"));
        }
        Ok(())
    }
}
