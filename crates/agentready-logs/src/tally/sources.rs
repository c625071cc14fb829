//! The logs that a tally was counted from, known by checksums, so that none is counted again.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::options::Filter;

/// The fingerprint of one log's text, after unpacking and decoding.
///
/// A log grows, so two copies of it may differ in length. `marks` show that one is the start of the other.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Source {
    /// The CRC-32 of the text up to the end of its first line, and up to later line ends that lie an eighth apart.
    #[serde(with = "hex_words")]
    pub marks: Vec<u32>,
    /// The length. Zero stands for a version 1 tally, whose logs are unknown: `crc` is then that of its counts.
    pub bytes: u64,
    pub crc: u32,
    /// The mark that a line feed would add, when the last line lacks one.
    pub closing: Option<u32>,
    pub filter: Filter,
}

impl Source {
    pub fn of_counts(crc: u32) -> Self {
        Self { crc, ..Self::default() }
    }

    /// Whether `other` has the same text, or is longer and agrees at every mark.
    pub fn is_start_of(&self, other: &Self) -> bool {
        if self.bytes == other.bytes || self.bytes == 0 {
            return (self.bytes, self.crc, &self.marks) == (other.bytes, other.crc, &other.marks);
        }
        let next = other.marks.get(self.marks.len()).copied().or(other.closing);
        self.bytes < other.bytes
            && other.marks.starts_with(&self.marks)
            && (self.closing.is_none() || self.closing == next)
    }
}

/// Sorted by their marks, so that the copies of one log lie together.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Sources(pub BTreeSet<Source>);

impl Sources {
    /// The logs that start as these marks say, those that end soonest first.
    pub fn starting_with<'a>(&'a self, marks: &'a [u32]) -> impl Iterator<Item = &'a Source> {
        let first = Source { marks: marks.to_vec(), ..Source::default() };
        self.0.range(first..).take_while(move |source| source.marks.starts_with(marks))
    }

    /// The logs that end before the mark that follows these.
    pub fn ending_after<'a>(&'a self, marks: &'a [u32]) -> impl Iterator<Item = &'a Source> {
        self.starting_with(marks).take_while(move |source| source.marks.len() == marks.len())
    }

    /// The longer, equal and shorter copies of a log, unless their filters kept them apart.
    pub fn copies_of<'a>(&'a self, log: &'a Source) -> impl Iterator<Item = &'a Source> {
        let shorter = (0..log.marks.len()).flat_map(|count| self.ending_after(&log.marks[..count]));
        shorter.chain(self.starting_with(&log.marks)).filter(|known| {
            (known.is_start_of(log) || log.is_start_of(known)) && known.filter.overlaps(&log.filter)
        })
    }

    /// Whether the counts of a version 1 tally are among them.
    pub fn has_unknown_logs(&self) -> bool {
        self.0.first().is_some_and(|source| source.bytes == 0)
    }
}

/// Works out a [`Source`] from text that arrives in pieces.
#[derive(Default)]
pub struct Fingerprinter {
    hasher: crc32fast::Hasher,
    pub marks: Vec<u32>,
    pub bytes: u64,
    /// The next line feed from this offset on ends a mark.
    next_mark: u64,
}

impl Fingerprinter {
    /// Takes the text up to the next mark, or all of it. Returns how many bytes that was.
    pub fn step(&mut self, text: &[u8]) -> usize {
        let quiet =
            usize::try_from(self.next_mark.saturating_sub(self.bytes)).unwrap_or(usize::MAX).min(text.len());
        let mark = memchr::memchr(b'\n', &text[quiet..]).map(|at| quiet + at + 1);
        let taken = mark.unwrap_or(text.len());
        self.hasher.update(&text[..taken]);
        self.bytes += taken as u64;
        if mark.is_some() {
            self.marks.push(self.crc());
            self.next_mark = self.bytes + self.bytes / 8;
        }
        taken
    }

    pub fn crc(&self) -> u32 {
        self.hasher.clone().finalize()
    }

    /// The source, or nothing for an empty text. `is_open` says that the last line lacks its line feed.
    pub fn finish(mut self, is_open: bool) -> Option<Source> {
        let (bytes, crc) = (self.bytes, self.crc());
        self.hasher.update(b"\n");
        let closing = (is_open && bytes >= self.next_mark).then(|| self.crc());
        (bytes > 0).then(|| Source { marks: self.marks, bytes, crc, closing, filter: Filter::default() })
    }
}

/// Marks are saved as one string, eight hexadecimal digits each.
mod hex_words {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(words: &[u32], serializer: S) -> Result<S::Ok, S::Error> {
        serializer
            .serialize_str(&hex::encode(words.iter().flat_map(|word| word.to_be_bytes()).collect::<Vec<_>>()))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<u32>, D::Error> {
        let bytes = hex::decode(String::deserialize(deserializer)?).map_err(D::Error::custom)?;
        Ok(bytes.as_chunks().0.iter().map(|word| u32::from_be_bytes(*word)).collect())
    }
}
