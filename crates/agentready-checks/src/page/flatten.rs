//! The one pass over the tree, which turns it into an [`Outline`].

use ego_tree::iter::Edge;
use html5ever::{local_name, ns};
use scraper::Html;
use scraper::node::{Element as TreeElement, Node as TreeNode};

use super::ElementId;
use super::flags::{Flags, Region};
use super::outline::{Gap, Node, Outline, Span};

pub(super) fn flatten(html: &Html) -> Outline {
    let mut builder = Builder::default();
    let mut skipped = None;
    for edge in html.tree.root().traverse() {
        match edge {
            Edge::Open(node) if skipped.is_none() => match node.value() {
                TreeNode::Element(element) if is_inert(element) => skipped = Some(node.id()),
                TreeNode::Element(element) => builder.open(element),
                TreeNode::Text(text) => builder.text(text),
                _ => {}
            },
            Edge::Close(node) if skipped == Some(node.id()) => skipped = None,
            Edge::Close(node) if skipped.is_none() && node.value().is_element() => builder.close(),
            _ => {}
        }
    }
    builder.outline
}

/// Templates and the shapes of a drawing say nothing to a reader.
fn is_inert(element: &TreeElement) -> bool {
    match element.name() {
        "template" => element.attr("shadowrootmode").is_none(),
        "path" | "defs" | "symbol" | "desc" | "metadata" => element.name.ns == ns!(svg),
        _ => false,
    }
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
}

impl Builder {
    fn open(&mut self, element: &TreeElement) {
        let (tag, id) = (element.name(), ElementId(self.outline.nodes.len() as u32));
        let outer = self.open.last().copied();
        let parent = outer.map(|open| &self.outline.nodes[open.id.index()]);
        let (inherited, region) =
            parent.map_or((Flags::NONE, Region::Body), |node| (node.flags, node.region));
        let in_section = outer.is_some_and(|open| open.in_section);

        let first_attribute = self.outline.attributes.len();
        let (mut own, mut class, mut role, mut html_id) = (Flags::of_tag(tag), Span::default(), "", "");
        for (name, value) in element.attrs() {
            let stored = (self.store(name), self.store(value));
            self.outline.attributes.push(stored);
            own |= Flags::of_attribute(tag, name, value);
            match name {
                "class" => class = stored.1,
                "role" => role = value,
                "id" => html_id = value,
                _ => {}
            }
        }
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
            region: region.enter(tag, role, html_id, in_section),
            attributes: Span::new(first_attribute, outline.attributes.len()),
            class,
            code: Span::default(),
            visible: Span::new(outline.visible.text.len(), 0),
            full: Span::new(outline.full.text.len(), 0),
        });
        let holds_code = matches!(tag, "script" | "style" | "title" | "iframe" | "noembed" | "noframes");
        let in_section = in_section || matches!(tag, "main" | "article" | "section") || role == "main";
        self.open.push(Open { id, gap, holds_code, in_section });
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
