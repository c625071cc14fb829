//! The HTML that Markdown answers carry, which must not come between the words of a name.

use std::borrow::Cow;

const ENTITIES: [(&str, char); 10] = [
    ("amp", '&'),
    ("apos", '\''),
    ("mdash", '—'),
    ("nbsp", ' '),
    ("ndash", '–'),
    ("quot", '"'),
    ("reg", '®'),
    ("rsquo", '’'),
    ("shy", '\u{ad}'),
    ("trade", '™'),
];
const MAX_ENTITY_BYTES: usize = 10;

/// `text` with its character references decoded and its inline tags as Markdown or spaces.
pub(super) fn without_html(text: &str) -> Cow<'_, str> {
    let (mut plain, mut copied) = (String::new(), 0);
    for (start, _) in text.match_indices(['&', '<']) {
        if start >= copied
            && let Some((length, replacement)) = entity(&text[start..]).or_else(|| tag(&text[start..]))
        {
            plain.extend([&text[copied..start], &replacement]);
            copied = start + length;
        }
    }
    if copied == 0 { text.into() } else { (plain + &text[copied..]).into() }
}

/// `line` without its emphasis, and with each link as its label.
pub(super) fn without_markdown(line: &str) -> String {
    let mut parts = line.split("](");
    let first = parts.next();
    let after_addresses = parts.map(|part| part.split_once(')').map_or("", |(_, rest)| rest));
    first.into_iter().chain(after_addresses).collect::<String>().replace(['*', '[', ']'], "")
}

fn entity(text: &str) -> Option<(usize, String)> {
    let rest = text.strip_prefix('&')?;
    let name = &rest[..rest.bytes().take(MAX_ENTITY_BYTES).position(|byte| byte == b';')?];
    let character = match name.strip_prefix('#') {
        Some(number) => {
            let (digits, radix) = number.strip_prefix(['x', 'X']).map_or((number, 10), |hex| (hex, 16));
            char::from_u32(u32::from_str_radix(digits, radix).ok()?)?
        }
        None => ENTITIES.iter().find(|(known, _)| *known == name)?.1,
    };
    Some((name.len() + "&;".len(), character.into()))
}

fn tag(text: &str) -> Option<(usize, String)> {
    let rest = text.strip_prefix('<')?;
    let inside = &rest[..rest.find(['<', '>', '\n']).filter(|&end| rest[end..].starts_with('>'))?];
    let replacement = match &*inside.trim_start_matches('/').split(' ').next()?.to_ascii_lowercase() {
        "b" | "strong" => "**",
        "em" | "i" => "*",
        "a" | "img" | "mark" | "span" | "u" => " ",
        _ => return None,
    };
    Some((inside.len() + "<>".len(), replacement.to_owned()))
}

#[cfg(test)]
mod tests {
    use super::without_markdown;

    #[test]
    fn an_excerpt_keeps_labels_and_drops_addresses() {
        assert_eq!(
            without_markdown("** or [Leaf Lane](https://leaf.example/a), *now*"),
            " or Leaf Lane, now"
        );
        assert_eq!(without_markdown("](https://fernwood.example) sells tea"), " sells tea");
    }
}
