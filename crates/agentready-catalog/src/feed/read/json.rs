//! Cuts JSON into its products, so that a broken one cannot swallow the next.

use serde_json::{Map, Value};

use super::window::Window;
use crate::Error;
use crate::feed::finding::{Code, Finding};

/// The members that hold a document's list of products.
const LIST_NAMES: [&[u8]; 2] = [b"\"products\"", b"\"items\""];

pub type Object = Map<String, Value>;

/// An object with its line, or why it is none.
pub type Parsed = (u64, Result<Object, Finding>);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Json {
    /// An object on each line.
    Lines,
    /// Objects one after the other, each on any number of lines.
    Objects,
    /// Before a list of objects, or after one, since the pages of an API may be saved into one file.
    BeforeList,
    InList,
}

impl Json {
    pub fn recognise(head: &str) -> Self {
        let is_object =
            |line: &str| line.starts_with('{') && line.trim_end().trim_end_matches(',').ends_with('}');
        if list_start(head.as_bytes()).is_some() {
            Self::BeforeList
        } else if head.trim_start().lines().take(3).any(is_object)
            || !head.trim_end().ends_with('}') && !head.contains('\n')
        {
            Self::Lines
        } else {
            Self::Objects
        }
    }

    pub fn next(&mut self, window: &mut Window<'_>) -> Result<Option<Parsed>, Error> {
        loop {
            let is_filler = |byte: &u8| byte.is_ascii_whitespace() || *byte == b',';
            let Some(start) = window.find(|bytes| bytes.iter().position(|byte| !is_filler(byte)))? else {
                let was_in_list = std::mem::replace(self, Self::BeforeList) == Self::InList;
                let fault = || super::cut_short(window.line(), "The JSON ends before its list is closed.");
                return Ok(was_in_list.then(|| (window.line(), Err(fault()))));
            };
            window.consume(start);
            let length = match *self {
                Self::Lines => window.end_of_line(0)?,
                Self::BeforeList => {
                    let Some(start) = window.find(list_start)? else { return Ok(None) };
                    window.consume(start);
                    *self = Self::InList;
                    continue;
                }
                Self::InList if window.bytes().starts_with(b"]") => {
                    window.consume(1);
                    *self = Self::BeforeList;
                    continue;
                }
                Self::InList | Self::Objects => window.find(value_length)?.unwrap_or(window.bytes().len()),
            };
            let (line, text) = (window.line(), window.bytes()[..length].trim_ascii_end());
            let parsed = serde_json::from_slice(text.strip_suffix(b",").unwrap_or(text));
            window.consume(length);
            return Ok(Some((line, parsed.map_err(|cause| broken(&cause, line)))));
        }
    }
}

fn broken(cause: &serde_json::Error, line: u64) -> Finding {
    let cause_text = cause.to_string();
    let reason = cause_text.split(" at line ").next().unwrap_or_default();
    let message = format!("The item is not a valid JSON object, so it was not checked: {reason:.100}.");
    let fix = "Write each item with a JSON library, which escapes its quotes and line breaks.";
    Finding::new(Code::Malformed, message, fix).on_line(line + (cause.line() as u64).saturating_sub(1))
}

/// The offset after the `[` that opens a list of products: at the top, or under one of [`LIST_NAMES`].
fn list_start(bytes: &[u8]) -> Option<usize> {
    let (mut depth, mut name) = (0_usize, &bytes[..0]);
    for (at, token) in tokens(bytes) {
        match token {
            b"[" if depth == 0 && is_list_of_objects(&bytes[at + 1..]) && name.is_empty() => {
                return Some(at + 1);
            }
            b"[" if depth == 1 && LIST_NAMES.contains(&name) => return Some(at + 1),
            b"[" | b"{" => depth += 1,
            b"]" | b"}" => (depth, name) = (depth.saturating_sub(1), &bytes[..0]),
            _ => name = token,
        }
    }
    None
}

fn is_list_of_objects(inside: &[u8]) -> bool {
    matches!(inside.trim_ascii_start().first(), Some(b'{' | b']'))
}

/// The length of the object that `bytes` starts with, or of anything else up to the next object.
fn value_length(bytes: &[u8]) -> Option<usize> {
    if !bytes.starts_with(b"{") {
        return memchr::memchr2(b'{', b']', &bytes[1..]).map(|at| at + 1);
    }
    let (mut objects, mut lists) = (0_usize, 0_usize);
    tokens(bytes).find_map(|(at, token)| {
        match token {
            // An object in the place of a member's name is the next item, after one that lacks its brace.
            b"{" if (objects, lists) == (1, 0) && !bytes[..at].trim_ascii_end().ends_with(b":") => {
                return Some(at);
            }
            b"{" => objects += 1,
            b"}" => objects -= 1,
            b"[" => lists += 1,
            b"]" => lists = lists.saturating_sub(1),
            _ => {}
        }
        (objects == 0).then_some(at + 1)
    })
}

/// Each bracket and each string, with its offset.
fn tokens(bytes: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let mut from = 0;
    std::iter::from_fn(move || {
        let at = from + bytes[from..].iter().position(|byte| b"\"[]{}".contains(byte))?;
        from = if bytes[at] == b'"' { string_end(bytes, at + 1)? } else { at + 1 };
        Some((at, &bytes[at..from]))
    })
}

/// The offset after a string. A quote that no punctuation follows, as in `"12" pan"`, is taken as part of it.
fn string_end(bytes: &[u8], mut from: usize) -> Option<usize> {
    loop {
        let at = from + memchr::memchr2(b'"', b'\\', bytes.get(from..)?)?;
        from = at + if bytes[at] == b'\\' { 2 } else { 1 };
        if bytes[at] == b'"' && b",:]}".contains(bytes[from..].trim_ascii_start().first()?) {
            return Some(from);
        }
    }
}
