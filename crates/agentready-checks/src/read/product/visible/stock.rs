//! Whether the page shows the main product as available.

use super::controls::{Action, BuyControl};
use super::layout::{Layout, Place};
use crate::html::Element;
use crate::read::product::reading::{Availability, Confidence, Fact};
use crate::read::product::tables::class_names::Hints;
use crate::words::lists::product::{CONDITION, ENDED, FROM_SELLERS, NOT_ABOUT_STOCK};
use crate::words::{Folded, StockWord, stock_word};

const MAX_NOTICE_BYTES: usize = 90;
/// Lines from the name or the buy control within which a notice needs no class to count.
const NEAR: usize = 25;

pub(super) struct Notice<'p> {
    pub(super) state: Availability,
    element: Element<'p>,
    /// Its class says that it is about stock.
    pub(super) is_named: bool,
}

/// The stock notices of the main product, the likeliest first.
pub(super) fn notices<'p>(layout: &Layout<'p>, controls: &[BuyControl<'p>]) -> Vec<Notice<'p>> {
    let read = |line: usize| {
        let text = layout.lines.text(line);
        let word = (text.len() <= MAX_NOTICE_BYTES).then(|| word_of(text))??;
        let element = layout.lines.element(line, text.len().saturating_sub(1));
        let hints = layout.hints_around(element, 2 * MAX_NOTICE_BYTES);
        let from_control = controls.first().map(|control| 2 * control.line.abs_diff(line));
        let distance = layout.distance(line).into_iter().chain(from_control).min()?;
        let is_named = hints.has(Hints::STOCK);
        // Themes ship a sold-out badge for every product and let a style sheet hide it.
        let is_aside = matches!(element.tag(), "option" | "label")
            || controls.iter().any(|control| control.element.contains(element))
            || (hints.has(Hints::OPTION.and(Hints::BADGE)) && (!is_named || !controls.is_empty()))
            || (word != StockWord::InStock && is_about_something_else(text))
            || layout.place(element) > Place::Side;
        let notice = Notice { state: state_of(word), element, is_named };
        (!is_aside && (is_named || distance <= NEAR)).then_some((distance, notice))
    };
    let mut found: Vec<_> = layout.lines.around(layout.title_line(), 100, 150).filter_map(read).collect();
    found.sort_by_key(|(distance, notice)| (!notice.is_named, *distance));
    found.into_iter().map(|(_, notice)| notice).collect()
}

fn word_of(text: &str) -> Option<StockWord> {
    let word = stock_word(text).or_else(|| {
        let folded = (text.len() >= 12).then(|| Folded::new(text))?;
        let has_ended = ENDED.is_in(&folded) && !CONDITION.is_in(&folded);
        let ended = has_ended.then_some(StockWord::OutOfStock);
        ended.or_else(|| FROM_SELLERS.is_in(&folded).then_some(StockWord::InStock))
    })?;
    match word {
        StockWord::InStock if CONDITION.is_in(&Folded::new(text)) => None,
        StockWord::InStock if counts_none(text) => Some(StockWord::OutOfStock),
        _ => Some(word),
    }
}

/// "0 in stock" and "In stock: 0".
fn counts_none(text: &str) -> bool {
    let value = text.rsplit(':').next().unwrap_or(text).trim();
    let is_zero = value == "0" || value.strip_prefix("0 ").is_some_and(|rest| stock_word(rest).is_some());
    is_zero && text.split_whitespace().count() <= 5
}

/// Whether the sentence with the stock word speaks of a size, a branch or a delivery.
fn is_about_something_else(text: &str) -> bool {
    let sentence = text.split_inclusive(['.', '!', '。']).find(|sentence| stock_word(sentence).is_some());
    NOT_ABOUT_STOCK.is_in(&Folded::new(sentence.unwrap_or(text)))
}

pub(super) fn availability(
    controls: &[BuyControl<'_>],
    notices: &[Notice<'_>],
) -> Option<Fact<Availability>> {
    let fact =
        |state, confidence, element: Element<'_>| Some(Fact::new(state, confidence, element.selector()));
    let orderable = notices.iter().find(|notice| notice.state.can_be_ordered());
    let gone = notices.iter().find(|notice| !notice.state.can_be_ordered());
    let working = controls.iter().find(|control| control.action == Action::AddToCart && !control.is_disabled);
    let stated = controls.iter().find_map(|control| match control.action {
        Action::State(word) => Some((state_of(word), control)),
        _ => None,
    });
    match (working, stated, orderable, gone) {
        // Both states are in the page, and a script picks one.
        (Some(control), Some(_), ..) | (Some(control), _, _, Some(_)) => {
            fact(Availability::InStock, Confidence::Low, control.element)
        }
        (Some(_), _, Some(notice), _) => fact(notice.state, Confidence::High, notice.element),
        (Some(control), ..) => fact(Availability::InStock, Confidence::Medium, control.element),
        (_, Some((state, control)), Some(_), _) => fact(state, Confidence::Low, control.element),
        (_, _, Some(_), Some(_)) => {
            notices.first().and_then(|notice| fact(notice.state, Confidence::Low, notice.element))
        }
        (_, Some((state, control)), ..) => fact(
            state,
            if control.is_disabled { Confidence::High } else { Confidence::Medium },
            control.element,
        ),
        (_, _, Some(notice), _) | (.., Some(notice)) => fact(
            notice.state,
            if notice.is_named { Confidence::High } else { Confidence::Medium },
            notice.element,
        ),
        _ => {
            let control = controls.iter().find(|control| !control.is_disabled)?;
            fact(Availability::InStock, Confidence::Low, control.element)
        }
    }
}

fn state_of(word: StockWord) -> Availability {
    match word {
        StockWord::InStock => Availability::InStock,
        StockWord::OutOfStock => Availability::OutOfStock,
        StockWord::PreOrder => Availability::PreOrder,
        StockWord::BackOrder => Availability::BackOrder,
        StockWord::Discontinued => Availability::Discontinued,
    }
}
