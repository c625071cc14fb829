//! What a page tells search engines, in its tags and headers: whether to list it, and under which address.

use url::Url;

use super::Page;

/// Directives for all robots, or for one whose index AI answers draw on.
const ADDRESSEES: [&str; 6] =
    ["robots", "googlebot", "bingbot", "oai-searchbot", "claude-searchbot", "perplexitybot"];
/// In a header, any other name before a colon is a robot's.
const WITH_VALUE: [&str; 4] = ["max-snippet", "max-image-preview", "max-video-preview", "unavailable_after"];
/// Lets the links of a page whose address is unknown be compared with each other.
const STAND_IN_BASE: &str = "https://unknown.invalid/page";
const MAX_CANONICALS: usize = 16;

/// The tag or header that keeps the page from being listed or quoted.
pub(crate) fn against_indexing(page: &Page) -> Option<String> {
    let in_meta = ADDRESSEES.iter().find_map(|name| {
        let content = page.metas(name).find(|content| forbids(content))?;
        Some(format!("<meta name=\"{name}\" content=\"{content}\">"))
    });
    let in_header = || {
        page.headers("x-robots-tag")
            .find(|value| forbids(value))
            .map(|value| format!("X-Robots-Tag: {value}"))
    };
    in_meta.or_else(in_header)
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

/// The canonical addresses from `link` tags and the `Link` header, as written and resolved.
pub(crate) fn canonicals(page: &Page) -> Vec<(&str, Url)> {
    let in_tags = page.links("canonical").filter_map(|link| link.filled_attr("href"));
    let in_headers = page.headers("link").flat_map(|header| header.split('<')).filter_map(|link| {
        let (address, parameters) = link.split_once('>')?;
        parameters.to_ascii_lowercase().replace(['"', ' '], "").contains("rel=canonical").then_some(address)
    });
    let resolve = |href| page.resolve(href).or_else(|| Url::parse(STAND_IN_BASE).ok()?.join(href).ok());
    in_tags.chain(in_headers).take(MAX_CANONICALS).filter_map(|href| Some((href, resolve(href)?))).collect()
}
