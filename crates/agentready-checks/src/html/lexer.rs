//! Splits HTML into tags and text by the standard's rules.
//!
//! html5ever's tokenizer copies every name and value a character at a time, and compares each attribute with
//! all before it. This one returns ranges of the source. A test holds the two to the same trees.

use std::ops::Range;

use memchr::{memchr, memchr2, memmem};

use super::limit::{MAX_ATTRIBUTES, MAX_NAME_BYTES};
use super::outline::Span;
use super::{Limit, prefix};

const CDATA: &[u8] = b"<![CDATA[";

// The kinds of byte that matter inside a tag, a bit each.
const SPACE: u8 = 1;
const SLASH: u8 = 1 << 1;
const CLOSER: u8 = 1 << 2;
const EQUALS: u8 = 1 << 3;
const CAPITAL: u8 = 1 << 4;
const ENDS_NAME: u8 = SPACE | SLASH | CLOSER;

const KINDS: [u8; 256] = {
    let (mut kinds, mut byte) = ([0; 256], 0);
    while byte < u8::MAX {
        kinds[byte as usize] = match byte {
            b'/' => SLASH,
            b'>' => CLOSER,
            b'=' => EQUALS,
            b'A'..=b'Z' => CAPITAL,
            _ if byte.is_ascii_whitespace() => SPACE,
            _ => 0,
        };
        byte += 1;
    }
    kinds
};

pub(super) enum Token {
    /// Text of white space alone.
    Space,
    Text(Range<usize>),
    /// The start of a section that [`Lexer::cdata`] must read next.
    Cdata,
    /// Its attributes are the last of [`Lexer::attributes`].
    Start {
        name: Range<usize>,
        self_closing: bool,
    },
    End {
        name: Range<usize>,
    },
}

pub(super) struct Lexer<'a> {
    html: &'a str,
    bytes: &'a [u8],
    at: usize,
    /// The names and values of all tags so far.
    pub(super) attributes: Vec<(Span, Span)>,
    /// Where those of the last tag start.
    pub(super) first_attribute: usize,
    /// One of them has a capital in its name or a `&` in its value.
    pub(super) needs_decoding: bool,
}

impl<'a> Lexer<'a> {
    pub(super) fn new(html: &'a str) -> Self {
        let attributes = Vec::with_capacity(html.len() / 64);
        Self { html, bytes: html.as_bytes(), at: 0, attributes, first_attribute: 0, needs_decoding: false }
    }

    pub(super) fn position(&self) -> usize {
        self.at
    }

    /// The next token. Comments, doctypes and a tag that the end cuts off give none.
    #[inline]
    pub(super) fn next(&mut self) -> Result<Option<Token>, Limit> {
        loop {
            let start = self.at;
            match &self.bytes[start..] {
                [] => return Ok(None),
                [b'<', letter, ..] if letter.is_ascii_alphabetic() => return self.tag(1),
                [b'<', b'/', letter, ..] if letter.is_ascii_alphabetic() => return self.tag(2),
                [b'<', b'!', b'-', b'-', ..] => self.skip_comment(),
                rest if rest.starts_with(CDATA) => return Ok(Some(Token::Cdata)),
                [b'<', b'!' | b'?', ..] | [b'<', b'/', _, ..] => self.skip_past(b'>'),
                _ => {
                    self.at = skip(self.bytes, start, SPACE);
                    let Some([_, rest @ ..]) =
                        self.bytes.get(self.at..).filter(|rest| self.at == start || !rest.starts_with(b"<"))
                    else {
                        return Ok(Some(Token::Space));
                    };
                    self.at += 1 + memchr(b'<', rest).unwrap_or(rest.len());
                    return Ok(Some(Token::Text(start..self.at)));
                }
            }
        }
    }

    /// The body of an element such as `style`, in which only its own end tag is a tag.
    pub(super) fn raw_text(&mut self, tag: &str) -> Range<usize> {
        let rest = &self.bytes[self.at..];
        let length = match tag {
            "plaintext" => None,
            "script" => script_length(rest),
            _ => memchr::memchr_iter(b'<', rest).find(|&at| is_tag(&rest[at..], b"</", tag)),
        };
        let start = self.at;
        self.at += length.unwrap_or(rest.len());
        start..self.at
    }

    /// A CDATA section is text in SVG and MathML, and a comment in HTML.
    pub(super) fn cdata(&mut self, is_text: bool) -> Range<usize> {
        if !is_text {
            self.skip_past(b'>');
            return 0..0;
        }
        let start = self.at + CDATA.len();
        let end =
            memmem::find(&self.bytes[start..], b"]]>").map_or(self.bytes.len(), |length| start + length);
        self.at = self.bytes.len().min(end + 3);
        start..end
    }

    #[inline(always)]
    fn tag(&mut self, opener: usize) -> Result<Option<Token>, Limit> {
        let start = self.at + opener;
        let name = start..find(self.bytes, start + 1, ENDS_NAME);
        (self.first_attribute, self.needs_decoding) = (self.attributes.len(), false);
        self.at = name.end + 1;
        let self_closing = match self.bytes.get(name.end) {
            Some(b'>') => Some(false),
            _ => self.rest_of_tag(name.end)?,
        };
        Ok(self_closing.map(|self_closing| match opener {
            1 => Token::Start { name, self_closing },
            _ => Token::End { name },
        }))
    }

