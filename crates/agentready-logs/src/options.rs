//! The settings for reading a log, and the filter on time and host.

use std::sync::{Arc, Mutex, PoisonError};

use agentready_signatures::Keys;
use serde::{Deserialize, Serialize};

use crate::classify::Verdict;
use crate::format::CustomFormat;
use crate::memo::Memo;
use crate::tally::DEFAULT_MAX_PAGES;
use crate::{Classifier, Error, Products, Ranges, Request, RobotsRules, text, time};

/// How a log is read and which of its requests count. Cloning is cheap.
///
/// ```
/// use agentready_logs::{Classifier, LogOptions, LogReader, Ranges};
///
/// let options = LogOptions::default()
///     .with_classifier(Classifier::new().with_more_bots())
///     .with_ranges(Ranges::new())
///     .with_log_format(r#"$time_iso8601 $host "$request" $status "$http_user_agent""#)?
///     .with_since("2026-05-01")?
///     .with_until("2026-05-31")?
///     .with_host("shop.example")
///     .with_max_pages(10_000);
/// let mut reader = LogReader::new("may.log", &options);
/// reader.push(b"2026-05-31T23:59:59Z shop.example \"GET / HTTP/2.0\" 200 \"YouBot/1.0\"\n")?;
/// reader.push(b"2026-06-01T00:00:00Z shop.example \"GET / HTTP/2.0\" 200 \"YouBot/1.0\"\n")?;
/// assert_eq!(reader.finish()?.report().ai_requests(), Some(1));
/// # Ok::<(), agentready_logs::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct LogOptions {
    pub(crate) classifier: Arc<Classifier>,
    /// The classifier's verdicts, so that each further thread and file need not work them out again.
    verdicts: Arc<Mutex<Memo<Verdict>>>,
    pub(crate) ranges: Arc<Ranges>,
    pub(crate) custom_format: Option<Arc<CustomFormat>>,
    pub(crate) filter: Filter,
    pub(crate) max_pages: usize,
    pub(crate) keys: Arc<Keys>,
    pub(crate) robots: Option<RobotsRules>,
    pub(crate) products: Option<Arc<Products>>,
    pub(crate) keeps_bot_paths: bool,
}

impl Default for LogOptions {
    fn default() -> Self {
        Self {
            classifier: Arc::default(),
            verdicts: Arc::default(),
            ranges: Arc::default(),
            custom_format: None,
            filter: Filter::default(),
            max_pages: DEFAULT_MAX_PAGES,
            keys: Arc::default(),
            robots: None,
            products: None,
            keeps_bot_paths: false,
        }
    }
}

impl LogOptions {
    /// Uses these bots and assistants in place of the published ones.
    pub fn with_classifier(self, classifier: Classifier) -> Self {
        Self { classifier: Arc::new(classifier), verdicts: Arc::default(), ..self }
    }

    /// Checks each bot's address against these lists.
    pub fn with_ranges(self, ranges: Ranges) -> Self {
        Self { ranges: Arc::new(ranges), ..self }
    }

    /// Checks the Web Bot Auth signatures that a log records against these keys, each at its line's time.
    pub fn with_keys(self, keys: Keys) -> Self {
        Self { keys: Arc::new(keys), ..self }
    }

    /// Reports the bot requests that a robots.txt forbids.
    pub fn with_robots(self, robots: RobotsRules) -> Self {
        Self { robots: Some(robots), ..self }
    }

    /// Reports what AI search and user-fetch bots did with these products.
    pub fn with_products(self, products: Products) -> Self {
        Self { products: Some(Arc::new(products)), ..self }
    }

    /// Keeps each bot's paths in the tally, so that a robots.txt can be applied after it has been saved.
    pub fn with_bot_paths(self) -> Self {
        Self { keeps_bot_paths: true, ..self }
    }

    /// Reads lines by an nginx `log_format` or an Apache `LogFormat`: the string, or the whole directive.
    pub fn with_log_format(self, format: &str) -> Result<Self, Error> {
        Ok(Self { custom_format: Some(Arc::new(CustomFormat::new(format)?)), ..self })
    }

