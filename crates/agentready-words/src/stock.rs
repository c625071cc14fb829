//! What a line of text says about stock.

use crate::lists::stock;
use crate::{Folded, Lexicon};

/// Whether a product can be had.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum StockWord {
    /// It can be bought now.
    InStock,
    /// It is sold out.
    OutOfStock,
    /// It can be ordered before its release.
    PreOrder,
    /// It can be ordered, and comes later.
    BackOrder,
    /// It is no longer sold.
    Discontinued,
}

/// The state that a short text such as a badge names. The longest phrase decides.
pub fn stock_word(text: &str) -> Option<StockWord> {
    StockWord::of(&Folded::new(text))
}

impl StockWord {
    /// Like [`stock_word`], for a text that is folded already.
    pub fn of(text: &Folded) -> Option<Self> {
        STOCK.longest(text)
    }
}

use StockWord::{BackOrder, Discontinued, InStock, OutOfStock, PreOrder};

const STOCK: Lexicon<StockWord> = Lexicon::new(&[
    (InStock, stock::IN_STOCK),
    (OutOfStock, stock::OUT_OF_STOCK),
    (PreOrder, stock::PRE_ORDER),
    (BackOrder, stock::BACK_ORDER),
    (Discontinued, stock::DISCONTINUED),
]);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_negation_wins_over_the_words_inside_it() {
        for text in ["Not in stock", "Nicht auf Lager", "STOKTA YOK", "Brak w magazynie", "在庫切れ"] {
            assert_eq!(stock_word(text), Some(OutOfStock), "{text}");
        }
        for text in ["In stock (4 available)", "Op voorraad", "Almost sold out"] {
            assert_eq!(stock_word(text), Some(InStock), "{text}");
        }
        assert_eq!(stock_word("Available in three colours"), None);
    }
}
