//! Reads a product feed from its address, and the pages that its items link to.

use std::fs::File;
use std::io::{Seek, Write};
use std::time::SystemTime;

use agentready_catalog::feed::{FeedCheck, FeedOptions, FeedReader, FeedReport, Paging};
use agentready_checks::{FailureKind, FetchFailure, Response, ScanOptions};
use futures_util::{StreamExt, stream};
use reqwest::header::{ACCEPT_ENCODING, USER_AGENT};
use tokio::time::timeout;
use url::Url;

use crate::fetcher::{IN_FLIGHT, MAX_REDIRECTS};
use crate::options::LONGEST;
use crate::pace::host_key;
use crate::route::is_loopback;
use crate::throttle::Throttle;
use crate::transfer::{classify, retry_after};
use crate::{Error, ErrorKind, Fetcher, Progress, Target};

/// How often a page of a list is asked for again after a wait that the site named.
const MAX_WAITS: usize = 3;

/// A response whose body is in a temporary file, since a feed may be larger than memory.
struct Download {
    url: Url,
    head: Response,
    body: File,
}

impl Fetcher {
    /// Checks the feed at an address, or the product list that the shop at that address offers, against its
    /// pages. It is [`read_feed`](Self::read_feed), then [`read_feed_pages`](Self::read_feed_pages).
    pub async fn check_feed(&self, target: &Target, options: FeedOptions) -> Result<FeedReport, Error> {
        let mut check = FeedCheck::new(options);
        self.read_feed(&mut check, target).await?;
        self.read_feed_pages(&mut check, Some(target), |_| {}).await;
        check.finish(SystemTime::now()).map_err(invalid_feed)
    }

    /// Downloads a feed, or each page of a platform's list, and reads it into `check` on the calling thread.
    ///
    /// The time-out is for each wait for data, and not for the whole download.
    pub async fn read_feed(&self, check: &mut FeedCheck, target: &Target) -> Result<(), Error> {
        let first = self.read_pages_of_feed(check, target).await;
        match target.over_plain_http() {
            Some(plain) if first.as_ref().is_err_and(|error| error.kind() == ErrorKind::Unreachable) => {
                self.read_pages_of_feed(check, &plain).await.or(first)
            }
            _ => first,
        }
    }

    /// Requests each page that `check` wants, at an audit's pace, and calls `report` as each request ends.
    ///
    /// `site` has the headers for the shop, and may be a private address. Any other must be public, but for
    /// one case: a feed that is itself on this machine may link to the loopback origin of its first item.
    pub async fn read_feed_pages(
        &self,
        check: &mut FeedCheck,
        site: Option<&Target>,
        mut report: impl FnMut(&Progress),
    ) {
        let on_this_machine = |address: &str| Url::parse(address).is_ok_and(|url| is_loopback(&url));
        let linked = check.first_link().filter(|link| on_this_machine(link));
        let linked = linked.filter(|_| site.is_none_or(|site| on_this_machine(site.url())));
        // The reserved name makes a target under which no address is exempt.
        let Ok(other) = Target::new(linked.unwrap_or("https://nowhere.invalid/")) else { return };
        let (on_site, elsewhere) =
            (site.map(|site| Throttle::new(&self.0, site)), Throttle::new(&self.0, &other));
        let throttle_for = |address: &str| {
            on_site.as_ref().filter(|site| site.target.policy.is_named(address)).unwrap_or(&elsewhere)
        };
        let mut done = 0;
        loop {
            let wanted = check.wanted().into_iter().filter(|address| throttle_for(address).stop().is_none());
            let wanted: Vec<_> = wanted
                .filter_map(|address| Some((Url::parse(&address).ok()?, check.crawl_delay(&address))))
                .collect();
            if wanted.is_empty() {
                break;
            }
            let requests = stream::iter(wanted).map(|(url, crawl_delay)| async move {
                (throttle_for(url.as_str()).get(&url, crawl_delay).await, String::from(url))
            });
            let mut answers = requests.buffer_unordered(IN_FLIGHT).boxed();
            while let Some((answer, address)) = answers.next().await {
                check.respond(&address, answer.as_ref(), SystemTime::now());
                done += 1;
                report(&Progress { url: address, status: answer.ok().map(|page| page.status()), done });
            }
        }
        let throttles = || on_site.iter().chain([&elsewhere]);
        if let Some(cause) = throttles().find_map(Throttle::stop) {
            check.note(format!("The remaining pages were not requested: {cause}."));
        } else if throttles().any(|throttle| throttle.slowed_since(&mut 0).is_some()) {
            check.note("The site throttled the requests, so they were slowed.");
        }
    }

