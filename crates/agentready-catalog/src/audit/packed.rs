//! Bytes that are kept compressed until a report needs them.

use std::io::{Read, Write};
use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::bufread::GzDecoder;
use flate2::write::GzEncoder;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Nothing larger is ever packed, so a tally that unpacks to more is forged.
const MAX_BYTES: u64 = 64 << 20;

/// Gzip, which a tally holds as base64.
#[derive(Clone, Debug, Default)]
pub(crate) struct Packed(Arc<[u8]>);

impl Packed {
    pub fn new(plain: &[u8]) -> Self {
        let mut encoder = GzEncoder::new(Vec::with_capacity(plain.len() / 3), Compression::new(2));
        // Writing to memory cannot fail.
        Self(encoder.write_all(plain).and_then(|()| encoder.finish()).unwrap_or_default().into())
    }

    /// `None` when the bytes are damaged.
    pub fn unpack(&self) -> Option<Vec<u8>> {
        let mut plain = Vec::with_capacity(4 * self.0.len());
        GzDecoder::new(&self.0[..]).take(MAX_BYTES).read_to_end(&mut plain).ok().map(|_| plain)
    }
}

impl Serialize for Packed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&BASE64_STANDARD.encode(&self.0))
    }
}

impl<'de> Deserialize<'de> for Packed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes = BASE64_STANDARD.decode(String::deserialize(deserializer)?).ok();
        let packed = bytes.map(|bytes| Self(bytes.into())).filter(|packed| packed.unpack().is_some());
        packed.ok_or_else(|| serde::de::Error::custom("a packed value is damaged"))
    }
}
