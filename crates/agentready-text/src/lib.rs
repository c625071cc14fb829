#![doc = include_str!("../README.md")]

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use url::Url;

/// How much the detector is shown, after the ASCII that a file starts with.
const SAMPLE_BYTES: usize = 256 << 10;

/// Why some bytes are no text, or some text is no web address.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

/// A whole file as text, in the encoding that its byte-order mark names or else that it looks like.
pub fn decode(file: &[u8]) -> Result<String, Error> {
    ensure_text(file)?;
    Ok(likely_encoding(file, true).decode(file).0.into_owned())
}

/// The encoding that the bytes look like. Unless `is_whole`, they may end in half a character.
pub fn likely_encoding(bytes: &[u8], is_whole: bool) -> &'static Encoding {
    let sample = &bytes[..bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES)];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, is_whole && sample.len() == bytes.len());
    detector.guess(None, Utf8Detection::Allow)
}

/// Refuses a file that has a zero byte near its start and no byte-order mark to explain it.
pub fn ensure_text(start: &[u8]) -> Result<(), Error> {
    if Encoding::for_bom(start).is_none() && start.iter().take(256).any(|&byte| byte == 0) {
        return Err(Error("it is UTF-16 without a byte-order mark, or is not text: save it as UTF-8".into()));
    }
    Ok(())
}

/// An `http` or `https` address as a person types it. One without a scheme gets `default_scheme`.
pub fn web_address(text: &str, default_scheme: &str) -> Result<Url, Error> {
    let has_scheme = text.split_once("://").is_some_and(|(scheme, _)| !scheme.contains(['/', '?', '.']));
    let is_path = text.starts_with(['/', '\\']) && !text.starts_with("//");
    if !has_scheme && (is_path || text.starts_with("mailto:")) {
        return Err(Error("it has no host".into()));
    }
    let whole = if has_scheme { text.to_owned() } else { format!("{default_scheme}://{text}") };
    let url = Url::parse(&whole).map_err(|cause| Error(cause.to_string()))?;
    match url.scheme() {
        "http" | "https" => Ok(url),
        _ => Err(Error("only http and https are read".into())),
    }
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

    #[test]
    fn only_an_address_without_a_scheme_gets_the_default() {
        let read = |text| web_address(text, "http").map(String::from).ok();
        assert_eq!(read("//a.example:81?to=https://b").unwrap(), "http://a.example:81/?to=https://b");
        assert_eq!(read("HTTPS://a.example").unwrap(), "https://a.example/");
        assert_eq!(["/tea", "mailto:a@b.example", "ftp://a.example"].map(read), [None, None, None]);
    }
}
