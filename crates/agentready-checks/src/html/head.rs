//! What a page declares about itself. Tags count wherever they stand, since a stray element ends `head` early.

use super::{Document, Element};

impl Document {
    /// The document's title, never that of a drawing.
    pub(crate) fn title(&self) -> Option<&str> {
        self.by_tag("title").map(|title| title.code().trim()).find(|title| !title.is_empty())
    }

    /// The `h1` elements that show text.
    pub(crate) fn h1s(&self) -> impl Iterator<Item = Element<'_>> {
        self.by_tag("h1").filter(|heading| !heading.text().is_empty())
    }

    /// The first main heading, or else the title.
    pub(crate) fn heading(&self) -> Option<&str> {
        self.h1s().next().map(Element::text).or(self.title())
    }

    /// Whether an `h1` has a name, be it a logo's alternative text.
    pub(crate) fn has_named_h1(&self) -> bool {
        self.by_tag("h1").any(|heading| heading.content_name().is_some())
    }

    /// The declared language tag, such as `de-AT`.
    pub(crate) fn lang(&self) -> Option<&str> {
        let root = self.root();
        root.filled_attr("lang")
            .or_else(|| root.filled_attr("xml:lang"))
            .or_else(|| self.meta("content-language"))
    }

    /// The content of each `meta` with this `name`, `property` or `http-equiv`, in any letter case.
    pub(crate) fn metas(&self, key: &str) -> impl Iterator<Item = &str> {
        self.by_tag("meta")
            .filter(move |meta| ["name", "property", "http-equiv"].iter().any(|name| meta.attr_is(name, key)))
            .filter_map(|meta| meta.filled_attr("content"))
    }

    /// The first of [`Self::metas`].
    pub(crate) fn meta(&self, key: &str) -> Option<&str> {
        self.metas(key).next()
    }

    /// The `link` elements with this relation.
    pub(crate) fn links(&self, rel: &str) -> impl Iterator<Item = Element<'_>> {
        self.by_tag("link").filter(move |link| {
            link.attr("rel")
                .is_some_and(|own| own.split_ascii_whitespace().any(|own| own.eq_ignore_ascii_case(rel)))
        })
    }

    /// The address in the first canonical `link` tag.
    pub(crate) fn canonical(&self) -> Option<url::Url> {
        self.resolve(self.links("canonical").find_map(|link| link.filled_attr("href"))?)
    }

    /// The address of each frame as written, lazily loaded ones too.
    pub(crate) fn iframe_sources(&self) -> impl Iterator<Item = &str> {
        self.by_tag("iframe")
            .chain(self.by_tag("frame"))
            .filter_map(|frame| frame.filled_attr("data-src").or_else(|| frame.filled_attr("src")))
    }
}
