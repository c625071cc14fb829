use std::collections::BTreeMap;
use std::fmt::{self, Write};
use std::path::PathBuf;

use agentglass_ax::{Confidence, RecipeStats};
use anyhow::{Context, Result};
use serde::de::IgnoredAny;

use crate::commands::Exit;
use crate::input;
use crate::output::{Format, Output};
use crate::terminal::{self, BOLD, paint};

const FIELDS: &str = "Fields, each 0 when missing: success_count, failure_count, customer_merge_count, \
    customer_reject_count, no_regression_count, regression_count, cross_site_match_count.";

#[derive(clap::Args)]
#[command(after_help = FIELDS)]
pub struct Args {
    /// JSON with the recipe's counts, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: &Args) -> Result<Exit> {
    let json = input::read_text(&args.file)?;
    let stats = RecipeStats::from_json(&json).with_context(|| input::name(&args.file))?;
    warn_of_unknown_fields(&json, &stats)?;
    match args.output.format {
        Format::Json => args.output.write_json(&stats.confidence())?,
        Format::Text => args.output.write_text(&text(&stats.confidence())?)?,
    }
    Ok(Exit::Done)
}

/// A misspelt count would silently be 0.
fn warn_of_unknown_fields(json: &str, stats: &RecipeStats) -> Result<()> {
    let known = serde_json::to_value(stats)?;
    let given: BTreeMap<String, IgnoredAny> = input::parse_json(json)?;
    let unknown: Vec<_> = given.into_keys().filter(|field| known.get(field).is_none()).take(10).collect();
    if !unknown.is_empty() {
        terminal::warn(format!("ignoring {}\n{FIELDS}", unknown.join(", ")));
    }
    Ok(())
}

/// Three decimals, but never rounded up to a threshold that was not reached.
pub fn figure(confidence: &Confidence) -> String {
    format!(
        "{:.3}",
        if confidence.is_cache_hit() { confidence.value() } else { confidence.value().min(0.619) }
    )
}

fn text(confidence: &Confidence) -> Result<String, fmt::Error> {
    let verdict =
        if confidence.is_cache_hit() { "a cache hit (at least 0.62)" } else { "no cache hit (below 0.62)" };
    let mut text = format!("{}: {verdict}\n", paint(BOLD, format!("Confidence {}", figure(confidence))));
    let signals = confidence.signals();
    for (name, signal, weight) in [
        ("Success", signals.success(), 0.35),
        ("Merged", signals.merge(), 0.35),
        ("No regression", signals.no_regression(), 0.15),
        ("Cross-site", signals.cross_site(), 0.15),
    ] {
        writeln!(text, "  {name:<14} {signal:.3} × {weight}")?;
    }
    Ok(text)
}
