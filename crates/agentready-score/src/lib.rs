//! The arithmetic of agentready: check results in, a score out.
//!
//! [`score`] turns a [`Model`] and its [`CheckResult`]s into a [`Scorecard`]. A [`Report`] adds the site's
//! [`Assessment`] and is what `agentready scan --format json` prints. A [`Comparison`] tells what changed
//! between two reports. [`Visibility`] counts a brand's [`Rate`]s in AI answers.
//!
#![doc = include_str!("../README.md")]

mod comparison;
mod error;
mod formula;
mod level;
mod lineup;
mod report;
mod scorecard;
mod visibility;

pub use agentready_model::{
    Access, Assessment, Bot, Category, Check, CheckId, CheckResult, ClosedPage, Credit, Error as ModelError,
    ErrorKind as ModelErrorKind, EvidenceItem, Model, ModelBuilder, Outcome, PlatformFix, ProductCount,
    Purpose, Reason, Role, SampledPage, ScoredCheck, Secrets, Sector, Status,
};
pub use comparison::{Change, ChangeKind, Comparison};
pub use error::{Error, ErrorKind};
pub use level::Level;
pub use lineup::Lineup;
pub use report::Report;
pub use scorecard::{Scorecard, score};
pub use visibility::{Rate, Visibility};
