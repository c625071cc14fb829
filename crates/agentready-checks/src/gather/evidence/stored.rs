//! Evidence as JSON. The roles and the sector are saved with the responses, so a later release that plans
//! its scans differently still replays this one.

use std::borrow::Cow;

use agentready_model::Sector;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use url::Url;

use super::{Archive, Asker, Evidence, Probe, Purpose};
use crate::{Error, ErrorKind, FetchFailure, Response, Role};

const VERSION: u64 = 1;

/// Everything that a scan read.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
struct Document<'a> {
    schema_version: u64,
    url: String,
    /// RFC 3339.
    time: String,
    sector: Sector,
    sector_reason: String,
    /// How many products were held, when the evidence was built from held pages.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    held_products: Option<usize>,
    pages: Vec<SavedPage>,
    probes: Vec<SavedProbe>,
    exchanges: Vec<SavedExchange<'a>>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
struct SavedPage {
    url: String,
    role: Role,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
struct SavedProbe {
    url: String,
    asker: Asker,
    purpose: Purpose,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
struct SavedExchange<'a> {
    url: String,
    asker: Asker,
    answer: SavedAnswer<'a>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
enum SavedAnswer<'a> {
    Response { status: u16, headers: Vec<(String, String)>, truncated: bool, body: SavedBody<'a> },
    Failure(FetchFailure),
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
enum SavedBody<'a> {
    Text(Cow<'a, str>),
    Base64(String),
}

pub(super) fn write(evidence: &Evidence) -> String {
    // Strings, numbers and lists cannot fail to serialise.
    serde_json::to_string_pretty(evidence).unwrap_or_default() + "\n"
}

pub(super) fn read(json: &[u8]) -> Result<Evidence, Error> {
    #[derive(Deserialize)]
    struct Header {
        schema_version: u64,
    }
    crate::http::decode::ensure_text(json).map_err(invalid)?;
    let json = crate::http::decode::utf8_bytes(json);
    // The version comes first, because a newer document may have another shape.
    check_version(serde_json::from_slice::<Header>(&json).map_err(invalid)?.schema_version)?;
    serde_json::from_slice::<Document>(&json).map_err(invalid)?.into_evidence()
}

fn check_version(version: u64) -> Result<(), Error> {
    if version == VERSION {
        return Ok(());
    }
    let message =
        format!("the evidence has schema_version {version}, and this release reads version {VERSION}");
    Err(Error::new(ErrorKind::UnsupportedVersion, message))
}

fn invalid(cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::InvalidEvidence, format!("not saved evidence: {cause}"))
}

fn url(text: &str) -> Result<Url, Error> {
    Url::parse(text).map_err(|cause| invalid(format_args!("{text:?}: {cause}")))
}

impl<'a> Document<'a> {
    fn of(evidence: &'a Evidence) -> Self {
        let probe = |probe: &Probe| SavedProbe {
            url: probe.url.to_string(),
            asker: probe.asker.clone(),
            purpose: probe.purpose,
        };
        let exchanges = evidence.archive.iter().map(|(url, asker, exchange)| SavedExchange {
            url: url.to_string(),
            asker: asker.clone(),
            answer: SavedAnswer::of(&exchange.answer),
        });
        Self {
            schema_version: VERSION,
            url: evidence.url.to_string(),
            time: evidence.time.to_string(),
            sector: evidence.sector,
            sector_reason: evidence.sector_reason.clone(),
            held_products: evidence.held_products,
            pages: evidence
                .pages
                .iter()
                .map(|(url, role)| SavedPage { url: url.to_string(), role: *role })
                .collect(),
            probes: evidence.probes.iter().map(probe).collect(),
            exchanges: exchanges.collect(),
        }
    }

    fn into_evidence(self) -> Result<Evidence, Error> {
        check_version(self.schema_version)?;
        let mut archive = Archive::default();
        for exchange in self.exchanges {
            archive.insert(url(&exchange.url)?, exchange.asker, exchange.answer.into_answer()?);
        }
        let page = |page: SavedPage| Ok((url(&page.url)?, page.role));
        let probe = |saved: SavedProbe| {
            Ok(Probe { purpose: saved.purpose, url: url(&saved.url)?, asker: saved.asker })
        };
        Ok(Evidence {
            url: url(&self.url)?,
            time: self.time.parse().map_err(invalid)?,
            sector: self.sector,
            sector_reason: self.sector_reason,
            held_products: self.held_products,
            pages: self.pages.into_iter().map(page).collect::<Result<_, Error>>()?,
            probes: self.probes.into_iter().map(probe).collect::<Result<_, Error>>()?,
            archive,
        })
    }
}

impl<'a> SavedAnswer<'a> {
    fn of(answer: &'a Result<Response, FetchFailure>) -> Self {
        match answer {
            Err(failure) => Self::Failure(failure.clone()),
            Ok(response) => Self::Response {
                status: response.status(),
                headers: response
                    .headers()
                    .map(|(name, value)| (name.to_owned(), value.to_owned()))
                    .collect(),
                truncated: response.is_truncated(),
                body: match std::str::from_utf8(response.body()) {
                    Ok(text) => SavedBody::Text(text.into()),
                    Err(_) => SavedBody::Base64(BASE64_STANDARD.encode(response.body())),
                },
            },
        }
    }

    fn into_answer(self) -> Result<Result<Response, FetchFailure>, Error> {
        match self {
            Self::Failure(failure) => Ok(Err(failure)),
            Self::Response { status, headers, truncated, body } => {
                let body = match body {
                    SavedBody::Text(text) => text.into_owned().into_bytes(),
                    SavedBody::Base64(text) => BASE64_STANDARD.decode(text).map_err(invalid)?,
                };
                Ok(Ok(Response::new(status, body).with_headers(headers).with_truncated(truncated)))
            }
        }
    }
}

impl Serialize for Evidence {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Document::of(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Evidence {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Document::deserialize(deserializer)?.into_evidence().map_err(serde::de::Error::custom)
    }
}

#[cfg(feature = "schemars")]
impl schemars::JsonSchema for Evidence {
    fn schema_name() -> Cow<'static, str> {
        "Evidence".into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        Document::json_schema(generator)
    }
}
