//! Finds sellers that nobody configured: sites that an answer links and whose name its text uses.
//!
//! A name taken from a domain is often an ordinary word, so it has to be written as a name.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::ops::Range;

use super::ordinary_words::{DOMAIN_PADDING, ORDINARY_WORDS};
use super::prose::Prose;
use super::script::squash_into;
use super::squashed;
use super::style::{Style, style};
use crate::Config;

const MAX_NAME_TOKENS: usize = 6;

#[derive(Default)]
struct Candidate {
    /// The whole name in the domain, where this is that name without its padding: `jingtea` for "Jing".
    short_for: Option<String>,
    /// It is also written in lower case or is made of ordinary words, so an opening capital says nothing.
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
    /// By the letters that spell the name.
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
        let topics = config.category.iter().chain(&config.market);
        let topics: Vec<_> =
            topics.flat_map(|topic| topic.split([' ', '-']).chain([&**topic]).map(squashed)).collect();
        ordinary.extend(topics.iter().cloned());
        let words = questions.flat_map(|question| question.split(|c: char| !c.is_alphanumeric()));
        ordinary.extend(words.filter(|word| !word.contains(char::is_uppercase)).map(squashed));
        let is_usable = |label: &&str| label.len() > 1 && label.len() < 64 && !ordinary.contains(*label);
        let labels: Vec<_> = labels.into_iter().filter(is_usable).collect();
        let mut candidates: BTreeMap<_, _> =
            labels.iter().map(|&label| (label.to_owned(), Candidate::default())).collect();
        let padding: Vec<_> =
            DOMAIN_PADDING.split_whitespace().chain(topics.iter().map(String::as_str)).collect();
        let ignored: HashSet<_> = config.ignored.iter().map(|name| squashed(name)).collect();
        for label in labels {
            for short in unpadded(label, &padding).filter(is_usable).filter(|short| !ignored.contains(*short))
            {
                let candidate = || Candidate { short_for: Some(label.to_owned()), ..Candidate::default() };
                candidates.entry(short.to_owned()).or_insert_with(candidate);
            }
        }
        let prefixes =
            candidates.keys().flat_map(|label| (1..=label.len()).filter_map(|end| label.get(..end)));
        Self { prefixes: prefixes.map(str::to_owned).collect(), candidates, ordinary }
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
            let (style, runs_on) = (style(prose, &tokens), self.runs_on(prose, &tokens));
            let candidate = self.candidates.entry(label.clone()).or_default();
            let is_linked = linked.contains(&**candidate.short_for.as_ref().unwrap_or(&label));
            candidate.is_configured |= is_taken && is_linked;
            candidate.is_ambiguous |= is_ordinary || style == Style::LowerCase;
            let is_fragment = candidate.short_for.is_some() && (runs_on || style < Style::Name);
            if style != Style::LowerCase && !is_taken && !is_fragment {
                candidate.uses.push(Use { answer, style, words: prose.spelling(&tokens), is_linked });
            }
            start = end;
        }
    }

    /// Whether the tokens are only the start of a longer name, as "Leaf" is of "Leaf Lane".
    fn runs_on(&self, prose: &Prose, tokens: &Range<usize>) -> bool {
        prose.around(tokens).1.strip_prefix(' ').is_some_and(|next| next.starts_with(char::is_uppercase))
            && prose.tokens.get(tokens.end).is_some_and(|next| !self.ordinary.contains(&next.folded))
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
        let mut sellers: BTreeMap<String, Vec<Use>> = BTreeMap::new();
        for (label, mut candidate) in self.candidates {
            candidate.uses.retain(|used| used.style >= Style::Name || !candidate.is_ambiguous);
            // Part of a domain is weak evidence, so the answer that links it must set the name off.
            let least = if candidate.short_for.is_some() { Style::SetOff } else { Style::Opening };
            if !candidate.is_configured
                && candidate.uses.iter().any(|used| used.is_linked && used.style >= least)
            {
                sellers.entry(candidate.short_for.unwrap_or(label)).or_default().extend(candidate.uses);
            }
        }
        sellers.into_iter().filter_map(|(label, uses)| {
            let mut spellings: HashMap<&str, usize> = HashMap::new();
            uses.iter().for_each(|used| *spellings.entry(&used.words).or_default() += 1);
            let name = spellings.into_iter().max_by_key(|&(words, count)| (count, words))?.0.to_owned();
            let mentions = uses.into_iter().rev().map(|used| (used.answer, used.words)).collect();
            Some(Found { label, name, mentions })
        })
    }
}

/// What is left of `label` without one word of `padding` at its start or end.
fn unpadded<'a>(label: &'a str, padding: &'a [&str]) -> impl Iterator<Item = &'a str> {
    let singular = label.strip_suffix('s').unwrap_or(label);
    let stripped =
        move |word: &&str| [label.strip_prefix(word), label.strip_suffix(word), singular.strip_suffix(word)];
    padding.iter().filter(|word| word.len() > 1).flat_map(stripped).flatten()
}
