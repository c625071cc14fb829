//! The one place that decides whether a request is sent. What it holds back goes into the archive as a
//! failure, so that a replay needs none of these rules.

use std::time::Duration;

use agentready_model::Access;
use url::Url;

use super::ScanOptions;
use crate::gather::evidence::{Archive, Asker};
use crate::gather::plan::{Want, changes_state};
use crate::{AddressPolicy, FailureKind, FetchFailure};

/// Redirects and robots.txt count. Each page that the user names and each agent probe adds one.
const MAX_REQUESTS: usize = 40;
/// After this many answers of 429, the scan leaves the site alone.
const MAX_RATE_LIMITS: usize = 3;

#[derive(Debug)]
pub(super) struct Gate {
    policy: AddressPolicy,
    options: ScanOptions,
    /// What the user typed is never taken for a link that changes state.
    named: Vec<Url>,
    requests_left: usize,
    refunds_left: usize,
    shut_because: Option<&'static str>,
}

enum Ruling {
    Send,
    Refuse(FetchFailure),
    /// This address, on the way to a robots.txt, comes first.
    After(Url),
}

impl Gate {
    pub fn new(url: &Url, pages: &[Url], options: ScanOptions) -> Self {
        let named = [std::slice::from_ref(url), pages].concat();
        let requests_left = MAX_REQUESTS + pages.len();
        Self {
            policy: AddressPolicy::of(url.clone()),
            options,
            named,
            requests_left,
            refunds_left: MAX_REQUESTS,
            shut_because: None,
        }
    }

    pub fn shut(&mut self, because: &'static str) {
        self.shut_because.get_or_insert(because);
    }

    /// Gives back a request that only fetched a cookie, which at most doubles the scan.
    pub fn refund(&mut self) {
        if let Some(left) = self.refunds_left.checked_sub(1) {
            (self.refunds_left, self.requests_left) = (left, self.requests_left + 1);
        }
    }

    pub fn requests_left(&self) -> usize {
        self.requests_left
    }

    pub fn crawl_delay(&self, url: &Url, archive: &Archive) -> Option<Duration> {
        let robots = archive.robots_of(url).robots().ok().filter(|_| !self.options.ignore_robots)?;
        robots.crawl_delay(&self.options.agent)
    }

    /// The requests that bring each want one hop further.
    pub fn admit(&mut self, wants: &[Want], archive: &mut Archive) -> Vec<(Url, Asker)> {
        let mut round = Vec::new();
        for want in wants {
            while let Some((hop, refusal)) = self.next_hop(want, archive) {
                if round.contains(&hop) {
                    break;
                }
                match refusal.or_else(|| self.spend(&hop.1)) {
                    Some(failure) => archive.insert(hop.0, hop.1, Err(failure)),
                    None => round.push(hop),
                }
            }
        }
        round
    }

    /// What `want` needs next, and why that may not be sent.
    fn next_hop(&self, want: &Want, archive: &Archive) -> Option<((Url, Asker), Option<FetchFailure>)> {
        let trail = Some(archive.follow(&want.url, &want.asker)).filter(|trail| trail.exchange.is_none())?;
        let mut hop = (trail.url, want.asker.clone());
        let mut refusal = self.objection(&hop.0, archive);
        if refusal.is_none() && want.needs_robots {
            match self.ask_robots(&hop.0, archive) {
                Ruling::Send => {}
                Ruling::Refuse(failure) => refusal = Some(failure),
                Ruling::After(url) => (refusal, hop) = (self.objection(&url, archive), (url, Asker::Scanner)),
            }
        }
        Some((hop, refusal))
    }

    fn spend(&mut self, asker: &Asker) -> Option<FetchFailure> {
        if !matches!(asker, Asker::Agent(_)) {
            let Some(left) = self.requests_left.checked_sub(1) else {
                return Some(FetchFailure::new(FailureKind::NotFetched, "the scan had used up its requests"));
            };
            self.requests_left = left;
        }
        None
    }

    fn objection(&self, url: &Url, archive: &Archive) -> Option<FetchFailure> {
        let is_rate_limit = |answer: &Result<crate::Response, FetchFailure>| match answer {
            Ok(response) => response.status() == 429,
            Err(_) => false,
        };
        let rate_limits = archive.iter().filter(|(.., exchange)| is_rate_limit(&exchange.answer));
        let (kind, cause) = if let Some(because) = self.shut_because {
            (FailureKind::NotFetched, because)
        } else if !self.policy.admits(url) {
            (
                FailureKind::PrivateAddress,
                "it is neither a public web address nor on the origin that was named",
            )
        } else if changes_state(url) && !self.named.contains(url) {
            (FailureKind::NotFetched, "requesting it could change something on the site")
        } else if rate_limits.count() >= MAX_RATE_LIMITS {
            (FailureKind::RateLimit, "the site kept answering 429, so the scan stopped")
        } else {
            return None;
        };
        Some(FetchFailure::new(kind, cause))
    }

    /// RFC 9309: a file that is refused restricts nothing, and one that is unreachable closes the site. So
    /// does one whose rules exist and could not be seen.
    fn ask_robots(&self, url: &Url, archive: &Archive) -> Ruling {
        let trail = archive.robots_of(url);
        if trail.exchange.is_none() {
            return Ruling::After(trail.url);
        }
        let refuse = |cause: String| Ruling::Refuse(FetchFailure::new(FailureKind::RobotsTxt, cause));
        let status = trail.response().map_or(0, crate::Response::status);
        match (trail.robots(), trail.failure()) {
            _ if self.options.ignore_robots => Ruling::Send,
            (Ok(robots), _) => match robots.decide(&self.options.agent, url) {
                verdict if verdict.is_allowed() => Ruling::Send,
                verdict => {
                    refuse(format!("robots.txt closes it to {} ({})", verdict.agent(), verdict.citation()))
                }
            },
            (_, Some(failure)) if failure.kind().is_unreachable() => Ruling::Refuse(failure.clone()),
            (Err(closed), _) if status >= 500 && closed.reason == Access::Error => {
                refuse(format!("robots.txt answered {status}, which closes the whole site to crawlers"))
            }
            (Err(closed), _) if closed.reason == Access::Truncated => {
                refuse("robots.txt broke off before its end, and the rest may close the page".to_owned())
            }
            (Err(closed), _) if closed.reason == Access::Challenge => {
                let cause = format!("robots.txt is a challenge, so it allows nothing ({})", closed.detail);
                Ruling::Refuse(FetchFailure::new(FailureKind::Challenge, cause))
            }
            _ => Ruling::Send,
        }
    }
}
