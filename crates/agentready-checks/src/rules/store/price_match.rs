//! `store.price_match`: the price in the markup is the price on the page.
//!
//! It fails only when both are read surely and no amount that could be the product's equals the markup's.

use agentready_model::Reason;
use rust_decimal::Decimal;

use super::product_page::nothing_to_compare;
use super::product_snippet::snippet;
use crate::Role;
use crate::gather::site::{Site, Visit};
use crate::read::Page;
use crate::read::price::{Currency, Price};
use crate::read::product::{
    Availability, Confidence, MarkedPrice, PriceWord, ProductFacts, ShownPrice, Standing, is_with_tax,
};
use crate::rules::{Verdict, critical_over};

pub(crate) fn check(site: &Site) -> Verdict {
    critical_over(site, site.with_roles(&[Role::Product]), judge)
}

/// A selling price of the markup.
struct Stated {
    price: MarkedPrice,
    currency: Option<Currency>,
    origin: &'static str,
}

impl Stated {
    fn unit(&self, shown: &ShownPrice) -> Decimal {
        Decimal::new(1, self.currency.or(shown.currency).map_or(2, Currency::minor_digits))
    }

    /// Whether the two have an amount in common, to one minor unit.
    fn overlaps(&self, shown: &ShownPrice) -> bool {
        let (low, high) = (self.price.amount, self.price.up_to.unwrap_or(self.price.amount));
        low - self.unit(shown) <= shown.up_to.unwrap_or(shown.amount)
            && shown.amount - self.unit(shown) <= high
    }

    /// Whether they say the same. One variant's price may lie anywhere in a range, but two ranges share their ends.
    fn has_amount_of(&self, shown: &ShownPrice) -> bool {
        let are_equal = |one: Decimal, other: Decimal| (one - other).abs() <= self.unit(shown);
        let are_ranges = self.price.is_lowest && (shown.up_to.is_some() || shown.features.word_from);
        match are_ranges {
            true => {
                are_equal(self.price.amount, shown.amount)
                    && self.price.up_to.zip(shown.up_to).is_none_or(|(one, other)| are_equal(one, other))
            }
            false => self.overlaps(shown),
        }
    }

    fn has_other_currency(&self, shown: &ShownPrice) -> bool {
        let sign = shown.currency.filter(|sign| !sign.is_also_a_word());
        self.currency.zip(sign).is_some_and(|(one, other)| !one.agrees_with(other))
    }
}

/// Whether a price of the markup and one on the page stand in some relation.
type Relation = fn(&Stated, &ShownPrice) -> bool;

/// The ways in which the markup gives one of the page's amounts, and still not what a buyer of one item pays.
const NEAR_MISSES: [(Relation, Reason, &str); 5] = [
    (
        |stated, shown| shown.standing == Standing::Selling && stated.has_amount_of(shown),
        Reason::CURRENCY_DIFFERS,
        "The markup gives the page's amount in another currency.",
    ),
    (
        |stated, shown| shown.standing == Standing::Selling && stated.overlaps(shown),
        Reason::RANGE_DIFFERS,
        "The markup's range of prices has other ends than the page's.",
    ),
    (
        |stated, shown| shown.standing == Standing::Former && stated.has_amount_of(shown),
        Reason::STRUCK_PRICE,
        "The markup gives a former price, not the selling price.",
    ),
    (
        |stated, shown| shown.is_possibly(PriceWord::Net) && stated.has_amount_of(shown),
        Reason::NET_PRICE,
        "The markup gives the price without tax, and the page charges it with tax.",
    ),
    (
        |stated, shown| {
            shown.is_possibly(PriceWord::Conditional)
                && shown.features.in_quantity_row
                && stated.has_amount_of(shown)
        },
        Reason::QUANTITY_PRICE,
        "The markup gives the price for a larger quantity, not for one item.",
    ),
];

fn judge(visit: &Visit, page: &Page) -> Verdict {
    let facts = page.product();
    let stated = stated_prices(facts);
    let Some(first) = stated.first() else { return nothing_to_compare("price") };
    let prices = &facts.visible.prices;
    let Some((main, confidence)) = &prices.main else {
        return Verdict::unverifiable(Reason::NO_VISIBLE_PRICE, "No price was found in the page's text.")
            .with_fix("Put the price in the served HTML, as text beside the product's name.");
    };
    let pair = |relation: Relation| {
        let mut shown = [main].into_iter().chain(&prices.all);
        shown.find_map(|shown| Some((stated.iter().find(|stated| relation(stated, shown))?, shown)))
    };
    let both = |stated: &Stated, shown: &ShownPrice| {
        let markup = describe(stated.price.amount, stated.price.up_to, stated.currency);
        let text = describe(shown.amount, shown.up_to, shown.currency);
        format!("{} says {markup}; the page shows {text} in {}", stated.origin, shown.selector)
    };
    let agrees: Relation = |stated, shown| {
        shown.standing == Standing::Selling
            && stated.has_amount_of(shown)
            && !stated.has_other_currency(shown)
    };
    if let Some((stated, shown)) = pair(agrees) {
        return Verdict::pass(Reason::PRICE_MATCHES, "The markup's price is the one on the page.")
            .seen_on(visit, both(stated, shown));
    }
    let near_miss = NEAR_MISSES
        .into_iter()
        .filter(|_| *confidence >= Confidence::Medium)
        .find_map(|(relation, reason, message)| Some((pair(relation)?.0, Verdict::half(reason, message))));
    let (stated, verdict) = if let Some(near_miss) = near_miss {
        near_miss
    } else if let Some(stated) = stated.iter().find(|stated| is_in_local_notation(stated, main)) {
        let message = "The markup's price is written so that it reads as another amount.";
        (stated, Verdict::half(Reason::PRICE_NOTATION, message))
    } else if let Some(doubt) = doubt(page, &stated, main, *confidence) {
        return doubt.seen_on(visit, both(first, main));
    } else {
        (first, Verdict::fail(Reason::PRICE_DIFFERS, "The markup's price is not the one on the page."))
    };
    verdict.seen_on(visit, both(stated, main)).with_snippet(snippet(page)).positive()
}

