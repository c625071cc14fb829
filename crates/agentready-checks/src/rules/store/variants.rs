//! `store.variants`: each variant has an id, a price, a stock state and an address of its own.

use agentready_model::Reason;
use foldhash::HashMap;

use super::product_page::{mean_over_products, missing};
use crate::gather::site::{Site, Visit};
use crate::read::Page;
use crate::read::product::Variant;
use crate::rules::{Verdict, share};

pub(crate) fn check(site: &Site) -> Verdict {
    mean_over_products(site, judge)
}

fn judge(visit: &Visit, page: &Page) -> Verdict {
    let facts = page.product();
    if !facts.marked.facts.variants.is_empty() {
        return grade(visit, &facts.marked.facts.variants);
    }
    let range = facts
        .marked
        .offers
        .iter()
        .filter_map(|offer| offer.price.as_ref())
        .find(|price| price.up_to.is_some());
    let names_its_group = facts.marked.description.names_its_group;
    let listed = facts.visible.facts.variants.len();
    let choice = facts.visible.choice.clone();
    match (
        range,
        choice.or_else(|| (listed > 0).then(|| format!("the page's own data lists {listed} variants"))),
    ) {
        // Shopware writes quantity tiers as a range.
        (Some(_), None) if page.platform() == Some(crate::read::Platform::Shopware) => no_variants(),
        (Some(range), _) => {
            Verdict::half(Reason::RANGE_ONLY, "The markup gives a price range, but not each variant.")
                .seen_on(
                    visit,
                    format!("prices from {} to {}", range.amount, range.up_to.unwrap_or(range.amount)),
                )
        }
        (None, Some(field)) if facts.looks_like_product_page() && !names_its_group => Verdict::fail(
            Reason::VARIANTS_NOT_MARKED_UP,
            "The page offers a choice of variants that its markup does not list.",
        )
        .seen_on(visit, field),
        _ => no_variants(),
    }
}

fn no_variants() -> Verdict {
    Verdict::unverifiable(Reason::NO_VARIANTS, "No sampled product lists variants.")
        .with_fix("Nothing to do, unless products come in several sizes or colours.")
}

fn grade(visit: &Visit, variants: &[Variant]) -> Verdict {
    let mut uses: HashMap<&str, usize> = HashMap::default();
    for url in variants.iter().filter_map(Variant::url) {
        *uses.entry(url).or_default() += 1;
    }
    let count = |test: fn(&Variant) -> bool| variants.iter().filter(|variant| test(variant)).count();
    let counts = [
        ("an id", count(|variant| variant.sku().or(variant.gtin()).or(variant.mpn()).is_some())),
        ("a price", count(|variant| variant.price().is_some())),
        ("an availability", count(|variant| variant.availability().is_some())),
        ("a URL of their own", uses.values().filter(|uses| **uses == 1).count()),
    ];
    let lacking = missing(&counts.map(|(name, count)| (name, count == variants.len())));
    let verdict = if lacking.is_empty() {
        Verdict::pass(
            Reason::VARIANTS_COMPLETE,
            "Each variant has an id, a price, an availability and its own URL.",
        )
    } else {
        let credit = share(counts.iter().map(|(_, count)| count).sum(), 4 * variants.len());
        Verdict::graded(credit, Reason::VARIANTS_INCOMPLETE, format!("Variants lack: {lacking}."))
    };
    let tally = counts.map(|(name, count)| format!("{count} with {name}")).join(", ");
    verdict.seen_on(visit, format!("{} variants: {tally}", variants.len()))
}
