//! `page`: the facts and page-level results of saved pages.

mod parallel;
mod text;

use std::io::{BufRead, BufReader, Read, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use agentready_checks::{PageOptions, PageReport, Response, Role};
use anyhow::{Context, Result, bail};
use flate2::bufread::MultiGzDecoder;
use jiff::civil::DateTime;
use jiff::tz::Offset;

use super::Exit;
use crate::output::{Format, Output};
use crate::{input, terminal};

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
    let render = |path: &PathBuf| -> Result<String> {
        let report = PageReport::new(&load(path)?, now, &options.clone().with_source(path.to_string_lossy()));
        Ok(match args.output.format {
            Format::Json => serde_json::to_string(&report)? + "\n",
            Format::Text => text::render(&report),
        })
    };

    let is_styled = args.output.format == Format::Text && args.output.file().is_none();
    let (mut stream, mut unread) = (args.output.stream()?, Vec::new());
    parallel::in_order(&args.files, jobs, render, |rendered| match rendered {
        Ok(text) if is_styled => args.output.write_text(&text),
        Ok(text) if args.output.format == Format::Json => Ok(stream.write_all(text.as_bytes())?),
        Ok(text) => Ok(write!(stream, "{}", anstream::adapter::strip_str(&text))?),
        Err(error) => {
            unread.push(error);
            Ok(())
        }
    })?;
    stream.flush()?;
    let Some(last) = unread.pop() else { return Ok(Exit::Done) };
    unread.iter().for_each(|error| terminal::error(format!("{error:#}")));
    Err(last)
}

fn options(args: &Args) -> Result<PageOptions> {
    let output = args.output.file().and_then(|file| file.canonicalize().ok());
    if let Some(output) = output
        .filter(|output| args.files.iter().any(|file| file.canonicalize().is_ok_and(|file| file == *output)))
    {
        bail!("--output {} is also an input, and would be overwritten", output.display());
    }
    let options = args.role.into_iter().fold(PageOptions::default(), PageOptions::with_role);
    Ok(args.url.iter().try_fold(options, |options, url| options.with_url(url))?)
}

/// Reads one byte past the page limit at most, which is enough for the report to name the limit.
fn load(path: &Path) -> Result<Response> {
    let failed = || format!("cannot read {}", input::name(path));
    let mut file = BufReader::with_capacity(1 << 16, input::open(path)?);
    let is_gzip = file.fill_buf().with_context(failed)?.starts_with(&GZIP_MAGIC);
    let plain: Box<dyn Read> = if is_gzip { Box::new(MultiGzDecoder::new(file)) } else { Box::new(file) };
    let mut body = Vec::with_capacity(1 << 20);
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
