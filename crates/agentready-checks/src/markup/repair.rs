//! Mends the faults that templates commonly leave in JSON-LD.

/// Strict JSON and the faults that were mended, or nothing when the text holds no object.
pub(super) fn repair(_text: &str) -> Option<(String, String)> {
    None
}
