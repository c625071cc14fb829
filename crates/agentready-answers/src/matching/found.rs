//! Finds sellers that nobody configured: sites that an answer links and whose name its text uses.
//!
//! A name taken from a domain is often an ordinary word, so it has to be written as a name.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::ops::Range;

use super::ordinary_words::ORDINARY_WORDS;
use super::prose::Prose;
use super::script::squash_into;
use super::squashed;
use crate::Config;

const MAX_NAME_TOKENS: usize = 6;

/// How much the way that some words are written suggests a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Style {
    LowerCase,
    /// Capitalised where any word would be: in a heading, or first in a sentence.
    Opening,
    /// Capitalised inside a sentence, in bold, or as a link's label.
    Name,
}

#[derive(Default)]
struct Candidate {
    /// It is also written in lower case or is made of ordinary words, so only [`Style::Name`] counts.
    is_ambiguous: bool,
    /// Its words are part of a configured seller's name.
    is_configured: bool,
    uses: Vec<Use>,
}

struct Use {
    answer: usize,
    style: Style,
    words: String,
    is_linked: bool,
}

/// A seller found in the answers.
pub(super) struct Found {
    pub label: String,
    pub name: String,
    /// The answers that name it, and the words that each uses.
    pub mentions: BTreeMap<usize, String>,
}

pub(super) struct Finder {
    /// By the name in the site's domain.
    candidates: BTreeMap<String, Candidate>,
    prefixes: HashSet<String>,
    ordinary: HashSet<String>,
}

impl Finder {
    /// Looks for `labels`, the names in the domains of linked sites.
    pub fn new<'a>(
        labels: BTreeSet<&str>,
        config: &Config,
        questions: impl Iterator<Item = &'a str>,
    ) -> Self {
        let mut ordinary: HashSet<_> = ORDINARY_WORDS.split_whitespace().map(str::to_owned).collect();
        for topic in config.category.iter().chain(&config.market) {
            ordinary.extend(topic.split([' ', '-']).chain([&**topic]).map(squashed));
        }
        let words = questions.flat_map(|question| question.split(|c: char| !c.is_alphanumeric()));
        ordinary.extend(words.filter(|word| !word.contains(char::is_uppercase)).map(squashed));
        let is_usable = |label: &&str| label.len() > 1 && label.len() < 64 && !ordinary.contains(*label);
        let labels: Vec<_> = labels.into_iter().filter(is_usable).collect();
        let prefixes = labels.iter().flat_map(|label| (1..=label.len()).filter_map(|end| label.get(..end)));
        Self {
            prefixes: prefixes.map(str::to_owned).collect(),
            candidates: labels.iter().map(|&label| (label.to_owned(), Candidate::default())).collect(),
            ordinary,
        }
    }

    /// Notes how one answer uses the labels. `taken` holds the tokens of configured names, in order.
    pub fn read(&mut self, answer: usize, prose: &Prose, linked: &HashSet<&str>, taken: &[Range<usize>]) {
        let mut start = 0;
        while start < prose.tokens.len() && !self.candidates.is_empty() {
            let longest = [true, false].into_iter().filter_map(|and| self.label_at(prose, start, and)).max();
            let Some((end, label)) = longest else {
                start += 1;
                continue;
            };
            let tokens = start..end;
            let is_ordinary =
                prose.tokens[tokens.clone()].iter().all(|token| self.ordinary.contains(&token.folded));
            let next_taken = taken.get(taken.partition_point(|name| name.end <= start));
            let is_taken = next_taken.is_some_and(|name| name.start < end);
            let (style, is_linked) = (style(prose, &tokens), linked.contains(&*label));
            let candidate = self.candidates.entry(label).or_default();
            candidate.is_configured |= is_taken && is_linked;
            candidate.is_ambiguous |= is_ordinary || style == Style::LowerCase;
            if style != Style::LowerCase && !is_taken {
                candidate.uses.push(Use { answer, style, words: prose.spelling(&tokens), is_linked });
            }
            start = end;
        }
    }

    /// The end of the longest label that the tokens from `start` spell, with or without their "and".
    fn label_at(&self, prose: &Prose, start: usize, spell_and: bool) -> Option<(usize, String)> {
        let (mut spelt, mut longest) = (String::new(), None);
        for (index, token) in prose.tokens.iter().enumerate().skip(start).take(MAX_NAME_TOKENS) {
            let is_inside = index > start;
            if is_inside
                && (matches!(&*token.folded, "." | "'" | "+") || (token.folded == "and" && !spell_and))
            {
                continue;
            }
            squash_into(&mut spelt, &token.folded);
            if !token.is_word() || token.folded.contains('.') || !self.prefixes.contains(&spelt) {
                break;
            }
            if self.candidates.contains_key(&spelt) {
                longest = Some((index + 1, spelt.clone()));
            }
        }
        longest
    }

    /// The candidates that one answer both links and names. Every answer that names one then counts.
    pub fn finish(self) -> impl Iterator<Item = Found> {
        self.candidates.into_iter().filter_map(|(label, mut candidate)| {
            candidate.uses.retain(|used| used.style == Style::Name || !candidate.is_ambiguous);
            if candidate.is_configured || !candidate.uses.iter().any(|used| used.is_linked) {
                return None;
            }
            let mut spellings: HashMap<&str, usize> = HashMap::new();
            candidate.uses.iter().for_each(|used| *spellings.entry(&used.words).or_default() += 1);
            let name = spellings.into_iter().max_by_key(|&(words, count)| (count, words))?.0.to_owned();
            let mentions = candidate.uses.into_iter().rev().map(|used| (used.answer, used.words)).collect();
            Some(Found { label, name, mentions })
        })
    }
}

fn style(prose: &Prose, tokens: &Range<usize>) -> Style {
    let word = |index: usize| prose.words(&(index..index + 1));
    let first = tokens.start + usize::from(word(tokens.start) == "the" && tokens.len() > 1);
    let is_capitalised = |index: usize| word(index).contains(|c: char| c.is_uppercase() || c.is_numeric());
    if !is_capitalised(first) || !prose.words(tokens).contains(char::is_uppercase) {
        return Style::LowerCase;
    }
    let before = &prose.text[..prose.tokens[tokens.start].span.start];
    let after = &prose.text[prose.tokens[tokens.end - 1].span.end..];
    if (before.ends_with("**") && after.starts_with("**"))
        || (before.ends_with('[') && after.starts_with("]("))
    {
        return Style::Name;
    }
    // A heading is short, so the search for the start of the line can be too.
    let line_start = before.bytes().rev().take(120).take_while(|&byte| byte != b'\n').last();
    let follows_word =
        before.trim_end_matches([' ', '*']).ends_with(|c: char| c.is_alphanumeric() || c == ',');
    let ends_in_capital = tokens.len() > 1 && is_capitalised(tokens.end - 1);
    if line_start != Some(b'#') && (follows_word || ends_in_capital) { Style::Name } else { Style::Opening }
}
