//! JSON lines, read by the names of their fields.
//!
//! The scanner is our own because nginx's default escaping (`\x22`) and Latin-1 bytes are not valid JSON,
//! and because most of a line is passed over without being decoded.

use super::names::{Container, Meaning, Name, Slot};
use super::slots::{MissingHeaders, Slots};
use super::w3c::decode_agent;
use crate::text::{self, Field};
use crate::{Request, time};

/// Objects deeper than this are passed over.
const MAX_DEPTH: u8 = 4;

pub fn parse(line: &[u8]) -> Option<Slots<'_>> {
    let mut scanner = Scanner { rest: line, slots: Slots::default() };
    scanner.object(Container::Plain, &[], 0)?;
    Some(scanner.slots)
}

/// Caddy's console format: the time, the level and a message, then JSON, with tabs between.
pub fn parse_caddy_console(line: &[u8]) -> Option<Request<'_>> {
    let request = parse(&line[text::find(line, b"\t{\"")? + 1..])?.into_request()?;
    Some(Request { time: time::parse(text::split_once(line, b'\t')?.0), ..request })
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
    slots: Slots<'a>,
}

impl<'a> Scanner<'a> {
    fn object(&mut self, container: Container, parent: &[u8], depth: u8) -> Option<()> {
        self.take(b'{')?;
        while self.take(b'}').is_none() {
            let key = self.string()?;
            self.take(b':')?;
            let name = Name::new(&[if container == Container::Prefix { parent } else { &[] }, key]);
            match (self.peek()?, meaning(&name, container)) {
                (b'{', _) => self.nested(key, &name, container, depth)?,
                (_, Some(meaning)) if name.as_bytes() == b"csuseragent" => {
                    let value = decode_agent(self.value()?);
                    self.slots.offer(meaning, value);
                }
                (_, Some(meaning)) => {
                    let value = self.value()?;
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
        if inner == Container::Headers || matches!(key, b"proxy" | b"httpRequest") {
            self.slots.missing_headers = MissingHeaders::NotSent;
        }
        self.object(inner, name.as_bytes(), depth + 1)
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
    fn value(&mut self) -> Option<Field<'a>> {
        if self.take(b'[').is_none() {
            return self.scalar();
        }
        let mut joined = Field::default();
        while self.take(b']').is_none() {
            match self.peek()? {
                b'[' | b'{' => self.skip_value()?,
                _ if joined.is_empty() => joined = self.scalar()?,
                _ => joined.to_mut().extend(b", ".iter().chain(&*self.scalar()?)),
            }
            self.take(b',');
        }
        Some(joined)
    }

    fn scalar(&mut self) -> Option<Field<'a>> {
        if self.peek()? == b'"' {
            return self.string().map(text::unescape);
        }
        self.literal().map(|literal| if literal == b"null" { Field::default() } else { literal.into() })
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
                b'"' => drop(self.string()?),
                b'{' | b'[' => (depth, self.rest) = (depth + 1, &self.rest[1..]),
                b'}' | b']' => (depth, self.rest) = (depth.checked_sub(1)?, &self.rest[1..]),
                _ if depth > 0 => self.rest = &self.rest[1..],
                _ => drop(self.literal()?),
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
            _ => None,
        },
    }
}
