//! One HTML page, parsed once into owned facts.

pub(crate) mod exports {}
