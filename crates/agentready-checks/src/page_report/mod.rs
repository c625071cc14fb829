//! One page read alone: its facts, and the checks that need no other page.

#[cfg(feature = "fitting")]
pub mod fitting;
mod parsed;

use std::sync::{Arc, LazyLock};
use std::time::SystemTime;

use agentready_model::{Access, Check, CheckResult, Model, Outcome, Reason, ScoredCheck, Sector};
use serde::{Deserialize, Serialize};
use url::Url;

use crate::gather::evidence::timestamp;
use crate::gather::site::{Site, Visit};
use crate::http::Closed;
use crate::read::Page;
use crate::read::access;
use crate::{Error, ProductReading, Response, Role, rules};

pub use parsed::{MarkupItem, Offer, ParsedPage};

const SCHEMA_VERSION: u32 = 1;

static DEFAULT_MODEL: LazyLock<Model> = LazyLock::new(|| Model::v1(Sector::Store));

/// What is known about a page beside its response. See [`PageReport`] for an example.
#[derive(Clone, Debug, Default)]
pub struct PageOptions {
    url: Option<Url>,
    role: Option<Role>,
    source: Option<String>,
    model: Option<Arc<Model>>,
}

impl PageOptions {
    pub(crate) fn at(url: Url, role: Option<Role>) -> Self {
        Self { url: Some(url), role, ..Self::default() }
    }

    /// Sets where the page was fetched, against which its links resolve.
    ///
    /// Fails with [`ErrorKind::InvalidUrl`](crate::ErrorKind::InvalidUrl) if that is no web address.
    pub fn with_url(self, url: &str) -> Result<Self, Error> {
        Ok(Self { url: Some(crate::http::address::parse_address(url)?), ..self })
    }

    /// Says what the page is. Without a role, it counts as a product page only on its own evidence.
    pub fn with_role(self, role: Role) -> Self {
        Self { role: Some(role), ..self }
    }

    /// Sets a name for the page, such as its file's, that the report repeats.
    pub fn with_source(self, source: impl Into<String>) -> Self {
        Self { source: Some(source.into()), ..self }
    }

    /// Sets the model whose checks, weights and sector apply, in place of v1 for stores.
    pub fn with_model(self, model: impl Into<Arc<Model>>) -> Self {
        Self { model: Some(model.into()), ..self }
    }
}

/// The product facts and page-level results of one page. It serialises as a line of `agentready page`.
///
/// ```
/// use std::time::SystemTime;
/// use agentready_checks::{Access, CheckId, Money, PageOptions, PageReport, Response, Role};
///
/// let html = r#"<script type="application/ld+json">
///     {"@type": "Product", "name": "Mug", "offers": {"price": "12.00", "priceCurrency": "EUR"}}
///   </script>
///   <h1>Mug</h1> <p class="price">€14.00</p> <button>Add to cart</button>"#;
/// let options = PageOptions::default()
///     .with_url("https://shop.example/mug")?
///     .with_role(Role::Product)
///     .with_source("mug.html");
/// let report = PageReport::new(&Response::new(200, html), SystemTime::now(), &options);
///
/// assert_eq!((report.source(), report.url()), (Some("mug.html"), Some("https://shop.example/mug")));
/// assert_eq!((report.access(), report.access_detail()), (Access::Content, None));
/// assert_eq!((report.role(), report.platform()), (Role::Product, None));
/// assert_eq!(report.product().and_then(|product| product.name()), Some("Mug"));
/// assert_eq!(report.markup().money(), Some(Money::parse("12", Some("EUR"))?));
/// assert!(report.markup().money() < report.visible().money());
///
/// let blocker = report.check(CheckId::STORE_PRICE_MATCH).expect("a page can answer it");
/// assert!(blocker.is_blocker());
/// println!("{} ({}, weight {})", blocker.title(), blocker.category(), blocker.weight());
///
/// assert_eq!(serde_json::from_str::<PageReport>(&serde_json::to_string(&report)?)?, report);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct PageReport {
    #[serde(deserialize_with = "known_version")]
    #[cfg_attr(feature = "schemars", schemars(with = "u32"))]
    schema_version: u32,
    /// The version of the code that judged the page.
    engine_version: Option<String>,
    /// When the page was judged, as an RFC 3339 time.
    scanned_at: Option<String>,
    /// The name of the model that gave the weights.
    model: Option<String>,
    source: Option<String>,
    url: Option<String>,
    role: Role,
    access: Access,
    access_detail: Option<String>,
    platform: Option<String>,
    product: Option<ProductReading>,
    markup: ProductReading,
    visible: ProductReading,
    checks: Vec<ScoredCheck>,
}

impl PageReport {
    /// The size of the largest body that is read. A later release may raise it.
    pub const MAX_BYTES: usize = crate::html::MAX_PAGE_BYTES;

    /// Reads a response. For a saved page, use status 200. `now` decides whether an offer has expired.
    pub fn new(response: &Response, now: SystemTime, options: &PageOptions) -> Self {
        let content = access::read(response, options.url.as_ref()).map(Arc::new);
        Self::of(content, response.is_truncated(), Some(now), options)
    }

    /// Stands in a list of reports for a page that could not be loaded. Its `access` is `unreadable`.
    ///
    /// ```
    /// use agentready_checks::{PageOptions, PageReport};
    ///
    /// let report = PageReport::unreadable("no such file", &PageOptions::default());
    /// assert_eq!(report.access_detail(), Some("no such file"));
    /// ```
    pub fn unreadable(cause: impl Into<String>, options: &PageOptions) -> Self {
        Self::of(Err(Closed::new(Access::Unreadable, cause)), false, None, options)
    }

