//! The result of a scan: what was published, or why nothing was.

use agentglass_ax::{
    CacheCounters, Finding, Patch, RequestAddress, ScanAddress, ScanRecord, ScanRequest, Score, decode_base64,
};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::SCHEMA_VERSION;

/// The result of a scan, as `agentready ax scan --format json` prints it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct ScanReport {
    #[serde(flatten)]
    score: Scored,
    url: String,
    task: String,
    agents: Vec<String>,
    /// Why there is no score, such as `challenge`, `refusal`, `not_found` or `not_loaded`.
    reason: Option<String>,
    address: Option<ScanAddress>,
    request_address: RequestAddress,
    /// Unix seconds.
    completed_at: Option<u64>,
    /// Whether the store answered, with no request to the site.
    cached: bool,
    /// What this answer saved.
    cents_saved: u64,
    cache_hits_count: u64,
    /// What all repeats of this scan have saved.
    agent_cents_saved: u64,
    /// What could not be checked, and other remarks. They are not part of the address.
    notes: Vec<String>,
    findings: Vec<Finding>,
    patches: Vec<Patch>,
    #[serde(rename = "canonical_base64", serialize_with = "write_record", deserialize_with = "read_record")]
    #[cfg_attr(feature = "schemars", schemars(with = "Option<String>"))]
    record: Option<ScanRecord>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(untagged)]
enum Scored {
    Yes(Score),
    No { schema_version: u32, ax: (), ax_exact: (), hallucination_rate: (), hallucination_summary: () },
}

fn write_record<S: Serializer>(record: &Option<ScanRecord>, serializer: S) -> Result<S::Ok, S::Error> {
    record.as_ref().map(ScanRecord::canonical_base64).serialize(serializer)
}

fn read_record<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<ScanRecord>, D::Error> {
    let read = |base64: String| ScanRecord::from_canonical_bytes(&decode_base64(&base64)?);
    Option::deserialize(deserializer)?.map(read).transpose().map_err(de::Error::custom)
}

impl ScanReport {
    fn empty(request: &ScanRequest, notes: Vec<String>) -> Self {
        Self {
            score: Scored::No {
                schema_version: SCHEMA_VERSION,
                ax: (),
                ax_exact: (),
                hallucination_rate: (),
                hallucination_summary: (),
            },
            url: request.url().to_owned(),
            task: request.task().to_owned(),
            agents: request.agents().map(str::to_owned).collect(),
            reason: None,
            address: None,
            request_address: request.address(),
            completed_at: None,
            cached: false,
            cents_saved: 0,
            cache_hits_count: 0,
            agent_cents_saved: 0,
            notes,
            findings: Vec::new(),
            patches: Vec::new(),
            record: None,
        }
    }

    pub(crate) fn unscored(request: &ScanRequest, reason: String, detail: String) -> Self {
        Self { reason: Some(reason), ..Self::empty(request, vec![detail]) }
    }

    pub(crate) fn scored(record: ScanRecord, notes: Vec<String>, counters: CacheCounters) -> Self {
        let empty = Self::empty(record.request(), notes);
        Self {
            score: Scored::Yes(record.score()),
            address: Some(record.address()),
            completed_at: Some(record.completed_at()),
            cache_hits_count: counters.cache_hits_count(),
            agent_cents_saved: counters.agent_cents_saved(),
            findings: record.findings().findings().to_vec(),
            patches: record.findings().patches().to_vec(),
            record: Some(record),
            ..empty
        }
    }

    pub(crate) fn into_cache_hit(self) -> Self {
        let cents_saved = self.record.as_ref().map_or(0, |record| record.request().cents_saved_per_hit());
        Self { cached: true, cents_saved, ..self }
    }

    /// The AX and its breakdown. There is none for a challenge or a page that did not load.
    pub fn score(&self) -> Option<&Score> {
        match &self.score {
            Scored::Yes(score) => Some(score),
            Scored::No { .. } => None,
        }
    }

    /// The page, in its normal spelling.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// Why there is no score, such as `challenge`, `refusal`, `not_found` or `not_loaded`.
    pub fn reason(&self) -> Option<&str> {
        self.reason.as_deref()
    }

    /// What was published, with its address and bytes. A scan without a score is not.
    pub fn record(&self) -> Option<&ScanRecord> {
        self.record.as_ref()
    }

    /// Every finding, vetoed ones included, in the order of their ids.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// Every patch that was written, verified or not.
    pub fn patches(&self) -> &[Patch] {
        &self.patches
    }

    /// What could not be checked, and other remarks.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Whether the store answered, with no request to the site.
    pub fn is_cached(&self) -> bool {
        self.cached
    }

    /// What this answer saved.
    pub fn cents_saved(&self) -> u64 {
        self.cents_saved
    }

    /// What all repeats of this scan have saved.
    pub fn counters(&self) -> CacheCounters {
        CacheCounters::new(self.cache_hits_count, self.agent_cents_saved)
    }
}
