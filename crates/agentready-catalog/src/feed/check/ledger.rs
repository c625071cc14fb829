//! Counts every finding and every item that was not compared, and lists them up to a limit.

use std::borrow::Cow;
use std::collections::BTreeMap;

use crate::feed::finding::shortened;
use crate::feed::{Code, FeedItem, Finding, FindingCount, NotCompared, Obstacle, ObstacleCount, Severity};

/// Of each kind this many are listed even past the limit, so that a common fault cannot hide a rare one.
const ALWAYS_LISTED: u64 = 100;

type Kind = (Code, Severity, Option<Cow<'static, str>>);

#[derive(Debug)]
pub struct Ledger {
    max_listed: usize,
    kinds: BTreeMap<Kind, u64>,
    obstacles: BTreeMap<Obstacle, u64>,
    pub findings: Vec<Finding>,
    pub not_compared: Vec<NotCompared>,
}

impl Ledger {
    pub fn new(max_listed: usize) -> Self {
        let (kinds, obstacles) = Default::default();
        Self { max_listed, kinds, obstacles, findings: Vec::new(), not_compared: Vec::new() }
    }

    pub fn add(&mut self, mut finding: Finding, source: Option<&str>) {
        let count = self.kinds.entry(kind_of(&finding)).or_default();
        *count += 1;
        if self.findings.len() < self.max_listed || *count <= ALWAYS_LISTED {
            finding.source = source.map(Into::into);
            self.findings.push(finding);
        }
    }

    pub fn pass_over(&mut self, item: &FeedItem, reason: Obstacle, detail: Option<&str>) {
        if self.count(reason, 1) <= ALWAYS_LISTED || self.not_compared.len() < self.max_listed {
            let (id, url) = (item.id().map(|id| shortened(id).into()), item.link.clone());
            let detail = detail.map(str::to_owned);
            self.not_compared.push(NotCompared { item: id, line: item.line, url, reason, detail });
        }
    }

    /// Adds to an obstacle's count, and gives the sum.
    pub fn count(&mut self, reason: Obstacle, items: u64) -> u64 {
        let count = self.obstacles.entry(reason).or_default();
        *count += items;
        *count
    }

    pub fn sort(&mut self) {
        self.findings.sort_by_cached_key(kind_of);
    }

    pub fn finding_counts(&self) -> Vec<FindingCount> {
        let row = |((code, severity, field), count): (&Kind, &u64)| FindingCount {
            code: *code,
            field: field.as_deref().map(str::to_owned),
            severity: *severity,
            count: *count,
        };
        self.kinds.iter().map(row).collect()
    }

    pub fn obstacle_counts(&self) -> Vec<ObstacleCount> {
        self.obstacles.iter().map(|(&reason, &count)| ObstacleCount { reason, count }).collect()
    }
}

fn kind_of(finding: &Finding) -> Kind {
    (finding.code(), finding.severity(), finding.field.clone())
}
