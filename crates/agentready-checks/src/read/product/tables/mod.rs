//! The words and class names that the product reader knows.

pub(super) mod class_names;
pub(super) mod labels;
pub(super) mod price_words;
