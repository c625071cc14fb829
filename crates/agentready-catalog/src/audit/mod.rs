//! The mergeable audit.
//!
//! `observe` turns a response into a small [`Record`]. An [`Audit`] keeps the best record of each address, and
//! the few bodies of each site that the checks on the whole site read. Both choices depend on the responses
//! alone, never on their order, which is why audits merge. `judge` makes the report, and `stored` the tally.

mod baseline;
mod feed;
mod judge;
mod observe;
mod packed;
mod page;
mod record;
mod report;
pub(crate) mod stored;
mod variants;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::SystemTime;

use agentready_checks::crawl::{Address, Sample, Slot};
use agentready_checks::{Evidence, FetchFailure, Response, Robots, Role, parse_address};
use agentready_model::Model;
use url::Url;

pub use baseline::{AuditComparison, ProductChange, SiteComparison};
pub(crate) use observe::Observation;
pub use page::AuditedPage;
pub(crate) use record::Record;
pub use report::{AuditReport, Finding, PageCounts, Product, ProductStatus, SiteReport};

use crate::{Capture, Damage, Error, ErrorKind};
use packed::Packed;
use record::{Held, Verdict};

const MAX_REDIRECTS: usize = 8;

/// What is known of every page of one or more sites.
///
/// Give it responses in any order. Audits of any parts of a crawl [`merge`](Self::merge) into the audit of the
/// whole, so each thread or machine can have its own.
///
/// ```
/// use std::time::SystemTime;
/// use agentready_catalog::Audit;
/// use agentready_checks::Response;
///
/// let mug = r#"<script type="application/ld+json">
///     {"@type": "Product", "name": "Mug", "offers": {"price": "12.00", "priceCurrency": "EUR"}}
///   </script>
///   <h1>Mug</h1> <p class="price">€14.00</p> <button>Add to cart</button>"#;
/// let (mut audit, mut other) = (Audit::new(), Audit::new());
/// audit.add("https://shop.example/mug", &Response::new(200, mug), SystemTime::now())?;
/// other.add("https://shop.example/mug", &Response::new(503, ""), SystemTime::now())?;
/// audit.merge(Audit::from_json(other.to_json())?);
///
/// let report = audit.report()?;
/// let site = &report.sites()[0];
/// assert_eq!((site.origin(), site.pages().products()), ("https://shop.example", 1));
/// assert_eq!(site.findings()[0].reason(), "price_differs");
/// assert!(site.findings()[0].urls().eq(["https://shop.example/mug"]));
/// # Ok::<(), agentready_catalog::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Audit {
    /// By [`Address::site_key`].
    sites: BTreeMap<String, Site>,
    /// Most pages of a site get the same verdicts, so records share them.
    verdicts: BTreeSet<Arc<Verdict>>,
    damaged: BTreeSet<Damage>,
}

#[derive(Clone, Debug, Default)]
struct Site {
    records: BTreeMap<Arc<str>, Record>,
    sample: Sample<Held>,
    /// A scan's evidence as JSON, after its time. It takes the place of the sample.
    scan: Option<(i64, String)>,
}

impl Audit {
    /// An audit of nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads what `url` answered at `time`. Give it pages, redirects, errors, robots.txt and sitemaps. Images,
    /// styles and the like are passed over.
    ///
    /// Of several responses for one address the latest counts, but an error or a challenge never replaces a
    /// page. Fails when `url` is no web address.
    pub fn add(&mut self, url: &str, response: &Response, time: SystemTime) -> Result<(), Error> {
        self.insert(Observation::of_held(&address(url)?, response, time, None));
        Ok(())
    }

    /// As [`add`](Self::add), for a page whose role you know.
    pub fn add_with_role(
        &mut self,
        url: &str,
        response: &Response,
        time: SystemTime,
        role: Role,
    ) -> Result<(), Error> {
        self.insert(Observation::of_held(&address(url)?, response, time, Some(role)));
        Ok(())
    }

    /// Notes that `url` gave no response, or was not requested.
    pub fn add_failure(&mut self, url: &str, failure: &FetchFailure, time: SystemTime) -> Result<(), Error> {
        self.insert(Observation::of_failure(&address(url)?, failure, time));
        Ok(())
    }

    /// Reads one record of [`read_archive`](crate::read_archive).
    pub fn add_record(&mut self, record: Result<Capture, Damage>) {
        match record {
            Ok(capture) => Observation::of_capture(capture, |observation| self.insert(observation)),
            Err(damage) => drop(self.damaged.insert(damage)),
        }
    }

    /// Lets a scan answer the checks on the site as a whole. Some need requests that no crawl makes, such as
    /// one for a made-up address, and are otherwise not verifiable. Its pages are not added.
    pub fn add_scan(&mut self, evidence: &Evidence) {
        let home = evidence.home();
        let json = serde_json::to_string(evidence).unwrap_or_default();
        self.insert_scan(Address(&home).site_key(), (record::seconds(evidence.time()), json));
    }

