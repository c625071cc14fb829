//! The phrases that the readers look for. Each row runs through English, German, French, Spanish,
//! Italian, Portuguese, Dutch, Polish, Turkish and Japanese.

pub(crate) mod commerce;
pub(crate) mod contact;
pub(crate) mod lodging;
pub(crate) mod service;
pub(crate) mod time;

use crate::words::Lexicon;

pub(super) static NOTHING: Lexicon = Lexicon::new(&[]);
