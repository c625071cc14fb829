use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::scorecard::SavedScorecard;
use crate::{
    Assessment, CheckId, ClosedPage, Error, ErrorKind, Model, ProductCount, SampledPage, Scorecard, Sector,
};

const SCHEMA_VERSION: u32 = 1;

/// One site's scorecard with what it rests on. It serialises as `agentready scan --format json`.
///
/// Loading a saved report computes the scorecard again from its checks, and fails when the saved score
/// is not the one that they give.
///
/// ```
/// use agentready_score::{Assessment, CheckResult, Model, Outcome, Report, Sector};
///
/// let assessment = Assessment::new("https://shop.example/")
///     .with_result(CheckResult::new("store.price_match", Outcome::Failed));
/// let report = Report::new(&Model::v1(Sector::Store), assessment)?;
///
/// // Too little was measured for a score, yet the blocker is known.
/// assert_eq!(report.scorecard().score(), None);
/// assert_eq!(report.scorecard().blockers(), ["store.price_match"]);
/// # Ok::<(), agentready_score::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(try_from = "SavedReport")]
pub struct Report {
    #[serde(flatten)]
    subject: Subject,
    #[serde(flatten)]
    scorecard: Scorecard,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
struct Subject {
    schema_version: u32,
    url: String,
    /// An RFC 3339 time.
    scanned_at: Option<String>,
    sector: Sector,
    sector_reason: Option<String>,
    /// The name of the model that gave the weights.
    model: String,
    /// The version of the code that judged the pages.
    engine_version: Option<String>,
    pages: Vec<SampledPage>,
    closed: Vec<ClosedPage>,
    /// How much of the catalogue the score rests on. Absent when no product was read.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    products: Option<ProductCount>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
struct SavedReport {
    #[serde(flatten)]
    subject: Subject,
    #[serde(flatten)]
    scorecard: SavedScorecard,
}

impl Report {
    /// Scores an assessment. Fails as [`score`](crate::score) does, and when it was made for another sector.
    pub fn new(model: &Model, assessment: Assessment) -> Result<Self, Error> {
        if let Some(sector) = assessment.sector().filter(|&sector| sector != model.sector()) {
            let message =
                format!("the assessment is of a {sector}, but the model scores a {}", model.sector());
            return Err(Error::new(ErrorKind::WrongSector, message));
        }
        let subject = Subject {
            schema_version: SCHEMA_VERSION,
            url: assessment.url().to_owned(),
            scanned_at: assessment.scanned_at().map(str::to_owned),
            sector: model.sector(),
            sector_reason: assessment.sector_reason().map(str::to_owned),
            model: model.name().to_owned(),
            engine_version: assessment.engine_version().map(str::to_owned),
            pages: assessment.pages().to_vec(),
            closed: assessment.closed().to_vec(),
            products: assessment.products(),
        };
        Ok(Self { subject, scorecard: crate::score(model, assessment.results())? })
    }

    /// The score, blockers, priorities and every check.
    pub fn scorecard(&self) -> &Scorecard {
        &self.scorecard
    }

    /// The site's address.
    pub fn url(&self) -> &str {
        &self.subject.url
    }

    /// When the site was read, as an RFC 3339 time.
    pub fn scanned_at(&self) -> Option<&str> {
        self.subject.scanned_at.as_deref()
    }

    /// When the site was read, unless [`scanned_at`](Self::scanned_at) is missing or no RFC 3339 time.
    pub fn time(&self) -> Option<std::time::SystemTime> {
        self.scanned_at()?.parse::<jiff::Timestamp>().ok()?.try_into().ok()
    }

    /// The kind of site that it was scored as.
    pub fn sector(&self) -> Sector {
        self.subject.sector
    }

    /// What decided the sector.
    pub fn sector_reason(&self) -> Option<&str> {
        self.subject.sector_reason.as_deref()
    }

    /// The name of the model that gave the weights.
    pub fn model_name(&self) -> &str {
        &self.subject.model
    }

    /// The version of the code that judged the pages.
    pub fn engine_version(&self) -> Option<&str> {
        self.subject.engine_version.as_deref()
    }

    /// The pages that were read.
    pub fn pages(&self) -> &[SampledPage] {
        &self.subject.pages
    }

    /// The pages that could not be read.
    pub fn closed(&self) -> &[ClosedPage] {
        &self.subject.closed
    }

    /// How much of the catalogue the score rests on, if any product was read.
    pub fn products(&self) -> Option<ProductCount> {
        self.subject.products
    }

    /// Fails unless both were scored under one model: the same name, checks and weights, in any sector.
    pub fn ensure_same_model(&self, other: &Self) -> Result<(), Error> {
        let (name, other_name) = (self.model_name(), other.model_name());
        let message = if name != other_name {
            format!("one report is scored under model {name}, and the other under model {other_name}")
        } else if self.terms() != other.terms() {
            format!("the checks or weights of model {name} have changed from one report to the other")
        } else {
            return Ok(());
        };
        Err(Error::new(ErrorKind::NotComparable, message))
    }

    /// All that a model contributes to a score.
    fn terms(&self) -> (u64, BTreeMap<&CheckId, (u32, bool)>) {
        let checks =
            self.scorecard.checks().iter().map(|check| (check.id(), (check.weight(), check.is_critical())));
        (self.scorecard.minimum_weight(), checks.collect())
    }
}

impl TryFrom<SavedReport> for Report {
    type Error = Error;

    fn try_from(saved: SavedReport) -> Result<Self, Error> {
        let invalid = |message: String| Error::new(ErrorKind::InvalidReport, message);
        let version = saved.subject.schema_version;
        if version != SCHEMA_VERSION {
            return Err(invalid(format!(
                "schema_version is {version}, but this release reads {SCHEMA_VERSION}"
            )));
        }
        Ok(Self { subject: saved.subject, scorecard: saved.scorecard.try_into()? })
    }
}
