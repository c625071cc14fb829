//! One site's results, with the pages that they rest on.

use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use crate::{Access, CheckResult, Reason, Role, Sector};

/// One site's check results and what they rest on, ready to be scored.
///
/// ```
/// use agentready_model::{Assessment, CheckResult, ClosedPage, Outcome, SampledPage};
///
/// let assessment = Assessment::new("https://shop.example/")
///     .with_scanned_at("2026-03-01T09:30:00Z")
///     .with_engine_version("my-crawler 2.1")
///     .with_sector_reason("listed as a shop in our catalogue")
///     .with_page(SampledPage::new("https://shop.example/mug", "product"))
///     .with_closed(ClosedPage::new("https://shop.example/cart", "challenge"))
///     .with_result(CheckResult::new("access.https", Outcome::Passed));
/// assert_eq!(assessment.closed()[0].reason(), "challenge");
/// assert_eq!(assessment.closed()[0].access(), Some(agentready_model::Access::Challenge));
/// assert_eq!(assessment.time(), Some(std::time::UNIX_EPOCH + std::time::Duration::from_secs(1_772_357_400)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Assessment {
    url: String,
    scanned_at: Option<String>,
    engine_version: Option<String>,
    sector: Option<Sector>,
    sector_reason: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    platform: Option<String>,
    #[serde(default)]
    pages: Vec<SampledPage>,
    #[serde(default)]
    closed: Vec<ClosedPage>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    products: Option<ProductCount>,
    results: Vec<CheckResult>,
}

impl Assessment {
    /// An assessment of the site at `url` with no results yet.
    pub fn new(url: impl Into<String>) -> Self {
        Self {
            url: url.into(),
            scanned_at: None,
            engine_version: None,
            sector: None,
            sector_reason: None,
            platform: None,
            pages: Vec::new(),
            closed: Vec::new(),
            products: None,
            results: Vec::new(),
        }
    }

    /// Adds a result, in place of an earlier one for the same check.
    pub fn with_result(mut self, result: CheckResult) -> Self {
        match self.results.iter_mut().find(|earlier| earlier.id() == result.id()) {
            Some(earlier) => *earlier = result,
            None => self.results.push(result),
        }
        self
    }

    /// Adds a page that was read.
    pub fn with_page(mut self, page: SampledPage) -> Self {
        self.pages.push(page);
        self
    }

    /// Adds a page that could not be read.
    pub fn with_closed(mut self, page: ClosedPage) -> Self {
        self.closed.push(page);
        self
    }

    /// Says how much of the catalogue the results rest on.
    pub fn with_products(self, products: ProductCount) -> Self {
        Self { products: Some(products), ..self }
    }

    /// How much of the catalogue the results rest on, if any product was read.
    pub fn products(&self) -> Option<ProductCount> {
        self.products
    }

    /// Sets when the site was read, as an RFC 3339 time.
    pub fn with_scanned_at(self, time: impl Into<String>) -> Self {
        Self { scanned_at: Some(time.into()), ..self }
    }

    /// Sets the version of the code that judged the pages.
    pub fn with_engine_version(self, version: impl Into<String>) -> Self {
        Self { engine_version: Some(version.into()), ..self }
    }

    /// Sets the sector that the results are for, so that no model of another sector scores them.
    pub fn with_sector(self, sector: Sector) -> Self {
        Self { sector: Some(sector), ..self }
    }

    /// Sets what decided the site's sector.
    pub fn with_sector_reason(self, reason: impl Into<String>) -> Self {
        Self { sector_reason: Some(reason.into()), ..self }
    }

    /// Names the shop system that made the site.
    pub fn with_platform(self, platform: impl Into<String>) -> Self {
        Self { platform: Some(platform.into()), ..self }
    }

    /// The shop system that made the site, such as `Shopify`.
    pub fn platform(&self) -> Option<&str> {
        self.platform.as_deref()
    }

    /// The site's address.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// When the site was read, as an RFC 3339 time.
    pub fn scanned_at(&self) -> Option<&str> {
        self.scanned_at.as_deref()
    }

    /// When the site was read, unless [`scanned_at`](Self::scanned_at) is missing or no RFC 3339 time.
    pub fn time(&self) -> Option<SystemTime> {
        self.scanned_at()?.parse::<jiff::Timestamp>().ok()?.try_into().ok()
    }

    /// The version of the code that judged the pages.
    pub fn engine_version(&self) -> Option<&str> {
        self.engine_version.as_deref()
    }

    /// The sector that the results are for, if one was set.
    pub fn sector(&self) -> Option<Sector> {
        self.sector
    }

    /// What decided the site's sector.
    pub fn sector_reason(&self) -> Option<&str> {
        self.sector_reason.as_deref()
    }

    /// The pages that were read.
    pub fn pages(&self) -> &[SampledPage] {
        &self.pages
    }

    /// The pages that could not be read.
    pub fn closed(&self) -> &[ClosedPage] {
        &self.closed
    }

    /// The check results.
    pub fn results(&self) -> &[CheckResult] {
        &self.results
    }
}

/// A page that a scan read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct SampledPage {
    url: String,
    role: String,
}

impl SampledPage {
    /// The page at `url`, read as `role`.
    pub fn new(url: impl Into<String>, role: impl Into<String>) -> Self {
        Self { url: url.into(), role: role.into() }
    }

    /// Its address.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// What it was read as, such as `home`, `product` or `cart`.
    pub fn role(&self) -> &str {
        &self.role
    }

    /// Its role as a type, unless the word is a caller's own or a later release's.
    pub fn known_role(&self) -> Option<Role> {
        self.role.parse().ok()
    }
}

/// A page that a scan wanted and could not read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct ClosedPage {
    url: String,
    reason: Reason,
}

impl ClosedPage {
    /// The page at `url`, closed for `reason`.
    pub fn new(url: impl Into<String>, reason: impl Into<Reason>) -> Self {
        Self { url: url.into(), reason: reason.into() }
    }

    /// Its address.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// What closed it, such as `challenge` or `rate_limit`.
    pub fn reason(&self) -> &Reason {
        &self.reason
    }

    /// Its reason as a type, unless the word is a caller's own or a later release's.
    pub fn access(&self) -> Option<Access> {
        self.reason.as_str().parse().ok()
    }
}

/// How many products were read, of how many.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct ProductCount {
    read: usize,
    /// An estimate, from the sitemaps or from the pages that were held.
    total: Option<usize>,
}

impl ProductCount {
    /// `read` of about `total`.
    pub fn new(read: usize, total: impl Into<Option<usize>>) -> Self {
        Self { read, total: total.into() }
    }

    /// How many products were read.
    pub fn read(self) -> usize {
        self.read
    }

    /// About how many the site has, if anything tells.
    pub fn total(self) -> Option<usize> {
        self.total
    }
}
