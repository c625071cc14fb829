//! The visible text, with prices that were spread over several elements put together again.

use std::ops::Range;

use super::hints::own_hints;
use crate::html::{Element, ElementId, TextBlock};
use crate::read::Page;
use crate::read::price::{Currency, mentions};
use crate::read::product::tables::class_names::Hints;

/// An element with no more text than this holds one price at most.
const ONE_PRICE_BYTES: usize = 16;

/// Keeps two amounts on one line from sharing digits or a sign.
const APART: &str = " · ";

pub(super) struct Lines<'p> {
    text: String,
    starts: Vec<usize>,
    /// Where each element's text starts in `text` and in the page's text.
    pieces: Vec<(u32, u32, ElementId)>,
    page: &'p Page,
}

impl<'p> Lines<'p> {
    pub(super) fn of(page: &'p Page) -> Self {
        let runs: Vec<_> = page.runs().collect();
        let mut lines = Self {
            text: String::with_capacity(page.text().len() + 64),
            starts: vec![0],
            pieces: Vec::with_capacity(runs.len()),
            page,
        };
        for (index, run) in runs.iter().enumerate() {
            if let Some(previous) = index.checked_sub(1).map(|previous| &runs[previous]) {
                let gap = page.text().get(previous.offset + previous.text.len()..run.offset).unwrap_or("\n");
                let earlier = index.checked_sub(2).map(|earlier| &runs[earlier]);
                let joint = Joint { earlier, previous, run, next: runs.get(index + 1) }.text(gap);
                lines.text.push_str(joint);
                if joint == "\n" {
                    lines.starts.push(lines.text.len());
                }
            }
            lines.pieces.push((lines.text.len() as u32, run.offset as u32, run.element.id()));
            lines.text.push_str(run.text);
        }
        lines
    }

    pub(super) fn count(&self) -> usize {
        self.starts.len()
    }

    /// The lines up to `before` lines before `line` and `after` lines after it.
    pub(super) fn around(&self, line: usize, before: usize, after: usize) -> Range<usize> {
        line.saturating_sub(before)..self.count().min(line + after + 1)
    }

    /// Empty past the last line.
    pub(super) fn text(&self, line: usize) -> &str {
        let end = self.starts.get(line + 1).map_or(self.text.len(), |next| next - 1);
        self.starts.get(line).and_then(|start| self.text.get(*start..end)).unwrap_or_default()
    }

    /// The innermost element around a byte of a line.
    pub(super) fn element(&self, line: usize, offset: usize) -> Element<'p> {
        let at = self.starts.get(line).map_or(self.text.len(), |start| start + offset);
        let after = self.pieces.partition_point(|&(start, ..)| start as usize <= at);
        self.page.element(after.checked_sub(1).map_or(ElementId::ROOT, |piece| self.pieces[piece].2))
    }

    /// The line on which an element's text starts, or would start.
    pub(super) fn line_of(&self, element: Element<'_>) -> usize {
        let start = element.text_range().start;
        let piece = self.pieces.partition_point(|&(_, offset, _)| (offset as usize) < start);
        let at = self.pieces.get(piece).map_or(self.text.len(), |piece| piece.0 as usize);
        self.starts.partition_point(|start| *start <= at).saturating_sub(1)
    }
}

/// The innermost element that holds both.
pub(super) fn common_ancestor<'p>(one: Element<'p>, other: Element<'p>) -> Element<'p> {
    std::iter::once(one).chain(one.ancestors()).find(|outer| outer.contains(other)).unwrap_or(one)
}

/// The place between `previous` and `run`, with a run of context on each side.
struct Joint<'a, 'p> {
    earlier: Option<&'a TextBlock<'p>>,
    previous: &'a TextBlock<'p>,
    run: &'a TextBlock<'p>,
    next: Option<&'a TextBlock<'p>>,
}

