//! What a scan asks for, in which order, and which role each page gets.
//!
//! The plan is a list of stages. A stage looks at what has been answered and adds what it wants next. It runs
//! again when those answers are in, until it adds nothing. The stages that matter most to the score come
//! first, so that running out of requests costs the least.

mod address;
mod candidates;
mod details;
mod discovery;
mod earlier;
mod findings;
mod forward;
mod further;
mod home;
mod kind;
mod links;
mod paths;
mod safety;
mod sitemaps;
mod standard;

use std::collections::BTreeMap;

use agentready_model::Sector;
use jiff::Timestamp;
use url::Url;

use crate::gather::evidence::{Archive, Asker, Probe, Purpose};
use crate::gather::sector;
use crate::http::address::{page_key, same_host, same_site};
use crate::read::Page;
use crate::{Evidence, Role, ScanOptions};
use links::Link;

pub use address::{Address, stable_hash};
pub(crate) use details::SAMPLE;
pub(crate) use kind::{Kind, read as read_kind};
pub(crate) use links::{is_frame, is_standard, possible_listings, priced_link, read_where as read_links};
pub(crate) use paths::{is_gift_card, is_product_address};
pub(crate) use safety::changes_state;
pub(crate) use sitemaps::declared_sitemaps;

type Stage = fn(&mut Plan, &Archive);

/// These run even when the site is closed to the scanner.
const OPENING: [Stage; 2] = [home::find, home::compare_refusal];
const READING: [Stage; 12] = [
    discovery::missing_page,
    sitemaps::read,
    earlier::read_again,
    details::hunt,
    home::compare_facts,
    standard::follow,
    further::read,
    // A further page may be a list of the policies.
    standard::follow,
    discovery::other_scheme,
    discovery::interfaces,
    discovery::agent_text,
    discovery::catalogue,
];

/// The first stage whose pages depend on the sector: `earlier::read_again`.
const FIRST_BY_SECTOR: usize = OPENING.len() + 2;

/// An address to request, and to follow through its redirects.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Want {
    pub url: Url,
    pub asker: Asker,
    pub needs_robots: bool,
}

#[derive(Debug)]
pub(crate) struct Plan {
    start: Url,
    named_pages: Vec<Url>,
    options: ScanOptions,
    /// The addresses that the caller holds, when the scan sends no request and chooses among these.
    held: Option<Vec<Url>>,
    stage: usize,
    requests_left: usize,
    wants: Vec<Want>,
    probes: Vec<Probe>,
    home: Url,
    /// The pages wanted besides the home page, in order. Those without a role get one from their content.
    pages: Vec<(Url, Option<Role>)>,
    /// The links of each page that has been read, by its address after redirects.
    links: BTreeMap<Url, Vec<Link>>,
    candidates: candidates::Candidates,
    further_pages: usize,
    /// From the pages read so far, unless the caller chose it.
    detected: sector::Detected,
}

impl Plan {
    pub fn new(start: Url, named_pages: Vec<Url>, options: ScanOptions) -> Self {
        let chosen = |sector| sector::Detected { sector, reason: "chosen by the caller".to_owned() };
        Self {
            detected: options.sector.map_or_else(|| sector::detect(&[]), chosen),
            home: start.clone(),
            start,
            named_pages,
            options,
            held: None,
            stage: 0,
            requests_left: 0,
            wants: Vec::new(),
            probes: Vec::new(),
            pages: Vec::new(),
            links: BTreeMap::new(),
            candidates: candidates::Candidates::default(),
            further_pages: 0,
        }
    }

    /// `products` are the held pages that are known to sell one, wherever they lie and whatever links them.
    pub fn over_held(start: Url, options: ScanOptions, archive: &Archive, products: &[Url]) -> Self {
        let held = archive.iter().map(|(url, ..)| url.clone()).collect();
        let mut plan = Self { held: Some(held), ..Self::new(start.clone(), Vec::new(), options) };
        plan.home = plan.as_held(&start).unwrap_or(start);
        let base = plan.base(archive);
        products.iter().filter(|url| same_site(url, &base)).for_each(|url| plan.visit(url, None));
        plan
    }

    pub fn start(&self) -> &Url {
        &self.start
    }

    pub fn options(&self) -> &ScanOptions {
        &self.options
    }

    pub fn wants(&self) -> &[Want] {
        &self.wants
    }

