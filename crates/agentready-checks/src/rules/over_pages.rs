//! Turns verdicts on single pages into one verdict on the site.

use agentready_model::{Credit, Outcome};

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
        None => Verdict::unverifiable("no_pages", "No page of the kind that this check reads was found."),
    }
}

/// Not verifiable, when the site stopped the scanner at every page but the home page. A CDN often serves that
/// one from its cache, so it does not speak for the site.
pub(super) fn shut_behind_home(site: &Site) -> Option<Verdict> {
    const STOPS: [&str; 6] = ["challenge", "refusal", "rate_limit", "error", "timeout", "network"];
    let is_home_alone = site.pages().map(|(visit, _)| visit.is(crate::Role::Home)).eq([true]);
    let closed = site.visits.iter().filter_map(|visit| Some((visit, visit.why_closed()?)));
    let stopped: Vec<_> = closed.filter(|(_, closed)| STOPS.contains(&closed.reason)).collect();
    let (visit, closed) = stopped.first().filter(|_| is_home_alone && stopped.len() > 1)?;
    Some(Verdict::closed(visit.address(), closed))
}

fn cut_short(visit: &Visit) -> Verdict {
    Verdict::unverifiable("truncated", "The page was cut short, so nothing counts as absent from it.")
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

/// The worst page speaks for all, and its evidence comes first.
fn combine(mut verdicts: Vec<Verdict>, critical: bool) -> Option<Verdict> {
    let credits: Vec<Credit> = verdicts.iter().filter_map(Verdict::credit).collect();
    if !credits.is_empty() {
        verdicts.retain(|verdict| verdict.credit().is_some());
        verdicts.sort_by_key(Verdict::credit);
    }
    let alike = verdicts.iter().filter(|verdict| verdict.reason == verdicts[0].reason).count();
    let mut verdicts = verdicts.into_iter();
    let mut combined = verdicts.next()?;
    combined.evidence.extend(verdicts.flat_map(|verdict| verdict.evidence));
    if let Some(mean) = Credit::mean(credits.iter().copied()) {
        let failed = credits.iter().filter(|&&credit| credit == Credit::ZERO).count();
        let blocks = critical && 2 * failed > credits.len();
        combined.outcome = if blocks { Outcome::Failed } else { Outcome::from_credit(mean) };
        if alike < credits.len() && mean < Credit::FULL {
            combined.message += &format!(" ({alike} of {} pages)", credits.len());
        }
    }
    Some(combined)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::share;

    fn outcome(critical: bool, credits: &[Option<usize>]) -> Option<Outcome> {
        let verdict = |halves: &Option<usize>| match halves {
            Some(halves) => Verdict::graded(share(*halves, 2), "seen", ""),
            None => Verdict::unverifiable("challenge", ""),
        };
        combine(credits.iter().map(verdict).collect(), critical).map(|verdict| verdict.outcome)
    }

    #[test]
    fn a_critical_check_fails_only_when_more_than_half_of_the_measured_pages_do() {
        assert_eq!(outcome(true, &[Some(0), Some(2), None]), Some(Outcome::PartlyPassed(Credit::HALF)));
        assert_eq!(outcome(true, &[Some(0), Some(0), Some(2), None, None]), Some(Outcome::Failed));
        assert_eq!(outcome(false, &[Some(0), Some(0), Some(2)]), Some(Outcome::PartlyPassed(share(1, 3))));
    }

    #[test]
    fn closed_pages_never_fail_a_check() {
        assert_eq!(outcome(true, &[None, None]), Some(Outcome::NotVerifiable));
        assert_eq!(outcome(true, &[None, Some(2)]), Some(Outcome::Passed));
    }
}
