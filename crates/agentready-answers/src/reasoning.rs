//! Takes a model's reasoning out of its answer. A reader of the answer never sees it.

use std::borrow::Cow;

const TAGS: [&str; 4] = ["think", "thinking", "thought", "reasoning"];

/// `text` without its `<think>` blocks. A block that was never closed runs to the end, and one that was never
/// opened from the start, since some servers put the opening tag in the prompt.
pub(crate) fn without_reasoning(text: &str) -> Cow<'_, str> {
    let (mut spoken, mut speaking_from, mut has_tag) = (String::new(), Some(0), false);
    for (start, _) in text.match_indices('<') {
        let rest = &text[start + 1..];
        let name = rest.strip_prefix('/').unwrap_or(rest);
        let is_named = |tag: &&str| {
            name.get(..tag.len()).is_some_and(|word| word.eq_ignore_ascii_case(tag))
                && name[tag.len()..].starts_with('>')
        };
        let Some(tag) = TAGS.into_iter().find(is_named) else { continue };
        has_tag = true;
        if rest.starts_with('/') {
            speaking_from = Some(start + "</>".len() + tag.len());
        } else if let Some(from) = speaking_from.take() {
            spoken.push_str(&text[from..start]);
        }
    }
    if !has_tag {
        return text.into();
    }
    spoken.extend(speaking_from.map(|from| &text[from..]));
    spoken.trim().to_owned().into()
}
