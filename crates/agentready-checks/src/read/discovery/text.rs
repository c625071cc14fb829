//! llms.txt and Markdown variants.

use crate::http::decode::{opens_as_html, utf8_bytes};

/// A file that opens with the one thing that the format requires, a top-level heading.
#[derive(Clone, Debug)]
pub(crate) struct LlmsTxt {
    pub title: String,
    pub links: usize,
}

impl LlmsTxt {
    pub fn read(body: &[u8]) -> Option<Self> {
        let text = plain_text(body)?;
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

pub(crate) fn is_markdown(body: &[u8], media_type: &str, path: &str) -> bool {
    let is_labelled = media_type.to_ascii_lowercase().contains("markdown");
    plain_text(body).is_some_and(|text| is_labelled || path.ends_with(".md") && text.contains("# "))
}

fn plain_text(body: &[u8]) -> Option<String> {
    Some(String::from_utf8_lossy(&utf8_bytes(body)).into_owned())
        .filter(|text| !text.trim().is_empty() && !opens_as_html(body))
}