/// The offers' prices, or Open Graph's when they have none.
fn stated_prices(facts: &ProductFacts) -> Vec<Stated> {
    let marked = &facts.marked;
    let currency = marked.facts.currency.as_ref().map(|currency| currency.value);
    let offered = marked.offers.iter().filter_map(|offer| {
        Some(Stated {
            price: offer.price.clone()?,
            currency: offer.currency.or(currency),
            origin: offer.origin,
        })
    });
    let mut stated: Vec<_> = offered.collect();
    if let Some(tag) = marked.open_graph.price.as_ref().filter(|_| stated.is_empty()) {
        stated.push(Stated { price: MarkedPrice::plain(tag.value), currency, origin: "Open Graph" });
    }
    stated
}

/// "1.299" for 1299, or Microdata on the shown price, whose raised cents run into the whole amount.
fn is_in_local_notation(stated: &Stated, shown: &ShownPrice) -> bool {
    stated.price.is_main_text
        || Price::parse(&stated.price.written).is_some_and(|local| local.amount == shown.amount)
}

/// Whether the markup's price is shown as another price of the product, or is another variant's in the page's data.
fn is_another_of_its_prices(page: &Page, stated: &[Stated]) -> bool {
    let visible = &page.product().visible;
    let of_choices = visible.prices_of_choices();
    stated.iter().any(|stated| {
        let is_its = |shown: &ShownPrice| shown.standing != Standing::Unrelated || stated.price.is_shown_text;
        of_choices.contains(&stated.price.amount)
            || visible
                .prices
                .all
                .iter()
                .any(|shown| stated.overlaps(shown) && stated.price.up_to.is_none() && is_its(shown))
    })
}

/// Why two prices that differ may both be right.
fn doubt(page: &Page, stated: &[Stated], shown: &ShownPrice, confidence: Confidence) -> Option<Verdict> {
    let facts = page.product();
    let any = |test: &dyn Fn(&Stated) -> bool| stated.iter().any(test);
    let print = &facts.visible.prices.small_print;
    let is_for_a_pack = |stated: &Stated| {
        print.pack_sizes.iter().any(|size| size.checked_mul(shown.amount) == Some(stated.price.amount))
    };
    let is_rounded = |stated: &Stated| {
        stated.currency.or(shown.currency).is_some_and(Currency::is_shown_rounded)
            && shown.amount.scale() == 0
            && (stated.price.amount - shown.amount).abs() < Decimal::ONE
    };
    // Such a page often shows a successor's price.
    let is_discontinued = facts
        .marked
        .facts
        .availability
        .as_ref()
        .is_some_and(|state| state.value == Availability::Discontinued);
    let unclear = (Reason::PRICE_UNCLEAR, "The page's main price could not be told for sure.");
    let (reason, message) = if confidence < Confidence::Medium
        || facts.visible.is_listing()
        || is_discontinued
    {
        unclear
    } else if facts.marked.has_unread_offers() || page.markup().is_over_limit() {
        (Reason::MARKUP_OVER_LIMIT, "Part of the markup is too large to read, and may hold the page's price.")
    } else if facts.marked.confidence == Some(Confidence::Low) {
        (Reason::MAIN_PRODUCT_UNCLEAR, "The marked-up product may not be the page's own.")
    } else if stated.iter().all(|stated| stated.has_other_currency(shown)) {
        (Reason::OTHER_CURRENCY, "The page shows another currency than its markup.")
    } else if is_another_of_its_prices(page, stated) {
        (
            Reason::SEVERAL_PRICES,
            "The page shows several prices for the product, and the markup gives one of them.",
        )
    } else if any(&|stated| stated.price.is_net && is_with_tax(stated.price.amount, shown.amount))
        || ((shown.word == Some(PriceWord::Net) || print.is_without_tax)
            && any(&|stated| is_with_tax(shown.amount, stated.price.amount)))
    {
        (Reason::NET_AND_GROSS, "One price is without tax, and the other may be with it.")
    } else if shown.word == Some(PriceWord::From) && any(&|stated| stated.price.amount > shown.amount) {
        (
            Reason::STARTING_PRICE,
            "The page shows a starting price, and the markup may give a dearer variant's.",
        )
    } else if any(&is_for_a_pack) {
        (Reason::PACK_PRICE, "The page shows the price of one item, and the markup may give the pack's.")
    } else if any(&is_rounded) {
        (Reason::ROUNDED_PRICE, "The page shows whole amounts, and may have rounded the markup's price.")
    } else if confidence < Confidence::High
        || any(&|stated| facts.visible.scripts_prefer(stated.price.amount))
    {
        unclear
    } else {
        return None;
    };
    Some(Verdict::unverifiable(reason, message).with_fix("Compare the two prices by hand."))
}

fn describe(amount: Decimal, up_to: Option<Decimal>, currency: Option<Currency>) -> String {
    let price = |amount| Price { amount, currency }.to_string();
    up_to.map_or_else(|| price(amount), |high| format!("{amount} to {}", price(high)))
}
