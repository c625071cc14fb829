//! Which of the amounts is the main product's selling price.

use rust_decimal::Decimal;

use super::amounts::{Amount, amounts, is_marked_as_price};
use super::controls::BuyControl;
use super::layout::{Layout, Place, leads_away};
use super::lines::common_ancestor;
use super::small_print::SmallPrint;
use crate::read::price::Currency;
use crate::read::product::reading::Confidence;
use crate::read::product::tables::class_names::Hints;
use crate::read::product::tables::price_words::PriceWord;

/// The points from which an amount is a price tag beyond doubt, and below which it is none.
const SURE: i32 = 44;
const LIKELY: i32 = 30;
const POSSIBLE: i32 = 12;
/// For the first price tag after the name, however long a gallery stands between them.
const FIRST_TAG: i32 = 8;
/// An amount within so many points of the best is as good a reading.
const RIVAL_MARGIN: i32 = 12;
/// Prices within so many lines belong to one price tag.
const TAG_LINES: usize = 4;

/// What an amount on the page is to the main product.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standing {
    /// Its selling price, or as good a reading of it: a net price, a variant's.
    Selling,
    /// Its struck or recommended price.
    Former,
    /// Maybe a price of it: for members, for a unit, or further away.
    Possible,
    /// A fee, a saving or another product's price.
    Unrelated,
}

/// An amount that a person sees.
#[derive(Clone, Debug)]
pub(crate) struct ShownPrice {
    pub(crate) amount: Decimal,
    /// The upper end of a range.
    pub(crate) up_to: Option<Decimal>,
    pub(crate) currency: Option<Currency>,
    pub(crate) standing: Standing,
    pub(crate) word: Option<PriceWord>,
    pub(crate) element: crate::html::ElementId,
}

#[derive(Debug, Default)]
pub(crate) struct ShownPrices {
    pub(crate) main: Option<(ShownPrice, Confidence)>,
    pub(crate) all: Vec<ShownPrice>,
    /// About the main price.
    pub(crate) small_print: SmallPrint,
    /// The lines of those that lie in boxes which link to other products.
    pub(super) card_lines: Vec<usize>,
}

pub(super) fn shown_prices<'p>(layout: &Layout<'p>, controls: &[BuyControl<'p>]) -> ShownPrices {
    let mut amounts = amounts(layout);
    mark_former_prices(&mut amounts);
    let is_tag = |amount: &&Amount<'_>| {
        amount.place == Place::Main
            && (amount.is_in_price_box || amount.is_alone_in_tag)
            && is_plainly_selling(amount)
    };
    let first_tag =
        amounts.iter().filter(is_tag).map(|amount| amount.line).find(|line| *line >= layout.title_line());
    let bonus = |amount: &Amount<'_>| if Some(amount.line) == first_tag { FIRST_TAG } else { 0 };
    let rated: Vec<_> =
        amounts.iter().map(|amount| (amount, points(layout, controls, amount) + bonus(amount))).collect();
    let best = rated
        .iter()
        .filter(|(amount, points)| {
            may_be_selling(amount) && amount.place != Place::Card && *points >= POSSIBLE
        })
        .min_by_key(|(_, points)| -points)
        .copied();
    // A maker's own shop may label its only price as the recommended one.
    let is_list_price = |(amount, points): &&(&Amount<'_>, i32)| {
        amount.word == Some(PriceWord::Former) && !amount.element.is_struck() && *points >= SURE
    };
    let best = best.or_else(|| rated.iter().find(is_list_price).map(|(amount, _)| (*amount, LIKELY)));
    let shown = |(amount, points): (&Amount<'_>, i32)| ShownPrice {
        amount: amount.value,
        up_to: amount.up_to,
        currency: amount.currency,
        standing: standing(amount, points, best),
        word: amount.word,
        element: amount.element.id(),
    };
    let confidence = |(amount, points): (&Amount<'_>, i32)| match points {
        SURE.. if is_beyond_doubt(layout, controls, amount) => Confidence::High,
        LIKELY.. => Confidence::Medium,
        _ => Confidence::Low,
    };
    ShownPrices {
        main: best.map(|best| (shown(best), confidence(best))),
        small_print: best.map(|(best, _)| SmallPrint::around(layout, best.line)).unwrap_or_default(),
        card_lines: amounts
            .iter()
            .filter(|amount| amount.place == Place::Card)
            .map(|amount| amount.line)
            .collect(),
        all: rated.into_iter().map(shown).collect(),
    }
}

/// A price tag that a check may fail on: unconditional, short, and tied to a name or a buy button.
fn is_beyond_doubt(layout: &Layout<'_>, controls: &[BuyControl<'_>], amount: &Amount<'_>) -> bool {
    let is_beside_control = controls.first().is_some_and(|control| control.line.abs_diff(amount.line) <= 20);
    amount.place <= Place::Side
        && is_plainly_selling(amount)
        && (!amount.is_in_sentence || controls.iter().any(|control| control.element.contains(amount.element)))
        && !is_in_later_section(layout, controls, amount)
        && (amount.is_in_price_box || amount.is_alone_in_tag || amount.clutter <= 40)
        && (layout.title.confidence >= Some(Confidence::Medium) || is_beside_control)
}

