//! How alike two names are.

use foldhash::HashSet;

use crate::words::{Folded, is_unspaced};

/// Names are compared by their start, which bounds the work on any input.
const MAX_NAME_CHARS: usize = 240;

/// The words of a name. In scripts without spaces each character is a word.
#[derive(Clone, Debug, Default)]
pub(crate) struct Name(HashSet<String>);

impl Name {
    pub(crate) fn new(text: &str) -> Self {
        let folded = Folded::new(&text.chars().take(MAX_NAME_CHARS).collect::<String>());
        Self(folded.words().flat_map(|word| word.split_inclusive(is_unspaced)).map(str::to_owned).collect())
    }

    fn shared(&self, other: &Self) -> usize {
        self.0.intersection(&other.0).count()
    }

    /// The percentage of the shorter name that the longer one holds.
    pub(crate) fn overlap(&self, other: &Self) -> usize {
        (100 * self.shared(other)).checked_div(self.0.len().min(other.0.len())).unwrap_or(0)
    }

    /// The percentage of both names that they share.
    pub(crate) fn likeness(&self, other: &Self) -> usize {
        (200 * self.shared(other)).checked_div(self.0.len() + other.0.len()).unwrap_or(0)
    }
}
