//! The requests of a crawl: robots.txt first, and nothing that could change something.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use agentready_checks::crawl::Address;
use agentready_checks::{Access, Evidence, FailureKind, FetchFailure, Response, Robots};
use url::Url;

use crate::fetcher::MAX_REDIRECTS;
use crate::throttle::{Answer, Throttle, is_throttle};

const AGENT: &str = "agentready";
/// RFC 9309 lets a crawler keep robots.txt for a day.
const ROBOTS_LIFE: Duration = Duration::from_secs(24 * 3600);

type Rules = Result<Arc<Robots>, FetchFailure>;

pub(super) struct Visitor<'a> {
    throttle: &'a Throttle<'a>,
    ignore_robots: bool,
    /// What the opening scan was answered, which is not asked for again.
    answered: HashMap<String, Response>,
    /// By the address of each robots.txt. The lock is held while one is fetched, so that it is fetched once.
    robots: tokio::sync::Mutex<HashMap<Url, (Instant, Rules)>>,
}

impl<'a> Visitor<'a> {
    pub fn new(throttle: &'a Throttle<'a>, ignore_robots: bool) -> Self {
        let (answered, robots) = Default::default();
        Self { throttle, ignore_robots, answered, robots }
    }

    pub fn remember(&mut self, scan: &Evidence) {
        let settled =
            scan.answers().filter(|(_, response)| !is_throttle(response) && response.status() < 500);
        self.answered = settled.map(|(url, response)| (url.to_string(), response.clone())).collect();
        if scan.answers().any(|(_, response)| is_throttle(response)) {
            self.throttle.slow_down();
        }
    }

    /// One GET, if robots.txt allows it. A redirect is not followed.
    pub async fn get(&self, address: &str) -> Answer {
        let url = Url::parse(address).map_err(|cause| FetchFailure::network(cause.to_string()))?;
        if let Some(response) = self.answered.get(address) {
            return Ok(response.clone());
        }
        if Address(&url).changes_state() {
            return Err(FetchFailure::new(FailureKind::NotFetched, "requesting it could change something"));
        }
        if self.ignore_robots || url.path() == "/robots.txt" {
            return self.throttle.get(&url, None).await;
        }
        let robots = self.rules(&url).await?;
        match robots.verdict(AGENT, address) {
            Ok(verdict) if !verdict.is_allowed() => {
                let rule = verdict.rule().unwrap_or_default();
                Err(FetchFailure::new(
                    FailureKind::RobotsTxt,
                    format!("robots.txt closes it to {AGENT} ({rule})"),
                ))
            }
            _ => self.throttle.get(&url, robots.crawl_delay(AGENT)).await,
        }
    }

    async fn rules(&self, url: &Url) -> Rules {
        let file = url.join("/robots.txt").map_err(|cause| FetchFailure::network(cause.to_string()))?;
        let mut known = self.robots.lock().await;
        let held = known.get(&file);
        if let Some((_, rules)) = held.filter(|(since, _)| since.elapsed() < ROBOTS_LIFE) {
            return rules.clone();
        }
        let rules = self.fetch_rules(file.clone(), held.is_none()).await;
        if let (Err(failure), true) = (&rules, self.throttle.target.policy.is_named(url.as_str())) {
            self.throttle.give_up(failure.message());
        }
        known.insert(file, (Instant::now(), rules.clone()));
        rules
    }

    /// RFC 9309: a file that is refused restricts nothing, and one that is unreachable closes the site.
    async fn fetch_rules(&self, mut url: Url, may_remember: bool) -> Rules {
        for _ in 0..MAX_REDIRECTS {
            let response = match self.answered.get(url.as_str()).filter(|_| may_remember) {
                Some(response) => response.clone(),
                None => self.throttle.get(&url, None).await?,
            };
            if let Some(next) = Address(&url).redirect(&response) {
                url = next;
                continue;
            }
            let is_refused = (400..500).contains(&response.status())
                && !is_throttle(&response)
                && response.access() != Access::Challenge;
            return match Robots::from_response(&response) {
                Ok(robots) => Ok(Arc::new(robots)),
                Err(_) if is_refused => break,
                Err(cause) => Err(FetchFailure::new(FailureKind::NotFetched, cause.to_string())),
            };
        }
        Ok(Arc::default())
    }
}
