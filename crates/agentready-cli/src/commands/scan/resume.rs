//! Goes on from the lines that an earlier run of `scan --sites` left in its output.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;

use agentready_score::Report;
use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

pub const SCHEMA_VERSION: u32 = 1;
/// How every line starts, which tells a torn line of ours from somebody else's file.
const LINE_START: &str = r#"{"site":"#;
const MAX_LINE_BYTES: u64 = 64 << 20;

#[derive(Deserialize)]
struct Head {
    schema_version: u32,
    site: String,
    error: Option<String>,
}

/// Gives `take` each site in `path` with its report, if it got one, and then the file, ready for more lines.
pub fn reopen(path: &Path, mut take: impl FnMut(&str, Option<&Report>) -> Result<()>) -> Result<File> {
    if path.exists() && !path.is_file() {
        return Ok(OpenOptions::new().write(true).open(path)?);
    }
    let mut file = OpenOptions::new().read(true).append(true).create(true).open(path)?;
    if let Err(TryLockError::WouldBlock) = file.try_lock() {
        bail!("another run is writing to it");
    }
    let (mut reader, mut line, mut whole_bytes) = (BufReader::new(file.try_clone()?), Vec::new(), 0);
    for number in 1.. {
        line.clear();
        let length = reader.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line)? as u64;
        ensure!(
            length < MAX_LINE_BYTES,
            "line {number} is longer than the limit of {} MiB",
            MAX_LINE_BYTES >> 20
        );
        let (text, has_ended) = (encoding_rs::UTF_8.decode_with_bom_removal(&line).0, line.ends_with(b"\n"));
        let text = text.trim();
        match serde_json::from_str::<Head>(text) {
            Ok(head) => {
                ensure!(head.schema_version <= SCHEMA_VERSION, "line {number} is from a later release");
                let report = head.error.is_none().then(|| serde_json::from_str(text)).transpose();
                let taken = report.map_err(Into::into).and_then(|report| take(&head.site, report.as_ref()));
                taken.with_context(|| format!("line {number}"))?;
            }
            Err(_) if text.is_empty() => {}
            Err(_) if !has_ended && (text.starts_with(LINE_START) || LINE_START.starts_with(text)) => {
                file.set_len(whole_bytes)?;
                break;
            }
            Err(error) => {
                bail!("line {number} is not a result of --sites in UTF-8 ({error}); name another file")
            }
        }
        if !has_ended {
            file.write_all(if length > 0 { b"\n" } else { b"" })?;
            break;
        }
        whole_bytes += length;
    }
    Ok(file)
}
