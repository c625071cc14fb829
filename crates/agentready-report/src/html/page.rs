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
const SCRIPT: &str = include_str!("../../templates/html/copy.js");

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
    blocks: Vec<String>,
    script: Option<&'static str>,
}

#[derive(Template)]
#[template(path = "html/page.html")]
struct Document<'a> {
    page: &'a Page,
    branding: &'a Branding,
    style: Inline,
    /// The copy buttons, and what the sections need.
    script: Option<Inline>,
}

/// A style sheet or a script, with the hash by which the page's policy allows it.
struct Inline {
    text: String,
    hash: String,
}

impl Inline {
    fn new(source: &str) -> Self {
        let text = plain_lines(source);
        Self { hash: BASE64_STANDARD.encode(Sha256::digest(&text)), text }
    }
}

impl Page {
    pub fn render(mut self, branding: &Branding) -> String {
        self.sections.retain(|section| !section.blocks.is_empty());
        let has_code =
            self.sections.iter().flat_map(|section| &section.blocks).any(|block| block.contains("<pre"));
        let scripts = self.sections.iter().filter_map(|section| section.script);
        let code: String = scripts.chain(has_code.then_some(SCRIPT)).collect();
        let script = (!code.is_empty()).then(|| Inline::new(&code));
        let document = Document { page: &self, branding, style: Inline::new(STYLE), script };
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
    pub fn with<B: HtmlSafe>(mut self, blocks: impl IntoIterator<Item = B>) -> Self {
        self.blocks.extend(blocks.into_iter().map(|block| written(|html| write!(html, "{block}"))));
        self
    }

    fn anchor(&self) -> String {
        self.title.to_lowercase().replace(' ', "-")
    }
}
