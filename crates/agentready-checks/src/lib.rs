//! The agentready checks for any crawler: responses in, check results out, no I/O.
#![allow(dead_code, unused_imports)]

mod access;
mod address;
mod business;
mod decode;
mod discovery;
mod error;
mod evidence;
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
pub use error::{Error, ErrorKind};
pub use evidence::{Evidence, EvidenceBuilder, evaluate};
pub use response::{FailureKind, FetchFailure, Response};
pub use robots::{Robots, RobotsReport, RobotsVerdict};
pub use role::Role;
pub use scan::{Request, RequestId, Scan, ScanOptions};
pub use sitemap::Sitemap;

pub use page::exports::*;
pub use product::exports::*;
pub use words::exports::*;
