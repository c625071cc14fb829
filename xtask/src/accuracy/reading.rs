//! A saved page as the reader read it.

use agentready_checks::{PageOptions, PageReport, ParsedPage, Response};
use agentready_score::{CheckResult, Status};

use super::alter::{CHANGES, with_altered_prices};
use crate::pages::{NOW, SavedPage, Set};

pub const PRICE_MATCH: &str = "store.price_match";

pub struct Reading<'a> {
    pub page: &'a SavedPage,
    pub report: PageReport,
    /// Of a product page that passed `store.price_match`, a copy whose markup has other prices.
    pub altered: Option<PageReport>,
}

impl<'a> Reading<'a> {
    pub fn of(
        page: &'a SavedPage,
        parsed: Option<ParsedPage>,
        read: impl Fn(&ParsedPage) -> PageReport,
    ) -> Self {
        let report = parsed.as_ref().map_or_else(|| read_page(page.html.clone(), &page.options), &read);
        let has_passed = matches!(status(&report, PRICE_MATCH), Status::Passed | Status::PartlyPassed);
        let price =
            report.markup().price().filter(|_| has_passed && page.truth.is_product && page.set != Set::Shops);
        let altered = price.and_then(|price| {
            let change = CHANGES[page.html.len() % CHANGES.len()];
            Some(read(&page.parse(with_altered_prices(&page.html, price, change))?))
        });
        Self { page, report, altered }
    }
}

pub fn read_page(html: impl Into<Vec<u8>>, options: &PageOptions) -> PageReport {
    PageReport::new(&Response::new(200, html), *NOW, options)
}

fn result<'a>(report: &'a PageReport, id: &str) -> Option<&'a CheckResult> {
    report.checks().iter().map(|check| check.result()).find(|result| result.id() == id)
}

pub fn status(report: &PageReport, id: &str) -> Status {
    result(report, id).map_or(Status::NotVerifiable, |result| result.outcome().status())
}

/// A check's reason and first evidence, for the list of misses.
pub fn explain(name: &str, report: &PageReport, id: &str) -> String {
    let Some(result) = result(report, id) else { return name.to_owned() };
    format!("{name}: {} {}", result.reason(), result.evidence().first().map_or("", |seen| seen.detail()))
}
