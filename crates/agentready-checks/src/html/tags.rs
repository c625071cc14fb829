//! The tag names of one page, each stored once with what the name alone says.

use foldhash::HashMap;
use html5ever::LocalName;

use super::flags::{Flags, Region};
use super::nesting::Rule;
use super::outline::Gap;

/// The number of a name in its page's [`Tags`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TagId(u16);

impl TagId {
    pub(super) fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Debug)]
pub(super) struct Tag {
    pub(super) name: Box<str>,
    /// The name for the tree builder.
    pub(super) atom: LocalName,
    pub(super) in_html: Rule,
    pub(super) in_svg: Rule,
    pub(super) gap: Gap,
    pub(super) flags: Flags,
    /// Its body is not text for a reader.
    pub(super) holds_code: bool,
    /// The landmark that it opens outside a section, and inside one.
    pub(super) landmark: [Option<Region>; 2],
    pub(super) kind: TagKind,
}

/// The tags that the outline treats in a way of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TagKind {
    /// `html` and `body`.
    Page,
    Section,
    Title,
    Template,
    /// A part of a drawing that holds no text for a reader.
    Shape,
    Other,
}

#[derive(Debug, Default)]
pub(super) struct Tags {
    all: Vec<Tag>,
    ids: HashMap<Box<str>, TagId>,
}

impl Tags {
    pub(super) fn len(&self) -> usize {
        self.all.len()
    }

    pub(super) fn find(&self, name: &str) -> Option<TagId> {
        self.ids.get(name).copied()
    }

    /// The limit on names keeps the number within its type.
    pub(super) fn add(&mut self, name: &str) -> TagId {
        self.find(name).unwrap_or_else(|| {
            let id = TagId(self.all.len() as u16);
            self.ids.insert(name.into(), id);
            self.all.push(Tag {
                name: name.into(),
                atom: name.into(),
                in_html: Rule::in_html(name),
                in_svg: Rule::in_svg(name),
                gap: gap_around(name),
                flags: Flags::of_tag(name),
                holds_code: matches!(name, "script" | "style" | "title" | "iframe" | "noembed" | "noframes"),
                landmark: [false, true].map(|in_section| Region::named(name, "", "", in_section)),
                kind: match name {
                    "html" | "body" => TagKind::Page,
                    "main" | "article" | "section" => TagKind::Section,
                    "title" => TagKind::Title,
                    "template" => TagKind::Template,
                    "path" | "defs" | "symbol" | "desc" | "metadata" => TagKind::Shape,
                    _ => TagKind::Other,
                },
            });
            id
        })
    }
}

impl std::ops::Index<TagId> for Tags {
    type Output = Tag;

    fn index(&self, id: TagId) -> &Tag {
        &self.all[id.index()]
    }
}

fn gap_around(tag: &str) -> Gap {
    match tag {
        "address" | "article" | "aside" | "blockquote" | "br" | "caption" | "center" | "dd" | "details"
        | "dialog" | "div" | "dl" | "dt" | "fieldset" | "figcaption" | "figure" | "footer" | "form"
        | "h1" | "h2" | "h3" | "h4" | "h5" | "h6" | "header" | "hr" | "legend" | "li" | "main" | "nav"
        | "ol" | "option" | "p" | "pre" | "section" | "select" | "summary" | "table" | "td" | "textarea"
        | "th" | "tr" | "ul" => Gap::Line,
        "button" | "img" | "input" | "label" | "svg" | "noscript" => Gap::Space,
        _ => Gap::None,
    }
}
