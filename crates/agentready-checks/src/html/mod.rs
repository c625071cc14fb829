//! The second floor: bytes to a flat, owned document. It knows nothing of shops.
//!
//! Bytes are decoded, parsed into a tree, and flattened into an [`Outline`] of [`Element`]s. A [`Document`] holds
//! the outline, and answers for its text, head, links, forms and scripts.

mod anchor;
mod decode;
mod element;
mod flags;
mod flatten;
mod form;
mod head;
mod lexer;
mod limit;
mod name;
mod nesting;
mod outline;
mod parser;
mod references;
mod script;
mod tags;
mod tree;

use std::sync::OnceLock;

use url::Url;

pub(crate) use self::anchor::Anchor;
pub(crate) use self::decode::decode;
pub(crate) use self::element::{Element, ElementId};
pub(crate) use self::flags::Region;
pub(crate) use self::form::{Control, ControlKind, Form};
pub(crate) use self::limit::{Limit, MAX_PAGE_BYTES};
use self::outline::Outline;
pub(crate) use self::outline::TextBlock;

/// One parsed HTML document.
#[derive(Debug)]
pub(crate) struct Document {
    url: Option<Url>,
    base: Option<Url>,
    /// The response headers that describe the page.
    headers: Vec<(String, String)>,
    outline: Outline,
    controls: OnceLock<form::Controls>,
}

impl Document {
    /// Decodes and parses a body. `content_type` is the header, which may name the charset.
    pub(crate) fn read(body: &[u8], content_type: Option<&str>, url: Option<Url>) -> Result<Self, Limit> {
        if body.len() > MAX_PAGE_BYTES {
            return Err(Limit::Size);
        }
        let outline = flatten::flatten(&decode(body, content_type))?;
        let declared_base = outline.by_tag("base").find_map(|base| base.attr("href"));
        let base = declared_base.and_then(|href| Url::options().base_url(url.as_ref()).parse(href).ok());
        let base = base.or_else(|| url.clone());
        Ok(Self { url, base, headers: Vec::new(), outline, controls: OnceLock::new() })
    }

    /// Keeps the headers that stand for tags. Their names must be in lower case.
    pub(crate) fn with_headers<'h>(self, headers: impl Iterator<Item = (&'h str, &'h str)>) -> Self {
        let kept = headers.filter(|(name, _)| matches!(*name, "x-robots-tag" | "link" | "content-language"));
        Self { headers: kept.map(|(name, value)| (name.to_owned(), value.to_owned())).collect(), ..self }
    }

    /// The values of `x-robots-tag`, `link` or `content-language`.
    pub(crate) fn headers(&self, name: &str) -> impl Iterator<Item = &str> {
        self.headers.iter().filter(move |(own, _)| own == name).map(|(_, value)| value.as_str())
    }

    #[cfg(test)]
    fn from_html(html: &str) -> Self {
        Self::read(html.as_bytes(), None, None).unwrap()
    }

    /// Where the page was fetched. A saved page may not say.
    pub(crate) fn url(&self) -> Option<&Url> {
        self.url.as_ref()
    }

    /// The address for evidence: empty when unknown.
    pub(crate) fn address(&self) -> &str {
        self.url.as_ref().map_or("", Url::as_str)
    }

    /// Resolves a reference as a browser would. Parsing a URL is dear, so filter on the text first.
    pub(crate) fn resolve(&self, href: &str) -> Option<Url> {
        Url::options().base_url(self.base.as_ref()).parse(href).ok()
    }

    /// The decoded source.
    pub(crate) fn html(&self) -> &str {
        self.outline.source.of(&self.outline.strings)
    }

    /// Whether the source contains exactly this text.
    pub(crate) fn source_mentions(&self, text: &str) -> bool {
        memchr::memmem::find(self.html().as_bytes(), text.as_bytes()).is_some()
    }

    /// The text that is not hidden. White space is one space, and a line feed separates blocks.
    pub(crate) fn text(&self) -> &str {
        &self.outline.visible.text
    }

    /// Like [`Self::text`], with hidden elements such as closed tabs and accordions.
    pub(crate) fn full_text(&self) -> &str {
        &self.outline.full.text
    }

    /// The lines of [`Self::text`].
    pub(crate) fn blocks(&self) -> impl Iterator<Item = TextBlock<'_>> {
        self.outline.blocks(&self.outline.visible)
    }

    /// The pieces of [`Self::text`], one for each text node.
    pub(crate) fn runs(&self) -> impl Iterator<Item = TextBlock<'_>> {
        self.outline.runs()
    }

    /// The lines of [`Self::full_text`].
    pub(crate) fn full_blocks(&self) -> impl Iterator<Item = TextBlock<'_>> {
        self.outline.blocks(&self.outline.full)
    }

    /// The innermost element that holds this byte of [`Self::text`].
    pub(crate) fn element_at(&self, offset: usize) -> Element<'_> {
        self.element(self.outline.visible.owner_of(offset))
    }

    /// The `html` element.
    pub(crate) fn root(&self) -> Element<'_> {
        self.element(ElementId::ROOT)
    }

    pub(crate) fn element(&self, id: ElementId) -> Element<'_> {
        Element::new(&self.outline, id)
    }

    /// Every element in document order.
    pub(crate) fn elements(&self) -> impl DoubleEndedIterator<Item = Element<'_>> + Clone {
        self.root().subtree()
    }

    /// The elements with this lower-case tag, from an index.
    pub(crate) fn by_tag(&self, tag: &str) -> impl Iterator<Item = Element<'_>> + use<'_> {
        self.outline.by_tag(tag)
    }

    /// The elements that have any of these lower-case attributes.
    pub(crate) fn with_attribute<const N: usize>(
        &self,
        names: [&str; N],
    ) -> impl Iterator<Item = Element<'_>> {
        self.outline.with_attribute(names)
    }

    /// The first element with this `id`, from an index.
    pub(crate) fn by_id(&self, id: &str) -> Option<Element<'_>> {
        self.outline.by_id(id)
    }
}

/// The start of `text`, in whole characters of at most `bytes` together.
pub(crate) fn prefix(text: &str, bytes: usize) -> &str {
    (0..=bytes.min(text.len())).rev().find_map(|end| text.get(..end)).unwrap_or_default()
}

#[cfg(test)]
mod parser_tests;
#[cfg(test)]
mod tests;
