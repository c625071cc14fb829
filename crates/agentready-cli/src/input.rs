//! Reads the small files that users hand over, however their editor saved them.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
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

/// The text of a file, as [`decode`] reads it.
pub fn read_text(path: &Path) -> Result<String> {
    decode(&read_bytes(path, MAX_TEXT_BYTES)?).with_context(|| name(path))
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

/// Bytes as text, in the encoding that their byte-order mark names or else that they look like.
pub fn decode(bytes: &[u8]) -> Result<String> {
    ensure_text(bytes)?;
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    Ok(detector.guess(None, Utf8Detection::Allow).decode(bytes).0.into_owned())
}

/// Refuses bytes that no encoding would turn into the text that the user meant.
pub fn ensure_text(bytes: &[u8]) -> Result<()> {
    ensure!(
        Encoding::for_bom(bytes).is_some() || !bytes.iter().take(256).any(|&byte| byte == 0),
        "it is UTF-16 without a byte-order mark, or is not text: save it as UTF-8"
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(to_bytes).collect()
    }

    #[test]
    fn text_reads_alike_in_every_encoding() {
        let files: [Vec<u8>; 5] = [
            "un café".into(),
            "\u{feff}un café".into(),
            b"un caf\xe9".into(),
            utf16("\u{feff}un café", u16::to_le_bytes),
            utf16("\u{feff}un café", u16::to_be_bytes),
        ];
        for bytes in files {
            assert_eq!(decode(&bytes).unwrap(), "un café", "{bytes:?}");
        }
    }

    #[test]
    fn utf16_without_a_mark_is_named() {
        for bytes in [utf16("café", u16::to_le_bytes), utf16("café", u16::to_be_bytes)] {
            assert!(decode(&bytes).unwrap_err().to_string().contains("UTF-16 without a byte-order mark"));
        }
    }
}
