//! Tells a name from an ordinary word by the way that it is written.

use std::ops::Range;

use super::legal_forms::is_legal_form;
use super::ordinary_words::{AFTER_A_SUBJECT, ORDINARY_WORDS};
use super::prose::Prose;

/// How much the way that some words are written suggests a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Style {
    LowerCase,
    /// Capitalised where any word would be: in a heading, or first in a sentence.
    Opening,
    /// Capitalised inside a sentence.
    Name,
    /// Capitalised, and the whole of a bold span, a link's label, a table cell or a numbered heading.
    SetOff,
}

pub(super) fn style(prose: &Prose, tokens: &Range<usize>) -> Style {
    let word = |index: usize| prose.words(&(index..index + 1));
    let first = tokens.start + usize::from(word(tokens.start) == "the" && tokens.len() > 1);
    let is_capitalised = |index: usize| word(index).contains(|c: char| c.is_uppercase() || c.is_numeric());
    if !is_capitalised(first) || !prose.words(tokens).contains(char::is_uppercase) {
        return Style::LowerCase;
    }
    let (before, after) = prose.around(tokens);
    if is_set_off(before, after) {
        return Style::SetOff;
    }
    // A heading is short, so the search for the start of the line can be too.
    let line_start = before.bytes().rev().take(120).take_while(|&byte| byte != b'\n').last();
    let follows_word =
        before.trim_end_matches([' ', '*']).ends_with(|c: char| c.is_alphanumeric() || c == ',');
    let ends_in_capital = tokens.len() > 1 && is_capitalised(tokens.end - 1);
    if line_start != Some(b'#') && (follows_word || ends_in_capital) { Style::Name } else { Style::Opening }
}

/// Whether one word, which might be an ordinary one, is used as a name: "Try Table" and "Table sells lamps",
/// but neither "Table lamps are" nor "Table Mountain".
pub(super) fn stands_as_name(prose: &Prose, token: &Range<usize>) -> bool {
    let word = prose.words(token);
    let next = prose.tokens.get(token.end).filter(|next| next.is_word() && !next.folded.starts_with('\''));
    let next =
        next.filter(|next| !prose.text[prose.tokens[token.start].span.end..next.span.start].contains('\n'));
    let next = next.map(|next| &prose.text[next.span.clone()]);
    let has_inner_capital = word.chars().skip(1).any(char::is_uppercase);
    if has_inner_capital || !word.contains(char::is_lowercase) || next.is_some_and(is_legal_form) {
        return true;
    }
    match style(prose, token) {
        Style::LowerCase => false,
        Style::SetOff => true,
        Style::Name => next.is_none_or(|next| !next.starts_with(char::is_uppercase) || is_ordinary(next)),
        Style::Opening => {
            !is_ordinary(word)
                && next.is_none_or(|next| AFTER_A_SUBJECT.split_whitespace().any(|verb| verb == next))
        }
    }
}

pub(super) fn is_ordinary(word: &str) -> bool {
    ORDINARY_WORDS.split_whitespace().any(|common| common.eq_ignore_ascii_case(word))
}

fn is_set_off(before: &str, after: &str) -> bool {
    let numbered = before.strip_suffix(". ").or_else(|| before.strip_suffix(") "));
    let numbered = numbered.map(|number| number.trim_end_matches(|c: char| c.is_ascii_digit()));
    let after = after.trim_start_matches([':', '®', '™']);
    let ends_heading =
        after.is_empty() || after.trim_start_matches(' ').starts_with(['\r', '\n', '–', '—', '(']);
    (numbered.unwrap_or(before).ends_with("**") && after.starts_with("**"))
        || (before.ends_with('[') && after.starts_with("]("))
        || (before.trim_end_matches(' ').ends_with('|') && after.trim_start_matches(' ').starts_with('|'))
        || (numbered.is_some_and(|before| before.ends_with("# ")) && ends_heading)
}
