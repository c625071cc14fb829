//! Turns verdicts on single pages into one verdict on the site.

use agentready_model::{Access, Credit, Outcome, Reason};

use super::Verdict;
use crate::gather::site::{Site, Visit};
use crate::read::Page;

/// The mean over the pages that `judge` could measure. A closed page is left out, and so is a truncated
/// one on which something was missed. With nothing measured, the check is not verifiable.
pub(crate) fn mean_over<'a>(
    site: &Site,
    visits: impl IntoIterator<Item = &'a Visit>,
    judge: impl FnMut(&'a Visit, &'a Page) -> Verdict,
) -> Verdict {
    combine(judge_each(visits, judge), false).unwrap_or_else(|| no_pages(site))
}

/// As [`mean_over`], for a critical check: it fails when more than half of the measured pages fail.
pub(crate) fn critical_over<'a>(
    site: &Site,
    visits: impl IntoIterator<Item = &'a Visit>,
    judge: impl FnMut(&'a Visit, &'a Page) -> Verdict,
) -> Verdict {
    combine(judge_each(visits, judge), true).unwrap_or_else(|| no_pages(site))
}

/// The verdict to give in place of "it is not there" when one of `visits` was closed or cut short, or
/// none was read. A page that the site says is missing hides nothing.
pub(crate) fn unreadable<'a>(site: &Site, visits: impl IntoIterator<Item = &'a Visit>) -> Option<Verdict> {
    let mut any_read = false;
    for visit in visits {
        match &visit.content {
            Ok(_) if visit.truncated => return Some(cut_short(visit)),
            Ok(_) => any_read = true,
            Err(closed) if closed.is_missing() => {}
            Err(closed) => return Some(Verdict::closed(visit.address(), closed)),
        }
    }
    // What was looked for may be on the detail pages, to which a closed category was the way.
    let is_barred = site.details().next().is_none()
        && site.with_roles(&[crate::Role::Listing]).any(|visit| visit.content.is_err());
    (!any_read || is_barred).then(|| no_pages(site))
}

/// Not verifiable for want of pages, naming what closed the way to them.
pub(crate) fn no_pages(site: &Site) -> Verdict {
    let mut way = site.with_roles(&[crate::Role::Home, crate::Role::Listing]);
    match way.find_map(|visit| Some((visit, visit.why_closed()?))) {
        Some((visit, closed)) => Verdict::closed(visit.address(), closed),
        None => {
            Verdict::unverifiable(Reason::NO_PAGES, "No page of the kind that this check reads was found.")
        }
    }
}

/// Not verifiable, when the site stopped the scanner at every page but the home page. A CDN often serves that
/// one from its cache, so it does not speak for the site.
pub(super) fn shut_behind_home(site: &Site) -> Option<Verdict> {
    use Access::{Challenge, Error, Network, RateLimit, Refusal, Timeout};
    const STOPS: [Access; 6] = [Challenge, Refusal, RateLimit, Error, Timeout, Network];
    let is_home_alone = site.pages().map(|(visit, _)| visit.is(crate::Role::Home)).eq([true]);
    let closed = site.visits.iter().filter_map(|visit| Some((visit, visit.why_closed()?)));
    let stopped: Vec<_> = closed.filter(|(_, closed)| STOPS.contains(&closed.reason)).collect();
    let (visit, closed) = stopped.first().filter(|_| is_home_alone && stopped.len() > 1)?;
    Some(Verdict::closed(visit.address(), closed))
}

fn cut_short(visit: &Visit) -> Verdict {
    Verdict::unverifiable(Access::Truncated, "The page was cut short, so nothing counts as absent from it.")
        .seen_on(visit, "only the start of the page was read")
}

fn judge_each<'a>(
    visits: impl IntoIterator<Item = &'a Visit>,
    mut judge: impl FnMut(&'a Visit, &'a Page) -> Verdict,
) -> Vec<Verdict> {
    let judge_one = |visit: &'a Visit| match &visit.content {
        Err(closed) => Verdict::closed(visit.address(), closed),
        Ok(page) => {
            let verdict = judge(visit, page);
            let lost = verdict.credit().is_none_or(|credit| credit < Credit::FULL);
            if lost && visit.truncated && !verdict.is_positive {
                cut_short(visit)
            } else if verdict.evidence.is_empty() {
                let detail = verdict.message.clone();
                verdict.seen_on(visit, detail)
            } else {
                verdict
            }
        }
    };
    visits.into_iter().map(judge_one).collect()
}

/// Joins the pages' verdicts. The worst page gives the reason and the message, and its evidence comes first.
fn combine(mut verdicts: Vec<Verdict>, critical: bool) -> Option<Verdict> {
    let outcome = Outcome::combine(verdicts.iter().map(|verdict| verdict.outcome), critical);
    let measured = verdicts.iter().filter_map(Verdict::credit).count();
    if measured > 0 {
        verdicts.retain(|verdict| verdict.credit().is_some());
        verdicts.sort_by_key(Verdict::credit);
    }
    let alike = verdicts.iter().filter(|verdict| verdict.reason == verdicts[0].reason).count();
    let mut verdicts = verdicts.into_iter();
    let mut combined = verdicts.next()?;
    // Evidence says where to look, so beside pages that lost points it lists none that passed.
    let telling = verdicts.filter(|verdict| outcome == Outcome::Passed || verdict.outcome != Outcome::Passed);
    combined.evidence.extend(telling.flat_map(|verdict| verdict.evidence));
    combined.outcome = outcome;
    if alike < measured && outcome != Outcome::Passed {
        combined.message += &format!(" ({alike} of {measured} pages)");
    }
    Some(combined)
}
