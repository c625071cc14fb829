//! The requests of one scan: their pace, their retries, and how much time they may take together.

use std::sync::Mutex;
use std::time::{Duration, Instant, SystemTime};

use agentready_checks::{FailureKind, FetchFailure, Response};
use reqwest::header::{COOKIE, HeaderMap};
use url::Url;

use crate::fetcher::Shared;
use crate::options::LONGEST;
use crate::pace::{host_key, lock};
use crate::transfer::{self, retry_after};
use crate::{Target, preview};

/// A slow site gets this many timeouts' worth of waiting for responses.
const TIMEOUTS_PER_SCAN: u32 = 9;
/// Retries come on top of the scan's own limit on requests.
const MAX_RETRIES: u32 = 4;
/// The wait after a 429 that names none.
const BACK_OFF: Duration = Duration::from_secs(1);

pub(crate) struct Session<'a> {
    shared: &'a Shared,
    target: &'a Target,
    spent: Mutex<Spent>,
    max_wait: Duration,
}

#[derive(Default)]
struct Spent {
    on_responses: Duration,
    on_holds: Duration,
    retries: u32,
}

impl<'a> Session<'a> {
    pub fn new(shared: &'a Shared, target: &'a Target) -> Self {
        Self::patient(shared, target, shared.options.max_wait)
    }

    /// A session that waits out a hold of up to `max_wait`.
    pub fn patient(shared: &'a Shared, target: &'a Target, max_wait: Duration) -> Self {
        Self { shared, target, spent: Mutex::default(), max_wait }
    }

    /// One GET, made again once after a dropped connection or a wait that the site asked for.
    pub async fn get(
        &self,
        url: &str,
        headers: HeaderMap,
        crawl_delay: Option<Duration>,
    ) -> Result<Response, FetchFailure> {
        let url = Url::parse(url).map_err(|error| FetchFailure::network(error.to_string()))?;
        let pause = self.shared.options.pause(crawl_delay);
        let first = self.attempt(&url, headers.clone(), pause).await;
        let may_change = match &first {
            Ok(response) => retry_after(response, SystemTime::now()).is_some(),
            Err(failure) => failure.kind() == FailureKind::Network,
        };
        if !may_change || !self.spend_retry() {
            return first;
        }
        self.attempt(&url, headers, pause).await.or(first)
    }

    fn spend_retry(&self) -> bool {
        let mut spent = lock(&self.spent);
        spent.retries += 1;
        spent.retries <= MAX_RETRIES
    }

    /// One GET. If it is refused, it is made again with any token of the start address.
    pub async fn attempt(
        &self,
        url: &Url,
        mut headers: HeaderMap,
        pause: Duration,
    ) -> Result<Response, FetchFailure> {
        let first = self.send(url, headers.clone(), pause).await?;
        let is_refused = matches!(first.status(), 401 | 403);
        let Some(with_tokens) = is_refused.then(|| preview::with_tokens(url, self.target)).flatten() else {
            return Ok(first);
        };
        let second = self.send(&with_tokens, headers.clone(), pause).await?;
        let Some(cookies) = preview::cookies_of(&second) else { return Ok(second) };
        headers.insert(COOKIE, cookies);
        self.send(url, headers, pause).await
    }

    async fn send(
        &self,
        url: &Url,
        mut headers: HeaderMap,
        pause: Duration,
    ) -> Result<Response, FetchFailure> {
        let Shared { options, router, pacer } = self.shared;
        let client = router.client(url, &self.target.policy).await?;
        let host = host_key(url);
        pacer.take_turn(&host, pause, self.patience()?).await.map_err(|left| {
            FetchFailure::new(
                FailureKind::RateLimit,
                format!("the site asked for a wait of {:.0} s", left.as_secs_f64().ceil()),
            )
        })?;
        self.target.add_headers(url.as_str(), &mut headers);
        crate::signing::sign(options.signing_key.as_deref(), url, &mut headers)?;
        let started = Instant::now();
        let request = client.get(url.clone()).headers(headers).timeout(options.timeout);
        let answer = transfer::send(request, options.max_body_bytes).await;
        lock(&self.spent).on_responses += started.elapsed();
        let response = answer?;
        let asked =
            retry_after(&response, SystemTime::now()).or((response.status() == 429).then_some(BACK_OFF));
        if let Some(wait) = asked {
            lock(&self.spent).on_holds += pacer.hold(&host, wait.min(LONGEST));
        }
        Ok(self.target.rewrites.iter().fold(self.without_echo(response), |response, one| one.apply(response)))
    }

    /// The longest hold that is still worth waiting out.
    fn patience(&self) -> Result<Duration, FetchFailure> {
        let (spent, options) = (lock(&self.spent), &self.shared.options);
        if spent.on_responses > options.timeout * TIMEOUTS_PER_SCAN {
            return Err(FetchFailure::new(
                FailureKind::NotFetched,
                "the site was so slow that the scan ran out of time",
            ));
        }
        Ok(if spent.on_holds > self.max_wait { Duration::ZERO } else { self.max_wait })
    }

    /// Drops the response's copies of the user's own headers, which some proxies send back.
    fn without_echo(&self, response: Response) -> Response {
        let is_echo = |name: &str| self.target.headers.contains_key(name);
        if !response.headers().any(|(name, _)| is_echo(name)) {
            return response;
        }
        Response::new(response.status(), response.body())
            .with_headers(response.headers().filter(|(name, _)| !is_echo(name)))
            .with_truncated(response.is_truncated())
    }
}
