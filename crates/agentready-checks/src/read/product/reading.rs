//! The public form of what was read: values, each with its confidence and origin.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::variant::Variant;

/// How far a value can be relied on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Confidence {
    /// Inferred, or one of several candidates.
    Low,
    /// The likeliest reading, but not certain enough to fail a check on.
    Medium,
    /// Stated plainly, with no rival.
    High,
}

/// Whether a product can be bought.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Availability {
    /// On hand, including limited, online-only and store-only stock.
    InStock,
    /// Sold out or reserved.
    OutOfStock,
    /// Can be ordered before its release.
    PreOrder,
    /// Can be ordered, and is made or restocked first.
    BackOrder,
    /// No longer sold.
    Discontinued,
}

impl Availability {
    /// Whether an order can be placed now.
    pub fn can_be_ordered(self) -> bool {
        !matches!(self, Self::OutOfStock | Self::Discontinued)
    }

    /// Its name in schema.org.
    pub(crate) fn schema_name(self) -> &'static str {
        match self {
            Self::InStock => "InStock",
            Self::OutOfStock => "OutOfStock",
            Self::PreOrder => "PreOrder",
            Self::BackOrder => "BackOrder",
            Self::Discontinued => "Discontinued",
        }
    }
}

impl fmt::Display for Availability {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::InStock => "in stock",
            Self::OutOfStock => "out of stock",
            Self::PreOrder => "on pre-order",
            Self::BackOrder => "on back order",
            Self::Discontinued => "discontinued",
        })
    }
}

/// Where a value was read, and how surely.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Source {
    pub(crate) confidence: Confidence,
    pub(crate) element: String,
}

impl Source {
    /// How far the value can be relied on.
    pub fn confidence(&self) -> Confidence {
        self.confidence
    }

    /// The element, such as `span.price`, or the markup property, such as `JSON-LD price`.
    pub fn element(&self) -> &str {
        &self.element
    }
}

/// A value with its source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fact<T> {
    pub(crate) value: T,
    pub(crate) source: Source,
}

impl<T> Fact<T> {
    pub(crate) fn new(value: T, confidence: Confidence, element: impl Into<String>) -> Self {
        Self { value, source: Source { confidence, element: element.into() } }
    }

    pub(crate) fn is_at_least(&self, confidence: Confidence) -> bool {
        self.source.confidence >= confidence
    }

    pub(crate) fn with_confidence(mut self, confidence: Confidence) -> Self {
        self.source.confidence = confidence;
        self
    }
}

/// The facts of a page's main product from one side: its markup, its visible text, or the best of both.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct ProductReading {
    name: Option<String>,
    /// A decimal string. Of a range, the lower end.
    price: Option<String>,
    /// An ISO 4217 code, or the sign as written when several currencies share it.
    currency: Option<String>,
    sku: Option<String>,
    gtin: Option<String>,
    brand: Option<String>,
    availability: Option<Availability>,
    /// The confidence and origin of each value above, by its name.
    sources: std::collections::BTreeMap<String, Source>,
    /// Empty unless the product comes in two or more versions.
    #[serde(default)]
    variants: Vec<Variant>,
}

impl ProductReading {
    /// The product's name.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The selling price as a decimal string. Of a range, the lower end.
    pub fn price(&self) -> Option<&str> {
        self.price.as_deref()
    }

    /// The selling price with its currency, as a value to compare, sort or store.
    pub fn money(&self) -> Option<crate::Money> {
        crate::Money::parse(self.price()?, self.currency()).ok()
    }

    /// An ISO 4217 code, or the sign as written when several currencies share it, as they do `$`.
    pub fn currency(&self) -> Option<&str> {
        self.currency.as_deref()
    }

    /// The shop's own code for the product.
    pub fn sku(&self) -> Option<&str> {
        self.sku.as_deref()
    }

    /// A GTIN, EAN, UPC or ISBN-13 whose check digit is right.
    pub fn gtin(&self) -> Option<&str> {
        self.gtin.as_deref()
    }

    /// The brand's name.
    pub fn brand(&self) -> Option<&str> {
        self.brand.as_deref()
    }

    /// Whether it can be bought.
    pub fn availability(&self) -> Option<Availability> {
        self.availability
    }

    /// The sizes, colours or other versions that the product comes in: none, or at least two.
    ///
    /// In the markup's reading they come from a `ProductGroup` or a list of offers. In the visible reading they come
    /// from the data behind WooCommerce's and Shopify's pickers. The best reading has the longer list, filled in from
    /// the other.
    pub fn variants(&self) -> &[Variant] {
        &self.variants
    }

    /// Where a value came from, by the name of its getter, such as `"price"`.
    pub fn source(&self, field: &str) -> Option<&Source> {
        self.sources.get(field)
    }

    fn keep<T>(&mut self, field: &'static str, fact: Option<Fact<T>>) -> Option<T> {
        let Fact { value, source } = fact?;
        self.sources.insert(field.to_owned(), source);
        Some(value)
    }
}

/// A [`ProductReading`] before its values become text.
#[derive(Clone, Debug, Default)]
pub(crate) struct Facts {
    pub(crate) name: Option<Fact<String>>,
    pub(crate) price: Option<Fact<rust_decimal::Decimal>>,
    pub(crate) currency: Option<Fact<crate::read::price::Currency>>,
    pub(crate) sku: Option<Fact<String>>,
    pub(crate) gtin: Option<Fact<String>>,
    pub(crate) brand: Option<Fact<String>>,
    pub(crate) availability: Option<Fact<Availability>>,
    pub(crate) variants: Vec<Variant>,
}

impl From<Facts> for ProductReading {
    fn from(facts: Facts) -> Self {
        let mut reading = Self { variants: facts.variants, ..Self::default() };
        reading.name = reading.keep("name", facts.name);
        reading.price = reading.keep("price", facts.price).map(|price| price.to_string());
        reading.currency = reading.keep("currency", facts.currency).map(|currency| currency.to_string());
        reading.sku = reading.keep("sku", facts.sku);
        reading.gtin = reading.keep("gtin", facts.gtin);
        reading.brand = reading.keep("brand", facts.brand);
        reading.availability = reading.keep("availability", facts.availability);
        reading
    }
}

impl Facts {
    /// These facts, with `other`'s where one is missing.
    pub(crate) fn or(self, other: Self) -> Self {
        Self {
            name: self.name.or(other.name),
            price: self.price.or(other.price),
            currency: self.currency.or(other.currency),
            sku: self.sku.or(other.sku),
            gtin: self.gtin.or(other.gtin),
            brand: self.brand.or(other.brand),
            availability: self.availability.or(other.availability),
            variants: if self.variants.is_empty() { other.variants } else { self.variants },
        }
    }
}