    /// Reads the attributes from `at` on. Returns whether the tag closes itself, unless the end cuts it off.
    fn rest_of_tag(&mut self, mut at: usize) -> Result<Option<bool>, Limit> {
        let bytes = self.bytes;
        loop {
            let between = at;
            at = skip(bytes, at, SPACE | SLASH);
            match bytes.get(at) {
                None => {
                    self.at = at;
                    return Ok(None);
                }
                Some(b'>') => {
                    self.at = at + 1;
                    return Ok(Some(at > between && bytes[at - 1] == b'/'));
                }
                Some(_) if self.attributes.len() - self.first_attribute == MAX_ATTRIBUTES => {
                    return Err(Limit::Attributes);
                }
                Some(_) => at = self.attribute(at),
            }
        }
    }

    /// Reads the attribute at `start`, and returns its end.
    fn attribute(&mut self, start: usize) -> usize {
        let bytes = self.bytes;
        // The first character belongs to the name, even if it is `=`.
        let mut end = find(bytes, start + usize::from(bytes[start] == b'='), ENDS_NAME | EQUALS | CAPITAL);
        if bytes.get(end).is_some_and(u8::is_ascii_uppercase) {
            self.needs_decoding = true;
            end = find(bytes, end, ENDS_NAME | EQUALS);
        }
        let (mut value, next) = match bytes[end..] {
            [b'=', b'"', ..] => self.value(end + 1),
            _ => match skip(bytes, end, SPACE) {
                after if bytes.get(after) == Some(&b'=') => self.value(skip(bytes, after + 1, SPACE)),
                after => (0..0, after),
            },
        };
        let is_named = |name: &&[u8]| bytes[start..end].eq_ignore_ascii_case(name);
        if value.len() > MAX_NAME_BYTES && [&b"class"[..], b"id"].iter().any(is_named) {
            value.end = value.start + prefix(&self.html[value.clone()], MAX_NAME_BYTES).len();
        }
        self.attributes.push((Span::new(start, end), Span::new(value.start, value.end)));
        next
    }

    /// The value at `start` without its quotes, and where the tag goes on.
    #[inline(always)]
    fn value(&mut self, start: usize) -> (Range<usize>, usize) {
        let bytes = self.bytes;
        let Some(&quote @ (b'"' | b'\'')) = bytes.get(start) else {
            let end = find(bytes, start, SPACE | CLOSER);
            self.needs_decoding |= bytes[start..end].contains(&b'&');
            return (start..end, end);
        };
        let rest = &bytes[start + 1..];
        let mut length = memchr2(quote, b'&', rest);
        if let Some(reference) = length.filter(|&at| rest[at] == b'&') {
            self.needs_decoding = true;
            length = memchr(quote, &rest[reference..]).map(|more| reference + more);
        }
        length.map_or((0..0, bytes.len()), |length| (start + 1..start + 1 + length, start + length + 2))
    }

    fn skip_past(&mut self, byte: u8) {
        self.at = memchr(byte, &self.bytes[self.at..]).map_or(self.bytes.len(), |found| self.at + found + 1);
    }

    fn skip_comment(&mut self) {
        let rest = &self.bytes[self.at..];
        // The opening dashes may close it too, as in `<!-->`.
        let closes =
            |&end: &usize| rest[..end].ends_with(b"--") || (end > 6 && rest[..end].ends_with(b"--!"));
        self.at += memchr::memchr_iter(b'>', rest).find(closes).map_or(rest.len(), |end| end + 1);
    }
}

fn is_of(byte: u8, kinds: u8) -> bool {
    KINDS[usize::from(byte)] & kinds != 0
}

/// Where the first byte of these kinds is, from `at` on.
fn find(bytes: &[u8], mut at: usize, kinds: u8) -> usize {
    while bytes.get(at).is_some_and(|&byte| !is_of(byte, kinds)) {
        at += 1;
    }
    at
}

/// Where the first byte of another kind is, from `at` on.
fn skip(bytes: &[u8], mut at: usize, kinds: u8) -> usize {
    while bytes.get(at).is_some_and(|&byte| is_of(byte, kinds)) {
        at += 1;
    }
    at
}

fn is_tag(text: &[u8], opener: &[u8], name: &str) -> bool {
    let parts = text.strip_prefix(opener).and_then(|text| text.split_at_checked(name.len()));
    parts.is_some_and(|(own, rest)| {
        own.eq_ignore_ascii_case(name.as_bytes()) && rest.first().is_some_and(|&byte| is_of(byte, ENDS_NAME))
    })
}

/// Inside `<!--`, a script may write out `<script>` and `</script>` without ending.
fn script_length(script: &[u8]) -> Option<usize> {
    let (mut at, mut in_comment, mut in_inner_script) = (0, false, false);
    loop {
        at += if in_comment { memchr2(b'<', b'>', &script[at..]) } else { memchr(b'<', &script[at..]) }?;
        let rest = &script[at..];
        if rest.starts_with(b">") && script[..at].ends_with(b"--") {
            (in_comment, in_inner_script) = (false, false);
        } else if is_tag(rest, b"</", "script") && !std::mem::take(&mut in_inner_script) {
            return Some(at);
        } else if rest.starts_with(b"<!--") {
            in_comment = true;
        } else if in_comment && is_tag(rest, b"<", "script") {
            in_inner_script = true;
        }
        at += 1;
    }
}
