//! robots.txt, as RFC 9309 defines it.

mod matcher;
mod parse;
mod pattern;
mod report;

use std::time::Duration;

use agentready_model::{Access, Bot};
use url::{Position, Url};

use crate::http::Closed;
use crate::http::address::parse_address;
use crate::http::decode::ensure_text;
use crate::{Error, ErrorKind, Response};
use pattern::Pattern;

pub use matcher::RobotsMatcher;
pub use report::{RobotsReport, RobotsVerdict};

/// The AI agents that search or fetch for people, and whose refusal is a blocker.
pub(crate) const CRITICAL_AI_AGENTS: [&str; 6] =
    ["OAI-SearchBot", "ChatGPT-User", "Claude-SearchBot", "Claude-User", "PerplexityBot", "Perplexity-User"];

/// A parsed robots.txt. The default is a site without one, which allows everything.
///
/// ```
/// use agentready_checks::{Response, Robots};
///
/// let robots = Robots::parse("User-agent: GPTBot\nDisallow: /\n\nSitemap: https://shop.example/map.xml");
/// let verdict = robots.verdict("GPTBot", "https://shop.example/mug")?;
/// assert_eq!((verdict.agent(), verdict.is_allowed()), ("GPTBot", false));
/// assert_eq!((verdict.rule(), verdict.line()), (Some("Disallow: /"), Some(2)));
/// assert_eq!(robots.sitemaps(), ["https://shop.example/map.xml"]);
///
/// assert_eq!(robots.report("/mug")?.verdicts().len(), 26);
/// assert_eq!(robots.report_for("/mug", ["Claude-User"])?.url(), "/mug");
///
/// let absent = Robots::from_response(&Response::new(404, "Not found"))?;
/// assert!(absent.verdict("GPTBot", "/mug")?.is_allowed());
/// # Ok::<(), agentready_checks::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Robots {
    groups: Vec<Group>,
    sitemaps: Vec<String>,
    agent_maps: Vec<String>,
    is_other_text: bool,
}

#[derive(Clone, Debug, Default)]
struct Group {
    agents: Vec<String>,
    /// Also true after an empty `Disallow:`, which is no rule but ends the run of names.
    has_rules: bool,
    rules: Vec<Rule>,
    signals: Vec<Signal>,
    crawl_delay: Option<Duration>,
}

#[derive(Clone, Debug)]
struct Rule {
    allows: bool,
    pattern: Pattern,
    value: String,
    line: u32,
}

/// A `Content-Signal` line.
#[derive(Clone, Debug)]
pub(crate) struct Signal {
    pub value: String,
    pub line: u32,
}

impl Robots {
    /// Reads the first 500 KiB of a file in UTF-8, or in UTF-16 with its mark. Lines that mean nothing are skipped.
    pub fn parse(file: impl AsRef<[u8]>) -> Self {
        parse::parse(file.as_ref())
    }

    /// Reads the answer to a request for `/robots.txt`. A 404 or a 410 allows everything.
    ///
    /// Fails when the answer does not show the rules: a refusal, a challenge, a rate limit, a server
    /// error, a redirect that was not followed, or a file that was cut off.
    pub fn from_response(response: &Response) -> Result<Self, Error> {
        Self::read(response).map_err(|closed| {
            Error::new(ErrorKind::Unreadable, format!("robots.txt could not be read: {}", closed.detail))
        })
    }

    pub(crate) fn read(response: &Response) -> Result<Self, Closed> {
        let body = match super::access::file_body(response) {
            Err(closed) if closed.is_missing() => return Ok(Self::default()),
            body => body?,
        };
        // What follows the size limit binds no crawler, so a cut beyond it loses nothing.
        if response.is_truncated() && body.len() <= parse::MAX_BYTES {
            return Err(Closed::new(Access::Truncated, "it broke off before its end"));
        }
        ensure_text(body).map_err(|cause| Closed::new(Access::NotHtml, cause))?;
        Ok(Self::parse(body))
    }

    /// Whether `agent`, a name such as `GPTBot`, may fetch `url`, which is an address or a path.
    ///
    /// A published bot that no group names follows its provider's fallback, as Googlebot-Image does
    /// Googlebot, and then `*`.
    pub fn verdict(&self, agent: &str, url: &str) -> Result<RobotsVerdict, Error> {
        let url = if url.starts_with('/') {
            parse_address(&format!("http://host{url}"))
        } else {
            parse_address(url)
        };
        Ok(self.decide(agent, &url?))
    }

