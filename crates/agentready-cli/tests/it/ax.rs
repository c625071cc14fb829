//! Tests of `ax`.
