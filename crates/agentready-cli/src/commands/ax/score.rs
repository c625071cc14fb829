use std::path::PathBuf;

use agentglass_ax::Findings;
use anyhow::{Context, Result};

use crate::commands::Exit;
use crate::input;
use crate::output::Output;

const EXAMPLE: &str = r#"Example input:
  {"findings": [{"id": "a", "severity": "high", "stage": 1},
                {"id": "b", "severity": "low", "stage": 2, "verifier_decision": "false-positive"}],
   "patches": [{"id": "p", "verified": true, "fixes": ["a"]}]}"#;

#[derive(clap::Args)]
#[command(after_help = EXAMPLE)]
pub struct Args {
    /// JSON with findings and patches, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: &Args) -> Result<Exit> {
    let json = input::read_text(&args.file)?;
    let score = Findings::from_json(&json).with_context(|| input::name(&args.file))?.score();
    args.output.show(&score)?;
    Ok(Exit::Done)
}
