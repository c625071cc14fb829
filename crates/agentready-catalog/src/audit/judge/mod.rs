//! Makes one site's report from its records.
//!
//! `scan` answers the checks on the site as a whole. `sitemaps` and `products` say which products there are,
//! `faults` what no single page shows, `findings` groups what is wrong, and `score` combines the pages.

mod faults;
mod findings;
mod identity;
mod products;
mod scan;
mod score;
mod sitemaps;

use std::collections::BTreeMap;

use agentready_checks::crawl::with_platform_fixes;
use agentready_checks::evaluate;
use agentready_model::{Model, ProductCount};
use agentready_score::Report;

pub(super) use faults::Fault;

use super::record::{Answer, Worth};
use super::{Audit, PageCounts, Site, SiteReport};
use crate::{Error, ErrorKind};
use products::Catalogue;
use sitemaps::Sitemaps;

pub(super) fn site(audit: &Audit, site: &Site, model: Option<&Model>) -> Result<SiteReport, Error> {
    let invalid = |cause: &dyn ToString| Error::new(ErrorKind::InvalidTally, cause.to_string());
    let evidence = scan::evidence(audit, site, model.map(Model::sector)).map_err(|cause| invalid(&cause))?;
    let published = Model::v1(evidence.sector());
    let model = model.unwrap_or(&published);
    let assessment = evaluate(model, &evidence);
    let home = evidence.home();

    let robots = audit.robots(&home);
    let sitemaps = Sitemaps::read(audit, site, &home, robots.as_ref());
    let mut catalogue = Catalogue::gather(audit, site, &evidence, &assessment, &sitemaps);
    faults::find(&mut catalogue, &sitemaps, robots.as_ref(), &home);

    let (pages, notes) = count(site, &catalogue, &sitemaps);
    let mut assessment =
        with_platform_fixes(score::over_every_page(assessment, model, &catalogue, &sitemaps));
    if pages.products > 0 {
        let total = catalogue.products().filter(|product| !product.is_dead).count();
        assessment = assessment.with_products(ProductCount::new(pages.products, total));
    }
    let (findings, products) = findings::group(catalogue, model);
    Ok(SiteReport {
        origin: home.origin().ascii_serialization(),
        report: Report::new(model, assessment).map_err(|cause| invalid(&cause))?,
        pages,
        notes,
        findings,
        products,
    })
}

fn count(site: &Site, catalogue: &Catalogue, sitemaps: &Sitemaps) -> (PageCounts, Vec<String>) {
    const MAX_NOTES: usize = 10;
    let products = catalogue.products().filter(|product| product.is_read()).count();
    let mut counts = PageCounts { products, left_out: sitemaps.unknown, ..PageCounts::default() };
    let mut causes: BTreeMap<(&str, String), usize> = BTreeMap::new();
    if sitemaps.unknown > 0 {
        causes.insert(
            ("left out", "listed in a sitemap, but not among the pages read".into()),
            sitemaps.unknown,
        );
    }
    for (url, record) in &site.records {
        let cause = match &record.answer {
            Answer::Page(page) if page.is_open() => {
                counts.read += 1;
                continue;
            }
            Answer::Revisit(_) if catalogue.copies.contains_key(url) => continue,
            _ if url::Url::parse(url).is_ok_and(|url| agentready_checks::crawl::Address(&url).is_file()) => {
                continue;
            }
            Answer::Failure(failure) if record.precedence.worth == Worth::NotRequested => {
                counts.left_out += 1;
                ("left out", failure.message().to_owned())
            }
            _ => {
                let Some((_, cause)) = record.why_unreadable() else { continue };
                counts.unreadable += 1;
                ("unreadable", cause)
            }
        };
        *causes.entry(cause).or_default() += 1;
    }
    let mut causes = Vec::from_iter(causes);
    causes.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let note = |((fate, cause), count)| format!("{count} {fate}: {cause}");
    let foreign = sitemaps.foreign.iter().map(|origin| {
        format!(
            "The sitemaps name {origin}, which was not read; on a staging site, --rewrite maps it to this one"
        )
    });
    (counts, causes.into_iter().take(MAX_NOTES).map(note).chain(foreign).collect())
}
