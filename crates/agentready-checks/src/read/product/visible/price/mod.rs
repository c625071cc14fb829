//! Which of a page's amounts is the main product's selling price.
//!
//! [`amounts`] finds the candidates and [`features`] describes each. Their weights give each value a chance of being
//! the price, against the other values and against the page showing none.

mod amounts;
mod features;
mod labels;
mod looks;
mod neighbours;
mod small_print;
mod surroundings;

use foldhash::HashMap;
use rust_decimal::Decimal;

pub(crate) use self::features::PriceFeatures;
pub(crate) use self::neighbours::is_with_tax;

use self::amounts::Amount;
use self::neighbours::{TAG_LINES, same_currency};
use self::small_print::SmallPrint;
use self::surroundings::Surroundings;
use super::controls::BuyControl;
use super::layout::{Layout, Place};
use super::state::ScriptPrice;
use crate::html::ElementId;
use crate::read::price::Currency;
use crate::read::product::reading::Confidence;
use crate::read::product::tables::price_words::PriceWord;
use crate::read::product::weights::{Chance, Odds};

/// The least chance for each confidence. docs/accuracy.md has how often each is right.
const SURE: Chance = 900;
const LIKELY: Chance = 600;
const POSSIBLE: Chance = 250;
/// Markup that gives an amount multiplies its odds by about this much, so one this far behind is as good a reading.
const RIVAL_ODDS: Chance = 20;

/// What an amount on the page is to the main product.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standing {
    /// Its selling price, or as good a reading of it: a variant's, or the same in a second currency.
    Selling,
    /// Its struck or recommended price.
    Former,
    /// Maybe a price of it: without tax, for members, for a quantity, for a unit, or further away.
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
    pub(crate) element: ElementId,
    /// The element's selector, for evidence. Only a selling price has one.
    pub(crate) selector: String,
    pub(crate) features: PriceFeatures,
}

impl ShownPrice {
    /// Whether it is a second price of the product, of this kind.
    pub(crate) fn is_possibly(&self, word: PriceWord) -> bool {
        self.standing == Standing::Possible && self.word == Some(word)
    }
}

#[derive(Debug, Default)]
pub(crate) struct ShownPrices {
    pub(crate) main: Option<(ShownPrice, Confidence)>,
    pub(crate) all: Vec<ShownPrice>,
    /// About the main price.
    pub(crate) small_print: SmallPrint,
    /// The features of the alternative that none of them is the price.
    #[cfg_attr(not(feature = "fitting"), expect(dead_code, reason = "only the fit reads it"))]
    pub(crate) none: PriceFeatures,
    /// The currency of most amounts, for a price whose own sign is a picture or comes from a style sheet.
    pub(super) usual_currency: Option<Currency>,
    /// The lines of those that lie in boxes which link to other products.
    pub(super) card_lines: Vec<usize>,
}

/// What the price reader needs to know of the page.
#[derive(Clone, Copy)]
pub(super) struct Context<'a, 'p> {
    pub(super) layout: &'a Layout<'p>,
    pub(super) controls: &'a [BuyControl<'p>],
    pub(super) scripts: &'a [ScriptPrice],
    /// A notice or button says that the product is sold out, and no button sells it.
    pub(super) is_sold_out: bool,
}

