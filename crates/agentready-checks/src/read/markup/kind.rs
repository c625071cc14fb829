//! The families of schema.org types that the checks ask about.

use std::sync::LazyLock;

use foldhash::HashMap;

use super::subtypes::SUBTYPES;

/// A type together with its subtypes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// With `ProductGroup`.
    Product,
    /// With `AggregateOffer`.
    Offer,
    Organization,
    LocalBusiness,
    /// `Store` and `OnlineStore`.
    Store,
    Lodging,
    Accommodation,
    Service,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Kinds(u8);

static KINDS_BY_TYPE: LazyLock<HashMap<String, u8>> = LazyLock::new(|| {
    let mut by_type = HashMap::default();
    for (kinds, names) in SUBTYPES {
        let bits = kinds.iter().fold(0, |bits, &kind| bits | 1 << kind as u8);
        by_type.extend(names.split_ascii_whitespace().map(|name| (name.to_ascii_lowercase(), bits)));
    }
    by_type
});

impl Kinds {
    pub(super) fn add(&mut self, type_name: &str) {
        self.0 |= KINDS_BY_TYPE.get(&type_name.to_ascii_lowercase()).copied().unwrap_or_default();
    }

    pub(super) fn contains(self, kind: Kind) -> bool {
        self.0 & 1 << kind as u8 != 0
    }
}

/// Properties whose value is an item, so that an address in their place is a reference.
pub(super) fn takes_item(property: &str) -> bool {
    const PROPERTIES: &str = "offers itemOffered brand manufacturer seller provider publisher mainEntity address \
        hasVariant isVariantOf shippingDetails hasShippingService hasMerchantReturnPolicy containsPlace";
    PROPERTIES.split(' ').any(|name| name == property)
}
