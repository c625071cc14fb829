//! An answer's text as words, with its addresses set aside.

use std::borrow::Cow;
use std::ops::Range;

use unicode_normalization::char::is_combining_mark;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::addresses::{self, Kind};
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
        let text: Cow<str> = if is_nfc(original) { original.into() } else { original.nfc().collect() };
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

    /// Those words for a report: without emphasis, and with plain spaces.
    pub fn spelling(&self, tokens: &Range<usize>) -> String {
        self.words(tokens).replace('*', "").split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// Those words with some of their line on either side.
    pub fn excerpt(&self, tokens: &Range<usize>) -> String {
        let span = self.span(tokens);
        let width = |chars: &mut dyn Iterator<Item = char>| -> usize {
            chars.take_while(|&c| c != '\n').take(EXCERPT_CONTEXT_CHARS).map(char::len_utf8).sum()
        };
        let start = span.start - width(&mut self.text[..span.start].chars().rev());
        let end = span.end + width(&mut self.text[span.end..].chars());
        let cut = |next: Option<char>| if next.is_some_and(|c| c != '\n') { "…" } else { "" };
        let (before, after) =
            (cut(self.text[..start].chars().next_back()), cut(self.text[end..].chars().next()));
        format!("{before}{}{after}", self.text[start..end].trim())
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
            '-' | '\u{2010}' | '\u{2011}' if is_joined => None,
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
    let run = |text: &str, of: Script| {
        let continues = |c| script(c) == of || c == '\u{ad}' || (is_combining_mark(c) && !is_invisible(c));
        text.find(|c| !continues(c)).unwrap_or(text.len())
    };
    let width = first.len_utf8();
    match (first, script(first)) {
        (_, of @ (Script::Spaced | Script::Katakana)) => run(text, of),
        ('&', _) if text.starts_with("&amp;") => "&amp;".len(),
        ('\'' | '’', _) => {
            let next = &text[width..width + run(&text[width..], Script::Spaced)];
            width
                + if CLITICS.iter().any(|clitic| next.eq_ignore_ascii_case(clitic)) { next.len() } else { 0 }
        }
        _ => width,
    }
}