impl<'p> Joint<'_, 'p> {
    fn text<'g>(&self, gap: &'g str) -> &'g str {
        let (previous, run) = (self.previous, self.run);
        let (digit_before, digit_after) = (ends_in_digit(previous), starts_with_digit(run));
        if gap == "\n" && self.is_beside_range_dash() {
            return " ";
        }
        // Elements that touch are set apart by a style sheet, so their words do not run together.
        if gap.is_empty()
            && previous.element != run.element
            && previous.text.ends_with(char::is_alphabetic)
            && run.text.starts_with(char::is_alphabetic)
        {
            return " ";
        }
        if !digit_before && !digit_after || (gap.is_empty() && previous.element == run.element) {
            return gap;
        }
        let both = common_ancestor(previous.element, run.element);
        let is_tight = both.text().len() <= ONE_PRICE_BYTES;
        let apart = if gap == "\n" { gap } else { APART };
        if digit_before && digit_after {
            return if self.opens_cents(gap, both) { "." } else { apart };
        }
        // French shops raise the sign with the cents, as in 49<sup>€95</sup>.
        if digit_before
            && gap.is_empty()
            && is_tight
            && both.text().ends_with(run.text)
            && run.text.len() == "€95".len()
            && run.text.starts_with('€')
            && !both.text().starts_with('€')
        {
            return gap;
        }
        if digit_before
            && run.text.len() <= 2 * ONE_PRICE_BYTES
            && mentions(run.text).next().is_some_and(|next| next.span.start == 0 && next.currency.is_some())
            && !run.text.starts_with(['.', ','])
        {
            return apart;
        }
        if digit_before && is_decimal_part(run.text) {
            return "";
        }
        // A sign between two numbers belongs to the one that is nearer in the tree.
        let rival = if digit_before { self.next.filter(|next| starts_with_digit(next)) } else { None };
        let rival = rival.or(self.earlier.filter(|earlier| digit_after && ends_in_digit(earlier)));
        let sign = if digit_before { run } else { previous };
        if let Some(rival) = rival.filter(|_| sign.text.len() <= 4 && Currency::named(sign.text).is_some())
            && !(is_tight && sign.text == "€")
            && common_ancestor(sign.element, rival.element).depth() > both.depth()
        {
            return apart;
        }
        match gap {
            "\n" if is_tight => " ",
            "" if digit_after
                && has_digit(previous.text)
                && (!is_tight || run.text.len() > "95*".len())
                && !previous.text.ends_with(['.', ',']) =>
            {
                apart
            }
            _ => gap,
        }
    }

    /// Whether a dash in a box of its own stands here between two amounts.
    fn is_beside_range_dash(&self) -> bool {
        let joins = |low: &TextBlock<'p>, dash: &TextBlock<'p>, high: &TextBlock<'p>| {
            matches!(dash.text, "-" | "–" | "—")
                && has_digit(low.text)
                && has_digit(high.text)
                && dash.element.tag() != "td"
                && common_ancestor(low.element, high.element).text().len() <= 2 * ONE_PRICE_BYTES
        };
        self.next.is_some_and(|next| joins(self.previous, self.run, next))
            || self.earlier.is_some_and(|earlier| joins(earlier, self.previous, self.run))
    }

    /// Whether `run` is the raised cents of the whole amount before it, with which it shares `both`.
    fn opens_cents(&self, gap: &str, both: Element<'_>) -> bool {
        let is_one_tag =
            || both.text().len() <= ONE_PRICE_BYTES && (gap != "\n" || own_hints(both).has(Hints::PRICE));
        let whole = self.previous.text.trim_end_matches(|last: char| last.is_ascii_digit());
        let has_cents = whole.ends_with(['.', ',']) && self.previous.text.len() - whole.len() != 3;
        let rest = self.run.text.trim_start_matches(|first: char| first.is_ascii_digit());
        let is_two_digits = self.run.text.len() - rest.len() == 2
            && (matches!(rest, "" | "*") || Currency::named(rest).is_some());
        let element = self.run.element;
        is_two_digits
            && !has_cents
            && (element.tag() == "sup" || own_hints(element).has(Hints::CENTS) || is_one_tag())
    }
}

fn is_decimal_part(text: &str) -> bool {
    text.strip_prefix(['.', ','])
        .is_some_and(|rest| rest.bytes().next().is_none_or(|byte| byte.is_ascii_digit()))
}

fn ends_in_digit(run: &TextBlock<'_>) -> bool {
    run.text.as_bytes().last().is_some_and(u8::is_ascii_digit)
}

fn starts_with_digit(run: &TextBlock<'_>) -> bool {
    run.text.as_bytes().first().is_some_and(u8::is_ascii_digit)
}

/// Whether a text has no more than so many characters.
pub(super) fn fits(text: &str, characters: usize) -> bool {
    text.len() <= characters || (text.len() <= 3 * characters && text.chars().count() <= characters)
}

pub(super) fn has_digit(text: &str) -> bool {
    // Without an early exit, the compiler checks many bytes at once.
    let may_have = text.bytes().fold(false, |any, byte| any | byte.is_ascii_digit() | !byte.is_ascii());
    may_have && text.contains(char::is_numeric)
}
