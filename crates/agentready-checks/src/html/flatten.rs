//! The one pass over the tree, which turns it into an [`Outline`].

use ego_tree::iter::Edge;
use html5ever::{local_name, ns};
use scraper::node::{Element as TreeElement, Node as TreeNode};

use super::flags::{Flags, Region};
use super::limit::{MAX_ATTRIBUTE_BYTES, MAX_DEPTH};
use super::outline::{Gap, Node, Outline, Span};
use super::tree::{self, TagRecord};
use super::{ElementId, Limit};

pub(super) fn flatten(html: &str) -> Result<Outline, Limit> {
    let (document, mut parts) = tree::parse(html)?;
    let mut builder = Builder::default();
    builder.outline.source = Span::new(0, html.len());
    builder.outline.strings = [html, &parts.decoded].concat();
    builder.outline.attributes = std::mem::take(&mut parts.attributes);
    builder.outline.nodes.reserve(document.tree.values().len() / 2);
    let mut skipped = None;
    for edge in document.tree.root().traverse() {
        match edge {
            Edge::Open(node) if skipped.is_none() => match node.value() {
                TreeNode::Element(_) if builder.open.len() > MAX_DEPTH => return Err(Limit::Depth),
                TreeNode::Element(_) if builder.attribute_bytes > MAX_ATTRIBUTE_BYTES => {
                    return Err(Limit::TreeWork);
                }
                TreeNode::Element(element) => match parts.record_of(node.id(), element) {
                    record if builder.is_inert(element, record) => skipped = Some(node.id()),
                    record => builder.open(element, record),
                },
                TreeNode::Text(text) => builder.text(text),
                _ => {}
            },
            Edge::Close(node) if skipped == Some(node.id()) => skipped = None,
            Edge::Close(node) if skipped.is_none() && node.value().is_element() => builder.close(),
            _ => {}
        }
    }
    Ok(builder.outline)
}

/// An element whose end has not come yet.
#[derive(Clone, Copy)]
struct Open {
    id: ElementId,
    gap: Gap,
    holds_code: bool,
    in_section: bool,
}

#[derive(Default)]
struct Builder {
    outline: Outline,
    open: Vec<Open>,
    words: String,
    attribute_bytes: usize,
}

impl Builder {
    /// Templates and the shapes of a drawing say nothing to a reader.
    fn is_inert(&self, element: &TreeElement, record: TagRecord) -> bool {
        match element.name() {
            "template" => {
                self.outline.attributes_in(record.attributes).all(|(name, _)| name != "shadowrootmode")
            }
            "path" | "defs" | "symbol" | "desc" | "metadata" => element.name.ns == ns!(svg),
            _ => false,
        }
    }

    fn open(&mut self, element: &TreeElement, record: TagRecord) {
        let (tag, id) = (element.name(), ElementId(self.outline.nodes.len() as u32));
        let outer = self.open.last().copied();
        let parent = outer.map(|open| &self.outline.nodes[open.id.index()]);
        let (inherited, region) =
            parent.map_or((Flags::NONE, Region::Body), |node| (node.flags, node.region));
        let in_section = outer.is_some_and(|open| open.in_section);

        let (mut own, mut class, mut role, mut html_id) = (Flags::of_tag(tag), Span::default(), "", "");
        // Backwards, so that the first of two equal attributes wins.
        for &(name, span) in self.outline.attributes[record.attributes.range()].iter().rev() {
            let (name, value) = (name.of(&self.outline.strings), span.of(&self.outline.strings));
            self.attribute_bytes += name.len() + value.len() + 1;
            own |= Flags::of_attribute(tag, name, value);
            match name {
                "class" => class = span,
                "role" => role = value,
                "id" => html_id = value,
                _ => {}
            }
        }
        let region = region.enter(tag, role, html_id, in_section);
        let in_section = in_section || matches!(tag, "main" | "article" | "section") || role == "main";
        // A page that hides its whole body until a script runs still serves its content.
        let flags = if matches!(tag, "html" | "body") { Flags::NONE } else { inherited | own };

        let gap = gap_around(tag);
        self.separate(gap, flags);
        let outline = &mut self.outline;
        let is_drawing_title = element.name.local == local_name!("title") && element.name.ns != ns!(html);
        if !is_drawing_title {
            outline.tags.entry(element.name.local.clone()).or_default().push(id);
        }
        outline.nodes.push(Node {
            tag: element.name.local.clone(),
            parent: outer.map_or(id, |open| open.id),
            end: id.0 + 1,
            depth: self.open.len() as u16,
            flags,
            region,
            attributes: record.attributes,
            class,
            code: record.code,
            visible: Span::new(outline.visible.text.len(), 0),
            full: Span::new(outline.full.text.len(), 0),
        });
        self.open.push(Open { id, gap, holds_code: tree::holds_code(tag), in_section });
    }

    fn close(&mut self) {
        let Some(open) = self.open.pop() else { return };
        let Outline { nodes, visible, full, .. } = &mut self.outline;
        let end = nodes.len() as u32;
        let node = &mut nodes[open.id.index()];
        (node.end, node.visible, node.full) =
            (end, visible.since(node.visible.start), full.since(node.full.start));
        let flags = node.flags;
        self.separate(open.gap, flags);
    }

    fn text(&mut self, text: &str) {
        let Some(&open) = self.open.last() else { return };
        if open.holds_code {
            self.outline.nodes[open.id.index()].code = self.store(text);
            return;
        }
        let flags = self.outline.nodes[open.id.index()].flags;
        let (before, after) = collapse(text, &mut self.words);
        self.separate(before, flags);
        if !self.words.is_empty() {
            self.outline.full.push(&self.words, open.id);
            if !flags.contains(Flags::HIDDEN) {
                self.outline.visible.push(&self.words, open.id);
            }
            self.separate(after, flags);
        }
    }

    fn separate(&mut self, gap: Gap, flags: Flags) {
        self.outline.full.separate(gap);
        if !flags.contains(Flags::HIDDEN) {
            self.outline.visible.separate(gap);
        }
    }

    fn store(&mut self, text: &str) -> Span {
        let start = self.outline.strings.len();
        self.outline.strings.push_str(text);
        Span::new(start, self.outline.strings.len())
    }
}

/// Writes the words of `text` with one space between them, and returns the gaps at its two ends.
fn collapse(text: &str, words: &mut String) -> (Gap, Gap) {
    words.clear();
    let trimmed = text.trim_ascii();
    let gap = |spaced| if spaced { Gap::Space } else { Gap::None };
    if trimmed.is_ascii() {
        for word in trimmed.split_ascii_whitespace() {
            words.push_str(word);
            words.push(' ');
        }
    } else {
        for word in trimmed.split_whitespace() {
            // Soft hyphens, zero-width spaces and direction marks show nothing.
            words.extend(word.split(['\u{ad}', '\u{200b}', '\u{200e}', '\u{200f}', '\u{2060}', '\u{feff}']));
            if !words.is_empty() && !words.ends_with(' ') {
                words.push(' ');
            }
        }
    }
    words.pop();
    (gap(text.starts_with(char::is_whitespace)), gap(text.ends_with(char::is_whitespace)))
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
