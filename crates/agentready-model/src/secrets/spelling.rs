//! Finds a value in text that may have escaped any of its characters for an address, HTML or JSON.

/// `text` with `mark` in place of each `value`, or `None` when it has none. With a `lead`, the value counts
/// only as a whole word that follows it.
pub fn replace(text: &[u8], lead: Option<&str>, value: &[u8], mark: &str) -> Option<Vec<u8>> {
    let lead_bytes = lead.unwrap_or_default().as_bytes();
    let (mut replaced, mut copied, mut at) = (Vec::new(), 0, 0);
    while at < text.len() {
        let found = spelt(text, at, lead_bytes).and_then(|start| Some((start, spelt(text, start, value)?)));
        let ends_word = |end: usize| lead.is_none() || !text.get(end).is_some_and(u8::is_ascii_alphanumeric);
        match found.filter(|&(start, end)| start < end && ends_word(end)) {
            Some((start, end)) => {
                replaced.extend_from_slice(&text[copied..start]);
                replaced.extend_from_slice(mark.as_bytes());
                (copied, at) = (end, end);
            }
            None => at += 1,
        }
    }
    (copied > 0).then(|| [&replaced, &text[copied..]].concat())
}

/// Where `value` ends, if it is spelt from `start` on.
fn spelt(text: &[u8], start: usize, value: &[u8]) -> Option<usize> {
    value.iter().try_fold(start, |at, &byte| Some(at + length_of(byte, &text[at..])?))
}

/// The length of the spelling of `byte` that `text` starts with.
fn length_of(byte: u8, text: &[u8]) -> Option<usize> {
    let first = *text.first()?;
    if !byte.is_ascii_alphanumeric() && matches!(first, b'%' | b'&' | b'\\') {
        let named = match byte {
            b'&' => "&amp;",
            b'"' => "&quot;",
            b'<' => "&lt;",
            b'>' => "&gt;",
            b'/' => "\\/",
            _ => "",
        };
        let escapes = [
            format!("%25{byte:02x}"),
            format!("%{byte:02x}"),
            format!("&#x{byte:x};"),
            format!("&#{byte};"),
            format!("&#{byte:03};"),
            format!("\\u{byte:04x}"),
            named.to_owned(),
        ];
        let starts_with = |escape: &&String| {
            !escape.is_empty()
                && text.get(..escape.len()).is_some_and(|start| start.eq_ignore_ascii_case(escape.as_bytes()))
        };
        if let Some(escape) = escapes.iter().find(starts_with) {
            return Some(escape.len());
        }
    }
    (first == byte || (byte == b' ' && first == b'+')).then_some(1)
}
