mod files;
mod site_list;
mod sites;
mod walk;

use std::path::PathBuf;
use std::time::Duration;

use agentready_checks::{Evidence, ScanOptions, evaluate};
use agentready_fetch::{FetchOptions, Fetcher, Target};
use agentready_report::{ScanView, ToCsv, ToHtml, ToJunit, ToMarkdown, ToSarif, plain};
use agentready_score::{Comparison, Model, Report, Sector};
use anyhow::{Context, Result};

use super::simulate::BrowserArgs;
use super::{Exit, block_on};
use crate::output::{self, Output};
use crate::terminal;

#[derive(clap::Args)]
#[group(skip)]
#[command(group = clap::ArgGroup::new("source").required(true).args(["url", "replay", "sites"]))]
pub struct Args {
    /// The site's address; https:// is assumed without a scheme
    url: Option<String>,
    /// Score the site in this sector, whatever it looks like
    #[arg(long, ignore_case = true, value_parser = super::sector_parser())]
    sector: Option<Sector>,
    /// Also read this product, room or service page (repeatable)
    #[arg(long, value_name = "URL", conflicts_with_all = ["replay", "sites"])]
    page: Vec<String>,
    /// Exit with status 1 if the score is lower, or absent
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(0..=100))]
    min_score: Option<u8>,
    /// Show what changed since this JSON report, and exit with status 1 on a new blocker or a lower score
    #[arg(long, value_name = "REPORT", conflicts_with = "sites")]
    baseline: Option<PathBuf>,
    /// Score with your own weights, from a JSON or TOML file shaped like `checks --format json`
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
    /// Save the responses, so that --replay gives the same report offline
    #[arg(long, value_name = "FILE", conflicts_with_all = ["replay", "sites"])]
    save: Option<PathBuf>,
    /// Report on responses saved with --save, without any request
    #[arg(long, value_name = "FILE", conflicts_with_all = ["delay", "timeout", "ignore_robots", "probe_agents"])]
    replay: Option<PathBuf>,
    /// Scan every site in this list and print a JSON line for each; with --output, go on where a run stopped
    #[arg(long, value_name = "FILE")]
    sites: Option<PathBuf>,
    /// How many sites of --sites to scan at once [default: 32]
    #[arg(long, value_name = "N", conflicts_with_all = ["url", "replay"])]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// The least time between two requests to one host, in milliseconds
    #[arg(long, value_name = "MS")]
    delay: Option<u32>,
    /// The longest wait for one response, in seconds
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u32).range(1..))]
    timeout: Option<u32>,
    /// Read pages that robots.txt closes to agentready; only for a site of your own
    #[arg(long)]
    ignore_robots: bool,
    /// Also request the home page under AI agents' names; only for a site of your own
    #[arg(long)]
    probe_agents: bool,
    /// Send this header to the site's own origin only (repeatable); never saved
    #[arg(long, value_name = "NAME: VALUE", conflicts_with_all = ["replay", "sites"])]
    header: Vec<String>,
    /// Log in to the site's own origin only; never saved. AGENTREADY_BASIC_AUTH does the same
    #[arg(long, value_name = "USER:PASSWORD", conflicts_with_all = ["replay", "sites"])]
    basic_auth: Option<String>,
    /// Also walk the site in Chromium, as `simulate` does; changes neither the score nor the exit status
    #[arg(long, conflicts_with_all = ["replay", "sites"])]
    simulate: bool,
    #[command(flatten)]
    browser: BrowserArgs,
    #[command(flatten)]
    output: Output<Format>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Text,
    Json,
    Html,
    Markdown,
    Csv,
    Sarif,
    Junit,
}

/// Writes a scan's report in the format that the user chose.
pub fn write(view: &ScanView, output: &Output<Format>) -> Result<()> {
    match output.format {
        Format::Text => output.write_text(view),
        Format::Json => output.write_json(view),
        Format::Html => output.write(&view.to_html()),
        Format::Markdown => output.write(&view.to_markdown()),
        Format::Csv => output.write(&view.to_csv()),
        Format::Sarif => output.write(&view.to_sarif()),
        Format::Junit => output.write(&view.to_junit()),
    }
}

