//! Word lists in ten languages, and the matcher that finds their phrases in text.

mod fold;
mod label;
mod language;
mod lexicon;
mod link;
mod link_table;
mod stock;

pub(crate) use fold::{Folded, is_cjk};
pub(crate) use language::has_words_for;
pub(crate) use lexicon::Lexicon;
pub(crate) use link::{LinkTopic, LinkTopics};
pub(crate) use stock::{StockWord, stock_word};

pub use label::{LabelMeaning, TextCue};
