//! `store.details`: the markup has an image, a description and an attribute or category.

use agentready_model::Reason;

use super::product_page::{family, mean_over_products, missing, without_markup};
use super::product_snippet::snippet;
use crate::gather::site::Site;
use crate::read::Page;
use crate::rules::{Verdict, share};

const MIN_DESCRIPTION_CHARS: usize = 50;
const ATTRIBUTES: &str = "category additionalProperty color material pattern size weight width height depth \
    audience hasMeasurement countryOfOrigin bookFormat numberOfPages genre";

pub(crate) fn check(site: &Site) -> Verdict {
    mean_over_products(site, |_, page| without_markup(page).unwrap_or_else(|| judge(page)))
}

fn judge(page: &Page) -> Verdict {
    let family = family(page);
    let has = |property: &str| family.iter().any(|item| item.has(property));
    let tag = |name: &str| page.markup().open_graph(name);
    let mut descriptions = family.iter().flat_map(|item| item.texts("description")).peekable();
    let stand_in = if descriptions.peek().is_none() { tag("og:description") } else { None };
    let is_full = |text: &str| text.chars().count() >= MIN_DESCRIPTION_CHARS;
    let parts = [
        ("image", has("image") || tag("og:image").is_some()),
        ("description of 50 characters", descriptions.chain(stand_in).any(is_full)),
        (
            "attribute or category",
            ATTRIBUTES.split_whitespace().any(has) || tag("product:category").is_some(),
        ),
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
