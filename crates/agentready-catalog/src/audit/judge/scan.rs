//! The evidence for the checks on the site as a whole: a real scan's, or one over the bodies that were kept.

use agentready_checks::crawl::Address;
use agentready_checks::{Error, Evidence, Response, Role, Sector};
use url::Url;

use crate::audit::record::{Answer, Held, Record, time_of};
use crate::audit::{Audit, Site};

/// Redirects and missing pages are rebuilt from their records. Those that a scan follows have short addresses.
const MAX_REBUILT: usize = 500;

pub(super) fn evidence(audit: &Audit, site: &Site, sector: Option<Sector>) -> Result<Evidence, Error> {
    if let Some((_, json)) = &site.scan {
        return Evidence::from_json(json);
    }
    let time = site.records.values().map(|record| record.precedence.time).max().unwrap_or(0);
    let home = home(audit, site);
    let mut builder =
        sector.into_iter().fold(Evidence::builder(&home, time_of(time))?, |b, s| b.with_sector(s));

    let rebuilt = site.records.iter().filter(|(_, record)| record.target().is_some() || record.is_missing());
    let mut rebuilt: Vec<_> = rebuilt.collect();
    rebuilt.sort_by_key(|(url, _)| url.len());
    for (url, record) in rebuilt.into_iter().take(MAX_REBUILT) {
        let response = Response::new(record.status.unwrap_or(404), "");
        builder =
            builder.with_page(url, response.with_headers(record.target().map(|to| ("location", to))))?;
    }
    let is_current =
        |held: &&Held| site.records.get(&held.url).is_some_and(|r| r.precedence == held.precedence);
    for held in site.sample.entries().map(|(_, held)| held).filter(is_current) {
        builder = builder.with_page(&held.url, held.response())?;
    }
    Ok(builder.build())
}

/// The page that the caller called the home page, or else the root of the origin that served most pages.
fn home(audit: &Audit, site: &Site) -> String {
    let is_named = |record: &Record| record.precedence.role == Some(Role::Home);
    if let Some((url, _)) =
        site.records.iter().filter(|(_, record)| is_named(record)).min_by_key(|(url, _)| url.len())
    {
        return url.to_string();
    }
    let mut origins = std::collections::BTreeMap::<&str, (usize, usize)>::new();
    for (url, record) in &site.records {
        let end = url.match_indices('/').nth(2).map_or(url.len(), |(at, _)| at + 1);
        let (open, all) = origins.entry(&url[..end]).or_default();
        (*open, *all) = (*open + usize::from(record.page().is_some_and(|page| page.is_open())), *all + 1);
    }
    let root = origins.into_iter().max_by_key(|&(_, counts)| counts).map_or("", |(root, _)| root);
    let is_known = |url: Url| {
        let (end, record) = audit.follow(&url);
        let is_page = record.is_some_and(|record| matches!(record.answer, Answer::Page(_)));
        is_page && Address(&end).site_key() == Address(&url).site_key()
    };
    if Url::parse(root).is_ok_and(is_known) {
        return root.to_owned();
    }
    // A site that lives in a language's folder was often crawled from there.
    let fronts =
        site.records.iter().filter(|(_, record)| record.page().is_some_and(|page| page.role == Role::Home));
    fronts.map(|(url, _)| &**url).min_by_key(|url| url.len()).unwrap_or(root).to_owned()
}
