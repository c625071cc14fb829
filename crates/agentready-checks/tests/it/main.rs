//! Tests through the public API.
#![allow(clippy::unwrap_used)]

mod page_sets;
mod pages;
mod sectors;
