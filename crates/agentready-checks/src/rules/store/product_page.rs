//! What the checks on a product's markup share: when its absence counts, and when it does not.

use agentready_model::Reason;

use crate::Role;
use crate::gather::site::{Site, Visit};
use crate::read::Page;
use crate::rules::{Verdict, mean_over};

use super::product_snippet::snippet;

/// The mean of `judge` over the sampled product pages.
pub(super) fn mean_over_products(site: &Site, judge: impl Fn(&Visit, &Page) -> Verdict) -> Verdict {
    mean_over(site, site.with_roles(&[Role::Product]), judge)
}

/// Why nothing can be said of a page on which no main product is marked up, if that is so.
pub(super) fn doubt(page: &Page) -> Option<Verdict> {
    let facts = page.product();
    if page.markup().is_over_limit() {
        Some(Verdict::unverifiable(
            Reason::MARKUP_OVER_LIMIT,
            "Part of the markup is too large or deep to read.",
        ))
    } else if !facts.looks_like_product_page() {
        Some(Verdict::unverifiable(
            Reason::NOT_A_PRODUCT_PAGE,
            "Nothing confirms that the page sells one product.",
        ))
    } else if facts.marked.is_undecided {
        let message = "The markup describes products, and none can be told to be the page's own.";
        Some(Verdict::unverifiable(Reason::MAIN_PRODUCT_UNCLEAR, message))
    } else {
        None
    }
}

/// The verdict of a completeness check on a page without product markup, or `None` when it has some.
pub(super) fn without_markup(page: &Page) -> Option<Verdict> {
    let facts = page.product();
    let marked = &facts.marked;
    if marked.confidence.is_some() && facts.visible.is_listing() && !facts.is_product_page() {
        return doubt(page);
    }
    if marked.confidence.is_some() || marked.open_graph.price.is_some() {
        return None;
    }
    let missing =
        || Verdict::fail(Reason::NO_MARKUP, "The product has no markup.").with_snippet(snippet(page));
    Some(doubt(page).unwrap_or_else(missing))
}

/// The verdict of a comparison that has nothing on the markup's side.
pub(super) fn nothing_to_compare(what: &str) -> Verdict {
    Verdict::unverifiable(Reason::NO_MARKUP, format!("The markup gives no {what} to compare with the page."))
        .with_fix(format!("Give the product's {what} in its markup."))
}

/// The names of the parts that are not there, as "a, b".
pub(super) fn missing(parts: &[(&str, bool)]) -> String {
    parts.iter().filter(|(_, found)| !found).map(|(name, _)| *name).collect::<Vec<_>>().join(", ")
}
