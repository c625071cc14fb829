//! A page's text as sentences, each folded once for all the readers.

use crate::read::price::{Mention, mentions};
use crate::words::lists::time::DAYS_AND_HOURS;
use crate::words::{Folded, Languages, Lexicon};

/// Longer runs without a full stop are cut, which keeps every reader linear.
const MAX_SENTENCE_BYTES: usize = 600;
/// A heading or a table's label has no more words than this.
const LABEL_WORDS: usize = 10;
/// How many sentences after a label are taken to be about it.
const LABEL_REACH: usize = 4;

#[derive(Debug, Clone)]
pub(crate) struct Sentence {
    pub(crate) text: String,
    pub(crate) folded: Folded,
}

impl Sentence {
    pub(crate) fn has<T: Copy>(&self, words: &Lexicon<T>) -> bool {
        words.is_in(&self.folded)
    }

    pub(crate) fn is_label(&self) -> bool {
        self.folded.word_count() <= LABEL_WORDS
    }

    pub(crate) fn is_question(&self) -> bool {
        self.text.ends_with(['?', '？', '؟'])
    }

    /// Its parts between commas and semicolons, which say what a figure in them is for.
    pub(crate) fn clauses(&self) -> impl Iterator<Item = Self> {
        let parts = self.text.split(", ").flat_map(|part| part.split([';', '、', '，', '،']));
        parts.map(|text| Self { text: text.to_owned(), folded: self.folded.languages().fold(text) })
    }

    /// Whether a proper name closely follows one of `openers`, as a place does in "We deliver to the Azores".
    pub(crate) fn has_name_after(&self, openers: &Lexicon) -> bool {
        const REACH_WORDS: usize = 4;
        openers.overlapping(&self.folded).any(|opener| {
            let following = || self.folded.as_str()[opener.end..].split_whitespace().take(REACH_WORDS);
            let words = || self.text.split_whitespace();
            // A name follows no abbreviation, as "Boxes" does in "PO Boxes".
            let pairs =
                words().zip(words().skip(1)).filter(|(before, _)| before.contains(char::is_lowercase));
            let names = pairs
                .filter(|(_, word)| is_capitalised(word))
                .map(|(_, word)| self.folded.languages().fold(word));
            let is_title = !words().any(|word| word.starts_with(char::is_lowercase));
            !is_title
                && names
                    .filter(|name| !DAYS_AND_HOURS.is_in(name))
                    .any(|name| following().any(|word| name.words().next() == Some(word)))
        })
    }

    /// The amounts that have a currency.
    pub(crate) fn prices(&self) -> impl Iterator<Item = Mention> {
        mentions(&self.text).filter(|mention| mention.currency.is_some())
    }
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Prose(Vec<Sentence>);

impl Prose {
    pub(crate) fn new<'a>(lines: impl IntoIterator<Item = &'a str>) -> Self {
        Self::in_languages(Languages::UNKNOWN, lines)
    }

    pub(crate) fn in_languages<'a>(languages: Languages, lines: impl IntoIterator<Item = &'a str>) -> Self {
        let mut texts = lines.into_iter().flat_map(split).map(str::trim).peekable();
        let sentences = std::iter::from_fn(|| {
            let text = texts.next()?;
            // A price table may set the sign in a box of its own.
            let amount =
                texts.next_if(|next| matches!(text, "$" | "€" | "£") && next.starts_with(char::is_numeric));
            let text = [text, amount.unwrap_or_default()].concat();
            Some(Sentence { folded: languages.fold(&text), text })
        });
        Self(sentences.filter(|sentence| !sentence.folded.is_empty()).collect())
    }

    pub(crate) fn sentences(&self) -> &[Sentence] {
        &self.0
    }

    pub(crate) fn find<T: Copy>(&self, words: &Lexicon<T>) -> Option<&Sentence> {
        self.0.iter().find(|sentence| sentence.has(words))
    }

    /// The sentences that name `topic`, the one after each, and those under a label that names it.
    /// A sentence that names `other` is never among them, and ends a label's reach.
    pub(crate) fn about<'a>(
        &'a self,
        topic: &'a Lexicon,
        other: &'a Lexicon,
    ) -> impl Iterator<Item = &'a Sentence> {
        let mut reach = 0_usize;
        self.0.iter().filter(move |sentence| {
            if sentence.has(other) {
                reach = 0;
                return false;
            }
            if sentence.has(topic) {
                reach = if sentence.is_label() { LABEL_REACH } else { 1 };
                return true;
            }
            let within = reach > 0;
            reach = reach.saturating_sub(1);
            within
        })
    }

    /// The sentence at `index` with up to `before` and `after` neighbours.
    pub(crate) fn around(&self, index: usize, before: usize, after: usize) -> &[Sentence] {
        let end = (index + after + 1).min(self.0.len());
        self.0.get(index.saturating_sub(before)..end).unwrap_or_default()
    }
}

/// True of "Oslo", and not of "oslo", "OSLO" or "MHz".
pub(super) fn is_capitalised(word: &str) -> bool {
    let mut letters = word.chars();
    letters.next().is_some_and(char::is_uppercase) && letters.next().is_some_and(char::is_lowercase)
}

fn split(mut line: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let (sentence, rest) = line.split_at_checked(sentence_end(line))?;
        line = rest;
        (!sentence.is_empty()).then_some(sentence)
    })
}

/// "£3.95" and "4,95 €" end in a short word that is no abbreviation.
fn ends_with_amount(text: &str) -> bool {
    text.ends_with(['€', '£', '$', '%'])
        || matches!(text.as_bytes(), [.., b'.' | b',', b'0'..=b'9', b'0'..=b'9'])
}

fn sentence_end(line: &str) -> usize {
    let mut word_length = 0;
    for (index, c) in line.char_indices() {
        let end = index + c.len_utf8();
        let ends = match c {
            '。' | '！' | '？' | '؟' | '।' | '\n' => true,
            '!' | '?' => opens_sentence(&line[end..]),
            // After a short word the stop marks an abbreviation: "St. John", "3 p.m. Friday".
            '.' => (word_length > 3 || ends_with_amount(&line[..index])) && opens_sentence(&line[end..]),
            ' ' => end > MAX_SENTENCE_BYTES,
            _ => end > 2 * MAX_SENTENCE_BYTES,
        };
        if ends {
            return end;
        }
        word_length = if c.is_whitespace() || c == '.' { 0 } else { word_length + 1 };
    }
    line.len()
}

/// A capital follows, or a letter of a script that has none.
fn opens_sentence(rest: &str) -> bool {
    rest.strip_prefix(' ')
        .is_some_and(|next| next.starts_with(|c: char| c.is_alphabetic() && !c.is_lowercase()))
}
