//! The read-only view of a site that rules judge.

mod from_evidence;
mod named;
mod visit;

use std::time::SystemTime;

use agentready_model::{Access, Sector};
use url::Url;

use crate::Role;
use crate::gather::evidence::{Archive, Probe, Purpose, Trail};
use crate::http::address::{page_key, same_host};
use crate::read::Page;

pub(crate) use from_evidence::{is_catch_all, says_missing};
pub(crate) use visit::Visit;

/// What a scan read of one site.
#[derive(Debug)]
pub(crate) struct Site {
    /// The home page after redirects. A page read alone may have no address.
    pub url: Option<Url>,
    /// When the site was read, which decides whether an offer has expired.
    pub now: SystemTime,
    pub sector: Sector,
    /// Every page that the scan wanted, open or closed, the home page first.
    pub visits: Vec<Visit>,
    /// Every exchange, for the rules that judge something other than pages.
    pub archive: Archive,
    probes: Vec<Probe>,
}

impl Site {
    /// A site of which only these pages are known.
    pub fn of(visits: Vec<Visit>, sector: Sector, now: SystemTime) -> Self {
        let url = visits.first().and_then(|visit| visit.url.clone());
        Self { url, now, sector, visits, archive: Archive::default(), probes: Vec::new() }
    }

    /// Whether this is a page read alone, and no scan of a site.
    pub fn is_lone_page(&self) -> bool {
        self.archive.iter().next().is_none()
    }

    /// Where each probe of one purpose led.
    pub fn probed(&self, purpose: Purpose) -> impl Iterator<Item = Trail<'_>> {
        self.probes(purpose).map(|probe| self.archive.follow(&probe.url, &probe.asker))
    }

    pub fn probes(&self, purpose: Purpose) -> impl Iterator<Item = &Probe> {
        self.probes.iter().filter(move |probe| probe.purpose == purpose)
    }

    /// Whether the site has no such file. A storage bucket says so with a 403, as it does of a made-up path.
    pub fn lacks(&self, file: &Trail<'_>) -> bool {
        let is_forbidden = |trail: &Trail<'_>| {
            trail.response().is_some_and(|response| response.status() == 403)
                && trail.file().is_err_and(|closed| closed.reason == Access::Refusal)
        };
        // A firewall that has begun to refuse the scan lets no page through after the home page.
        let is_bucket = || {
            self.probed(Purpose::MissingPage).any(|made_up| is_forbidden(&made_up))
                && self.pages().count() > 1
        };
        file.file().is_err_and(|closed| closed.is_missing()) || (is_forbidden(file) && is_bucket())
    }

    pub fn home(&self) -> Option<&Visit> {
        self.visits.iter().find(|visit| visit.is(Role::Home))
    }

    /// The visits that have one of `roles`, open or closed.
    pub fn with_roles<'a>(&'a self, roles: &[Role]) -> impl Iterator<Item = &'a Visit> + use<'a> {
        let roles = roles.to_vec();
        self.visits.iter().filter(move |visit| roles.iter().any(|&role| visit.is(role)))
    }

    /// The sampled product, room or service pages.
    pub fn details(&self) -> impl Iterator<Item = &Visit> {
        self.with_roles(&Role::DETAILS)
    }

    /// The home page and the detail pages.
    pub fn key_pages(&self) -> impl Iterator<Item = &Visit> {
        self.with_roles(&[Role::Home, Role::Product, Role::Room, Role::Service])
    }

    /// The key pages, or the one page that is read alone, whatever its role.
    pub fn judged_pages(&self) -> impl Iterator<Item = &Visit> {
        let alone =
            self.visits.first().filter(|_| self.visits.len() == 1 && self.key_pages().next().is_none());
        self.key_pages().chain(alone)
    }

    /// Every page that could be read.
    pub fn pages(&self) -> impl Iterator<Item = (&Visit, &Page)> {
        self.visits.iter().filter_map(|visit| Some((visit, visit.page()?)))
    }

    /// The visit that a link to `url` led to, if the scan followed it.
    pub fn visit_of(&self, url: &Url) -> Option<&Visit> {
        let key = page_key(url);
        let same = |known: &Option<Url>| {
            known.as_ref().is_some_and(|known| same_host(known, url) && page_key(known) == key)
        };
        self.visits.iter().find(|visit| same(&visit.requested) || same(&visit.url))
    }
}