    async fn read_pages_of_feed(&self, check: &mut FeedCheck, target: &Target) -> Result<(), Error> {
        let mut paging = Paging::new(target.url()).map_err(Error::invalid_url)?;
        let mut has_answered = false;
        while let Some(address) = paging.next_address() {
            let taken = match self.download(target, &address).await {
                Ok(Download { url, head, body }) => paging.respond(check, url.as_str(), &head, body),
                Err(failure) if has_answered => paging.fail(check, failure.message()),
                Err(failure) => return Err(Error::unreached(target.url(), &failure)),
            };
            taken.map_err(invalid_feed)?;
            has_answered = true;
        }
        Ok(())
    }

    async fn download(&self, target: &Target, address: &str) -> Result<Download, FetchFailure> {
        let mut url = Url::parse(address).map_err(|cause| FetchFailure::network(cause.to_string()))?;
        let mut waits = 0;
        for _ in 0..=MAX_REDIRECTS + MAX_WAITS {
            let download = self.download_once(target, url.clone()).await?;
            let head = &download.head;
            let location = head.header("location").filter(|_| (300..400).contains(&head.status()));
            if let Some(next) = location.and_then(|location| url.join(location).ok()) {
                url = next;
            } else if let Some(wait) = retry_after(head, SystemTime::now()).filter(|_| waits < MAX_WAITS) {
                waits += 1;
                self.0.pacer.hold(&host_key(&url), wait.min(LONGEST));
            } else {
                return Ok(download);
            }
        }
        Err(FetchFailure::network("its redirects do not end"))
    }

    async fn download_once(&self, target: &Target, url: Url) -> Result<Download, FetchFailure> {
        let options = &self.0.options;
        let client = self.0.router.client(&url, &target.policy).await?;
        self.0.pacer.take_turn(&host_key(&url), options.pause(None), options.max_wait).await.map_err(
            |left| {
                FetchFailure::new(FailureKind::RateLimit, format!("the site asked for a wait of {left:.0?}"))
            },
        )?;
        let late = |_| FetchFailure::new(FailureKind::Timeout, "the request timed out");
        let unsaved = |cause| FetchFailure::network(format!("no temporary file could hold it: {cause}"));
        let mut headers = target.headers_for(url.as_str());
        crate::signing::sign(options.signing_key.as_deref(), &url, &mut headers)?;
        // The feed's reader unpacks gzip itself.
        let request = client
            .get(url.clone())
            .header(USER_AGENT, ScanOptions::USER_AGENT)
            .header(ACCEPT_ENCODING, "gzip");
        let sent = timeout(options.timeout, request.headers(headers).send());
        let mut reply = sent.await.map_err(late)?.map_err(|error| classify(&error))?;

        let too_large = || FetchFailure::network("the feed is larger than 8 GiB");
        let mut room = FeedReader::MAX_BYTES;
        room.checked_sub(reply.content_length().unwrap_or(0)).ok_or_else(too_large)?;
        let mut body = tempfile::tempfile().map_err(unsaved)?;
        while reply.status().is_success() {
            let chunk = timeout(options.timeout, reply.chunk()).await.map_err(late)?;
            let Some(chunk) = chunk.map_err(|error| classify(&error))? else { break };
            room = room.checked_sub(chunk.len() as u64).ok_or_else(too_large)?;
            body.write_all(&chunk).map_err(unsaved)?;
        }
        body.rewind().map_err(unsaved)?;
        Ok(Download {
            url,
            head: Response::new(reply.status().as_u16(), "").with_headers(reply.headers()),
            body,
        })
    }
}

fn invalid_feed(cause: agentready_catalog::Error) -> Error {
    Error::new(ErrorKind::InvalidFeed, cause.to_string())
}
