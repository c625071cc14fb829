//! Price, currency, SKU and stock against the pages' labels.

use agentready_checks::{Confidence, ProductReading};
use rust_decimal::Decimal;

use super::figure::{Figure, Limit};
use super::reading::Reading;
use crate::pages::Set;

/// Signs that several currencies share, which are right as written, and the ends of the codes that they stand for.
const SHARED_SIGNS: [(&str, &[&str]); 4] = [
    ("$", &["D", "MXN", "ARS", "CLP", "COP"]),
    ("руб", &["RUB", "BYN"]),
    ("kr", &["K"]),
    ("¥", &["JPY", "CNY"]),
];

impl Reading<'_> {
    fn note(&self, reading: Option<&ProductReading>, field: &str) -> String {
        let source = reading.and_then(|reading| reading.source(field));
        let source = source.map(|source| format!(" ({}, {:?})", source.element(), source.confidence()));
        format!("{}{}", self.page.name, source.unwrap_or_default())
    }

    fn is_read_as_sold_out(&self) -> Option<bool> {
        Some(!self.report.product()?.availability()?.can_be_ordered())
    }

    /// Counts whether a reading has the label's price, or like the label none.
    fn count_price(&self, figure: &mut Figure, reading: Option<&ProductReading>) {
        let Some(accepted) = &self.page.truth.prices else { return };
        let found = price_of(reading);
        let is_right = found.map_or(accepted.is_empty(), |price| accepted.contains(&price));
        figure.count(is_right, format!("{}: {found:?}, not {accepted:?}", self.note(reading, "price")));
    }
}

fn price_of(reading: Option<&ProductReading>) -> Option<Decimal> {
    reading?.price()?.parse().ok()
}

fn of_set<'a, 'p>(readings: &'a [Reading<'p>], set: Set) -> impl Iterator<Item = &'a Reading<'p>> {
    readings.iter().filter(move |reading| reading.page.set == set)
}

/// F1 as Zyte's benchmark counts it.
pub fn benchmarks(readings: &[Reading<'_>]) -> [Figure; 4] {
    let mut price = Figure::new("products-zyte: price F1", Limit::F1(980));
    let mut sku = Figure::new("products-zyte: SKU F1", Limit::F1(966));
    let mut stock = Figure::new("products-zyte: availability F1", Limit::F1(950));
    let mut fathom = Figure::new("products-fathom: price F1", Limit::F1(940));
    for one in of_set(readings, Set::Zyte).chain(of_set(readings, Set::Fathom)) {
        let (truth, product) = (&one.page.truth, one.report.product());
        let figure = if one.page.set == Set::Zyte { &mut price } else { &mut fathom };
        figure.predict(
            price_of(product),
            truth.prices.as_deref().unwrap_or_default(),
            &one.note(product, "price"),
        );
        if let Some(skus) = &truth.skus {
            sku.predict(
                product.and_then(ProductReading::sku).map(str::to_owned),
                skus,
                &one.note(product, "sku"),
            );
            stock.predict(
                one.is_read_as_sold_out(),
                truth.is_sold_out.as_slice(),
                &one.note(product, "availability"),
            );
        }
    }
    [price, sku, stock, fathom]
}

pub fn prices(readings: &[Reading<'_>]) -> [Figure; 4] {
    let mut mixed = Figure::new("products-mixed: right price", Limit::AtLeast(980));
    let mut shops = Figure::new("shops: the database's price", Limit::AtLeast(1000));
    let mut unmarked = Figure::new("right price without markup", Limit::AtLeast(970));
    let mut currency = Figure::new("products-mixed: right currency", Limit::AtLeast(990));
    of_set(readings, Set::Shops).for_each(|one| one.count_price(&mut shops, one.report.product()));
    for one in
        readings.iter().filter(|one| one.page.set != Set::Shops && one.report.markup().price().is_none())
    {
        one.count_price(&mut unmarked, one.report.product());
    }
    for one in of_set(readings, Set::Mixed) {
        one.count_price(&mut mixed, one.report.product());
        let is_priced = one.page.truth.prices.as_ref().is_some_and(|prices| !prices.is_empty());
        let Some(code) = one.page.truth.currency.as_deref().filter(|_| is_priced) else { continue };
        let found = one.report.product().and_then(ProductReading::currency);
        let is_shared = SHARED_SIGNS
            .iter()
            .any(|(sign, ends)| found == Some(sign) && ends.iter().any(|end| code.ends_with(end)));
        currency.count(found == Some(code) || is_shared, format!("{}: {found:?}, not {code}", one.page.name));
    }
    [mixed, unmarked, shops, currency]
}

/// How often the visible reading is right: in all, and at each confidence that it claims.
pub fn calibration(readings: &[Reading<'_>]) -> [Figure; 4] {
    let mut all = Figure::new("visible price: right", Limit::AtLeast(970));
    let mut high = Figure::new("visible price: right when high", Limit::AtLeast(990));
    let mut medium = Figure::new("visible price: right when medium", Limit::AtLeast(800));
    let mut low = Figure::new("visible price: right when low", Limit::AtLeast(0));
    for one in readings.iter().filter(|one| one.page.set != Set::Shops) {
        let visible = one.report.visible();
        one.count_price(&mut all, Some(visible));
        match visible.source("price").map(|source| source.confidence()) {
            Some(Confidence::High) => one.count_price(&mut high, Some(visible)),
            Some(Confidence::Medium) => one.count_price(&mut medium, Some(visible)),
            Some(_) => one.count_price(&mut low, Some(visible)),
            None => {}
        }
    }
    [all, high, medium, low]
}

pub fn stock(readings: &[Reading<'_>]) -> [Figure; 2] {
    let mut recognised = Figure::new("sold out: recognised", Limit::AtLeast(950));
    let mut mistaken = Figure::new("sold out: said of a product in stock", Limit::AtMost(2));
    for one in readings {
        let Some(is_sold_out) = one.page.truth.is_sold_out else { continue };
        let figure = if is_sold_out { &mut recognised } else { &mut mistaken };
        figure.count(one.is_read_as_sold_out() == Some(true), one.note(one.report.product(), "availability"));
    }
    [recognised, mistaken]
}
