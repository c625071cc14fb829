//! When to try again and how long to wait, as each provider's own SDK decides it.

use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, SystemTime};

use reqwest::header::HeaderMap;
use serde_json::Value;

use crate::reply::items;
use crate::{Api, ErrorKind};

/// A provider that asks for a longer wait is not tried again in this run.
const LONGEST_WAIT: Duration = Duration::from_secs(120);

pub(super) fn default_retries(api: Api) -> u32 {
    if api == Api::Gemini { 4 } else { 2 }
}

/// The wait before retry number `retry + 1` when the provider names none.
pub(super) fn backoff(api: Api, retry: u32) -> Duration {
    let (first, longest) = if api == Api::Gemini { (1.0, 60.0) } else { (0.5, 8.0) };
    // Up to a quarter less, so that calls that failed together do not return together.
    let jitter = 1.0 - (RandomState::new().hash_one(retry) % 250) as f64 / 1000.0;
    Duration::from_secs_f64(f64::min(first * f64::from(1 << retry.min(10)), longest) * jitter)
}

/// A whole HTTP reply.
pub(super) struct Received {
    pub status: u16,
    pub headers: HeaderMap,
    pub body: Vec<u8>,
}

impl Received {
    /// How long to wait after this reply failed with `kind`, or `None` when a retry is pointless.
    pub fn wait(&self, api: Api, kind: ErrorKind, retry: u32) -> Option<Duration> {
        let is_passing = match (api, self.header("x-should-retry")) {
            // A 200 has been paid for, whatever it holds.
            _ if self.status < 400 || kind == ErrorKind::QuotaExhausted => false,
            (Api::Gemini, _) => matches!(self.status, 408 | 429 | 500 | 502..=504 | 529),
            (_, Some("true")) => true,
            (_, Some("false")) => false,
            _ => matches!(self.status, 408 | 409 | 429 | 500..),
        };
        let wait = is_passing.then(|| self.requested_wait().unwrap_or_else(|| backoff(api, retry)))?;
        (wait <= LONGEST_WAIT).then_some(wait)
    }

    fn requested_wait(&self) -> Option<Duration> {
        let seconds = |text: &str| Duration::try_from_secs_f64(text.parse().ok()?).ok();
        let until = |date: &str| {
            Some(httpdate::parse_http_date(date).ok()?.duration_since(SystemTime::now()).unwrap_or_default())
        };
        let in_body = || {
            let body: Value = serde_json::from_slice(&self.body).ok()?;
            let details = items(&body["error"]["details"]);
            seconds(details.iter().find_map(|detail| detail["retryDelay"].as_str())?.strip_suffix('s')?)
        };
        (self.header("retry-after-ms").and_then(seconds).map(|wait| wait / 1000))
            .or_else(|| self.header("retry-after").and_then(|value| seconds(value).or_else(|| until(value))))
            .or_else(in_body)
    }

    fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name)?.to_str().ok().map(str::trim)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wait(api: Api, status: u16, headers: &[(&'static str, &str)], body: &str) -> Option<u128> {
        let headers = headers.iter().map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap()));
        let received = Received { status, headers: headers.collect(), body: body.into() };
        let kind = crate::Reply::parse(status, &received.body).unwrap_err().kind();
        received.wait(api, kind, 0).map(|wait| wait.as_millis())
    }

    #[test]
    fn the_wait_is_the_one_that_the_provider_names() {
        assert_eq!(wait(Api::OpenAi, 429, &[("retry-after-ms", "250"), ("retry-after", "9")], ""), Some(250));
        assert_eq!(wait(Api::Anthropic, 529, &[("retry-after", "3")], ""), Some(3000));
        assert_eq!(wait(Api::OpenAi, 503, &[("retry-after", "Sun, 06 Nov 1994 08:49:37 GMT")], ""), Some(0));
        assert_eq!(
            wait(Api::Gemini, 429, &[], r#"{"error": {"details": [{"retryDelay": "1.5s"}]}}"#),
            Some(1500)
        );
        assert!(matches!(wait(Api::OpenAi, 500, &[("retry-after", "-1e99")], ""), Some(375..=500)));
    }

    #[test]
    fn pointless_retries_are_not_made() {
        let daily = r#"{"error": {"details": [{"violations": [{"quotaId": "RequestsPerDayPerProject"}]}]}}"#;
        assert_eq!(wait(Api::Gemini, 429, &[], daily), None);
        assert_eq!(wait(Api::Gemini, 409, &[], ""), None);
        assert_eq!(wait(Api::OpenAi, 429, &[], r#"{"error": {"code": "insufficient_quota"}}"#), None);
        assert_eq!(wait(Api::OpenAi, 429, &[("retry-after", "3600")], ""), None);
        assert_eq!(wait(Api::OpenAi, 500, &[("x-should-retry", "false")], ""), None);
        assert_eq!(wait(Api::OpenAi, 200, &[("x-should-retry", "true")], "<html>"), None);
    }
}
