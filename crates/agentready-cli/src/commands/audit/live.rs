//! The live side of an audit: its flags, its progress, and what it says when a site pushes back.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use agentready_fetch::{AuditEvent, AuditOptions, AuditRun, Target};
use agentready_score::Sector;
use anyhow::{Context, Result};
use indicatif::HumanDuration;

use crate::commands::block_on;
use crate::fetching::FetchArgs;
use crate::files::guard;
use crate::terminal;

/// How often a log, which cannot show a bar, gets a line.
const LINE_EVERY: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
#[group(skip)]
pub struct LiveArgs {
    /// Keep a journal in this folder, so that a stopped run goes on; a run that ends clears it
    #[arg(long, value_name = "DIR")]
    state: Option<PathBuf>,
    /// Stop after this many pages, the products first [default: 250000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    max_pages: Option<u32>,
    /// How many requests may be open at once; --delay still spaces them [default: 4]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=64))]
    concurrency: Option<u8>,
    /// Read addresses that start with FROM as starting with TO, for a staging site that names production
    #[arg(long, value_name = "FROM=TO")]
    rewrite: Vec<String>,
}

impl LiveArgs {
    /// The first flag that was given, since none of them applies to archives.
    pub fn first_given(&self) -> Option<&'static str> {
        let flags = [
            ("--state", self.state.is_some()),
            ("--max-pages", self.max_pages.is_some()),
            ("--concurrency", self.concurrency.is_some()),
            ("--rewrite", !self.rewrite.is_empty()),
        ];
        flags.into_iter().find_map(|(flag, is_given)| is_given.then_some(flag))
    }

    pub fn target(&self, address: &str, fetch: &FetchArgs) -> Result<Target> {
        let mut target = fetch.target(address)?;
        for rewrite in &self.rewrite {
            let (from, to) = rewrite.split_once('=').context("--rewrite takes the form FROM=TO")?;
            target = target.with_rewrite(from, to)?;
        }
        Ok(target)
    }

    pub fn run(&self, target: &Target, fetch: &FetchArgs, sector: Option<Sector>) -> Result<AuditRun> {
        self.state.iter().try_for_each(|folder| guard::reads(&folder.join(AuditOptions::JOURNAL_NAME)))?;
        let options = AuditOptions::default().with_ignore_robots(fetch.ignore_robots);
        let options = sector.into_iter().fold(options, AuditOptions::with_sector);
        let options = self.state.iter().fold(options, AuditOptions::with_state);
        let options = self
            .max_pages
            .map(|pages| pages as usize)
            .into_iter()
            .fold(options, AuditOptions::with_max_pages);
        let options =
            self.concurrency.map(usize::from).into_iter().fold(options, AuditOptions::with_concurrency);

        let bar = terminal::progress("{spinner} {pos} of about {len} pages, {eta} left {wide_bar}", Some(0));
        let (mut last_line, mut last_warning) = (Instant::now(), None::<Instant>);
        let show = |event| match event {
            AuditEvent::Resumed { pages } => {
                bar.suspend(|| {
                    terminal::note(format!("Going on from an earlier run, which read {pages} pages."))
                });
                bar.set_position(pages as u64);
                bar.reset_eta();
            }
            AuditEvent::Progress { pages, waiting } => {
                bar.set_length((pages + waiting) as u64);
                bar.set_position(pages as u64);
                if bar.is_hidden() && last_line.elapsed() >= LINE_EVERY {
                    last_line = Instant::now();
                    terminal::note(format!(
                        "{pages} of about {} pages, {} left",
                        pages + waiting,
                        HumanDuration(bar.eta())
                    ));
                }
            }
            AuditEvent::Throttled { pause }
                if last_warning.is_none_or(|time| time.elapsed() >= LINE_EVERY) =>
            {
                last_warning = Some(Instant::now());
                let pause = pause.as_millis();
                bar.suspend(|| {
                    terminal::warn(format!(
                        "the site is throttling the audit (429 or 503): slowing to a request every {pause} ms"
                    ))
                });
            }
            _ => {}
        };
        let fetcher = fetch.fetcher()?;
        let run = block_on(async { Ok(fetcher.audit_with_progress(target, options, show).await?) });
        bar.finish_and_clear();
        let run = run?;
        if let Some(cause) = run.stop() {
            let again =
                if self.state.is_some() { "Run it again to go on" } else { "With --state a run can go on" };
            terminal::warn(format!(
                "the audit stopped early: {cause}. The report covers what was read.\n\
                 {again}; or sign the requests with --sign-key, or audit an archive of the site."
            ));
        } else if !run.is_complete() {
            terminal::warn("the audit reached its limit of pages, which --max-pages raises");
        }
        Ok(run)
    }
}
