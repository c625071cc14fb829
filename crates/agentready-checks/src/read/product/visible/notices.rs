//! The lines of text that say whether the main product is in stock.

use super::controls::BuyControl;
use super::layout::{Layout, Place};
use super::lines::fits;
use crate::html::Element;
use crate::read::product::reading::{Availability, Confidence};
use crate::read::product::tables::class_names::Hints;
use crate::words::lists::product::{CONDITION, ENDED, FROM_SELLERS, NOT_ABOUT_STOCK, NOT_YET};
use crate::words::{StockWord, stock_word};

const MAX_NOTICE_CHARS: usize = 90;
/// Lines from the name or the buy control within which a notice needs no class to count.
const NEAR: usize = 25;
const CLOSE: usize = 6;

pub(super) struct Notice<'p> {
    pub(super) state: Availability,
    pub(super) element: Element<'p>,
    /// Its class says that it is about stock.
    pub(super) is_named: bool,
    /// It stands within a few lines of the name or the buy control.
    pub(super) is_close: bool,
}

/// The stock notices of the main product, the likeliest first.
pub(super) fn notices<'p>(layout: &Layout<'p>, controls: &[BuyControl<'p>]) -> Vec<Notice<'p>> {
    let read = |line: usize| {
        let text = Some(layout.lines.text(line)).filter(|text| fits(text, MAX_NOTICE_CHARS))?;
        let element = layout.lines.element(line, text.len().saturating_sub(1));
        let hints = layout.hints_around(element, 2 * MAX_NOTICE_CHARS);
        let from_control = controls.first().map(|control| 2 * control.line.abs_diff(line));
        let distance = layout.distance(line).into_iter().chain(from_control).min()?;
        let is_named = hints.has(Hints::STOCK);
        let word = (is_named || distance <= NEAR).then(|| word_of(layout, line))??;
        // Themes ship a sold-out badge for every product and let a style sheet hide it.
        let is_aside = matches!(element.tag(), "option" | "label")
            || controls.iter().any(|control| control.element.contains(element))
            || (hints.has(Hints::OPTION.and(Hints::BADGE)) && (!is_named || !controls.is_empty()))
            || (word != StockWord::InStock && is_about_something_else(layout, text))
            || layout.place(element) > Place::Side;
        let notice = Notice { state: state_of(word), element, is_named, is_close: distance <= CLOSE };
        (!is_aside).then_some((distance, notice))
    };
    let is_named = layout.title.confidence >= Some(Confidence::Medium);
    let middle = controls.first().filter(|_| !is_named).map_or(layout.title_line(), |control| control.line);
    let mut found: Vec<_> = layout.lines.around(middle, 100, 150).filter_map(read).collect();
    found.sort_by_key(|(distance, notice)| (!notice.is_named, *distance));
    found.into_iter().map(|(_, notice)| notice).collect()
}

fn word_of(layout: &Layout<'_>, line: usize) -> Option<StockWord> {
    let (text, words) = (layout.lines.text(line), layout.words(line));
    let has_ended = || ENDED.is_in(words) && !CONDITION.is_in(words);
    let word = StockWord::of(words)
        .or_else(|| has_ended().then_some(StockWord::OutOfStock))
        .or_else(|| FROM_SELLERS.is_in(words).then_some(StockWord::InStock))?;
    match word {
        StockWord::InStock if CONDITION.is_in(words) => None,
        StockWord::InStock if counts_none(text) || is_denied(layout, text) => Some(StockWord::OutOfStock),
        _ => Some(word),
    }
}

/// "0 in stock" and "In stock: 0".
fn counts_none(text: &str) -> bool {
    let value = text.rsplit(':').next().unwrap_or(text).trim();
    let is_zero = value == "0" || value.strip_prefix("0 ").is_some_and(|rest| stock_word(rest).is_some());
    is_zero && text.split_whitespace().count() <= 5
}

/// "Not currently in stock", "due in stock next week" and "In stock: no".
fn is_denied(layout: &Layout<'_>, text: &str) -> bool {
    let mut clauses =
        text.split(['.', ',', ';', '!', ':', '(', '|', '–', '·']).flat_map(|part| part.split(" - "));
    let Some(clause) = clauses.find(|clause| stock_word(clause).is_some()).map(|clause| layout.fold(clause))
    else {
        return false;
    };
    let stands_before_stock = |end| clause.as_str().get(end..).and_then(stock_word).is_some();
    let answer = text.rsplit_once(':').filter(|(question, _)| stock_word(question).is_some());
    NOT_YET.hits(&clause).iter().any(|hit| stands_before_stock(hit.end))
        || answer.is_some_and(|(_, answer)| NOT_YET.whole(&layout.fold(answer)).is_some())
}

/// Whether the sentence with the stock word speaks of a size, a branch or a delivery.
fn is_about_something_else(layout: &Layout<'_>, text: &str) -> bool {
    let sentence = text.split_inclusive(['.', '!', '。']).find(|sentence| stock_word(sentence).is_some());
    NOT_ABOUT_STOCK.is_in(&layout.fold(sentence.unwrap_or(text)))
}

pub(super) fn state_of(word: StockWord) -> Availability {
    match word {
        StockWord::InStock => Availability::InStock,
        StockWord::OutOfStock => Availability::OutOfStock,
        StockWord::PreOrder => Availability::PreOrder,
        StockWord::BackOrder => Availability::BackOrder,
        StockWord::Discontinued => Availability::Discontinued,
    }
}
