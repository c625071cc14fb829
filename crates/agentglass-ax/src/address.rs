use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use sha2::{Digest, Sha256};

use crate::error::quoted;
use crate::{Error, ErrorKind};

const PREFIX: &str = "sha256:";

fn parse_digest(text: &str) -> Result<[u8; 32], Error> {
    let mut digest = [0; 32];
    let digits = text.trim().to_ascii_lowercase();
    match digits.strip_prefix(PREFIX).map(|digits| hex::decode_to_slice(digits, &mut digest)) {
        Some(Ok(())) => Ok(digest),
        None if hex::decode_to_slice(&digits, &mut digest).is_ok() => Err(Error::new(
            ErrorKind::MalformedAddress,
            format!("malformed address: put {PREFIX} in front of the digits"),
        )),
        _ => Err(Error::new(
            ErrorKind::MalformedAddress,
            format!("malformed address {}, expected {PREFIX} and 64 hexadecimal digits", quoted(text)),
        )),
    }
}

macro_rules! address {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        ///
        /// It prints, parses and serialises as `sha256:` and 64 hexadecimal digits.
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name([u8; 32]);

        impl $name {
            pub(crate) fn of(bytes: &[u8]) -> Self {
                Self(Sha256::digest(bytes).into())
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{PREFIX}{}", hex::encode(self.0))
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}({self})", stringify!($name))
            }
        }

        impl FromStr for $name {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self, Error> {
                parse_digest(text).map(Self)
            }
        }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
            }
        }

        #[cfg(feature = "schemars")]
        impl schemars::JsonSchema for $name {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!({"type": "string", "pattern": "^sha256:[0-9a-f]{64}$"})
            }
        }
    };
}

address! {
    /// Names what was asked, without a time. It is the key of the scan cache.
    RequestAddress
}

address! {
    /// Names one completed scan: its request, findings, patches, score and time.
    ScanAddress
}

address! {
    /// Names one entry of the audit feed, and through it every entry before.
    EntryHash
}
