//! What a comparison needs of a page, small enough to keep for a whole catalogue.

use agentready_checks::{
    Availability, CheckId, Confidence, Money, Offer, Outcome, PageReport, ParsedPage, ProductReading, Reason,
    Variant,
};
use serde::{Deserialize, Serialize};
use url::Url;

/// No more of a page's other prices are kept.
const MAX_SHOWN_PRICES: usize = 64;

/// A page's product as its markup states it and as a person sees it, with how sure each reading is.
/// See [`compare`](super::compare).
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct LandingPage {
    pub(in crate::feed) is_product: bool,
    pub(super) is_truncated: bool,
    pub(in crate::feed) name: Option<String>,
    pub(in crate::feed) canonical: Option<String>,
    /// The codes that the markup and the text give the product as a whole.
    pub(in crate::feed) skus: Vec<String>,
    /// The markup's variants, or else its offers for the one product.
    pub(super) marked: Vec<Stated>,
    pub(super) marks_variants: bool,
    /// The variants in the data behind the page's picker.
    pub(super) picker: Vec<Stated>,
    /// The page lets a buyer choose a variant, whether or not it lists them.
    pub(super) has_choices: bool,
    /// Some field on the page picks an option, though perhaps not of this product.
    pub(super) has_option_field: bool,
    /// What a person sees without choosing. Its price and stock state are there only when they are sure.
    pub(super) shown: Stated,
    /// Every amount in the text that may be a selling price of the product, the likeliest first.
    pub(super) shown_prices: Vec<Money>,
    /// The page surely shows another price than its markup.
    pub(super) contradicts_its_markup: bool,
    /// The markup may give a price before tax, or that of a pack, where the page shows another.
    pub(super) markup_price_is_doubtful: bool,
    pub(super) markup_excludes_tax: bool,
    pub(super) text_excludes_tax: bool,
    /// How many items the text may say are sold together.
    pub(super) pack_sizes: Vec<u32>,
    /// The markup's stock is only in a shop that one walks into, which destinations count as none.
    pub(super) is_store_only: bool,
}

/// One variant or offer.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default)]
pub(super) struct Stated {
    pub sku: Option<String>,
    pub gtin: Option<String>,
    pub mpn: Option<String>,
    pub url: Option<String>,
    pub price: Option<Money>,
    /// The upper end of a range.
    pub up_to: Option<Money>,
    /// The price is the lowest of several, and the highest is not given.
    pub is_open_range: bool,
    pub availability: Option<Availability>,
}