    /// Counts only requests from this date or RFC 3339 time on. Without a zone it is UTC.
    pub fn with_since(mut self, moment: &str) -> Result<Self, Error> {
        self.filter.since = Some(parse_moment(moment)?);
        self.checked()
    }

    /// Counts only requests up to and including this date or RFC 3339 time. Without a zone it is UTC.
    pub fn with_until(mut self, moment: &str) -> Result<Self, Error> {
        let is_date = !moment.contains(':');
        self.filter.until = Some(parse_moment(moment)? + if is_date { time::DAY - 1 } else { 0 });
        self.checked()
    }

    /// Counts only requests to this host, and to the hosts of other calls. Letter case and port are ignored.
    pub fn with_host(mut self, host: &str) -> Self {
        self.filter.hosts.push(text::host_of(host));
        self.filter.hosts.sort();
        self
    }

    /// Keeps counts for at most this many distinct pages, in place of 500,000.
    pub fn with_max_pages(self, max_pages: usize) -> Self {
        Self { max_pages, ..self }
    }

    /// Options that count as little as they can, for lines of which only the marks are wanted.
    pub(crate) fn for_scrap(&self) -> Self {
        Self { robots: None, keeps_bot_paths: false, max_pages: 0, ..self.clone() }
    }

    /// See [`Classifier::verdict`]. Automation is not shared, since each counter numbers it in its own way.
    pub(crate) fn verdict(&self, agent: &[u8], note_name: impl FnOnce(&str) -> u32) -> Verdict {
        let shared = || self.verdicts.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(verdict) = shared().get(agent) {
            return verdict;
        }
        match self.classifier.verdict(agent, note_name) {
            own @ Verdict::Automation(_) => own,
            verdict => shared().recall(agent, || verdict),
        }
    }

    fn checked(self) -> Result<Self, Error> {
        match (self.filter.since, self.filter.until) {
            (Some(since), Some(until)) if since > until => {
                Err(Error::option("the period ends before it starts"))
            }
            _ => Ok(self),
        }
    }
}

fn parse_moment(moment: &str) -> Result<i64, Error> {
    time::iso(moment.trim().as_bytes()).ok_or_else(|| {
        Error::option(format!("{moment:?} is not a date: use 2026-05-01 or 2026-05-01T10:00:00Z"))
    })
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Filter {
    since: Option<i64>,
    until: Option<i64>,
    hosts: Vec<String>,
}

impl Filter {
    /// Whether the request counts; `None` when its line lacks the time or host to tell by.
    #[inline(always)]
    pub(crate) fn admits(&self, request: &Request<'_>) -> Option<bool> {
        if self.since.is_some() || self.until.is_some() {
            let time = request.time?;
            if self.since.is_some_and(|since| time < since) || self.until.is_some_and(|until| time > until) {
                return Some(false);
            }
        }
        if self.hosts.is_empty() {
            return Some(true);
        }
        let host = Some(request.bare_host()).filter(|host| !host.is_empty())?;
        Some(self.hosts.iter().any(|wanted| wanted.as_bytes().eq_ignore_ascii_case(host)))
    }

    /// Whether some request could pass both filters.
    pub fn overlaps(&self, other: &Self) -> bool {
        let ends_before = |first: &Self, second: &Self| {
            first.until.zip(second.since).is_some_and(|(end, start)| end < start)
        };
        let shares_host = self.hosts.is_empty()
            || other.hosts.is_empty()
            || self.hosts.iter().any(|host| other.hosts.contains(host));
        shares_host && !ends_before(self, other) && !ends_before(other, self)
    }

    /// The filter in words; empty when it admits everything.
    pub fn describe(&self) -> String {
        let since = self.since.map(|since| format!("since {}", time::time_text(since)));
        let until = self.until.map(|until| format!("until {}", time::time_text(until)));
        let hosts = self.hosts.iter().map(|host| format!("host {host}"));
        since.into_iter().chain(until).chain(hosts).collect::<Vec<_>>().join(", ")
    }
}
