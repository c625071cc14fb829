//! An audit's report, in every format. [`AuditView`] adds a baseline and a gate to it.

mod csv;
mod html;
mod markdown;
mod text;

use agentready_catalog::feed::FeedReport;
use agentready_catalog::{AuditComparison, AuditReport, Finding, Product, SiteComparison, SiteReport};
use agentready_score::Role;
use serde::Serialize;
use serde_json::Value;

use crate::scan::gates::ProductLoss;
use crate::scan::sarif;
use crate::text::written;
use crate::wording::{count, counted};
use crate::{Branding, ScanView, ToCsv, ToHtml, ToMarkdown, ToSarif, ToText};

/// An audit's report with what else to show beside it. It serialises as `agentready audit --format json`.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct AuditView<'a> {
    #[serde(flatten)]
    report: &'a AuditReport,
    #[serde(skip_serializing_if = "Option::is_none")]
    baseline: Option<&'a AuditComparison>,
    #[serde(skip_serializing_if = "Option::is_none")]
    feed: Option<&'a FeedReport>,
    #[serde(skip)]
    min_score: Option<u8>,
}

impl<'a> AuditView<'a> {
    /// The report alone.
    pub fn new(report: &'a AuditReport) -> Self {
        Self { report, baseline: None, feed: None, min_score: None }
    }

    /// Shows which products broke or were mended, and makes a regression a failed gate.
    #[must_use]
    pub fn with_baseline(self, comparison: impl Into<Option<&'a AuditComparison>>) -> Self {
        Self { baseline: comparison.into(), ..self }
    }

    /// Shows a feed's check with the audit, in every format but SARIF. It changes no score.
    #[must_use]
    pub fn with_feed(self, feed: impl Into<Option<&'a FeedReport>>) -> Self {
        Self { feed: feed.into(), ..self }
    }

    /// Makes the score a gate for each site that sells something. If none does, it holds for the largest.
    #[must_use]
    pub fn with_min_score(self, least: impl Into<Option<u8>>) -> Self {
        Self { min_score: least.into(), ..self }
    }

    /// A sentence for each gate that failed.
    pub fn failed_gates(&self) -> Vec<String> {
        let mut failures = Vec::new();
        if self.report.sites().is_empty() && self.min_score.is_some() {
            failures.push("No page was read, so there is no score.".to_owned());
        }
        for site in self.report.sites() {
            let own = self.scan_view(site).failed_gates().into_iter();
            failures.extend(own.map(|sentence| format!("{}: {sentence}", site.origin())));
        }
        failures
    }

    fn changes(&self, site: &SiteReport) -> Option<&'a SiteComparison> {
        self.baseline?.sites().iter().find(|changes| changes.origin() == site.origin())
    }

    /// A browser's archive also holds the frames of advertisers, which no gate is meant for.
    fn scan_view(&self, site: &'a SiteReport) -> ScanView<'a> {
        let is_first = self.report.sites().first().is_some_and(|first| std::ptr::eq(first, site));
        let has_home = site.report().pages().iter().any(|page| page.role() == Role::Home.as_str());
        let is_gated = is_first || !site.products().is_empty() || has_home && site.pages().read() > 1;
        let mut view = ScanView::new(site.report())
            .with_baseline(self.changes(site).map(SiteComparison::checks))
            .with_min_score(self.min_score.filter(|_| is_gated));
        view.product_loss = self.changes(site).and_then(|changes| match products_in(changes.broke()) {
            0 => changes.is_mostly_unread().then_some(ProductLoss::MostlyUnread),
            products => Some(ProductLoss::Broke(products)),
        });
        view
    }

    fn sarif(&self) -> Value {
        sarif::log(self.report.sites().iter().map(|site| sarif::run(&self.scan_view(site))))
    }
}

/// "Read 24 pages with 18 products; 1 unreadable, 0 left out."
fn coverage(site: &SiteReport) -> String {
    let pages = site.pages();
    let [read, products, unreadable, left_out] =
        [pages.read(), pages.products(), pages.unreadable(), pages.left_out()].map(|number| number as u64);
    format!(
        "Read {} with {}; {} unreadable, {} left out.",
        counted(read, "page"),
        counted(products, "product"),
        count(unreadable),
        count(left_out)
    )
}

/// "Products: 3 broke, 1 mended, 0 new, 0 gone."
fn against_baseline(changes: &SiteComparison) -> String {
    let absent = match changes.unread() {
        0 => format!("{} gone", count(changes.removed() as u64)),
        unread => format!("{} not read", count(unread as u64)),
    };
    format!(
        "Products: {} broke, {} mended, {} new, {absent}.",
        count(products_in(changes.broke())),
        count(products_in(changes.mended())),
        count(changes.added() as u64)
    )
}

fn products_in(changes: &[agentready_catalog::ProductChange]) -> u64 {
    changes.chunk_by(|one, other| one.url() == other.url()).count() as u64
}

fn findings_of<'a>(site: &'a SiteReport, product: &'a Product) -> impl Iterator<Item = &'a Finding> {
    product.findings().iter().filter_map(|&position| site.findings().get(position))
}

fn score(site: &SiteReport) -> String {
    site.report().scorecard().score().map_or("none".to_owned(), |score| score.to_string())
}

/// Implements a format for the view, and for the bare report through it.
macro_rules! format_of_audit {
    ($format:ident::$method:ident($view:ident $(, $name:ident: $kind:ty)?) => $body:expr) => {
        impl $format for AuditView<'_> {
            fn $method(&self $(, $name: $kind)?) -> String {
                let $view = self;
                $body
            }
        }

        impl $format for AuditReport {
            fn $method(&self $(, $name: $kind)?) -> String {
                AuditView::new(self).$method($($name)?)
            }
        }
    };
}

format_of_audit!(ToText::to_ansi(view) => written(|text| text::write(text, view)) + &view.feed.map(|feed| format!("\n{}", feed.to_ansi())).unwrap_or_default());
format_of_audit!(ToMarkdown::to_markdown(view) => written(|page| markdown::write(page, view)) + &view.feed.map(markdown::feed).unwrap_or_default());
format_of_audit!(ToHtml::to_html_with(view, branding: &Branding) => html::document(view).render(branding));
format_of_audit!(ToCsv::to_csv(view) => csv::render(view));
format_of_audit!(ToSarif::to_sarif(view) => format!("{:#}\n", view.sarif()));
