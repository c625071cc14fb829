//! The `store.*` rules.

pub(super) mod add_to_cart;
pub(super) mod availability_match;
pub(super) mod checkout;
pub(super) mod details;
pub(super) mod facts_match;
pub(super) mod find_products;
pub(super) mod identifiers;
pub(super) mod offer;
pub(super) mod price_match;
pub(super) mod product_markup;
pub(super) mod returns;
pub(super) mod shipping;
pub(super) mod variants;

mod product_page;
mod product_snippet;
