//! Compares each variant's price and stock in the markup with what a visitor gets on choosing it.

use std::collections::HashMap;

use agentready_checks::{Confidence, Decimal, Money, PageReport, ParsedPage, ProductReading, Variant};
use agentready_model::{CheckId, CheckResult, EvidenceItem, Outcome};

use super::judge::Fault;

const MAX_EVIDENCE: usize = 5;

/// The faults that the data of the page's own variant picker shows.
pub(super) fn compare(page: &ParsedPage, report: &PageReport) -> Vec<CheckResult> {
    let (marked, shown) = (report.markup().variants(), report.visible().variants());
    let pairs = pair_up(marked, shown);
    let prices = pairs.iter().filter_map(|(marked, shown)| {
        let (stated, asked) = (money(marked)?, money(shown)?);
        let detail = || format!("{}: the markup says {stated}; the page asks {asked}", name(marked));
        Some(differ(&stated, &asked)?.then(detail))
    });
    let mut prices: Vec<Option<String>> = prices.collect();
    if marked.is_empty() {
        prices = against_range(page, shown);
    }
    // When every price is off, tax or a market's currency is as likely a cause, and `store.price_match` judges.
    if prices.iter().all(Option::is_some) {
        prices.clear();
    }
    let stock = pairs.iter().filter_map(|(marked, shown)| {
        let (stated, real) = (marked.availability()?, shown.availability()?);
        let detail = format!("{}: the markup says {stated}; the page has it {real}", name(marked));
        (stated.can_be_ordered() != real.can_be_ordered()).then_some(detail)
    });
    let result = |fault: Fault, details: Vec<String>| {
        let evidence = details.iter().take(MAX_EVIDENCE).map(|detail| EvidenceItem::new("", detail));
        (!details.is_empty()).then(|| evidence.fold(fault.result(), CheckResult::with_evidence))
    };
    let is_price_judged =
        |id| report.check(id).is_some_and(|check| check.result().outcome() == Outcome::Failed);
    let prices = prices.into_iter().flatten().filter(|_| !is_price_judged(CheckId::STORE_PRICE_MATCH));
    [result(Fault::VariantPrice, prices.collect()), result(Fault::VariantStock, stock.collect())]
        .into_iter()
        .flatten()
        .collect()
}

/// The faults that a variant's own address shows. `base` is what the product's address shows: a server that
/// leaves the choice to a script shows the same at both, which says nothing about the variant.
pub(super) fn compare_page(
    variant: &Variant,
    base: &ProductReading,
    shown: &ProductReading,
) -> impl Iterator<Item = (Fault, String)> {
    let is_sure = |field, least| shown.source(field).is_some_and(|source| source.confidence() >= least);
    let price = || {
        let (stated, asked) = (money(variant)?, shown.money()?);
        let is_chosen = is_sure("price", Confidence::High) && differ(&base.money()?, &asked)?;
        let detail = format!("{}: the markup says {stated}; its address shows {asked}", name(variant));
        (is_chosen && differ(&stated, &asked)?).then_some((Fault::VariantPrice, detail))
    };
    let stock = || {
        let (stated, real) = (variant.availability()?, shown.availability()?);
        let is_chosen = base.availability()?.can_be_ordered() != real.can_be_ordered()
            || shown.money().zip(base.money()).is_some_and(|(own, other)| own != other);
        let is_wrong =
            is_sure("availability", Confidence::Medium) && stated.can_be_ordered() != real.can_be_ordered();
        let detail = format!("{}: the markup says {stated}; its address shows it {real}", name(variant));
        (is_chosen && is_wrong).then_some((Fault::VariantStock, detail))
    };
    [price(), stock()].into_iter().flatten()
}

/// The variants of the two lists that share an address or a SKU which no other variant has.
fn pair_up<'a>(marked: &'a [Variant], shown: &'a [Variant]) -> Vec<(&'a Variant, &'a Variant)> {
    let unique = |variants: &'a [Variant], key: fn(&Variant) -> Option<&str>| {
        let mut by_key: HashMap<&str, Option<&Variant>> = HashMap::new();
        for (key, variant) in variants.iter().filter_map(|variant| Some((key(variant)?, variant))) {
            by_key.entry(key).and_modify(|shared| *shared = None).or_insert(Some(variant));
        }
        by_key
    };
    let keys = [Variant::url, Variant::sku].map(|key| (key, unique(marked, key), unique(shown, key)));
    let partner = |variant: &'a Variant| {
        keys.iter().find_map(|(key, own, other)| {
            let key = key(variant)?;
            own.get(key)?.zip(*other.get(key)?)
        })
    };
    marked.iter().filter_map(partner).collect()
}

/// WooCommerce marks up only the lowest and the highest price. Gives a fault, or none, for each variant.
fn against_range(page: &ParsedPage, shown: &[Variant]) -> Vec<Option<String>> {
    let ends = page.offers().filter_map(|offer| Some((offer.price()?, offer.high_price()?)));
    let [(low, high)] = &ends.collect::<Vec<_>>()[..] else { return Vec::new() };
    let priced = || shown.iter().filter_map(|variant| Some((variant, money(variant)?)));
    // Ranges that only overlap are what tax on one side looks like.
    if !priced().any(|(_, asked)| [low, high].iter().any(|end| differ(end, &asked) == Some(false))) {
        return Vec::new();
    }
    let judge = |(variant, asked): (&Variant, Money)| {
        let nearest = Money::new(asked.amount().max(low.amount()).min(high.amount()), low.currency());
        let detail = || format!("{}: the markup says {low} to {high}; the page asks {asked}", name(variant));
        Some(differ(&nearest, &asked)?.then(detail))
    };
    priced().filter_map(judge).collect()
}

/// `None` when they are in different currencies. A last digit may be rounded either way.
fn differ(one: &Money, other: &Money) -> Option<bool> {
    let code = |money: &Money| money.currency().filter(|code| code.len() == 3).map(str::to_owned);
    let is_comparable = code(one).zip(code(other)).is_none_or(|(one, other)| one == other);
    let gap = one.amount().checked_sub(other.amount())?.abs();
    is_comparable.then_some(gap > Decimal::new(1, 2))
}

fn money(variant: &Variant) -> Option<Money> {
    Money::parse(variant.price()?, variant.currency()).ok()
}

fn name(variant: &Variant) -> &str {
    variant.name().or(variant.sku()).or(variant.url()).unwrap_or("a variant")
}
