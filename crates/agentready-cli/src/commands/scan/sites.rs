//! `scan --sites`: many sites at once, a JSON line for each as it ends.

use std::collections::HashMap;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use agentready_checks::ScanOptions;
use agentready_fetch::{Fetcher, Target};
use agentready_report::ScanView;
use agentready_score::{Model, Report, Secrets};
use anyhow::{Context, Result, bail, ensure};
use futures_util::{StreamExt, stream};
use serde::Serialize;

use super::resume::{self, SCHEMA_VERSION};
use super::{Args, Format, ensure_comparable, judge, site_list};
use crate::commands::{Exit, block_on};
use crate::{input, output, terminal};

const DEFAULT_JOBS: u16 = 32;
/// The reason that a report gives when `--sector` set its sector.
const CHOSEN_SECTOR: &str = "chosen by the caller";

#[derive(Serialize)]
struct Line<'a> {
    /// The site as the list gave it, without its login and tokens.
    site: &'a str,
    #[serde(flatten)]
    ending: Ending,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Ending {
    Scanned(Box<Report>),
    Failed { schema_version: u32, error: String },
}

pub fn run(list: &Path, args: &Args, model: Option<Model>) -> Result<Exit> {
    if !matches!(args.output.format, Format::Text | Format::Json) {
        bail!("--sites prints JSON lines, and no other format");
    }
    if args.fetch.login().is_some() {
        terminal::warn("AGENTREADY_BASIC_AUTH is sent to no site of a list");
    }
    let sites = site_list::parse(&input::read_text(list)?);
    if sites.is_empty() {
        bail!("{} lists no site: give one address on each line", input::name(list));
    }
    let passes =
        |report: &Report| ScanView::new(report).with_min_score(args.min_score).failed_gates().is_empty();
    let mut passed = HashMap::new();
    let mut out: Box<dyn Write> = match args.output.file() {
        Some(path) => {
            let take = |site: &str, report: Option<&Report>| {
                report.into_iter().try_for_each(|report| ensure_same_run(report, args, model.as_ref()))?;
                passed.insert(Secrets::public_address(site), report.is_some_and(passes));
                Ok(())
            };
            Box::new(resume::reopen(path, take).with_context(|| format!("cannot add to {}", path.display()))?)
        }
        None => Box::new(io::stdout()),
    };
    let names: Vec<_> = sites.iter().map(|site| Secrets::public_address(site)).collect();
    let waiting: Vec<_> = sites.iter().zip(&names).filter(|(_, name)| !passed.contains_key(*name)).collect();
    let resumed = sites.len() - waiting.len();
    if resumed > 0 {
        terminal::note(format!(
            "Resumed: {resumed} of {} sites are in the output already, and are not scanned again. Delete the file to start afresh.",
            sites.len()
        ));
    }

    let (started, mut failed, mut unscored) = (Instant::now(), 0, 0);
    let bar = terminal::progress("{wide_bar} {pos}/{len} sites, {eta} left", Some(waiting.len() as u64));
    let (fetcher, model) = (args.fetch.fetcher()?, Arc::new(model));
    block_on(async {
        let scans = stream::iter(&waiting).map(|&(site, name)| {
            let scan =
                tokio::spawn(scan_one(fetcher.clone(), site.clone(), args.scan_options(), model.clone()));
            async move { (name, scan.await.unwrap_or_else(|crash| Err(crash.into()))) }
        });
        let mut scans = scans.buffer_unordered(args.jobs.unwrap_or(DEFAULT_JOBS).into());
        while let Some((name, result)) = scans.next().await {
            let score = result.as_ref().ok().and_then(|report| report.scorecard().score());
            failed += usize::from(result.is_err());
            unscored += usize::from(result.is_ok() && score.is_none());
            passed.insert(name.clone(), result.as_ref().is_ok_and(passes));
            let written = bar.suspend(|| write_line(&mut out, name, result));
            // A reader that leaves early is no fault, but a gate cannot pass on sites that were not scanned.
            if args.min_score.is_some() && written.as_ref().is_err_and(output::is_closed_pipe) {
                bail!("the output was closed before every site was scanned");
            }
            written?;
            bar.inc(1);
        }
        Ok(())
    })?;
    bar.finish_and_clear();
    let (count, seconds) = (waiting.len(), started.elapsed().as_secs_f64());
    let rate = count as f64 / seconds.max(0.001);
    terminal::note(format!(
        "{count} sites in {seconds:.1} s ({rate:.1} a second); {failed} could not be scanned, and {unscored} got no score."
    ));

    if args.min_score.is_none() {
        return Ok(Exit::Done);
    }
    let failing = names.iter().filter(|name| passed.get(*name) != Some(&true)).count();
    let age = if resumed > 0 {
        format!(" The run resumed, so {resumed} of the results are from an earlier one.")
    } else {
        String::new()
    };
    terminal::note(format!("{failing} of {} sites fail the minimum score.{age}", names.len()));
    Ok(Exit::gate(failing == 0))
}

/// One file never mixes scores that mean different things.
fn ensure_same_run(earlier: &Report, args: &Args, model: Option<&Model>) -> Result<()> {
    let was_chosen = earlier.sector_reason() == Some(CHOSEN_SECTOR);
    ensure!(
        !was_chosen || args.sector.is_some(),
        "it was made with --sector {}; give that again, or name another file",
        earlier.sector()
    );
    ensure_comparable(earlier, args.sector, model)
        .context("it was made under another sector or model; name another file")
}

async fn scan_one(
    fetcher: Fetcher,
    site: String,
    options: ScanOptions,
    model: Arc<Option<Model>>,
) -> Result<Report> {
    // A stray word in the list would otherwise be looked up as a host on the local network.
    ensure!(site_list::is_address(&site), "{:?} is not a site's address", Secrets::public_address(&site));
    let evidence = fetcher.scan(&Target::new(&site)?, options).await?;
    judge(&evidence, None, model.as_ref().as_ref())
}

fn write_line(out: &mut dyn Write, site: &str, result: Result<Report>) -> Result<()> {
    let ending = match result {
        Ok(report) => Ending::Scanned(Box::new(report)),
        Err(error) => Ending::Failed {
            schema_version: SCHEMA_VERSION,
            error: terminal::without_secrets(&format!("{error:#}")),
        },
    };
    // One write for the line, so that a kill tears at most the last one.
    out.write_all((serde_json::to_string(&Line { site, ending })? + "\n").as_bytes())?;
    Ok(out.flush()?)
}
