//! Finds the configured sellers' names in prose.
//!
//! A name is compared by its letters, so accents, spaces, punctuation and a legal form may differ. The
//! further a text is from the configured spelling, the more it has to look like a name.

use std::collections::HashMap;
use std::ops::Range;

use super::legal_forms::without_legal_form;
use super::prose::Prose;
use super::script::{compatible, fold, unaccented, with_umlauts_spelt_out};
use super::style::{is_ordinary, stands_as_name};
use crate::Seller;

/// Punctuation inside a name that a writer may leave out.
const OPTIONAL_MARKS: &str = ".,'!?:/-–—\"“”()·・";
/// Short words after which a point does not end a sentence.
const ABBREVIATIONS: [&str; 7] = ["dr", "mr", "mrs", "ms", "mt", "st", "ste"];

/// One spelling of a seller's name.
struct Name {
    seller: usize,
    /// Its words as one string, in lower case and without accents.
    letters: String,
    /// Where in `letters` each word but the first starts.
    breaks: Vec<usize>,
    /// The optional punctuation, each with its place in `letters`.
    marks: Vec<(usize, String)>,
    /// Its words as one string, as configured.
    written: String,
    exact_case: bool,
    /// It is the configured name less its legal form.
    is_shortened: bool,
}

/// Every name of some sellers, by its first letter.
pub(super) struct Names(HashMap<char, Vec<Name>>);

impl Names {
    pub fn new(sellers: &[&Seller]) -> Self {
        let mut names: HashMap<_, Vec<_>> = HashMap::new();
        for (index, seller) in sellers.iter().enumerate() {
            for (spelling, is_shortened) in seller.names().flat_map(|name| spellings(name, seller.exact_case))
            {
                let Some(name) = Name::new(&spelling) else { continue };
                let name = Name { seller: index, exact_case: seller.exact_case, is_shortened, ..name };
                if let Some(first) = name.letters.chars().next() {
                    names.entry(first).or_default().push(name);
                }
            }
        }
        Self(names)
    }

    /// Each place that names a seller, as its index and the tokens. Where names overlap, the longest wins,
    /// and then the one that is spelt as configured.
    pub fn find(&self, prose: &Prose) -> Vec<(usize, Range<usize>)> {
        let mut found = Vec::new();
        let mut start = 0;
        while let Some(token) = prose.tokens.get(start) {
            let opening = unaccented(&token.folded);
            let candidates =
                opening.chars().next().and_then(|first| self.0.get(&first)).into_iter().flatten();
            let possible =
                candidates.filter(|name| !token.folded.is_ascii() || name.letters.starts_with(&*opening));
            match possible.filter_map(|name| Some((name.find_at(prose, start)?, name.seller))).max() {
                Some(((end, _), seller)) => {
                    found.push((seller, start..end));
                    start = end;
                }
                None => start += 1,
            }
        }
        found
    }
}

/// The forms of a configured name to look for, each with whether its legal form was dropped.
fn spellings(name: &str, exact_case: bool) -> Vec<(String, bool)> {
    let mut all = Vec::new();
    for (form, is_shortened) in [(name, false)].into_iter().chain(without_legal_form(name).zip(Some(true))) {
        // A name such as Booking.com is one token in lower case and three with a capital.
        let cases = (!exact_case && form.contains('.')).then(|| [form.to_lowercase(), form.to_uppercase()]);
        let forms = [form.to_owned()].into_iter().chain(with_umlauts_spelt_out(form));
        all.extend(forms.chain(cases.into_iter().flatten()).map(|form| (form, is_shortened)));
    }
    all
}

/// Whether a text could ever name `name`, which is not so for an address.
pub(crate) fn is_matchable(name: &str) -> bool {
    Name::new(name).is_some()
}

impl Name {
    fn new(spelling: &str) -> Option<Self> {
        let prose = Prose::new(spelling.strip_prefix("www.").unwrap_or(spelling));
        let (mut letters, mut breaks, mut marks) = (String::new(), Vec::new(), Vec::new());
        for token in &prose.tokens {
            if token.folded.is_empty() {
                return None;
            } else if OPTIONAL_MARKS.contains(&token.folded) {
                marks.push((letters.len(), token.folded.clone()));
            } else {
                breaks.extend((!letters.is_empty()).then_some(letters.len()));
                letters.push_str(&unaccented(&token.folded));
            }
        }
        let written = written(&prose, 0..prose.tokens.len());
        let name =
            Self { seller: 0, letters, breaks, marks, written, exact_case: false, is_shortened: false };
        (!name.letters.is_empty()).then_some(name)
    }

