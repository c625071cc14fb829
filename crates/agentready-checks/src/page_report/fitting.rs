//! What `cargo xtask fit` needs to fit the product reader's weights and to try others. It is no stable API.

use std::time::SystemTime;

use rust_decimal::Decimal;

use crate::read::product::{PriceFeatures, ProductFacts, StockFeatures, Weights};
use crate::{PageReport, ParsedPage};

/// The names of the features of a price, in the order of their values and weights.
pub const PRICE_FEATURES: &[&str] = PriceFeatures::NAMES;
/// The names of the features of a page's stock.
pub const STOCK_FEATURES: &[&str] = StockFeatures::NAMES;

/// One amount on a page, or the alternative that none of them is the price.
#[derive(Clone, Debug)]
pub struct Candidate {
    /// Its value, which the alternative lacks.
    pub amount: Option<Decimal>,
    /// The selector of its element.
    pub element: String,
    /// The values of [`PRICE_FEATURES`].
    pub features: Vec<u8>,
}

/// The features of one page, and what its markup says.
#[derive(Clone, Debug, Default)]
pub struct PageFeatures {
    /// Its amounts, and last the alternative.
    pub prices: Vec<Candidate>,
    /// The values of [`STOCK_FEATURES`] without the markup.
    pub visible_stock: Vec<u8>,
    /// The same with the markup.
    pub stock: Vec<u8>,
    /// The selling prices in the markup.
    pub marked_prices: Vec<Decimal>,
    /// Whether the markup says that the product cannot be ordered.
    pub is_marked_sold_out: Option<bool>,
}

/// The features of a page. They do not depend on the weights.
pub fn features(page: &ParsedPage) -> PageFeatures {
    let page = &page.page;
    let ProductFacts { marked, visible, .. } = ProductFacts::read(page);
    let candidate = |amount, element, features: &PriceFeatures| Candidate {
        amount,
        element,
        features: features.values().into(),
    };
    let shown = visible.prices.all.iter();
    let amounts =
        shown.map(|one| candidate(Some(one.amount), page.element(one.element).selector(), &one.features));
    let offered = marked.offers.iter().filter_map(|offer| Some(offer.price.as_ref()?.amount));
    let stated = marked.facts.availability.as_ref().map(|state| state.value);
    PageFeatures {
        prices: amounts.chain([candidate(None, String::new(), &visible.prices.none)]).collect(),
        visible_stock: visible.stock.features.values().into(),
        stock: visible.stock.with_markup(stated).values().into(),
        marked_prices: offered.chain(marked.open_graph.price.as_ref().map(|price| price.value)).collect(),
        is_marked_sold_out: stated.map(|state| !state.can_be_ordered()),
    }
}

/// The report of a page under other weights. The page's product must not have been read before.
pub fn report(page: &ParsedPage, price: &[i32], stock: &[i32], now: SystemTime) -> PageReport {
    let weights = Weights { price: price.into(), stock: stock.into() };
    let is_first = page.page.product.set(ProductFacts::read_with(&page.page, &weights)).is_ok();
    debug_assert!(is_first, "the product was already read with the committed weights");
    page.report(now)
}
