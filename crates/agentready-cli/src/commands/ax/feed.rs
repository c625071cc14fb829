use std::fmt::{self, Write};
use std::path::PathBuf;

use agentglass_ax::{EntryHash, FeedEntry};
use agentglass_scan::FeedReport;
use anyhow::Result;
use serde::Deserialize;

use super::store::StoreArg;
use crate::commands::Exit;
use crate::input;
use crate::output::{Format, Output};
use crate::terminal::{BAD, GOOD, paint, plain};

#[derive(clap::Args)]
#[command(after_help = "Export with --format json. A fault exits 1.")]
pub struct Args {
    /// Check an exported feed in place of the store: one file, or the server's pages in order
    #[arg(long, value_name = "FILE", num_args = 1..)]
    check: Vec<PathBuf>,
    /// The head that an earlier check printed, which must still be in the feed
    #[arg(long, value_name = "HASH")]
    head: Option<EntryHash>,
    #[command(flatten)]
    store: StoreArg,
    #[command(flatten)]
    output: Output,
}

#[derive(Deserialize)]
struct Export {
    entries: Vec<FeedEntry>,
}

pub fn run(args: &Args) -> Result<Exit> {
    let report = if args.check.is_empty() {
        args.store.open()?.feed(args.head.as_ref())?
    } else {
        let exports: Vec<Export> =
            args.check.iter().map(|path| input::read_json(path)).collect::<Result<_>>()?;
        FeedReport::new(exports.into_iter().flat_map(|export| export.entries).collect(), args.head.as_ref())
    };
    match args.output.format {
        Format::Json => args.output.write_json(&report)?,
        Format::Text => args.output.write_text(&text(&report)?)?,
    }
    Ok(Exit::gate(report.is_intact()))
}

fn text(report: &FeedReport) -> Result<String, fmt::Error> {
    let mut text = String::new();
    for entry in report.entries() {
        writeln!(
            text,
            "{:>4}  AX {:>3}  {}  {}",
            entry.sequence(),
            entry.ax(),
            entry.address(),
            plain(entry.url())
        )?;
    }
    for fault in report.faults() {
        writeln!(text, "{}: {}", paint(BAD.bold(), "Fault"), plain(fault))?;
    }
    match report.head() {
        _ if !report.is_intact() => {}
        Some(head) => writeln!(text, "{}. Its head is {head}", paint(GOOD.bold(), "The feed is intact"))?,
        None => writeln!(text, "The feed is empty.")?,
    }
    Ok(text)
}
