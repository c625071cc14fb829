//! The crate's tests, in one program.
#![allow(clippy::unwrap_used, reason = "a broken fixture should fail its test")]

mod archive;
mod audit;
mod feed;
mod shop;
