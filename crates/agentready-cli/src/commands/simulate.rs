//! `agentready simulate`: walks a site in Chromium up to its checkout.

use std::path::{Path, PathBuf};
use std::time::Duration;

use agentready_browser::{Browser, BrowserOptions, Run, Sector, Simulation, SimulationOptions};
use agentready_checks::{Secrets, parse_address};
use anyhow::{Context, Result};
use clap::builder::FalseyValueParser;

use super::Exit;
use crate::output::{self, HtmlOutput};
use crate::terminal;

#[derive(clap::Args)]
pub struct Args {
    /// The page to start from: the home page or a product
    url: String,
    /// The kind of site [default: told from its pages]
    #[arg(long, ignore_case = true, value_parser = super::sector_parser())]
    sector: Option<Sector>,
    /// Save a picture of the page after each step in this folder; an HTML report also embeds them
    #[arg(long, value_name = "DIR")]
    screenshots: Option<PathBuf>,
    /// End the run after this many steps
    #[arg(long, value_name = "N", default_value_t = 40, value_parser = clap::value_parser!(u16).range(1..))]
    max_steps: u16,
    /// End the run after this many seconds
    #[arg(long, value_name = "SECONDS", default_value_t = 120, value_parser = clap::value_parser!(u64).range(1..))]
    timeout: u64,
    /// Give up on a page that has not loaded after this many seconds
    #[arg(long, value_name = "SECONDS", default_value_t = 15, value_parser = clap::value_parser!(u64).range(1..))]
    page_timeout: u64,
    #[command(flatten)]
    browser: BrowserArgs,
    #[command(flatten)]
    output: HtmlOutput,
}

/// The flags of every command that starts Chromium.
#[derive(Clone, Debug, clap::Args)]
pub struct BrowserArgs {
    /// The Chrome or Chromium to start [default: $AGENTREADY_CHROME, then the one on PATH]
    #[arg(long, value_name = "PATH")]
    chrome: Option<PathBuf>,
    /// Let the browser reach only this machine
    #[arg(long, env = "AGENTREADY_LOOPBACK_ONLY", value_parser = FalseyValueParser::new())]
    loopback_only: bool,
}

impl BrowserArgs {
    pub fn options(&self) -> BrowserOptions {
        let options = BrowserOptions::default().with_loopback_only(self.loopback_only);
        self.chrome.iter().fold(options, BrowserOptions::with_executable)
    }
}

pub fn run(args: Args) -> Result<Exit> {
    let options = SimulationOptions::default()
        .with_max_steps(args.max_steps.into())
        .with_time_limit(Duration::from_secs(args.timeout))
        .with_page_limit(Duration::from_secs(args.page_timeout))
        .with_screenshots(args.screenshots.is_some());
    let options = args.sector.into_iter().fold(options, SimulationOptions::with_sector);
    if let Some(folder) = &args.screenshots {
        std::fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
    }
    // Reading an address drops its login, which is the simulation's to refuse.
    let mut url = parse_address(&args.url)?;
    if let Some((user, password)) = Secrets::login_in(&args.url) {
        let _ = (url.set_username(&user), url.set_password(Some(&password)));
    }
    let run = simulate(url.as_str(), &options, &args.browser)?;
    args.output.show(&run)?;
    if let Some(folder) = &args.screenshots {
        save_screenshots(&run, folder)?;
    }
    Ok(Exit::gate(run.reached()))
}

/// Starts Chromium, walks the site and ends Chromium. Call it outside the async runtime.
pub fn simulate(url: &str, options: &SimulationOptions, browser: &BrowserArgs) -> Result<Run> {
    // A bad address is reported before a browser is looked for.
    Simulation::new(url, options)?;
    let progress = terminal::progress("{spinner} Walking the site in Chromium ({elapsed})", None);
    let walk = async { Browser::launch(browser.options()).await?.simulate(url, options).await };
    let ended = super::block_on(async { Ok(until_signal(walk).await) });
    progress.finish_and_clear();
    match ended? {
        Ok(run) => Ok(run?),
        Err(status) => std::process::exit(status),
    }
}

/// Runs `work`, or drops it, and its browser with it, and gives the exit status for the signal that came first.
async fn until_signal<T>(work: impl Future<Output = T>) -> Result<T, i32> {
    tokio::select! {
        biased;
        Ok(()) = tokio::signal::ctrl_c() => Err(130),
        Some(()) = terminated() => Err(143),
        done = work => Ok(done),
    }
}

#[cfg(unix)]
async fn terminated() -> Option<()> {
    use tokio::signal::unix::{SignalKind, signal};
    signal(SignalKind::terminate()).ok()?.recv().await
}

#[cfg(not(unix))]
async fn terminated() -> Option<()> {
    None
}

fn save_screenshots(run: &Run, folder: &Path) -> Result<()> {
    let mut pictures =
        run.steps().iter().filter_map(|step| step.screenshot_name().zip(step.screenshot_png()));
    pictures.try_for_each(|(name, png)| output::save(&folder.join(name), png))
}
