//! The vocabulary of agentready: what is checked, what each check weighs, and what came out.
//!
//! A [`Model`] lists [`Check`]s for one [`Sector`]. Running a check gives a [`CheckResult`], whose
//! [`Outcome`] earns a [`Credit`]. An [`Assessment`] holds one site's results, ready for
//! `agentready-score`, which re-exports everything here. [`Bot`] is the table of AI and search bots.
//!
#![doc = include_str!("../README.md")]

mod assessment;
mod bot;
mod check;
mod code;
mod credit;
mod error;
mod model;
mod outcome;
mod platform_fix;
mod reasons;
mod result;
mod role;
mod scored_check;
mod secrets;
mod v1;

pub use assessment::{Assessment, ClosedPage, ProductCount, SampledPage};
pub use bot::{Bot, Purpose};
pub use check::{Category, Check, Sector};
pub use code::{CheckId, Reason};
pub use credit::Credit;
pub use error::{Error, ErrorKind};
pub use model::{Model, ModelBuilder};
pub use outcome::{Outcome, Status};
pub use platform_fix::PlatformFix;
pub use reasons::Access;
pub use result::{CheckResult, EvidenceItem};
pub use role::Role;
pub use scored_check::ScoredCheck;
pub use secrets::Secrets;
