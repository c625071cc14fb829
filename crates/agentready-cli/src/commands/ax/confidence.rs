use std::path::PathBuf;

use agentglass_ax::RecipeStats;
use anyhow::{Context, Result};

use crate::commands::Exit;
use crate::input;
use crate::output::Output;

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
    args.output.show(&stats.confidence())?;
    Ok(Exit::Done)
}
