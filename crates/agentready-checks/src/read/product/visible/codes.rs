//! The SKU, GTIN and brand that a page prints beside their labels.

use super::layout::{Layout, Place, REACH};
use super::lines::{fits, has_digit};
use crate::read::product::gtin::valid_gtin;
use crate::read::product::reading::{Confidence, Fact, Facts};
use crate::read::product::tables::class_names::Hints;
use crate::read::product::tables::labels::{LABELS, Label};

const MAX_LINE_CHARS: usize = 120;
const MAX_LABEL_CHARS: usize = 40;

pub(super) fn read_codes(layout: &Layout<'_>, facts: &mut Facts) {
    let lines = layout
        .lines
        .around(layout.title_line(), 15, 2 * REACH)
        .filter(|line| fits(layout.lines.text(*line), MAX_LINE_CHARS));
    // Several pairs may share a line.
    let parts = lines.flat_map(|line| parts(layout.lines.text(line)).map(move |part| (line, part)));
    for (line, part) in parts {
        let Some((label, value)) = labelled_value(layout, line, part) else { continue };
        let element = layout.lines.element(line, 0);
        let (slot, value, confidence) = match label {
            Label::Sku => (&mut facts.sku, code(value), Confidence::High),
            Label::Reference => (&mut facts.sku, code(value), Confidence::Medium),
            Label::Gtin => (&mut facts.gtin, valid_gtin(value), Confidence::High),
            Label::Brand => (&mut facts.brand, Some(value.to_owned()), Confidence::Medium),
            Label::Foreign => continue,
        };
        if let Some(value) = value
            && !slot.as_ref().is_some_and(|known| known.is_at_least(confidence))
            && layout.place(element) <= Place::Side
        {
            *slot = Some(Fact::new(value, confidence, element.selector()));
        }
    }
    if facts.sku.is_none() {
        facts.sku = by_class(layout, Hints::SKU, code);
    }
    if facts.brand.is_none() {
        facts.brand = by_class(layout, Hints::BRAND, |text| (!text.contains(':')).then(|| text.to_owned()));
    }
}

/// The parts of "Brand: Hewn | Code: 204", or of the same without a mark between them.
fn parts(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest.take()?;
        let value = text
            .split_once([':', '：'])
            .map(|(_, value)| value.trim_start())
            .filter(|value| value.contains([':', '：']));
        let Some(end) = value.and_then(|value| {
            Some(text.len() - value.len() + value.find(['|', '·', ',', ';']).or_else(|| value.find(' '))?)
        }) else {
            return Some(text);
        };
        let (part, after) = text.split_at_checked(end)?;
        rest = Some(after.trim_start_matches(['|', '·', ',', ';', ' ']));
        Some(part.trim_end())
    })
}

/// "Label: value" on one line, or on two as in a table.
fn labelled_value<'a>(layout: &'a Layout<'_>, line: usize, text: &'a str) -> Option<(Label, &'a str)> {
    let (label, value) = split_label(text);
    let value = if value.is_empty() { layout.lines.text(line + 1) } else { value };
    if !fits(label, MAX_LABEL_CHARS) || !fits(value, MAX_LINE_CHARS) || value.is_empty() {
        return None;
    }
    // Alone on its line, "Brand" is as often a filter or a menu entry.
    let is_pair =
        || text.contains([':', '：']) || matches!(layout.lines.element(line, 0).tag(), "td" | "th" | "dt");
    let may_be_code = value.split(' ').next().is_some_and(has_digit);
    let folded = (may_be_code || is_pair()).then(|| layout.fold(label))?;
    let hits = LABELS.hits(&folded);
    let ends_label = hits.last().is_some_and(|hit| folded.as_str().len() - hit.end <= 4);
    let meaning = hits.iter().map(|hit| hit.meaning).max().filter(|_| ends_label)?;
    (meaning != Label::Brand || is_pair()).then_some((meaning, value))
}

fn split_label(text: &str) -> (&str, &str) {
    let is_filler =
        |character: char| matches!(character, ':' | '：' | '#' | '.') || character.is_whitespace();
    let at_value = || {
        let digit = text.find(|character: char| character.is_ascii_digit())?;
        let word_start = text.get(..digit)?.rfind([' ', '.']).map_or(digit, |space| space + 1);
        // In "Artikelnummer123" the label runs into the value.
        let runs_on = text.get(word_start..digit)?.ends_with(char::is_lowercase);
        Some(if runs_on { digit } else { word_start })
    };
    let split = text.find([':', '：', '#']).or_else(at_value).and_then(|at| text.split_at_checked(at));
    split.map_or((text, ""), |(label, value)| (label, value.trim_start_matches(is_filler)))
}

/// The first word of `text`, if it can be a product's code.
pub(crate) fn code(text: &str) -> Option<String> {
    let word = text.split_whitespace().next()?.trim_matches(|edge: char| !edge.is_ascii_alphanumeric());
    let is_code = (3..=40).contains(&word.len())
        && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_./".contains(&byte))
        && (has_digit(word) || (word.contains('-') && !word.contains(char::is_lowercase)));
    is_code.then(|| word.to_owned())
}

fn by_class(layout: &Layout<'_>, hint: Hints, read: impl Fn(&str) -> Option<String>) -> Option<Fact<String>> {
    layout.lines.around(layout.title_line(), 2, 12).find_map(|line| {
        let text = layout.lines.text(line);
        let element = layout.lines.element(line, text.len().saturating_sub(1));
        let hints = layout.hints(element);
        let is_named = fits(text, MAX_LABEL_CHARS) && hints.has(hint) && !hints.has(Hints::PRICE);
        let value = (is_named && layout.place(element) == Place::Main).then(|| read(element.text()))??;
        Some(Fact::new(value, Confidence::Low, element.selector()))
    })
}
