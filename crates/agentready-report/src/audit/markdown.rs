//! The audit for a pull request comment or a job summary: each site as a scan shows it, then its findings.

use std::fmt::{self, Write};

use agentready_catalog::feed::FeedReport;
use agentready_catalog::{Finding, ProductChange};

use super::{AuditView, against_baseline, coverage};
use crate::feed;
use crate::scan::markdown::{self, code, list, prose};
use crate::wording::counted;

/// A comment on GitHub holds 65,536 characters.
const SITES: usize = 3;
const ROWS: usize = 30;
const ADDRESSES: usize = 3;

pub fn write(page: &mut String, view: &AuditView) -> fmt::Result {
    let sites = view.report.sites();
    if sites.is_empty() {
        writeln!(page, "# No page was found")?;
    }
    for site in sites.iter().take(SITES) {
        markdown::write(page, &view.scan_view(site))?;
        writeln!(page, "\n## Catalogue\n\n{}", coverage(site))?;
        site.notes().iter().try_for_each(|note| writeln!(page, "\n{}.", prose(note)))?;
        if let Some(changes) = view.changes(site) {
            writeln!(page, "\n**{}**", against_baseline(changes))?;
            list(page, "Broke", changes.broke().iter().take(ROWS).map(change))?;
            list(page, "Mended", changes.mended().iter().take(ROWS).map(change))?;
        }
        list(page, "Findings", site.findings().iter().take(ROWS).map(finding))?;
        writeln!(page)?;
    }
    if sites.len() > SITES {
        writeln!(page, "The JSON report has {}.", counted((sites.len() - SITES) as u64, "more site"))?;
    }
    let damaged = view.report.damaged();
    let title = counted(damaged.len() as u64, "damaged record");
    list(page, &title, damaged.iter().take(ROWS).map(|damage| code(&damage.to_string())))
}

fn finding(finding: &Finding) -> String {
    let urls: Vec<_> = finding.urls().take(ADDRESSES).map(code).collect();
    let (pages, check) = (counted(finding.count() as u64, "page"), code(finding.check().as_str()));
    format!("**{pages}**, {check}: {} {}", prose(finding.message()), urls.join(", "))
}

fn change(change: &ProductChange) -> String {
    format!("{}: {}", code(change.url()), code(&format!("{} {}", change.check(), change.reason())))
}

/// What a feed's check found, by kind.
pub fn feed(report: &FeedReport) -> String {
    let kinds = feed::kinds(report).map(|kind| format!("- {}\n", prose(&kind)));
    format!("\n## Feed\n\n{}\n\n{}", feed::outcome(report), kinds.collect::<String>())
}
