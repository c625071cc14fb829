//! Word lists, and what links, labels and policies mean.

pub(crate) mod exports {}
