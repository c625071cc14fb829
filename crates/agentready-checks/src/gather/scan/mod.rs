//! The sans-IO scan. The [`Plan`] says what it wants, the [`Gate`] says what may be sent, and requests go
//! out in rounds. A round is planned only when the last is fully answered, so the order of answers cannot
//! change anything.

mod confidants;
mod cookies;
mod gate;
mod options;
mod request;

use std::collections::{BTreeMap, VecDeque};
use std::time::SystemTime;

use jiff::Timestamp;
use url::Url;

use crate::gather::evidence::{Archive, Asker, timestamp};
use crate::gather::plan::Plan;
use crate::http::address::{named_page, parse_address};
use crate::{Error, ErrorKind, Evidence, FailureKind, FetchFailure, Response, Secrets};
use confidants::Confidants;
use cookies::Chains;
use gate::Gate;

pub use options::ScanOptions;
pub use request::{Request, RequestId};

/// One scan of one site. It does no I/O: it hands out [`Request`]s, and takes their answers in any order.
///
/// ```
/// use std::time::SystemTime;
/// use agentready_checks::{FetchFailure, Response, Scan, ScanOptions};
///
/// let mut scan = Scan::new("https://shop.example", SystemTime::now(), ScanOptions::default())?;
/// while let Some(request) = scan.next_request() {
///     assert!(request.headers().any(|(name, _)| name == "user-agent") && request.crawl_delay().is_none());
///     match request.url() {
///         "https://shop.example/" => scan.respond(request.id(), Response::new(200, "<h1>Tea</h1>"))?,
///         "http://shop.example/" => scan.fail(request.id(), FetchFailure::network("connection refused"))?,
///         _ => scan.respond(request.id(), Response::new(404, ""))?,
///     }
/// }
/// assert!(scan.is_done());
/// assert_eq!(scan.finish().url(), "https://shop.example/");
/// # Ok::<(), agentready_checks::Error>(())
/// ```
#[derive(Debug)]
pub struct Scan {
    time: Timestamp,
    plan: Plan,
    gate: Gate,
    archive: Archive,
    confidants: Confidants,
    chains: Chains,
    /// This round's requests that the driver has not taken.
    queue: VecDeque<Request>,
    /// This round's requests that have no answer.
    unanswered: BTreeMap<RequestId, (Url, Asker)>,
    next_id: RequestId,
}

impl Scan {
    /// A scan of the site at `url`, which may lack its scheme and may be any page of the site. `now` becomes
    /// the evidence's time.
    ///
    /// Fails when `url` is not a web address, or a page in `options` is on another site.
    pub fn new(url: &str, now: SystemTime, options: ScanOptions) -> Result<Self, Error> {
        let url = parse_address(url)?;
        let pages = options.pages.iter().map(|page| named_page(&url, page)).collect::<Result<Vec<_>, _>>()?;
        let addresses = [&url].into_iter().chain(&pages).map(Url::as_str);
        let confidants =
            Confidants::new(addresses.fold(options.secrets.clone(), Secrets::with_address), &url);
        let (url, pages) =
            (confidants.marked(&url), Vec::from_iter(pages.iter().map(|page| confidants.marked(page))));
        let gate = Gate::new(&url, &pages, options.clone());
        Ok(Self::start(timestamp(now)?, Plan::new(url, pages, options), gate, Archive::default(), confidants))
    }

    /// A scan that sends nothing and chooses among `held` responses.
    pub(crate) fn over_held(
        url: Url,
        time: Timestamp,
        options: ScanOptions,
        held: Archive,
        products: &[Url],
    ) -> Self {
        let mut gate = Gate::new(&url, &[], options.clone());
        gate.shut("it was not among the pages given");
        let confidants = Confidants::new(Secrets::default(), &url);
        Self::start(time, Plan::over_held(url, options, &held, products), gate, held, confidants)
    }

    fn start(time: Timestamp, plan: Plan, gate: Gate, archive: Archive, confidants: Confidants) -> Self {
        let (queue, unanswered, chains) = Default::default();
        let next_id = RequestId::first(plan.start());
        let mut scan = Self { time, plan, gate, archive, confidants, chains, queue, unanswered, next_id };
        scan.plan_round();
        scan
    }

    /// The next request to make. `None` means that the scan is done, or that it waits for answers.
    pub fn next_request(&mut self) -> Option<Request> {
        self.queue.pop_front()
    }

    /// Answers a request with its response, whatever the status.
    ///
    /// Fails when `id` is not waiting for an answer.
    pub fn respond(&mut self, id: RequestId, response: Response) -> Result<(), Error> {
        self.answer(id, Ok(response))
    }

    /// Says that a request got no response.
    ///
    /// Fails when `id` is not waiting for an answer.
    pub fn fail(&mut self, id: RequestId, failure: FetchFailure) -> Result<(), Error> {
        self.answer(id, Err(failure))
    }

    /// Whether every request has been made and answered.
    pub fn is_done(&self) -> bool {
        self.unanswered.is_empty()
    }

    /// The evidence. When the scan is not done, the checks that needed the rest are not verifiable.
    pub fn finish(mut self) -> Evidence {
        const EARLY: &str = "the scan ended first";
        self.gate.shut(EARLY);
        for (url, asker) in std::mem::take(&mut self.unanswered).into_values() {
            self.archive.insert(url, asker, Err(FetchFailure::new(FailureKind::NotFetched, EARLY)));
        }
        self.plan_round();
        self.plan.into_evidence(self.time, self.archive)
    }

    fn answer(&mut self, id: RequestId, answer: Result<Response, FetchFailure>) -> Result<(), Error> {
        let unknown =
            || Error::new(ErrorKind::UnknownRequest, "the request is another scan's, or has its answer");
        let (url, asker) = self.unanswered.remove(&id).ok_or_else(unknown)?;
        let cookies = answer.as_ref().map(cookies::set_by).unwrap_or_default();
        let answer = self.confidants.receive(&url, answer.map(Response::into_storable));
        let forgotten =
            self.chains.follow(&url, &asker, cookies, answer.as_ref().ok().and_then(Response::location));
        self.archive.insert(url, asker.clone(), answer);
        for hop in forgotten {
            self.archive.remove(hop, asker.clone());
            self.gate.refund();
        }
        if self.unanswered.is_empty() {
            self.plan_round();
        }
        Ok(())
    }

    /// Queues the next hop of everything that the plan wants, and moves the plan on when there is none.
    fn plan_round(&mut self) {
        loop {
            let round = self.gate.admit(self.plan.wants(), &mut self.archive);
            for (url, asker) in round {
                let id = self.next_id;
                let request = Request::new(id, self.confidants.to_send(&url), &asker, self.plan.options())
                    .with_cookie(self.chains.header(&url, &asker));
                self.queue.push_back(request.with_crawl_delay(self.gate.crawl_delay(&url, &self.archive)));
                self.unanswered.insert(id, (url, asker));
                self.next_id = id.next();
            }
            if !self.is_done() || !self.plan.advance(&self.archive, self.gate.requests_left()) {
                return;
            }
        }
    }
}
