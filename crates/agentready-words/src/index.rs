//! Finds the phrases of every list in one pass, with the index that the build script wrote.
//!
//! The index is a hash table. A slot holds where a record starts, and a record is a phrase's length, its folded
//! spelling, and its [`Entry`]s. A phrase that may start inside a word is spelt with a `*` before it.

use crate::Languages;
use crate::entry::Entry;
use crate::fold::runs_on;
use crate::sieve::{self, Hash, STRIDE, Set};

/// The first record starts at 1, so that 0 can mark an empty slot.
static RECORDS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/records.bin"));
static SLOTS: &[u8; 3 * sieve::SLOTS] = include_bytes!(concat!(env!("OUT_DIR"), "/slots.bin"));
static SIEVE: &[u8; sieve::BYTES] = include_bytes!(concat!(env!("OUT_DIR"), "/sieve.bin"));

/// A phrase of `list` at `start..end` of a folded text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Found {
    pub(crate) list: u16,
    pub(crate) start: usize,
    pub(crate) end: usize,
}

/// Every phrase in the folded `text`, ordered by where it starts.
pub(crate) fn find(text: &str, languages: Languages) -> Vec<Found> {
    let mut search = Search { text, languages, found: Vec::new() };
    let mut is_in_word = false;
    for (start, c) in text.char_indices() {
        if (!is_in_word || runs_on(c)) && c != ' ' {
            search.walk(b"", start);
        }
        let opening = text.as_bytes()[start..].first_chunk();
        if opening.is_some_and(|opening| may_hold(Set::InnerOpenings, Hash::of_opening(opening))) {
            search.walk(b"*", start);
        }
        is_in_word = !is_boundary(c);
    }
    search.found
}

fn may_hold(set: Set, hash: Hash) -> bool {
    let (byte, bit) = hash.place_in(set);
    SIEVE[byte] >> bit & 1 == 1
}

#[inline]
fn is_boundary(neighbour: char) -> bool {
    if neighbour.is_ascii() {
        !neighbour.is_ascii_lowercase()
    } else {
        runs_on(neighbour) || !neighbour.is_alphabetic()
    }
}

/// The spelling in the record at `start`, and the bytes from its first entry on.
fn record_at(start: usize) -> Option<(&'static [u8], &'static [u8])> {
    let (&length, rest) = RECORDS.get(start..)?.split_first()?;
    rest.split_at_checked(length.into())
}

fn entries(bytes: &'static [u8]) -> impl Iterator<Item = Entry> {
    let mut has_ended = false;
    let all = bytes.as_chunks().0.iter().map(|&bytes| Entry::from_bytes(bytes));
    all.take_while(move |entry| !std::mem::replace(&mut has_ended, entry.has(Entry::LAST)))
}

struct Search<'a> {
    text: &'a str,
    languages: Languages,
    found: Vec<Found>,
}

impl Search<'_> {
    /// Finds the phrases that start at `start`, and are spelt with `mark` before them.
    #[inline(always)]
    fn walk(&mut self, mark: &[u8], start: usize) {
        let (bytes, mut hash, mut end) = (self.text.as_bytes(), Hash::of(mark), start);
        loop {
            for _ in 0..STRIDE {
                let Some(&byte) = bytes.get(end) else { return };
                (hash, end) = (hash.then(byte), end + 1);
                let may_end_word = !bytes.get(end).is_some_and(u8::is_ascii_lowercase);
                if may_hold(Set::OpenEnded, hash) | (may_end_word & may_hold(Set::Closed, hash)) {
                    self.look_up(hash, mark, start, end);
                }
            }
            if !may_hold(Set::Beginnings, hash) {
                return;
            }
        }
    }

    #[inline(never)]
    fn look_up(&mut self, hash: Hash, mark: &[u8], start: usize, end: usize) {
        let written = &self.text.as_bytes()[start..end];
        let starts = hash.slots().map(|slot| {
            let [low, middle, high] = SLOTS.as_chunks().0[slot];
            u32::from_le_bytes([low, middle, high, 0]) as usize
        });
        let is_same = |spelling: &[u8]| {
            spelling.len() == mark.len() + written.len() && spelling.iter().eq(mark.iter().chain(written))
        };
        let mut records = starts.take_while(|&start| start != 0).filter_map(record_at);
        let Some((_, first_entry)) = records.find(|(spelling, _)| is_same(spelling)) else { return };

        let ends_word = self.text.get(end..).and_then(|rest| rest.chars().next()).is_none_or(is_boundary);
        let is_whole_text = start == 0 && end == self.text.len();
        for entry in entries(first_entry) {
            let fits = match entry.has(Entry::WHOLE_TEXT) {
                true => is_whole_text,
                false => ends_word || entry.has(Entry::OPEN_END),
            };
            let found = Found { list: entry.list, start, end };
            let mut from_here = self.found.iter().rev().take_while(|earlier| earlier.start == start);
            if fits && self.languages.admit(entry) && !from_here.any(|earlier| *earlier == found) {
                self.found.push(found);
            }
        }
    }
}

/// Every phrase with the number of its list.
pub(crate) fn phrases() -> impl Iterator<Item = (u16, &'static str)> {
    let records = std::iter::successors(record_at(1), |(_, rest)| {
        record_at(RECORDS.len() - rest.len() + 4 * entries(rest).count())
    });
    records.flat_map(|(spelling, rest)| {
        let phrase = str::from_utf8(spelling).unwrap_or_default().trim_start_matches('*');
        entries(rest).map(move |entry| (entry.list, phrase))
    })
}
