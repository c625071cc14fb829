use std::collections::BTreeMap;
use std::path::PathBuf;

use agentglass_ax::RecipeStats;
use anyhow::{Context, Result};
use serde::de::IgnoredAny;

use crate::commands::Exit;
use crate::input;
use crate::output::Output;
use crate::terminal;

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
    args.output.show(&stats.confidence())?;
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
