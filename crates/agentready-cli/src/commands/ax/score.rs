use std::path::PathBuf;

use agentglass_ax::Findings;
use anyhow::{Context, Result};
use serde_json::Value;

use crate::commands::Exit;
use crate::input;
use crate::output::Output;
use crate::terminal;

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
    warn_of_misspelt_fields(&json);
    args.output.show(&score)?;
    Ok(Exit::Done)
}

/// Other fields are welcome, but a misspelling of one of the two optional ones would silently change the AX.
fn warn_of_misspelt_fields(json: &str) {
    let Ok(input) = serde_json::from_str::<Value>(json) else { return };
    let findings = input["findings"].as_array().into_iter().flatten();
    let decision = findings
        .filter_map(|finding| look_alike(finding, "verifier_decision", &["verif", "decision"]))
        .next();
    for (given, meant) in look_alike(&input, "patches", &["patch"]).into_iter().chain(decision) {
        terminal::warn(format!("ignoring the field {given:?}: did you mean {meant:?}?"));
    }
}

/// A key with one of `stems` in an object that lacks `field`.
fn look_alike<'a>(object: &'a Value, field: &'a str, stems: &[&str]) -> Option<(&'a str, &'a str)> {
    let keys = object.as_object().filter(|object| !object.contains_key(field))?.keys();
    let mut others = keys.filter(|key| *key != "verifier_note");
    others
        .find(|key| stems.iter().any(|stem| key.to_lowercase().contains(stem)))
        .map(|key| (key.as_str(), field))
}
