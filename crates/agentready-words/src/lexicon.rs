//! Asks a folded text for the phrases of one list, or of several with a meaning each.

use std::cmp::Reverse;

use crate::Folded;

/// One of the [`lists`](crate::lists), or several that compete, each with its meaning.
///
/// ```
/// use agentready_words::lists::stock;
/// use agentready_words::{Folded, Lexicon};
///
/// const CAN_BUY: Lexicon<bool> = Lexicon::new(&[(true, stock::IN_STOCK), (false, stock::OUT_OF_STOCK)]);
/// assert_eq!(CAN_BUY.longest(&Folded::new("Nicht auf Lager")), Some(false));
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Lexicon<T: 'static = ()>(Rows<T>);

#[derive(Debug, Clone, Copy)]
enum Rows<T: 'static> {
    One(u16, T),
    Several(&'static [(T, Lexicon)]),
}

/// A phrase found in a [`Folded`] text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hit<T> {
    /// The meaning of its list.
    pub meaning: T,
    /// Its first byte in the folded text.
    pub start: usize,
    /// The byte after its last.
    pub end: usize,
}

impl Lexicon {
    /// Its folded phrases in all languages, without their marks, for a search that runs somewhere else.
    pub fn phrases(self) -> impl Iterator<Item = &'static str> {
        crate::index::phrases()
            .filter(move |&(list, _)| self.row_of(list).is_some())
            .map(|(_, phrase)| phrase)
    }

    pub(crate) const fn list(number: u16) -> Self {
        Self(Rows::One(number, ()))
    }
}

impl<T: Copy> Lexicon<T> {
    /// Gives lists a meaning each. Of two lists that hold the same phrase, the earlier comes first.
    pub const fn new(rows: &'static [(T, Lexicon)]) -> Self {
        Self(Rows::Several(rows))
    }

    /// Whether `text` holds any phrase.
    pub fn is_in(&self, text: &Folded) -> bool {
        self.ranked(text).next().is_some()
    }

    /// The meaning of a phrase that is the whole of `text`.
    pub fn whole(&self, text: &Folded) -> Option<T> {
        let whole = self.ranked(text).filter(|(hit, _)| hit.end - hit.start == text.as_str().len());
        whole.min_by_key(|&(_, row)| row).map(|(hit, _)| hit.meaning)
    }

    /// The meaning of the longest phrase in `text`; the earlier one of two as long.
    pub fn longest(&self, text: &Folded) -> Option<T> {
        let longest =
            self.ranked(text).min_by_key(|&(hit, row)| (Reverse(hit.end - hit.start), hit.start, row));
        longest.map(|(hit, _)| hit.meaning)
    }

    /// The phrases of `text` in order, without those inside a longer one: "not in stock" hides "in stock".
    pub fn hits(&self, text: &Folded) -> Vec<Hit<T>> {
        let mut hits: Vec<_> = self.ranked(text).collect();
        hits.sort_by_key(|&(hit, row)| (hit.start, Reverse(hit.end), row));
        hits.dedup_by(|(next, _), (kept, _)| {
            next.end <= kept.end && (next.start, next.end) != (kept.start, kept.end)
        });
        hits.into_iter().map(|(hit, _)| hit).collect()
    }

    /// Every phrase of `text`, also those inside another, ordered by where they start.
    pub fn overlapping<'a>(&self, text: &'a Folded) -> impl Iterator<Item = Hit<T>> + use<'a, T> {
        self.ranked(text).map(|(hit, _)| hit)
    }

    /// Each hit with the number of its row.
    fn ranked<'a>(self, text: &'a Folded) -> impl Iterator<Item = (Hit<T>, usize)> + use<'a, T> {
        text.found().iter().filter_map(move |found| {
            let (row, meaning) = self.row_of(found.list)?;
            Some((Hit { meaning, start: found.start, end: found.end }, row))
        })
    }

    pub(crate) fn row_of(self, list: u16) -> Option<(usize, T)> {
        match self.0 {
            Rows::One(own, meaning) => (own == list).then_some((0, meaning)),
            Rows::Several(rows) => {
                let row = rows.iter().position(|(_, lists)| lists.row_of(list).is_some())?;
                Some((row, rows[row].0))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lists::{link, stock};

    const SAMPLE: Lexicon<u8> =
        Lexicon::new(&[(1, stock::IN_STOCK), (1, link::CART), (1, link::SHIPPING), (2, stock::OUT_OF_STOCK)]);

    fn meanings(text: &str) -> Vec<u8> {
        SAMPLE.hits(&Folded::new(text)).iter().map(|hit| hit.meaning).collect()
    }

    #[test]
    fn phrases_match_whole_words_unless_marked() {
        for text in ["In Stock!", "Lieferzeiten", "Expressversand", "Bag", "今すぐカートを見るには"]
        {
            assert_eq!(meanings(text), [1], "{text}");
        }
        for text in ["in stockholm", "dropshipping", "tote bag", "カード", ""] {
            assert!(meanings(text).is_empty(), "{text}");
        }
    }

    #[test]
    fn a_longer_phrase_hides_those_inside_it() {
        assert_eq!(meanings("not in stock; shipping soon"), [2, 1]);
        assert_eq!(SAMPLE.longest(&Folded::new("shipping, not in stock")), Some(2));
        assert_eq!(SAMPLE.whole(&Folded::new("shipping, not in stock")), None);
        assert_eq!(SAMPLE.whole(&Folded::new("Not in stock")), Some(2));
    }
}
