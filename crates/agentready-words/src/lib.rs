#![doc = include_str!("../README.md")]

mod cldr;
mod entry;
mod fold;
mod folded;
mod index;
mod label;
mod language;
mod lexicon;
mod link;
mod money;
mod sieve;
mod stock;

/// The word lists: a module for each section of the language files, and a constant for each key.
pub mod lists {
    include!(concat!(env!("OUT_DIR"), "/lists.rs"));
}

pub use fold::{bare, is_invisible, is_unspaced};
pub use folded::Folded;
pub use label::LabelMeaning;
pub use language::Languages;
pub use lexicon::{Hit, Lexicon};
pub use link::{LinkTopic, LinkTopics};
pub use money::{Currency, digit, plain_mark};
pub use stock::{StockWord, stock_word};
