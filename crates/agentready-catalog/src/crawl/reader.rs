//! Turns the answer to a lead into a record for the audit and the leads that it holds.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use agentready_checks::crawl::{Address, CrawledPage, stable_hash};
use agentready_checks::{FailureKind, FetchFailure, PageReport, Response, Role};
use url::Url;

use super::frontier::{Found, Kind, Lead};
use super::leads::Bounds;
use crate::audit::Observation;

/// Reads the answers of one [`Crawl`](super::Crawl), on any thread.
#[derive(Clone, Debug)]
pub struct Reader(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    bounds: Bounds,
    /// Hashes of the links that have been read. Most of a page's links are on every other page too.
    links: Mutex<HashSet<u64>>,
}

/// An answer that is ready for [`Crawl::take`](super::Crawl::take).
pub struct Reading {
    pub(super) lead: Lead,
    pub(super) found: Found,
    pub(super) observation: Option<Observation<'static>>,
}

impl Reader {
    pub(super) fn new(bounds: Bounds) -> Self {
        Self(Arc::new(Shared { bounds, links: Mutex::default() }))
    }

    /// Parses and judges what `lead` answered at `now`.
    pub fn read(&self, lead: Lead, answer: &Result<Response, FetchFailure>, now: SystemTime) -> Reading {
        let Some((url, home)) = super::parse(&lead.url).zip(self.0.bounds.home()) else {
            return Reading { lead, found: Found::default(), observation: None };
        };
        let response = match answer {
            Ok(response) => response,
            Err(failure) => {
                let is_final = matches!(failure.kind(), FailureKind::RobotsTxt | FailureKind::PrivateAddress);
                // A guess that was not requested is no gap in the audit.
                let is_guess = lead.kind == Kind::Api || is_final && lead.kind > Kind::Aside;
                let observation = (!is_guess).then(|| Observation::of_failure(&url, failure, now));
                return Reading {
                    lead,
                    found: Found { is_passing: !is_final, ..Found::default() },
                    observation,
                };
            }
        };
        let observed = (lead.kind != Kind::Api).then(|| Observation::of_response(&url, response, now, None));
        let (observation, page) =
            observed.map_or((None, None), |(seen, page)| (Some(seen.into_owned()), page));
        let bounds = &self.0.bounds;
        let mut found =
            Found { is_passing: matches!(response.status(), 429 | 430 | 500..), ..Found::default() };
        if let Some(target) = Address(&url).redirect(response) {
            let is_followed = lead.kind == Kind::List || bounds.admits(&home, &target);
            let next = Lead { url: target.as_str().into(), redirects: lead.redirects + 1, ..lead.clone() };
            (found.is_redirect, found.leads) = (true, Vec::from_iter(is_followed.then_some(next)));
        } else if lead.kind == Kind::List {
            found.leads = bounds.in_list(&home, &url, response);
        } else if lead.kind == Kind::Api {
            found.leads = bounds.in_platform_list(&home, &url, response);
        } else if let Some((page, report)) = &page {
            found.is_passing |= page.access() == agentready_checks::Access::Challenge;
            report.iter().for_each(|report| self.read_page(&mut found, &lead, [&home, &url], page, report));
        }
        Reading { lead, found, observation }
    }

    fn read_page(
        &self,
        found: &mut Found,
        lead: &Lead,
        [home, url]: [&Url; 2],
        page: &CrawledPage,
        report: &PageReport,
    ) {
        let (bounds, is_product) = (&self.0.bounds, page.role() == Role::Product);
        // A listing's own links are all read, since whether they are new to it decides on its next page.
        let is_wanted = |href: &str, is_in_frame: bool| {
            let may_repeat = (is_product && !page.is_presumed() || is_in_frame) && !href.contains("page");
            let is_absolute = href.starts_with('/') || href.starts_with("http");
            let links = || self.0.links.lock().unwrap_or_else(PoisonError::into_inner);
            !(may_repeat && is_absolute) || links().insert(stable_hash(href))
        };
        let links = page.links(is_wanted);
        let is_listing = page.role() == Role::Listing;
        found.leads.extend(links.iter().filter_map(|link| bounds.of_link(home, url, is_listing, link)));
        found.leads.extend(report.platform().and_then(|platform| bounds.platform_list(home, platform)));
        if !is_product || page.parsed().is_none() {
            return;
        }
        found.is_confirmed = !page.is_presumed();
        let canonical = page.parsed().and_then(|parsed| super::parse(&parsed.canonical()?));
        let name = report.product().and_then(|product| product.name());
        let key = Address(canonical.as_ref().filter(|_| name.is_some()).unwrap_or(url)).product_key();
        found.product = Some(stable_hash(&format!("{key} {name:?}")));
        // The pages of a product's reviews and its filters lead to no other product.
        found.leads.retain(|next| page.is_presumed() || !matches!(next.kind, Kind::Filter | Kind::Paging));

        let visible = report.visible();
        let shown = stable_hash(&format!("{:?} {:?}", visible.price(), visible.availability()));
        if lead.kind == Kind::Variant {
            (found.product, found.shows_variant) = (None, lead.shown != Some(shown));
        } else if visible.variants().is_empty() {
            // Without the picker's data, only a variant's own address shows what it costs.
            let addresses = report.markup().variants().iter().filter_map(|one| Address(url).join(one.url()?));
            let addresses = addresses.filter(|own| own != url && bounds.admits(home, own));
            found
                .leads
                .extend(addresses.map(|own| Lead { shown: Some(shown), ..Lead::new(&own, Kind::Variant) }));
        }
    }
}
