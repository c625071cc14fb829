//! `scan --simulate`: the simulator's run beside a scan.

use agentready_browser::{Browser, Run, SimulationOptions};
use agentready_score::Report;
use anyhow::{Context, Result, bail};

use super::Args;
use crate::commands::{block_on, simulate};
use crate::terminal;

/// Refuses what cannot work, so that no scan is wasted on it.
pub fn prepare(args: &Args) -> Result<()> {
    if args.target()?.has_credentials() {
        bail!(
            "--simulate cannot be used with --header, --basic-auth, AGENTREADY_BASIC_AUTH or a login in the \
             address, because the browser does not keep them to the site's own origin"
        );
    }
    block_on(async { Ok(Browser::launch(args.browser.options()).await.map(drop)?) }).context("--simulate")
}

/// A browser that breaks down costs the run, never the scan's report or its exit status.
pub fn run(args: &Args, report: &Report) -> Option<Run> {
    let options = SimulationOptions::default().with_sector(report.sector());
    let run = args.target().and_then(|target| simulate::simulate(target.url(), &options, &args.browser));
    run.inspect_err(|error| terminal::warn(format!("the simulation is left out: {error:#}"))).ok()
}
