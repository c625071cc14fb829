//! What the lines around the price tag say about it.

use rust_decimal::Decimal;

use crate::read::price::mentions;
use crate::read::product::visible::layout::Layout;
use crate::words::lists::product::{PACK, WITHOUT_TAX};

const LINES_AFTER: usize = 3;
const MAX_NOTE_BYTES: usize = 120;

#[derive(Debug, Default)]
pub(crate) struct SmallPrint {
    /// A note says that tax comes on top.
    pub(crate) is_without_tax: bool,
    /// How many items are sold together.
    pub(crate) pack_sizes: Vec<Decimal>,
}

impl SmallPrint {
    pub(super) fn around(layout: &Layout<'_>, price_line: usize) -> Self {
        let mut print = Self::default();
        for line in layout.lines.around(price_line, 0, LINES_AFTER) {
            let text = layout.lines.text(line);
            if text.len() > MAX_NOTE_BYTES {
                continue;
            }
            let (prices, counts): (Vec<_>, Vec<_>) =
                mentions(text).partition(|found| found.currency.is_some());
            let words =
                layout.fold(&text.replace(|character: char| character.is_numeric() || character == '%', ""));
            // A note beside another amount is about that one.
            print.is_without_tax |=
                prices.len() <= usize::from(line == price_line) && WITHOUT_TAX.is_in(&words);
            if PACK.is_in(&words) {
                print.pack_sizes.extend(counts.iter().map(|count| count.amount));
            }
        }
        print
    }
}
