use std::time::Duration;

use agentready_checks::Request;
use agentready_signatures::SigningKey;

/// No wait is longer, which also keeps sums of times from overflowing.
pub(crate) const LONGEST: Duration = Duration::from_secs(3600);

/// How fast a [`Fetcher`](crate::Fetcher) asks, and how long it waits. No time counts for more than an hour.
///
/// ```
/// use std::time::Duration;
/// use agentready_fetch::FetchOptions;
///
/// let options = FetchOptions::default()
///     .with_delay(Duration::from_secs(1))
///     .with_timeout(Duration::from_secs(5))
///     .with_max_wait(Duration::from_secs(60));
/// assert_ne!(options, FetchOptions::default());
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct FetchOptions {
    pub(crate) delay: Option<Duration>,
    pub(crate) timeout: Duration,
    pub(crate) max_wait: Duration,
    pub(crate) max_body_bytes: usize,
    pub(crate) public_only: bool,
    pub(crate) signing_key: Option<Box<SigningKey>>,
}

impl Default for FetchOptions {
    fn default() -> Self {
        Self {
            delay: None,
            timeout: Duration::from_secs(20),
            max_wait: Duration::from_secs(15),
            max_body_bytes: Request::MAX_BODY_BYTES,
            public_only: false,
            signing_key: None,
        }
    }
}

impl FetchOptions {
    /// Sets the least time between the starts of two requests to one host. Unless it is set, that is 250 ms,
    /// or the `Crawl-delay` of robots.txt up to 2 s.
    pub fn with_delay(self, delay: Duration) -> Self {
        Self { delay: Some(delay.min(LONGEST)), ..self }
    }

    /// Sets the time for one request, its body included. The default is 20 s.
    pub fn with_timeout(self, timeout: Duration) -> Self {
        Self { timeout: timeout.min(LONGEST), ..self }
    }

    /// Sets how long one scan waits in all when a site says `Retry-After`. The default is 15 s. Asked to
    /// wait for longer, the scan sends that host nothing more.
    pub fn with_max_wait(self, max_wait: Duration) -> Self {
        Self { max_wait: max_wait.min(LONGEST), ..self }
    }

    /// Sets how much of a body is read, after decompression. The default is the 16 MiB that a scan can use.
    pub fn with_max_body_bytes(self, max_body_bytes: usize) -> Self {
        Self { max_body_bytes, ..self }
    }

    /// Refuses a local or private address even when it is the one named. Set it when strangers choose that.
    pub fn with_public_only(self, public_only: bool) -> Self {
        Self { public_only, ..self }
    }

    /// Signs every request with Web Bot Auth, each redirect anew.
    pub fn with_signing_key(self, key: SigningKey) -> Self {
        Self { signing_key: Some(Box::new(key)), ..self }
    }

    pub(crate) fn pause(&self, crawl_delay: Option<Duration>) -> Duration {
        let asked = crawl_delay.unwrap_or_default();
        self.delay.unwrap_or(asked.clamp(Duration::from_millis(250), Duration::from_secs(2)))
    }
}
