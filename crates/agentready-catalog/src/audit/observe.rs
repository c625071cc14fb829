//! Turns one response into a record. This is where an audit spends its time, and it needs no [`Audit`].
//!
//! [`Audit`]: super::Audit

use std::borrow::Cow;
use std::sync::Arc;
use std::time::SystemTime;

use agentready_checks::crawl::{Address, CrawledPage, Slot, stable_hash};
use agentready_checks::{Access, FailureKind, FetchFailure, PageReport, Response, Role, Secrets};
use url::Url;

use super::packed::Packed;
use super::record::{Answer, Details, Held, Page, Precedence, Record, ReturnWindow, Verdict, Worth, seconds};
use super::variants;
use crate::Capture;
use crate::archive::Body;
use crate::feed::LandingPage;

pub(crate) struct Observation<'a> {
    pub site: String,
    pub url: Arc<str>,
    pub record: Record,
    /// The response, in case the site's sample has room for it.
    pub body: Option<(Slot, Held<Cow<'a, [u8]>>)>,
}

impl<'a> Observation<'a> {
    /// Also gives the parsed page, for a crawler to take its links.
    pub fn of_response(
        url: &Url,
        response: &'a Response,
        time: SystemTime,
        role: Option<Role>,
    ) -> (Self, Option<(CrawledPage, Option<PageReport>)>) {
        let status = response.status();
        let mut observation = Self::new(url, Answer::File, Worth::Passing, time);
        let record = &mut observation.record;
        (record.status, record.precedence.role) = (Some(status), role);
        record.precedence.checksum = checksum(response);

        if let Some(target) = Address(url).redirect(response) {
            record.answer = Answer::Redirect(target.into());
            record.precedence.worth = if matches!(status, 301 | 308) { Worth::Final } else { Worth::Detour };
            return (observation, None);
        }
        let page = CrawledPage::read(url, response, role);
        let is_file = page.is_file();
        record.precedence.is_content = page.parsed().is_some() || is_file && (200..300).contains(&status);
        record.precedence.worth = match (record.precedence.is_content, response.is_truncated()) {
            (true, true) => Worth::Truncated,
            (true, false) => Worth::Final,
            _ if page.access() == Access::NotFound => Worth::Final,
            _ => Worth::Passing,
        };
        let report = (!is_file).then(|| page.report(time));
        report.iter().for_each(|report| describe(record, &page, report));
        let precedence = record.precedence;
        let held = || Held {
            url: Arc::clone(&observation.url),
            precedence,
            status,
            headers: response.storable_headers(),
            is_truncated: response.is_truncated(),
            body: Cow::Borrowed(response.body()),
        };
        observation.body = page.slot().map(|slot| (slot, held()));
        (observation, Some((page, report)))
    }

    /// For a response that another program fetched. A token in its address is masked, wherever it is echoed.
    pub fn of_held(url: &Url, response: &'a Response, time: SystemTime, role: Option<Role>) -> Self {
        let addresses = format!("{url}&{}", response.header("location").unwrap_or_default());
        let secrets = Secrets::plainly_in_address(&addresses);
        if secrets == Secrets::default() {
            return Self::of_response(url, response, time, role).0;
        }
        let masked = response.clone().without_secrets(&secrets);
        Observation::of_response(&without_tokens(url), &masked, time, role).0.into_owned()
    }

    pub fn of_failure(url: &Url, failure: &FetchFailure, time: SystemTime) -> Self {
        use FailureKind::{NotFetched, PrivateAddress, RateLimit, RobotsTxt};
        let was_sent = !matches!(failure.kind(), NotFetched | PrivateAddress | RateLimit | RobotsTxt);
        let worth = if was_sent { Worth::NoResponse } else { Worth::NotRequested };
        let mut observation = Self::new(&without_tokens(url), Answer::Failure(failure.clone()), worth, time);
        observation.record.precedence.checksum = stable_hash(failure.message()) as u32;
        observation
    }

