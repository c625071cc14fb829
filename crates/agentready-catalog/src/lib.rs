//! Whole catalogues. [`read_archive`] takes the responses out of a WARC, WACZ or HAR file.
//!
#![doc = include_str!("../README.md")]

mod archive;
mod audit;
mod error;
pub mod feed;

pub use archive::{Capture, Damage, read_archive};
pub use audit::{
    Audit, AuditComparison, AuditReport, AuditedPage, Finding, PageCounts, Product, ProductChange,
    ProductStatus, SiteComparison, SiteReport,
};
pub use error::{Error, ErrorKind};
