//! What a scan gathered.

mod archive;
mod files;
mod held;
pub(crate) mod size;
mod stored;

use std::time::SystemTime;

use agentready_model::Sector;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use url::Url;

use crate::http::address::parse_address;
use crate::{Error, ErrorKind, FetchFailure, Response, Role};

pub(crate) use archive::{Archive, Asker, Trail, sibling};
pub use held::EvidenceBuilder;

/// Everything that a scan read, with its time. It is all that [`evaluate`](crate::evaluate()) looks at, so saved evidence gives
/// the same report offline. It holds no request headers and no cookie's value.
///
/// ```
/// use std::time::SystemTime;
/// use agentready_checks::{Evidence, Response, evaluate};
/// use agentready_model::Model;
///
/// let evidence = Evidence::builder("https://shop.example", SystemTime::now())?
///     .with_page("https://shop.example/", Response::new(200, "<h1>Fernwood Tea</h1>"))?
///     .build();
/// let replayed = Evidence::from_json(evidence.to_json())?;
/// assert_eq!((replayed.url(), replayed.time()), ("https://shop.example/", evidence.time()));
/// assert!(replayed.failure().is_none());
///
/// let model = Model::v1(evidence.sector());
/// assert_eq!(evaluate(&model, &replayed), evaluate(&model, &evidence));
/// # Ok::<(), agentready_checks::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Evidence {
    pub(crate) url: Url,
    pub(crate) time: Timestamp,
    pub(crate) sector: Sector,
    pub(crate) sector_reason: String,
    /// The home page comes first. An address with several roles comes once for each.
    pub(crate) pages: Vec<(Url, Role)>,
    pub(crate) probes: Vec<Probe>,
    pub(crate) archive: Archive,
    /// How many products the builder was given, of which it kept a sample.
    pub(crate) held_products: Option<usize>,
}

/// A request for something other than a page to read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Probe {
    pub purpose: Purpose,
    pub url: Url,
    pub asker: Asker,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(rename = "ProbePurpose"))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Purpose {
    Sitemap,
    /// A made-up path.
    MissingPage,
    /// The home page over `http` when it is served over `https`, and the other way round.
    OtherScheme,
    /// A page that was read, asked for as a browser.
    Control,
    /// The home page, asked for under an AI agent's name.
    AgentName,
    LlmsTxt,
    Markdown,
    /// A protocol's profile, card or catalog.
    Interface,
    /// A platform's public list of products.
    Catalogue,
}

impl Evidence {
    /// Starts evidence for the site at `url` from pages that you already hold, read at `time`.
    pub fn builder(url: &str, time: SystemTime) -> Result<EvidenceBuilder, Error> {
        EvidenceBuilder::new(url, time)
    }

    /// Opens saved evidence. Fails on any other document, and on one that a later release wrote in a newer
    /// format.
    pub fn from_json(json: impl AsRef<[u8]>) -> Result<Self, Error> {
        stored::read(json.as_ref())
    }

    /// The evidence as a document that every later release opens.
    pub fn to_json(&self) -> String {
        stored::write(self)
    }

    /// The address that the scan was given.
    pub fn url(&self) -> &str {
        self.url.as_str()
    }

    /// When the site was read, to the second.
    pub fn time(&self) -> SystemTime {
        SystemTime::try_from(self.time).unwrap_or(SystemTime::UNIX_EPOCH)
    }

    /// The sector that was chosen or detected.
    pub fn sector(&self) -> Sector {
        self.sector
    }

    /// What the scanner got for `url`, after its redirects. [`Assessment::pages`](crate::Assessment::pages) lists the pages read.
    pub fn response(&self, url: &str) -> Option<&Response> {
        self.archive.open(&parse_address(url).ok()?).response()
    }

    /// Why the host could not be reached, when no request at all got a response.
    pub fn failure(&self) -> Option<&FetchFailure> {
        let reached = self.archive.iter().any(|(.., exchange)| exchange.answer.is_ok());
        self.archive.open(&self.url).failure().filter(|_| !reached)
    }
}

/// The time to the second, which is how evidence saves it.
pub(crate) fn timestamp(time: SystemTime) -> Result<Timestamp, Error> {
    let seconds = Timestamp::try_from(time).and_then(|time| Timestamp::from_second(time.as_second()));
    seconds.map_err(|_| Error::new(ErrorKind::InvalidTime, "the time is outside the years -9999 to 9999"))
}
