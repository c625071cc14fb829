//! A robots.txt applied to the requests of a log.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{site_of, split_page};
use crate::tally::{Asked, BotPaths};
use crate::text;

const MAX_SITES: usize = 1000;

/// The rules of a robots.txt. The matcher is the caller's, so that this crate needs no page reader.
///
/// `agentready_checks::Robots::matcher` makes a quick one.
///
/// ```
/// use agentready_logs::{Counter, LogOptions, Request, RobotsRules};
///
/// let file = "User-agent: GPTBot\nDisallow: /cart";
/// let rules = RobotsRules::new(file, |bot, target| bot != "GPTBot" || !target.starts_with(b"/cart"));
/// let mut counter = Counter::new(&LogOptions::default().with_robots(rules));
/// counter.record(&Request::new("GET", "/cart?add=7").with_user_agent("GPTBot/1.2"));
/// let report = counter.take().report();
/// assert_eq!(report.robots_violations().unwrap_or_default()[0].paths()[0].path(), "/cart");
/// ```
#[derive(Clone)]
pub struct RobotsRules {
    id: u32,
    sites: BTreeSet<String>,
    allows: Arc<Matcher>,
}

type Matcher = dyn Fn(&str, &[u8]) -> bool + Send + Sync;

impl RobotsRules {
    /// `allows` takes a bot's name and a path with its query. `file` is what tells these rules from others
    /// in a saved tally.
    pub fn new(file: impl AsRef<[u8]>, allows: impl Fn(&str, &[u8]) -> bool + Send + Sync + 'static) -> Self {
        Self { id: crc32fast::hash(file.as_ref()), sites: BTreeSet::new(), allows: Arc::new(allows) }
    }

    /// Names a host, or an address on it, that the file belongs to. If the log has that host, its other hosts
    /// are not judged.
    pub fn with_host(mut self, host: &str) -> Self {
        self.sites.insert(String::from_utf8_lossy(site_of(text::host_of(host).as_bytes())).into());
        self
    }

    /// A record of these rules that has judged nothing yet.
    pub(crate) fn start(&self) -> Judged {
        Judged {
            rules: Rules { id: self.id, own_sites: self.sites.clone(), ..Rules::default() },
            ..Judged::default()
        }
    }

    #[inline]
    pub(crate) fn allows(&self, bot: &str, target: &[u8]) -> bool {
        !target.starts_with(b"/") || (self.allows)(bot, target)
    }

    /// Judges the paths of a saved tally, unless it was judged by the same file when its logs were read.
    pub(crate) fn judge_saved(&self, earlier: Option<Judged>, paths: &BotPaths) -> Judged {
        let kept = || paths.iter().filter(|(_, page, _)| page.contains(&b'/'));
        let requests: u64 = kept().map(|(.., asked)| u64::from(asked.requests)).sum();
        if let Some(mut earlier) =
            earlier.filter(|earlier| earlier.rules.id == self.id && earlier.rules.requests >= requests)
        {
            earlier.rules.own_sites.clone_from(&self.sites);
            return earlier;
        }
        let mut judged = self.start();
        for (bot, page, asked) in kept() {
            let (host, path) = split_page(page);
            judged.note(host, asked.requests.into());
            judged.rules.query_unknown += u64::from(asked.with_query);
            // Of a query, the tally knows only that there was one.
            let plain =
                if self.allows(bot, path) { 0 } else { asked.requests.saturating_sub(asked.with_query) };
            let queried = if asked.with_query == 0 || self.allows(bot, &[path, b"?"].concat()) {
                0
            } else {
                asked.with_query
            };
            let requests = plain.saturating_add(queried);
            // Which of the requests were the verified ones is not kept, so the fewest possible are taken.
            let verified = asked.verified.saturating_sub(asked.requests.saturating_sub(requests));
            if requests > 0 {
                judged.forbidden.add(
                    bot,
                    page,
                    Asked { requests, verified, with_query: queried },
                    usize::MAX,
                );
            }
        }
        judged
    }
}

impl std::fmt::Debug for RobotsRules {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("RobotsRules").field("sites", &self.sites).finish_non_exhaustive()
    }
}

/// What one robots.txt made of a tally's bot requests.
#[derive(Clone, Debug, Default)]
pub struct Judged {
    pub rules: Rules,
    pub forbidden: BotPaths,
}

/// Which file judged, and how much. The field names are the saved format.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Rules {
    pub id: u32,
    /// The sites that the file is known to belong to.
    pub own_sites: BTreeSet<String>,
    /// The sites that bots asked.
    pub seen_sites: BTreeSet<String>,
    pub requests: u64,
    /// Those of `requests` whose query a saved tally had not kept.
    pub query_unknown: u64,
}

impl Judged {
    #[inline]
    pub fn note(&mut self, host: &[u8], requests: u64) {
        self.rules.requests = self.rules.requests.saturating_add(requests);
        let sites = &mut self.rules.seen_sites;
        if !host.is_empty() && sites.len() < MAX_SITES {
            let site = String::from_utf8_lossy(site_of(host));
            if !sites.contains(&*site) {
                sites.insert(site.into_owned());
            }
        }
    }

    /// Verdicts of two files do not add up. One file's stay, and the other requests count as not judged.
    pub fn merge(&mut self, other: Self, max_paths: usize) {
        if self.rules.id == other.rules.id {
            add_fields!(self.rules, other.rules; requests, query_unknown);
            self.rules.own_sites.extend(other.rules.own_sites);
            self.rules.seen_sites.extend(other.rules.seen_sites);
            self.forbidden.merge(other.forbidden, max_paths);
        } else if other.rules.id < self.rules.id {
            *self = other;
        }
    }

    /// Whether the log has a site that the file is known to belong to.
    pub fn knows_its_site(&self) -> bool {
        !self.rules.own_sites.is_disjoint(&self.rules.seen_sites)
    }

    pub fn applies_to(&self, host: &[u8]) -> bool {
        host.is_empty()
            || !self.knows_its_site()
            || self.rules.own_sites.contains(&*String::from_utf8_lossy(site_of(host)))
    }
}

/// Whether the provider says that this bot may ignore robots.txt, because a person asked for the page.
pub fn ignores_robots(bot: &str) -> bool {
    matches!(bot, "ChatGPT-User" | "Perplexity-User" | "Google-Agent" | "Meta-ExternalFetcher")
}