/// Name, buy button, another heading, amount: the order on a page whose own price a script fills in.
fn is_in_later_section(layout: &Layout<'_>, controls: &[BuyControl<'_>], amount: &Amount<'_>) -> bool {
    let is_heading = |line| matches!(layout.lines.element(line, 0).tag(), "h2" | "h3" | "h4");
    controls.first().is_some_and(|control| {
        control.line > layout.title_line() && (control.line + 1..amount.line).any(is_heading)
    })
}

fn may_be_selling(amount: &Amount<'_>) -> bool {
    !matches!(amount.word, Some(PriceWord::Former | PriceWord::Other))
}

fn is_plainly_selling(amount: &Amount<'_>) -> bool {
    may_be_selling(amount) && !matches!(amount.word, Some(PriceWord::Rate | PriceWord::Conditional))
}

/// Style sheets strike prices out of our sight: of two in one tag, the higher is the former one.
fn mark_former_prices(amounts: &mut [Amount<'_>]) {
    for index in 0..amounts.len() {
        let amount = &amounts[index];
        let neighbours = &amounts[index.saturating_sub(2)..amounts.len().min(index + 3)];
        let undercuts = |other: &Amount<'_>| {
            let is_labelled =
                amount.word == Some(PriceWord::Regular) || other.word == Some(PriceWord::Current);
            other.value < amount.value
                && other.value.saturating_mul(Decimal::TEN) > amount.value
                && other.place == amount.place
                && other.currency == amount.currency
                && is_plainly_selling(other)
                && other.word != Some(PriceWord::Net)
                && other.line.abs_diff(amount.line) < TAG_LINES
                && (is_labelled || (other.is_in_price_box && are_alone_together(amount, other)))
        };
        let is_open = matches!(amount.word, None | Some(PriceWord::Regular | PriceWord::Plain));
        if is_open && !is_marked_as_price(amount.element) && neighbours.iter().any(undercuts) {
            amounts[index].word = Some(PriceWord::Former);
        }
    }
}

/// Whether two amounts share a box that holds next to nothing else.
fn are_alone_together<'p>(one: &Amount<'p>, other: &Amount<'p>) -> bool {
    let both = common_ancestor(one.element, other.element);
    let is_choice = matches!(both.tag(), "select" | "table" | "tbody");
    !is_choice
        && both.text().len() <= 48
        && both.text().chars().filter(|letter| letter.is_alphabetic()).count() <= 8
}

/// `most` at no distance, and half of it at `half` lines.
fn fading(most: usize, half: usize, lines: usize) -> i32 {
    i32::try_from(most * half / (half + lines)).unwrap_or(0)
}

fn points<'p>(layout: &Layout<'p>, controls: &[BuyControl<'p>], amount: &Amount<'p>) -> i32 {
    let near_title = layout.distance(amount.line).map_or(8, |lines| fading(34, 16, lines));
    let near_control = controls.first().map_or(0, |control| {
        fading(
            14,
            10,
            control.line.checked_sub(amount.line).unwrap_or_else(|| 3 * (amount.line - control.line)),
        )
    });
    let wording = match amount.word {
        Some(PriceWord::Current) => 6,
        Some(PriceWord::Plain | PriceWord::Gross) => 4,
        Some(PriceWord::Net) => -4,
        Some(PriceWord::Rate | PriceWord::Conditional) => -26,
        _ => 0,
    };
    let place = match amount.place {
        Place::Main => 0,
        Place::Side => -4,
        Place::Elsewhere => -32,
        Place::Card => -42,
    };
    let element = amount.element;
    let is_choice = matches!(element.tag(), "option" | "label") || amount.hints.has(Hints::OPTION);
    let is_link = element.is_in_link() && std::iter::once(element).chain(element.ancestors()).any(leads_away);
    let signals = [
        (amount.currency.is_some(), 10),
        (amount.is_in_price_box, 12),
        (amount.hints.has(Hints::PRICE), 4),
        (amount.hints.has(Hints::PRODUCT), 2),
        (is_marked_as_price(element), 12),
        (amount.clutter <= 20 || amount.is_alone_in_tag, 10),
        (amount.clutter > 70 && !amount.is_alone_in_tag, -10),
        (is_choice, -8),
        (is_link, -16),
        (layout.title.elements.iter().any(|title| title.contains(element)) && !amount.is_in_price_box, -12),
    ];
    let signals: i32 = signals.iter().filter(|(holds, _)| *holds).map(|(_, points)| points).sum();
    near_title + near_control + wording + place + signals
}

fn standing(amount: &Amount<'_>, points: i32, best: Option<(&Amount<'_>, i32)>) -> Standing {
    let is_in_tag = best
        .is_some_and(|(best, _)| best.line.abs_diff(amount.line) <= TAG_LINES && best.place == amount.place);
    let is_rival = best.is_some_and(|(_, most)| points >= most - RIVAL_MARGIN);
    match amount.word {
        Some(PriceWord::Former) if is_in_tag || is_rival => Standing::Former,
        Some(PriceWord::Other) if !is_marked_as_price(amount.element) => Standing::Unrelated,
        _ if may_be_selling(amount) && (is_rival || (is_in_tag && is_plainly_selling(amount))) => {
            Standing::Selling
        }
        _ if amount.place <= Place::Side => Standing::Possible,
        _ => Standing::Unrelated,
    }
}
