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
    script: Option<&'static str>,
}

#[derive(Template)]
#[template(path = "html/page.html")]
struct Document<'a> {
    page: &'a Page,
    branding: &'a Branding,
    style: &'a str,
    style_hash: String,
    /// The hash of the sections' scripts, and their code.
    script: Option<(String, String)>,
}

impl Page {
    pub fn render(mut self, branding: &Branding) -> String {
        self.sections.retain(|section| !section.blocks.is_empty());
        let style = plain_lines(STYLE);
        let hash = |text: &str| BASE64_STANDARD.encode(Sha256::digest(text));
        let code: String =
            self.sections.iter().filter_map(|section| section.script).map(plain_lines).collect();
        let script = Some((hash(&code), code)).filter(|(_, code)| !code.is_empty());
        let document = Document { page: &self, branding, style: &style, style_hash: hash(&style), script };
        plain_lines(&written(|text| write!(text, "{document}")))
    }
}

/// Escaping leaves control and direction characters, with which outside text could reorder ours.
fn plain_lines(text: &str) -> String {
    text.lines().map(|line| plain(line) + "\n").collect()
}

impl Section {
    pub fn new(title: &'static str) -> Self {
        Self { title, lead: None, blocks: Vec::new(), script: None }
    }

    /// Adds the sentences that say how to read it.
    pub fn with_lead(self, lead: impl Into<String>) -> Self {
        Self { lead: Some(lead.into()), ..self }
    }

    /// Adds the script that its blocks need.
    pub fn with_script(self, code: &'static str) -> Self {
        Self { script: Some(code), ..self }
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
