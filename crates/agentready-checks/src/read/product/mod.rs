//! What a page says about the product that it sells.
//!
//! [`Visible`] reads what a person sees, and [`Marked`] what the markup states. The first takes no value from
//! the second, so that the checks can compare them.

mod best;
mod gtin;
mod likeness;
mod marked;
mod reading;
mod sku;
mod tables;
#[cfg(test)]
mod tests;
mod variant;
mod visible;
mod weights;

pub(crate) use likeness::Name;
pub(crate) use marked::{Marked, MarkedPrice, Offer};
pub(crate) use reading::{Fact, Facts};
pub(crate) use tables::price_words::PriceWord;
#[cfg(feature = "fitting")]
pub(crate) use visible::{PriceFeatures, StockFeatures};
pub(crate) use visible::{ShownPrice, Standing, Visible, is_with_tax};
pub(crate) use weights::Weights;

use crate::read::Page;

pub use gtin::valid_gtin;
pub use reading::{Availability, Confidence, ProductReading, Source};
pub use variant::Variant;

/// Both readings of a page's main product.
#[derive(Debug)]
pub(crate) struct ProductFacts {
    pub(crate) marked: Marked,
    pub(crate) visible: Visible,
    /// The best of both, when the page is about one product.
    pub(crate) best: Option<Facts>,
}

impl ProductFacts {
    pub(crate) fn read(page: &Page) -> Self {
        Self::read_with(page, Weights::fitted())
    }

    pub(crate) fn read_with(page: &Page, weights: &Weights) -> Self {
        let visible = Visible::read(page, weights);
        let mut facts = Self { marked: Marked::read(page, &visible), visible, best: None };
        facts.best = facts.may_be_product_page().then(|| best::best(page, &facts, weights));
        facts
    }

    /// The best reading of markup and visible page, unless the page is about no one product.
    pub(crate) fn best(&self) -> Option<ProductReading> {
        self.best.clone().map(Into::into)
    }

    pub(crate) fn markup_reading(&self) -> ProductReading {
        self.marked.facts.clone().into()
    }

    /// Empty unless the page is about one product.
    pub(crate) fn visible_reading(&self) -> ProductReading {
        self.best.as_ref().map(|_| self.visible.facts.clone()).unwrap_or_default().into()
    }

    /// Whether the markup or the visible page shows that this is the page of one product.
    pub(crate) fn is_product_page(&self) -> bool {
        let is_marked = self.marked.confidence >= Some(Confidence::Medium) && !self.marked.offers.is_empty();
        self.looks_like_product_page() || (is_marked && !self.visible.is_listing())
    }

    /// Whether a name, a price tag and a way to buy stand together. This has to be sure enough to block on.
    pub(crate) fn looks_like_product_page(&self) -> bool {
        let Visible { facts, prices, cart_control, has_sole_cart_button, has_stock_notice, listing, .. } =
            &self.visible;
        let is_named = |least| facts.name.as_ref().is_some_and(|name| name.is_at_least(least));
        // Goods sold by the metre have no sure price, but their page is no less a product's.
        let is_rate = prices.main.as_ref().is_some_and(|(price, _)| price.word == Some(PriceWord::Rate));
        let is_sold_by_unit = is_rate && *has_sole_cart_button && is_named(Confidence::High);
        let needed = if is_sold_by_unit { Confidence::Medium } else { Confidence::High };
        let is_priced = facts.price.as_ref().is_some_and(|price| price.is_at_least(needed));
        let is_sold = cart_control.is_some() || *has_stock_notice || self.marked.open_graph.price.is_some();
        is_named(Confidence::Medium) && is_priced && is_sold && *listing == visible::Listing::No
    }

    fn may_be_product_page(&self) -> bool {
        let Visible { facts, cart_control, has_stock_notice, .. } = &self.visible;
        let is_shown = facts.price.is_some()
            || facts.availability.as_ref().is_some_and(|state| state.is_at_least(Confidence::Medium))
            || cart_control.is_some()
            || self.marked.has_open_graph_product;
        self.marked.confidence.is_some()
            || self.marked.open_graph.price.is_some()
            || (facts.price.is_none()
                && facts.sku.as_ref().is_some_and(|sku| sku.is_at_least(Confidence::High)))
            || (!self.visible.is_listing() && (is_shown || *has_stock_notice || facts.sku.is_some()))
    }
}
