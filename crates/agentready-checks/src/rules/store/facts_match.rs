//! `store.facts_match`: name, currency and return window agree, and so do repeated descriptions.

use agentready_model::Reason;

use super::product_page::{mean_over_products, nothing_to_compare};
use super::product_snippet::snippet;
use crate::Role;
use crate::gather::site::{Site, Visit};
use crate::read::Page;
use crate::read::product::{Confidence, Name, Offer, Standing};
use crate::read::text::{ReturnTerms, return_terms};
use crate::rules::{Verdict, share};

/// Names agree when the longer holds this percentage of the shorter one's words.
const SAME_NAME: usize = 60;

/// Two statements of one fact.
struct Pair {
    fact: &'static str,
    agrees: bool,
    detail: String,
}

pub(crate) fn check(site: &Site) -> Verdict {
    let policy = policy_days(site);
    mean_over_products(site, |visit, page| judge(&policy, visit, page))
}

/// The return windows that the returns page states in words.
pub(crate) fn policy_days(site: &Site) -> Vec<u32> {
    site.with_roles(&[Role::Returns]).filter_map(Visit::page).flat_map(written_days).collect()
}

/// The page's marked-up return windows, with its verdicts if the returns page confirms one and if it states
/// another. `None` when the returns page cannot change the verdict.
pub(crate) fn by_policy(visit: &Visit, page: &Page) -> Option<(Vec<u32>, [Verdict; 2])> {
    let stated = stated_days(page);
    if stated.is_empty() || written_days(page).any(|days| stated.contains(&days)) {
        return None;
    }
    let verdicts = [&stated[..], &[u32::MAX]].map(|policy| judge(policy, visit, page));
    Some((stated, verdicts))
}

fn judge(policy: &[u32], visit: &Visit, page: &Page) -> Verdict {
    if page.product().marked.confidence.is_none() {
        return nothing_to_compare("name or currency");
    }
    let pairs = [name(page), currency(page), return_days(policy, page), repeated_offers(page)];
    let mut pairs: Vec<Pair> = pairs.into_iter().flatten().collect();
    pairs.sort_by_key(|pair| pair.agrees);
    let differing: Vec<_> = pairs.iter().filter(|pair| !pair.agrees).map(|pair| pair.fact).collect();
    let verdict = if pairs.is_empty() {
        Verdict::unverifiable(
            Reason::NOTHING_COMPARABLE,
            "No fact is stated both in the markup and on the page.",
        )
    } else if differing.is_empty() {
        Verdict::pass(Reason::FACTS_MATCH, "The facts that are stated twice agree.")
    } else {
        let credit = share(pairs.len() - differing.len(), pairs.len());
        Verdict::graded(
            credit,
            Reason::FACTS_DIFFER,
            format!("Stated in two ways: {}.", differing.join(", ")),
        )
        .with_snippet(snippet(page))
        .positive()
    };
    pairs.into_iter().fold(verdict, |verdict, pair| verdict.seen_on(visit, pair.detail))
}

fn name(page: &Page) -> Option<Pair> {
    let facts = page.product();
    let stated = &facts.marked.facts.name.as_ref()?.value;
    let shown = &facts.visible.facts.name.as_ref().filter(|name| name.is_at_least(Confidence::Medium))?.value;
    let agrees = Name::new(stated).overlap(&Name::new(shown)) >= SAME_NAME;
    Some(Pair {
        fact: "name",
        agrees,
        detail: format!("name \"{stated}\" in the markup, \"{shown}\" on the page"),
    })
}

fn currency(page: &Page) -> Option<Pair> {
    let facts = page.product();
    let stated = facts.marked.facts.currency.as_ref()?.value;
    let shown = facts
        .visible
        .facts
        .currency
        .as_ref()
        .filter(|currency| currency.is_at_least(Confidence::High))?
        .value;
    // A price tag may give the price in two currencies.
    let selling = facts.visible.prices.all.iter().filter(|price| price.standing == Standing::Selling);
    let signs: Vec<_> = selling.filter_map(|price| price.currency).chain([shown]).collect();
    let mut offered = facts.marked.offers.iter().filter_map(|offer| offer.currency).chain([stated]);
    let agreeing = offered.find_map(|currency| signs.iter().find(|sign| sign.agrees_with(currency)));
    let (agrees, shown) = (agreeing.is_some(), agreeing.unwrap_or(&shown));
    Some(Pair {
        fact: "currency",
        agrees,
        detail: format!("currency {stated} in the markup, {shown} on the page"),
    })
}

/// The marked-up return window against those that this page and the returns page state in words.
fn return_days(policy: &[u32], page: &Page) -> Option<Pair> {
    let stated = stated_days(page);
    let first = stated.first()?;
    let written: Vec<u32> = policy.iter().copied().chain(written_days(page)).collect();
    let agreeing = written.iter().find(|days| stated.contains(days));
    let detail = format!(
        "returns within {} days in the markup, {} in the text",
        agreeing.unwrap_or(first),
        agreeing.or(written.first())?
    );
    Some(Pair { fact: "return window", agrees: agreeing.is_some(), detail })
}

fn stated_days(page: &Page) -> Vec<u32> {
    page.markup().items().filter_map(|item| item.text("merchantReturnDays")?.parse().ok()).collect()
}

fn written_days(page: &Page) -> impl Iterator<Item = u32> {
    return_terms(page.prose()).into_iter().filter_map(|(terms, _)| match terms {
        ReturnTerms::Days(days) => Some(days),
        ReturnTerms::NoReturns => None,
    })
}

/// A theme and a plug-in may each describe the product, and one of them fall behind.
fn repeated_offers(page: &Page) -> Option<Pair> {
    let priced = page.product().marked.offers.iter().filter(|offer| offer.price.is_some());
    let first = priced.clone().next()?;
    let (own, others): (Vec<_>, Vec<_>) = priced.partition(|offer| offer.description == first.description);
    // Descriptions with codes of their own are variants.
    let others: Vec<_> = others
        .into_iter()
        .filter(|other| {
            other.product_sku.is_none()
                || first.product_sku.is_none()
                || other.product_sku == first.product_sku
        })
        .collect();
    let other = others.first()?;
    let agrees = others.iter().take(100).any(|other| own.iter().any(|own| offers_agree(own, other)));
    let state = |offer: &Offer| {
        let price = offer.price.as_ref().map(|price| price.amount).unwrap_or_default();
        let stock = offer.availability.map(|state| format!(", {state}")).unwrap_or_default();
        format!("{} offer at {price}{stock}", offer.origin)
    };
    Some(Pair { fact: "offer", agrees, detail: format!("{}; another {}", state(first), state(other)) })
}

fn offers_agree(one: &Offer, other: &Offer) -> bool {
    let ends =
        |offer: &Offer| offer.price.as_ref().map(|price| (price.amount, price.up_to.unwrap_or(price.amount)));
    ends(one).zip(ends(other)).is_some_and(|(one, other)| one.0 <= other.1 && other.0 <= one.1)
        && one.currency.zip(other.currency).is_none_or(|(one, other)| one.agrees_with(other))
        && one
            .availability
            .zip(other.availability)
            .is_none_or(|(one, other)| one.can_be_ordered() == other.can_be_ordered())
}
