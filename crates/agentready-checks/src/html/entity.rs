//! Character references such as `&amp;` and `&#8364;`.

use std::borrow::Cow;

use html5ever::data::{C1_REPLACEMENTS, NAMED_ENTITIES};

/// Decodes as in an attribute, where `&copy=1` is part of an address and stays.
pub(crate) fn unescape(text: &str) -> Cow<'_, str> {
    decode_references(text, true)
}

/// Decodes as between tags.
pub(super) fn unescape_text(text: &str) -> Cow<'_, str> {
    decode_references(text, false)
}

fn decode_references(text: &str, in_attribute: bool) -> Cow<'_, str> {
    if memchr::memchr(b'&', text.as_bytes()).is_none() {
        return Cow::Borrowed(text);
    }
    let (mut decoded, mut rest) = (String::with_capacity(text.len()), text);
    while let Some((before, after)) = rest.split_once('&') {
        decoded.push_str(before);
        let reference = match after.strip_prefix('#') {
            Some(number) => numeric(number),
            None => named(after, in_attribute),
        };
        let (characters, remaining) = reference.unwrap_or(([u32::from('&'), 0], after));
        decoded.extend(characters.into_iter().filter(|&code| code != 0).filter_map(char::from_u32));
        rest = remaining;
    }
    Cow::Owned(decoded + rest)
}

/// One or two code points, and the text after the reference.
type Reference<'a> = ([u32; 2], &'a str);

fn numeric(text: &str) -> Option<Reference<'_>> {
    let (radix, text) = text.strip_prefix(['x', 'X']).map_or((10, text), |digits| (16, digits));
    let (digits, rest) = text.split_at(text.find(|c: char| !c.is_digit(radix)).unwrap_or(text.len()));
    if digits.is_empty() {
        return None;
    }
    let character = match u32::from_str_radix(digits, radix) {
        Ok(0) | Err(_) => None,
        Ok(code @ 0x80..=0x9F) => C1_REPLACEMENTS[code as usize - 0x80].or(char::from_u32(code)),
        Ok(code) => char::from_u32(code),
    };
    Some((
        [character.unwrap_or(char::REPLACEMENT_CHARACTER).into(), 0],
        rest.strip_prefix(';').unwrap_or(rest),
    ))
}

fn named(text: &str, in_attribute: bool) -> Option<Reference<'_>> {
    let letters = text.bytes().take_while(u8::is_ascii_alphanumeric).count();
    let whole = text[letters..].starts_with(';').then_some(letters + 1);
    // The few names that need no semicolon have two to six letters. The table also lists mere prefixes, as zero.
    let (length, &(first, second)) =
        whole.into_iter().chain((2..=letters.min(6)).rev()).find_map(|length| {
            Some((length, NAMED_ENTITIES.get(&text[..length]).filter(|(first, _)| *first != 0)?))
        })?;
    let rest = &text[length..];
    let runs_on = length <= letters && rest.starts_with(|c: char| c == '=' || c.is_ascii_alphanumeric());
    (!(in_attribute && runs_on)).then_some(([first, second], rest))
}
