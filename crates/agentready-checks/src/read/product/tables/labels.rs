//! Labels of a product's codes.

use crate::words::Lexicon;
use crate::words::lists::code_label;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Label {
    /// The shop's own code.
    Sku,
    /// A word that often, but not always, stands before the shop's code.
    Reference,
    Gtin,
    Brand,
    /// The maker's code, or another number that a shorter label would match.
    Foreign,
}

pub(crate) const LABELS: Lexicon<Label> = Lexicon::new(&[
    (Label::Sku, code_label::SKU),
    (Label::Reference, code_label::REFERENCE),
    (Label::Gtin, code_label::GTIN),
    (Label::Brand, code_label::BRAND),
    (Label::Foreign, code_label::FOREIGN),
]);
