//! The agentready checks for any crawler: responses in, check results out, no I/O.
#![allow(dead_code, unused_imports)]

mod access;
mod business;
mod error;
mod markup;
mod page;
mod price;
mod product;
mod response;
mod role;
mod rules;
mod sector;
mod site;
mod text;
mod words;

pub use error::{Error, ErrorKind};
pub use response::{FailureKind, FetchFailure, Response};
pub use role::Role;

pub use page::exports::*;
pub use product::exports::*;
pub use words::exports::*;
