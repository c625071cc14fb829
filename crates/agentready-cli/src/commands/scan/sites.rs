//! `scan --sites`: many sites at once, a JSON line for each as it ends.

use std::collections::HashMap;
use std::fs::{File, OpenOptions};
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use agentready_checks::ScanOptions;
use agentready_fetch::{Fetcher, Target};
use agentready_score::{Model, Report, Secrets};
use anyhow::{Context, Result, bail, ensure};
use futures_util::{StreamExt, stream};
use serde::{Deserialize, Serialize};

use super::{Args, Format, judge, site_list};
use crate::commands::{Exit, block_on};
use crate::{input, terminal};

const DEFAULT_JOBS: u16 = 32;
const SCHEMA_VERSION: u32 = 1;
/// How every line starts, which tells a torn line of ours from somebody else's file.
const LINE_START: &[u8] = br#"{"site":"#;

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

/// What going on from an earlier run needs of its lines.
#[derive(Deserialize)]
struct EarlierLine {
    schema_version: u32,
    site: String,
    score: Option<u8>,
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
    let (mut scores, mut out): (_, Box<dyn Write>) = match args.output.file() {
        Some(path) => {
            let (scores, file) = reopen(path).with_context(|| format!("cannot add to {}", path.display()))?;
            (scores, Box::new(file))
        }
        None => (HashMap::new(), Box::new(io::stdout())),
    };
    let names: Vec<_> = sites.iter().map(|site| Secrets::public_address(site)).collect();
    let waiting: Vec<_> = sites.iter().zip(&names).filter(|(_, name)| !scores.contains_key(*name)).collect();
    if waiting.len() < sites.len() {
        terminal::note(format!(
            "{} of {} sites are in the output already.",
            sites.len() - waiting.len(),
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
            bar.suspend(|| write_line(&mut out, name, result))?;
            scores.insert(name.clone(), score);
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

    let below = names.iter().filter(|name| scores.get(*name).copied().flatten() < args.min_score).count();
    if below > 0 {
        terminal::note(format!("{below} sites have a score below the minimum, or none."));
    }
    Ok(Exit::gate(below == 0))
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
        Err(error) => Ending::Failed { schema_version: SCHEMA_VERSION, error: format!("{error:#}") },
    };
    // One write for the line, so that a kill tears at most the last one.
    out.write_all((serde_json::to_string(&Line { site, ending })? + "\n").as_bytes())?;
    Ok(out.flush()?)
}

/// The scores that an earlier run left in `path`, and the file ready to take more.
fn reopen(path: &Path) -> Result<(HashMap<String, Option<u8>>, File)> {
    let mut file = OpenOptions::new().read(true).append(true).create(true).open(path)?;
    let mut scores = HashMap::new();
    if !file.metadata()?.is_file() {
        return Ok((scores, file));
    }
    if let Err(std::fs::TryLockError::WouldBlock) = file.try_lock() {
        bail!("another run is writing to it");
    }
    let (mut reader, mut line, mut whole_bytes) = (BufReader::new(file.try_clone()?), Vec::new(), 0);
    for number in 1.. {
        line.clear();
        if reader.read_until(b'\n', &mut line)? == 0 {
            break;
        }
        let (text, ended) =
            (line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii(), line.ends_with(b"\n"));
        match serde_json::from_slice::<EarlierLine>(text) {
            Ok(earlier) if earlier.schema_version > SCHEMA_VERSION => {
                bail!("line {number} is from a later release")
            }
            Ok(earlier) => drop(scores.insert(earlier.site, earlier.score)),
            Err(_) if text.is_empty() => {}
            Err(_) if !ended && (text.starts_with(LINE_START) || LINE_START.starts_with(text)) => {
                file.set_len(whole_bytes)?;
                break;
            }
            Err(error) => {
                bail!("line {number} is not a result of --sites in UTF-8 ({error}); name another file")
            }
        }
        if !ended {
            file.write_all(b"\n")?;
            break;
        }
        whole_bytes += line.len() as u64;
    }
    Ok((scores, file))
}
