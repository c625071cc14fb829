//! Replaces the results that a scan takes from its sample with the same rules' results over every page.

use agentready_model::{
    Assessment, Check, CheckId, CheckResult, Credit, EvidenceItem, Model, Outcome, Reason, Status,
};

use super::faults::Fault;
use super::products::{Catalogue, Judged, Part};
use super::sitemaps::Sitemaps;
use crate::audit::record::{Record, Verdict};

const MAX_EVIDENCE: usize = 12;

pub(super) fn over_every_page(
    scan: Assessment,
    model: &Model,
    catalogue: &Catalogue,
    sitemaps: &Sitemaps,
) -> Assessment {
    let result = |id: CheckId| scan.results().iter().find(|result| *result.id() == id);
    let checks = model.checks().iter().filter(|check| check.applies_to(model.sector()));
    // With no product read, the scan's results already say what stood in the way.
    let is_gated = |page: &Judged| page.verdicts().any(Verdict::is_loss);
    let has_products = catalogue.products().any(|page| page.is_read() || is_gated(page));
    let mut results: Vec<_> =
        checks.filter(|_| has_products).filter_map(|check| combine(check, catalogue)).collect();
    // Only a price that was read takes back the scan's word that the shop has no readable offer.
    let has_price = catalogue.products().any(|page| page.row.price.is_some());
    results.retain(|own| {
        has_price
            || result(own.id().clone()).is_none_or(|sampled| *sampled.reason() != Reason::NO_READABLE_OFFER)
    });
    results.extend(result(CheckId::ACCESS_SITEMAP).and_then(|_| sitemap(catalogue, sitemaps)));
    results.extend(result(CheckId::ACCESS_ROBOTS_AGENTS).and_then(|sampled| robots(sampled, catalogue)));
    let with_fix = |result: CheckResult| match model.check(result.id()) {
        Some(check) if result.fix().is_none() && result.outcome() != Outcome::Passed => {
            result.with_fix(check.fix())
        }
        _ => result,
    };
    results.into_iter().map(with_fix).fold(scan, Assessment::with_result)
}

/// The worst page speaks for all, as in a scan. `None` for a check that no single page answers.
fn combine(check: &Check, catalogue: &Catalogue) -> Option<CheckResult> {
    let id = check.id();
    let judged = catalogue.pages.iter();
    let mut pages: Vec<_> =
        judged.filter_map(|page| Some((page, page.verdicts().find(|v| v.check == *id)?))).collect();
    let blocks = |page: &Judged| page.record.and_then(Record::page).map_or(0, |page| page.markup_blocks);
    let by_blocks = id == CheckId::DATA_MARKUP_VALID && pages.iter().any(|(page, _)| blocks(page) > 0);
    pages.retain(|(page, _)| !by_blocks || blocks(page) > 0);
    if pages.iter().any(|(_, verdict)| verdict.credit.is_some()) {
        pages.retain(|(_, verdict)| verdict.credit.is_some());
    }
    pages.sort_by_key(|(page, verdict)| (verdict.credit, !page.is_read()));
    let &(page, worst) = pages.first()?;

    let outcomes = pages.iter().flat_map(|(page, verdict)| {
        let outcome = match verdict.outcome() {
            // Beside a gate, a page with a CAPTCHA on its form counts as open.
            Outcome::PartlyPassed(_) if id == CheckId::ACTION_NO_GATE => Outcome::Passed,
            outcome => outcome,
        };
        std::iter::repeat_n(outcome, if by_blocks { blocks(page).min(1 << 16) as usize } else { 1 })
    });
    let outcome = match worst.status {
        Status::PartlyPassed if id == CheckId::ACTION_NO_GATE => worst.outcome(),
        _ => Outcome::combine(outcomes, check.is_critical()),
    };
    let alike = pages.iter().filter(|(_, verdict)| verdict.reason == worst.reason).count();
    let mut message = worst.message.clone().unwrap_or_default();
    if worst.is_loss() {
        message += &format!(" ({alike} of {} pages)", pages.len());
    }
    let combined = Verdict {
        status: outcome.status(),
        credit: outcome.credit(),
        message: Some(message),
        ..worst.clone()
    };
    let result = combined.join(&page.row.url, page.note(worst));
    let others = pages.iter().skip(1).take(MAX_EVIDENCE).flat_map(|(page, verdict)| {
        page.note(verdict).0.into_iter().map(|detail| EvidenceItem::new(&*page.row.url, detail))
    });
    let room = MAX_EVIDENCE.saturating_sub(result.evidence().len());
    Some(others.take(room).fold(result, CheckResult::with_evidence))
}