pub fn run(mut args: Args) -> Result<Exit> {
    files::check_destinations(&args)?;
    // Files are read before the first request, so that a wrong path wastes no scan.
    let model = args.model.as_deref().map(files::read_model).transpose()?;
    if let Some(list) = &args.sites {
        return sites::run(list, &args, model);
    }
    let baseline = args.baseline.as_deref().map(files::read_baseline).transpose()?;
    // A site that is closed today shows no sector, and must still compare with its baseline.
    args.sector = args.sector.or(baseline.as_ref().map(Report::sector));
    if args.simulate {
        walk::prepare(&args)?;
    }

    let evidence = match &args.replay {
        Some(path) => files::read_evidence(path)?,
        None => block_on(gather(&args.fetcher(), &args.target()?, args.scan_options()))?,
    };
    if let Some(path) = &args.save {
        output::save(path, evidence.to_json().as_bytes())?;
    }
    let report = judge(&evidence, args.sector, model.as_ref())?;
    let comparison = baseline.map(|baseline| Comparison::new(&baseline, &report)).transpose();
    let simulation = args.simulate.then(|| walk::run(&args, &report)).flatten();
    let view = ScanView::new(&report)
        .with_baseline(comparison.as_ref().ok().and_then(Option::as_ref))
        .with_simulation(simulation.as_ref())
        .with_min_score(args.min_score);
    let (failures, caution) = (view.failed_gates(), view.caution());
    let has_score = report.scorecard().score().is_some();
    if files::renews_baseline(&args) && !(failures.is_empty() && has_score && comparison.is_ok()) {
        terminal::warn("the baseline is left as it was, because this scan did not pass with a score");
    } else {
        write(&view, &args.output)?;
    }
    comparison.context("cannot compare with the baseline")?;
    if args.baseline.is_some() || args.min_score.is_some() {
        caution.into_iter().for_each(terminal::warn);
    }
    failures.iter().for_each(terminal::note);
    Ok(Exit::gate(failures.is_empty()))
}

/// Scans a site, showing progress on a terminal.
pub async fn gather(fetcher: &Fetcher, target: &Target, options: ScanOptions) -> Result<Evidence> {
    let bar = terminal::progress("{spinner} {pos} requests  {wide_msg}", None);
    let evidence = fetcher
        .scan_with_progress(target, options, |progress| {
            bar.set_position(progress.done() as u64);
            bar.set_message(plain(progress.url()));
        })
        .await;
    bar.finish_and_clear();
    Ok(evidence?)
}

/// Runs the checks and scores them, with the published model unless the user brought one.
pub fn judge(evidence: &Evidence, sector: Option<Sector>, own_model: Option<&Model>) -> Result<Report> {
    let sector = sector.unwrap_or_else(|| evidence.sector());
    let model = match own_model {
        Some(own) => own.to_builder(own.name()).with_sector(sector).build()?,
        None => Model::v1(sector),
    };
    Ok(Report::new(&model, evaluate(&model, evidence))?)
}

impl Args {
    fn fetcher(&self) -> Fetcher {
        let mut options = FetchOptions::default();
        if let Some(delay) = self.delay {
            options = options.with_delay(Duration::from_millis(delay.into()));
        }
        if let Some(timeout) = self.timeout {
            options = options.with_timeout(Duration::from_secs(timeout.into()));
        }
        Fetcher::new(options)
    }

    // The messages leave the values out, because CI logs are often public.
    fn target(&self) -> Result<Target> {
        let mut target = Target::new(self.url.as_deref().unwrap_or_default())?;
        for header in &self.header {
            let (name, value) = header.split_once(':').context("--header takes the form \"Name: value\"")?;
            target = target.with_header(name.trim(), value.trim())?;
        }
        if let Some(login) = self.login() {
            let (user, password) =
                login.split_once(':').context("basic auth takes the form USER:PASSWORD")?;
            target = target.with_basic_auth(user, password);
        }
        Ok(target)
    }

    fn login(&self) -> Option<String> {
        let from_environment =
            || std::env::var("AGENTREADY_BASIC_AUTH").ok().filter(|login| !login.is_empty());
        self.basic_auth.clone().or_else(from_environment)
    }

    fn scan_options(&self) -> ScanOptions {
        let options = ScanOptions::default()
            .with_ignore_robots(self.ignore_robots)
            .with_probe_agents(self.probe_agents);
        let options = self.sector.into_iter().fold(options, ScanOptions::with_sector);
        self.page.iter().fold(options, |options, page| options.with_page(page))
    }
}
