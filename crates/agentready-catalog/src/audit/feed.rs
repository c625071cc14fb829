//! Gives a feed's check the pages that an audit has read.

use std::collections::HashSet;
use std::time::SystemTime;

use url::Url;

use super::Audit;
use super::record::{self, Record, time_of};
use crate::feed::{Answer, FeedCheck};

impl FeedCheck {
    /// Takes the pages and the robots.txt of an audit, so that none is read twice. The report then also names each
    /// product of the feed's site that is not in the feed. `now` stands in where a page's time is not known.
    pub fn read_audit(&mut self, audit: &Audit, now: SystemTime) {
        let mut origins = HashSet::new();
        for (address, record) in audit.sites.values().flat_map(|site| &site.records) {
            let Ok(url) = Url::parse(address) else { continue };
            if origins.insert(url.origin())
                && let Some((file, robots)) = url.join("/robots.txt").ok().zip(audit.robots(&url))
            {
                self.add_answer(&file, Answer::Robots(robots), now);
            }
            if let Some(answer) = answer_of(record).filter(|_| url.path() != "/robots.txt") {
                let seconds = record.precedence.time;
                self.add_answer(&url, answer, if seconds > 0 { time_of(seconds) } else { now });
            }
        }
        self.expect_every_product();
    }
}

/// `None` where the audit has not read the page, so that the check may still ask for it.
fn answer_of(record: &Record) -> Option<Answer> {
    match &record.answer {
        record::Answer::Redirect(target) => Answer::redirect(target),
        record::Answer::Page(page) => {
            let details = page.details();
            Some(match details.landing {
                Some(landing) => Answer::page(landing, page.says_missing),
                None if page.is_open() => Answer::page(Default::default(), page.says_missing),
                None => Answer::closed(page.access.as_str(), &details.access_detail.unwrap_or_default()),
            })
        }
        record::Answer::Failure(failure) if record.precedence.worth != record::Worth::NotRequested => {
            Some(Answer::closed(failure.kind().as_str(), failure.message()))
        }
        _ => None,
    }
}
