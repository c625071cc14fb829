//! The agentready checks for any crawler: responses in, check results out, no I/O.
//!
//! A [`Scan`] hands out [`Request`]s and takes a [`Response`] or a [`FetchFailure`] for each. It finishes as
//! [`Evidence`], which can be saved, or built from pages that you hold with an [`EvidenceBuilder`].
//! [`evaluate`] judges evidence under a model, and `agentready-score` scores the result.
//!
//! The readers also work alone: [`PageReport`] for one page and its [`ProductReading`], [`Robots`],
//! [`Sitemap`] and [`Price`]. [`AddressPolicy`] says which addresses a driver may connect to.
//!
#![doc = include_str!("../README.md")]

mod access;
mod address;
mod business;
mod decode;
mod discovery;
mod error;
mod evidence;
mod key_forms;
mod markup;
mod page;
mod plan;
mod price;
mod product;
mod response;
mod robots;
mod role;
mod rules;
mod scan;
mod sector;
mod site;
mod sitemap;
mod text;
mod words;

pub use address::AddressPolicy;
pub use agentready_model::{Assessment, Model, Sector};
pub use error::{Error, ErrorKind};
pub use evidence::{Evidence, EvidenceBuilder, evaluate};
pub use page::{PageCheck, PageOptions, PageReport};
pub use price::Price;
pub use product::{Availability, Confidence, ProductReading, Source};
pub use response::{FailureKind, FetchFailure, Response};
pub use robots::{Robots, RobotsReport, RobotsVerdict};
pub use role::Role;
pub use scan::{Request, RequestId, Scan, ScanOptions};
pub use sitemap::Sitemap;
pub use words::{LabelMeaning, TextCue};
