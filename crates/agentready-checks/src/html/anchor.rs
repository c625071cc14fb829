//! The links of a page.

use std::borrow::Cow;

use super::{Document, Element, Region};

/// An `a` with an address. [`Document::resolve`] makes the address absolute.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Anchor<'p> {
    pub(crate) element: Element<'p>,
    /// Trimmed, and otherwise as written.
    pub(crate) href: &'p str,
}

impl<'p> Anchor<'p> {
    /// Its text, even in a closed menu; without any, its label, image text or title.
    pub(crate) fn text(self) -> Cow<'p, str> {
        let element = self.element;
        let name = element.content_name().or_else(|| element.filled_attr("aria-label").map(Cow::Borrowed));
        name.or_else(|| element.filled_attr("title").map(Cow::Borrowed)).unwrap_or_default()
    }

    pub(crate) fn region(self) -> Region {
        self.element.region()
    }
}

impl Document {
    /// Where each link leads.
    pub(crate) fn link_targets(&self) -> impl Iterator<Item = url::Url> {
        self.anchors().filter_map(|anchor| self.resolve(anchor.href))
    }

    /// Every link in document order, hidden ones too.
    pub(crate) fn anchors(&self) -> impl Iterator<Item = Anchor<'_>> {
        self.by_tag("a").filter_map(|element| Some(Anchor { element, href: element.filled_attr("href")? }))
    }
}
