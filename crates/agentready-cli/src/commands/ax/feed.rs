use std::path::{Path, PathBuf};

use agentglass_ax::{EntryHash, FeedEntry};
use agentglass_scan::FeedReport;
use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::store::StoreArg;
use crate::commands::Exit;
use crate::input;
use crate::output::Output;

const EXPORT_VERSION: u64 = 1;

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

#[derive(Deserialize)]
struct Versioned {
    schema_version: Option<u64>,
}

/// The version is read first, since the rest of a later export may have another form.
fn read_export(path: &Path) -> Result<Export> {
    let json = input::read_text(path)?;
    let parse = || {
        let version = input::parse_json::<Versioned>(&json)?.schema_version.unwrap_or(EXPORT_VERSION);
        ensure!(
            version <= EXPORT_VERSION,
            "it has version {version}, and this release reads up to version {EXPORT_VERSION}: upgrade agentready"
        );
        input::parse_json(&json)
    };
    parse().with_context(|| input::name(path))
}

pub fn run(args: &Args) -> Result<Exit> {
    let report = if args.check.is_empty() {
        args.store.open()?.feed(args.head.as_ref())?
    } else {
        let exports: Vec<Export> = args.check.iter().map(|path| read_export(path)).collect::<Result<_>>()?;
        FeedReport::new(exports.into_iter().flat_map(|export| export.entries).collect(), args.head.as_ref())
    };
    args.output.show(&report)?;
    Ok(Exit::gate(report.is_intact()))
}