    /// Takes in everything that `other` knows. Merging the same audit twice changes nothing.
    pub fn merge(&mut self, other: Self) {
        for (key, site) in other.sites {
            let own = self.sites.entry(key).or_default();
            for (url, mut record) in site.records {
                record.share_verdicts(&mut self.verdicts);
                own.keep_better(url, record);
            }
            for (slot, held) in site.sample.into_entries() {
                if own.wants(&slot, &held) {
                    own.sample.insert(slot, held);
                }
            }
            own.scan = own.scan.take().max(site.scan);
        }
        self.damaged.extend(other.damaged);
    }

    /// The report of every site, each under the published model of its sector.
    pub fn report(&self) -> Result<AuditReport, Error> {
        let sites = self.sites().map(|site| self.site_report(site, None));
        Ok(self.report_of(sites.collect::<Result<_, _>>()?))
    }

    /// The hosts of which the audit has seen a page. A host with and without `www` is one site.
    pub fn sites(&self) -> impl Iterator<Item = &str> {
        let has_page = |site: &Site| site.scan.is_some() || site.records.values().any(Record::is_page);
        self.sites.iter().filter(move |(_, site)| has_page(site)).map(|(key, _)| key.as_str())
    }

    /// The report of one of the [`sites`](Self::sites), for a caller who has a model of their own or judges
    /// sites on several threads. Fails when the audit has no such site.
    pub fn site_report(&self, site: &str, model: Option<&Model>) -> Result<SiteReport, Error> {
        let unknown = || Error::new(ErrorKind::InvalidUrl, format!("the audit has no page of {site}"));
        judge::site(self, self.sites.get(site).ok_or_else(unknown)?, model)
    }

    /// Puts site reports together, the largest catalogue first.
    pub fn report_of(&self, sites: Vec<SiteReport>) -> AuditReport {
        AuditReport::new(sites, self.damaged.iter().cloned().collect())
    }

    /// Each page of a site that [`site_report`](Self::site_report) judged, by address. A product comes once.
    pub fn pages<'a>(&'a self, report: &'a SiteReport) -> impl Iterator<Item = AuditedPage> + 'a {
        let site = Url::parse(report.origin()).ok().and_then(|origin| self.site_of(&origin));
        site.into_iter().flat_map(move |site| page::list(site, report))
    }

    pub(crate) fn insert(&mut self, observation: Observation) {
        let Observation { site, url, mut record, body } = observation;
        let site = self.sites.entry(site).or_default();
        if let Some((slot, held)) = body.filter(|(slot, held)| site.wants(slot, held)) {
            site.sample.insert(slot, held.with_body(|body| Packed::new(&body)));
        }
        record.share_verdicts(&mut self.verdicts);
        site.keep_better(url, record);
    }

    fn insert_scan(&mut self, site: String, scan: (i64, String)) {
        let site = self.sites.entry(site).or_default();
        site.scan = site.scan.take().max(Some(scan));
    }

    fn site_of(&self, url: &Url) -> Option<&Site> {
        self.sites.get(&Address(url).site_key())
    }

    /// Where `url` leads by the redirects that the audit knows, and what is known of that address.
    pub(crate) fn follow(&self, url: &Url) -> (Url, Option<&Record>) {
        let mut url = url.clone();
        for _ in 0..MAX_REDIRECTS {
            let record = self.site_of(&url).and_then(|site| site.records.get(url.as_str()));
            match record.and_then(Record::target).and_then(|target| Url::parse(target).ok()) {
                Some(target) => url = target,
                None => return (url, record),
            }
        }
        (url, None)
    }

    /// The body that `url` leads to, if it was kept.
    fn file(&self, url: &Url) -> Option<&Held> {
        let (url, record) = self.follow(url);
        let slot = Slot::of_list(&url);
        self.site_of(&url)?
            .sample
            .get(&slot)
            .filter(|held| Some(held.precedence) == record.map(|r| r.precedence))
    }

    /// The robots.txt that governs `url`, if it is known.
    pub(crate) fn robots(&self, url: &Url) -> Option<Robots> {
        let file = url.join("/robots.txt").ok()?;
        match (self.file(&file), self.follow(&file).1?.status) {
            (Some(held), _) => Robots::from_response(&held.response()).ok(),
            (None, status) => matches!(status, Some(404 | 410)).then(Robots::default),
        }
    }
}

impl Site {
    fn wants<B>(&self, slot: &Slot, held: &Held<B>) -> bool {
        self.sample.get(slot).map_or_else(|| self.sample.has_room(slot), |known| held.rank() > known.rank())
    }

    fn keep_better(&mut self, url: Arc<str>, record: Record) {
        if self.records.get(&url).is_none_or(|known| record.precedence > known.precedence) {
            self.records.insert(url, record);
        }
    }
}

fn address(url: &str) -> Result<Url, Error> {
    parse_address(url).map_err(|cause| Error::new(ErrorKind::InvalidUrl, cause.to_string()))
}
