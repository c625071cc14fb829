//! Where things stand on the page: beside the main product's name, or among other products.

use std::cell::{Cell, OnceCell, RefCell};
use std::ops::Range;

use foldhash::HashMap;

use super::hints::{naming_values, of_value};
use super::lines::{Lines, fits, has_digit};
use super::title::Title;
use crate::html::{Element, ElementId, Region};
use crate::read::Page;
use crate::read::product::reading::Confidence;
use crate::read::product::tables::class_names::Hints;
use crate::words::Folded;
use crate::words::lists::product::OTHER_PRODUCTS;

/// A product card has no more text and elements than this.
const CARD_BYTES: usize = 700;
const CARD_ELEMENTS: usize = 200;
/// The main product's facts lie within so many lines of its name.
pub(super) const REACH: usize = 400;
/// Without a sure name they may lie anywhere below menus, which can run to thousands of lines.
const WIDE_REACH: usize = 4_000;

pub(super) struct Layout<'p> {
    pub(super) page: &'p Page,
    pub(super) lines: Lines<'p>,
    pub(super) title: Title<'p>,
    title_lines: Vec<usize>,
    /// The sections under headings such as "You may also like".
    other_sections: Vec<(Element<'p>, ElementId)>,
    /// Each line as the word lists read it, made when first asked for.
    words: Vec<OnceCell<Box<Folded>>>,
    /// The hints of each element, and of each attribute value, made when first asked for.
    hints: Vec<Cell<Option<Hints>>>,
    value_hints: RefCell<HashMap<&'p str, Hints>>,
    places: RefCell<HashMap<ElementId, Place>>,
}

/// What surrounds an element, from the most to the least likely to be about the main product.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Place {
    Main,
    /// A side column, which some shops use for the buy box.
    Side,
    /// Navigation, a dialog or a section of other products.
    Elsewhere,
    /// One of several like boxes that each link to a page.
    Card,
}

impl<'p> Layout<'p> {
    pub(super) fn of(page: &'p Page) -> Self {
        let lines = Lines::of(page);
        let title = Title::find(page, &lines);
        let title_lines = title.elements.iter().map(|element| lines.line_of(*element)).collect();
        let (value_hints, places) = Default::default();
        let hints = vec![Cell::new(None); page.root().subtree().len()];
        let words = vec![OnceCell::new(); lines.count()];
        let mut layout = Self {
            page,
            lines,
            title,
            title_lines,
            other_sections: Vec::new(),
            words,
            hints,
            value_hints,
            places,
        };
        layout.other_sections = layout.find_other_sections();
        layout
    }

    /// The line of the product's name, or the first line.
    pub(super) fn title_line(&self) -> usize {
        self.title_lines.first().copied().unwrap_or(0)
    }

    /// The lines in which the main product's price and buy control are looked for.
    pub(super) fn reach(&self) -> Range<usize> {
        let after = if self.title.confidence >= Some(Confidence::Medium) { REACH } else { WIDE_REACH };
        self.lines.around(self.title_line(), REACH / 2, after)
    }

    pub(super) fn is_title_line(&self, line: usize) -> bool {
        self.title_lines.contains(&line)
    }

    /// The line of the copy of the name that is nearest to a line, where a line before it counts three times.
    pub(super) fn nearest_title_line(&self, line: usize) -> Option<usize> {
        self.title_lines.iter().copied().min_by_key(|title| lines_from(*title, line))
    }

    /// Lines from the nearest copy of the name, where a line before it counts three times.
    pub(super) fn distance(&self, line: usize) -> Option<usize> {
        self.nearest_title_line(line).map(|title| lines_from(title, line))
    }

    /// A text of this page as the word lists read it.
    pub(super) fn fold(&self, text: &str) -> Folded {
        self.page.languages().fold(text)
    }

    /// A line as the word lists read it. It has to be one of [`Lines::around`].
    pub(super) fn words(&self, line: usize) -> &Folded {
        self.words[line].get_or_init(|| Box::new(self.fold(self.lines.text(line))))
    }

    pub(super) fn hints(&self, element: Element<'_>) -> Hints {
        let known = &self.hints[element.id().index()];
        known.get().unwrap_or_else(|| {
            let mut by_value = self.value_hints.borrow_mut();
            let each = naming_values(self.page.element(element.id()))
                .map(|value| *by_value.entry(value).or_insert_with(|| of_value(value)));
            let hints = each.fold(Hints::NONE, Hints::and);
            known.set(Some(hints));
            hints
        })
    }

