//! A user's own nginx `log_format` or Apache `LogFormat`.

use super::names::{Meaning, Name, Slot};
use super::slots::Slots;
use crate::{Error, Request, text, time};

#[derive(Debug, Default)]
pub struct CustomFormat {
    prefix: Vec<u8>,
    variables: Vec<Variable>,
}

#[derive(Debug)]
struct Variable {
    meaning: Option<Meaning>,
    /// The text between this variable and the next.
    suffix: Vec<u8>,
}

impl CustomFormat {
    /// Takes the format string, or the whole directive as the server's configuration has it.
    pub fn new(source: &str) -> Result<Self, Error> {
        let pattern = pattern_of(source.trim());
        let is_nginx = pattern.contains('$');
        let mut format = Self::default();
        let mut rest = pattern.as_bytes();
        while let Some((&byte, after)) = rest.split_first() {
            rest = match (byte, after) {
                (b'$', _) if is_nginx => format.push_nginx_variable(after),
                (b'%', [b'%', after @ ..]) if !is_nginx => format.push_literal(b'%', after),
                (b'%', _) if !is_nginx => format.push_apache_directive(after)?,
                (b'\\', [b't', after @ ..]) => format.push_literal(b'\t', after),
                (b'\\', [quote @ (b'"' | b'\''), after @ ..]) => format.push_literal(*quote, after),
                _ => format.push_literal(byte, after),
            };
        }
        let names_target = |variable: &Variable| {
            matches!(variable.meaning, Some((Slot::RequestLine | Slot::Target | Slot::RelativeTarget, _)))
        };
        if !format.variables.iter().any(names_target) {
            return Err(Error::option(
                "the log format has no request: it needs $request, $request_uri, $uri, %r or %U",
            ));
        }
        Ok(format)
    }

    fn push_literal<'a>(&mut self, byte: u8, rest: &'a [u8]) -> &'a [u8] {
        self.variables.last_mut().map_or(&mut self.prefix, |last| &mut last.suffix).push(byte);
        rest
    }

    /// Variables with nothing between them, as in `$uri$is_args$args` or `%U%q`, are read as one.
    fn push_variable(&mut self, meaning: Option<Meaning>) {
        match self.variables.last_mut() {
            Some(last) if last.suffix.is_empty() => {
                last.meaning = match (last.meaning, meaning) {
                    (Some((Slot::Host, _)), Some((Slot::Target, _))) => {
                        return self.variables.push(Variable { meaning, suffix: Vec::new() });
                    }
                    (first, second) => first.or(second),
                };
            }
            _ => self.variables.push(Variable { meaning, suffix: Vec::new() }),
        }
    }

    fn push_nginx_variable<'a>(&mut self, text: &'a [u8]) -> &'a [u8] {
        let (name, rest) = braced(text).unwrap_or_else(|| {
            text.split_at(
                text.iter().take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'_').count(),
            )
        });
        self.push_variable(Name::new(&[name]).meaning());
        rest
    }

    fn push_apache_directive<'a>(&mut self, text: &'a [u8]) -> Result<&'a [u8], Error> {
        let skip_modifiers =
            |text: &'a [u8]| &text[text.iter().take_while(|byte| b"<>!,0123456789".contains(byte)).count()..];
        let text = skip_modifiers(text);
        let (argument, text) = braced(text).unwrap_or((&[], text));
        let (letter, rest) = skip_modifiers(text)
            .split_first()
            .filter(|(letter, _)| letter.is_ascii_alphabetic())
            .ok_or_else(|| Error::option("the log format has a % that no directive follows"))?;
        let meaning = match letter {
            b'h' => Some((Slot::Client, 1)),
            b'a' => Some((Slot::Client, if argument.is_empty() { 2 } else { 1 })),
            b'r' => Some((Slot::RequestLine, 1)),
            b'm' => Some((Slot::Method, 1)),
            b'U' => Some((Slot::Target, 1)),
            b'q' => Some((Slot::Query, 1)),
            b's' => Some((Slot::Status, 1)),
            b'b' | b'B' => Some((Slot::Bytes, 2)),
            b'O' => Some((Slot::Bytes, 1)),
            b'v' | b'V' => Some((Slot::Host, 1)),
            b'i' => Name::new(&[b"http", argument]).meaning(),
            b't' => return Ok(self.push_apache_time(argument, rest)),
            _ => None,
        };
        self.push_variable(meaning);
        Ok(rest)
    }

    fn push_apache_time<'a>(&mut self, argument: &[u8], rest: &'a [u8]) -> &'a [u8] {
        if !argument.is_empty() {
            self.push_variable(
                (!argument.ends_with(b"_frac") && argument != b"%z").then_some((Slot::Time, 1)),
            );
            return rest;
        }
        self.push_literal(b'[', rest);
        self.push_variable(Some((Slot::Time, 1)));
        self.push_literal(b']', rest)
    }

    pub fn parse<'a>(&self, line: &'a [u8]) -> Option<Request<'a>> {
        let mut rest = line.strip_prefix(self.prefix.trim_ascii_start())?;
        let mut slots = Slots::default();
        for (index, variable) in self.variables.iter().enumerate() {
            let end = variable.end(rest, index + 1 == self.variables.len())?;
            let value = &rest[..end];
            rest = &rest[end + variable.suffix.len()..];
            match variable.meaning {
                Some((Slot::Status, _)) if text::status(value).is_none() => return None,
                Some(meaning) => slots.offer(meaning, text::unescape(value)),
                None => {}
            }
        }
        slots.into_request()
    }
}