    /// Calls `take`, unless the capture is an image, a script or the like. Few bodies are kept, so it only lends its own.
    pub fn of_capture(capture: Capture, take: impl FnOnce(Observation)) {
        if capture.is_asset() {
            return;
        }
        let (url, time) = (capture.url.clone(), capture.time.unwrap_or(SystemTime::UNIX_EPOCH));
        let digest = capture.digest.as_deref().map(stable_hash);
        let answer;
        let mut observation = match &capture.body {
            Body::Revisit(original) => {
                let original = original.as_ref().map(|url| without_tokens(url).to_string());
                let checksum = stable_hash(original.as_deref().unwrap_or_default()) ^ digest.unwrap_or(0);
                let mut observation = Observation::new(
                    &without_tokens(&url),
                    Answer::Revisit(original),
                    Worth::NoResponse,
                    time,
                );
                observation.record.precedence.checksum = checksum as u32;
                observation
            }
            _ => {
                answer = capture.into_response();
                match &answer {
                    Ok(response) => Observation::of_held(&url, response, time, None),
                    Err(failure) => Observation::of_failure(&url, failure, time),
                }
            }
        };
        observation.record.digest = digest;
        take(observation);
    }

    pub fn into_owned(self) -> Observation<'static> {
        let Self { site, url, record, body } = self;
        let body = body.map(|(slot, held)| (slot, held.with_body(|body| Cow::Owned(body.into_owned()))));
        Observation { site, url, record, body }
    }

    fn new(url: &Url, answer: Answer, worth: Worth, time: SystemTime) -> Self {
        let precedence =
            Precedence { worth, time: seconds(time), is_content: false, role: None, checksum: 0 };
        let record = Record { precedence, status: None, answer, digest: None, verdicts: Vec::new() };
        Self { site: Address(url).site_key(), url: url.as_str().into(), record, body: None }
    }
}

fn without_tokens(url: &Url) -> Url {
    Url::parse(&Secrets::plainly_in_address(url.as_str()).hide(url.as_str())).unwrap_or_else(|_| url.clone())
}

fn describe(record: &mut Record, page: &CrawledPage, report: &PageReport) {
    let of_variants = page.parsed().map(|parsed| variants::compare(parsed, report)).unwrap_or_default();
    let results = report.checks().iter().map(|check| check.result()).chain(&of_variants);
    let (verdicts, notes): (Vec<_>, _) = results.map(Verdict::split).unzip();
    let details = Details {
        access_detail: report.access_detail().map(str::to_owned),
        canonical: page.parsed().and_then(|parsed| parsed.canonical()),
        language: page.parsed().and_then(|parsed| parsed.language()).map(str::to_ascii_lowercase),
        product: report.product().cloned(),
        markup: report.markup().clone(),
        visible: report.visible().clone(),
        notes,
        landing: page
            .parsed()
            .filter(|_| report.product().is_some())
            .map(|parsed| LandingPage::new(parsed, report)),
        return_window: page.return_window().map(|(days, [confirmed, contradicted])| ReturnWindow {
            days,
            if_confirmed: Verdict::split(&confirmed).0,
            if_contradicted: Verdict::split(&contradicted).0,
        }),
    };
    record.verdicts = verdicts.into_iter().map(Arc::new).collect();
    record.verdicts.shrink_to_fit();
    let mut wording = flate2::Crc::new();
    if let Some(parsed) = page.parsed() {
        wording.update(parsed.title().unwrap_or_default().as_bytes());
        wording.update(parsed.text().as_bytes());
    }
    record.answer = Answer::Page(Page {
        role: page.role(),
        is_presumed: page.is_presumed(),
        access: report.access(),
        wording: wording.sum(),
        has_text: page.has_text(),
        says_missing: page.says_missing(),
        markup_blocks: page.markup_blocks() as u32,
        details: Packed::new(&serde_json::to_vec(&details).unwrap_or_default()),
    });
}

fn checksum(response: &Response) -> u32 {
    let mut checksum = flate2::Crc::new();
    checksum.update(&response.status().to_be_bytes());
    for (name, value) in response.headers() {
        checksum.update(name.as_bytes());
        checksum.update(value.as_bytes());
    }
    checksum.update(response.body());
    checksum.sum()
}
