//! JSON lines, read by the names of their fields.
//!
//! The scanner is our own because nginx's default escaping (`\x22`) and Latin-1 bytes are not valid JSON,
//! and because most of a line is passed over without being decoded.

use super::names::{Container, Meaning, Name, Slot};
use super::slots::{MissingHeaders, Slots, is_other_log};
use super::template::Value;
use crate::text::{self, Field};
use crate::{Request, time};

/// Objects deeper than this are passed over.
const MAX_DEPTH: u8 = 4;

pub fn parse(line: &[u8]) -> Option<Slots<'_>> {
    let mut scanner = Scanner::new(line);
    scanner.object(Container::Plain, &[], 0)?;
    Some(scanner.slots)
}

/// Where each value of a line lies and what it means, unless the line is too irregular for a template.
pub fn values(line: &[u8]) -> Option<(Vec<Value>, MissingHeaders)> {
    let mut scanner = Scanner { values: Some(Vec::new()), ..Scanner::new(line) };
    scanner.object(Container::Plain, &[], 0)?;
    Some((scanner.values?, scanner.slots.missing_headers))
}

/// Caddy's console format: the time, the level, the logger and a message, then JSON, with tabs between.
pub fn parse_caddy_console(line: &[u8]) -> Option<Request<'_>> {
    let request = parse(&line[text::find(line, b"\t{\"")? + 1..])?.into_request()?;
    let mut columns = line.split(|&byte| byte == b'\t');
    let time = time::parse(columns.next()?);
    Some(Request {
        time,
        is_internal: request.is_internal || columns.nth(1).is_some_and(is_other_log),
        ..request
    })
}

/// Where the string ends whose opening quote came just before `body`.
#[inline]
pub fn string_end(body: &[u8]) -> Option<usize> {
    let mut from = 0;
    loop {
        let at = from + memchr::memchr2(b'"', b'\\', body.get(from..)?)?;
        if body[at] == b'"' {
            return Some(at);
        }
        from = at + 2;
    }
}

struct Scanner<'a> {
    rest: &'a [u8],
    line_length: usize,
    slots: Slots<'a>,
    /// The values so far, when a template is being made.
    values: Option<Vec<Value>>,
}

impl<'a> Scanner<'a> {
    fn new(line: &'a [u8]) -> Self {
        Self { rest: line, line_length: line.len(), slots: Slots::default(), values: None }
    }

    fn object(&mut self, container: Container, parent: &[u8], depth: u8) -> Option<()> {
        self.take(b'{')?;
        while self.take(b'}').is_none() {
            let key = self.string()?;
            self.take(b':')?;
            let name = Name::new(&[if container == Container::Prefix { parent } else { &[] }, key]);
            match (self.peek()?, meaning(&name, container)) {
                (b'{', _) => self.nested(key, &name, container, depth)?,
                (b'[', _) if key == b"headers" && container != Container::Headers => self.header_list()?,
                (_, Some(meaning)) => {
                    let value = self.value(Some(meaning))?;
                    self.slots.offer(meaning, value);
                }
                _ => self.skip_value()?,
            }
            self.note_server(key, container);
            self.take(b',');
        }
        Some(())
    }

    fn nested(&mut self, key: &[u8], name: &Name, outer: Container, depth: u8) -> Option<()> {
        let inner = name.container().filter(|_| depth < MAX_DEPTH && outer != Container::Headers);
        let Some(inner) = inner else { return self.skip_value() };
        // Caddy, Vercel and Google Cloud leave out the headers that were not sent.
        if matches!(key, b"headers" | b"proxy" | b"httpRequest") {
            self.slots.missing_headers = MissingHeaders::NotSent;
        }
        self.object(inner, name.as_bytes(), depth + 1)
    }

    /// AWS WAF's `[{"name": …, "value": …}, …]`.
    fn header_list(&mut self) -> Option<()> {
        (self.values, self.slots.missing_headers) = (None, MissingHeaders::NotSent);
        self.take(b'[')?;
        while self.take(b']').is_none() {
            let (mut name, mut value) = (Field::default(), Field::default());
            if self.take(b'{').is_none() {
                self.skip_value()?;
            } else {
                while self.take(b'}').is_none() {
                    let key = self.string()?;
                    self.take(b':')?;
                    match key {
                        b"name" => name = self.value(None)?,
                        b"value" => value = self.value(None)?,
                        _ => self.skip_value()?,
                    }
                    self.take(b',');
                }
            }
            if let Some(meaning) = meaning(&Name::new(&[&name]), Container::Headers) {
                self.slots.offer(meaning, value);
            }
            self.take(b',');
        }
        Some(())
    }

