use std::io::Read;
use std::path::{Path, PathBuf};

/// A path inside the public test data: `$AGENTREADY_DATA`, or `../shared/data` beside the checkout.
pub fn data_path(relative: &str) -> PathBuf {
    let root = std::env::var_os("AGENTREADY_DATA")
        .map_or_else(|| Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data"), PathBuf::from);
    let path = root.join(relative);
    assert!(path.exists(), "{} is missing: set AGENTREADY_DATA to the test data folder", path.display());
    path
}

/// A file's bytes, decompressed when it is gzip.
pub fn read_maybe_gzip(path: &Path) -> Vec<u8> {
    let bytes = std::fs::read(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    if !bytes.starts_with(&[0x1f, 0x8b]) {
        return bytes;
    }
    let mut plain = Vec::new();
    flate2::read::MultiGzDecoder::new(&bytes[..]).read_to_end(&mut plain).expect("valid gzip");
    plain
}

/// Every row of a JSON Lines file, plain or gzip.
pub fn read_json_lines(path: &Path) -> Vec<serde_json::Value> {
    serde_json::Deserializer::from_slice(&read_maybe_gzip(path))
        .into_iter()
        .collect::<Result<_, _>>()
        .unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}
