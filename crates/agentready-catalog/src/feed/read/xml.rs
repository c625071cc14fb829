//! RSS and Atom. The text is first cut into items, so that a broken one cannot swallow the next.
//!
//! Only XML's five entities and character references are resolved. A DTD is passed over unread.

use std::borrow::Cow;

use memchr::memmem;
use quick_xml::Reader;
use quick_xml::escape::{resolve_xml_entity, unescape};
use quick_xml::events::{BytesStart, Event};

use super::window::Window;
use super::{Piece, not_a_feed};
use crate::Error;
use crate::feed::Format;
use crate::feed::finding::{Code, Finding};
use crate::feed::record::{Field, Record};

const GOOGLE_NAMESPACE: &str = "http://base.google.com/ns/1.0";

pub struct Xml {
    /// `item` or `entry`.
    element: &'static str,
    root: String,
    /// The prefix that the feed gives Google's namespace, with its colon.
    prefix: String,
    is_finished: bool,
}

/// A tag of the item element, with the offset of its `<`.
enum Boundary {
    Start(usize),
    End(usize),
}

impl Xml {
    pub fn recognise(head: &str) -> Result<(Self, Format), Error> {
        let mut reader = lenient_reader(head);
        let root = loop {
            match reader.read_event() {
                Ok(Event::Start(tag) | Event::Empty(tag)) => break tag.name().as_ref().to_owned(),
                Ok(Event::Eof) | Err(_) => return Err(not_a_feed("the XML has no root element")),
                Ok(_) => {}
            }
        };
        let (element, format) = match root.as_str() {
            "rss" | "channel" | "rdf:RDF" => ("item", Format::GoogleRss),
            "feed" => ("entry", Format::GoogleAtom),
            _ if root.eq_ignore_ascii_case("html") => return Err(not_a_feed("this is a web page")),
            _ => return Err(not_a_feed(&format!("the root element is <{root:.40}>, not <rss> or <feed>"))),
        };
        let declaration =
            head.split_once(GOOGLE_NAMESPACE).and_then(|(before, _)| before.rsplit_once("xmlns:"));
        let prefix =
            declaration.and_then(|(_, rest)| rest.split_once('=')).map_or("g", |(name, _)| name.trim());
        Ok((Self { element, root, prefix: format!("{prefix}:"), is_finished: false }, format))
    }

