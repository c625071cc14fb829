//! The `trust.*` rules.

pub(super) mod contact;
pub(super) mod identity;
pub(super) mod legal_pages;
