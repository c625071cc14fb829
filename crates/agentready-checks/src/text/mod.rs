//! Text folding and matching.
