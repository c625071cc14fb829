//! Judges evidence under a model: the step from what a scan read to one result for each check.

use agentready_model::{Access, Assessment, ClosedPage, Model, Role, SampledPage};

use crate::gather::evidence::size;
use crate::gather::evidence::{Evidence, Purpose};
use crate::gather::site::Site;
use crate::platform_fixes::with_platform_fixes;
use crate::rules;

/// Runs the checks of `model` that this crate has a rule for. Add the results of your own checks with
/// [`Assessment::with_result`].
pub fn evaluate(model: &Model, evidence: &Evidence) -> Assessment {
    let site = Site::from_evidence(evidence, model.sector());
    let is_detected = model.sector() == evidence.sector;
    let mut assessment = Assessment::new(evidence.url())
        .with_scanned_at(evidence.time.to_string())
        .with_engine_version(env!("CARGO_PKG_VERSION"))
        .with_sector(model.sector())
        .with_sector_reason(if is_detected { &evidence.sector_reason } else { "set by the model" });
    for (visit, _) in site.pages() {
        let role = visit.roles.first().copied().unwrap_or(Role::Other);
        assessment = assessment.with_page(SampledPage::new(visit.address(), role.as_str()));
    }
    assessment = size::products(&site, evidence).into_iter().fold(assessment, Assessment::with_products);
    assessment = closed_pages(&site).into_iter().fold(assessment, Assessment::with_closed);
    if let Some(platform) = site.pages().find_map(|(_, page)| page.platform()) {
        assessment = assessment.with_platform(platform.name());
    }
    with_platform_fixes(rules::run(model, &site).into_iter().fold(assessment, Assessment::with_result))
}

/// What stood in the way. A page that does not exist was not closed.
fn closed_pages(site: &Site) -> Vec<ClosedPage> {
    let robots = site.url.iter().map(|url| site.archive.robots_of(url));
    let robots = robots.filter_map(|trail| Some((trail.url.to_string(), trail.robots().err()?)));
    let sitemaps =
        site.probed(Purpose::Sitemap).filter_map(|trail| Some((trail.url.to_string(), trail.file().err()?)));
    let files = robots.chain(sitemaps).filter(|(_, closed)| closed.reason != Access::NotFetched);
    let pages = site
        .visits
        .iter()
        .filter_map(|visit| Some((visit.address().to_owned(), visit.why_closed()?.clone())));
    let mut listed = Vec::new();
    for (url, closed) in
        pages.chain(files).filter(|(_, closed)| !closed.is_missing() && closed.reason != Access::Pdf)
    {
        let page = ClosedPage::new(url, closed.reason);
        if !listed.contains(&page) {
            listed.push(page);
        }
    }
    listed
}
