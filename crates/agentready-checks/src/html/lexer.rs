//! Splits HTML into tags and text by the standard's rules.
//!
//! html5ever's tokenizer copies every name and value a character at a time, and compares each attribute with
//! all before it. This one returns ranges of the source. A test holds the two to the same trees.

use std::ops::Range;

use memchr::{memchr, memchr2, memmem};

use super::Limit;
use super::limit::MAX_ATTRIBUTES;

const CDATA: &[u8] = b"<![CDATA[";

pub(super) enum Token {
    Text(Range<usize>),
    /// The start of a section that [`Lexer::cdata`] must read next.
    Cdata,
    /// Its attributes are in [`Lexer::attributes`].
    Start {
        name: Range<usize>,
        self_closing: bool,
    },
    End {
        name: Range<usize>,
    },
}

pub(super) struct Lexer<'a> {
    bytes: &'a [u8],
    at: usize,
    /// The names and values of the last tag.
    pub(super) attributes: Vec<(Range<usize>, Range<usize>)>,
}

impl<'a> Lexer<'a> {
    pub(super) fn new(html: &'a str) -> Self {
        Self { bytes: html.as_bytes(), at: 0, attributes: Vec::new() }
    }

    pub(super) fn position(&self) -> usize {
        self.at
    }

    /// The next token. Comments, doctypes and a tag that the end cuts off give none.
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
                [_, rest @ ..] => {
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

    fn tag(&mut self, opener: usize) -> Result<Option<Token>, Limit> {
        self.at += opener;
        let name = self.take_until(ends_name);
        self.attributes.clear();
        loop {
            let between = self.take_until(|byte| !byte.is_ascii_whitespace() && byte != b'/');
            match self.bytes.get(self.at) {
                None => return Ok(None),
                Some(b'>') => {
                    self.at += 1;
                    let self_closing = self.bytes[between].ends_with(b"/");
                    return Ok(Some(if opener == 1 {
                        Token::Start { name, self_closing }
                    } else {
                        Token::End { name }
                    }));
                }
                Some(_) if self.attributes.len() == MAX_ATTRIBUTES => return Err(Limit::Attributes),
                Some(_) => self.attribute(),
            }
        }
    }

    fn attribute(&mut self) {
        let start = self.at;
        // The first character belongs to the name, even if it is `=`.
        self.at += 1;
        let name = start..self.take_until(|byte| ends_name(byte) || byte == b'=').end;
        self.take_until(|byte| !byte.is_ascii_whitespace());
        let value = if self.bytes.get(self.at) == Some(&b'=') { self.value() } else { 0..0 };
        self.attributes.push((name, value));
    }

    fn value(&mut self) -> Range<usize> {
        self.at += 1;
        let start = self.take_until(|byte| !byte.is_ascii_whitespace()).end;
        match self.bytes.get(start) {
            Some(&quote @ (b'"' | b'\'')) => {
                self.at += 1;
                self.skip_past(quote);
                start + 1..self.at - 1
            }
            _ => self.take_until(|byte| byte.is_ascii_whitespace() || byte == b'>'),
        }
    }

    fn take_until(&mut self, ends: impl Fn(u8) -> bool) -> Range<usize> {
        let (start, rest) = (self.at, &self.bytes[self.at..]);
        self.at += rest.iter().position(|&byte| ends(byte)).unwrap_or(rest.len());
        start..self.at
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

fn ends_name(byte: u8) -> bool {
    byte.is_ascii_whitespace() || byte == b'/' || byte == b'>'
}

fn is_tag(text: &[u8], opener: &[u8], name: &str) -> bool {
    let parts = text.strip_prefix(opener).and_then(|text| text.split_at_checked(name.len()));
    parts.is_some_and(|(own, rest)| {
        own.eq_ignore_ascii_case(name.as_bytes()) && rest.first().copied().is_some_and(ends_name)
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