    /// Traefik leaves out all headers by default. If it logs one as dull as `Accept`, it logs them all, and a
    /// missing agent was not sent.
    fn note_server(&mut self, key: &[u8], container: Container) {
        let missing = match key {
            b"RequestPath" => MissingHeaders::Unclear,
            b"request_X-Forwarded-Proto" | b"request_Accept" => MissingHeaders::NotSent,
            _ => return,
        };
        if container == Container::Plain {
            self.slots.missing_headers = self.slots.missing_headers.max(missing);
        }
    }

    /// A string, a number, or an array of them, whose items are joined as repeated headers are.
    fn value(&mut self, meaning: Option<Meaning>) -> Option<Field<'a>> {
        if self.take(b'[').is_none() {
            return self.scalar(meaning);
        }
        let mut joined = Field::default();
        while self.take(b']').is_none() {
            match self.peek()? {
                b'[' | b'{' => self.skip_value()?,
                _ if joined.is_empty() => joined = self.scalar(meaning)?,
                _ => joined.to_mut().extend(b", ".iter().chain(&*self.scalar(meaning)?)),
            }
            // A template cannot join items, nor stand for an array without any.
            if self.take(b',').is_some() {
                self.values = None;
            }
        }
        if joined.is_empty() {
            self.values = None;
        }
        Some(joined)
    }

    fn scalar(&mut self, meaning: Option<Meaning>) -> Option<Field<'a>> {
        Some(match self.raw_scalar(meaning)? {
            (string, true) => text::unescape(string),
            (b"null", false) => Field::default(),
            (literal, false) => literal.into(),
        })
    }

    /// A value as it is written, and whether it is a string.
    fn raw_scalar(&mut self, meaning: Option<Meaning>) -> Option<(&'a [u8], bool)> {
        let is_string = self.peek()? == b'"';
        let start = self.line_length - self.rest.len() + usize::from(is_string);
        let raw = if is_string { self.string()? } else { self.literal()? };
        if let Some(values) = &mut self.values {
            values.push(Value { at: start..start + raw.len(), is_string, meaning });
        }
        Some((raw, is_string))
    }

    fn literal(&mut self) -> Option<&'a [u8]> {
        let end = self.rest.iter().position(|byte| matches!(byte, b',' | b'}' | b']' | b' ' | b'"'))?;
        self.rest.split_off(..end).filter(|literal| !literal.is_empty())
    }

    #[inline]
    fn string(&mut self) -> Option<&'a [u8]> {
        self.take(b'"')?;
        let (string, rest) = self.rest.split_at(string_end(self.rest)?);
        self.rest = &rest[1..];
        Some(string)
    }

    fn skip_value(&mut self) -> Option<()> {
        let mut depth = 0_usize;
        loop {
            match self.peek()? {
                b'{' | b'[' => (depth, self.rest) = (depth + 1, &self.rest[1..]),
                b'}' | b']' => (depth, self.rest) = (depth.checked_sub(1)?, &self.rest[1..]),
                b',' | b':' if depth > 0 => self.rest = &self.rest[1..],
                _ => drop(self.raw_scalar(None)?),
            }
            if depth == 0 {
                return Some(());
            }
        }
    }

    #[inline]
    fn peek(&mut self) -> Option<u8> {
        self.rest = self.rest.trim_ascii_start();
        self.rest.first().copied()
    }

    #[inline]
    fn take(&mut self, byte: u8) -> Option<()> {
        (self.peek()? == byte).then(|| self.rest = &self.rest[1..])
    }
}

fn meaning(name: &Name, container: Container) -> Option<Meaning> {
    match container {
        Container::Plain | Container::Prefix => name.meaning(),
        Container::Request => name.meaning().map(|(slot, rank)| (slot, rank + 10)),
        Container::Headers => match name.as_bytes() {
            b"useragent" => Some((Slot::Agent, 10)),
            b"referer" => Some((Slot::Referer, 10)),
            b"xforwardedfor" => Some((Slot::ForwardedFor, 10)),
            b"host" => Some((Slot::Host, 10)),
            b"signatureagent" => Some((Slot::SignatureAgent, 10)),
            b"signatureinput" => Some((Slot::SignatureInput, 10)),
            b"signature" => Some((Slot::Signature, 10)),
            _ => None,
        },
    }
}
