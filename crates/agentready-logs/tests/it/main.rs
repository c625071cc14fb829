//! The crate, used through its public API.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic, reason = "a test fails by panicking")]

mod classify;
mod fast_path;
mod formats;
mod hosted;
mod identity;
mod ledger;
mod merging;
mod public_data;
mod report;
mod signatures;
mod site;
mod stream;

use agentready_logs::{Error, LogOptions, LogReader, Report, Tally};

const CHROME: &str = "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/131.0.0.0 Safari/537.36";

/// A line in the combined format.
fn line(target: &str, status: u16, referer: &str, agent: &str) -> String {
    format!(
        "192.0.2.1 - - [01/May/2026:10:00:00 +0000] \"GET {target} HTTP/1.1\" {status} 5 \"{referer}\" \"{agent}\"\n"
    )
}

fn read_in_pieces(bytes: &[u8], size: usize, options: &LogOptions) -> Result<Tally, Error> {
    let mut reader = LogReader::new("test.log", options);
    bytes.chunks(size).try_for_each(|piece| reader.push(piece))?;
    reader.finish()
}

fn read(bytes: impl AsRef<[u8]>) -> Result<Tally, Error> {
    read_in_pieces(bytes.as_ref(), usize::MAX, &LogOptions::default())
}

fn report_with(bytes: impl AsRef<[u8]>, options: &LogOptions) -> Report {
    read_in_pieces(bytes.as_ref(), usize::MAX, options).unwrap().report()
}

fn report(bytes: impl AsRef<[u8]>) -> Report {
    report_with(bytes, &LogOptions::default())
}

fn note_codes(report: &Report) -> Vec<&str> {
    report.notes().iter().map(|note| note.code()).collect()
}
