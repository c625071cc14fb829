//! Whole catalogues. An [`Audit`] judges every page that it is given and makes an [`AuditReport`].
//! [`read_archive`] takes the responses out of a WARC, WACZ or HAR file, [`crawl`] plans a live audit's requests,
//! and [`feed`] checks a product feed.
//!
#![doc = include_str!("../README.md")]

mod archive;
mod audit;
pub mod crawl;
mod error;
pub mod feed;
mod gzip;
mod version;

pub use archive::{Capture, Damage, read_archive};
pub use audit::{
    Audit, AuditComparison, AuditReport, AuditedPage, Finding, PageCounts, Product, ProductChange,
    ProductStatus, SiteComparison, SiteReport,
};
pub use error::{Error, ErrorKind};
