//! The parts of a page that a heading gives to one subject, as in the terms or on a product's tabs.

use crate::html::{Element, prefix};
use crate::read::Page;
use crate::read::text::Prose;
use crate::words::{LinkTopic, LinkTopics};

const MAX_SECTIONS: usize = 8;
const MAX_PARTS: usize = 30;
const MAX_PART_BYTES: usize = 2000;

/// A heading, and what follows it up to the next one of its rank.
#[derive(Clone, Copy)]
pub(crate) struct Section<'p> {
    heading: Element<'p>,
    rank: u8,
}

impl<'p> Section<'p> {
    pub(crate) fn title(self) -> &'p str {
        self.heading.full_text().trim()
    }

    /// The text of each element below the heading.
    pub(crate) fn parts(self) -> impl Iterator<Item = &'p str> {
        // A heading may stand alone in a wrapper.
        let is_wrapper = |outer: &Element<'_>| outer.full_text().trim().len() == self.title().len();
        let top = self.heading.ancestors().take_while(is_wrapper).last().unwrap_or(self.heading);
        let is_next_section = move |part: &Element<'_>| {
            part.subtree().take(3).filter_map(rank_of).any(|rank| rank <= self.rank)
        };
        let below = std::iter::successors(top.next_sibling(), |part| part.next_sibling()).take(MAX_PARTS);
        below
            .take_while(move |part| !is_next_section(part))
            .map(|part| prefix(part.full_text(), MAX_PART_BYTES))
    }
}

/// How high a heading ranks, the highest being 2. `None` for any other element.
fn rank_of(element: Element<'_>) -> Option<u8> {
    // Editors make a heading of a paragraph in bold.
    let is_bold = || {
        element.children().next().is_some_and(|inner| {
            matches!(inner.tag(), "strong" | "b") && inner.full_text().trim() == element.full_text().trim()
        })
    };
    match element.tag() {
        "h2" | "summary" => Some(2),
        "h3" => Some(3),
        "h4" => Some(4),
        "h5" | "dt" => Some(5),
        "p" if is_bold() => Some(6),
        _ => None,
    }
}

impl Page {
    pub(crate) fn sections_about(&self, topic: LinkTopic) -> impl Iterator<Item = Section<'_>> {
        let sections =
            self.elements().filter_map(|heading| Some(Section { heading, rank: rank_of(heading)? }));
        let own = sections.filter(|Section { heading, .. }| {
            heading.region().is_content()
                && !heading.is_in_link()
                && heading.descendants().all(|inner| inner.tag() != "a")
        });
        own.filter(move |section| LinkTopics::of_text(section.title()).has(topic)).take(MAX_SECTIONS)
    }

    /// The sentences of one of its sections, without the heading.
    pub(crate) fn prose_of(&self, section: Section<'_>) -> Prose {
        Prose::in_languages(self.languages(), section.parts())
    }
}
