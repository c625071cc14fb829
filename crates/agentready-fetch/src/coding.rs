//! Undoes a body's `Content-Encoding`, as a browser would.

use std::io::{self, Read};

use agentready_checks::{FailureKind, FetchFailure};
use flate2::read::{DeflateDecoder, MultiGzDecoder, ZlibDecoder};

/// The value of `Accept-Encoding`. Deflate and zstd are read too, when a server sends them unasked.
pub(crate) const ACCEPTED: &str = "gzip, br";
const MAX_CODINGS: usize = 4;

/// The first `limit` bytes of the content, and whether there was more, or it broke off.
pub(crate) fn decode(
    mut body: Vec<u8>,
    codings: &str,
    limit: usize,
) -> Result<(Vec<u8>, bool), FetchFailure> {
    let failure = |cause: &dyn std::fmt::Display| {
        FetchFailure::new(
            FailureKind::Coding,
            format!("the content coding {codings:?} cannot be read: {cause}"),
        )
    };
    if codings.split(',').count() > MAX_CODINGS {
        return Err(failure(&"there are too many"));
    }
    let mut is_cut = false;
    for coding in codings.rsplit(',').map(|coding| coding.trim().to_ascii_lowercase()) {
        let Some(decoder) = decoder(&coding, &body).map_err(|cause| failure(&cause))? else { continue };
        let mut content = Vec::new();
        match decoder.take((limit as u64).saturating_add(1)).read_to_end(&mut content) {
            Err(cause) if content.is_empty() => return Err(failure(&cause)),
            // What follows a whole gzip stream, such as a stray line break, is no part of the content.
            Err(_) if coding.ends_with("gzip") && is_whole_gzip(&body, content.len()) => {}
            outcome => is_cut |= outcome.is_err() || content.len() > limit,
        }
        content.truncate(limit);
        body = content;
    }
    Ok((body, is_cut))
}

/// `None` when there is nothing to undo. Servers also put `none` or a charset in this header.
fn decoder<'a>(coding: &str, body: &'a [u8]) -> io::Result<Option<Box<dyn Read + 'a>>> {
    let has_zlib_header = matches!(body, [method, flags, ..] if method & 0x0f == 8 && u16::from_be_bytes([*method, *flags]) % 31 == 0);
    Ok(Some(match coding {
        _ if body.is_empty() => return Ok(None),
        "gzip" | "x-gzip" => Box::new(MultiGzDecoder::new(body)),
        "deflate" if has_zlib_header => Box::new(ZlibDecoder::new(body)),
        "deflate" => Box::new(DeflateDecoder::new(body)),
        "br" => Box::new(brotli_decompressor::Decompressor::new(body, 1 << 16)),
        "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(body).map_err(io::Error::other)?),
        "compress" | "x-compress" | "dcb" | "dcz" | "aes128gcm" | "exi" => {
            return Err(io::Error::other("it was not asked for"));
        }
        _ => return Ok(None),
    }))
}

/// Whether the first stream ends properly, after `length` bytes of content, and no other one starts.
fn is_whole_gzip(mut body: &[u8], length: usize) -> bool {
    let read = io::copy(&mut flate2::bufread::GzDecoder::new(&mut body), &mut io::sink());
    read.is_ok_and(|read| read == length as u64) && !body.starts_with(&[0x1f])
}

#[cfg(test)]
mod tests {
    use flate2::Compression;
    use flate2::read::{DeflateEncoder, GzEncoder, ZlibEncoder};

    use super::*;

    const PAGE: &[u8] = b"<h1>Tea</h1>";

    fn all(mut encoder: impl Read) -> Vec<u8> {
        let mut bytes = Vec::new();
        encoder.read_to_end(&mut bytes).unwrap();
        bytes
    }

    fn gzip(content: &[u8]) -> Vec<u8> {
        all(GzEncoder::new(content, Compression::fast()))
    }

    #[test]
    fn every_spelling_of_a_coding_gives_the_page() {
        let zlib = all(ZlibEncoder::new(PAGE, Compression::fast()));
        for (coding, body) in [
            ("GZIP", gzip(PAGE)),
            ("x-gzip", gzip(PAGE)),
            ("gzip", [gzip(&PAGE[..4]), gzip(&PAGE[4..])].concat()),
            ("gzip", [gzip(PAGE), b"\n".to_vec()].concat()),
            ("deflate, identity,gzip", gzip(&zlib)),
            ("deflate", all(DeflateEncoder::new(PAGE, Compression::fast()))),
            ("br", [b"\x8b\x05\x80", PAGE, b"\x03"].concat()),
            ("zstd", [b"\x28\xb5\x2f\xfd\x20\x0c\x61\0\0", PAGE].concat()),
            ("UTF-8", PAGE.to_vec()),
        ] {
            assert_eq!(decode(body, coding, 100), Ok((PAGE.to_vec(), false)), "{coding}");
        }
    }

    #[test]
    fn a_body_that_breaks_off_is_cut_and_one_that_never_starts_names_its_coding() {
        let whole = gzip(PAGE);
        assert_eq!(decode(whole[..whole.len() - 8].to_vec(), "gzip", 100), Ok((PAGE.to_vec(), true)));
        assert_eq!(decode(whole, "gzip", 4), Ok((PAGE[..4].to_vec(), true)));
        assert!(decode(PAGE.to_vec(), "gzip", 100).unwrap_err().message().contains("coding \"gzip\""));
    }
}
