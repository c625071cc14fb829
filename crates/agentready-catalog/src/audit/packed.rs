//! Bytes that are kept compressed until a report needs them.

use std::io::Read;
use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::gzip;

/// Nothing larger is ever packed, so a tally that unpacks to more is forged.
const MAX_BYTES: u64 = 64 << 20;

/// Gzip, which a tally holds as base64.
#[derive(Clone, Debug, Default)]
pub(crate) struct Packed(Arc<[u8]>);

impl Packed {
    pub fn new(plain: &[u8]) -> Self {
        Self(gzip::pack(plain).into())
    }

    /// `None` when the bytes are damaged.
    pub fn unpack(&self) -> Option<Vec<u8>> {
        let mut plain = Vec::with_capacity(4 * self.0.len());
        gzip::unpack(Arc::clone(&self.0), |bytes| bytes.take(MAX_BYTES).read_to_end(&mut plain)).ok()?;
        Some(plain)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bytes_that_do_not_shrink_come_back_whole() {
        let noise = std::iter::successors(Some(1_u32), |last| {
            Some(last.wrapping_mul(1_664_525).wrapping_add(1_013_904_223))
        });
        let noise: Vec<u8> = noise.map(|number| number.to_be_bytes()[0]).take(200_000).collect();
        for length in [0, 1, 100, noise.len()] {
            assert_eq!(Packed::new(&noise[..length]).unpack().unwrap(), noise[..length]);
        }
    }
}
