//! `agentready logs`: the traffic report.

mod inputs;
mod read;
mod shared_file;
mod site;
mod spool;
mod tally_file;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use agentready_logs::{LogOptions, Ranges};
use agentready_report::TrafficView;
use anyhow::{Context, Result, bail};

use self::tally_file::TallyLock;
use super::bot::BotTable;
use super::{Exit, keys, ranges};
use crate::files::{self, Destination, Draft};
use crate::output::HtmlOutput;
use crate::terminal;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Csv,
    Html,
}

#[derive(clap::Args)]
pub struct Args {
    /// Access logs (plain, gzip or zstd), saved tallies or folders of them; - is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The folder of address lists to check bots against [default: the one that `ranges update` fills]
    #[arg(long, value_name = "DIR", env = "AGENTREADY_RANGES")]
    ranges: Option<PathBuf>,
    /// The folder with each agent's key directory as HOST.json, to verify logged signatures [default: as --ranges]
    #[arg(long, value_name = "DIR")]
    keys: Option<PathBuf>,
    /// Report the bot requests that this robots.txt forbids
    #[arg(long, value_name = "FILE|URL")]
    robots: Option<String>,
    /// Report which products AI bots read, from the file that `audit --pages` wrote
    #[arg(long, value_name = "FILE")]
    pages: Option<PathBuf>,
    /// Believe X-Forwarded-For from this address or range, or from `cloudflare`. May be repeated
    #[arg(long, value_name = "CIDR", value_delimiter = ',')]
    trust_proxy: Vec<String>,
    /// Count only requests from this date or time on (UTC unless it has a zone)
    #[arg(long, value_name = "DATE")]
    since: Option<String>,
    /// Count only requests up to and including this date or time
    #[arg(long, value_name = "DATE")]
    until: Option<String>,
    /// Count only requests to this host. May be repeated
    #[arg(long, value_name = "HOST", value_delimiter = ',')]
    host: Vec<String>,
    /// Your own nginx log_format or Apache LogFormat, if the format is not recognised
    #[arg(long, value_name = "FORMAT")]
    log_format: Option<String>,
    #[command(flatten)]
    table: BotTable,
    /// Rows in each ranking [default: 10 as text, otherwise 20]
    #[arg(long, value_name = "N")]
    top: Option<usize>,
    /// The most distinct pages to keep counts for [default: 500000]
    #[arg(long, value_name = "N")]
    max_pages: Option<usize>,
    /// Threads that count [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Also save the counts, to merge later by giving the file as an input
    #[arg(long, value_name = "FILE")]
    save_tally: Option<Destination>,
    #[command(flatten)]
    output: HtmlOutput<Format>,
}

/// More threads than this gain nothing, and each costs memory.
const MAX_JOBS: usize = 16;

pub fn run(args: Args) -> Result<Exit> {
    let options = args.options()?;
    let jobs = args.jobs.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
    let target = args.save_tally.as_deref();
    let _lock = target.map(TallyLock::take).transpose()?;
    args.save_tally.as_deref().into_iter().try_for_each(tally_file::check_kind)?;
    let inputs = inputs::list(&args.files, target, args.output.file())?;
    let tally = read::tally(&inputs, &options, jobs.min(MAX_JOBS))?;
    let saved = target.map(|path| Draft::holding(path, tally.to_json().as_bytes())).transpose()?;
    let rows = args.top.unwrap_or(if args.output.format == Format::Text { 10 } else { 20 });
    let report = tally.report_with_top(rows);
    if let Some(path) = target.filter(|path| !args.files.iter().any(|file| files::is_same_file(file, path))) {
        tally_file::ensure_nothing_lost(path, tally)?;
    }
    if let Some(note) = report.notes().iter().find(|note| note.code() == "robots_several_hosts")
        && args.robots.is_some()
        && args.host.is_empty()
        && report.robots_violations().is_some_and(|violations| !violations.is_empty())
    {
        bail!("{} Name it with --host, or give --robots as its address.", note.message());
    }
    let view = TrafficView::new(&report).with_rows(rows);
    match args.output.format {
        Format::Text => args.output.write_text(&view)?,
        Format::Json => args.output.write_json(&report)?,
        Format::Html => args.output.write_html(&view)?,
        Format::Csv => args.output.write(&report.to_csv())?,
    }
    saved.map(Draft::commit).transpose()?;
    // The text report shows these itself.
    if args.output.format != Format::Text {
        view.caveats().iter().for_each(terminal::warn);
    }
    Ok(Exit::Done)
}

/// Counts logs and saved tallies as the command does without flags.
pub fn tally(files: &[PathBuf]) -> Result<agentready_logs::Tally> {
    let options = LogOptions::default().with_ranges(ranges::load(None)?);
    read::tally(&inputs::list(files, None, None)?, &options, 1)
}

impl Args {
    fn options(&self) -> Result<LogOptions> {
        let lists = ranges::load(self.ranges.as_deref())?;
        let ranges = self.trust_proxy.iter().map(String::as_str).try_fold(lists, Ranges::with_trusted_proxy);
        let classifier = self.table.classifier()?;
        let mut options = LogOptions::default()
            .with_ranges(ranges.context("--trust-proxy")?)
            .with_keys(keys::load_directories(self.keys.as_deref(), self.ranges.as_deref())?);
        if let Some(source) = &self.robots {
            options = options.with_robots(site::robots(source, &classifier).context("--robots")?);
        }
        if let Some(path) = &self.pages {
            options = options.with_products(site::products(path).context("--pages")?);
        }
        if self.save_tally.is_some() {
            options = options.with_bot_paths();
        }
        options = options.with_classifier(classifier);
        if let Some(format) = &self.log_format {
            options = options.with_log_format(format).context("--log-format")?;
        }
        if let Some(since) = &self.since {
            options = options.with_since(since).context("--since")?;
        }
        if let Some(until) = &self.until {
            options = options.with_until(until).context("--until")?;
        }
        if let Some(max_pages) = self.max_pages {
            options = options.with_max_pages(max_pages);
        }
        Ok(self.host.iter().map(String::as_str).fold(options, LogOptions::with_host))
    }
}