    pub fn next(&mut self, window: &mut Window<'_>) -> Result<Option<Piece>, Error> {
        if self.is_finished {
            return Ok(None);
        }
        let start = window.find(|bytes| self.next_start(bytes))?;
        let (line, gap_length) = (window.line(), start.unwrap_or(window.bytes().len()));
        let gap = String::from_utf8_lossy(&window.bytes()[..gap_length]);
        let fault = if start.is_none() && !gap.contains(&format!("</{}", self.root)) {
            Some(super::cut_short(line, "The XML ends before its root element is closed."))
        } else if gap.contains('&') {
            self.parse(&gap, line).faults.into_iter().find(|fault| fault.feed_value().is_some())
        } else {
            None
        };
        window.consume(gap_length);
        self.is_finished = start.is_none();
        if fault.is_some() || self.is_finished {
            return Ok(fault.map(Piece::Fault));
        }

        let end = window.find(|bytes| self.next_boundary(bytes, 1))?;
        let length = match end {
            Some(Boundary::Start(at) | Boundary::End(at)) => at,
            None => window.bytes().len(),
        };
        let bytes = &window.bytes()[..length];
        let text = std::str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed);
        let mut record = self.read_item(&text, window.line());
        if !matches!(end, Some(Boundary::End(_))) {
            record.damage(unclosed(self.element, record.line));
        }
        // The rest of the last item may hold the end of the root, which is looked for next.
        window.consume(if end.is_some() { length } else { 1 });
        Ok(Some(Piece::Item(record)))
    }

    fn next_start(&self, bytes: &[u8]) -> Option<usize> {
        let mut from = 0;
        loop {
            match self.next_boundary(bytes, from)? {
                Boundary::Start(at) => return Some(at),
                Boundary::End(at) => from = at + 1,
            }
        }
    }

    /// The next start or end tag of an item that is outside comments, CDATA and the DTD.
    fn next_boundary(&self, bytes: &[u8], mut from: usize) -> Option<Boundary> {
        let is_item = |tag: &[u8]| {
            let after = tag.strip_prefix(self.element.as_bytes()).and_then(<[u8]>::first);
            after.is_some_and(|byte| *byte == b'>' || byte.is_ascii_whitespace())
        };
        loop {
            let at = from + memchr::memchr(b'<', bytes.get(from..)?)?;
            let tag = &bytes[at + 1..];
            from = at + 1;
            match tag.first()? {
                b'/' if is_item(&tag[1..]) => return Some(Boundary::End(at)),
                b'!' => from += opaque_length(tag)?,
                _ if is_item(tag) => return Some(Boundary::Start(at)),
                _ => {}
            }
        }
    }

    fn read_item(&self, text: &str, line: u64) -> Record {
        let record = self.parse(text, line);
        if !record.is_damaged {
            return record;
        }
        // A `<` that starts no tag is the commonest cause, and the item can be read without loss.
        let is_bare =
            |rest: &str| !rest.starts_with(|next: char| next.is_alphabetic() || "/!?".contains(next));
        let Some((at, _)) = text.match_indices('<').find(|(at, _)| is_bare(&text[at + 1..])) else {
            return record;
        };
        let escaped =
            text.split('<').skip(1).flat_map(|rest| [if is_bare(rest) { "&lt;" } else { "<" }, rest]);
        let mut record = self.parse(&escaped.collect::<String>(), line);
        let fault = Finding::new(Code::Malformed, "The XML has a bare < in its text.", "Write it as &lt;.");
        record.faults.push(fault.quoting("<").on_line(line + text[..at].matches('\n').count() as u64));
        record
    }

    /// Reads the direct children of the first element, since `g:shipping` holds a `g:price` of its own.
    fn parse(&self, text: &str, first_line: u64) -> Record {
        let mut record = Record::starting_at(first_line);
        let mut reader = lenient_reader(text);
        let (mut line, mut counted) = (first_line, 0);
        let mut line_at = |offset: usize| {
            let passed = text.as_bytes().get(counted..offset).unwrap_or_default();
            line += memchr::memchr_iter(b'\n', passed).count() as u64;
            counted = counted.max(offset);
            line
        };
        let mut child: Option<(BytesStart<'_>, u64)> = None;
        let (mut value, mut is_inside, mut has_bad_reference) = (String::new(), false, false);
        loop {
            let offset = reader.buffer_position() as usize;
            let mut bad_reference = None;
            match reader.read_event() {
                Ok(Event::Start(_)) if !is_inside => is_inside = true,
                Ok(Event::Start(tag)) if child.is_none() => {
                    value.clear();
                    child = Some((tag, line_at(offset)));
                }
                Ok(Event::Empty(tag)) if child.is_none() => {
                    bad_reference = keep_atom_link(&tag, line_at(offset), &mut record);
                }
                Ok(Event::Start(tag)) if tag.contains('<') => break,
                Ok(Event::End(end)) => {
                    if let Some((tag, line)) = child.take_if(|(tag, _)| tag.name() == end.name()) {
                        bad_reference = keep_atom_link(&tag, line, &mut record);
                        self.keep(tag.name().as_ref(), &value, line, &mut record);
                    }
                }
                Ok(Event::Text(part)) => {
                    bad_reference = part.starts_with('&').then(|| "&".to_owned());
                    value.push_str(&part);
                }
                Ok(Event::CData(part)) => value.push_str(&part),
                Ok(Event::GeneralRef(name)) => match (name.resolve_char_ref(), resolve_xml_entity(&name)) {
                    (Ok(Some(character)), _) => value.push(character),
                    (_, Some(resolved)) => value.push_str(resolved),
                    _ => {
                        let written = format!("&{};", &*name);
                        value.push_str(&written);
                        bad_reference = Some(written);
                    }
                },
                Ok(Event::Eof) => break,
                Err(_) => {
                    record.damage(unclosed(self.element, line_at(offset)));
                    break;
                }
                Ok(_) => {}
            }
            if let Some(written) = bad_reference.filter(|_| !has_bad_reference) {
                has_bad_reference = true;
                let field = child.as_ref().and_then(|(tag, _)| Field::named(tag.local_name().as_ref()));
                let mut fault = unresolved(&written).on_line(line_at(offset));
                fault.field = field.map(|field| field.name().into());
                record.faults.push(fault);
            }
        }
        if let Some((tag, line)) = child {
            record.damage(unclosed(tag.name().as_ref(), line));
        }
        record
    }

    /// Google's own element wins over one of RSS or Atom. Those of other namespaces are passed over.
    fn keep(&self, name: &str, value: &str, line: u64, record: &mut Record) {
        let own = name.strip_prefix(self.prefix.as_str()).or_else(|| name.strip_prefix("g:"));
        match (Field::named(own.unwrap_or(name)), own) {
            (Some(field @ (Field::Id | Field::Title | Field::Link | Field::Description)), Some(_)) => {
                record.replace(field, value, line);
            }
            (Some(field), _) => record.add_at(field, value, line),
            (None, None) if matches!(name, "summary" | "content") => {
                record.add_at(Field::Description, value, line);
            }
            (None, Some("structured_title")) => record.add_at(Field::Title, value, line),
            (None, Some("structured_description")) => record.add_at(Field::Description, value, line),
            (None, Some("variant_option")) => {
                let earlier = record.get(Field::VariantOptions).filter(|text| text.len() < 1024);
                record.replace(Field::VariantOptions, &format!("{} {value}", earlier.unwrap_or("")), line);
            }
            _ => {}
        }
    }
}

