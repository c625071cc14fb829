//! The `data.*` rules.

pub(super) mod markup_valid;
pub(super) mod page_basics;
