//! `compare`: saved reports side by side.

use std::path::{Path, PathBuf};

use agentready_score::{Lineup, Report};
use anyhow::{Context, Result, anyhow, ensure};
use serde_json::Value;

use super::Exit;
use crate::output::HtmlOutput;
use crate::{input, terminal};

#[derive(clap::Args)]
pub struct Args {
    /// JSON reports of `scan` or `audit`, or the lines of `scan --sites`: rivals, or one site at several times
    #[arg(required = true, value_name = "REPORT")]
    reports: Vec<PathBuf>,
    #[command(flatten)]
    output: HtmlOutput,
}

pub fn run(args: Args) -> Result<Exit> {
    let mut reports = Vec::new();
    for path in &args.reports {
        let text = input::read_text(path)?;
        reports.extend(reports_in(&text, path).with_context(|| input::name(path))?);
    }
    args.output.show(&Lineup::new(reports)?)?;
    Ok(Exit::Done)
}

fn reports_in(text: &str, path: &Path) -> Result<Vec<Report>> {
    const REMEDY: &str = "not a report: make one with `scan --format json`";
    let mut reports = Vec::new();
    for document in serde_json::Deserializer::from_str(text).into_iter::<Value>() {
        let document = document.context(REMEDY)?;
        if let (Some(site), Some(error)) = (document["site"].as_str(), document["error"].as_str()) {
            terminal::warn(format!(
                "{}: {site} is left out, because its scan failed: {error}",
                input::name(path)
            ));
            continue;
        }
        let audited =
            document["sites"].as_array().map(|sites| sites.iter().map(|site| &site["report"]).collect());
        for report in audited.unwrap_or_else(|| vec![&document]) {
            let read = serde_path_to_error::deserialize(report).map_err(|error| anyhow!("{error}"));
            reports.push(read.context(REMEDY)?);
        }
    }
    ensure!(!reports.is_empty(), "it holds no report");
    Ok(reports)
}