fn lenient_reader(text: &str) -> Reader<&[u8]> {
    let mut reader = Reader::from_str(text);
    let config = reader.config_mut();
    (config.allow_dangling_amp, config.allow_unmatched_ends, config.check_end_names) = (true, true, false);
    reader
}

/// How much of `tag`, which follows a `<`, is a comment, CDATA or the DTD. `None` until its end is read.
fn opaque_length(tag: &[u8]) -> Option<usize> {
    if tag.starts_with(b"!--") {
        return memmem::find(tag, b"-->");
    }
    if tag.starts_with(b"![CDATA[") {
        // A section that meets the start of another was never closed, and must not hide the items between.
        let mut brackets = memchr::memchr2_iter(b']', b'[', tag).skip(2);
        return brackets.find_map(|at| match &tag[at..] {
            [b']', b']', b'>', ..] => Some(at),
            rest if rest.starts_with(b"[CDATA[") => Some(0),
            _ => None,
        });
    }
    let end = memchr::memchr3(b'[', b'>', b'<', tag)?;
    if tag.starts_with(b"!DOCTYPE") && tag[end] == b'[' { memchr::memchr(b']', tag) } else { Some(0) }
}

/// Keeps Atom's `<link href>`. Gives the `&` that is not escaped in it, if there is one.
fn keep_atom_link(tag: &BytesStart<'_>, line: u64, record: &mut Record) -> Option<String> {
    let attribute = |name: &str| Some(tag.try_get_attribute(name).ok()??.value);
    if tag.name().as_ref() != "link" || attribute("rel").is_some_and(|relation| relation != "alternate") {
        return None;
    }
    let written = attribute("href")?;
    let address = unescape(&written);
    record.add_at(Field::Link, address.as_deref().unwrap_or(&written.replace("&amp;", "&")), line);
    address.err().map(|_| "&".to_owned())
}

fn unclosed(element: &str, line: u64) -> Finding {
    let message = format!("The element <{element:.40}> is not closed, so the item was not checked.");
    Finding::new(Code::Malformed, message, "Close it, and put any HTML inside CDATA.").on_line(line)
}

fn unresolved(written: &str) -> Finding {
    let is_name = written.len() > 2 && written[1..written.len() - 1].chars().all(char::is_alphanumeric);
    let (message, fix) = if is_name {
        ("The XML has an entity other than its own five, which was not expanded.", "Write the text itself.")
    } else {
        ("The XML has a bare &, for which a strict reader rejects the whole feed.", "Write it as &amp;.")
    };
    Finding::new(Code::Malformed, message, fix).quoting(if is_name { written } else { "&" })
}
