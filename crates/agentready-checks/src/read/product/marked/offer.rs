//! One offer of the markup.

use rust_decimal::Decimal;

use crate::html::ElementId;
use crate::read::Page;
use crate::read::markup::{Item, local_name};
use crate::read::price::{Currency, Price, parse_plain};
use crate::read::product::reading::Availability;
use crate::read::product::visible::{ShownPrice, ShownPrices};

/// Offers may share their parts by reference, so each reads only the first few values of a property.
pub(super) const FEW: usize = 16;
/// A longer text is no price.
const MAX_PRICE_BYTES: usize = 200;

/// Price types and parts of a price that are not what a buyer pays now.
const NOT_SELLING: [&str; 12] = [
    "MinimumAdvertisedPrice",
    "InvoicePrice",
    "ActivationFee",
    "DistanceFee",
    "StrikethroughPrice",
    "ListPrice",
    "MSRP",
    "SRP",
    "RegularPrice",
    "Installment",
    "Downpayment",
    "CleaningFee",
];

/// A selling price, or a range of them.
#[derive(Clone, Debug)]
pub(crate) struct MarkedPrice {
    pub(crate) amount: Decimal,
    pub(crate) up_to: Option<Decimal>,
    /// It is stated as the lowest of several, and not as one item's price.
    pub(crate) is_lowest: bool,
    pub(crate) written: String,
    /// Digits and a full stop, as schema.org asks.
    pub(crate) is_plain: bool,
    /// The markup says that tax comes on top.
    pub(crate) is_net: bool,
    /// Microdata or RDFa takes it from the text of an amount that a person sees.
    pub(crate) is_shown_text: bool,
    /// That amount is the page's main price.
    pub(crate) is_main_text: bool,
    /// The element that states it in Microdata or RDFa.
    element: Option<ElementId>,
}

impl MarkedPrice {
    /// Notes which of the page's amounts it is the text of, if any.
    pub(super) fn find_on_page(&mut self, page: &Page, prices: &ShownPrices) {
        let stating =
            self.element.map(|id| page.element(id)).filter(|element| element.attr("content").is_none());
        let Some(stating) = stating else { return };
        let holds = |shown: &ShownPrice| stating.contains(page.element(shown.element));
        self.is_shown_text = prices.all.iter().any(holds);
        self.is_main_text = prices.main.as_ref().is_some_and(|(main, _)| holds(main));
    }

