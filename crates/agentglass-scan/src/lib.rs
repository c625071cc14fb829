//! The AgentGlass scanner: what on a page stops a browser agent, and patches that are shown to work.
//!
//! A [`Scanner`] with its [`ScanOptions`] checks a page against each [`Rule`] and returns a [`ScanReport`]. It
//! keeps the scan, the audit feed and each [`Recipe`] in a [`Store`]. A [`FeedReport`] exports and checks the
//! feed, and a [`Server`] publishes the store so that anyone can verify a scan.
//!
#![doc = include_str!("../README.md")]

mod edit;
mod error;
mod feed;
mod flagged;
mod model;
mod options;
mod page;
mod recipe;
mod repair;
mod report;
mod rule;
mod scanner;
mod server;
mod store;
mod task;
mod trial;

pub use agentready_answers::{Api, Client, Provider};
pub use agentready_model::Sector;
pub use error::{Error, ErrorKind};
pub use feed::{FeedPage, FeedReport};
pub use options::ScanOptions;
pub use recipe::{Decision, Recipe, RecipeList};
pub use report::ScanReport;
pub use rule::Rule;
pub use scanner::Scanner;
pub use server::{Listening, Server};
pub use store::Store;

/// The version of the JSON reports of this crate. The store has a version of its own.
const SCHEMA_VERSION: u32 = 1;