pub(super) fn shown_prices<'p>(context: Context<'_, 'p>, weights: &[i32]) -> ShownPrices {
    let Context { layout, controls, scripts, is_sold_out } = context;
    let (amounts, first_sign) = amounts::amounts(layout);
    let around = Surroundings::of(layout, controls, scripts);
    let features = features::features(&around, &amounts, &neighbours::relations(layout, &amounts));
    // A sold-out page often drops its price, but a tag right under the name shows that this one has not.
    let is_tag_kept =
        features.iter().any(|one| one.first_tag_after_name && one.is_under_name() && !one.no_currency);
    let none = PriceFeatures {
        none: true,
        none_and_sold_out: is_sold_out && !is_tag_kept,
        none_and_no_buy_control: controls.is_empty(),
        none_and_no_name: layout.title.confidence < Some(Confidence::Medium),
        ..PriceFeatures::default()
    };
    let (mut rated, chance_of_none) = rate(&amounts, &features, &none, weights);
    prefer_gross(&mut rated);
    let best = likeliest(&rated)
        .filter(|best| best.chance >= POSSIBLE.max(chance_of_none) && !best.amount.is_struck);
    // The same price in a second currency is no rival reading.
    let restated = |best: &Rated<'_, '_>| {
        let mut beside = rated.iter().filter(|one| one.amount.line.abs_diff(best.amount.line) <= 1);
        beside
            .find(|one| one.features.converted && one.amount.value != best.amount.value)
            .map_or(0, |one| one.chance)
    };
    let confidence = |best: &Rated<'_, 'p>| match best.chance + restated(best) {
        SURE.. if best.is_beyond_doubt(&around) => Confidence::High,
        LIKELY.. => Confidence::Medium,
        _ => Confidence::Low,
    };
    let cards = amounts.iter().filter(|amount| amount.place == Place::Card);
    ShownPrices {
        main: best.map(|best| (best.shown(Some(best)), confidence(best))),
        all: rated.iter().map(|one| one.shown(best)).collect(),
        small_print: best.map(|best| SmallPrint::around(layout, best.amount.line)).unwrap_or_default(),
        none,
        usual_currency: features::usual_currency(&amounts).or(first_sign),
        card_lines: cards.map(|amount| amount.line).collect(),
    }
}

struct Rated<'a, 'p> {
    amount: &'a Amount<'p>,
    features: &'a PriceFeatures,
    points: i32,
    /// That its value is the price, wherever on the page that value stands.
    chance: Chance,
    /// The price tag gives the same price with tax too.
    is_net: bool,
}

fn likeliest<'r, 'a, 'p>(rated: &'r [Rated<'a, 'p>]) -> Option<&'r Rated<'a, 'p>> {
    rated.iter().rev().max_by_key(|one| (one.chance, one.amount.is_plainly_selling(), one.points))
}

/// A buyer pays the price with tax, however small its type. It takes over the chance of the price without.
fn prefer_gross(rated: &mut [Rated<'_, '_>]) {
    let Some(net) = likeliest(rated) else { return };
    let Some(gross) = rated.iter().find(|one| one.is_gross_of(net)) else { return };
    let (net, gross, chance) = (net.amount.value, gross.amount.value, net.chance + gross.chance);
    for one in rated {
        if one.amount.value == gross {
            one.chance = chance;
        } else if one.amount.value == net {
            (one.chance, one.is_net) = (0, true);
        }
    }
}

/// Each amount with its chance, and the chance that none is the price.
fn rate<'a, 'p>(
    amounts: &'a [Amount<'p>],
    features: &'a [PriceFeatures],
    none: &PriceFeatures,
    weights: &[i32],
) -> (Vec<Rated<'a, 'p>>, Chance) {
    let points: Vec<i32> = features.iter().map(|features| features.points(weights)).collect();
    let none = none.points(weights);
    let odds = Odds::among(points.iter().copied().chain([none]));
    let mut by_value = HashMap::<Decimal, Vec<i32>>::default();
    for (amount, points) in amounts.iter().zip(&points) {
        by_value.entry(amount.value).or_default().push(*points);
    }
    let rated = amounts.iter().zip(features).zip(points).map(|((amount, features), points)| {
        let chance = odds.chance(by_value.get(&amount.value).into_iter().flatten().copied());
        Rated { amount, features, points, chance, is_net: false }
    });
    (rated.collect(), odds.chance([none]))
}

