//! `store.identifiers`: the product can be matched with the same product elsewhere.

use agentready_model::Reason;

use super::product_page::{mean_over_products, without_markup};
use super::product_snippet::snippet_with_gtin;
use crate::gather::site::{Site, Visit};
use crate::read::Page;
use crate::read::product::{Fact, Offer};
use crate::rules::{Verdict, share};

pub(crate) fn check(site: &Site) -> Verdict {
    mean_over_products(site, |visit, page| without_markup(page).unwrap_or_else(|| judge(visit, page)))
}

fn value(fact: &Option<Fact<String>>) -> Option<&str> {
    fact.as_ref().map(|fact| fact.value.as_str())
}

fn judge(visit: &Visit, page: &Page) -> Verdict {
    let marked = &page.product().marked;
    let described = &marked.description;
    let offered = |code: fn(&Offer) -> Option<&str>| marked.offers.iter().find_map(code);
    let gtin = value(&marked.facts.gtin)
        .or(described.gtin.as_deref())
        .or_else(|| offered(|offer| offer.gtin.as_deref()));
    if let Some(gtin) = gtin {
        return Verdict::pass(Reason::GTIN, "The product has a valid GTIN.")
            .seen_on(visit, format!("gtin {gtin}"));
    }
    let brand = value(&marked.facts.brand).or(described.brand.as_deref());
    let mpn = described.mpn.as_deref().or_else(|| offered(|offer| offer.mpn.as_deref()));
    let sku = described
        .sku
        .as_deref()
        .or_else(|| offered(|offer| offer.sku.as_deref()))
        .or(value(&marked.open_graph.sku));
    let verdict = match (brand, mpn, sku) {
        (Some(_), Some(_), _) => Verdict::pass(Reason::BRAND_AND_MPN, "The product has a brand and an mpn."),
        (Some(_), None, Some(_)) => Verdict::graded(
            share(3, 4),
            Reason::BRAND_AND_SKU,
            "The product has a brand and a sku, but no valid GTIN or mpn.",
        ),
        (None, None, None) => {
            Verdict::fail(Reason::NO_IDENTIFIERS, "The product has no valid GTIN, mpn, sku or brand.")
        }
        (Some(_), ..) => {
            Verdict::half(Reason::ONE_IDENTIFIER, "The product has a brand, but no valid GTIN, mpn or sku.")
        }
        (None, ..) => {
            Verdict::half(Reason::ONE_IDENTIFIER, "The product has a code, but no brand or valid GTIN.")
        }
    };
    let invalid = described.written_gtin.as_deref();
    let seen =
        [("brand", brand), ("mpn", mpn), ("sku", sku), ("gtin with a wrong length or check digit:", invalid)];
    let seen = seen.into_iter().filter_map(|(name, value)| Some(format!("{name} {}", value?)));
    seen.fold(verdict, |verdict, detail| verdict.seen_on(visit, detail)).with_snippet(snippet_with_gtin(page))
}
