//! How often AI assistants name and cite a brand, and who they name instead.
//!
//! A [`Config`] holds the brand and its competitors, each a [`Seller`], with the questions and the
//! [`Provider`]s to ask. [`Report::new`] matches it against [`Answer`]s, which come from an answers file
//! ([`Answers`], [`AnswersFile`]), from a provider's [`Reply`], or from anywhere else. With the default feature
//! `client`, a `Plan` lists a run's calls and makes them through a `Client` for each provider.
//!
#![doc = include_str!("../README.md")]

mod answers;
#[cfg(feature = "client")]
mod client;
mod config;
mod error;
mod host;
mod matching;
mod provider;
mod reasoning;
mod reply;
mod report;
#[cfg(feature = "client")]
mod run;
mod seller;

pub use agentready_score::Rate;
pub use answers::{Answer, Answers, AnswersFile};
#[cfg(feature = "client")]
pub use client::Client;
pub use config::Config;
pub use error::{Error, ErrorKind};
pub use provider::{Api, Provider};
pub use reply::Reply;
pub use report::{Competitor, Evidence, Failure, Group, Rates, Report, Source, SourceKind};
#[cfg(feature = "client")]
pub use run::{Call, Plan, PlanOptions};
pub use seller::Seller;
