use std::fmt::{self, Write};
use std::path::PathBuf;

use agentglass_ax::{Findings, Score};
use anyhow::{Context, Result};

use crate::commands::Exit;
use crate::input;
use crate::output::{Format, Output};
use crate::terminal::{BOLD, paint, plain};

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
    let findings = Findings::from_json(&input::read_text(&args.file)?);
    let score = findings.with_context(|| input::name(&args.file))?.score();
    match args.output.format {
        Format::Json => args.output.write_json(&score)?,
        Format::Text => args.output.write_text(&text(&score)?)?,
    }
    Ok(Exit::Done)
}

/// The AX and the sum that gives it.
pub fn text(score: &Score) -> Result<String, fmt::Error> {
    let mut text = String::new();
    writeln!(text, "{} (exactly {:.1})", paint(BOLD, format!("AX {} of 100", score.ax())), score.ax_exact())?;
    let (kept, vetoed) = (score.kept_findings(), score.vetoed_findings());
    writeln!(text, "  Findings       -{} ({kept} kept, {vetoed} vetoed)", score.penalty())?;
    let fixed = score.recovered().len();
    writeln!(text, "  Recovery       +{:.1} ({fixed} fixed by a verified patch)", score.recovery_bonus())?;
    let summary = score.hallucination_summary().unwrap_or("not measurable: no model proposed a finding");
    writeln!(text, "  Hallucination  {summary}")?;
    if !score.ignored_fixes().is_empty() {
        writeln!(text, "  Ignored fixes  {} (no kept finding)", plain(score.ignored_fixes().join(", ")))?;
    }
    Ok(text)
}
