//! Reads the small files that users hand over, however their editor saved them.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use serde::de::DeserializeOwned;

/// The most that is read of a model, a report, a list or a configuration.
const MAX_TEXT_BYTES: u64 = 64 << 20;

/// How messages name `path`, where `-` is standard input.
pub fn name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".to_owned() } else { path.display().to_string() }
}

/// Opens a file, or standard input for `-`.
pub fn open(path: &Path) -> Result<Box<dyn Read + Send>> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).with_context(|| format!("cannot read {}", name(path)))?))
}

/// The bytes of a file or of standard input. More than `limit` is an error.
pub fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open(path)?
        .take(limit + 1)
        .read_to_end(&mut bytes)
        .with_context(|| format!("cannot read {}", name(path)))?;
    if bytes.len() as u64 > limit {
        bail!("{} is larger than the limit of {} MiB", name(path), limit >> 20);
    }
    Ok(bytes)
}

/// The text of a file in UTF-8, UTF-16 or Windows-1252, without its byte-order mark.
pub fn read_text(path: &Path) -> Result<String> {
    Ok(decode(&read_bytes(path, MAX_TEXT_BYTES)?))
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

/// Bytes in UTF-8, UTF-16 or Windows-1252 as text, without a byte-order mark.
pub fn decode(bytes: &[u8]) -> String {
    let unmarked: &Encoding = match bytes {
        [1..=127, 0, ..] => UTF_16LE,
        [0, 1..=127, ..] => UTF_16BE,
        _ if std::str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    };
    // `decode` lets a byte-order mark overrule the guess.
    unmarked.decode(bytes).0.into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_reads_alike_in_every_encoding() {
        let utf16 =
            |text: &str, to_bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(to_bytes).collect();
        let files: [Vec<u8>; 7] = [
            "café".into(),
            "\u{feff}café".into(),
            b"caf\xe9".into(),
            utf16("café", u16::to_le_bytes),
            utf16("café", u16::to_be_bytes),
            utf16("\u{feff}café", u16::to_le_bytes),
            utf16("\u{feff}café", u16::to_be_bytes),
        ];
        for bytes in files {
            assert_eq!(decode(&bytes), "café", "{bytes:?}");
        }
    }
}