/// A sitemap earns half, and the share of the products that it lists earns the rest.
fn sitemap(catalogue: &Catalogue, sitemaps: &Sitemaps) -> Option<CheckResult> {
    let file = sitemaps.first.as_ref().filter(|_| sitemaps.is_whole)?;
    let read = catalogue.products().filter(|page| page.is_read()).count() as u64;
    let omitted = with_fault(catalogue, Fault::NotInSitemap).count() as u64;
    let credit = Credit::ratio(2 * read - omitted, 2 * read).ok()?;
    let result = CheckResult::new(CheckId::ACCESS_SITEMAP, Outcome::from_credit(credit));
    let result = match omitted {
        0 => result.with_reason(Reason::SITEMAP_FOUND).with_message("A sitemap lists the site's pages."),
        _ => result
            .with_reason(Reason::PAGES_OMITTED)
            .with_message(format!("The sitemap omits {omitted} of {read} pages.")),
    };
    let listed =
        EvidenceItem::new(file.as_str(), format!("{} of {read} products are listed", read - omitted));
    let evidence = [listed].into_iter().chain(with_fault(catalogue, Fault::NotInSitemap));
    Some(evidence.take(MAX_EVIDENCE).fold(result, CheckResult::with_evidence))
}

/// It blocks when the home page, or more than half of the products, are closed to a main agent.
fn robots(sampled: &CheckResult, catalogue: &Catalogue) -> Option<CheckResult> {
    let products = catalogue.pages.iter().filter(|page| page.part == Part::Offer && !page.is_dead).count();
    let to_main = with_fault(catalogue, Fault::ClosedToMainAgent).count();
    let to_others = with_fault(catalogue, Fault::ClosedToOtherAgent).count();
    if catalogue.is_home_closed || sampled.outcome().credit().is_none() || to_main + to_others == 0 {
        return None;
    }
    let half = Outcome::PartlyPassed(Credit::HALF);
    let (outcome, reason, fault) = match to_main {
        0 => (half, Reason::OTHER_AGENTS_DISALLOWED, Fault::ClosedToOtherAgent),
        _ if 2 * to_main > products => (Outcome::Failed, Reason::AGENTS_DISALLOWED, Fault::ClosedToMainAgent),
        _ => (half, Reason::SOME_PAGES_DISALLOWED, Fault::ClosedToMainAgent),
    };
    let (count, whom) =
        if to_main > 0 { (to_main, "a main agent") } else { (to_others, "some lesser agents") };
    let result = CheckResult::new(sampled.id(), outcome)
        .with_reason(reason)
        .with_message(format!("robots.txt closes {count} of {products} products to {whom}."));
    let result = sampled.snippet().into_iter().fold(result, CheckResult::with_snippet);
    Some(with_fault(catalogue, fault).take(MAX_EVIDENCE).fold(result, CheckResult::with_evidence))
}

fn with_fault<'a>(catalogue: &'a Catalogue, wanted: Fault) -> impl Iterator<Item = EvidenceItem> + 'a {
    catalogue.pages.iter().filter_map(move |page| {
        let (_, detail) = page.faults.iter().find(|(fault, _)| *fault == wanted)?;
        Some(EvidenceItem::new(&*page.row.url, detail))
    })
}
