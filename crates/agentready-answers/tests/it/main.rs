//! The crate through its public API.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic, reason = "a test fails by panicking")]

#[cfg(feature = "client")]
mod client;
mod config;
mod files;
mod matching;
mod recordings;
mod replies;
mod report;
