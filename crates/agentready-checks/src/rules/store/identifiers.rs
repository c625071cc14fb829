//! `store.identifiers`: the product can be matched with the same product elsewhere.

use agentready_model::Reason;

use super::product_page::{family, mean_over_products, without_markup};
use super::product_snippet::snippet_with_gtin;
use crate::gather::site::{Site, Visit};
use crate::read::Page;
use crate::read::product::{GTIN_PROPERTIES, Offer, gtin_of};
use crate::rules::{Verdict, share};

pub(crate) fn check(site: &Site) -> Verdict {
    mean_over_products(site, |visit, page| without_markup(page).unwrap_or_else(|| judge(visit, page)))
}

fn judge(visit: &Visit, page: &Page) -> Verdict {
    let (marked, family) = (&page.product().marked, family(page));
    let stated = |property: &str, of_offer: fn(&Offer) -> Option<&str>| {
        family.iter().find_map(|item| item.text(property)).or_else(|| marked.offers.iter().find_map(of_offer))
    };
    let gtin = (marked.facts.gtin.as_ref().map(|gtin| gtin.value.clone()))
        .or_else(|| family.iter().find_map(|item| gtin_of(*item)))
        .or_else(|| marked.offers.iter().find_map(|offer| offer.gtin.clone()));
    if let Some(gtin) = gtin {
        return Verdict::pass(Reason::GTIN, "The product has a valid GTIN.")
            .seen_on(visit, format!("gtin {gtin}"));
    }
    let brand = marked.facts.brand.as_ref().map(|brand| brand.value.as_str());
    let brand = brand.or_else(|| family.iter().find_map(|item| item.text_or_name("brand")));
    let mpn = stated("mpn", |offer| offer.mpn.as_deref());
    let sku = stated("sku", |offer| offer.sku.as_deref()).or(marked
        .open_graph
        .sku
        .as_ref()
        .map(|sku| sku.value.as_str()));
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
    let invalid =
        family.iter().find_map(|item| GTIN_PROPERTIES.iter().find_map(|property| item.text(property)));
    let seen =
        [("brand", brand), ("mpn", mpn), ("sku", sku), ("gtin with a wrong length or check digit:", invalid)];
    let seen = seen.into_iter().filter_map(|(name, value)| Some(format!("{name} {}", value?)));
    seen.fold(verdict, |verdict, detail| verdict.seen_on(visit, detail)).with_snippet(snippet_with_gtin(page))
}
