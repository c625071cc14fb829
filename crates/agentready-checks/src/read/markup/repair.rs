//! Reads JSON-LD despite the faults that templates commonly leave in it, and names them.
//!
//! It mends only what has one plausible reading. A lone quote in a string has two, so that block stays invalid.

use super::BlockState;
use super::json::{Json, MAX_DEPTH, TOO_DEEP};

/// Marks that hide a script from parsers of long ago.
const WRAPPERS: [&str; 4] = ["<![CDATA[", "]]>", "<!--", "-->"];

/// The block's values, and the faults that were mended or the limit that was met.
pub(super) fn repair(text: &str) -> Option<(Json, BlockState)> {
    let escaped = !text.contains('"') && (text.contains("&quot;") || text.contains("&#34;"));
    let text = if escaped { htmlize::unescape_attribute(text) } else { text.into() };
    let mut reader = Reader { rest: &text, faults: Vec::new(), is_too_deep: false };
    if escaped {
        reader.note("quotes written as HTML entities");
    }
    match reader.document() {
        Some(values) => Some((Json::Array(values), BlockState::Repaired(reader.faults.join(", ")))),
        None => reader.is_too_deep.then_some((Json::Null, TOO_DEEP)),
    }
}

struct Reader<'a> {
    rest: &'a str,
    faults: Vec<&'static str>,
    is_too_deep: bool,
}

