//! How often the critical checks are right on the page sets.

use agentready_score::Status;

use super::alter::{CHANGES, with_altered_prices};
use super::data::{LabelledPage, explain, read_page, status};
use super::figure::{Figure, Limit};

const PRICE_MATCH: &str = "store.price_match";
const PRODUCT_MARKUP: &str = "store.product_markup";
const NO_JS_CONTENT: &str = "access.no_js_content";

/// Every failure on a page as saved counts as wrong, even where the markup does differ from the page.
pub fn price_match(products: &[&LabelledPage]) -> [Figure; 3] {
    let mut fails = Figure::new("price_match: fails on a page as saved", Limit::AtMost(1));
    let mut verdicts = Figure::new("price_match: verdict, given a marked-up price", Limit::AtLeast(965));
    let mut caught = Figure::new("price_match: fails once that price is altered", Limit::AtLeast(942));
    for (page, change) in products.iter().zip(CHANGES.iter().cycle()) {
        let (outcome, note) =
            (status(&page.report, PRICE_MATCH), explain(&page.name, &page.report, PRICE_MATCH));
        fails.count(page.part, outcome == Status::Failed, note.clone());
        let Some(price) = page.report.markup().price() else { continue };
        verdicts.count(page.part, outcome != Status::NotVerifiable, note);
        if matches!(outcome, Status::Passed | Status::PartlyPassed) {
            let altered = read_page(with_altered_prices(&page.html, price, *change), &page.options);
            let note = explain(&page.name, &altered, PRICE_MATCH);
            caught.count(page.part, status(&altered, PRICE_MATCH) == Status::Failed, note);
        }
    }
    [fails, verdicts, caught]
}

pub fn page_kinds(recent: &[LabelledPage], products: &[&LabelledPage]) -> [Figure; 5] {
    let mut shells = Figure::new("no_js_content: fails on an empty shell", Limit::AtLeast(1000));
    let mut real = Figure::new("no_js_content: fails on real content", Limit::AtMost(0));
    let mut blocked = Figure::new("product_markup: fails on a page of another kind", Limit::AtMost(0));
    let mut mismatched = Figure::new("price_match: fails on a page of another kind", Limit::AtMost(0));
    let mut judged = Figure::new("product_markup: verdict on a product page", Limit::AtLeast(834));
    let older = products.iter().copied().filter(|page| page.label["page_type"].is_null());
    for page in recent.iter().chain(older) {
        let count = |figure: &mut Figure, id: &str, holds: fn(Status) -> bool| {
            figure.count(page.part, holds(status(&page.report, id)), explain(&page.name, &page.report, id));
        };
        let is_shell = page.label["empty_shell"] == true;
        count(if is_shell { &mut shells } else { &mut real }, NO_JS_CONTENT, |status| {
            status == Status::Failed
        });
        match page.label["page_type"].as_str() {
            None | Some("product") => {
                count(&mut judged, PRODUCT_MARKUP, |status| status != Status::NotVerifiable)
            }
            Some(_) => {
                count(&mut blocked, PRODUCT_MARKUP, |status| status == Status::Failed);
                count(&mut mismatched, PRICE_MATCH, |status| status == Status::Failed);
            }
        }
    }
    [shells, real, blocked, mismatched, judged]
}
