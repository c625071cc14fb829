//! An agent's published keys: a JSON Web Key Set.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use ed25519_dalek::VerifyingKey;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::{Error, ErrorKind};

const MAX_KEYS: usize = 1000;

/// The Ed25519 keys that an agent publishes at [`Directory::PATH`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Directory {
    pub(crate) keys: Vec<PublicKey>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PublicKey {
    pub key: VerifyingKey,
    /// The thumbprint of RFC 7638. A `kid` in the file is not trusted to be that.
    pub id: String,
    not_before: Option<i64>,
    expires: Option<i64>,
}

impl Directory {
    /// Where a host publishes its directory.
    pub const PATH: &str = "/.well-known/http-message-signatures-directory";
    /// The `Content-Type` to serve it with.
    pub const MEDIA_TYPE: &str = "application/http-message-signatures-directory+json";

    /// Reads `{"keys": [...]}`. Keys of other kinds than Ed25519 are passed over.
    pub fn parse(json: &str) -> Result<Self, Error> {
        let document: Value = serde_json::from_str(json).map_err(invalid)?;
        let entries = document["keys"].as_array().ok_or_else(|| invalid("it has no list of \"keys\""))?;
        if entries.len() > MAX_KEYS {
            return Err(invalid(format!("it has more than the limit of {MAX_KEYS} keys")));
        }
        let read = |entry: &Value| {
            let key = key_bytes(&entry["x"]).and_then(|bytes| VerifyingKey::from_bytes(&bytes).ok());
            let key = key.ok_or_else(|| invalid("the \"x\" of a key is not an Ed25519 public key"))?;
            Ok(PublicKey {
                not_before: seconds(&entry["nbf"]),
                expires: seconds(&entry["exp"]),
                ..key.into()
            })
        };
        Ok(Self {
            keys: entries.iter().filter(|entry| is_ed25519(entry)).map(read).collect::<Result<_, _>>()?,
        })
    }

    /// The thumbprint of each key, which a signature gives as its `keyid`.
    pub fn key_ids(&self) -> impl ExactSizeIterator<Item = &str> {
        self.keys.iter().map(|key| key.id.as_str())
    }

    /// The document to publish.
    pub fn to_json(&self) -> String {
        format!("{:#}\n", json!({ "keys": self.keys.iter().map(PublicKey::to_jwk).collect::<Vec<_>>() }))
    }
}

impl From<VerifyingKey> for PublicKey {
    fn from(key: VerifyingKey) -> Self {
        let members =
            format!(r#"{{"crv":"Ed25519","kty":"OKP","x":"{}"}}"#, BASE64_URL_SAFE_NO_PAD.encode(key));
        Self {
            key,
            id: BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(members)),
            not_before: None,
            expires: None,
        }
    }
}

impl PublicKey {
    pub fn is_valid_at(&self, time: i64) -> bool {
        self.not_before.is_none_or(|start| start <= time) && self.expires.is_none_or(|end| time <= end)
    }

    pub fn to_jwk(&self) -> Value {
        let x = BASE64_URL_SAFE_NO_PAD.encode(self.key);
        let mut jwk = json!({ "kty": "OKP", "crv": "Ed25519", "kid": self.id, "x": x, "use": "sig" });
        for (name, time) in [("nbf", self.not_before), ("exp", self.expires)] {
            if let Some(time) = time {
                jwk[name] = time.into();
            }
        }
        jwk
    }
}

pub(crate) fn is_ed25519(jwk: &Value) -> bool {
    jwk["kty"] == "OKP" && jwk["crv"] == "Ed25519"
}

pub(crate) fn key_bytes(member: &Value) -> Option<[u8; 32]> {
    BASE64_URL_SAFE_NO_PAD.decode(member.as_str()?.trim_end_matches('=')).ok()?.try_into().ok()
}

/// Some directories give milliseconds. As seconds, such a number would lie past the year 5000.
fn seconds(time: &Value) -> Option<i64> {
    time.as_f64().map(|time| if time > 1e11 { time / 1000.0 } else { time } as i64)
}

fn invalid(cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::InvalidDirectory, format!("not a key directory: {cause}"))
}
