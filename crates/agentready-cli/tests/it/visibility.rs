//! Tests of `visibility`.