    /// Adds the next wants, once every earlier one is answered. False when the plan is complete.
    pub fn advance(&mut self, archive: &Archive, requests_left: usize) -> bool {
        self.requests_left = requests_left;
        self.read_new_pages(archive);
        let is_open = self.held.is_some() || self.pages_read(archive).next().is_some();
        let reading: &[Stage] = if is_open { &READING } else { &[] };
        let progress = |plan: &Self| (plan.wants.len(), plan.pages.len(), plan.probes.len());
        let before = progress(self);
        for stage in OPENING.iter().chain(reading).skip(self.stage) {
            stage(self, archive);
            if progress(self) != before {
                return true;
            }
            self.stage += 1;
        }
        false
    }

    pub fn into_evidence(self, time: Timestamp, mut archive: Archive) -> Evidence {
        let sector::Detected { sector, reason: mut sector_reason } = self.detected.clone();
        if self.options.sector.is_none() && self.links.is_empty() {
            sector_reason = "the default, since no page could be read".to_owned();
        }
        let mut pages = vec![(self.home.clone(), Role::Home)];
        pages.extend(findings::roles(&self, &archive, sector));
        if self.held.is_some() {
            let trails =
                self.wants.iter().flat_map(|want| [archive.open(&want.url), archive.robots_of(&want.url)]);
            let used: Vec<Url> = trails.flat_map(|trail| trail.hops.into_iter().chain([trail.url])).collect();
            archive.retain(|url| used.contains(url) || url.path() == "/robots.txt");
        }
        Evidence {
            url: self.start,
            time,
            sector,
            sector_reason,
            pages,
            probes: self.probes,
            archive,
            held_products: None,
        }
    }

    fn want(&mut self, url: &Url, asker: Asker, needs_robots: bool) {
        if !self.wants.iter().any(|want| want.url == *url && want.asker == asker) {
            self.wants.push(Want { url: url.clone(), asker, needs_robots });
        }
    }

    fn visit(&mut self, url: &Url, role: Option<Role>) {
        let url = self.as_held(url).unwrap_or_else(|| url.clone());
        self.want(&url, Asker::Scanner, true);
        let page = (url, role);
        if !self.pages.contains(&page) {
            self.pages.push(page);
        }
    }

    fn probe(&mut self, purpose: Purpose, url: Url, asker: Asker) {
        // The same page under the other scheme has the same robots.txt in practice, which saves a request.
        self.want(&url, asker.clone(), purpose != Purpose::OtherScheme);
        let probe = Probe { purpose, url, asker };
        if !self.probes.contains(&probe) {
            self.probes.push(probe);
        }
    }

    fn probed(&self, purpose: Purpose) -> impl Iterator<Item = &Probe> {
        self.probes.iter().filter(move |probe| probe.purpose == purpose)
    }

    /// The spelling under which a page is held: a crawler often keeps only the address after redirects.
    fn as_held(&self, url: &Url) -> Option<Url> {
        let (held, key) = (self.held.as_ref()?, page_key(url));
        let alike = || held.iter().find(|held| same_host(held, url) && page_key(held) == key);
        held.iter().find(|held| *held == url).or_else(alike).cloned()
    }

    /// The home page's address after redirects.
    fn base(&self, archive: &Archive) -> Url {
        archive.open(&self.home).url
    }

    /// The home page first, and each page once.
    fn pages_read<'a>(&self, archive: &'a Archive) -> impl Iterator<Item = (Url, &'a Page)> {
        let mut seen = Vec::new();
        std::iter::once(&self.home).chain(self.pages.iter().map(|(url, _)| url)).filter_map(move |url| {
            let trail = archive.open(url);
            let page = trail.page().ok().filter(|_| !seen.contains(&trail.url))?;
            seen.push(trail.url.clone());
            Some((trail.url, &**page))
        })
    }

    /// Takes in the pages that the last round brought.
    fn read_new_pages(&mut self, archive: &Archive) {
        let (known, read) = (self.links.len(), self.pages_read(archive).collect::<Vec<_>>());
        for (url, page) in &read {
            self.links.entry(url.clone()).or_insert_with(|| links::read(page, url));
        }
        if self.links.len() > known && self.options.sector.is_none() {
            let detected = sector::detect(&read.iter().map(|(_, page)| *page).collect::<Vec<_>>());
            if detected.sector != self.sector() {
                self.stage = self.stage.min(FIRST_BY_SECTOR);
            }
            self.detected = detected;
        }
    }

    fn links_of(&self, page: &Url) -> &[Link] {
        self.links.get(page).map_or(&[], Vec::as_slice)
    }

    fn sector(&self) -> Sector {
        self.detected.sector
    }
}
