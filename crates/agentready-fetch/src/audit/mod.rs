//! Drives a live audit: a scan for the site as a whole, then a crawl of every product.
//!
//! `agentready-catalog` decides what to request. `visitor` adds robots.txt, and `journal` the file
//! from which a stopped run goes on.

mod journal;
mod options;
mod visitor;

use std::time::{Duration, SystemTime};

use agentready_catalog::Audit;
use agentready_catalog::crawl::{Crawl, Lead, Reader, Reading};
use agentready_checks::{ScanOptions, Secrets};
use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;

pub use options::AuditOptions;

use crate::throttle::Throttle;
use crate::{Error, ErrorKind, Fetcher, Target};
use journal::Journal;
use visitor::Visitor;

/// What a caller of [`Fetcher::audit_with_progress`] is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AuditEvent {
    /// A stopped run goes on.
    Resumed {
        /// How many pages it had read.
        pages: usize,
    },
    /// A request has ended.
    Progress {
        /// How many pages have been read.
        pages: usize,
        /// How many are known to be left. It grows as the crawl finds more.
        waiting: usize,
    },
    /// The site answered 429 or 503, so the audit has slowed down.
    Throttled {
        /// The time between two requests from now on.
        pause: Duration,
    },
}

/// A live audit that has ended.
#[derive(Debug)]
pub struct AuditRun {
    audit: Audit,
    stop: Option<String>,
    is_complete: bool,
    journal: Option<Journal>,
}

impl AuditRun {
    /// Takes out what was read, and leaves an empty audit.
    pub fn take_audit(&mut self) -> Audit {
        std::mem::take(&mut self.audit)
    }

    /// Why the site's answers ended the run early, for a person.
    pub fn stop(&self) -> Option<&str> {
        self.stop.as_deref()
    }

    /// Whether nothing was left to request. A run that reached its limit of pages is not complete.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// Call this once the results are safe. It removes a complete run's state, so that the next run reads the
    /// site anew.
    pub fn finish(self) -> Result<(), Error> {
        self.journal.filter(|_| self.is_complete).map_or(Ok(()), Journal::remove)
    }
}

impl Fetcher {
    /// Reads and judges every product of a site. Fails when no request gets a response, or the state cannot be
    /// read or written. A run that is stopped early says so in its report's notes.
    pub async fn audit(&self, target: &Target, options: AuditOptions) -> Result<Audit, Error> {
        let mut run = self.audit_with_progress(target, options, |_| {}).await?;
        let audit = run.take_audit();
        run.finish().map(|()| audit)
    }

    /// As [`audit`](Self::audit), calling `report` as it goes.
    pub async fn audit_with_progress(
        &self,
        target: &Target,
        options: AuditOptions,
        mut report: impl FnMut(AuditEvent),
    ) -> Result<AuditRun, Error> {
        let subject = subject(target, &options);
        let mut journal = options.state.as_deref().map(Journal::open).transpose()?;
        let throttle = Throttle::new(&self.0, target);
        let mut visitor = Visitor::new(&throttle, options.ignore_robots);
        let mut crawl = match journal.as_mut().map(|journal| journal.resume(&subject)).transpose()?.flatten()
        {
            Some(crawl) => {
                report(AuditEvent::Resumed { pages: crawl.pages_done() });
                crawl
            }
            None => {
                let scan = ScanOptions::default().with_ignore_robots(options.ignore_robots);
                let scan = self
                    .scan(target, options.sector.into_iter().fold(scan, ScanOptions::with_sector))
                    .await?;
                let (crawl, first_line) = Crawl::new(&subject, &scan);
                // A scan that the site turned away is not worth going on from.
                journal = journal.filter(|_| scan.page(scan.home().as_str()).is_some());
                journal.iter_mut().try_for_each(|journal| journal.add(&first_line))?;
                visitor.remember(&scan);
                crawl
            }
        };

        let (reader, mut in_flight, mut slowdowns) = (crawl.reader(), FuturesUnordered::new(), 0);
        loop {
            let room = options.concurrency.min(options.max_pages.saturating_sub(crawl.pages_done()));
            while in_flight.len() < room && throttle.stop().is_none() {
                let Some(lead) = crawl.next_lead() else { break };
                in_flight.push(read(&visitor, &reader, lead));
            }
            let Some(reading) = in_flight.next().await else { break };
            let step = crawl.take(reading?);
            journal.iter_mut().try_for_each(|journal| journal.add(&step.to_line()))?;
            if let Some(pause) = throttle.slowed_since(&mut slowdowns) {
                report(AuditEvent::Throttled { pause });
            }
            let pages = crawl.pages_done();
            let waiting = crawl.waiting().min(options.max_pages.saturating_sub(pages));
            report(AuditEvent::Progress { pages, waiting });
        }
        let stop = throttle.stop();
        let is_complete = stop.is_none() && (crawl.pages_done() < options.max_pages || crawl.waiting() == 0);
        let limit = format!("the audit reached its limit of {} pages", options.max_pages);
        let audit = crawl.finish(stop.as_deref().unwrap_or(&limit), SystemTime::now());
        Ok(AuditRun { audit, stop, is_complete, journal })
    }
}

async fn read(visitor: &Visitor<'_>, reader: &Reader, lead: Lead) -> Result<Reading, Error> {
    let (answer, reader) = (visitor.get(lead.url()).await, reader.clone());
    let reading = tokio::task::spawn_blocking(move || reader.read(lead, &answer, SystemTime::now()));
    reading.await.map_err(|cause| Error::new(ErrorKind::State, format!("a page could not be read: {cause}")))
}

/// What has to be the same for a run to go on from another.
fn subject(target: &Target, options: &AuditOptions) -> String {
    let rewrites =
        target.rewrites.iter().map(|rewrite| format!(", with {} for {}", rewrite.to, rewrite.from));
    let robots = options.ignore_robots.then(|| ", ignoring robots.txt".to_owned());
    let sector = options.sector.map(|sector| format!(", as a {sector}"));
    [Secrets::public_address(target.url())].into_iter().chain(rewrites).chain(robots).chain(sector).collect()
}
