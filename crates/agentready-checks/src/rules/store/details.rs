//! `store.details`: the markup has an image, a description and an attribute or category.

use agentready_model::Reason;

use super::product_page::{mean_over_products, missing, without_markup};
use super::product_snippet::snippet;
use crate::gather::site::Site;
use crate::read::Page;
use crate::rules::{Verdict, share};

const MIN_DESCRIPTION_CHARS: usize = 50;

pub(crate) fn check(site: &Site) -> Verdict {
    mean_over_products(site, |_, page| without_markup(page).unwrap_or_else(|| judge(page)))
}

fn judge(page: &Page) -> Verdict {
    let described = &page.product().marked.description;
    let tag = |name: &str| page.markup().open_graph(name);
    let text = described.text.as_deref().or_else(|| tag("og:description"));
    let parts = [
        ("image", described.has_image || tag("og:image").is_some()),
        (
            "description of 50 characters",
            text.is_some_and(|text| text.chars().count() >= MIN_DESCRIPTION_CHARS),
        ),
        ("attribute or category", described.has_attribute || tag("product:category").is_some()),
    ];
    match parts.iter().filter(|(_, found)| *found).count() {
        3 => Verdict::pass(
            Reason::DESCRIBED,
            "The markup has an image, a description and an attribute or category.",
        ),
        found => Verdict::graded(
            share(found, 3),
            Reason::DETAILS_MISSING,
            format!("The markup lacks: {}.", missing(&parts)),
        )
        .with_snippet(snippet(page)),
    }
}
