//! What a scan asks its driver to fetch.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::time::Duration;

use url::Url;

use super::ScanOptions;
use crate::gather::evidence::Asker;
use crate::html::MAX_PAGE_BYTES;

const BROWSER: &str = "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) \
    Chrome/140.0.0.0 Safari/537.36";
const ACCEPT: &str = "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8";
const ACCEPT_MARKDOWN: &str = "text/markdown,text/html;q=0.5";

/// Tells requests apart. A scan of another address refuses it, so an answer cannot land in the wrong site.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RequestId {
    site: u64,
    number: usize,
}

impl RequestId {
    pub(super) fn first(site: &Url) -> Self {
        Self { site: BuildHasherDefault::<DefaultHasher>::new().hash_one(site), number: 0 }
    }

    pub(super) fn next(self) -> Self {
        Self { number: self.number + 1, ..self }
    }
}

/// A GET that a scan asks its driver to make. Do not follow a redirect: answer with it, and the scan will
/// ask for its target if robots.txt and the address policy allow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    id: RequestId,
    url: Url,
    user_agent: String,
    accept: &'static str,
    cookie: Option<String>,
    crawl_delay: Option<Duration>,
}

impl Request {
    /// How much of a body a scan reads. A driver can stop there and mark the response as truncated.
    pub const MAX_BODY_BYTES: usize = MAX_PAGE_BYTES;

    pub(super) fn new(id: RequestId, url: Url, asker: &Asker, options: &ScanOptions) -> Self {
        let user_agent = match asker {
            Asker::Browser => BROWSER.to_owned(),
            // The scanner's own name stays, so that the site's logs show who really asked.
            Asker::Agent(name) => format!("Mozilla/5.0 (compatible; {name}/1.0; probe by {})", options.agent),
            Asker::Scanner | Asker::ScannerAgain | Asker::Markdown => options.user_agent.clone(),
        };
        let accept = if *asker == Asker::Markdown { ACCEPT_MARKDOWN } else { ACCEPT };
        Self { id, url, user_agent, accept, cookie: None, crawl_delay: None }
    }

    pub(super) fn with_cookie(self, cookie: Option<String>) -> Self {
        Self { cookie, ..self }
    }

    pub(super) fn with_crawl_delay(self, crawl_delay: Option<Duration>) -> Self {
        Self { crawl_delay, ..self }
    }

    /// What to answer it with.
    pub fn id(&self) -> RequestId {
        self.id
    }

    /// The address to get.
    pub fn url(&self) -> &str {
        self.url.as_str()
    }

    /// The headers to send, with names in lower case. Checks compare answers to different `User-Agent`s, so
    /// send that one as it is. After a redirect that set a cookie, they include that cookie.
    pub fn headers(&self) -> impl Iterator<Item = (&str, &str)> {
        let cookie = self.cookie.as_deref().map(|cookie| ("cookie", cookie));
        [("user-agent", self.user_agent.as_str()), ("accept", self.accept)].into_iter().chain(cookie)
    }

    /// The pause between requests that the host's robots.txt asks of the scanner. It has no upper bound.
    pub fn crawl_delay(&self) -> Option<Duration> {
        self.crawl_delay
    }
}
