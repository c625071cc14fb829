//! Finds the phrases of a table in folded text.

use std::sync::OnceLock;

use aho_corasick::{AhoCorasick, AhoCorasickKind};

use super::fold::{Folded, is_cjk};

/// Phrases with a meaning each, compiled on first use, so that one can be a `static`.
///
/// A row holds phrases parted by `|`, spelled as people write them. A phrase matches whole words,
/// except next to CJK characters. `ship*` may go on, `*korb` may end a longer word, and `=cart`
/// has to be the whole text.
pub(crate) struct Lexicon<T: 'static = ()> {
    rows: &'static [(T, &'static str)],
    compiled: OnceLock<Option<Compiled<T>>>,
}

/// A phrase found at `start..end` of the folded text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Hit<T> {
    pub(crate) meaning: T,
    pub(crate) start: usize,
    pub(crate) end: usize,
}

impl<T: Copy> Lexicon<T> {
    pub(crate) const fn new(rows: &'static [(T, &'static str)]) -> Self {
        Self { rows, compiled: OnceLock::new() }
    }

    /// Whether `text` holds any phrase.
    pub(crate) fn is_in(&self, text: &Folded) -> bool {
        self.overlapping(text).next().is_some()
    }

    /// The meaning of the longest phrase in `text`; the earlier one of two as long.
    pub(crate) fn longest(&self, text: &Folded) -> Option<T> {
        self.overlapping(text).min_by_key(|hit| std::cmp::Reverse(hit.end - hit.start)).map(|hit| hit.meaning)
    }

    /// The phrases of `text` in order, without those inside a longer one: "not in stock" hides
    /// "in stock".
    pub(crate) fn hits(&self, text: &Folded) -> Vec<Hit<T>> {
        let mut hits: Vec<_> = self.overlapping(text).collect();
        hits.sort_by_key(|hit| (hit.start, std::cmp::Reverse(hit.end)));
        hits.dedup_by(|next, kept| next.end <= kept.end && (next.start, next.end) != (kept.start, kept.end));
        hits
    }

    /// Every phrase of `text`, also those inside another.
    pub(crate) fn overlapping<'a>(&'a self, text: &'a Folded) -> impl Iterator<Item = Hit<T>> + 'a {
        let compiled = self.compiled.get_or_init(|| Compiled::new(self.rows));
        compiled.iter().flat_map(move |compiled| {
            let text = text.as_str();
            compiled.automaton.find_overlapping_iter(text).filter_map(move |found| {
                let phrase = compiled.phrases.get(found.pattern().as_usize())?;
                phrase.fits(text, found.start(), found.end()).then_some(Hit {
                    meaning: phrase.meaning,
                    start: found.start(),
                    end: found.end(),
                })
            })
        })
    }
}

struct Compiled<T> {
    automaton: AhoCorasick,
    phrases: Vec<Phrase<T>>,
}

impl<T: Copy> Compiled<T> {
    fn new(rows: &[(T, &str)]) -> Option<Self> {
        let mut patterns = Vec::new();
        let mut phrases = Vec::new();
        for &(meaning, row) in rows {
            for written in row.split('|').map(str::trim) {
                let folded = Folded::new(written);
                if folded.is_empty() {
                    continue;
                }
                phrases.push(Phrase {
                    meaning,
                    whole_text: written.starts_with('='),
                    open_start: written.starts_with('*') || folded.as_str().starts_with(is_cjk),
                    open_end: written.ends_with('*') || folded.as_str().ends_with(is_cjk),
                });
                patterns.push(folded);
            }
        }
        // A DFA would search a little faster, but take longer to build than a page takes to read.
        let automaton = AhoCorasick::builder()
            .kind(Some(AhoCorasickKind::ContiguousNFA))
            .prefilter(false)
            .build(patterns.iter().map(Folded::as_str))
            .ok()?;
        Some(Self { automaton, phrases })
    }
}

struct Phrase<T> {
    meaning: T,
    whole_text: bool,
    open_start: bool,
    open_end: bool,
}

impl<T> Phrase<T> {
    fn fits(&self, text: &str, start: usize, end: usize) -> bool {
        if self.whole_text {
            return start == 0 && end == text.len();
        }
        let before = text.get(..start).and_then(|head| head.chars().next_back());
        let after = text.get(end..).and_then(|tail| tail.chars().next());
        (self.open_start || is_boundary(before)) && (self.open_end || is_boundary(after))
    }
}

fn is_boundary(neighbour: Option<char>) -> bool {
    neighbour.is_none_or(|c| !c.is_alphabetic() || is_cjk(c))
}

#[cfg(test)]
mod tests {
    use super::*;

    static SAMPLE: Lexicon<u8> =
        Lexicon::new(&[(1, "in stock|ship*|*korb|=bag|カート"), (2, "not in stock")]);

    fn meanings(text: &str) -> Vec<u8> {
        SAMPLE.hits(&Folded::new(text)).iter().map(|hit| hit.meaning).collect()
    }

    #[test]
    fn phrases_match_whole_words_unless_marked() {
        for text in ["In Stock!", "shipping", "Warenkorb", "Bag", "カートに入れる"] {
            assert_eq!(meanings(text), [1], "{text}");
        }
        for text in ["in stockholm", "worship", "korbstuhl", "tote bag", "カード", ""] {
            assert!(meanings(text).is_empty(), "{text}");
        }
    }

    #[test]
    fn a_longer_phrase_hides_those_inside_it() {
        assert_eq!(meanings("not in stock; ships soon"), [2, 1]);
        assert_eq!(SAMPLE.longest(&Folded::new("ships, not in stock")), Some(2));
    }
}
