//! The flat form of a page: elements in document order, with their text as ranges of shared strings.

use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::OnceLock;

use foldhash::HashMap;

use super::flags::{Flags, Region};
use super::tags::{TagId, Tags};
use super::{Element, ElementId};

/// A range of a string or list. The page limit keeps every offset far below 4 GiB.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Span {
    pub(super) start: u32,
    pub(super) end: u32,
}

impl Span {
    pub(super) fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    pub(super) fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub(super) fn of(self, text: &str) -> &str {
        text.get(self.range()).unwrap_or_default()
    }
}

/// A bit for each attribute name of an element. Readers ask most elements for attributes that they do not have.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct NameFilter(u64);

impl NameFilter {
    pub(super) fn add(&mut self, name: &[u8]) {
        self.0 |= Self::bit(name);
    }

    #[inline]
    pub(super) fn may_hold(self, name: &str) -> bool {
        self.0 & Self::bit(name.as_bytes()) != 0
    }

    #[inline]
    fn bit(name: &[u8]) -> u64 {
        let [first, last] = [name.first(), name.last()].map(|byte| usize::from(*byte.unwrap_or(&0)));
        1 << ((name.len() * 11 + first * 5 + last) % 64)
    }
}

#[derive(Debug)]
pub(super) struct Node {
    pub(super) tag: TagId,
    pub(super) parent: ElementId,
    /// The first element after the subtree.
    pub(super) end: u32,
    pub(super) depth: u16,
    pub(super) flags: Flags,
    pub(super) region: Region,
    pub(super) attributes: Span,
    pub(super) names: NameFilter,
    pub(super) class: Span,
    /// The body of a script or style sheet.
    pub(super) code: Span,
    pub(super) visible: Span,
    pub(super) full: Span,
}

#[derive(Debug, Default)]
pub(super) struct Outline {
    pub(super) nodes: Vec<Node>,
    /// Names and values, as spans of `strings`.
    pub(super) attributes: Vec<(Span, Span)>,
    /// The source, followed by the names and values that had to be decoded.
    pub(super) strings: String,
    pub(super) source: Span,
    pub(super) visible: Text,
    pub(super) full: Text,
    pub(super) tags: Tags,
    /// The elements of each of `tags`.
    pub(super) tagged: Vec<Vec<ElementId>>,
    /// Keyed by the hash of the `id`, which saves a copy of each.
    pub(super) ids: OnceLock<HashMap<u64, ElementId>>,
}

/// One line of a page's text: a paragraph, heading, list item or table cell.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TextBlock<'p> {
    pub(crate) text: &'p str,
    /// Where it starts in the page's text.
    pub(crate) offset: usize,
    /// The innermost element around its first word.
    pub(crate) element: Element<'p>,
}

impl Outline {
    pub(super) fn attributes_in(&self, span: Span) -> impl Iterator<Item = (&str, &str)> {
        self.attributes[span.range()]
            .iter()
            .map(|(name, value)| (name.of(&self.strings), value.of(&self.strings)))
    }

    pub(super) fn by_tag(&self, tag: &str) -> impl Iterator<Item = Element<'_>> + use<'_> {
        let tagged = self.tags.find(tag).map_or(&[][..], |tag| &self.tagged[tag.index()]);
        tagged.iter().map(|&id| Element::new(self, id))
    }

    pub(super) fn with_attribute<const N: usize>(
        &self,
        names: [&str; N],
    ) -> impl DoubleEndedIterator<Item = Element<'_>> {
        let wanted = names.iter().fold(0, |bits, name| bits | NameFilter::bit(name.as_bytes()));
        let likely = self.nodes.iter().enumerate().filter(move |(_, node)| node.names.0 & wanted != 0);
        let likely = likely.map(|(index, _)| Element::new(self, ElementId(index as u32)));
        likely.filter(move |element| names.iter().any(|name| element.attr(name).is_some()))
    }

    pub(super) fn by_id(&self, id: &str) -> Option<Element<'_>> {
        let hash = |id: &str| foldhash::quality::FixedState::default().hash_one(id);
        let ids = self.ids.get_or_init(|| {
            let last_first = self.with_attribute(["id"]).rev();
            last_first.filter_map(|element| Some((hash(element.attr("id")?), element.id()))).collect()
        });
        Some(Element::new(self, *ids.get(&hash(id))?)).filter(|element| element.attr("id") == Some(id))
    }

    pub(super) fn runs(&self) -> impl Iterator<Item = TextBlock<'_>> {
        let Text { text, runs, .. } = &self.visible;
        let ends = runs.iter().skip(1).map(|&(start, _)| start).chain([text.len() as u32]);
        runs.iter().zip(ends).map(move |(&(start, owner), end)| TextBlock {
            text: Span { start, end }.of(text).trim_ascii_end(),
            offset: start as usize,
            element: Element::new(self, owner),
        })
    }

    pub(super) fn blocks<'p>(&'p self, text: &'p Text) -> impl Iterator<Item = TextBlock<'p>> {
        let last_end = Some(text.text.len()).filter(|&end| end > 0);
        let (mut next, mut runs, mut owner) = (0, text.runs.iter().peekable(), ElementId::ROOT);
        memchr::memchr_iter(b'\n', text.text.as_bytes()).chain(last_end).map(move |end| {
            let offset = std::mem::replace(&mut next, end + 1);
            while let Some(run) = runs.next_if(|&&(start, _)| start as usize <= offset) {
                owner = run.1;
            }
            TextBlock {
                text: Span::new(offset, end).of(&text.text),
                offset,
                element: Element::new(self, owner),
            }
        })
    }
}

/// What separates the last word from the next one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    #[default]
    None,
    Space,
    Line,
}

/// Text with its white space collapsed, and the element that each piece came from.
#[derive(Debug, Default)]
pub(super) struct Text {
    pub(super) text: String,
    runs: Vec<(u32, ElementId)>,
    gap: Gap,
}

impl Text {
    pub(super) fn with_room(bytes: usize) -> Self {
        Self { text: String::with_capacity(bytes), runs: Vec::with_capacity(bytes / 16), gap: Gap::None }
    }

    pub(super) fn separate(&mut self, gap: Gap) {
        self.gap = self.gap.max(gap);
    }

    /// Adds words that are already collapsed and trimmed. Without an `owner` they lengthen the last run.
    #[inline]
    pub(super) fn push(&mut self, words: &str, owner: Option<ElementId>) {
        match std::mem::take(&mut self.gap) {
            Gap::Space if !self.text.is_empty() => self.text.push(' '),
            Gap::Line if !self.text.is_empty() => self.text.push('\n'),
            _ => {}
        }
        if let Some(owner) = owner {
            self.runs.push((self.text.len() as u32, owner));
        }
        self.text.push_str(words);
    }

    /// The span from `start` to here, without the separator that its first word brought.
    pub(super) fn since(&self, start: u32) -> Span {
        let separated = matches!(self.text.as_bytes().get(start as usize), Some(b' ' | b'\n'));
        Span { start: start + u32::from(separated), end: self.text.len() as u32 }
    }

    pub(super) fn owner_of(&self, offset: usize) -> ElementId {
        let after = self.runs.partition_point(|&(start, _)| start as usize <= offset);
        after.checked_sub(1).map_or(ElementId::ROOT, |run| self.runs[run].1)
    }
}