    /// The verdicts for all the published bots.
    pub fn report(&self, url: &str) -> Result<RobotsReport, Error> {
        self.report_for(url, Bot::all().iter().map(Bot::name))
    }

    /// The verdicts for these agents.
    pub fn report_for(
        &self,
        url: &str,
        agents: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<RobotsReport, Error> {
        let verdicts = agents.into_iter().map(|agent| self.verdict(agent.as_ref(), url));
        Ok(RobotsReport::new(url, verdicts.collect::<Result<_, _>>()?))
    }

    /// Whether the file has text besides comments, and not one line of a robots.txt. To a crawler it allows
    /// everything, but a person who names such a file has most likely named the wrong one.
    ///
    /// ```
    /// use agentready_checks::Robots;
    ///
    /// for other in [r#"{"url": "https://shop.example/"}"#, "id,price\n1,2", "# Notes\nBuy milk"] {
    ///     assert!(Robots::parse(other).is_other_text());
    /// }
    /// for sound in ["", "\u{feff}# None yet\r\n\r\n", "Oops\nUser-agent: *", "Disallow:", "Host: shop.example"] {
    ///     assert!(!Robots::parse(sound).is_other_text());
    /// }
    /// ```
    pub fn is_other_text(&self) -> bool {
        self.is_other_text
    }

    /// The values of the `Sitemap` lines, as written.
    pub fn sitemaps(&self) -> &[String] {
        &self.sitemaps
    }

    pub(crate) fn agent_maps(&self) -> &[String] {
        &self.agent_maps
    }

    pub(crate) fn decide(&self, agent: &str, url: &Url) -> RobotsVerdict {
        let path = normal_path(url);
        let rules = self.groups_for(agent).flat_map(|group| &group.rules);
        let matching = rules.filter(|rule| path != b"/robots.txt" && rule.pattern.matches(&path));
        let first_line = |rule: &Rule| std::cmp::Reverse(rule.line);
        let deciding =
            matching.max_by_key(|rule| (rule.pattern.specificity(), rule.allows, first_line(rule)));
        RobotsVerdict::new(agent, deciding)
    }

    /// The first of `agents` for each set of groups that any of them obeys.
    pub(crate) fn distinct(&self, agents: impl Iterator<Item = &'static str>) -> Vec<&'static str> {
        let mut seen = std::collections::BTreeSet::new();
        agents
            .filter(|agent| seen.insert(Vec::from_iter(self.groups_for(agent).map(std::ptr::from_ref))))
            .collect()
    }

    /// The pause between requests that the file asks of `agent`.
    pub fn crawl_delay(&self, agent: &str) -> Option<Duration> {
        self.groups_for(agent).find_map(|group| group.crawl_delay)
    }

    /// The `Content-Signal` line that refuses `agent` the use of `url` for search or for answers.
    pub(crate) fn refusing_signal(&self, agent: &str, url: &Url) -> Option<&Signal> {
        let path = normal_path(url);
        self.groups_for(agent).flat_map(|group| &group.signals).find(|signal| {
            let (scope, choices) = match signal.value.split_once(char::is_whitespace) {
                Some((scope, choices)) if scope.starts_with('/') => (scope, choices),
                _ => ("/", signal.value.as_str()),
            };
            let choices = choices.to_ascii_lowercase().replace(char::is_whitespace, "");
            Pattern::new(scope).matches(&path)
                && choices.split([',', ';']).any(|choice| matches!(choice, "search=no" | "ai-input=no"))
        })
    }

    fn groups_for(&self, agent: &str) -> impl Iterator<Item = &Group> + use<'_> {
        let own = parse::token(agent);
        let fallback = Bot::named(&own).and_then(Bot::robots_fallback).map(parse::token);
        let is_named =
            |name: &String| !name.is_empty() && self.groups.iter().any(|g| g.agents.contains(name));
        let name = [Some(own), fallback].into_iter().flatten().find(is_named).unwrap_or_else(|| "*".into());
        self.groups.iter().filter(move |group| group.agents.contains(&name))
    }
}

fn normal_path(url: &Url) -> Vec<u8> {
    pattern::normalise(&url[Position::BeforePath..Position::AfterQuery])
}
