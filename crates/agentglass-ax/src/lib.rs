//! The AgentGlass formulas, and the addresses that let anyone check a published number.
//!
//! [`Findings`] holds a page's [`Finding`]s and [`Patch`]es and gives their [`Score`]. A [`ScanRecord`] adds the
//! [`ScanRequest`] and the time, and freezes all of it into bytes named by a [`ScanAddress`], which [`verify`]
//! checks. Each record gets a [`FeedEntry`] in a hash chain that [`check_feed`] audits.
//!
//! Two caches save model calls. [`RecipeStats`] gives the [`Confidence`] in a stored patch, and a [`CachedScan`]
//! says whether a scan may answer a repeat of its [`RequestAddress`].
//!
#![doc = include_str!("../README.md")]

mod address;
mod cache;
mod canonical;
mod confidence;
mod error;
mod exact;
mod feed;
mod feed_check;
mod finding;
mod findings;
mod misspelt;
mod patch;
mod record;
mod request;
mod score;
mod v1;
mod verify;
mod vocabulary;

pub use address::{EntryHash, RequestAddress, ScanAddress};
pub use cache::{CacheCounters, CachedScan, ScanState};
pub use canonical::decode_base64;
pub use confidence::{Confidence, RecipeStats, Signals};
pub use error::{Error, ErrorKind};
pub use feed::FeedEntry;
pub use feed_check::{FeedFault, FeedFaultKind, check_feed};
pub use finding::{Element, Finding};
pub use findings::Findings;
pub use patch::{Change, Patch};
pub use record::ScanRecord;
pub use request::ScanRequest;
pub use score::Score;
pub use verify::{Verdict, Verification, verify};
pub use vocabulary::{Severity, Stage, VerifierDecision};

/// The version of the JSON reports of this crate. Stored records have a version of their own.
const SCHEMA_VERSION: u32 = 1;
