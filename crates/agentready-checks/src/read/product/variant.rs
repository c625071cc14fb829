//! One size, colour or other version of a product.

use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

use super::reading::Availability;

/// No more variants of one product are listed.
pub(super) const MAX_VARIANTS: usize = 2_000;

/// One size, colour or other version of a product. See [`ProductReading::variants`](crate::ProductReading::variants).
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Variant {
    /// The shop system's own number for it.
    pub(super) id: Option<String>,
    pub(super) name: Option<String>,
    /// The address that selects it.
    pub(super) url: Option<String>,
    pub(super) sku: Option<String>,
    pub(super) gtin: Option<String>,
    pub(super) mpn: Option<String>,
    /// A decimal string.
    pub(super) price: Option<String>,
    /// An ISO 4217 code, or the sign as written when several currencies share it.
    pub(super) currency: Option<String>,
    pub(super) availability: Option<Availability>,
}

impl Variant {
    /// The shop system's own number for it: Shopify's variant id or WooCommerce's variation id.
    pub fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    /// Its name, which may be no more than its options, such as `Blue / L`.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The address that selects it. It is absolute when the page's address is known.
    pub fn url(&self) -> Option<&str> {
        self.url.as_deref()
    }

    /// The shop's own code for it.
    pub fn sku(&self) -> Option<&str> {
        self.sku.as_deref()
    }

    /// A GTIN, EAN, UPC or ISBN-13 whose check digit is right.
    pub fn gtin(&self) -> Option<&str> {
        self.gtin.as_deref()
    }

    /// The maker's part number.
    pub fn mpn(&self) -> Option<&str> {
        self.mpn.as_deref()
    }

    /// Its selling price as a decimal string.
    pub fn price(&self) -> Option<&str> {
        self.price.as_deref()
    }

    /// An ISO 4217 code, or the sign as written when several currencies share it, as they do `$`.
    pub fn currency(&self) -> Option<&str> {
        self.currency.as_deref()
    }

    /// Its selling price with its currency, as a value to compare, sort or store.
    pub fn money(&self) -> Option<crate::Money> {
        Some(crate::Money::new(self.amount()?, self.currency()))
    }

    /// Whether it can be bought.
    pub fn availability(&self) -> Option<Availability> {
        self.availability
    }

    pub(crate) fn amount(&self) -> Option<Decimal> {
        self.price()?.parse().ok()
    }

    /// This variant, with the values of another description of it where one is missing.
    pub(super) fn or(self, other: &Self) -> Self {
        let other = other.clone();
        // A price keeps the currency that it was stated in.
        let currency = if self.price.is_some() { self.currency } else { other.currency };
        Self {
            id: self.id.or(other.id),
            name: self.name.or(other.name),
            url: self.url.or(other.url),
            sku: self.sku.or(other.sku),
            gtin: self.gtin.or(other.gtin),
            mpn: self.mpn.or(other.mpn),
            price: self.price.or(other.price),
            currency,
            availability: self.availability.or(other.availability),
        }
    }
}

/// The longer of two lists of one product's variants, filled in from the other. The markup's wins a tie.
pub(super) fn merged(marked: &[Variant], shown: &[Variant]) -> Vec<Variant> {
    let (fuller, other) = if marked.len() >= shown.len() { (marked, shown) } else { (shown, marked) };
    let index = |key: fn(&Variant) -> Option<&str>| {
        // A value that several variants share tells none of them apart.
        let mut by_key = foldhash::HashMap::<&str, Option<&Variant>>::default();
        for (key, variant) in other.iter().filter_map(|variant| Some((key(variant)?, variant))) {
            by_key.entry(key).and_modify(|shared| *shared = None).or_insert(Some(variant));
        }
        by_key
    };
    let (by_url, by_sku) = (index(Variant::url), index(Variant::sku));
    let fill = |variant: &Variant| {
        let same = variant.url().and_then(|url| *by_url.get(url)?);
        match same.or_else(|| *by_sku.get(variant.sku()?)?) {
            Some(same) => variant.clone().or(same),
            None => variant.clone(),
        }
    };
    fuller.iter().map(fill).collect()
}
