//! One page read alone: its facts, and the checks that need no other page.

use std::sync::LazyLock;
use std::time::SystemTime;

use agentready_model::{Category, Check, CheckResult, Model, Outcome, Reason, Sector};
use serde::Serialize;
use url::Url;

use crate::gather::site::{Closed, Site, Visit};
use crate::read::Page;
use crate::read::access;
use crate::{Error, ProductReading, Response, Role, rules};

const SCHEMA_VERSION: u32 = 1;

static MODEL: LazyLock<Model> = LazyLock::new(|| Model::v1(Sector::Store));

/// What is known about a page beside its response. See [`PageReport`] for an example.
#[derive(Clone, Debug, Default)]
pub struct PageOptions {
    url: Option<Url>,
    role: Option<Role>,
    source: Option<String>,
}

impl PageOptions {
    /// Sets where the page was fetched, against which its links resolve.
    ///
    /// Fails with [`ErrorKind::InvalidUrl`](crate::ErrorKind::InvalidUrl) if that is no web address.
    pub fn with_url(self, url: &str) -> Result<Self, Error> {
        Ok(Self { url: Some(crate::http::address::parse_url(url)?), ..self })
    }

    /// Says what the page is. Without a role, it counts as a product page only on its own evidence.
    pub fn with_role(self, role: Role) -> Self {
        Self { role: Some(role), ..self }
    }

    /// Sets a name for the page, such as its file's, that the report repeats.
    pub fn with_source(self, source: impl Into<String>) -> Self {
        Self { source: Some(source.into()), ..self }
    }
}

/// The product facts and page-level results of one page. It serialises as a line of `agentready page`.
///
/// ```
/// use std::time::SystemTime;
/// use agentready_checks::{PageOptions, PageReport, Response, Role};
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
/// assert_eq!((report.access().as_str(), report.access_detail()), ("content", None));
/// assert_eq!((report.role(), report.platform()), (Role::Product, None));
/// assert_eq!(report.product().and_then(|product| product.name()), Some("Mug"));
/// assert_ne!(report.markup().price(), report.visible().price());
///
/// let blocker = report.checks().iter().find(|check| check.is_blocker()).unwrap();
/// assert_eq!(blocker.result().id(), "store.price_match");
/// println!("{} ({}, weight {})", blocker.title(), blocker.category(), blocker.weight());
/// # Ok::<(), agentready_checks::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct PageReport {
    schema_version: u32,
    source: Option<String>,
    url: Option<String>,
    role: Role,
    access: Reason,
    access_detail: Option<String>,
    platform: Option<&'static str>,
    product: Option<ProductReading>,
    markup: ProductReading,
    visible: ProductReading,
    checks: Vec<PageCheck>,
}

impl PageReport {
    /// The size of the largest body that is read. A later release may raise it.
    pub const MAX_BYTES: usize = crate::html::MAX_PAGE_BYTES;

    /// Reads a response. For a saved page, use status 200. `now` decides whether an offer has expired.
    pub fn new(response: &Response, now: SystemTime, options: &PageOptions) -> Self {
        let content = access::read(response, options.url.as_ref());
        Self::of(content, response.is_truncated(), now, options)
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
        Self::of(Err(Closed::new("unreadable", cause)), false, SystemTime::UNIX_EPOCH, options)
    }

    fn of(content: Result<Page, Closed>, is_truncated: bool, now: SystemTime, options: &PageOptions) -> Self {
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
        let site = Site::of(vec![visit], Sector::Store, now);
        let page = site.pages().next().map(|(_, page)| page);
        let facts = page.map(Page::product);
        Self {
            schema_version: SCHEMA_VERSION,
            source: options.source.clone(),
            url: options.url.as_ref().map(Url::to_string),
            role,
            access,
            access_detail,
            platform: page.and_then(Page::platform).map(|platform| platform.name()),
            product: facts.and_then(|facts| facts.best()),
            markup: facts.map(|facts| facts.markup_reading()).unwrap_or_default(),
            visible: facts.map(|facts| facts.visible_reading()).unwrap_or_default(),
            checks: run_checks(&site, options.role),
        }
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

    /// `content`, or what came in its place: see [`Response::access`].
    pub fn access(&self) -> &Reason {
        &self.access
    }

    /// What showed that the page could not be read. It may quote the site.
    pub fn access_detail(&self) -> Option<&str> {
        self.access_detail.as_deref()
    }

    /// The shop system that made the page, such as `Shopify`.
    pub fn platform(&self) -> Option<&str> {
        self.platform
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
    pub fn checks(&self) -> &[PageCheck] {
        &self.checks
    }
}

fn run_checks(site: &Site, given_role: Option<Role>) -> Vec<PageCheck> {
    let is_product = site.with_roles(&[Role::Product]).next().is_some();
    let row = |result: CheckResult| {
        let check = MODEL.checks().iter().find(|check| check.id() == result.id())?;
        let result =
            if is_product || check.sector().is_none() { result } else { not_a_product(check, given_role) };
        Some(PageCheck::new(check, result))
    };
    rules::run_on_page(&MODEL, site).into_iter().filter_map(row).collect()
}

fn not_a_product(check: &Check, given_role: Option<Role>) -> CheckResult {
    let result = match given_role {
        Some(role) => CheckResult::new(check.id(), Outcome::NotApplicable)
            .with_message(format!("The page has the role {role}, and this check reads product pages.")),
        None => CheckResult::new(check.id(), Outcome::NotVerifiable)
            .with_message("Nothing confirms that this page sells one product.")
            .with_fix("If it does, read it with the role product."),
    };
    result.with_reason("not_a_product_page")
}

/// A result of a [`PageReport`] beside its check's weight. It serialises like a row of a scorecard.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct PageCheck {
    #[serde(flatten)]
    result: CheckResult,
    title: String,
    category: Category,
    weight: u32,
    critical: bool,
    eliminating: bool,
}

impl PageCheck {
    fn new(check: &Check, result: CheckResult) -> Self {
        let (critical, eliminating) = (check.is_critical(), check.is_eliminating());
        let (title, category, weight) = (check.title().to_owned(), check.category(), check.weight());
        Self { result, title, category, weight, critical, eliminating }
    }

    /// How the check came out, and why.
    pub fn result(&self) -> &CheckResult {
        &self.result
    }

    /// The check's name for people.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The group in which the check is reported.
    pub fn category(&self) -> Category {
        self.category
    }

    /// What the check weighs in a site's score.
    pub fn weight(&self) -> u32 {
        self.weight
    }

    /// Whether the check is critical and failed on this page.
    pub fn is_blocker(&self) -> bool {
        self.critical && self.result.outcome() == Outcome::Failed
    }
}
