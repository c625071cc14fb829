//! Whole catalogues. [`read_archive`] takes the responses out of a WARC, WACZ or HAR file.
//!
#![doc = include_str!("../README.md")]

mod archive;
mod error;
pub mod feed;

pub use archive::{Capture, Damage, read_archive};
pub use error::{Error, ErrorKind};
