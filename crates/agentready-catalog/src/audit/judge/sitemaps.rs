//! What a site's sitemaps list, held against what the audit knows of those addresses.

use std::collections::{BTreeSet, HashSet};

use agentready_checks::crawl::{Address, stable_hash};
use agentready_checks::{Robots, Sitemap};
use url::Url;

use crate::audit::record::Record;
use crate::audit::{Audit, Site};

#[derive(Default)]
pub(super) struct Sitemaps {
    /// Every file that robots.txt or an index names was read to its end, and one of them lists pages.
    pub is_whole: bool,
    /// The first file that lists pages.
    pub first: Option<Url>,
    /// How many entries the audit knows nothing of.
    pub unknown: usize,
    /// The origin of files or entries that belong to another host, as a staging site's often do.
    pub foreign: Option<String>,
    /// The entries that are products by their address or their file's name, and that gave no page.
    pub unread_products: BTreeSet<Url>,
    /// The entries that lead to no page of their own, with what they lead to, and whether they were products.
    pub dead: Vec<(Url, String, bool)>,
    /// Hashes of the page keys of the entries and of where they lead.
    listed: HashSet<u64>,
    /// The same for the entries of product sitemaps.
    offered: HashSet<u64>,
}

impl Sitemaps {
    pub fn read(audit: &Audit, site: &Site, home: &Url, robots: Option<&Robots>) -> Self {
        let declared =
            robots.iter().flat_map(|robots| robots.sitemaps()).filter_map(|url| home.join(url).ok());
        let held = site.sample.entries().filter(|(slot, _)| slot.is_sitemap());
        let held =
            held.filter_map(|(_, held)| Url::parse(&held.url).ok()).filter(|url| audit.file(url).is_some());
        let mut waiting: BTreeSet<Url> = declared.chain(held).collect();
        let mut sitemaps = Self { is_whole: true, ..Self::default() };
        let (mut opened, mut seen) = (HashSet::new(), HashSet::new());
        let home_wording = audit.follow(home).1.and_then(Record::page).filter(|page| page.is_open());
        let home_wording = home_wording.map(|page| page.wording);

        while let Some(url) = waiting.pop_first() {
            let (url, record) = audit.follow(&url);
            if record.is_none() && Address(&url).site_key() != Address(home).site_key() {
                sitemaps.foreign.get_or_insert_with(|| url.origin().ascii_serialization());
            }
            if !opened.insert(url.clone()) || record.is_some_and(Record::is_missing) {
                continue;
            }
            let response = audit.file(&url).map(|held| held.response());
            let sitemap = response.as_ref().and_then(|response| Sitemap::parse(response.body()).ok());
            let is_cut = response.is_none_or(|response| response.is_truncated());
            sitemaps.is_whole &= !is_cut && sitemap.as_ref().is_some_and(Sitemap::is_complete);
            let Some(sitemap) = sitemap else { continue };
            let entries = sitemap.urls().iter().filter_map(|entry| Address(&url).join(entry));
            if sitemap.is_index() {
                waiting.extend(entries);
                continue;
            }
            let lists_offers = Address(&url).lists_offers();
            for entry in entries.filter(|entry| Address(home).may_list(entry)) {
                let is_new = seen.insert(stable_hash(entry.as_str()));
                sitemaps.note(audit, entry, lists_offers, is_new.then_some((home, home_wording)));
            }
            sitemaps.first.get_or_insert(url);
        }
        sitemaps.is_whole &= sitemaps.first.is_some();
        sitemaps
    }

    /// `home` is the home page with its wording, and is given the first time that the entry comes.
    fn note(&mut self, audit: &Audit, entry: Url, lists_offers: bool, home: Option<(&Url, Option<u32>)>) {
        let (end, record) = audit.follow(&entry);
        let address = Address(&entry);
        let is_offered = lists_offers && !address.is_front() && !address.is_category();
        for key in [key(&entry), key(&end)] {
            self.listed.insert(key);
            self.offered.extend(is_offered.then_some(key));
        }
        let Some((home, home_wording)) = home else { return };
        if address.site_key() != Address(home).site_key() {
            self.foreign.get_or_insert_with(|| entry.origin().ascii_serialization());
            return;
        }
        if address.is_file() {
            return;
        }
        let is_product = is_offered || address.is_product();
        let page = record.and_then(Record::page);
        let is_home = |url: &Url| key(url) == key(home) || url.path() == "/" && url.query().is_none();
        let death = match record {
            Some(record) if record.is_missing() => Some(format!("status {}", record.status.unwrap_or(404))),
            _ if is_product && !is_home(&entry) && is_home(&end) => {
                Some("it redirects to the home page".into())
            }
            _ => page.filter(|page| page.is_open() && !is_home(&end)).and_then(|page| {
                let is_unconfirmed = page.role != agentready_checks::Role::Product || page.is_presumed;
                // An application's shell is the same at every address, and lives all the same.
                let is_home_copy = is_product && home_wording == Some(page.wording) && page.has_text;
                if is_home_copy {
                    return Some("it shows the home page".to_owned());
                }
                (is_unconfirmed && page.says_missing)
                    .then(|| "the page says that it was not found".to_owned())
            }),
        };
        self.unknown += usize::from(record.is_none() && death.is_none());
        match death {
            Some(cause) => self.dead.push((entry, cause, is_product)),
            None if is_product && page.is_none() => drop(self.unread_products.insert(end)),
            None => {}
        }
    }

    pub fn lists(&self, url: &Url) -> bool {
        self.listed.contains(&key(url))
    }

    /// Whether a sitemap of products lists it.
    pub fn offers(&self, url: &Url) -> bool {
        self.offered.contains(&key(url))
    }
}

fn key(url: &Url) -> u64 {
    stable_hash(&Address(url).page_key())
}
