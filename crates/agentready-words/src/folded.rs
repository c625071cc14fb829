//! A text made ready for the word lists.

use std::sync::OnceLock;

use crate::Languages;
use crate::fold::{fold, is_thai, is_unspaced};
use crate::index::{self, Found};

/// Text in lower case, without accents or full-width forms, with single spaces between words.
///
/// Punctuation goes, except between digits (`14:30`, `4,90`, `3-5`). `%` and currency signs become words of
/// their own. The first question about it finds the phrases of all lists, so further questions cost little.
#[derive(Debug, Clone, Default)]
pub struct Folded {
    text: String,
    languages: Languages,
    found: OnceLock<Vec<Found>>,
}

impl Folded {
    /// Folds a text in an unknown language. Where the page is at hand, [`Languages::fold`] errs less.
    pub fn new(text: &str) -> Self {
        Languages::UNKNOWN.fold(text)
    }

    /// The languages that it is read in.
    pub fn languages(&self) -> Languages {
        self.languages
    }

    /// The folded text, which the positions of a [`Hit`](crate::Hit) refer to.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Whether it has no letter, digit or currency sign.
    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    /// What stands between spaces.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.text.split_ascii_whitespace()
    }

    /// Roughly how many words there are, counting three Chinese or Japanese characters as one, and six Thai.
    pub fn word_count(&self) -> usize {
        let sixths = |c| 2 * usize::from(is_unspaced(c)) + usize::from(is_thai(c));
        let unspaced = if self.text.is_ascii() { 0 } else { self.text.chars().map(sixths).sum() };
        let spaces = self.text.bytes().filter(|&byte| byte == b' ').count();
        spaces + usize::from(!self.is_empty()) + unspaced / 6
    }

    pub(crate) fn found(&self) -> &[Found] {
        self.found.get_or_init(|| index::find(&self.text, self.languages))
    }
}

impl Languages {
    /// Folds a text that is written in these languages.
    pub fn fold(self, text: &str) -> Folded {
        Folded { text: fold(text), languages: self, found: OnceLock::new() }
    }
}

impl PartialEq for Folded {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Eq for Folded {}
