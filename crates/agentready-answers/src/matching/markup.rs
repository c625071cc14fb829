//! The HTML that Markdown answers carry, which must not come between the words of a name.

use std::borrow::Cow;

/// `text` with its character references decoded and its inline tags as Markdown or spaces.
pub(super) fn without_html(text: &str) -> Cow<'_, str> {
    let (mut plain, mut copied) = (String::new(), 0);
    for (start, _) in text.match_indices('<') {
        if let Some((length, replacement)) = tag(&text[start..]) {
            plain.extend([&text[copied..start], replacement]);
            copied = start + length;
        }
    }
    // As in an attribute, so that `&copy=1` in a link stays as it is.
    htmlize::unescape_attribute(if copied == 0 { Cow::from(text) } else { (plain + &text[copied..]).into() })
}

/// `line` without its emphasis, and with each link as its label.
pub(super) fn without_markdown(line: &str) -> String {
    let mut parts = line.split("](");
    let first = parts.next();
    let after_addresses = parts.map(|part| part.split_once(')').map_or("", |(_, rest)| rest));
    first.into_iter().chain(after_addresses).collect::<String>().replace(['*', '[', ']'], "")
}

fn tag(text: &str) -> Option<(usize, &'static str)> {
    let rest = text.strip_prefix('<')?;
    let inside = &rest[..rest.find(['<', '>', '\n']).filter(|&end| rest[end..].starts_with('>'))?];
    let replacement = match &*inside.trim_start_matches('/').split(' ').next()?.to_ascii_lowercase() {
        "b" | "strong" => "**",
        "em" | "i" => "*",
        "a" | "img" | "mark" | "span" | "u" => " ",
        _ => return None,
    };
    Some((inside.len() + "<>".len(), replacement))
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
