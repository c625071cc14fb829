//! `store.price_match`: the price in the markup is the price on the page.
//!
//! It fails only when both are read surely and no amount that could be the product's equals the markup's.

use agentready_model::Reason;
use foldhash::HashSet;
use rust_decimal::Decimal;

use super::product_page::nothing_to_compare;
use super::product_snippet::snippet;
use crate::Role;
use crate::gather::site::{Site, Visit};
use crate::read::Page;
use crate::read::price::{Currency, Price, parse_plain};
use crate::read::product::{Availability, Confidence, MarkedPrice, PriceWord, ShownPrice, Standing};
use crate::rules::{Verdict, critical_over};

/// No country adds more than 27% in sales tax.
const MOST_WITH_TAX: Decimal = Decimal::from_parts(128, 0, 0, false, 2);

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
    /// Whether the two meet, to one minor unit.
    fn meets(&self, shown: &ShownPrice) -> bool {
        let unit = Decimal::new(1, self.currency.or(shown.currency).map_or(2, Currency::minor_digits));
        let (low, high) = (self.price.amount, self.price.up_to.unwrap_or(self.price.amount));
        low - unit <= shown.up_to.unwrap_or(shown.amount) && shown.amount - unit <= high
    }
}

fn judge(visit: &Visit, page: &Page) -> Verdict {
    let stated = stated_prices(page);
    let Some(first) = stated.first() else { return nothing_to_compare("price") };
    let prices = &page.product().visible.prices;
    let Some((main, confidence)) = &prices.main else {
        return Verdict::unverifiable(Reason::NO_VISIBLE_PRICE, "No price was found in the page's text.")
            .with_fix("Put the price in the served HTML, as text beside the product's name.");
    };
    let meeting = |standing: Standing| {
        let mut shown = [main].into_iter().chain(&prices.all).filter(|shown| shown.standing == standing);
        shown.find_map(|shown| Some((stated.iter().find(|stated| stated.meets(shown))?, shown)))
    };
    let both = |stated: &Stated, shown: &ShownPrice| {
        let markup = describe(stated.price.amount, stated.price.up_to, stated.currency);
        let element = page.element(shown.element).selector();
        format!(
            "{} says {markup}; the page shows {} in {element}",
            stated.origin,
            describe(shown.amount, shown.up_to, shown.currency)
        )
    };
    if let Some((stated, shown)) = meeting(Standing::Selling) {
        return Verdict::pass(Reason::PRICE_MATCHES, "The markup's price is the one on the page.")
            .seen_on(visit, both(stated, shown));
    }
    let (stated, verdict) = if let Some((stated, _)) = meeting(Standing::Former) {
        (
            stated,
            Verdict::half(
                Reason::STRUCK_PRICE,
                "The markup gives the struck-through price, not the selling price.",
            ),
        )
    } else if let Some(stated) = stated.iter().find(|stated| is_in_local_notation(page, stated, main)) {
        (
            stated,
            Verdict::half(
                Reason::PRICE_NOTATION,
                "The markup's price is written so that it reads as another amount.",
            ),
        )
    } else if let Some(doubt) =
        doubt(page, &stated, main, *confidence, is_another_of_its_prices(page, &stated, main))
    {
        return doubt.seen_on(visit, both(first, main));
    } else {
        (first, Verdict::fail(Reason::PRICE_DIFFERS, "The markup's price is not the one on the page."))
    };
    verdict.seen_on(visit, both(stated, main)).with_snippet(snippet(page)).positive()
}

