//! From a page's bytes to text, as the HTML standard has it: a byte-order mark, the header, the `meta` tag, a guess.

use std::borrow::Cow;

use encoding_rs::Encoding;
use memchr::memmem;

/// Browsers look at 1 KiB first, but they also honour a later declaration.
const DECLARATION_WINDOW: usize = 32 << 10;

/// Text that is UTF-8 stays so whatever it declares, because saving a page often converts it and keeps the tag.
pub(crate) fn decode<'a>(body: &'a [u8], content_type: Option<&str>) -> Cow<'a, str> {
    let converted = || encoding_rs::UTF_8.decode_without_bom_handling_and_without_replacement(body);
    if let Some(Cow::Borrowed(text)) = (!body.is_ascii()).then(converted).flatten() {
        return text.strip_prefix('\u{feff}').unwrap_or(text).into();
    }
    let in_header = || charset_in(content_type?.as_bytes());
    let in_markup = || declared_in_markup(body).map(Encoding::output_encoding);
    in_header()
        .or_else(in_markup)
        .unwrap_or_else(|| agentready_text::likely_encoding(body, false))
        .decode(body)
        .0
}

fn declared_in_markup(body: &[u8]) -> Option<&'static Encoding> {
    let head = body[..body.len().min(DECLARATION_WINDOW)].to_ascii_lowercase();
    memmem::find_iter(&head, "<meta").chain(memmem::find(&head, b"<?xml")).find_map(|start| {
        let tag = head[start + 1..].split(|byte| matches!(byte, b'>' | b'<')).next()?;
        charset_in(tag)
    })
}

fn charset_in(text: &[u8]) -> Option<&'static Encoding> {
    let text = text.to_ascii_lowercase();
    let after = ["charset", "encoding"]
        .iter()
        .find_map(|key| Some(memmem::find(&text, key.as_bytes())? + key.len()))?;
    let mut words = text[after..].split(|byte| b"=\"';/? \t\r\n,".contains(byte));
    Encoding::for_label_no_replacement(words.find(|word| !word.is_empty())?)
}
