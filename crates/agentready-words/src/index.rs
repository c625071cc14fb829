//! Finds the phrases of every list in one pass, with the index that the build script wrote.
//!
//! The index is a finite-state transducer from a folded phrase to its first [`Entry`]. A phrase that may start
//! inside a word is stored behind a `*`.

use std::sync::LazyLock;

use fst::Streamer;
use fst::raw::{Fst, Node, Output};

use crate::Languages;
use crate::entry::Entry;
use crate::fold::runs_on;

static PHRASES: LazyLock<Option<Fst<&[u8]>>> =
    LazyLock::new(|| Fst::new(&include_bytes!(concat!(env!("OUT_DIR"), "/phrases.fst"))[..]).ok());
static ENTRIES: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/entries.bin"));
/// A bit for each pair of bytes that opens a `*` phrase, which spares most letters a look-up.
static INNER_STARTS: &[u8; 256 * 32] = include_bytes!(concat!(env!("OUT_DIR"), "/inner_starts.bin"));

/// A phrase of `list` at `start..end` of a folded text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Found {
    pub(crate) list: u16,
    pub(crate) start: usize,
    pub(crate) end: usize,
}

/// Every phrase in the folded `text`, ordered by where it starts.
pub(crate) fn find(text: &str, languages: Languages) -> Vec<Found> {
    let Some(phrases) = &*PHRASES else { return Vec::new() };
    let mut search = Search { phrases, text, languages, found: Vec::new(), first_here: 0 };
    let root = (phrases.root(), Output::zero());
    let inner_root = search.step(root, b'*');
    let mut previous = None;
    for (start, c) in text.char_indices() {
        search.first_here = search.found.len();
        if c != ' ' && (is_boundary(previous) || runs_on(c)) {
            search.walk(root, start);
        }
        if let Some(inner_root) = inner_root.filter(|_| may_open_inner(&text.as_bytes()[start..])) {
            search.walk(inner_root, start);
        }
        previous = Some(c);
    }
    search.found
}

fn may_open_inner(rest: &[u8]) -> bool {
    let [first, second, ..] = *rest else { return false };
    INNER_STARTS[usize::from(first) * 32 + usize::from(second / 8)] & (1 << (second % 8)) != 0
}

fn is_boundary(neighbour: Option<char>) -> bool {
    neighbour.is_none_or(|c| runs_on(c) || !c.is_alphabetic())
}

/// A node of the index, and the output gathered on the way to it.
type State<'a> = (Node<'a>, Output);

struct Search<'a> {
    phrases: &'a Fst<&'static [u8]>,
    text: &'a str,
    languages: Languages,
    found: Vec<Found>,
    /// Where in `found` the phrases that start at the current letter begin.
    first_here: usize,
}

impl<'a> Search<'a> {
    fn step(&self, (node, output): State<'a>, byte: u8) -> Option<State<'a>> {
        let transition = node.transition(node.find_input(byte)?);
        Some((self.phrases.node(transition.addr), output.cat(transition.out)))
    }

    fn walk(&mut self, mut state: State<'a>, start: usize) {
        for (end, &byte) in (start + 1..).zip(&self.text.as_bytes()[start..]) {
            let Some(next @ (node, output)) = self.step(state, byte) else { return };
            if node.is_final() {
                self.record(output.cat(node.final_output()).value() as usize, start, end);
            }
            state = next;
        }
    }

    fn record(&mut self, first_entry: usize, start: usize, end: usize) {
        let ends_word = is_boundary(self.text.get(end..).and_then(|rest| rest.chars().next()));
        let is_whole_text = start == 0 && end == self.text.len();
        for &bytes in ENTRIES.as_chunks().0.get(first_entry..).unwrap_or_default() {
            let entry = Entry::from_bytes(bytes);
            let fits = match entry.has(Entry::WHOLE_TEXT) {
                true => is_whole_text,
                false => ends_word || entry.has(Entry::OPEN_END),
            };
            let found = Found { list: entry.list, start, end };
            if fits && self.languages.admit(entry) && !self.found[self.first_here..].contains(&found) {
                self.found.push(found);
            }
            if entry.has(Entry::LAST) {
                return;
            }
        }
    }
}

/// Every phrase with the number of its list.
pub(crate) fn phrases() -> impl Iterator<Item = (u16, &'static str)> {
    static ALL: LazyLock<Vec<(u16, String)>> = LazyLock::new(|| {
        let mut all = Vec::new();
        let Some(mut stream) = PHRASES.as_ref().map(Fst::stream) else { return all };
        while let Some((spelling, first_entry)) = stream.next() {
            let phrase = String::from_utf8_lossy(spelling);
            for &bytes in ENTRIES.as_chunks().0.get(first_entry.value() as usize..).unwrap_or_default() {
                let entry = Entry::from_bytes(bytes);
                all.push((entry.list, phrase.trim_start_matches('*').to_owned()));
                if entry.has(Entry::LAST) {
                    break;
                }
            }
        }
        all
    });
    ALL.iter().map(|(list, phrase)| (*list, phrase.as_str()))
}