impl Reader<'_> {
    fn note(&mut self, fault: &'static str) {
        if !self.faults.contains(&fault) {
            self.faults.push(fault);
        }
    }

    fn eat(&mut self, token: &str) -> bool {
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    /// Skips white space, comments and wrappers, and returns the character after them.
    fn peek(&mut self) -> Option<char> {
        loop {
            self.rest = self.rest.trim_ascii_start();
            let next = self.rest.chars().next()?;
            if WRAPPERS.iter().any(|mark| self.eat(mark)) {
                self.note("a CDATA or comment wrapper");
            } else if self.eat("//") {
                let is_wrapper =
                    WRAPPERS.iter().any(|mark| self.rest.trim_start_matches(' ').starts_with(mark));
                if !is_wrapper {
                    self.note("a comment");
                    self.rest = self.rest.split_once('\n').map_or("", |(_, rest)| rest);
                }
            } else if self.eat("/*") {
                self.note("a comment");
                self.rest = self.rest.split_once("*/").map_or("", |(_, rest)| rest);
            } else if next.is_whitespace() || next.is_control() || matches!(next, '\u{feff}' | '\u{200b}') {
                self.note("an invisible character");
                self.rest = &self.rest[next.len_utf8()..];
            } else {
                return Some(next);
            }
        }
    }

    fn document(&mut self) -> Option<Vec<Json>> {
        let mut values = Vec::new();
        while let Some(next) = self.peek() {
            if matches!(next, '{' | '[') {
                values.push(self.value(0)?);
            } else if !values.is_empty() && [",", ";", "}", "]"].iter().any(|mark| self.eat(mark)) {
                self.note("punctuation after the end");
            } else {
                return None;
            }
        }
        if values.len() > 1 {
            self.note("several values in one block");
        }
        (!values.is_empty()).then_some(values)
    }

    fn value(&mut self, depth: usize) -> Option<Json> {
        self.is_too_deep = depth > MAX_DEPTH;
        match self.peek().filter(|_| !self.is_too_deep)? {
            '{' => self.list("}", |reader| reader.entry(depth)).map(Json::Object),
            '[' => self.list("]", |reader| reader.value(depth + 1)).map(Json::Array),
            quote @ ('"' | '\'') => self.string(quote, ends_value).map(|text| Json::from_text(&text)),
            _ => self.bare_value(),
        }
    }

    fn list<T>(&mut self, closer: &str, mut member: impl FnMut(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        self.rest = &self.rest[1..];
        let (mut members, mut commas) = (Vec::new(), 0);
        loop {
            if self.peek().is_none() {
                self.note("a missing closing bracket");
                return Some(members);
            }
            if self.eat(",") {
                commas += 1;
                continue;
            }
            let closed = self.eat(closer);
            match commas.cmp(&usize::from(!closed && !members.is_empty())) {
                std::cmp::Ordering::Greater => self.note("a surplus comma"),
                std::cmp::Ordering::Less => self.note("a missing comma"),
                std::cmp::Ordering::Equal => {}
            }
            if closed {
                return Some(members);
            }
            members.push(member(self)?);
            commas = 0;
        }
    }

    fn entry(&mut self, depth: usize) -> Option<(String, Json)> {
        let key = match self.peek()? {
            quote @ ('"' | '\'') => self.string(quote, |_| true)?,
            _ => {
                self.note("a key without quotes");
                self.word()?.to_owned()
            }
        };
        self.peek()?;
        self.eat(":").then_some(())?;
        if matches!(self.peek()?, ',' | '}') {
            self.note("a missing value");
            return Some((key, Json::Null));
        }
        Some((key, self.value(depth + 1)?))
    }

    fn word(&mut self) -> Option<&str> {
        let end = self.rest.find(|c| !is_word_character(c)).unwrap_or(self.rest.len());
        let word;
        (word, self.rest) = self.rest.split_at(end);
        (!word.is_empty()).then_some(word)
    }

    fn bare_value(&mut self) -> Option<Json> {
        let word = self.word()?.to_owned();
        // A block that ends inside a number may have lost some of its digits.
        self.peek()?;
        serde_json::from_str(&word).ok().or_else(|| {
            self.note("a value without quotes");
            let is_nothing = matches!(word.as_str(), "undefined" | "NaN" | "None");
            Some(if is_nothing { Json::Null } else { Json::Scalar(word) })
        })
    }

    /// Reads to the quote at which `ends` accepts what follows. Quotes before it must come in pairs.
    fn string(&mut self, quote: char, ends: fn(&str) -> bool) -> Option<String> {
        if quote == '\'' {
            self.note("single quotes");
        }
        self.rest = &self.rest[1..];
        let (mut text, mut paired) = (String::new(), true);
        loop {
            let (plain, rest) = self.rest.split_at(self.rest.find([quote, '\\'])?);
            if plain.contains(|c| c < ' ') {
                self.note("a line break or tab inside a string");
            }
            text.push_str(plain);
            self.rest = &rest[1..];
            if rest.starts_with('\\') {
                text.push(self.escape()?);
            } else if ends(self.rest) {
                return paired.then_some(text);
            } else {
                self.note("unescaped quotes inside a string");
                text.push(quote);
                paired = !paired || quote == '\'';
            }
        }
    }

    fn escape(&mut self) -> Option<char> {
        // A surrogate pair, one code unit, or one letter.
        let lengths: &[usize] = match self.rest.chars().next()? {
            'u' => &[11, 5],
            'b' | 'f' | 'n' | 'r' | 't' | '"' | '/' | '\\' => &[1],
            _ => &[],
        };
        for &length in lengths {
            let Some((escape, rest)) = self.rest.split_at_checked(length) else { continue };
            if let Ok(character) = serde_json::from_str(&format!("\"\\{escape}\"")) {
                self.rest = rest;
                return Some(character);
            }
        }
        self.note("an invalid escape");
        let next = self.rest.chars().next()?;
        self.rest = &self.rest[next.len_utf8()..];
        Some(next)
    }
}

fn is_word_character(c: char) -> bool {
    c.is_alphanumeric() || "@_$.+-".contains(c)
}

/// Whether what follows a quote goes on as JSON, and not as the string's own text.
fn ends_value(after: &str) -> bool {
    let next = after.trim_start();
    let spaced = next.len() < after.len();
    let is_comment = |text: &str| text.starts_with("//") || text.starts_with("/*");
    match next.strip_prefix(',').map(str::trim_start) {
        Some(member) => {
            let after_word = member.trim_start_matches(is_word_character).trim_start();
            is_comment(member)
                || member.is_empty()
                || member.starts_with(['"', '\'', '{', '['])
                || after_word.starts_with([':', ',', ']', '}'])
        }
        None => {
            next.is_empty()
                || next.starts_with(['}', ']'])
                || (spaced && is_comment(next))
                || starts_with_key(next)
        }
    }
}

fn starts_with_key(text: &str) -> bool {
    let after_name = text.strip_prefix('"').map(|name| name.trim_start_matches(is_word_character));
    after_name.and_then(|rest| rest.strip_prefix('"')).is_some_and(|rest| rest.trim_start().starts_with(':'))
}