    pub(crate) fn of(
        content: Result<Arc<Page>, Closed>,
        is_truncated: bool,
        now: Option<SystemTime>,
        options: &PageOptions,
    ) -> Self {
        let model = options.model.as_deref().unwrap_or(&DEFAULT_MODEL);
        let access = access::name_of(&content, is_truncated);
        let access_detail = content.as_ref().err().map(|closed| closed.detail.clone());
        let is_product = content.as_ref().is_ok_and(|page| page.product().is_product_page());
        let role = options.role.unwrap_or(if is_product { Role::Product } else { Role::Other });

        let url = options.url.clone();
        let mut visit = match content {
            Ok(page) => Visit::open(role, url, page),
            Err(closed) => Visit::closed(role, url, closed),
        };
        visit.truncated = is_truncated;
        if visit.page().is_none() && options.role.is_none() {
            // Whatever the page was, the product checks should say what closed it.
            visit.roles.push(Role::Product);
        }
        let site = Site::of(vec![visit], model.sector(), now.unwrap_or(SystemTime::UNIX_EPOCH));
        let page = site.pages().next().map(|(_, page)| page);
        let facts = page.map(Page::product);
        Self {
            schema_version: SCHEMA_VERSION,
            engine_version: Some(env!("CARGO_PKG_VERSION").to_owned()),
            scanned_at: now.and_then(|now| timestamp(now).ok()).map(|time| time.to_string()),
            model: Some(model.name().to_owned()),
            source: options.source.clone(),
            url: options.url.as_ref().map(Url::to_string),
            role,
            access,
            access_detail,
            platform: page.and_then(Page::platform).map(|platform| platform.name().to_owned()),
            product: facts.and_then(|facts| facts.best()),
            markup: facts.map(|facts| facts.markup_reading()).unwrap_or_default(),
            visible: facts.map(|facts| facts.visible_reading()).unwrap_or_default(),
            checks: run_checks(model, &site, options.role),
        }
    }

    /// When the page was judged, to the second. A page that could not be loaded has no time.
    pub fn time(&self) -> Option<SystemTime> {
        self.scanned_at.as_deref()?.parse::<jiff::Timestamp>().ok()?.try_into().ok()
    }

    /// The version of the code that judged the page. A report saved without one has none.
    pub fn engine_version(&self) -> Option<&str> {
        self.engine_version.as_deref()
    }

    /// The name of the model that gave the weights.
    pub fn model_name(&self) -> &str {
        self.model.as_deref().unwrap_or(DEFAULT_MODEL.name())
    }

    /// The name given in the options.
    pub fn source(&self) -> Option<&str> {
        self.source.as_deref()
    }

    /// The address given in the options.
    pub fn url(&self) -> Option<&str> {
        self.url.as_deref()
    }

    /// What the page was read as.
    pub fn role(&self) -> Role {
        self.role
    }

    /// Whether the page could be read, or what came in its place.
    pub fn access(&self) -> Access {
        self.access
    }

    /// What showed that the page could not be read. It may quote the site.
    pub fn access_detail(&self) -> Option<&str> {
        self.access_detail.as_deref()
    }

    /// The shop system that made the page, such as `Shopify`.
    pub fn platform(&self) -> Option<&str> {
        self.platform.as_deref()
    }

    /// The main product, from the better of the markup and the visible page for each field.
    pub fn product(&self) -> Option<&ProductReading> {
        self.product.as_ref()
    }

    /// What the structured data says of the main product.
    pub fn markup(&self) -> &ProductReading {
        &self.markup
    }

    /// What a person sees of the main product.
    pub fn visible(&self) -> &ProductReading {
        &self.visible
    }

    /// The checks that one page can answer, in the model's order.
    pub fn checks(&self) -> &[ScoredCheck] {
        &self.checks
    }

    /// The check with this id, if the model has it and one page can answer it.
    pub fn check(&self, id: impl AsRef<str>) -> Option<&ScoredCheck> {
        self.checks.iter().find(|check| check.id() == id.as_ref())
    }
}

fn known_version<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    match u32::deserialize(deserializer)? {
        SCHEMA_VERSION => Ok(SCHEMA_VERSION),
        other => Err(serde::de::Error::custom(format!(
            "the page report has schema_version {other}, and this release reads version {SCHEMA_VERSION}"
        ))),
    }
}

fn run_checks(model: &Model, site: &Site, given_role: Option<Role>) -> Vec<ScoredCheck> {
    let is_product = site.with_roles(&[Role::Product]).next().is_some();
    let row = |result: CheckResult| {
        let check = model.check(result.id())?;
        let result =
            if is_product || check.sector().is_none() { result } else { not_a_product(check, given_role) };
        Some(ScoredCheck::of(check, result))
    };
    rules::run_on_page(model, site).into_iter().filter_map(row).collect()
}

fn not_a_product(check: &Check, given_role: Option<Role>) -> CheckResult {
    let result = match given_role {
        Some(role) => CheckResult::new(check.id(), Outcome::NotApplicable)
            .with_message(format!("The page has the role {role}, and this check reads product pages.")),
        None => CheckResult::new(check.id(), Outcome::NotVerifiable)
            .with_message("Nothing confirms that this page sells one product.")
            .with_fix("If it does, read it with the role product."),
    };
    result.with_reason(Reason::NOT_A_PRODUCT_PAGE)
}
