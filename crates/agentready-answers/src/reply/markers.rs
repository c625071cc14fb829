//! Sources that the text cites by number, as Perplexity's answers do.

use std::collections::HashSet;

use super::Reply;
use crate::reasoning::without_reasoning;

/// Files numbered sources as cited when a marker points at them, and as retrieved otherwise.
pub(super) fn file_sources(reply: &mut Reply, sources: Vec<(u64, String)>) {
    let marked = numbers(&without_reasoning(&reply.text));
    for (number, url) in sources {
        if marked.contains(&number) { &mut reply.citations } else { &mut reply.retrieved }.push(url);
    }
}

/// The numbers in `[1]`, `[2, 3]`, `[^4]` and `[web:5]`.
fn numbers(text: &str) -> HashSet<u64> {
    text.split('[')
        .skip(1)
        .filter_map(|rest| rest.split_once(']'))
        .flat_map(|(inside, _)| inside.split(','))
        .filter_map(|marker| marker.trim().trim_start_matches("web:").trim_start_matches('^').parse().ok())
        .collect()
}
