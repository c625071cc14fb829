//! The `service.*` rules.

pub(super) mod business_markup;
pub(super) mod facts_match;
pub(super) mod hours_area;
pub(super) mod offerings;
pub(super) mod pricing;
pub(super) mod request_path;
pub(super) mod terms;