impl Variable {
    /// Where its value ends: at the first suffix that is not escaped and not a part of the value.
    fn end(&self, text: &[u8], is_last: bool) -> Option<usize> {
        let Some(&first) = self.suffix.first() else {
            return if is_last { Some(text.len()) } else { memchr::memchr(b'/', text) };
        };
        let mut ends = memchr::memchr_iter(first, text).filter(|&at| {
            let before = &text[..at];
            text[at..].starts_with(&self.suffix)
                && before.iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 0
                && !(first == b' ' && before.ends_with(b","))
        });
        let end = ends.next()?;
        match self.meaning {
            // A time or a request line has spaces of its own.
            Some((Slot::Time, _)) if first == b' ' => {
                let longer = ends.take(2).filter(|&at| is_whole_time(&text[..at])).last();
                Some(longer.unwrap_or(end))
            }
            Some((Slot::RequestLine, _)) if self.suffix == b" " && end > 1 => ends.nth(1),
            _ => Some(end),
        }
    }
}

fn is_whole_time(text: &[u8]) -> bool {
    let last = text.rsplit(|&byte| byte == b' ').next().unwrap_or(text);
    matches!(last, [b'+' | b'-', _, _, _, _] | [_, _, b':', _, _, b':', ..]) && time::parse(text).is_some()
}

fn braced(text: &[u8]) -> Option<(&[u8], &[u8])> {
    text::split_once(text.strip_prefix(b"{")?, b'}')
}

/// The pattern in a `log_format` or `LogFormat` directive. Text that is no directive is the pattern itself.
fn pattern_of(source: &str) -> String {
    let keyword = source.split_whitespace().next().unwrap_or_default().to_ascii_lowercase();
    let is_quoted = source.starts_with('\'') || (source.starts_with('"') && source.contains("\\\""));
    if !is_quoted && keyword != "log_format" && keyword != "logformat" {
        return source.to_owned();
    }
    let (mut pattern, mut open) = (String::new(), None);
    let mut characters = source.chars();
    while let Some(character) = characters.next() {
        match (open, character) {
            (None, '"' | '\'') => open = Some(character),
            (None, _) => {}
            (Some(_), '\\') => pattern.extend([character].into_iter().chain(characters.next())),
            (Some(quote), _) if quote == character => open = None,
            (Some(_), _) => pattern.push(character),
        }
    }
    pattern
}
