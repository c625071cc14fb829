//! `page`: the facts and page-level results of saved pages.

mod parallel;

use std::io::{BufRead, BufReader, Read, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use agentready_checks::{PageOptions, PageReport, Response, Role};
use agentready_report::ToText;
use anyhow::{Context, Result};
use flate2::bufread::MultiGzDecoder;
use jiff::civil::DateTime;
use jiff::tz::Offset;

use super::Exit;
use crate::output::{Format, Output};
use crate::{input, terminal};

const USUAL_PAGE_BYTES: usize = 4 << 20;
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

#[derive(clap::Args)]
pub struct Args {
    /// Saved HTML pages, plain or gzip; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The address at which the page was fetched
    #[arg(long)]
    url: Option<String>,
    /// What the pages are, such as product, listing or home [default: product where a page shows it]
    #[arg(long)]
    role: Option<Role>,
    /// Judge whether offers have expired as of this date or time [default: now]
    #[arg(long, value_name = "DATE", value_parser = parse_time)]
    at: Option<SystemTime>,
    /// How many pages to read at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: Args) -> Result<Exit> {
    let options = options(&args)?;
    let now = args.at.unwrap_or_else(SystemTime::now);
    let jobs = args.jobs.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
    let read = |path: &PathBuf| {
        let options = options.clone().with_source(path.to_string_lossy());
        match load(path) {
            Ok(response) => (PageReport::new(&response, now, &options), None),
            Err(error) => (PageReport::unreadable(format!("{error:#}"), &options), Some(error)),
        }
    };

    let (mut stream, mut errors) = (args.output.draft()?, Vec::new());
    parallel::in_order(&args.files, jobs, read, |(report, error)| {
        // A line of JSON stands for each file, so that lines and files can be paired.
        match (args.output.format, args.output.file()) {
            (Format::Json, _) => writeln!(stream, "{}", serde_json::to_string(&report)?)?,
            _ if error.is_some() => {}
            (_, Some(_)) => write!(stream, "{}", report.to_text())?,
            (_, None) => args.output.write_text(&report)?,
        }
        errors.extend(error);
        Ok(())
    })?;
    stream.commit()?;
    let Some(last) = errors.pop() else { return Ok(Exit::Done) };
    errors.iter().for_each(|error| terminal::error(format!("{error:#}")));
    Err(last)
}

fn options(args: &Args) -> Result<PageOptions> {
    let options = args.role.into_iter().fold(PageOptions::default(), PageOptions::with_role);
    Ok(args.url.iter().try_fold(options, |options, url| options.with_url(url))?)
}

/// Reads one byte past the page limit at most, which is enough for the report to name the limit.
pub fn load(path: &Path) -> Result<Response> {
    let failed = || format!("cannot read {}", input::name(path));
    let mut file = BufReader::with_capacity(1 << 16, input::open(path)?);
    let is_gzip = file.fill_buf().with_context(failed)?.starts_with(&GZIP_MAGIC);
    let plain: Box<dyn Read> = if is_gzip { Box::new(MultiGzDecoder::new(file)) } else { Box::new(file) };
    // Growing would copy the page, and room that stays empty costs nothing.
    let mut body = Vec::with_capacity(USUAL_PAGE_BYTES);
    let outcome = plain.take(PageReport::MAX_BYTES as u64 + 1).read_to_end(&mut body);
    let is_cut = outcome.as_ref().is_err_and(|error| error.kind() == std::io::ErrorKind::UnexpectedEof)
        && !body.is_empty();
    if !is_cut {
        outcome.with_context(failed)?;
    }
    Ok(Response::new(200, body).with_truncated(is_cut))
}

fn parse_time(text: &str) -> Result<SystemTime, String> {
    let in_utc = || Offset::UTC.to_timestamp(text.parse::<DateTime>().ok()?).ok();
    let time = text.parse::<jiff::Timestamp>().ok().or_else(in_utc);
    time.and_then(|time| SystemTime::try_from(time).ok())
        .ok_or_else(|| "write it as 2026-03-31 or 2026-03-31T12:00:00Z".to_owned())
}
