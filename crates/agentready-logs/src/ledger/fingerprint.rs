//! What is remembered of a log to know its lines again: the hashes of a sample of them, with their line numbers.
//!
//! A line's own hash decides whether it is in the sample, so two files that share lines sample the same ones.
//! The sample is thicker towards both ends, where exports and rotations overlap.

use rapidhash::v3::{DEFAULT_RAPID_SECRETS, rapidhash_v3_nano_inline};
use serde::{Deserialize, Serialize};

use crate::options::Filter;

/// The size of a sample, unless a tally has many logs. A log of up to this many lines is kept whole.
pub const SAMPLE_SIZE: u32 = 4096;
/// At most this many lines at each end are all kept. Further in, the share falls with the distance.
const END_LINES: u32 = 32;
const HASH_BITS: u32 = 39;
const SAVED_BYTES: usize = 5;

/// One request line of a log.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mark {
    pub line: i64,
    /// The hash, and below it one bit for `is_telling`.
    bits: u64,
}

impl Mark {
    /// The hash is part of the saved format, so its version and seed must stay.
    #[inline(always)]
    pub fn new(line: u64, text: &[u8], is_telling: bool) -> Self {
        let hash = rapidhash_v3_nano_inline::<true, false>(text, &DEFAULT_RAPID_SECRETS) >> (64 - HASH_BITS);
        Self { line: line.cast_signed(), bits: hash << 1 | u64::from(is_telling) }
    }

    pub fn hash(self) -> u64 {
        self.bits >> 1
    }

    /// Whether a browser or a named bot sent it. Two servers log the same health checks, but not the same visitors.
    pub fn is_telling(self) -> bool {
        self.bits & 1 == 1
    }
}

/// Decides which lines of one log are in its sample.
#[derive(Clone, Copy, Debug)]
pub struct Sampler {
    /// The numbers of the first and the last request line.
    pub first: i64,
    pub last: i64,
    pub size: u32,
}

impl Sampler {
    pub fn keeps(&self, line: i64, hash: u64) -> bool {
        let distance = (line - self.first).min(self.last - line);
        let end_lines = self.size.div_ceil(8).min(END_LINES);
        distance == 0 || is_drawn(hash, end_lines, distance) || self.keeps_anywhere(hash)
    }

    /// Whether a line with this hash is kept wherever it stands.
    pub fn keeps_anywhere(&self, hash: u64) -> bool {
        is_drawn(hash, self.size, self.span())
    }

    pub fn span(&self) -> i64 {
        self.last - self.first
    }
}

/// True for `wanted` hashes in every `among`.
fn is_drawn(hash: u64, wanted: u32, among: i64) -> bool {
    u128::from(hash) * u128::from(among.unsigned_abs()) < u128::from(wanted) << HASH_BITS
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "Saved", into = "Saved")]
pub struct Fingerprint {
    /// In the order of their lines, and never empty.
    pub marks: Vec<Mark>,
    pub size: u32,
    /// Whether the last line had no line feed, and so may have been cut off.
    pub is_open: bool,
    pub filter: Filter,
    /// The input, for messages. It is not saved.
    pub name: Option<String>,
}

impl Fingerprint {
    pub fn sampler(&self) -> Sampler {
        let line = |mark: Option<&Mark>| mark.map_or(0, |mark| mark.line);
        Sampler { first: line(self.marks.first()), last: line(self.marks.last()), size: self.size }
    }

    /// Makes the sample smaller, if it is larger than this.
    pub fn thin(&mut self, size: u32) {
        if size < self.size {
            self.size = size;
            let sampler = self.sampler();
            self.marks.retain(|mark| sampler.keeps(mark.line, mark.hash()));
            self.marks.shrink_to_fit();
        }
    }
}

/// The size of each sample in a tally of this many logs, so that they keep about 65,000 marks together.
pub fn sample_size(logs: usize) -> u32 {
    (16 * SAMPLE_SIZE as usize / logs.next_power_of_two()).clamp(4, SAMPLE_SIZE as usize) as u32
}

#[derive(Serialize, Deserialize)]
struct Saved {
    /// How many lines each mark lies after the one before.
    steps: Vec<u64>,
    /// Ten hexadecimal digits for each mark.
    hashes: String,
    size: u32,
    is_open: bool,
    filter: Filter,
}

impl From<Fingerprint> for Saved {
    fn from(Fingerprint { marks, size, is_open, filter, .. }: Fingerprint) -> Self {
        let mut previous = 0;
        let steps = marks.iter().map(|mark| mark.line.abs_diff(std::mem::replace(&mut previous, mark.line)));
        let bytes = marks.iter().flat_map(|mark| mark.bits.to_le_bytes().into_iter().take(SAVED_BYTES));
        Self { steps: steps.collect(), hashes: hex::encode(bytes.collect::<Vec<_>>()), size, is_open, filter }
    }
}

impl TryFrom<Saved> for Fingerprint {
    type Error = &'static str;

    fn try_from(Saved { steps, hashes, size, is_open, filter }: Saved) -> Result<Self, Self::Error> {
        let bytes = hex::decode(hashes).unwrap_or_default();
        let lines = steps.iter().fold(0, |sum, step| step.saturating_add(sum));
        if bytes.len() != steps.len() * SAVED_BYTES || steps.contains(&0) || !(1..1 << 53).contains(&lines) {
            return Err("a log's fingerprint cannot be read");
        }
        let mut line = 0;
        let marks = steps.iter().zip(bytes.as_chunks::<SAVED_BYTES>().0).map(|(step, bytes)| {
            line += step.cast_signed();
            Mark { line, bits: bytes.iter().rfold(0, |bits, byte| bits << 8 | u64::from(*byte)) }
        });
        Ok(Self { marks: marks.collect(), size, is_open, filter, name: None })
    }
}
