//! A document with the facts that are read from it. Each is read once, when a rule first asks for it.

use std::ops::Deref;
use std::sync::OnceLock;

use url::Url;

use super::Platform;
use super::business::Wording;
use super::markup::Graph;
use super::product::ProductFacts;
use crate::html::{Document, Limit};

/// Everything that the checks know of one HTML page.
#[derive(Debug)]
pub(crate) struct Page {
    document: Document,
    markup: Graph,
    pub(super) wording: Wording,
    platform: OnceLock<Option<Platform>>,
    pub(crate) product: OnceLock<ProductFacts>,
    /// For each list of signs of a sector, those that the page shows, a bit each.
    pub(crate) sector_signs: [OnceLock<u32>; 3],
}

impl Page {
    pub(crate) fn new(document: Document) -> Self {
        let (markup, wording, platform, product, sector_signs) = Default::default();
        let mut page = Self { document, markup, wording, platform, product, sector_signs };
        page.markup = Graph::read(&page);
        page
    }

    /// Decodes and parses a body. `content_type` is the header, which may name the charset.
    pub(crate) fn read(body: &[u8], content_type: Option<&str>, url: Option<Url>) -> Result<Self, Limit> {
        Document::read(body, content_type, url).map(Self::new)
    }

    /// A page at `https://shop.example/products/mug`.
    #[cfg(test)]
    pub(crate) fn from_html(html: &str) -> Self {
        Self::from_html_at("https://shop.example/products/mug", html)
    }

    #[cfg(test)]
    pub(crate) fn from_html_at(url: &str, html: &str) -> Self {
        Self::read(html.as_bytes(), None, Some(Url::parse(url).unwrap())).unwrap()
    }

    /// JSON-LD, Microdata, RDFa and Open Graph.
    pub(crate) fn markup(&self) -> &Graph {
        &self.markup
    }

    /// The main product, from the markup and from the visible page.
    pub(crate) fn product(&self) -> &ProductFacts {
        self.product.get_or_init(|| ProductFacts::read(self))
    }

    /// The shop system that made the page.
    pub(crate) fn platform(&self) -> Option<Platform> {
        *self.platform.get_or_init(|| Platform::detect(self))
    }
}

impl Deref for Page {
    type Target = Document;

    fn deref(&self) -> &Document {
        &self.document
    }
}
