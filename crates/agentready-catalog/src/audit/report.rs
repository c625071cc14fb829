//! What an audit found, as `agentready audit` prints it.

use std::cmp::Reverse;
use std::sync::Arc;

use agentready_checks::Availability;
use agentready_model::{CheckId, Reason, Status};
use agentready_score::Report;
use serde::{Deserialize, Serialize};

use crate::Damage;

const SCHEMA_VERSION: u32 = 1;

/// The findings of an [`Audit`](crate::Audit), a report for each site.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct AuditReport {
    #[serde(deserialize_with = "crate::version::known::<SCHEMA_VERSION, _>")]
    #[cfg_attr(feature = "schemars", schemars(with = "u32"))]
    schema_version: u32,
    /// The largest catalogue comes first.
    sites: Vec<SiteReport>,
    /// The records of archives that could not be read.
    damaged: Vec<Damage>,
}

impl AuditReport {
    pub(super) fn new(mut sites: Vec<SiteReport>, damaged: Vec<Damage>) -> Self {
        sites.sort_by_cached_key(|site| {
            (Reverse((site.pages.products, site.pages.read)), site.origin.clone())
        });
        Self { schema_version: SCHEMA_VERSION, sites, damaged }
    }

    /// A report for each site, the largest catalogue first.
    pub fn sites(&self) -> &[SiteReport] {
        &self.sites
    }

    /// The records of archives that could not be read.
    pub fn damaged(&self) -> &[Damage] {
        &self.damaged
    }
}

/// One site's score over every page, its findings and its products.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct SiteReport {
    pub(super) origin: String,
    pub(super) report: Report,
    pub(super) pages: PageCounts,
    /// Why pages were left out, each cause with its count.
    pub(super) notes: Vec<String>,
    /// The worst comes first.
    pub(super) findings: Vec<Finding>,
    pub(super) products: Vec<Product>,
}

impl SiteReport {
    /// Such as `https://shop.example`.
    pub fn origin(&self) -> &str {
        &self.origin
    }

    /// The score and the checks, as a scan gives them but judged over every page.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// How many pages were read.
    pub fn pages(&self) -> PageCounts {
        self.pages
    }

    /// Why pages were left out or could not be read, for a person.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// What is wrong and where, the worst first.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// Each product once, by address. One that was not read is here when it was requested or has a finding.
    pub fn products(&self) -> &[Product] {
        &self.products
    }
}

/// How much of a site an audit covers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct PageCounts {
    pub(super) read: usize,
    pub(super) products: usize,
    pub(super) unreadable: usize,
    pub(super) left_out: usize,
}

impl PageCounts {
    /// The addresses that gave a page.
    pub fn read(self) -> usize {
        self.read
    }

    /// The products among them, each counted once.
    pub fn products(self) -> usize {
        self.products
    }

    /// The addresses that gave an error, a challenge or no response.
    pub fn unreadable(self) -> usize {
        self.unreadable
    }

    /// The addresses that a sitemap or the crawl names and that were not requested.
    pub fn left_out(self) -> usize {
        self.left_out
    }
}

/// The pages on which one check lost credit for one reason.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Finding {
    /// A check of the model, or one that starts with `catalog.` and does not count towards the score.
    pub(super) check: CheckId,
    pub(super) reason: Reason,
    pub(super) status: Status,
    /// The check is critical, and failed on these pages.
    pub(super) blocker: bool,
    pub(super) count: usize,
    pub(super) message: String,
    pub(super) fix: Option<String>,
    /// What was seen on the first example.
    pub(super) detail: Option<String>,
    /// The first few of `urls`.
    pub(super) examples: Vec<Arc<str>>,
    pub(super) urls: Vec<Arc<str>>,
}

impl Finding {
    /// A check of the model, or one that starts with `catalog.` and does not count towards the score.
    pub fn check(&self) -> &CheckId {
        &self.check
    }

    /// Why it lost credit.
    pub fn reason(&self) -> &Reason {
        &self.reason
    }

    /// Failed or partly passed.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Whether the check is critical and failed on these pages.
    pub fn is_blocker(&self) -> bool {
        self.blocker
    }

    /// On how many pages.
    pub fn count(&self) -> usize {
        self.count
    }

    /// What is wrong, for a person.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What to do about it.
    pub fn fix(&self) -> Option<&str> {
        self.fix.as_deref()
    }

    /// What was seen on the first page. It may quote the site.
    pub fn detail(&self) -> Option<&str> {
        self.detail.as_deref()
    }

    /// The address of each of the pages.
    pub fn urls(&self) -> impl ExactSizeIterator<Item = &str> {
        self.urls.iter().map(|url| &**url)
    }
}

/// One product, whatever the number of its addresses.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(rename = "AuditedProduct"))]
pub struct Product {
    pub(super) url: Arc<str>,
    pub(super) aliases: Vec<Arc<str>>,
    pub(super) status: ProductStatus,
    pub(super) name: Option<Box<str>>,
    pub(super) sku: Option<Box<str>>,
    pub(super) gtin: Option<Box<str>>,
    /// A decimal string.
    pub(super) price: Option<Box<str>>,
    pub(super) currency: Option<Box<str>>,
    pub(super) availability: Option<Availability>,
    pub(super) variants: usize,
    /// Positions in the site's `findings`, so the worst comes first.
    pub(super) findings: Vec<usize>,
    /// The checks that could not be verified on its page.
    pub(super) unverified: Arc<[CheckId]>,
    /// What was seen of its worst finding, or why it could not be read.
    pub(super) detail: Option<Box<str>>,
}

impl Product {
    /// The address that speaks for it, which is the canonical one unless another was read better.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// Its other addresses.
    pub fn aliases(&self) -> impl Iterator<Item = &str> {
        self.aliases.iter().map(|url| &**url)
    }

    /// How it came out.
    pub fn status(&self) -> ProductStatus {
        self.status
    }

    /// Its name.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The shop's own code for it.
    pub fn sku(&self) -> Option<&str> {
        self.sku.as_deref()
    }

    /// A GTIN whose check digit is right.
    pub fn gtin(&self) -> Option<&str> {
        self.gtin.as_deref()
    }

    /// Its selling price as a decimal string.
    pub fn price(&self) -> Option<&str> {
        self.price.as_deref()
    }

    /// An ISO 4217 code, or the sign as written.
    pub fn currency(&self) -> Option<&str> {
        self.currency.as_deref()
    }

    /// Whether it can be bought.
    pub fn availability(&self) -> Option<Availability> {
        self.availability
    }

    /// How many variants it lists.
    pub fn variants(&self) -> usize {
        self.variants
    }

    /// Its findings, as positions in [`SiteReport::findings`]. The worst comes first.
    pub fn findings(&self) -> &[usize] {
        &self.findings
    }

    /// What was seen of its worst finding, or why it could not be read. It may quote the site.
    pub fn detail(&self) -> Option<&str> {
        self.detail.as_deref()
    }
}

/// How one product came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ProductStatus {
    /// A critical check failed on it.
    Blocked,
    /// Its page was not read.
    Unread,
    /// It has findings, none of them critical.
    Faulty,
    /// It has no finding.
    Ready,
}

impl ProductStatus {
    /// The word that JSON uses.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Blocked => "blocked",
            Self::Unread => "unread",
            Self::Faulty => "faulty",
            Self::Ready => "ready",
        }
    }
}
