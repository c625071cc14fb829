//! The agentready checks for any crawler: responses in, check results out, no I/O.
//!
//! A [`Scan`] hands out [`Request`]s and takes a [`Response`] or a [`FetchFailure`] for each. It finishes as
//! [`Evidence`], which can be saved, or built from pages that you hold with an [`EvidenceBuilder`].
//! [`evaluate()`] judges evidence under a model, and `agentready-score` scores the result.
//!
//! The readers also work alone: [`PageReport`] for one page and its [`ProductReading`], [`Robots`],
//! [`Sitemap`] and [`Price`]. [`ParsedPage`] gives a page's text, markup and offers to a check of your own.
//! [`AddressPolicy`] says which addresses a driver may connect to.
//!
#![doc = include_str!("../README.md")]

pub mod crawl;

mod evaluate;
mod gather;
mod html;
mod http;
mod page_report;
mod platform_fixes;
mod read;
mod rules;

use agentready_words as words;

pub use agentready_model::{
    Access, Assessment, CheckId, Model, Outcome, Reason, Role, ScoredCheck, Secrets, Sector,
};
pub use agentready_words::LabelMeaning;
pub use evaluate::evaluate;
pub use gather::evidence::{Evidence, EvidenceBuilder};
pub use gather::scan::{Request, RequestId, Scan, ScanOptions};
pub use http::address::{AddressPolicy, parse_address};
pub use http::error::{Error, ErrorKind};
pub use http::money::Money;
pub use http::response::{FailureKind, FetchFailure, Response};
#[cfg(feature = "fitting")]
#[doc(hidden)]
pub use page_report::fitting;
pub use page_report::{MarkupItem, Offer, PageOptions, PageReport, ParsedPage};
pub use read::price::Price;
pub use read::product::{Availability, Confidence, ProductReading, Source, Variant};
pub use read::robots::{Robots, RobotsMatcher, RobotsReport, RobotsVerdict};
pub use read::sitemap::Sitemap;
pub use rust_decimal::Decimal;
