//! Character references. A few of them make up nearly all, as `&quot;` does in an attribute that holds JSON.

use htmlize::Context;

/// Appends `text` with its references replaced.
pub(super) fn unescape_into(plain: &mut String, text: &str, context: Context) {
    let mut starts = memchr::memchr_iter(b'&', text.as_bytes()).chain([text.len()]);
    let mut start = starts.next().unwrap_or_default();
    plain.push_str(&text[..start]);
    for end in starts {
        let (sign, rest) = match &text.as_bytes()[start..end] {
            [b'&', b'q', b'u', b'o', b't', b';', ..] => ("\"".into(), start + 6),
            [b'&', b'n', b'b', b's', b'p', b';', ..] => ("\u{a0}".into(), start + 6),
            [b'&', b'a', b'm', b'p', b';', ..] => ("&".into(), start + 5),
            [b'&', b'l', b't', b';', ..] => ("<".into(), start + 4),
            [b'&', b'g', b't', b';', ..] => (">".into(), start + 4),
            _ => (htmlize::unescape_in(&text[start..end], context), end),
        };
        plain.push_str(&sign);
        plain.push_str(&text[rest..end]);
        start = end;
    }
}
