//! How often the critical checks are right on the page sets.

use agentready_score::Status;

use super::figure::{Figure, Limit};
use super::reading::{PRICE_MATCH, Reading, explain, status};
use crate::pages::Set;

const PRODUCT_MARKUP: &str = "store.product_markup";
const AVAILABILITY_MATCH: &str = "store.availability_match";
const NO_JS_CONTENT: &str = "access.no_js_content";

impl Reading<'_> {
    fn count(&self, figure: &mut Figure, id: &str, holds: fn(Status) -> bool) {
        figure.count(holds(status(&self.report, id)), explain(&self.page.name, &self.report, id));
    }
}

fn fails(status: Status) -> bool {
    status == Status::Failed
}

fn is_verdict(status: Status) -> bool {
    status != Status::NotVerifiable
}

/// Every failure on a page as saved is counted, even where the markup does differ from the page.
pub fn comparisons(readings: &[Reading<'_>]) -> [Figure; 5] {
    let mut failed = Figure::new("price_match: fails on a page as saved", Limit::AtMost(1));
    let mut halved = Figure::new("price_match: half credit on a page as saved", Limit::AtMost(1));
    let mut judged = Figure::new("price_match: verdict, given a marked-up price", Limit::AtLeast(965));
    let mut caught = Figure::new("price_match: fails once that price is altered", Limit::AtLeast(870));
    let mut stock = Figure::new("availability_match: fails on a page as saved", Limit::AtMost(8));
    for one in
        readings.iter().filter(|one| one.page.truth.is_product && one.report.markup().price().is_some())
    {
        one.count(&mut failed, PRICE_MATCH, fails);
        one.count(&mut halved, PRICE_MATCH, |status| status == Status::PartlyPassed);
        one.count(&mut judged, PRICE_MATCH, is_verdict);
        one.count(&mut stock, AVAILABILITY_MATCH, fails);
        if let Some(altered) = &one.altered {
            caught.count(fails(status(altered, PRICE_MATCH)), explain(&one.page.name, altered, PRICE_MATCH));
        }
    }
    [failed, halved, judged, caught, stock]
}

pub fn page_kinds(readings: &[Reading<'_>]) -> [Figure; 5] {
    let mut shells = Figure::new("no_js_content: fails on an empty shell", Limit::AtLeast(1000));
    let mut real = Figure::new("no_js_content: fails on real content", Limit::AtMost(0));
    let mut blocked = Figure::new("product_markup: fails on a page of another kind", Limit::AtMost(0));
    let mut mismatched = Figure::new("price_match: fails on a page of another kind", Limit::AtMost(0));
    let mut judged = Figure::new("product_markup: verdict on a product page", Limit::AtLeast(830));
    for one in readings.iter().filter(|one| one.page.set != Set::Shops) {
        one.count(if one.page.truth.is_empty_shell { &mut shells } else { &mut real }, NO_JS_CONTENT, fails);
        if one.page.truth.is_product {
            one.count(&mut judged, PRODUCT_MARKUP, is_verdict);
        } else {
            one.count(&mut blocked, PRODUCT_MARKUP, fails);
            one.count(&mut mismatched, PRICE_MATCH, fails);
        }
    }
    [shells, real, blocked, mismatched, judged]
}
