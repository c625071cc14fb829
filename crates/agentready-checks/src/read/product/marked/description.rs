//! What the main product's markup says of it beside its offers.
//!
//! Its descriptions, its group and its variants are one family here, since each may state a property for the others.

use super::{GTIN_PROPERTIES, gtin_of, variants_of};
use crate::read::markup::{Item, Kind};

/// Properties that set a product apart from others of its name.
const ATTRIBUTES: &str = "category additionalProperty color material pattern size weight width height depth \
    audience hasMeasurement countryOfOrigin bookFormat numberOfPages genre";

#[derive(Debug, Default)]
pub(crate) struct Description {
    /// The first item that is a named Product, for evidence: its syntax, type and name.
    pub(crate) named_product: Option<String>,
    /// Whether the first item is typed as a Product. `None` without any item.
    pub(crate) is_typed_product: Option<bool>,
    pub(crate) has_url: bool,
    pub(crate) sku: Option<String>,
    pub(crate) mpn: Option<String>,
    pub(crate) brand: Option<String>,
    pub(crate) gtin: Option<String>,
    /// The first GTIN as written, valid or not.
    pub(crate) written_gtin: Option<String>,
    pub(crate) category: Option<String>,
    pub(crate) has_attribute: bool,
    pub(crate) has_image: bool,
    /// The image's address, unless the image is an item of its own.
    pub(crate) image: Option<String>,
    /// The longest description.
    pub(crate) text: Option<String>,
    /// It says that it is a variant of some group.
    pub(crate) names_its_group: bool,
}

impl Description {
    pub(super) fn read(own: &[Item<'_>]) -> Self {
        let groups = own.iter().filter_map(|item| item.item("isVariantOf"));
        let variants = own.iter().flat_map(|item| variants_of(*item));
        let family: Vec<_> = own.iter().copied().chain(groups).chain(variants).collect();
        let has = |property: &str| family.iter().any(|item| item.has(property));
        let text = |property: &str| family.iter().find_map(|item| item.text(property)).map(str::to_owned);
        let named = |item: &Item<'_>| {
            let kind = item.types().next().unwrap_or("Product");
            Some(format!("{} {kind} \"{}\"", item.syntax().name(), item.text("name")?))
        };
        let descriptions = family.iter().flat_map(|item| item.texts("description"));
        Self {
            named_product: family.iter().filter(|item| item.is(Kind::Product)).find_map(named),
            is_typed_product: family.first().map(|item| item.is(Kind::Product)),
            has_url: has("url"),
            sku: text("sku"),
            mpn: text("mpn"),
            brand: family.iter().find_map(|item| item.text_or_name("brand")).map(str::to_owned),
            gtin: family.iter().find_map(|item| gtin_of(*item)),
            written_gtin: GTIN_PROPERTIES.into_iter().find_map(text),
            category: text("category"),
            has_attribute: ATTRIBUTES.split_whitespace().any(has),
            has_image: has("image"),
            image: text("image"),
            text: descriptions.max_by_key(|text| text.len()).map(str::to_owned),
            names_its_group: own
                .iter()
                .any(|item| item.has("isVariantOf") || item.has("inProductGroupWithID")),
        }
    }
}
