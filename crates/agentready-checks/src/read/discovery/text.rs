//! llms.txt and Markdown variants.

use crate::gather::evidence::Trail;
use crate::http::decode::{opens_as_html, utf8_bytes};

/// A file that opens with the one thing that the format requires, a top-level heading.
#[derive(Clone, Debug)]
pub(crate) struct LlmsTxt {
    pub title: String,
    pub links: usize,
}

impl LlmsTxt {
    pub fn read(trail: &Trail<'_>) -> Option<Self> {
        let text = plain_text(trail)?;
        // Generators put front matter or a line of credit above the heading.
        let title = text
            .lines()
            .filter(|line| !line.trim().is_empty())
            .take(10)
            .find_map(|line| line.trim().strip_prefix("# "))?;
        let links = text.lines().filter(|line| line.contains("](") || line.contains("://")).count();
        Some(Self { title: title.trim().to_owned(), links })
    }
}

pub(crate) fn is_markdown(trail: &Trail<'_>) -> bool {
    let media_type =
        trail.response().and_then(|response| response.header("content-type")).unwrap_or_default();
    let is_labelled = media_type.to_ascii_lowercase().contains("markdown");
    plain_text(trail)
        .is_some_and(|text| is_labelled || trail.url.path().ends_with(".md") && text.contains("# "))
}

fn plain_text(trail: &Trail<'_>) -> Option<String> {
    let body = trail.file().ok().filter(|body| !opens_as_html(body))?;
    Some(String::from_utf8_lossy(&utf8_bytes(body)).into_owned()).filter(|text| !text.trim().is_empty())
}
