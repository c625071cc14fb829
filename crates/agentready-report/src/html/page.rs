//! The document around a report.

use std::fmt::Write;

use askama::Template;
use askama::filters::HtmlSafe;
use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};

use super::Branding;
use crate::text::{plain, written};

const STYLE: &str = concat!(
    include_str!("../../templates/html/page.css"),
    include_str!("../../templates/html/blocks.css"),
    include_str!("../../templates/html/media.css"),
);

pub struct Page {
    /// The kind of report, above the title.
    pub kind: &'static str,
    pub title: String,
    /// The line below the title.
    pub subtitle: String,
    /// Those without a block are left out.
    pub sections: Vec<Section>,
    pub footer: String,
}

pub struct Section {
    title: &'static str,
    lead: Option<String>,
    blocks: Vec<Box<dyn HtmlSafe>>,
}

#[derive(Template)]
#[template(path = "html/page.html")]
struct Document<'a> {
    page: &'a Page,
    branding: &'a Branding,
    style: &'a str,
    style_hash: String,
}

impl Page {
    pub fn render(mut self, branding: &Branding) -> String {
        self.sections.retain(|section| !section.blocks.is_empty());
        let style = plain_lines(STYLE);
        let style_hash = BASE64_STANDARD.encode(Sha256::digest(&style));
        let document = Document { page: &self, branding, style: &style, style_hash };
        plain_lines(&written(|text| write!(text, "{document}")))
    }
}

/// Escaping leaves control and direction characters, with which outside text could reorder ours.
fn plain_lines(text: &str) -> String {
    text.lines().map(|line| plain(line) + "\n").collect()
}

impl Section {
    pub fn new(title: &'static str) -> Self {
        Self { title, lead: None, blocks: Vec::new() }
    }

    /// Adds the sentences that say how to read it.
    pub fn with_lead(self, lead: impl Into<String>) -> Self {
        Self { lead: Some(lead.into()), ..self }
    }

    /// Adds blocks, or one block that may be `None`.
    pub fn with<B: HtmlSafe + 'static>(mut self, blocks: impl IntoIterator<Item = B>) -> Self {
        self.blocks.extend(blocks.into_iter().map(|block| Box::new(block) as Box<dyn HtmlSafe>));
        self
    }

    fn anchor(&self) -> String {
        self.title.to_lowercase().replace(' ', "-")
    }
}
