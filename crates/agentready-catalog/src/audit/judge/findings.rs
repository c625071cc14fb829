//! Groups what is wrong by check and reason, and finishes each product's row.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use agentready_model::{CheckId, Credit, Model, Reason, Status};

use super::faults::Fault;
use super::products::{Catalogue, Judged, Part};
use crate::audit::record::{Record, Verdict};
use crate::audit::{Finding, Product, ProductStatus};

const EXAMPLES: usize = 5;

/// What one page loses on one check.
struct Loss<'a> {
    verdict: &'a Verdict,
    /// What showed it, unless the page's record says that.
    detail: Option<&'a str>,
}

/// Blockers come first, then what is wrong across the catalogue, then the rest by the points that they cost.
type Severity = (bool, bool, u64);

pub(super) fn group(catalogue: Catalogue, model: &Model) -> (Vec<Finding>, Vec<Product>) {
    let mut pages = catalogue.pages;
    let faults = pages.iter().flat_map(|page| &page.faults).map(|(fault, _)| *fault);
    let mut of_faults: BTreeMap<Fault, Verdict> = BTreeMap::new();
    for fault in faults {
        of_faults.entry(fault).or_insert_with(|| Verdict::split(&fault.result()).0);
    }
    // A home page needs no structured data when the other pages have some.
    let has_markup = pages.iter().filter_map(|page| page.record?.page()).any(|page| page.markup_blocks > 0);

    let mut groups: BTreeMap<(&CheckId, &Reason), (Severity, Finding, Vec<usize>)> = BTreeMap::new();
    for (at, page) in pages.iter().enumerate() {
        for Loss { verdict, detail } in losses(page, &of_faults, model) {
            if has_markup && page.part == Part::Home && is_without_markup(page, verdict) {
                continue;
            }
            let check = model.check(&verdict.check);
            let new = || (Severity::default(), first_finding(page, verdict, detail), Vec::new());
            let (severity, finding, members) =
                groups.entry((&verdict.check, &verdict.reason)).or_insert_with(new);
            if members.last() == Some(&at) {
                continue;
            }
            members.push(at);
            finding.urls.push(Arc::clone(&page.row.url));
            if verdict.status == Status::Failed {
                finding.status = Status::Failed;
                finding.blocker = check.is_some_and(|check| check.is_critical());
            }
            let lost = Credit::FULL.units() - verdict.credit.map_or(0, Credit::units);
            let points =
                u64::from(lost / 1000).saturating_mul(check.map_or(1, |check| check.weight().into()));
            *severity = (finding.blocker, check.is_none(), severity.2.saturating_add(points));
        }
    }
    let mut groups: Vec<_> = groups.into_values().collect();
    groups.sort_by_key(|(severity, ..)| Reverse(*severity));

    let mut findings = Vec::new();
    for (position, (_, finding, members)) in groups.into_iter().enumerate() {
        members.into_iter().for_each(|at| pages[at].row.findings.push(position));
        let examples = finding.urls.iter().take(EXAMPLES).cloned().collect();
        findings.push(Finding { count: finding.urls.len(), examples, ..finding });
    }
    let mut shared = HashSet::new();
    let was_tried = |page: &Judged| page.is_read() || page.record.and_then(Record::why_unreadable).is_some();
    pages.retain(|page| page.part == Part::Offer && (!page.row.findings.is_empty() || was_tried(page)));
    let products =
        pages.into_iter().map(|page| row(page, &findings, &of_faults, model, &mut shared)).collect();
    (findings, products)
}

fn losses<'a>(
    page: &'a Judged,
    of_faults: &'a BTreeMap<Fault, Verdict>,
    model: &'a Model,
) -> impl Iterator<Item = Loss<'a>> {
    let own = page.verdicts().filter(|verdict| verdict.is_loss() && counts(verdict, model));
    let across =
        page.faults.iter().filter_map(|(fault, detail)| Some((of_faults.get(fault)?, Some(&**detail))));
    own.map(|verdict| (verdict, None)).chain(across).map(|(verdict, detail)| Loss { verdict, detail })
}

fn counts(verdict: &Verdict, model: &Model) -> bool {
    match model.check(&verdict.check) {
        Some(check) => check.applies_to(model.sector()),
        None => verdict.check.as_str().starts_with("catalog."),
    }
}

fn is_without_markup(page: &Judged, verdict: &Verdict) -> bool {
    verdict.check == CheckId::DATA_MARKUP_VALID
        && page.record.and_then(Record::page).is_some_and(|page| page.markup_blocks == 0)
}

fn first_finding(page: &Judged, verdict: &Verdict, detail: Option<&str>) -> Finding {
    Finding {
        check: verdict.check.clone(),
        reason: verdict.reason.clone(),
        status: verdict.status,
        blocker: false,
        count: 0,
        message: verdict.message.clone().unwrap_or_default(),
        fix: verdict.fix.clone(),
        detail: seen(page, &Loss { verdict, detail })
            .filter(|detail| Some(detail) != verdict.message.as_ref()),
        examples: Vec::new(),
        urls: Vec::new(),
    }
}

fn seen(page: &Judged, loss: &Loss) -> Option<String> {
    loss.detail.map(str::to_owned).or_else(|| page.note(loss.verdict).0.into_iter().next())
}

fn row(
    page: Judged,
    findings: &[Finding],
    of_faults: &BTreeMap<Fault, Verdict>,
    model: &Model,
    shared: &mut HashSet<Arc<[CheckId]>>,
) -> Product {
    let worst = page.row.findings.first().and_then(|&position| findings.get(position));
    let status = match worst {
        _ if !page.is_read() => ProductStatus::Unread,
        Some(finding) if finding.blocker => ProductStatus::Blocked,
        Some(_) => ProductStatus::Faulty,
        None => ProductStatus::Ready,
    };
    let of_worst = || {
        let is_worst = |loss: &Loss| {
            worst.is_some_and(|worst| {
                (&worst.check, &worst.reason) == (&loss.verdict.check, &loss.verdict.reason)
            })
        };
        seen(&page, &losses(&page, of_faults, model).find(is_worst)?)
    };
    let detail = page.record.and_then(Record::why_unreadable).map(|(_, cause)| cause).or_else(of_worst);
    let unverified = page.verdicts().filter(|verdict| verdict.credit.is_none() && counts(verdict, model));
    let unverified: Arc<[CheckId]> =
        unverified.map(|verdict| verdict.check.clone()).chain(page.row.unverified.iter().cloned()).collect();
    let unverified = shared.get(&unverified).cloned().unwrap_or(unverified);
    shared.insert(Arc::clone(&unverified));
    let mut row = Product { status, detail: detail.map(Box::from), unverified, ..page.row };
    row.findings.shrink_to_fit();
    row
}