impl<'p> Rated<'_, 'p> {
    /// Whether its words say that it includes tax, and it restates `net`.
    fn is_gross_of(&self, net: &Self) -> bool {
        let (own, other) = (self.amount, net.amount);
        let is_restated = other.word == Some(PriceWord::Net)
            || (self.features.after_tax && net.features.before_tax)
            || (self.features.in_brackets && own.line == other.line);
        own.word == Some(PriceWord::Gross)
            && other.word != own.word
            && other.is_plainly_selling()
            && is_restated
            && own.line.abs_diff(other.line) <= 2
            && own.place == other.place
            && same_currency(own, other)
            && is_with_tax(other.value, own.value)
    }

    /// Whether it may be the price of something else, and nothing that speaks for the whole page repeats it.
    fn may_be_a_fee(&self, around: &Surroundings<'_, 'p>) -> bool {
        let (amount, features) = (self.amount, self.features);
        let is_vouched_for = features.in_title_or_description
            || features.in_buy_form
            || features.first_in_script
            || features.undercuts_former
            || features.class_current;
        !is_vouched_for && (amount.wording.has_unknown_label || around.has_empty_price_before(amount.element))
    }

    /// Whether a check may fail on it: it is unconditional, stands apart, and is tied to a name or a buy control.
    fn is_beyond_doubt(&self, around: &Surroundings<'_, 'p>) -> bool {
        let (amount, features) = (self.amount, self.features);
        let is_beside_control =
            around.control().is_some_and(|control| control.line.abs_diff(amount.line) <= 20);
        let is_on_control = || around.controls.iter().any(|control| control.element.contains(amount.element));
        amount.place <= Place::Side
            && amount.is_plainly_selling()
            && (!(amount.is_in_sentence || self.may_be_a_fee(around)) || is_on_control())
            && !(features.in_later_section
                || features.inside_name
                || features.class_unit && features.undercuts_another)
            && (amount.is_in_price_box || amount.is_alone || amount.clutter <= 40)
            && (amount.is_in_price_box
                || is_beside_control
                || features.is_under_name()
                || features.word_current)
            && (around.layout.title.confidence >= Some(Confidence::Medium) || is_beside_control)
    }

    fn shown(&self, best: Option<&Self>) -> ShownPrice {
        let is_best = best.is_some_and(|best| best.amount.value == self.amount.value);
        // Arithmetic stands in for the words and the strike-through that we could not see.
        let word = match self.amount.word {
            word if is_best || !self.amount.is_plainly_selling() => word,
            _ if self.is_net
                || self.features.before_tax && best.is_some_and(|best| best.features.after_tax) =>
            {
                Some(PriceWord::Net)
            }
            None | Some(PriceWord::Plain | PriceWord::Regular | PriceWord::Current | PriceWord::From)
                if (self.features.undercut_in_pair || self.features.before_percentage)
                    && best.is_some_and(|best| !best.amount.is_in_sentence) =>
            {
                Some(PriceWord::Former)
            }
            word => word,
        };
        let standing = self.standing(word, best);
        ShownPrice {
            amount: self.amount.value,
            up_to: self.amount.up_to,
            currency: self.amount.currency,
            standing,
            selector: if standing == Standing::Selling {
                self.amount.element.selector()
            } else {
                String::new()
            },
            word,
            element: self.amount.element.id(),
            features: *self.features,
        }
    }

    fn standing(&self, word: Option<PriceWord>, best: Option<&Self>) -> Standing {
        let (amount, features) = (self.amount, self.features);
        let distant = if amount.place <= Place::Side { Standing::Possible } else { Standing::Unrelated };
        let Some(best) = best else { return distant };
        let is_in_tag =
            best.amount.line.abs_diff(amount.line) <= TAG_LINES && best.amount.place == amount.place;
        let is_rival =
            RIVAL_ODDS * self.chance >= best.chance && amount.place <= best.amount.place.max(Place::Side);
        let is_variant = amount.template == best.amount.template && amount.place == Place::Main;
        let is_restated = is_in_tag
            && (features.converted
                || best.features.converted
                || features.after_tax
                || word == Some(PriceWord::Gross));
        match word {
            _ if std::ptr::eq(self, best) => Standing::Selling,
            Some(PriceWord::Former) if is_in_tag || is_rival => Standing::Former,
            Some(PriceWord::Other) if !is_rival => Standing::Unrelated,
            Some(PriceWord::Net) if best.amount.word != word => distant,
            _ if !amount.is_plainly_selling() || word == Some(PriceWord::Former) || features.after_count => {
                distant
            }
            _ if is_restated || (!amount.is_in_sentence && (is_rival || is_variant)) => Standing::Selling,
            _ => distant,
        }
    }
}
