//! `agentready audit`: judges every page of a site, live or from archives.

mod archives;
mod feed;
mod live;

use std::io::{BufRead, BufReader, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::thread;

use agentready_catalog::{Audit, AuditComparison, AuditReport};
use agentready_fetch::AuditRun;
use agentready_report::{AuditView, ToCsv, ToMarkdown, ToSarif};
use agentready_score::{Model, Sector};
use anyhow::{Context, Result, anyhow, ensure};
use encoding_rs_io::DecodeReaderBytes;
use serde::Serialize;

use super::Exit;
use crate::fetching::FetchArgs;
use crate::files::{Destination, Draft, Stored, is_same_file};
use crate::output::{HtmlOutput, is_closed_pipe};
use crate::{input, terminal};
use live::LiveArgs;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// A site's address; or WARC, WACZ or HAR files, folders of them, or saved tallies; - is standard input
    #[arg(required = true, value_name = "URL|FILE")]
    files: Vec<PathBuf>,
    /// How many threads read the archives [default: every core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Score each site in this sector, whatever it looks like
    #[arg(long, ignore_case = true, value_parser = super::sector_parser())]
    sector: Option<Sector>,
    /// Score with your own weights, from a JSON or TOML file shaped like `checks --format json`
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
    /// Exit with status 1 if a site's score is lower, or absent
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(0..=100))]
    min_score: Option<u8>,
    /// List the products that broke or were mended since this JSON report or tally, and exit with status 1 on a
    /// regression
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Write a JSON line for each page, with its product and its checks
    #[arg(long, value_name = "FILE")]
    pages: Option<Destination>,
    /// Save the audit, to merge it with others or to report on it again
    #[arg(long, value_name = "FILE")]
    save_tally: Option<Destination>,
    #[command(flatten)]
    feed: feed::FeedArgs,
    #[command(flatten)]
    live: LiveArgs,
    #[command(flatten)]
    fetch: FetchArgs,
    #[command(flatten)]
    output: HtmlOutput<Format>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Html,
    Csv,
    Markdown,
    Sarif,
}

pub fn run(args: Args) -> Result<Exit> {
    args.check_renewals()?;
    // These are read first, so that a wrong path wastes no audit.
    let model = args.model()?;
    let judge = |audit: &Audit| judge(audit, model.as_ref(), args.jobs());
    let baseline = args.baseline.as_deref().map(|path| read_baseline(path, judge)).transpose()?;

    let site = args.address()?.map(|address| args.live.target(address, &args.fetch)).transpose()?;
    let feed = args.feed.read(&args.files, site.as_ref(), &args.fetch)?;

    let sector = model.as_ref().map(Model::sector);
    let mut run = site.as_ref().map(|site| args.live.run(site, &args.fetch, sector)).transpose()?;
    let audit = match &mut run {
        Some(run) => run.take_audit(),
        None => archives::read(&args.files, args.jobs())?,
    };
    let report = judge(&audit)?;
    let tally = args.save_tally.as_deref().map(|path| draft_lines(path, [&audit])).transpose()?;
    let pages = report.sites().iter().flat_map(|site| audit.pages(site));
    let pages = args.pages.as_deref().map(|path| draft_lines(path, pages)).transpose()?;
    let site = site.filter(|_| run.as_ref().is_some_and(AuditRun::is_complete));
    let feed = feed.map(|check| feed::finish(check, &audit, site, &args.fetch)).transpose()?;
    // Rendering takes memory of its own.
    drop(audit);

    let comparison = baseline.map(|baseline| AuditComparison::new(&baseline, &report)).transpose();
    let changes = comparison.as_ref().ok().and_then(Option::as_ref);
    let view = AuditView::new(&report)
        .with_baseline(changes)
        .with_feed(feed.as_ref())
        .with_min_score(args.min_score);
    let mut failures = view.failed_gates();
    failures.extend(args.feed.failed_gate(feed.as_ref()));
    let has_gate = args.min_score.is_some() || args.baseline.is_some();
    if has_gate && run.as_ref().is_some_and(|run| run.stop().is_some()) {
        failures.push("The site stopped the audit, so no gate can pass.".to_owned());
    }
    if args.renews_baseline() && !(failures.is_empty() && comparison.is_ok()) {
        terminal::warn("the baseline is left as it was, because this audit did not pass");
    } else if args.renews_baseline() && changes.is_some_and(read_fewer_products) {
        terminal::warn("the baseline is left as it was, because this audit did not read all its products");
    } else {
        write(&view, &args.output)
            .or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) })?;
    }
    [tally, pages].into_iter().flatten().try_for_each(Draft::commit)?;
    comparison.context("cannot compare with the baseline")?;
    run.map(AuditRun::finish).transpose()?;
    if let (Some(first), true) = (report.damaged().first(), args.output.format != Format::Text) {
        terminal::warn(format!("damaged records: {}; the first is {first}", report.damaged().len()));
    }
    failures.iter().for_each(terminal::note);
    Ok(Exit::gate(failures.is_empty()))
}

