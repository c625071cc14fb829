//! The pace of many requests to one site. It slows when the site pushes back, and stops when that does not help.

use std::sync::Mutex;
use std::time::{Duration, Instant, SystemTime};

use agentready_checks::{FailureKind, FetchFailure, Response, ScanOptions, Secrets};
use url::Url;

use crate::Target;
use crate::fetcher::{Shared, header_map};
use crate::pace::{host_key, lock};
use crate::session::Session;
use crate::transfer::retry_after;

const ACCEPT: &str = "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8";
/// Asked to wait for longer than this, a run stops and keeps what it has.
const PATIENCE: Duration = Duration::from_secs(300);
/// The wait after a 503 that names none.
const BACK_OFF: Duration = Duration::from_secs(1);
const LEAST_SLOWDOWN: Duration = Duration::from_millis(100);
const MOST_SLOWDOWN: Duration = Duration::from_secs(10);
/// What is left of the slowdown after each request that succeeds.
const RECOVERY: f64 = 0.98;
const MAX_RATE_LIMITS_IN_A_ROW: u32 = 8;
const MAX_FAILURES_IN_A_ROW: u32 = 16;

pub(crate) type Answer = Result<Response, FetchFailure>;

pub(crate) struct Throttle<'a> {
    shared: &'a Shared,
    pub target: &'a Target,
    secrets: Secrets,
    pressure: Mutex<Pressure>,
}

/// How hard the site has been pushing back.
#[derive(Default)]
struct Pressure {
    /// What is added to the pause between requests.
    slowdown: Duration,
    slowed_at: Option<Instant>,
    slowdowns: u32,
    rate_limits_in_a_row: u32,
    failures_in_a_row: u32,
    stop: Option<String>,
}

impl<'a> Throttle<'a> {
    pub fn new(shared: &'a Shared, target: &'a Target) -> Self {
        Self { shared, target, secrets: target.secrets(), pressure: Mutex::default() }
    }

    pub fn slow_down(&self) {
        lock(&self.pressure).slow_down(Instant::now());
    }

    /// Sends nothing more. The first cause is the one that is kept.
    pub fn give_up(&self, cause: &str) {
        lock(&self.pressure).stop.get_or_insert_with(|| cause.to_owned());
    }

    /// Why nothing more is sent.
    pub fn stop(&self) -> Option<String> {
        lock(&self.pressure).stop.clone()
    }

    /// The present pause, if the pace has slowed since the call that left `count`.
    pub fn slowed_since(&self, count: &mut u32) -> Option<Duration> {
        let pressure = lock(&self.pressure);
        let has_slowed = std::mem::replace(count, pressure.slowdowns) < pressure.slowdowns;
        has_slowed.then(|| self.shared.options.pause(None) + pressure.slowdown)
    }

    /// One GET, tried again after a throttle or a lost connection. A redirect is not followed.
    pub async fn get(&self, url: &Url, crawl_delay: Option<Duration>) -> Answer {
        let mut tries = 0;
        loop {
            if let Some(cause) = self.stop() {
                return Err(FetchFailure::new(FailureKind::NotFetched, cause));
            }
            tries += 1;
            let started = Instant::now();
            let answer = self.send(url, crawl_delay).await;
            let asked = answer.as_ref().ok().and_then(|response| retry_after(response, SystemTime::now()));
            let allowed = match &answer {
                Ok(response) if response.status() == 503 && asked.is_none() => 3,
                Ok(response) if is_throttle(response) => 6,
                Ok(response) if matches!(response.status(), 502 | 504) => 2,
                Err(failure) if matches!(failure.kind(), FailureKind::Network | FailureKind::Timeout) => 2,
                _ => 1,
            };
            if answer.as_ref().is_ok_and(is_throttle) && asked.is_none() {
                self.shared.pacer.hold(&host_key(url), BACK_OFF);
            }
            // One broken page that always answers 503 slows the crawl once.
            lock(&self.pressure).note(&answer, (tries == 1 || allowed > 3).then_some(started), tries == 1);
            if tries >= allowed {
                return answer;
            }
        }
    }

    async fn send(&self, url: &Url, crawl_delay: Option<Duration>) -> Answer {
        let pause = self.shared.options.pause(crawl_delay) + lock(&self.pressure).slowdown;
        let headers = header_map([("user-agent", ScanOptions::USER_AGENT), ("accept", ACCEPT)].into_iter());
        let real = Url::parse(&self.secrets.reveal(url.as_str())).unwrap_or_else(|_| url.clone());
        let response =
            Session::patient(self.shared, self.target, PATIENCE).attempt(&real, headers, pause).await?;
        Ok(response.without_secrets(&self.secrets))
    }
}

impl Pressure {
    /// `started` is when the request was begun, if a throttle in answer to it is to slow the crawl.
    fn note(&mut self, answer: &Answer, started: Option<Instant>, is_first_try: bool) {
        let stop = match answer {
            Ok(response) if is_throttle(response) => {
                started.into_iter().for_each(|started| self.slow_down(started));
                self.rate_limits_in_a_row += u32::from(response.status() != 503);
                self.failures_in_a_row += u32::from(is_first_try);
                let is_hopeless = self.rate_limits_in_a_row >= MAX_RATE_LIMITS_IN_A_ROW
                    || self.failures_in_a_row >= MAX_FAILURES_IN_A_ROW;
                is_hopeless
                    .then(|| format!("the site kept answering {}, even when asked slowly", response.status()))
            }
            Ok(_) => {
                (self.rate_limits_in_a_row, self.failures_in_a_row) = (0, 0);
                let is_over = self.slowdown < LEAST_SLOWDOWN / 10;
                self.slowdown = if is_over { Duration::ZERO } else { self.slowdown.mul_f64(RECOVERY) };
                None
            }
            Err(failure) if failure.kind() == FailureKind::RateLimit => Some(failure.message().to_owned()),
            Err(failure) if failure.kind() == FailureKind::PrivateAddress => None,
            Err(failure) => {
                self.failures_in_a_row += 1;
                (self.failures_in_a_row >= MAX_FAILURES_IN_A_ROW)
                    .then(|| format!("the site stopped answering: {failure}"))
            }
        };
        self.stop = self.stop.take().or(stop);
    }

    /// Requests that were already on their way when the pace last slowed say nothing about the new pace.
    fn slow_down(&mut self, started: Instant) {
        if self.slowed_at.is_none_or(|slowed| slowed <= started) {
            self.slowdown = (2 * self.slowdown).clamp(LEAST_SLOWDOWN, MOST_SLOWDOWN);
            self.slowed_at = Some(Instant::now());
            self.slowdowns += 1;
        }
    }
}

/// 430 is Shopify's.
pub(crate) fn is_throttle(response: &Response) -> bool {
    matches!(response.status(), 429 | 430 | 503)
}