    pub(crate) fn plain(amount: Decimal) -> Self {
        Self {
            amount,
            up_to: None,
            is_lowest: false,
            written: amount.to_string(),
            is_plain: true,
            is_net: false,
            is_shown_text: false,
            is_main_text: false,
            element: None,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Offer {
    /// The syntax, for evidence.
    pub(crate) origin: &'static str,
    /// The product item that it belongs to: a variant's is the variant.
    pub(crate) owner: Option<usize>,
    /// The description of the main product that led to it.
    pub(crate) description: usize,
    /// The code of the product that it belongs to.
    pub(crate) product_sku: Option<String>,
    pub(crate) is_aggregate: bool,
    pub(crate) price: Option<MarkedPrice>,
    pub(crate) currency: Option<Currency>,
    pub(crate) has_currency_code: bool,
    pub(crate) availability: Option<Availability>,
    pub(crate) valid_until: Option<String>,
    pub(crate) name: Option<String>,
    pub(crate) url: Option<String>,
    pub(crate) sku: Option<String>,
    pub(crate) gtin: Option<String>,
    pub(crate) mpn: Option<String>,
}

/// What an aggregate or a product states for the offers inside it.
#[derive(Clone, Copy)]
pub(super) struct Outer<'p> {
    currency: Option<&'p str>,
    availability: Option<&'p str>,
    valid_until: Option<&'p str>,
    sku: Option<&'p str>,
}

impl<'p> Outer<'p> {
    pub(super) fn of(item: Item<'p>) -> Self {
        Self {
            currency: item.text("priceCurrency"),
            availability: item.text("availability"),
            valid_until: item.text("priceValidUntil"),
            sku: item.text("sku"),
        }
    }
}

impl Offer {
    pub(super) fn read(item: Item<'_>, outer: Outer<'_>, owner: Option<usize>, description: usize) -> Self {
        let specification = selling_specification(item);

        let text = |name: &str| item.text(name).or_else(|| specification?.text(name));
        let own =
            |name: &str| item.text(name).or_else(|| item.item("itemOffered")?.text(name)).map(str::to_owned);
        let price = price_of(item).or_else(|| price_of(specification?));
        let code = text("priceCurrency")
            .or(outer.currency)
            .or_else(|| item.item("priceSpecification")?.text("priceCurrency"));
        let written_currency = || Price::parse(&price.as_ref()?.written)?.currency;
        Self {
            origin: item.syntax().name(),
            owner,
            description,
            product_sku: outer.sku.map(str::to_owned),
            is_aggregate: item.has_type("AggregateOffer"),
            currency: code.and_then(Currency::named).or_else(written_currency),
            has_currency_code: code.and_then(Currency::from_code).is_some(),
            price,
            availability: text("availability").or(outer.availability).and_then(availability),
            valid_until: text("priceValidUntil")
                .or_else(|| text("validThrough"))
                .or(outer.valid_until)
                .map(str::to_owned),
            name: own("name"),
            url: own("url"),
            sku: own("sku"),
            gtin: super::gtin_of(item).or_else(|| super::gtin_of(item.item("itemOffered")?)),
            mpn: own("mpn"),
        }
    }
}

/// The specification of the price that anybody pays for one item.
fn selling_specification(offer: Item<'_>) -> Option<Item<'_>> {
    let is_selling = |specification: &Item<'_>| {
        let mut types =
            ["priceType", "priceComponentType"].into_iter().filter_map(|name| specification.text(name));
        !types.any(|own| NOT_SELLING.iter().any(|name| name.eq_ignore_ascii_case(local_name(own))))
            && !specification.has("validForMemberTier")
            && !specification.has_type("DeliveryChargeSpecification")
    };
    let selling = offer.items("priceSpecification").take(FEW).filter(is_selling);
    let priced: Vec<_> = selling.filter(|one| price_of(*one).is_some() && !is_for_many(*one)).collect();
    // Free text may name the piece in any language, so it rules a price out only in favour of another.
    let has_unit_text = |one: &Item<'_>| quantities(*one).any(|quantity| quantity.has("unitText"));
    priced.into_iter().filter(|one| !is_for_a_measure(*one)).min_by_key(has_unit_text)
}

/// The items that may state the unit of a price: its reference quantity, and the specification itself.
fn quantities(specification: Item<'_>) -> impl Iterator<Item = Item<'_>> {
    specification.item("referenceQuantity").into_iter().chain([specification])
}

fn is_for_a_measure(specification: Item<'_>) -> bool {
    const PIECES: [&str; 8] = ["C62", "EA", "H87", "PCE", "NAR", "PR", "SET", "XPK"];
    const MEASURES: [&str; 9] = ["g", "kg", "ml", "cl", "l", "oz", "lb", "m2", "m²"];
    let is_among = |units: &[&str], unit: &str| units.iter().any(|known| known.eq_ignore_ascii_case(unit));
    quantities(specification).any(|quantity| {
        quantity.text("unitCode").is_some_and(|unit| !is_among(&PIECES, unit))
            || quantity.text("unitText").is_some_and(|unit| is_among(&MEASURES, unit))
            || quantity.has("valueReference")
    })
}

/// Whether the price holds only from some quantity on.
fn is_for_many(specification: Item<'_>) -> bool {
    let least = specification.item("eligibleQuantity").and_then(|quantity| quantity.text("minValue"));
    least.and_then(parse_plain).is_some_and(|least| least > Decimal::ONE)
}

fn price_of(item: Item<'_>) -> Option<MarkedPrice> {
    let amount = |text: &str| {
        let text = Some(text).filter(|text| text.len() <= MAX_PRICE_BYTES)?;
        let amount = parse_plain(text).or_else(|| Some(Price::parse(text)?.amount))?;
        (!amount.is_zero() && !text.starts_with('-')).then_some(amount)
    };
    let (property, written, low) = ["price", "lowPrice", "minPrice"]
        .into_iter()
        .find_map(|name| item.texts(name).take(FEW).find_map(|text| Some((name, text, amount(text)?))))?;
    let high = ["highPrice", "maxPrice"].into_iter().find_map(|name| amount(item.text(name)?));
    let is_net = |holder: Item<'_>| {
        holder
            .text("valueAddedTaxIncluded")
            .is_some_and(|flag| local_name(flag).eq_ignore_ascii_case("false"))
    };
    Some(MarkedPrice {
        amount: low,
        up_to: high.filter(|high| *high > low),
        is_lowest: property != "price" || high.is_some_and(|high| high > low),
        written: written.chars().take(60).collect(),
        is_plain: parse_plain(written).is_some(),
        is_net: is_net(item) || item.items("priceSpecification").take(FEW).any(is_net),
        is_shown_text: false,
        is_main_text: false,
        element: item.element_of(property),
    })
}

/// Reads schema.org's names and Open Graph's, with or without spaces.
pub(super) fn availability(text: &str) -> Option<Availability> {
    let name: String =
        local_name(text.trim_end_matches('/')).chars().filter(char::is_ascii_alphabetic).collect();
    Some(match name.to_ascii_lowercase().as_str() {
        "instock" | "limitedavailability" | "onlineonly" | "instoreonly" | "available" => {
            Availability::InStock
        }
        "outofstock" | "soldout" | "reserved" | "oos" => Availability::OutOfStock,
        "preorder" | "presale" => Availability::PreOrder,
        "backorder" | "madetoorder" | "availablefororder" => Availability::BackOrder,
        "discontinued" => Availability::Discontinued,
        _ => return None,
    })
}
