//! Whether the price that was found is the page's own, or one of a list of products or plans.

use super::controls::BuyControl;
use super::layout::{Layout, first_class, leads_away};
use super::lines::{common_ancestor, fits};
use super::price::ShownPrices;
use crate::html::Element;
use crate::read::Page;
use crate::read::product::reading::Confidence;
use crate::words::lists::product::LISTING;

/// The classes that platforms give the `body` of a list of products.
const LIST_CLASSES: [&str; 7] = [
    "template-collection",
    "post-type-archive-product",
    "tax-product_cat",
    "catalog-category-view",
    "page-category",
    "is-ctl-listing",
    "page-type-category",
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Listing {
    #[default]
    No,
    /// Too like a list to block on its lack of Product markup.
    Maybe,
    Yes,
}

pub(super) fn listing<'p>(layout: &Layout<'p>, prices: &ShownPrices, controls: &[BuyControl<'p>]) -> Listing {
    let is_declared = is_declared_a_list(layout.page);
    let Some((price, _)) = prices.main.as_ref().filter(|(_, confidence)| *confidence > Confidence::Low)
    else {
        // A doubtful price that stands as a tag does may be the page's own, and the cards its related products.
        let has_tag = prices
            .main
            .as_ref()
            .is_some_and(|(price, _)| price.features.first_tag_after_name && !price.features.in_link);
        return match prices.card_lines.len() >= 4 && controls.is_empty() {
            _ if is_declared => Listing::Yes,
            true if has_tag => Listing::Maybe,
            true => Listing::Yes,
            false => Listing::No,
        };
    };
    let price = layout.page.element(price.element);
    let lead_in = layout.title_line()..layout.lines.line_of(price);
    let is_list_control = |line| {
        let text = layout.lines.text(line);
        fits(text, 40) && LISTING.is_in(layout.words(line))
    };
    let twins = priced_twins(layout, price, prices, controls);
    let has_list_control = lead_in.clone().any(is_list_control);
    let is_like_an_entry = twins == 1 || is_under_a_link(layout, price);
    let follows_a_card = prices.card_lines.iter().any(|line| lead_in.contains(line));
    if twins >= 2 || (is_like_an_entry && (has_list_control || is_declared)) {
        Listing::Yes
    } else if is_declared || is_like_an_entry || has_list_control || follows_a_card {
        Listing::Maybe
    } else {
        Listing::No
    }
}

/// Whether a link to another page stands right over the price, as a product's name does in a list.
fn is_under_a_link<'p>(layout: &Layout<'p>, price: Element<'p>) -> bool {
    let Some(above) = layout.lines.line_of(price).checked_sub(1) else { return false };
    let name = layout.lines.element(above, 0);
    let is_link = std::iter::once(name).chain(name.ancestors()).take(3).any(leads_away);
    is_link && !layout.holds_title(common_ancestor(name, price))
}

fn is_declared_a_list(page: &Page) -> bool {
    let path = page.url().map_or("", |url| url.path());
    (path.contains("/collections/") && !path.contains("/products/"))
        || path.contains("/product-category/")
        || page.markup().open_graph("og:type") == Some("product.group")
        || page
            .markup()
            .items()
            .any(|item| item.has_type("CollectionPage") || item.has_type("SearchResultsPage"))
        || page.by_tag("body").any(|body| LIST_CLASSES.iter().any(|class| body.has_class(class)))
}

/// How many boxes like the one around `price` stand beside it, each with a price and a link or buy button.
fn priced_twins<'p>(
    layout: &Layout<'p>,
    price: Element<'p>,
    prices: &ShownPrices,
    controls: &[BuyControl<'p>],
) -> usize {
    let is_offer = |outer: Element<'p>| {
        prices.all.iter().any(|shown| outer.contains(layout.page.element(shown.element)))
            && (controls.iter().any(|control| outer.contains(control.element))
                || outer.subtree().take(200).any(leads_away))
    };
    let twins_of = |own: Element<'p>| {
        let is_twin = |other: &Element<'p>| {
            *other != own
                && (other.tag(), first_class(*other)) == (own.tag(), first_class(own))
                && other.text().len().abs_diff(own.text().len())
                    <= own.text().len().min(other.text().len()) * 2
                && !layout.holds_title(*other)
                && is_offer(*other)
        };
        own.parent().map_or(0, |parent| parent.children().take(12).filter(is_twin).count())
    };
    let boxes = price.ancestors().take(12).take_while(|outer| !layout.holds_title(*outer));
    boxes.filter(|outer| is_offer(*outer)).map(twins_of).max().unwrap_or(0)
}
