//! An answer's text as words, with its addresses set aside.

use std::borrow::Cow;
use std::ops::Range;

use unicode_normalization::char::is_combining_mark;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::addresses::{self, Kind};
use super::markup::{without_html, without_markdown};
use super::script::{Script, fold, is_invisible, script};

const EXCERPT_CONTEXT_CHARS: usize = 60;
/// What follows an apostrophe without being a word of its own.
const CLITICS: [&str; 7] = ["s", "t", "d", "m", "re", "ll", "ve"];

/// A word or a punctuation mark. Spaces, emphasis and hyphens inside a word make none.
#[derive(Debug)]
pub(super) struct Token {
    pub span: Range<usize>,
    /// Empty for an address and for the gap between paragraphs, which no name spans.
    pub folded: String,
}

impl Token {
    pub fn is_word(&self) -> bool {
        self.folded.contains(char::is_alphanumeric)
    }
}

pub(super) struct Prose<'a> {
    pub text: Cow<'a, str>,
    pub tokens: Vec<Token>,
}

impl<'a> Prose<'a> {
    pub fn new(original: &'a str) -> Self {
        let text = without_html(original);
        let text = if is_nfc(&text) { text } else { text.nfc().collect() };
        let mut tokens = Vec::new();
        let mut start = 0;
        for (span, kind) in addresses::find(&text) {
            push_tokens(&mut tokens, &text[..span.start], start);
            start = span.end;
            let folded = if kind == Kind::Host { fold(&text[span.clone()]) } else { String::new() };
            tokens.push(Token { span, folded });
        }
        push_tokens(&mut tokens, &text, start);
        Self { text, tokens }
    }

    /// The text that a range of tokens covers.
    pub fn words(&self, tokens: &Range<usize>) -> &str {
        &self.text[self.span(tokens)]
    }

    /// The text before those words and after them.
    pub fn around(&self, tokens: &Range<usize>) -> (&str, &str) {
        let span = self.span(tokens);
        (&self.text[..span.start], &self.text[span.end..])
    }

    /// Those words for a report: without emphasis, and with plain spaces.
    pub fn spelling(&self, tokens: &Range<usize>) -> String {
        self.words(tokens).replace('*', "").split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// Those words with some of their line on either side, as a reader sees it.
    pub fn excerpt(&self, tokens: &Range<usize>) -> String {
        let (before, after) = self.around(tokens);
        let before = without_markdown(before.rsplit('\n').next().unwrap_or_default());
        let after = without_markdown(after.split('\n').next().unwrap_or_default());
        let before = match before.char_indices().nth_back(EXCERPT_CONTEXT_CHARS) {
            Some((at, dropped)) => format!("…{}", before[at + dropped.len_utf8()..].trim_start()),
            None => before,
        };
        let after = match after.char_indices().nth(EXCERPT_CONTEXT_CHARS) {
            Some((at, _)) => format!("{}…", after[..at].trim_end()),
            None => after,
        };
        format!("{before}{}{after}", self.spelling(tokens)).trim().to_owned()
    }

    fn span(&self, tokens: &Range<usize>) -> Range<usize> {
        self.tokens[tokens.start].span.start..self.tokens[tokens.end - 1].span.end
    }
}

/// Adds the tokens of `text` from `start` on.
fn push_tokens(tokens: &mut Vec<Token>, text: &str, mut start: usize) {
    while let Some(first) = text[start..].chars().next() {
        let (before, rest) = text.split_at(start);
        let length = token_length(rest, first);
        let word = &rest[..length];
        let is_joined =
            before.ends_with(char::is_alphanumeric) && rest[length..].starts_with(char::is_alphanumeric);
        let folded = match first {
            '\n' if rest[1..].trim_start_matches([' ', '\r']).starts_with(['\n', '*']) => Some(String::new()),
            '*' | '_' | '\\' | '®' | '™' => None,
            '-' | '\u{2010}' | '\u{2011}' | '–' if is_joined => None,
            '+' if is_joined || (before.ends_with(' ') && rest[length..].starts_with(' ')) => {
                Some("and".to_owned())
            }
            '&' | '＆' => Some("and".to_owned()),
            _ if first.is_whitespace() || is_invisible(first) => None,
            _ => Some(fold(word)),
        };
        match (folded, tokens.last_mut()) {
            // "Don" is not named in "don't".
            (Some(folded), Some(last)) if folded == "'t" && last.span.end == start => {
                last.folded.push_str(&folded);
                last.span.end += length;
            }
            (folded, _) => tokens.extend(folded.map(|folded| Token { span: start..start + length, folded })),
        }
        start += length;
    }
}

fn token_length(text: &str, first: char) -> usize {
    let width = first.len_utf8();
    let rest = &text[width..];
    match (first, script(first)) {
        ('0'..='9', _) => number_length(text),
        // "3M" is not named in "$3M".
        ('$' | '€' | '£' | '¥' | '₹', _) if starts_with_digit(rest) => width + number_length(rest),
        // "Neill" is not named in "O'Neill", though "Amazon" is in "d'Amazon".
        ('O' | 'o', _) if rest.starts_with(['\'', '’']) => {
            let next = rest.trim_start_matches(['\'', '’']);
            let surname = &next[..run(next, Script::Spaced)];
            if surname.is_empty() || is_clitic(surname) {
                width
            } else {
                text.len() - next.len() + surname.len()
            }
        }
        (_, of @ (Script::Spaced | Script::Katakana)) => run(text, of),
        ('\'' | '’', _) => {
            let next = &rest[..run(rest, Script::Spaced)];
            width + if is_clitic(next) { next.len() } else { 0 }
        }
        _ => width,
    }
}

/// A number keeps its decimals and its unit, so "3M" is not named in "1.3M".
fn number_length(text: &str) -> usize {
    let mut end = run(text, Script::Spaced);
    while text[..end].ends_with(|c: char| c.is_ascii_digit())
        && text[end..].strip_prefix(['.', ',']).is_some_and(starts_with_digit)
    {
        end += 1 + run(&text[end + 1..], Script::Spaced);
    }
    end
}

fn run(text: &str, of: Script) -> usize {
    let continues = |c| script(c) == of || c == '\u{ad}' || (is_combining_mark(c) && !is_invisible(c));
    text.find(|c| !continues(c)).unwrap_or(text.len())
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}

fn is_clitic(word: &str) -> bool {
    CLITICS.iter().any(|clitic| word.eq_ignore_ascii_case(clitic))
}
