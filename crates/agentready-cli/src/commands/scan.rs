mod files;
mod resume;
mod site_list;
mod sites;
mod walk;

use std::path::PathBuf;

use agentready_checks::{Evidence, ScanOptions, evaluate};
use agentready_fetch::{ErrorKind, Fetcher, Target};
use agentready_report::{ScanView, ToCsv, ToJunit, ToMarkdown, ToSarif, plain};
use agentready_score::{Assessment, Comparison, Model, Report, Secrets, Sector};
use anyhow::{Context, Result, ensure};

use super::simulate::BrowserArgs;
use super::{Exit, block_on};
use crate::fetching::FetchArgs;
use crate::files::{Destination, Draft};
use crate::output::HtmlOutput;
use crate::terminal;
pub(super) use files::read_model;

#[derive(clap::Args)]
#[group(skip)]
#[command(group = clap::ArgGroup::new("source").required(true).args(["url", "replay", "sites"]))]
pub struct Args {
    /// The site's address; https:// is assumed without a scheme
    url: Option<String>,
    /// Score the site in this sector, whatever it looks like
    #[arg(long, ignore_case = true, value_parser = super::sector_parser())]
    sector: Option<Sector>,
    /// Also read this product, room or service page (repeatable); one that does not open fails any gate
    #[arg(long, value_name = "URL", conflicts_with_all = ["replay", "sites"])]
    page: Vec<String>,
    /// Exit with status 1 if the score is lower or absent, or if no product, room or service could be read
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(0..=100))]
    min_score: Option<u8>,
    /// Read this JSON report's pages again and show what changed. Exit with status 1 on a new blocker, a lower
    /// score, or a critical check that can no longer be measured
    #[arg(long, value_name = "REPORT", conflicts_with = "sites")]
    baseline: Option<PathBuf>,
    /// Score with your own weights, from a JSON or TOML file shaped like `checks --format json`
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
    /// Save the responses, so that --replay gives the same report offline
    #[arg(long, value_name = "FILE", conflicts_with_all = ["replay", "sites"])]
    save: Option<Destination>,
    /// Report on responses saved with --save, without any request
    #[arg(long, value_name = "FILE")]
    #[arg(conflicts_with_all = ["delay", "timeout", "ignore_robots", "public_only", "probe_agents", "header", "basic_auth"])]
    replay: Option<PathBuf>,
    /// Scan every site in this list and print a JSON line for each; with --output, go on where a run stopped
    #[arg(long, value_name = "FILE", conflicts_with_all = ["header", "basic_auth"])]
    sites: Option<PathBuf>,
    /// How many sites of --sites to scan at once [default: 32]
    #[arg(long, value_name = "N", conflicts_with_all = ["url", "replay"])]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    #[command(flatten)]
    fetch: FetchArgs,
    /// Also request the home page under AI agents' names; only for a site of your own
    #[arg(long)]
    probe_agents: bool,
    /// Also walk the site in Chromium, as `simulate` does; changes neither the score nor the exit status
    #[arg(long, conflicts_with_all = ["replay", "sites"])]
    simulate: bool,
    #[command(flatten)]
    browser: BrowserArgs,
    #[command(flatten)]
    output: HtmlOutput<Format>,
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
pub fn write(view: &ScanView, output: &HtmlOutput<Format>) -> Result<()> {
    match output.format {
        Format::Text => output.write_text(view),
        Format::Json => output.write_json(view),
        Format::Html => output.write_html(view),
        Format::Markdown => output.write(&view.to_markdown()),
        Format::Csv => output.write(&view.to_csv()),
        Format::Sarif => output.write(&view.to_sarif()),
        Format::Junit => output.write(&view.to_junit()),
    }
}

