//! The confidence in a recipe, and the signals that give it.

use std::fmt::{self, Write};

use agentglass_ax::Confidence;

use crate::ToText;
use crate::text::{BOLD, paint, written};

impl ToText for Confidence {
    fn to_ansi(&self) -> String {
        written(|text| write(text, self))
    }
}

/// Three decimals, but never rounded up to a threshold that was not reached.
pub fn figure(confidence: &Confidence) -> String {
    format!(
        "{:.3}",
        if confidence.is_cache_hit() { confidence.value() } else { confidence.value().min(0.619) }
    )
}

fn write(text: &mut String, confidence: &Confidence) -> fmt::Result {
    let verdict =
        if confidence.is_cache_hit() { "a cache hit (at least 0.62)" } else { "no cache hit (below 0.62)" };
    writeln!(text, "{}: {verdict}", paint(BOLD, format!("Confidence {}", figure(confidence))))?;
    let signals = confidence.signals();
    for (name, signal, weight) in [
        ("Success", signals.success(), 0.35),
        ("Merged", signals.merge(), 0.35),
        ("No regression", signals.no_regression(), 0.15),
        ("Cross-site", signals.cross_site(), 0.15),
    ] {
        writeln!(text, "  {name:<14} {signal:.3} × {weight}")?;
    }
    Ok(())
}
