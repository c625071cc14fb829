use std::sync::Arc;
use std::time::SystemTime;

use agentready_checks::{Evidence, FailureKind, FetchFailure, Request, Response, Scan, ScanOptions, Secrets};
use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use reqwest::header::HeaderMap;
use url::Url;

use crate::pace::Pacer;
use crate::route::Router;
use crate::session::Session;
use crate::{Error, ErrorKind, FetchOptions, Progress, Target};

/// A slow response does not hold up the rest. The pace still applies to when each request starts.
pub(crate) const IN_FLIGHT: usize = 3;
pub(crate) const MAX_REDIRECTS: usize = 8;

/// Makes a scan's requests. It needs a Tokio runtime.
///
/// A clone is cheap and shares the connections and each host's pace, so one fetcher can run many scans at
/// once. Its futures are `Send`, and a scan holds nothing once its evidence is dropped.
#[derive(Clone, Debug)]
pub struct Fetcher(pub(crate) Arc<Shared>);

#[derive(Debug)]
pub(crate) struct Shared {
    pub options: FetchOptions,
    pub router: Router,
    pub pacer: Pacer,
}

impl Default for Fetcher {
    fn default() -> Self {
        Self::new(FetchOptions::default())
    }
}

impl Fetcher {
    /// A fetcher that uses the proxies of the environment, though never for loopback.
    pub fn new(options: FetchOptions) -> Self {
        Self(Arc::new(Shared {
            router: Router::from_env(options.public_only),
            options,
            pacer: Pacer::default(),
        }))
    }

    /// Scans a site. Fails when no request gets a response, or a page in `options` is on another site.
    pub async fn scan(&self, target: &Target, options: ScanOptions) -> Result<Evidence, Error> {
        self.scan_with_progress(target, options, |_| {}).await
    }

    /// As [`scan`](Self::scan), calling `report` each time a request ends.
    pub async fn scan_with_progress(
        &self,
        target: &Target,
        options: ScanOptions,
        mut report: impl FnMut(&Progress),
    ) -> Result<Evidence, Error> {
        let evidence = self.drive(target, options.clone(), &mut report).await?;
        let Some(failure) = evidence.failure() else { return Ok(evidence) };
        if let Some(plain) = target.over_plain_http().filter(|_| failure.kind() != FailureKind::Dns) {
            let evidence = self.drive(&plain, options, &mut report).await?;
            if evidence.failure().is_none() {
                return Ok(evidence);
            }
        }
        Err(Error::unreached(target.url(), failure))
    }

    /// Gets one file, following its redirects under the same pace, limits and address policy as a scan.
    /// robots.txt is not consulted. Any status is a response.
    pub async fn get(&self, target: &Target) -> Result<Response, Error> {
        let first = self.follow(target).await;
        match target.over_plain_http() {
            Some(plain) if first.as_ref().is_err_and(|error| error.kind() == ErrorKind::Unreachable) => {
                self.follow(&plain).await.or(first)
            }
            _ => first,
        }
    }

    async fn drive(
        &self,
        target: &Target,
        options: ScanOptions,
        report: &mut impl FnMut(&Progress),
    ) -> Result<Evidence, Error> {
        let options = options.with_secrets(target.secrets());
        let mut scan = Scan::new(target.url(), SystemTime::now(), options).map_err(Error::invalid_url)?;
        let session = Session::new(&self.0, target);
        let mut in_flight = FuturesUnordered::new();
        for done in 1.. {
            let room = IN_FLIGHT - in_flight.len();
            in_flight.extend(
                std::iter::from_fn(|| scan.next_request()).take(room).map(|request| ask(&session, request)),
            );
            let Some((request, answer)) = in_flight.next().await else { break };
            let status = answer.as_ref().ok().map(Response::status);
            report(&Progress { url: target.secrets().hide(request.url()), status, done });
            // Each id comes from this scan and is answered once, so neither call can fail.
            let _ = match answer {
                Ok(response) => scan.respond(request.id(), response),
                Err(failure) => scan.fail(request.id(), failure),
            };
        }
        Ok(scan.finish())
    }

    async fn follow(&self, target: &Target) -> Result<Response, Error> {
        let session = Session::new(&self.0, target);
        let headers = header_map([("user-agent", ScanOptions::USER_AGENT)].into_iter());
        let mut url = Url::parse(target.url()).map_err(Error::invalid_url)?;
        for _ in 0..=MAX_REDIRECTS {
            let answer = session.get(url.as_str(), headers.clone(), None).await;
            let response = answer.map_err(|failure| Error::unreached(url.as_str(), &failure))?;
            let location = response.header("location").filter(|_| (300..400).contains(&response.status()));
            match location.and_then(|location| url.join(location).ok()) {
                Some(next) => url = next,
                None => return Ok(response),
            }
        }
        Err(Error::new(
            ErrorKind::TooManyRedirects,
            format!("{} redirects more than {MAX_REDIRECTS} times", Secrets::public_address(target.url())),
        ))
    }
}

async fn ask(session: &Session<'_>, request: Request) -> (Request, Result<Response, FetchFailure>) {
    let headers = header_map(request.headers());
    let answer = session.get(request.url(), headers, request.crawl_delay()).await;
    (request, answer)
}

pub(crate) fn header_map<'a>(headers: impl Iterator<Item = (&'a str, &'a str)>) -> HeaderMap {
    headers.filter_map(|(name, value)| Some((name.parse().ok()?, value.parse().ok()?))).collect()
}
