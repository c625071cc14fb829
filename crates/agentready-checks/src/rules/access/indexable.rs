//! `access.indexable`: the key pages let search and answer engines list and quote them.

use agentready_model::Reason;

use crate::gather::site::{Site, Visit};
use crate::read::Page;
use crate::rules::{Verdict, mean_over};

/// Directives for all robots, or for one whose index AI answers draw on.
const ADDRESSEES: [&str; 6] =
    ["robots", "googlebot", "bingbot", "oai-searchbot", "claude-searchbot", "perplexitybot"];
/// In a header, any other name before a colon is a robot's.
const WITH_VALUE: [&str; 4] = ["max-snippet", "max-image-preview", "max-video-preview", "unavailable_after"];

pub(crate) fn check(site: &Site) -> Verdict {
    mean_over(site, site.judged_pages(), judge)
}

fn judge(visit: &Visit, page: &Page) -> Verdict {
    let in_meta = ADDRESSEES.iter().find_map(|name| {
        let content = page.metas(name).find(|content| forbids(content))?;
        Some(format!("<meta name=\"{name}\" content=\"{content}\">"))
    });
    let in_header = || {
        page.headers("x-robots-tag")
            .find(|value| forbids(value))
            .map(|value| format!("X-Robots-Tag: {value}"))
    };
    match in_meta.or_else(in_header) {
        Some(directive) => {
            Verdict::fail(Reason::NOINDEX, "The page tells search engines not to list or quote it.")
                .seen_on(visit, directive)
                .with_snippet(r#"<meta name="robots" content="index, follow, max-snippet:-1">"#)
                .positive()
        }
        None => Verdict::pass(Reason::INDEXABLE, "Nothing keeps the page out of search results."),
    }
}

fn forbids(directives: &str) -> bool {
    let mut applies = true;
    directives.to_ascii_lowercase().split([',', ';']).any(|part| {
        let directive = match part.split_once(':').map(|(name, rest)| (name.trim(), rest)) {
            Some((name, rest))
                if !WITH_VALUE.iter().any(|key| name.ends_with(key)) && !name.contains(' ') =>
            {
                applies = ADDRESSEES.contains(&name);
                rest
            }
            _ => part,
        };
        let words = directive.replace(": ", ":");
        applies
            && words
                .split_whitespace()
                .any(|word| matches!(word, "noindex" | "none" | "nosnippet" | "max-snippet:0"))
    })
}
