//! AI bot traffic and AI referrals from web server access logs.
//!
//! For one request, a [`Classifier`] says who sent it ([`Agent`]), what it asked for ([`PathKind`]) and
//! which [`Assistant`] referred it, and [`Ranges`] say whether a bot's address bears out its name.
//!
//! For a log, a [`LogReader`] takes bytes in pieces of any size and returns a [`Tally`]. Tallies save and
//! merge, a [`Ledger`] sums inputs so that none counts twice, and a tally gives a [`Report`].
//! To use several threads, take the reader apart: one [`Splitter`]
//! cuts the bytes into [`Block`]s, and each thread has a [`Counter`].
//!
#![doc = include_str!("../README.md")]

/// Adds the named fields of one struct to another's. A saved tally may hold any number, so sums saturate.
macro_rules! add_fields {
    ($to:expr, $from:expr; $($field:ident),+) => {{ $($to.$field = $to.$field.saturating_add($from.$field);)+ }};
}

mod classify;
mod counter;
mod error;
mod format;
mod identity;
mod ledger;
mod memo;
mod options;
mod reader;
mod report;
mod request;
mod scan;
mod site;
mod stream;
mod table;
mod tally;
mod text;
mod time;

pub use agentready_model::{Bot, Purpose};
pub use classify::{Agent, AgentClass, Assistant, Classification, Classifier, PathKind};
pub use counter::Counter;
pub use error::{Error, ErrorKind};
pub use identity::{AddressList, DirectoryUpdate, Identity, ListUpdate, RangeSource, Ranges, RangesUpdate};
pub use ledger::{Added, Ledger};
pub use options::LogOptions;
pub use reader::LogReader;
pub use report::{
    AssistantTraffic, AutomationTraffic, BotTraffic, CompanyTraffic, DayTraffic, ForbiddenPath,
    IdentityCounts, LandingPage, LineCounts, ListInfo, Note, PageTraffic, ProductCoverage, ProductTraffic,
    PurposeTraffic, Report, RobotsViolation, SignatureCounts, SignedAgent, SkippedLine, StatusCounts,
    TrainingOnly, TrainingOnlyPage,
};
pub use request::Request;
pub use site::{Products, RobotsRules};
pub use stream::{Block, Splitter};
pub use tally::Tally;

/// Makes each enum display as the word that JSON has for it.
macro_rules! display_as_json_word {
    ($($name:ty),+) => {$(
        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                serde::Serialize::serialize(self, f)
            }
        }
    )+};
}

display_as_json_word!(AgentClass, Identity, PathKind);
