//! A polite HTTP driver for an agentready scan.
//!
//! A [`Fetcher`], made from [`FetchOptions`], scans a [`Target`] and gives the [`Evidence`] that
//! `agentready-checks` evaluates. What to request is the scan's decision. The fetcher adds the pace, the
//! limits and the check on what a name resolves to.
//!
#![doc = include_str!("../README.md")]

mod audit;
mod coding;
mod error;
mod feed;
mod fetcher;
mod options;
mod pace;
mod preview;
mod progress;
mod rewrite;
mod route;
mod session;
mod signing;
mod target;
mod throttle;
mod transfer;

pub use agentready_checks::{Evidence, Response, ScanOptions, evaluate};
pub use audit::{AuditEvent, AuditOptions, AuditRun};
pub use error::{Error, ErrorKind};
pub use fetcher::Fetcher;
pub use options::FetchOptions;
pub use progress::Progress;
pub use target::Target;