    /// The hints of an element and of its ancestors, for as long as their text stays within `bytes`.
    pub(super) fn hints_around(&self, element: Element<'_>, bytes: usize) -> Hints {
        let outer = element.ancestors().take(5).take_while(|outer| outer.text().len() <= bytes);
        outer.fold(self.hints(element), |hints, outer| hints.and(self.hints(outer)))
    }

    pub(super) fn holds_title(&self, element: Element<'_>) -> bool {
        self.title.elements.iter().any(|title| element.contains(*title))
    }

    pub(super) fn place(&self, element: Element<'p>) -> Place {
        let is_in_other_section = self
            .other_sections
            .iter()
            .any(|(section, heading)| section.contains(element) && element.id() > *heading);
        // Some themes give the price's own `span` a landmark's role.
        let outward = || std::iter::once(element).chain(element.ancestors());
        let mut place = match outward().find(|outer| outer.tag() != "span").unwrap_or(element).region() {
            _ if is_in_other_section => Place::Elsewhere,
            region if self.title.elements.iter().any(|title| title.region() == region) => Place::Main,
            Region::Body | Region::Main => Place::Main,
            Region::Aside => Place::Side,
            _ => Place::Elsewhere,
        };
        for outer in outward().take_while(|outer| !self.holds_title(*outer) && outer.tag() != "body") {
            place = place
                .max(*self.places.borrow_mut().entry(outer.id()).or_insert_with(|| self.own_place(outer)));
        }
        place
    }

    fn own_place(&self, element: Element<'p>) -> Place {
        let hints = self.hints(element);
        // A slider without links is the product's own gallery.
        let is_apart = hints.has(Hints::ELSEWHERE)
            || (hints.has(Hints::SLIDER) && element.subtree().take(CARD_ELEMENTS).any(leads_away));
        if is_card(element) {
            Place::Card
        } else if is_apart && 2 * element.text().len() < self.page.text().len() {
            Place::Elsewhere
        } else {
            Place::Main
        }
    }

    fn find_other_sections(&self) -> Vec<(Element<'p>, ElementId)> {
        let section_of = |line: usize| {
            let text = self.lines.text(line);
            let heading = (text.len() >= 8 && fits(text, 70)).then(|| self.lines.element(line, 0))?;
            if heading.is_in_link() || !OTHER_PRODUCTS.is_in(self.words(line)) {
                return None;
            }
            let section = heading.ancestors().find(|outer| outer.text().len() > text.len() + 20)?;
            let is_apart =
                !self.holds_title(section) || self.title_line() + 3 < line && heading.tag().starts_with('h');
            is_apart.then_some((section, heading.id()))
        };
        self.lines.around(self.title_line(), 20, REACH).filter_map(section_of).take(16).collect()
    }
}

fn lines_from(title: usize, line: usize) -> usize {
    line.checked_sub(title).unwrap_or_else(|| 3 * (title - line))
}

/// A small box with a picture and a link to another page, which is a link itself or has a twin beside it.
fn is_card(element: Element<'_>) -> bool {
    if element.text().len() > CARD_BYTES || !(3..=CARD_ELEMENTS).contains(&element.subtree().len()) {
        return false;
    }
    if leads_away(element) {
        return element.descendants().any(is_picture);
    }

    let is_twin = |other: &Element<'_>| {
        *other != element
            && other.tag() == element.tag()
            && first_class(*other) == first_class(element)
            && other.subtree().len().abs_diff(element.subtree().len()) * 2 <= element.subtree().len()
            && has_digit(other.text())
            && has_table(*other) == has_table(element)
            && has_linked_picture(*other)
    };
    has_linked_picture(element)
        && element.parent().is_some_and(|parent| parent.children().take(6).any(|other| is_twin(&other)))
}

pub(super) fn first_class(element: Element<'_>) -> Option<&str> {
    element.class().split_ascii_whitespace().next()
}

fn has_linked_picture(element: Element<'_>) -> bool {
    element.subtree().any(is_picture) && element.subtree().any(leads_away)
}

fn has_table(element: Element<'_>) -> bool {
    element.descendants().any(|inner| inner.tag() == "table")
}

fn is_picture(element: Element<'_>) -> bool {
    matches!(element.tag(), "img" | "picture")
}

pub(super) fn leads_away(element: Element<'_>) -> bool {
    element.tag() == "a"
        && element
            .filled_attr("href")
            .is_some_and(|href| !href.starts_with(['#', '?']) && !href.starts_with("javascript"))
}