/// The offers' prices, or Open Graph's when they have none.
fn stated_prices(page: &Page) -> Vec<Stated> {
    let marked = &page.product().marked;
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
fn is_in_local_notation(page: &Page, stated: &Stated, shown: &ShownPrice) -> bool {
    let is_the_shown_text = stated.price.element.map(|id| page.element(id)).is_some_and(|element| {
        element.attr("content").is_none() && element.contains(page.element(shown.element))
    });
    is_the_shown_text || Price::parse(&stated.price.written).is_some_and(|local| local.amount == shown.amount)
}

/// Whether the markup's price is shown as another price of the product, or is another variant's in the page's data.
fn is_another_of_its_prices(page: &Page, stated: &[Stated], main: &ShownPrice) -> bool {
    let amounts: HashSet<Decimal> = stated.iter().map(|stated| stated.price.amount).collect();
    let is_stated = |amount: Decimal| amounts.contains(&amount);
    let mut shown = page.product().visible.prices.all.iter();
    shown.any(|shown| shown.standing == Standing::Possible && is_stated(shown.amount))
        || prices_of_choices(page, main).any(is_stated)
        || page.inline_scripts().any(|script| {
            let listed: Vec<Decimal> = prices_in_json(script.code(), "\"price\":").collect();
            // Scripts hold whole amounts or minor units.
            [Decimal::ONE, Decimal::ONE_HUNDRED].iter().any(|unit| {
                listed.iter().any(|price| price / unit == main.amount)
                    && listed.iter().any(|price| is_stated(price / unit))
            })
        })
}

/// What the product costs with another size or colour: by a surcharge, or by the data that a choice carries.
fn prices_of_choices<'p>(page: &'p Page, main: &'p ShownPrice) -> impl Iterator<Item = Decimal> + 'p {
    let shown = page.product().visible.prices.all.iter();
    let surcharges = shown.filter(|shown| {
        shown.word == Some(PriceWord::Other)
            && matches!(page.element(shown.element).tag(), "option" | "label")
    });
    let radios = page.by_tag("input").filter(|input| input.attr_is("type", "radio"));
    let attributes = page.by_tag("option").chain(radios).flat_map(|choice| choice.attrs());
    let carried =
        attributes.filter(|(name, _)| name.contains("price")).filter_map(|(_, value)| parse_plain(value));
    surcharges
        .map(|surcharge| main.amount.saturating_add(surcharge.amount))
        .chain(carried.flat_map(|price| [price, price / Decimal::ONE_HUNDRED]))
        .chain(page.product().visible.facts.variants.iter().filter_map(crate::Variant::amount))
}

fn prices_in_json<'a>(code: &'a str, key: &'a str) -> impl Iterator<Item = Decimal> + 'a {
    let values = code.split(key).skip(1).map(|value| value.trim_start_matches([' ', '"']));
    values.filter_map(|value| parse_plain(value.split(['"', ',', '}']).next()?)).take(500)
}

/// Why two prices that differ may both be right.
fn doubt(
    page: &Page,
    stated: &[Stated],
    shown: &ShownPrice,
    confidence: Confidence,
    is_shown_elsewhere: bool,
) -> Option<Verdict> {
    let facts = page.product();
    let any = |test: &dyn Fn(&Stated) -> bool| stated.iter().any(test);
    let is_with_tax =
        |net: Decimal, gross: Decimal| net < gross && gross <= net.saturating_mul(MOST_WITH_TAX);
    let is_in_other_currency = |stated: &Stated| {
        stated.currency.zip(shown.currency).is_some_and(|(one, other)| !one.agrees_with(other))
    };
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
    let (reason, message) = if confidence < Confidence::High || facts.visible.is_listing() || is_discontinued
    {
        (Reason::PRICE_UNCLEAR, "The page's main price could not be told for sure.")
    } else if facts.marked.has_unread_offers() || page.markup().is_over_limit() {
        (Reason::MARKUP_OVER_LIMIT, "Part of the markup is too large to read, and may hold the page's price.")
    } else if facts.marked.confidence == Some(Confidence::Low) {
        (Reason::MAIN_PRODUCT_UNCLEAR, "The marked-up product may not be the page's own.")
    } else if stated.iter().all(is_in_other_currency) {
        (Reason::OTHER_CURRENCY, "The page shows another currency than its markup.")
    } else if is_shown_elsewhere {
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
    } else {
        return None;
    };
    Some(Verdict::unverifiable(reason, message).with_fix("Compare the two prices by hand."))
}

fn describe(amount: Decimal, up_to: Option<Decimal>, currency: Option<Currency>) -> String {
    let price = |amount| Price { amount, currency }.to_string();
    up_to.map_or_else(|| price(amount), |high| format!("{amount} to {}", price(high)))
}
