//! Finds the web and mail addresses in an answer's text. A name inside one is no mention.

use std::ops::Range;

use super::script::{Script, script};
use crate::host::is_host_name;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A link's address, which cites its page.
    Link,
    /// A host in lower case on its own. Only a name that is itself this host matches it.
    Host,
    /// A mail address, or the host that labels a source as in `([shop.example](…))`.
    Other,
}

pub(super) fn find(text: &str) -> Vec<(Range<usize>, Kind)> {
    let mut found = Vec::new();
    let mut start = 0;
    while let Some(first) = text[start..].chars().next() {
        let (before, rest) = text.split_at(start);
        let (length, kind) =
            if before.ends_with("](") || (script(first) == Script::Spaced && starts_link(rest)) {
                (link_length(rest), Some(Kind::Link))
            } else if script(first) == Script::Spaced {
                dotted_run(before, rest)
            } else {
                (0, None)
            };
        found.extend(kind.filter(|_| length > 0).map(|kind| (start..start + length, kind)));
        start += length.max(first.len_utf8());
    }
    found
}

fn starts_link(text: &str) -> bool {
    let starts =
        |prefix: &&str| text.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix));
    ["https://", "http://", "www."].iter().any(starts)
}

/// The length of the letters, dots and dashes at the start of `rest`, and the kind of address that they are.
fn dotted_run(before: &str, rest: &str) -> (usize, Option<Kind>) {
    let end = rest.find(|c| script(c) != Script::Spaced && !".-_+@".contains(c)).unwrap_or(rest.len());
    if rest[end..].starts_with("://") {
        // A link that follows a word with no space: stop short of it.
        let scheme = rest[..end].to_ascii_lowercase().rfind("http").filter(|&scheme| scheme > 0);
        return scheme.map_or_else(|| (link_length(rest), Some(Kind::Other)), |scheme| (scheme, None));
    }
    let run = rest[..end].trim_end_matches(|c: char| !c.is_alphanumeric());
    let after = &rest[run.len()..];
    let kind = match run.split_once('@') {
        Some((_, host)) => is_host_name(host).then_some(Kind::Other),
        None if !is_host_name(run) => None,
        None if after.starts_with(['/', '?']) && link_length(after) > 1 => {
            return (link_length(rest), Some(Kind::Link));
        }
        None if before.ends_with("([") && after.starts_with("](") => Some(Kind::Other),
        // With a capital, as in "Amazon.com", it is being used as a name.
        None => (!run.contains(char::is_uppercase)).then_some(Kind::Host),
    };
    (run.len(), kind)
}

/// A link ends at a space, at markup, or at a bracket that it did not open.
fn link_length(text: &str) -> usize {
    let mut open = 0_usize;
    let end = text.find(|c: char| match c {
        '(' => {
            open += 1;
            false
        }
        ')' => open.checked_sub(1).map(|left| open = left).is_none(),
        '<' | '>' | '"' | '`' | '[' | ']' | '*' | '|' => true,
        _ => !c.is_ascii_graphic() && script(c) != Script::Spaced,
    });
    text[..end.unwrap_or(text.len())].trim_end_matches(['.', ',', ';', ':', '!', '?', '\'', '_']).len()
}
