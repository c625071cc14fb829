//! Every request of a scan with its answer. Each body is parsed at most once, when first needed.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use agentready_model::Access;
use serde::{Deserialize, Serialize};
use url::Url;

use crate::http::Closed;
use crate::http::address::requestable;
use crate::read::Page;
use crate::read::access::{file_body, read_page};
use crate::{FetchFailure, Response, Robots, Sitemap};

const MAX_REDIRECTS: usize = 8;

/// Who a request says that it is, and what it asks for.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Asker {
    #[default]
    Scanner,
    /// A second try, so that one stray error decides nothing.
    ScannerAgain,
    /// The scanner, asking for Markdown.
    Markdown,
    Browser,
    /// An AI agent of this name.
    Agent(String),
}

#[derive(Debug)]
pub(crate) struct Exchange {
    pub answer: Result<Response, FetchFailure>,
    page: OnceLock<Result<Arc<Page>, Closed>>,
    robots: OnceLock<Result<Robots, Closed>>,
    sitemap: OnceLock<Option<Sitemap>>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Archive(BTreeMap<(Url, Asker), Arc<Exchange>>);

impl Archive {
    pub fn insert(&mut self, url: Url, asker: Asker, answer: Result<Response, FetchFailure>) {
        let exchange =
            Exchange { answer, page: OnceLock::new(), robots: OnceLock::new(), sitemap: OnceLock::new() };
        self.0.insert((url, asker), Arc::new(exchange));
    }

    /// Adds what the scanner got, with the page that has been parsed from it already.
    pub fn insert_read(&mut self, url: Url, response: Response, page: Option<Result<Arc<Page>, Closed>>) {
        self.insert(url.clone(), Asker::Scanner, Ok(response));
        if let Some((exchange, page)) = self.get(&url, &Asker::Scanner).zip(page) {
            exchange.page.get_or_init(|| page);
        }
    }

    pub fn remove(&mut self, url: Url, asker: Asker) {
        self.0.remove(&(url, asker));
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Url, &Asker, &Exchange)> {
        self.0.iter().map(|((url, asker), exchange)| (url, asker, &**exchange))
    }

    pub fn retain(&mut self, keep: impl Fn(&Url) -> bool) {
        self.0.retain(|(url, _), _| keep(url));
    }

    /// Follows redirects from `url` as far as the archive goes.
    pub fn follow(&self, url: &Url, asker: &Asker) -> Trail<'_> {
        let mut trail = Trail { url: url.clone(), hops: Vec::new(), exchange: self.get(url, asker) };
        while let Some(next) = trail.redirect() {
            if trail.hops.len() == MAX_REDIRECTS || trail.hops.contains(&next) || next == trail.url {
                break;
            }
            trail.exchange = self.get(&next, asker);
            trail.hops.push(std::mem::replace(&mut trail.url, next));
        }
        trail
    }

    /// What the scanner got for `url` under its own name, on its better try.
    pub fn open(&self, url: &Url) -> Trail<'_> {
        let first = self.follow(url, &Asker::Scanner);
        let mut second = self.follow(&first.url, &Asker::ScannerAgain);
        second.hops.clone_from(&first.hops);
        if second.exchange.is_some() && second.page().is_ok() { second } else { first }
    }

    /// The way to the robots.txt that governs `url`.
    pub fn robots_of(&self, url: &Url) -> Trail<'_> {
        self.follow(&sibling(url, "/robots.txt"), &Asker::Scanner)
    }

    fn get(&self, url: &Url, asker: &Asker) -> Option<&Exchange> {
        self.0.get(&(url.clone(), asker.clone())).map(Arc::as_ref)
    }
}

/// `path` resolved against `url`.
pub(crate) fn sibling(url: &Url, path: &str) -> Url {
    url.join(path).unwrap_or_else(|_| url.clone())
}

/// Where a request led.
#[derive(Debug)]
pub(crate) struct Trail<'a> {
    /// The last address.
    pub url: Url,
    /// The addresses that redirected.
    pub hops: Vec<Url>,
    /// Absent while the last address is still to be requested.
    pub exchange: Option<&'a Exchange>,
}

impl<'a> Trail<'a> {
    pub fn response(&self) -> Option<&'a Response> {
        self.exchange?.answer.as_ref().ok()
    }

    pub fn failure(&self) -> Option<&'a FetchFailure> {
        self.exchange?.answer.as_ref().err()
    }

    pub fn page(&self) -> Result<&'a Arc<Page>, Closed> {
        let (exchange, response) = self.answered()?;
        exchange
            .page
            .get_or_init(|| read_page(response, &self.url).map(Arc::new))
            .as_ref()
            .map_err(Closed::clone)
    }

    /// The body of something that is not a page.
    pub fn file(&self) -> Result<&'a [u8], Closed> {
        file_body(self.answered()?.1)
    }

    /// A missing file gives rules that allow everything.
    pub fn robots(&self) -> Result<&'a Robots, Closed> {
        let (exchange, response) = self.answered()?;
        exchange.robots.get_or_init(|| Robots::read(response)).as_ref().map_err(Closed::clone)
    }

    /// `None` when the answer is something else.
    pub fn sitemap(&self) -> Result<Option<&'a Sitemap>, Closed> {
        let body = self.file()?;
        Ok(self.answered()?.0.sitemap.get_or_init(|| Sitemap::parse(body).ok()).as_ref())
    }

    fn answered(&self) -> Result<(&'a Exchange, &'a Response), Closed> {
        let not_fetched = || Closed::new(Access::NotFetched, "it was not requested");
        let exchange = self.exchange.ok_or_else(not_fetched)?;
        match &exchange.answer {
            Ok(response) => Ok((exchange, response)),
            Err(failure) => Err(Closed::new(failure.kind().access(), failure.message())),
        }
    }

    fn redirect(&self) -> Option<Url> {
        self.url.join(self.response()?.location()?).ok().map(requestable)
    }
}
