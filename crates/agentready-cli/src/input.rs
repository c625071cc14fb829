//! Reads the small files that users hand over, however their editor saved them.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::de::DeserializeOwned;

use crate::files::guard;

/// The most that is read of a model, a report, a list or a configuration.
const MAX_TEXT_BYTES: u64 = 64 << 20;

/// How messages name `path`, where `-` is standard input.
pub fn name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".to_owned() } else { path.display().to_string() }
}

/// Opens a file, or standard input for `-`, unless this run is to overwrite it.
pub fn open(path: &Path) -> Result<Box<dyn Read + Send>> {
    guard::reads(path)?;
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).with_context(|| format!("cannot read {}", name(path)))?))
}

/// The bytes of a file or of standard input. More than `limit` is an error, and takes no more memory.
pub fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let failed = || format!("cannot read {}", name(path));
    let too_large = || format!("{} is larger than the limit of {} MiB", name(path), limit >> 20);
    let mut source = open(path)?;
    let size =
        path.metadata().ok().filter(|file| file.is_file() && path != Path::new("-")).map(|file| file.len());
    ensure!(size.is_none_or(|size| size <= limit), too_large());
    // A vector that grows by itself doubles, to twice the limit. Room that stays empty costs nothing.
    let mut bytes = Vec::new();
    let _ = bytes.try_reserve_exact(usize::try_from(size.unwrap_or(limit)).unwrap_or(usize::MAX));
    source.by_ref().take(limit).read_to_end(&mut bytes).with_context(failed)?;
    ensure!((bytes.len() as u64) < limit || source.read(&mut [0]).with_context(failed)? == 0, too_large());
    bytes.shrink_to_fit();
    Ok(bytes)
}

/// The text of a file, in whatever encoding it was saved.
pub fn read_text(path: &Path) -> Result<String> {
    agentready_text::decode(&read_bytes(path, MAX_TEXT_BYTES)?).with_context(|| name(path))
}

/// JSON text as `T`. An error names the field and the line.
pub fn parse_json<T: DeserializeOwned>(text: &str) -> Result<T> {
    if text.trim().is_empty() {
        bail!("it is empty, but should hold JSON");
    }
    let mut deserializer = serde_json::Deserializer::from_str(text);
    // The error's own text has both the field and the cause, which its source would repeat.
    let value = serde_path_to_error::deserialize(&mut deserializer).map_err(|error| anyhow!("{error}"))?;
    deserializer.end()?;
    Ok(value)
}

/// The argument as a site's address, unless it may name a file. A mistyped file's name must not become a request.
pub fn address(argument: &Path) -> Option<&str> {
    const FILE_ENDINGS: [&str; 18] = [
        "warc", "wacz", "har", "tally", "xml", "rss", "atom", "csv", "tsv", "txt", "tab", "json", "jsonl",
        "ndjson", "xlsx", "gz", "zst", "zip",
    ];
    let text = argument.to_str()?;
    let host = text.split('/').next()?.to_ascii_lowercase();
    let is_name = |(name, ending): (&str, &str)| {
        !name.is_empty() && !ending.is_empty() && !name.contains('\\') && !FILE_ENDINGS.contains(&ending)
    };
    let is_host = host == "localhost" || host.rsplit_once(['.', ':']).is_some_and(is_name);
    (text.contains("://") || is_host && !argument.exists() && !Path::new(&host).exists()).then_some(text)
}
