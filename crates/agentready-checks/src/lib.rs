//! The agentready checks for any crawler: responses in, check results out, no I/O.
#![allow(dead_code, unused_imports)]

mod access;
mod markup;
mod page;
mod price;
mod product;
mod sector;
mod text;
mod words;

pub use page::exports::*;
pub use product::exports::*;
pub use words::exports::*;
