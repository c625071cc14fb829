//! `scan --simulate`: the simulator's run beside a scan.

use agentready_browser::{Browser, Run, SimulationOptions};
use agentready_score::Report;
use anyhow::{Context, Result, bail};
use url::Url;

use super::Args;
use crate::commands::{block_on, simulate};
use crate::terminal;

/// Refuses what cannot work, so that no scan is wasted on it.
pub fn prepare(args: &Args) -> Result<()> {
    if !args.header.is_empty() || args.login().is_some() || args.url.as_deref().is_some_and(has_login) {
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
    let run = simulate::simulate(report.url(), &options, &args.browser);
    run.inspect_err(|error| terminal::warn(format!("the simulation is left out: {error:#}"))).ok()
}

fn has_login(address: &str) -> bool {
    let with_scheme = Url::parse(address.trim()).ok().filter(Url::has_host);
    let url = with_scheme.or_else(|| Url::parse(&format!("http://{}", address.trim())).ok());
    url.is_some_and(|url| !url.username().is_empty() || url.password().is_some())
}
