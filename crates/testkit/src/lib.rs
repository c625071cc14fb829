//! Loopback servers and data paths for this workspace's tests.
#![allow(clippy::expect_used, clippy::panic, reason = "a broken fixture should fail its test")]

mod data;
mod oscar;
mod server;

pub use data::{data_path, read_json_lines, read_maybe_gzip};
pub use oscar::Oscar;
pub use server::{Reply, Request, Server};

use proptest::test_runner::{Config, RngSeed};

/// A property test configuration that draws the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(45), failure_persistence: None, ..Config::default() }
}

/// Runs the program in the repository's README, which no published crate can include.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct RepositoryReadme;
