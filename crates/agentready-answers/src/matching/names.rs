//! Finds the configured sellers' names in prose.

use std::collections::HashMap;
use std::ops::Range;

use super::prose::{Prose, Token};
use super::script::compatible;
use crate::Seller;

/// One spelling of a seller's name.
struct Name {
    seller: usize,
    words: Vec<Word>,
}

pub(super) struct Word {
    folded: String,
    /// The word as it must be written, when letter case matters.
    exact: Option<String>,
}

/// Every name of some sellers, by its first word.
pub(super) struct Names(HashMap<String, Vec<Name>>);

impl Names {
    pub fn new(sellers: &[&Seller]) -> Self {
        let mut names: HashMap<_, Vec<_>> = HashMap::new();
        for (index, seller) in sellers.iter().enumerate() {
            for name in seller.names() {
                // A name such as Booking.com is one token in lower case and three with a capital.
                let cases = (!seller.exact_case && name.contains('.'))
                    .then(|| [name.to_lowercase(), name.to_uppercase()]);
                for spelling in std::iter::once(name).chain(cases.iter().flatten()) {
                    let words = words(spelling, seller.exact_case);
                    if let Some(first) = words.first() {
                        names.entry(first.folded.clone()).or_default().push(Name { seller: index, words });
                    }
                }
            }
        }
        Self(names)
    }

    /// Each place that names a seller, as its index and the tokens. Where names overlap, the longest wins.
    pub fn find(&self, prose: &Prose) -> Vec<(usize, Range<usize>)> {
        let mut found = Vec::new();
        let mut start = 0;
        while let Some(token) = prose.tokens.get(start) {
            let candidates = self.0.get(&token.folded).into_iter().flatten();
            match candidates.filter_map(|name| Some((name.end(prose, start)?, name.seller))).max() {
                Some((end, seller)) => {
                    found.push((seller, start..end));
                    start = end;
                }
                None => start += 1,
            }
        }
        found
    }
}

impl Name {
    fn end(&self, prose: &Prose, start: usize) -> Option<usize> {
        self.words.iter().try_fold(start, |at, word| {
            let is_here = prose.tokens.get(at).is_some_and(|token| token.folded == word.folded)
                && word.exact.as_ref().is_none_or(|exact| *exact == compatible(prose.words(&(at..at + 1))));
            // "Dr. Leaf" is also written "Dr Leaf", and "Leaf, Inc" "Leaf Inc".
            if is_here { Some(at + 1) } else { matches!(&*word.folded, "." | ",").then_some(at) }
        })
    }
}

/// The tokens of a name, without punctuation at its ends that a sentence may drop or supply.
pub(super) fn words(name: &str, exact_case: bool) -> Vec<Word> {
    let name = name.trim_end_matches(['.', '!', '?', ',']).trim_start_matches(['.', ',']);
    let name = name.strip_prefix("www.").unwrap_or(name);
    let prose = Prose::new(name);
    let word = |(index, token): (usize, &Token)| Word {
        folded: token.folded.clone(),
        exact: (exact_case && token.folded != "and").then(|| compatible(prose.words(&(index..index + 1)))),
    };
    if prose.tokens.iter().any(|token| token.folded.is_empty()) {
        return Vec::new();
    }
    prose.tokens.iter().enumerate().map(word).collect()
}
