//! One page of an audit, as `audit --pages` writes it.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use agentready_checks::{Access, ProductReading, Role, ScoredCheck, Variant};
use agentready_model::{CheckId, Model, Sector};
use serde::{Deserialize, Serialize};

use super::{Site, SiteReport};

const SCHEMA_VERSION: u32 = 1;

/// The model that has every check of a single page.
pub(super) static PAGE_MODEL: LazyLock<Model> = LazyLock::new(|| Model::v1(Sector::Store));

/// What an audit read on one page. See [`Audit::pages`](crate::Audit::pages).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct AuditedPage {
    schema_version: u32,
    url: String,
    /// Other addresses of the same product.
    aliases: Vec<String>,
    status: Option<u16>,
    role: Role,
    access: Access,
    access_detail: Option<String>,
    product: Option<ProductReading>,
    variants: Vec<Variant>,
    checks: Vec<ScoredCheck>,
    /// The checks under which the audit lists its product, the worst first. Those of `catalog.*` need other pages.
    #[serde(default)]
    faults: Vec<CheckId>,
}

impl AuditedPage {
    /// Its address.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// The other addresses under which the same product was read.
    pub fn aliases(&self) -> &[String] {
        &self.aliases
    }

    /// The HTTP status.
    pub fn status(&self) -> Option<u16> {
        self.status
    }

    /// What it was read as.
    pub fn role(&self) -> Role {
        self.role
    }

    /// Whether it could be read, or what came in its place.
    pub fn access(&self) -> Access {
        self.access
    }

    /// Its product, with the variants.
    pub fn product(&self) -> Option<&ProductReading> {
        self.product.as_ref()
    }

    /// The checks that one page can answer.
    pub fn checks(&self) -> &[ScoredCheck] {
        &self.checks
    }
}

pub(super) fn list<'a>(site: &'a Site, report: &'a SiteReport) -> impl Iterator<Item = AuditedPage> + 'a {
    let products: HashMap<&str, _> =
        report.products().iter().map(|product| (product.url(), product)).collect();
    let aliases: HashSet<&str> = report.products().iter().flat_map(|product| product.aliases()).collect();
    site.records.iter().filter_map(move |(url, record)| {
        let page = record.page().filter(|_| !aliases.contains(&**url))?;
        let (details, product) = (page.details(), products.get(&**url).filter(|_| !record.is_missing()));
        let role = match page.role {
            Role::Other if product.is_some() => Role::Product,
            Role::Product if product.is_none() => Role::Other,
            role => role,
        };
        let reading = details.product.filter(|_| product.is_some());
        let checks = record.verdicts.iter().zip(details.notes).filter_map(|(verdict, note)| {
            Some(ScoredCheck::of(PAGE_MODEL.check(&verdict.check)?, verdict.join(url, note)))
        });
        let mut faults = Vec::new();
        for finding in
            product.iter().flat_map(|product| product.findings()).filter_map(|at| report.findings.get(*at))
        {
            if !faults.contains(&finding.check) {
                faults.push(finding.check.clone());
            }
        }
        Some(AuditedPage {
            schema_version: SCHEMA_VERSION,
            url: url.to_string(),
            aliases: product.iter().flat_map(|product| product.aliases()).map(str::to_owned).collect(),
            status: record.status,
            role,
            access: page.access,
            access_detail: details.access_detail,
            variants: reading.as_ref().map(|reading| reading.variants().to_vec()).unwrap_or_default(),
            product: reading,
            checks: checks.collect(),
            faults,
        })
    })
}
