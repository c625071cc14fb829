//! The fast path for JSON lines.
//!
//! A server writes the same keys in the same order on every line. A template keeps the text between the values
//! of one line, so that the next line is read by comparing that text instead of looking up each key. A line that
//! fits no template goes to the general scanner, which gives the same result.

use std::ops::Range;

use super::MAX_LINE_BYTES;
use super::json::{self, string_end};
use super::names::Meaning;
use super::slots::{MissingHeaders, Slots};
use crate::text::{self, Field};
use crate::time::Clock;
use crate::{Request, scan};

const MAX_TEMPLATES: usize = 4;
/// After this many misses more than hits, only one line in as many is tried.
const PATIENCE: u32 = 64;

/// Where the general scanner found a value. The range of a string excludes its quotes.
pub struct Value {
    pub at: Range<usize>,
    pub is_string: bool,
    pub meaning: Option<Meaning>,
}

/// The templates of the latest lines, the newest first.
#[derive(Debug, Default)]
pub struct Templates {
    known: Vec<Template>,
    misses: u32,
}

#[derive(Debug)]
struct Template {
    steps: Vec<Step>,
    /// The text after the last value, with the line feed.
    end: Vec<u8>,
    missing_headers: MissingHeaders,
}

#[derive(Debug)]
struct Step {
    before: Vec<u8>,
    is_string: bool,
    meaning: Option<Meaning>,
}

impl Templates {
    /// Reads the line that `text` starts with into `request`, and returns the lines that follow.
    #[inline(never)]
    pub fn parse<'a>(
        &mut self,
        text: &'a [u8],
        request: &mut Request<'a>,
        clock: &mut Clock,
    ) -> Option<&'a [u8]> {
        if self.misses < PATIENCE || self.misses.is_multiple_of(PATIENCE) {
            for template in &self.known {
                let mut slots = Slots::default();
                if let Some(rest) = template.read(text, &mut slots) {
                    self.misses = self.misses.min(PATIENCE).saturating_sub(1);
                    return slots.fill(request, clock).filter(|()| !request.is_internal).and(Some(rest));
                }
            }
            if let Some(template) = Template::learn(text) {
                self.known.insert(0, template);
                self.known.truncate(MAX_TEMPLATES);
            }
        }
        self.misses = self.misses.wrapping_add(1);
        None
    }
}

impl Template {
    fn learn(text: &[u8]) -> Option<Self> {
        let line = &text[..=memchr::memchr(b'\n', text).filter(|end| *end < MAX_LINE_BYTES)?];
        let (values, missing_headers) = json::values(line)?;
        let mut done = 0;
        let step = |Value { at, is_string, meaning }| {
            let before = line[std::mem::replace(&mut done, at.end)..at.start].to_vec();
            Step { before, is_string, meaning }
        };
        let steps = values.into_iter().map(step).collect();
        Some(Self { steps, end: line[done..].to_vec(), missing_headers })
    }

    #[inline(always)]
    fn read<'a>(&self, text: &'a [u8], slots: &mut Slots<'a>) -> Option<&'a [u8]> {
        let mut rest = text;
        slots.missing_headers = self.missing_headers;
        for step in &self.steps {
            let start = scan::after(rest, &step.before)?;
            let value;
            (value, rest) = if step.is_string { string(start)? } else { literal(start)? };
            if let Some(meaning) = step.meaning {
                slots.offer(meaning, value);
            }
        }
        scan::after(rest, &self.end).filter(|rest| text.len() - rest.len() <= MAX_LINE_BYTES)
    }
}

/// A string's text, and what follows it from its closing quote on.
#[inline(always)]
fn string(text: &[u8]) -> Option<(Field<'_>, &[u8])> {
    if let Some((value, rest @ [b'"', ..])) = scan::split_before(text, [b'"', b'\\', b'\n']) {
        return Some((value.into(), rest));
    }
    let (value, rest) = text.split_at(string_end(text)?);
    memchr::memchr(b'\n', value).is_none().then(|| (text::unescape(value), rest))
}

#[inline(always)]
fn literal(text: &[u8]) -> Option<(Field<'_>, &[u8])> {
    let end =
        text.iter().position(|byte| !byte.is_ascii_alphanumeric() && !matches!(byte, b'.' | b'-' | b'+'))?;
    match text.split_at(end) {
        (b"", _) => None,
        (b"null", rest) => Some((Field::default(), rest)),
        (value, rest) => Some((value.into(), rest)),
    }
}