    /// Where the name ends if it starts at this token, and whether it is spelt as configured.
    fn find_at(&self, prose: &Prose, start: usize) -> Option<(usize, bool)> {
        let (end, breaks) = self.spell(prose, start)?;
        let tokens = start..end;
        let seen = written(prose, tokens.clone());
        if self.exact_case && unaccented(&seen) != unaccented(&self.written) {
            return None;
        }
        let is_lower_case = seen.contains(char::is_lowercase) && !seen.contains(char::is_uppercase);
        let has_other_accents = fold(&seen) != fold(&self.written);
        let is_joined = self.breaks.iter().any(|own| !breaks.iter().any(|(at, _)| at == own));
        let mut splits = breaks.iter().filter(|(at, _)| !self.breaks.contains(at)).peekable();
        let is_split = splits.peek().is_some();
        let is_one_word = breaks.is_empty();

        // "Rose" is not named in "rosé", nor "Green Tea Ltd" in "green tea".
        if is_lower_case && (is_joined || is_split || self.is_shortened || (has_other_accents && is_one_word))
        {
            return None;
        }
        // "U.S." is not named in "Us".
        let is_initials = self.breaks.len() + 1 == self.letters.chars().count();
        if is_joined && is_initials && seen.contains(char::is_lowercase) {
            return None;
        }
        if is_one_word && (is_joined || self.is_shortened) && !stands_as_name(prose, &tokens) {
            return None;
        }
        let is_as_configured = !(is_joined || is_split || has_other_accents || self.is_shortened);
        splits.all(|&(_, token)| may_split_before(prose, token)).then_some((end, is_as_configured))
    }

    /// Follows the name's letters through the tokens. Gives the end, and for each word but the first its
    /// place in the letters and its token.
    fn spell(&self, prose: &Prose, start: usize) -> Option<(usize, Vec<(usize, usize)>)> {
        let (mut at, mut breaks) = (0, Vec::new());
        for (index, token) in prose.tokens.iter().enumerate().skip(start).take(2 * self.letters.len() + 2) {
            if token.folded.is_empty() {
                return None;
            }
            if OPTIONAL_MARKS.contains(&token.folded) {
                let is_own = self.marks.iter().any(|(place, mark)| *place == at && *mark == token.folded);
                if at > 0 && (is_own || is_inner_mark(prose, index)) {
                    continue;
                }
                return None;
            }
            let fits = |word: &str| {
                let word = unaccented(word);
                (!word.is_empty() && self.letters[at..].starts_with(&*word)).then(|| word.len())
            };
            let length = with_umlauts_spelt_out(&token.folded).and_then(|word| fits(&word));
            let length = length.or_else(|| fits(&token.folded))?;
            breaks.extend((at > 0).then_some((at, index)));
            at += length;
            if at == self.letters.len() {
                return Some((index + 1, breaks));
            }
        }
        None
    }
}

/// The words among some tokens as one string, in their own letter case. "And" has none of its own.
fn written(prose: &Prose, tokens: Range<usize>) -> String {
    let word = |index: usize| match &*prose.tokens[index].folded {
        "and" => "and".to_owned(),
        mark if OPTIONAL_MARKS.contains(mark) => String::new(),
        _ => compatible(prose.words(&(index..index + 1))).replace('\'', ""),
    };
    tokens.map(word).collect()
}

/// Whether this punctuation belongs inside a name, as in "J.P.", "Dr. Leaf" and "L'Oréal".
fn is_inner_mark(prose: &Prose, index: usize) -> bool {
    let before = &prose.tokens[index - 1].folded;
    let (text_before, text_after) = prose.around(&(index..index + 1));
    let is_tight =
        text_before.ends_with(char::is_alphanumeric) && text_after.starts_with(char::is_alphanumeric);
    match &*prose.tokens[index].folded {
        "." => {
            let is_initial = before.chars().count() == 1 && text_before.ends_with(char::is_uppercase);
            is_initial || ABBREVIATIONS.contains(&&**before)
        }
        "'" | "·" | "・" | "/" => is_tight,
        _ => false,
    }
}

/// Whether a text may start a new word at this token where the configured name runs on. "Bright Loom" and
/// "Wal-mart" may; "No table" for "Notable" and "She'll" for "Shell" may not.
fn may_split_before(prose: &Prose, token: usize) -> bool {
    let previous = &prose.tokens[token - 1];
    let gap = &prose.text[previous.span.end..prose.tokens[token].span.start];
    let word = prose.words(&(token..token + 1));
    match &*prose.tokens[token].folded {
        _ if gap.contains('\n') => false,
        "'s" => !is_ordinary(&previous.folded),
        "and" => true,
        clitic if clitic.starts_with('\'') => false,
        _ if !gap.contains(char::is_whitespace) => true,
        _ if previous.folded.len() == 2 && is_ordinary(&previous.folded) => false,
        _ => !word.starts_with(char::is_lowercase),
    }
}
