//! `store.availability_match`: the markup's stock state is the one that the page shows.

use agentready_model::Reason;

use super::product_page::{mean_over_products, nothing_to_compare};
use super::product_snippet::snippet;
use crate::gather::site::{Site, Visit};
use crate::read::Page;
use crate::read::product::{Availability, Confidence};
use crate::rules::Verdict;

pub(crate) fn check(site: &Site) -> Verdict {
    mean_over_products(site, judge)
}

fn judge(visit: &Visit, page: &Page) -> Verdict {
    let facts = page.product();
    let Some(stated) = &facts.marked.facts.availability else { return nothing_to_compare("availability") };
    let unclear = || {
        Verdict::unverifiable(
            Reason::STOCK_UNCLEAR,
            "The page does not show for sure whether the product can be bought.",
        )
        .with_fix("State the stock in words beside the buy button, in the served HTML.")
    };
    let Some(shown) = &facts.visible.facts.availability else { return unclear() };
    // The page shows one variant, and any of the offers may be its.
    let states = || facts.marked.offers.iter().filter_map(|offer| offer.availability).chain([stated.value]);
    let alike = || states().filter(|state| state.can_be_ordered() == shown.value.can_be_ordered());
    // A cart button alone does not say when the product comes.
    let is_as_soon = |state: &Availability| {
        (*state == Availability::InStock) == (shown.value == Availability::InStock)
            || !facts.visible.stock.is_in_words()
    };
    let agreeing = alike().find(is_as_soon);
    let lost = |verdict: Verdict| verdict.with_snippet(snippet(page)).positive();
    let verdict = match agreeing {
        Some(_) => {
            Verdict::pass(Reason::AVAILABILITY_MATCHES, "The markup's availability is the one on the page.")
        }
        None if !shown.is_at_least(Confidence::Medium) || !stated.is_at_least(Confidence::Medium) => {
            unclear()
        }
        None if alike().next().is_some() => lost(Verdict::half(
            Reason::WAITING_DIFFERS,
            "The markup and the page disagree on whether a buyer has to wait.",
        )),
        None => lost(Verdict::fail(
            Reason::AVAILABILITY_DIFFERS,
            "The markup's availability is not the one on the page.",
        )),
    };
    let (origin, element) = (&stated.source.element, &shown.source.element);
    let state = agreeing.unwrap_or(stated.value);
    verdict.seen_on(visit, format!("{origin} says {state}; {element} shows it as {}", shown.value))
}
