use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::{RequestAddress, v1};

const CENTS_PER_AGENT: u64 = 20;

/// What a scan was asked to do. Equal requests have one address, whenever they are made.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct ScanRequest {
    url: String,
    task: String,
    agents: BTreeSet<String>,
    options: BTreeMap<String, String>,
    engine_version: String,
}

impl ScanRequest {
    /// A request with no model and no options. The URL is taken as written, so normalise it first.
    pub fn new(url: impl Into<String>, task: impl Into<String>, engine_version: impl Into<String>) -> Self {
        Self {
            url: url.into(),
            task: task.into(),
            agents: BTreeSet::new(),
            options: BTreeMap::new(),
            engine_version: engine_version.into(),
        }
    }

    /// Adds a model that the scan calls. One named twice counts once.
    #[must_use]
    pub fn with_agent(mut self, agent: impl Into<String>) -> Self {
        self.agents.insert(agent.into());
        self
    }

    /// Adds a setting that can change the result. It is published, so it must hold no secret.
    #[must_use]
    pub fn with_option(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.options.insert(name.into(), value.into());
        self
    }

    /// The page to scan.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// What an agent should achieve there, such as `reach-checkout`.
    pub fn task(&self) -> &str {
        &self.task
    }

    /// The version of the scanner.
    pub fn engine_version(&self) -> &str {
        &self.engine_version
    }

    /// The distinct models, sorted.
    pub fn agents(&self) -> impl Iterator<Item = &str> {
        self.agents.iter().map(String::as_str)
    }

    /// The settings, sorted by name.
    pub fn options(&self) -> impl Iterator<Item = (&str, &str)> {
        self.options.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// The bytes that [`address`](Self::address) hashes.
    pub fn canonical_bytes(&self) -> Vec<u8> {
        v1::request_bytes(self)
    }

    /// The key of the scan cache.
    pub fn address(&self) -> RequestAddress {
        RequestAddress::of(&self.canonical_bytes())
    }

    /// What one answer from the cache saves: 20 cents for each distinct model.
    pub fn cents_saved_per_hit(&self) -> u64 {
        CENTS_PER_AGENT * self.agents.len() as u64
    }
}