impl LandingPage {
    /// Takes what it needs from a page and from its [`report`](ParsedPage::report).
    pub fn new(page: &ParsedPage, report: &PageReport) -> Self {
        let (markup, visible) = (report.markup(), report.visible());
        let result = |id| report.check(id).map(|check| check.result());
        let has_reason =
            |id, reasons: &[Reason]| result(id).is_some_and(|result| reasons.contains(result.reason()));
        let has_failed = |id| result(id).is_some_and(|result| result.outcome() == Outcome::Failed);
        let price_is = |reasons: &[Reason]| has_reason(CheckId::STORE_PRICE_MATCH, reasons);

        // Markup that may be another product's, or was read only in part, says nothing of this one.
        let is_markup_sure = !price_is(&[Reason::MAIN_PRODUCT_UNCLEAR, Reason::MARKUP_OVER_LIMIT])
            && markup.source("name").is_none_or(|source| source.confidence() >= Confidence::Medium);
        let marks_variants = is_markup_sure && !markup.variants().is_empty();
        let mut marked: Vec<_> = match marks_variants {
            true => markup.variants().iter().map(Stated::of_variant).collect(),
            false => {
                page.offers().filter(|_| is_markup_sure).map(|offer| Stated::of_offer(offer, page)).collect()
            }
        };
        if !marks_variants && is_markup_sure {
            complete(&mut marked, markup);
        }
        if price_is(&[Reason::PRICE_NOTATION]) {
            marked.iter_mut().for_each(|stated| stated.price = None);
        }

        let is_sure = |field, least| visible.source(field).is_some_and(|source| source.confidence() >= least);
        let is_stock_sure = |state: &Availability| {
            is_sure("availability", Confidence::High)
                || (!state.can_be_ordered() && has_failed(CheckId::STORE_AVAILABILITY_MATCH))
        };
        let shown = Stated {
            sku: visible.sku().filter(|_| is_sure("sku", Confidence::High)).map(str::to_owned),
            gtin: visible.gtin().filter(|_| is_sure("gtin", Confidence::High)).map(str::to_owned),
            price: page.exact_price(),
            availability: visible.availability().filter(is_stock_sure),
            ..Stated::default()
        };
        let states = || page.items().flat_map(|item| item.texts("availability"));
        Self {
            is_product: page.is_product_page(),
            is_truncated: page.is_truncated(),
            name: report.product().and_then(ProductReading::name).map(str::to_owned),
            canonical: page.canonical(),
            skus: markup
                .sku()
                .filter(|_| is_markup_sure)
                .map(str::to_owned)
                .into_iter()
                .chain(shown.sku.clone())
                .collect(),
            marked,
            marks_variants,
            picker: visible.variants().iter().map(Stated::of_variant).collect(),
            has_choices: marks_variants
                || !visible.variants().is_empty()
                || has_reason(CheckId::STORE_VARIANTS, &[Reason::RANGE_ONLY, Reason::VARIANTS_NOT_MARKED_UP]),
            has_option_field: page.has_option_field(),
            shown,
            shown_prices: page.possible_prices().take(MAX_SHOWN_PRICES).collect(),
            contradicts_its_markup: has_failed(CheckId::STORE_PRICE_MATCH)
                || price_is(&[
                    Reason::STRUCK_PRICE,
                    Reason::NET_PRICE,
                    Reason::QUANTITY_PRICE,
                    Reason::CURRENCY_DIFFERS,
                ]),
            markup_price_is_doubtful: price_is(&[
                Reason::NET_AND_GROSS,
                Reason::NET_PRICE,
                Reason::PACK_PRICE,
                Reason::ROUNDED_PRICE,
            ]),
            markup_excludes_tax: page.offers().any(Offer::excludes_tax),
            text_excludes_tax: page.shows_price_before_tax(),
            pack_sizes: page.pack_sizes().iter().filter_map(|&size| u32::try_from(size).ok()).collect(),
            is_store_only: states().any(|state| state.ends_with("InStoreOnly")),
        }
    }

    /// Every SKU and GTIN on the page that is the main product's or one of its variants'.
    pub(in crate::feed) fn codes(&self) -> impl Iterator<Item = &str> {
        let stated = self.marked.iter().chain(&self.picker).chain([&self.shown]);
        let own = stated.flat_map(|stated| stated.sku.iter().chain(&stated.gtin));
        self.skus.iter().chain(own).map(String::as_str)
    }
}

/// Gives a product's offers its identifiers, and lets Open Graph's tags stand in where it has no offer.
fn complete(offers: &mut Vec<Stated>, product: &ProductReading) {
    if offers.is_empty() && (product.gtin().is_some() || product.price().is_some()) {
        let is_sure =
            |field| product.source(field).is_some_and(|source| source.confidence() >= Confidence::Medium);
        offers.push(Stated {
            price: product.money().filter(|_| is_sure("price")),
            availability: product.availability().filter(|_| is_sure("availability")),
            ..Stated::default()
        });
    }
    for offer in offers.iter_mut() {
        offer.gtin = offer.gtin.take().or_else(|| product.gtin().map(str::to_owned));
    }
    offers.dedup();
}

impl Stated {
    fn of_variant(variant: &Variant) -> Self {
        Self {
            sku: variant.sku().map(str::to_owned),
            gtin: variant.gtin().map(str::to_owned),
            mpn: variant.mpn().map(str::to_owned),
            url: variant.url().map(str::to_owned),
            price: variant.price().and_then(|amount| Money::parse(amount, variant.currency()).ok()),
            availability: variant.availability(),
            ..Self::default()
        }
    }

    fn of_offer(offer: Offer<'_>, page: &ParsedPage) -> Self {
        let absolute = |address: &str| Url::parse(page.url()?).ok()?.join(address).ok().map(String::from);
        Self {
            sku: offer.sku().map(str::to_owned),
            gtin: offer.gtin().map(str::to_owned),
            mpn: None,
            url: offer.url().and_then(|address| absolute(address).or_else(|| Some(address.to_owned()))),
            price: offer.price(),
            up_to: offer.high_price(),
            is_open_range: offer.is_aggregate() && offer.high_price().is_none(),
            availability: offer.availability(),
        }
    }
}