pub fn run(mut args: Args) -> Result<Exit> {
    files::check_renewal(&args)?;
    // Files are read before the first request, so that a wrong path wastes no scan.
    let model = args.model.as_deref().map(files::read_model).transpose()?;
    if let Some(list) = &args.sites {
        return sites::run(list, &args, model);
    }
    let baseline = args.baseline.as_deref().map(files::read_baseline).transpose()?;
    if let Some(baseline) = &baseline {
        ensure_comparable(baseline, args.sector, model.as_ref())
            .context("cannot compare with the baseline")?;
    }
    // A site that is closed today shows no sector, and must still compare with its baseline.
    args.sector = args.sector.or(baseline.as_ref().map(Report::sector));
    if args.simulate {
        walk::prepare(&args)?;
    }

    let evidence = match &args.replay {
        Some(path) => files::read_evidence(path)?,
        None => {
            let options =
                args.scan_options().with_earlier_pages(baseline.as_ref().map_or(&[], Report::pages));
            match block_on(gather(&args.fetch.fetcher()?, &args.target()?, options)) {
                Err(error) if baseline.is_some() && is_site_down(&error) => {
                    terminal::note(format!("The site is down, which fails the baseline: {error:#}."));
                    return Ok(Exit::GateFailed);
                }
                evidence => evidence?,
            }
        }
    };
    let saved =
        args.save.as_deref().map(|path| Draft::holding(path, evidence.to_json().as_bytes())).transpose()?;
    let exit =
        conclude(&args, &evidence, &judge(&evidence, args.sector, model.as_ref())?, baseline.as_ref())?;
    saved.map(Draft::commit).transpose()?;
    Ok(exit)
}

fn is_site_down(error: &anyhow::Error) -> bool {
    error
        .downcast_ref::<agentready_fetch::Error>()
        .is_some_and(|error| error.kind() == ErrorKind::Unreachable)
}

/// Writes the report, and holds it against the gates.
fn conclude(args: &Args, evidence: &Evidence, report: &Report, baseline: Option<&Report>) -> Result<Exit> {
    let comparison = baseline.map(|baseline| Comparison::new(baseline, report)).transpose()?;
    let simulation = args.simulate.then(|| walk::run(args, report)).flatten();
    let unread = |page: &String| Some((Secrets::public_address(page), evidence.why_unread(page)?));
    let unread_pages: Vec<_> = args.page.iter().filter_map(unread).collect();
    let view = ScanView::new(report)
        .with_baseline(comparison.as_ref())
        .with_simulation(simulation.as_ref())
        .with_min_score(args.min_score)
        .with_unread_pages(&unread_pages);
    let failures = view.failed_gates();
    if files::renews_baseline(args) && !failures.is_empty() {
        terminal::warn("the baseline is left as it was, because this scan did not pass");
    } else {
        write(&view, &args.output)?;
    }
    if baseline.is_some() || args.min_score.is_some() || args.output.format != Format::Text {
        view.cautions().iter().filter(|caution| !failures.contains(caution)).for_each(terminal::warn);
    }
    failures.iter().for_each(terminal::note);
    Ok(Exit::gate(failures.is_empty()))
}

/// The model for a site of `sector`: the published one, unless the user brought their own.
fn model_for(sector: Sector, own: Option<&Model>) -> Result<Model> {
    Ok(own.map_or_else(
        || Ok(Model::v1(sector)),
        |own| own.to_builder(own.name()).with_sector(sector).build(),
    )?)
}

/// Fails unless `earlier` was scored as this run would score it.
fn ensure_comparable(earlier: &Report, sector: Option<Sector>, own_model: Option<&Model>) -> Result<()> {
    let (was, is) = (earlier.sector(), sector.unwrap_or(earlier.sector()));
    ensure!(was == is, "it scores a {was}, but this run scores a {is}");
    Ok(earlier.ensure_same_model(&Report::new(&model_for(is, own_model)?, Assessment::new(""))?)?)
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
    let model = model_for(sector.unwrap_or_else(|| evidence.sector()), own_model)?;
    Ok(Report::new(&model, evaluate(&model, evidence))?)
}

impl Args {
    fn target(&self) -> Result<Target> {
        self.fetch.target(self.url.as_deref().unwrap_or_default())
    }

    fn scan_options(&self) -> ScanOptions {
        let options = ScanOptions::default()
            .with_ignore_robots(self.fetch.ignore_robots)
            .with_probe_agents(self.probe_agents);
        let options = self.sector.into_iter().fold(options, ScanOptions::with_sector);
        self.page.iter().fold(options, |options, page| options.with_page(page))
    }
}