fn read_fewer_products(changes: &AuditComparison) -> bool {
    changes.sites().iter().any(|site| site.unread() > site.added())
}

/// The report, with the sites shared out among `jobs` threads.
fn judge(audit: &Audit, model: Option<&Model>, jobs: usize) -> Result<AuditReport> {
    let sites: Vec<&str> = audit.sites().collect();
    let share = |first: usize| -> Result<Vec<_>, _> {
        sites.iter().skip(first).step_by(jobs).map(|site| audit.site_report(site, model)).collect()
    };
    thread::scope(|scope| {
        let others: Vec<_> =
            (1..jobs.min(sites.len())).map(|first| scope.spawn(move || share(first))).collect();
        let mut reports = share(0)?;
        for other in others {
            reports.extend(other.join().map_err(|_| anyhow!("a thread failed"))??);
        }
        Ok(audit.report_of(reports))
    })
}

fn write(view: &AuditView, output: &HtmlOutput<Format>) -> Result<()> {
    match output.format {
        Format::Text => output.write_text(view),
        Format::Html => output.write_html(view),
        Format::Csv => output.write(&view.to_csv()),
        Format::Markdown => output.write(&view.to_markdown()),
        Format::Sarif => output.write(&view.to_sarif()),
        Format::Json => {
            // A large catalogue's report is written as it is made.
            let mut draft = output.draft()?;
            serde_json::to_writer_pretty(&mut draft, view).map_err(std::io::Error::from)?;
            writeln!(draft)?;
            draft.commit()
        }
    }
}

fn draft_lines(path: &Path, values: impl IntoIterator<Item = impl Serialize>) -> Result<Draft> {
    let mut draft = Draft::new(path)?;
    let write = |value| {
        serde_json::to_writer(&mut draft, &value)?;
        writeln!(draft)
    };
    let written = values.into_iter().try_for_each(write).and_then(|()| draft.flush());
    written.with_context(|| format!("cannot write {}", path.display()))?;
    Ok(draft)
}

fn read_baseline(path: &Path, judge: impl Fn(&Audit) -> Result<AuditReport>) -> Result<AuditReport> {
    let mut source = BufReader::new(input::open(path)?);
    let read = || -> Result<AuditReport> {
        let start = source.fill_buf()?;
        agentready_text::ensure_text(start)?;
        if Audit::is_tally(start) {
            return judge(&Audit::from_reader(source)?);
        }
        serde_json::from_reader(BufReader::new(DecodeReaderBytes::new(source)))
            .context("it is neither a report of `audit --format json` nor a tally")
    };
    read().with_context(|| input::name(path))
}

impl Args {
    /// The site to crawl, unless the arguments name files.
    fn address(&self) -> Result<Option<&str>> {
        // Without a scheme, `crawl.old/pages.warc` is a mistyped path and not a part of a site.
        let is_site =
            |text: &str| text.contains("://") || Path::new(text).extension().is_none() || !text.contains('/');
        let Some(site) = self.files.iter().find(|path| input::address(path).is_some_and(is_site)) else {
            let flag = self.live.first_given();
            ensure!(flag.is_none(), "{} applies to a live site, not to files", flag.unwrap_or_default());
            return Ok(None);
        };
        ensure!(self.files.len() == 1, "{} is no file, and a live site is audited alone", site.display());
        Ok(site.to_str())
    }

    fn jobs(&self) -> usize {
        self.jobs.map_or_else(|| thread::available_parallelism().map_or(1, NonZero::get), usize::from)
    }

    fn model(&self) -> Result<Option<Model>> {
        let own = self.model.as_deref().map(super::scan::read_model).transpose()?;
        Ok(match (own, self.sector) {
            (Some(own), Some(sector)) => Some(own.to_builder(own.name()).with_sector(sector).build()?),
            (own, sector) => own.or(sector.map(Model::v1)),
        })
    }

    fn renews_baseline(&self) -> bool {
        self.baseline.as_deref().zip(self.output.file()).is_some_and(|(old, new)| is_same_file(old, new))
    }

    /// A file that is both read and written has to be of the kind that is written.
    fn check_renewals(&self) -> Result<()> {
        ensure!(
            !self.renews_baseline() || self.output.format == Format::Json,
            "the report would overwrite the baseline: only a JSON report can renew a JSON report"
        );
        if let Some(tally) = self.save_tally.as_deref() {
            let is_input = self.files.iter().any(|file| is_same_file(file, tally));
            ensure!(
                !is_input || Stored::at(tally) == Some(Stored::AuditTally),
                "{} is an archive and would be overwritten",
                tally.display()
            );
        }
        Ok(())
    }
}
