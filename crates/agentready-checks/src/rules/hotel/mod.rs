//! The `hotel.*` rules.

pub(super) mod booking;
pub(super) mod cancellation;
pub(super) mod facts_match;
pub(super) mod lodging_markup;
pub(super) mod rates;
pub(super) mod rooms;
pub(super) mod stay_rules;
