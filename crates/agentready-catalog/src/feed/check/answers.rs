//! What each address answered, reduced to what the comparison needs.

use std::time::SystemTime;

use agentready_checks::crawl::CrawledPage;
use agentready_checks::{Access, FetchFailure, Response, Robots};
use foldhash::HashMap;
use url::Url;

use crate::feed::{LandingPage, Obstacle, address};

const MAX_REDIRECTS: usize = 8;
const ROBOTS_PATH: &str = "/robots.txt";

#[derive(Debug)]
pub(crate) enum Answer {
    Page(Box<LandingPage>),
    Robots(Robots),
    Redirect(Url),
    /// With what came in the page's place.
    Closed(Obstacle, String),
}

#[derive(Debug, Default)]
pub struct Answers(HashMap<Url, (Answer, SystemTime)>);

/// Where an address led in the end.
pub struct Arrival<'u, 'a> {
    pub url: &'u Url,
    /// `None` until that address is answered.
    pub answer: Option<&'a (Answer, SystemTime)>,
}

impl Answer {
    pub fn of(url: &Url, answer: Result<&Response, &FetchFailure>, time: SystemTime) -> Self {
        let response = match answer {
            Ok(response) => response,
            Err(failure) => return Self::closed(failure.kind().as_str(), failure.message()),
        };
        if let Some(target) = redirect_of(url, response) {
            return Self::Redirect(target);
        }
        if is_robots(url) && matches!(response.status(), 429 | 500..) {
            return Self::Closed(Obstacle::RobotsTxt, format!("robots.txt answered {}", response.status()));
        }
        if is_robots(url) {
            return Robots::from_response(response).map_or_else(
                |cause| Self::Closed(Obstacle::PageUnreadable, cause.to_string()),
                Self::Robots,
            );
        }
        let page = CrawledPage::read(url, response, None);
        let report = page.report(time);
        match page.parsed() {
            Some(parsed) => Self::page(LandingPage::new(parsed, &report), page.says_missing()),
            None => Self::closed(report.access().as_str(), report.access_detail().unwrap_or_default()),
        }
    }

    /// Some sites say "not found" with status 200.
    pub fn page(page: LandingPage, says_missing: bool) -> Self {
        if says_missing && !page.is_product {
            return Self::Closed(Obstacle::PageMissing, "the page says that it was not found".to_owned());
        }
        Self::Page(Box::new(page))
    }

    pub fn redirect(target: &str) -> Option<Self> {
        address::page_of(target).map(Self::Redirect)
    }

    /// `access` is the word of an [`Access`].
    pub fn closed(access: &str, detail: &str) -> Self {
        let obstacles = [
            (Access::NotFound, Obstacle::PageMissing),
            (Access::RateLimit, Obstacle::RateLimit),
            (Access::RobotsTxt, Obstacle::RobotsTxt),
            (Access::NotFetched, Obstacle::NotFetched),
        ];
        let known = obstacles.into_iter().find(|(known, _)| known.as_str() == access);
        Self::Closed(known.map_or(Obstacle::PageUnreadable, |(_, obstacle)| obstacle), detail.to_owned())
    }

    /// Whether it says what is at the address, and not only that one attempt failed.
    fn is_conclusive(&self) -> bool {
        !matches!(self, Self::Closed(obstacle, _) if *obstacle != Obstacle::PageMissing)
    }
}

impl Answers {
    /// Of several answers for one page the latest conclusive one counts, in whatever order they come.
    pub fn add(&mut self, url: &Url, answer: Answer, time: SystemTime) {
        let Some(url) = address::page_of(url.as_str()) else { return };
        // A redirect that only drops or adds tracking parameters leads nowhere else.
        let answer = match answer {
            Answer::Redirect(target) if target == url => {
                Answer::Closed(Obstacle::PageUnreadable, "the page redirects to itself".to_owned())
            }
            other => other,
        };
        let is_better =
            |(held, at): &(Answer, SystemTime)| (answer.is_conclusive(), time) >= (held.is_conclusive(), *at);
        if self.0.get(&url).is_none_or(is_better) {
            self.0.insert(url, (answer, time));
        }
    }

    /// Follows the redirects from `url`. In a loop it stops on one of them.
    pub fn follow<'u, 'a: 'u>(&'a self, mut url: &'u Url) -> Arrival<'u, 'a> {
        for _ in 0..MAX_REDIRECTS {
            match self.0.get(url) {
                Some((Answer::Redirect(target), _)) => url = target,
                _ => break,
            }
        }
        Arrival { url, answer: self.0.get(url) }
    }

    /// The rules of the site that `url` is on, if they were read.
    pub fn robots(&self, url: &Url) -> Option<&Robots> {
        match self.follow(&robots_of(url)).answer? {
            (Answer::Robots(robots), _) => Some(robots),
            _ => None,
        }
    }

    /// RFC 9309 closes a site whose robots.txt gives a server error.
    pub fn has_broken_robots(&self, url: &Url) -> bool {
        matches!(self.follow(&robots_of(url)).answer, Some((Answer::Closed(Obstacle::RobotsTxt, _), _)))
    }

    pub fn pages(&self) -> impl Iterator<Item = (&Url, &LandingPage)> {
        self.0.iter().filter_map(|(url, (answer, _))| match answer {
            Answer::Page(page) => Some((url, &**page)),
            _ => None,
        })
    }
}

pub fn redirect_of(url: &Url, response: &Response) -> Option<Url> {
    let location = response.header("location").filter(|_| (300..400).contains(&response.status()))?;
    address::page_of(url.join(location).ok()?.as_str())
}

pub fn is_robots(url: &Url) -> bool {
    url.path() == ROBOTS_PATH
}

pub fn robots_of(url: &Url) -> Url {
    url.join(ROBOTS_PATH).unwrap_or_else(|_| url.clone())
}
