//! The audit for a terminal: each site's verdict, then what is wrong and where.

use std::fmt::{self, Write};

use agentready_catalog::{Finding, ProductChange, SiteReport};
use agentready_score::Status;

use super::{AuditView, against_baseline, coverage, score};
use crate::scan::text::{baseline, first_fixes, heading, verdict};
use crate::text::{BAD, DIM, FAIR, paint, plain, table, wrap};
use crate::wording::{count, counted};

const SITES_IN_FULL: usize = 10;
const ROWS: usize = 50;
/// For a finding that all products share, more addresses would say nothing.
const FEW_ADDRESSES: usize = 3;
const ADDRESSES: usize = 10;

pub fn write(text: &mut String, view: &AuditView) -> fmt::Result {
    let sites = view.report.sites();
    if sites.is_empty() {
        writeln!(text, "No page was found.\n")?;
    }
    sites.iter().take(SITES_IN_FULL).try_for_each(|one| site(text, view, one))?;
    let others = sites.iter().skip(SITES_IN_FULL).take(ROWS).map(|site| {
        let [read, products] =
            [site.pages().read(), site.pages().products()].map(|number| count(number as u64));
        [site.origin().to_owned(), score(site), read, products]
    });
    text.push_str(&table("Other sites", ["Site", ">Score", ">Pages", ">Products"], others));
    more(text, sites.len(), SITES_IN_FULL + ROWS, 2)?;

    let damaged = view.report.damaged();
    if !damaged.is_empty() {
        writeln!(text, "{}", paint(FAIR, counted(damaged.len() as u64, "damaged record")))?;
        damaged.iter().take(ROWS).try_for_each(|damage| writeln!(text, "  {}", plain(damage)))?;
        more(text, damaged.len(), ROWS, 2)?;
    }
    let footer = "--format csv or html lists every product. `agentready explain ID` describes a check.";
    writeln!(text, "{}", paint(DIM, footer))
}

fn site(text: &mut String, view: &AuditView, site: &SiteReport) -> fmt::Result {
    verdict(text, &view.scan_view(site))?;
    heading(text, "Coverage")?;
    writeln!(text, "  {}", coverage(site))?;
    site.notes().iter().try_for_each(|note| writeln!(text, "{}", paint(FAIR, wrap(note, 2))))?;
    if let Some(changes) = view.changes(site) {
        baseline(text, &view.scan_view(site), changes.checks())?;
        writeln!(text, "  {}", against_baseline(changes))?;
        changed(text, "Broke", changes.broke())?;
        changed(text, "Mended", changes.mended())?;
    }
    if !site.findings().is_empty() {
        heading(text, "Findings")?;
    }
    site.findings().iter().try_for_each(|one| finding(text, site, one))?;
    first_fixes(text, site.report())?;
    writeln!(text)
}

fn finding(text: &mut String, site: &SiteReport, finding: &Finding) -> fmt::Result {
    let style = if finding.status() == Status::Failed { BAD } else { FAIR };
    let pages = paint(style, format!("{:>12}", counted(finding.count() as u64, "page")));
    let mark = if finding.is_blocker() { paint(BAD, "  critical") } else { String::new() };
    writeln!(text, "{pages}  {}  {}{mark}", plain(finding.check()), plain(finding.reason()))?;
    writeln!(text, "{}", wrap(finding.message(), 14))?;
    // `explain` and the list of first fixes know only the scored checks.
    let mut fix =
        finding.fix().filter(|_| site.report().scorecard().check(finding.check()).is_none()).into_iter();
    fix.try_for_each(|fix| writeln!(text, "{}", wrap(format!("Fix: {fix}"), 14)))?;
    let shown = if finding.count() < site.pages().products() { ADDRESSES } else { FEW_ADDRESSES };
    for (position, url) in finding.urls().take(shown).enumerate() {
        writeln!(text, "{:14}{}", "", plain(url))?;
        let mut detail = finding.detail().filter(|_| position == 0).into_iter();
        detail.try_for_each(|detail| writeln!(text, "{}", paint(DIM, wrap(detail, 16))))?;
    }
    more(text, finding.count(), shown, 14)
}

fn changed(text: &mut String, title: &str, changes: &[ProductChange]) -> fmt::Result {
    if !changes.is_empty() {
        heading(text, title)?;
    }
    for change in changes.iter().take(ROWS) {
        writeln!(text, "  {}  {} {}", plain(change.url()), plain(change.check()), plain(change.reason()))?;
    }
    more(text, changes.len(), ROWS, 2)
}

fn more(text: &mut String, all: usize, shown: usize, indent: usize) -> fmt::Result {
    match all.saturating_sub(shown) {
        0 => Ok(()),
        rest => writeln!(text, "{}", paint(DIM, format!("{:indent$}and {} more", "", count(rest as u64)))),
    }
}
