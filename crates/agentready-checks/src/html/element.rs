//! A cheap handle on one element of a page.

use std::fmt;
use std::ops::Range;

use super::flags::{Flags, Region};
use super::outline::{Node, Outline, Span};

/// An element's place in document order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ElementId(pub(super) u32);

impl ElementId {
    pub(crate) const ROOT: Self = Self(0);

    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Element<'p> {
    outline: &'p Outline,
    id: ElementId,
}

impl<'p> Element<'p> {
    pub(super) fn new(outline: &'p Outline, id: ElementId) -> Self {
        Self { outline, id }
    }

    fn node(self) -> &'p Node {
        &self.outline.nodes[self.id.index()]
    }

    fn at(self, index: u32) -> Self {
        Self { id: ElementId(index), ..self }
    }

    pub(crate) fn id(self) -> ElementId {
        self.id
    }

    /// The tag in lower case.
    pub(crate) fn tag(self) -> &'p str {
        &self.outline.tags[self.node().tag].name
    }

    /// Names in lower case, with their values.
    pub(crate) fn attrs(self) -> impl Iterator<Item = (&'p str, &'p str)> {
        self.outline.attributes_in(self.node().attributes)
    }

    /// The value of a lower-case attribute.
    #[inline(always)]
    pub(crate) fn attr(self, name: &str) -> Option<&'p str> {
        if self.node().names.may_hold(name) { self.find_attr(name) } else { None }
    }

    #[inline(never)]
    fn find_attr(self, name: &str) -> Option<&'p str> {
        let Outline { attributes, strings, .. } = self.outline;
        let mut own = attributes[self.node().attributes.range()].iter();
        let found = own.find(|(own, _)| {
            own.range().len() == name.len()
                && strings.as_bytes().get(own.range()).is_some_and(|own| own.iter().copied().eq(name.bytes()))
        });
        found.map(|(_, value)| value.of(strings))
    }

    /// The trimmed value of an attribute, unless it is blank.
    #[inline]
    pub(crate) fn filled_attr(self, name: &str) -> Option<&'p str> {
        self.attr(name).map(trim).filter(|value| !value.is_empty())
    }

    /// Whether the attribute has this value, in any letter case.
    #[inline]
    pub(crate) fn attr_is(self, name: &str, value: &str) -> bool {
        self.attr(name).is_some_and(|own| trim(own).eq_ignore_ascii_case(value))
    }

    /// The `class` attribute, or nothing.
    pub(crate) fn class(self) -> &'p str {
        self.node().class.of(&self.outline.strings)
    }

    pub(crate) fn has_class(self, class: &str) -> bool {
        self.class().split_ascii_whitespace().any(|own| own.eq_ignore_ascii_case(class))
    }

    /// The text inside that is not hidden: a slice of the page's text.
    pub(crate) fn text(self) -> &'p str {
        self.node().visible.of(&self.outline.visible.text)
    }

    /// Where [`Self::text`] lies in the page's text.
    pub(crate) fn text_range(self) -> Range<usize> {
        self.node().visible.range()
    }

    /// The text inside, hidden or not.
    pub(crate) fn full_text(self) -> &'p str {
        self.node().full.of(&self.outline.full.text)
    }

    /// Its full text before and after that of an element inside it.
    pub(super) fn full_text_around(self, inner: Self) -> (&'p str, &'p str) {
        let (own, inner, text) = (self.node().full, inner.node().full, &self.outline.full.text);
        (Span { end: inner.start, ..own }.of(text), Span { start: inner.end, ..own }.of(text))
    }

    /// The body of a `script`, `style` or `title`, which is no part of the page's text.
    pub(crate) fn code(self) -> &'p str {
        self.node().code.of(&self.outline.strings)
    }

    /// The innermost landmark around it.
    pub(crate) fn region(self) -> Region {
        self.node().region
    }

    pub(super) fn has(self, flag: Flags) -> bool {
        self.node().flags.contains(flag)
    }

    /// Hidden by an attribute, an inline style or a well-known class, on itself or an ancestor.
    pub(crate) fn is_hidden(self) -> bool {
        self.has(Flags::HIDDEN)
    }

    /// Inside `del`, `s` or `strike`, or struck through by an inline style or a well-known class.
    pub(crate) fn is_struck(self) -> bool {
        self.has(Flags::STRUCK)
    }

    /// Kept off screen for screen readers. Such text counts as visible.
    pub(crate) fn is_screen_reader_only(self) -> bool {
        self.has(Flags::OFF_SCREEN)
    }

    pub(crate) fn is_aria_hidden(self) -> bool {
        self.has(Flags::ARIA_HIDDEN)
    }

    /// Inside `noscript`, whose text counts as visible.
    pub(crate) fn is_in_noscript(self) -> bool {
        self.has(Flags::NOSCRIPT)
    }

    /// Inside an `a` with an `href`, or one itself.
    pub(crate) fn is_in_link(self) -> bool {
        self.has(Flags::LINK)
    }

    /// The number of ancestors.
    pub(crate) fn depth(self) -> usize {
        self.node().depth.into()
    }

    pub(crate) fn parent(self) -> Option<Self> {
        (self.id != ElementId::ROOT).then(|| self.at(self.node().parent.0))
    }

    /// From the parent up to the root.
    pub(crate) fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(self.parent(), |element| element.parent())
    }

    pub(crate) fn children(self) -> impl Iterator<Item = Self> {
        let first = (self.id.0 + 1 < self.node().end).then(|| self.at(self.id.0 + 1));
        std::iter::successors(first, |child| child.next_sibling())
    }

    pub(crate) fn next_sibling(self) -> Option<Self> {
        let next = self.node().end;
        (next < self.parent()?.node().end).then(|| self.at(next))
    }

    /// Itself and all that it contains, in document order.
    pub(crate) fn subtree(self) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        (self.id.0..self.node().end).map(move |index| self.at(index))
    }

    pub(crate) fn descendants(self) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        (self.id.0 + 1..self.node().end).map(move |index| self.at(index))
    }

    /// Whether `other` is this element or lies inside it.
    pub(crate) fn contains(self, other: Self) -> bool {
        (self.id.0..self.node().end).contains(&other.id.0)
    }

    /// A short selector for evidence, such as `span#total.price`.
    pub(crate) fn selector(self) -> String {
        let id = self.filled_attr("id").map(|id| ('#', id));
        let classes = self.class().split_ascii_whitespace().take(2).map(|class| ('.', class));
        let mut selector: String = self.tag().chars().take(40).collect();
        for (mark, name) in id.into_iter().chain(classes) {
            selector.push(mark);
            selector.extend(name.chars().take(40));
        }
        selector
    }
}

/// As [`str::trim`], but quicker where there is nothing to trim.
#[inline]
fn trim(value: &str) -> &str {
    match value.as_bytes() {
        [b'!'..=b'~', .., b'!'..=b'~'] => value,
        _ => value.trim(),
    }
}

impl PartialEq for Element<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for Element<'_> {}

impl fmt::Debug for Element<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.selector())
    }
}
