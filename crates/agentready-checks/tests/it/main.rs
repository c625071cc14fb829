//! The tests of the public API.
#![allow(clippy::unwrap_used, reason = "a broken fixture should fail its test")]

mod addresses;
mod closed_sites;
mod detours;
mod evidence;
mod fake_site;
mod floors;
mod page_sets;
mod pages;
mod plan;
mod platforms;
mod robots;
mod sectors;
mod site_checks;
mod sitemaps;
