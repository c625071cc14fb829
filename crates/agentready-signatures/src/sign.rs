//! A private key, its file, and the headers that it makes.

use std::time::SystemTime;

use base64::Engine;
use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD};
use ed25519_dalek::Signer;
use ed25519_dalek::pkcs8::DecodePrivateKey;
use serde_json::Value;
use sfv::{ListEntry, Parser};
use sha2::{Digest, Sha256};

use crate::agent::Agent;
use crate::directory::{PublicKey, is_ed25519, key_bytes};
use crate::message::Gap;
use crate::{Directory, Error, ErrorKind, Message, TAG, unix_seconds};

const SCHEMA_VERSION: u64 = 1;
/// Short, because a signature can be replayed until it expires.
const LIFETIME_SECONDS: i64 = 300;

/// A private Ed25519 key, and the agent whose directory lists it. `Debug` shows no secret.
#[derive(Clone, PartialEq, Eq)]
pub struct SigningKey {
    key: ed25519_dalek::SigningKey,
    public: PublicKey,
    agent: Option<Agent>,
}

impl SigningKey {
    /// The key for 32 secret random bytes.
    pub fn from_seed(seed: [u8; 32]) -> Self {
        let key = ed25519_dalek::SigningKey::from_bytes(&seed);
        Self { public: key.verifying_key().into(), key, agent: None }
    }

    /// Reads a JSON Web Key, as [`to_private_json`](Self::to_private_json) writes it, or PKCS #8 in PEM.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let invalid = |cause: &str| Error::new(ErrorKind::InvalidKey, format!("not a signing key: {cause}"));
        if text.trim_start().starts_with("-----") {
            let key = ed25519_dalek::SigningKey::from_pkcs8_pem(text.trim());
            let key =
                key.map_err(|_| invalid("the PEM is not a private Ed25519 key without a passphrase"))?;
            return Ok(Self::from_seed(key.to_bytes()));
        }
        let jwk: Value = serde_json::from_str(text).map_err(|_| invalid("it is neither JSON nor PEM"))?;
        if jwk.get("schema_version").is_some_and(|version| *version != SCHEMA_VERSION) {
            return Err(invalid("its schema_version is that of a later release"));
        }
        let seed = key_bytes(&jwk["d"]).filter(|_| is_ed25519(&jwk));
        let key = Self::from_seed(seed.ok_or_else(|| invalid("it has no private Ed25519 key as \"d\""))?);
        if jwk.get("x").is_some_and(|x| key_bytes(x) != Some(key.public.key.to_bytes())) {
            return Err(invalid("its public part does not belong to its private part"));
        }
        jwk["signature_agent"].as_str().into_iter().try_fold(key, Self::with_agent)
    }

    /// Names the HTTPS origin that publishes this key's directory. Without it, a site must already have the key.
    pub fn with_agent(self, address: &str) -> Result<Self, Error> {
        let message = "an agent is an HTTPS address without a password, such as https://bot.example";
        let agent =
            Agent::from_address(address).ok_or_else(|| Error::new(ErrorKind::InvalidAddress, message))?;
        Ok(Self { agent: Some(agent), ..self })
    }

    /// The address that its signatures give as `Signature-Agent`.
    pub fn agent(&self) -> Option<&str> {
        self.agent.as_ref().map(|agent| agent.address.as_str())
    }

    /// The thumbprint that its signatures give as `keyid`.
    pub fn id(&self) -> &str {
        &self.public.id
    }

    /// The public directory that lists it.
    pub fn directory(&self) -> Directory {
        Directory { keys: vec![self.public.clone()] }
    }

    /// The key with its secret part, as a JSON Web Key. Store it for its owner only.
    pub fn to_private_json(&self) -> String {
        let mut jwk = self.public.to_jwk();
        jwk["schema_version"] = SCHEMA_VERSION.into();
        jwk["d"] = BASE64_URL_SAFE_NO_PAD.encode(self.key.to_bytes()).into();
        jwk["signature_agent"] = self.agent().into();
        format!("{jwk:#}\n")
    }

    /// The headers that sign a request's host, method and path for five minutes. Sign each redirect anew.
    ///
    /// `nonce` is random bytes that are new for each request. `Signature-Agent` is written as one string, which
    /// is the form that every verifier takes.
    pub fn sign(
        &self,
        request: &Message,
        time: SystemTime,
        nonce: &[u8],
    ) -> Result<Vec<(&'static str, String)>, Error> {
        let mut headers = Vec::from_iter(self.agent().map(|agent| ("signature-agent", format!("{agent:?}"))));
        let input = format!(
            r#"("@authority" "@method" "@path"{});created={};keyid="{}";alg="ed25519";expires={};nonce="{}";tag="{TAG}""#,
            if headers.is_empty() { "" } else { r#" "signature-agent""# },
            unix_seconds(time),
            self.id(),
            unix_seconds(time).saturating_add(LIFETIME_SECONDS),
            BASE64_STANDARD.encode(nonce),
        );
        headers.extend(self.signature("sig1", &input, &request.clone().with_headers(headers.clone()))?);
        Ok(headers)
    }

    /// The headers with which `host` serves the directory `body`, to prove that it holds this key.
    pub fn sign_directory(
        &self,
        host: &str,
        body: &str,
        valid: std::ops::Range<SystemTime>,
    ) -> Result<Vec<(&'static str, String)>, Error> {
        let mut headers =
            vec![("content-digest", format!("sha-256=:{}:", BASE64_STANDARD.encode(Sha256::digest(body))))];
        let input = format!(
            r#"("@authority";req "content-digest");created={};expires={};keyid="{}";tag="http-message-signatures-directory""#,
            unix_seconds(valid.start),
            unix_seconds(valid.end),
            self.id(),
        );
        let message = Message::new("GET", host, Directory::PATH).with_headers(headers.clone());
        headers.extend(self.signature("binding", &input, &message)?);
        Ok(headers)
    }

    fn signature(
        &self,
        label: &str,
        input: &str,
        message: &Message,
    ) -> Result<[(&'static str, String); 2], Error> {
        let failed =
            |cause: &str| Error::new(ErrorKind::InvalidAddress, format!("cannot sign the request: {cause}"));
        let Some(ListEntry::InnerList(covered)) =
            Parser::new(input).parse::<sfv::List>().unwrap_or_default().pop()
        else {
            return Err(failed("the time is out of range"));
        };
        let base = message.base(&covered).map_err(|gap| match gap {
            Gap::Missing(part) => failed(&format!("it lacks {part}")),
            Gap::Malformed(cause) => failed(&cause),
        })?;
        let signature = BASE64_STANDARD.encode(self.key.sign(base.as_bytes()).to_bytes());
        Ok([("signature-input", format!("{label}={input}")), ("signature", format!("{label}=:{signature}:"))])
    }
}

impl std::fmt::Debug for SigningKey {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("SigningKey")
            .field("id", &self.id())
            .field("agent", &self.agent())
            .finish_non_exhaustive()
    }
}
