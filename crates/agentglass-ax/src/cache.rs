use crate::{RequestAddress, ScanRequest};

const FRESH_SECONDS: u64 = 86_400;

/// How far a stored scan got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ScanState {
    /// Not finished yet.
    Running,
    /// Ended without a score.
    Failed,
    /// Ended with a score at this time, in Unix seconds.
    Completed(u64),
}

/// A stored scan, as the cache sees it.
///
/// ```
/// use agentglass_ax::{CacheCounters, CachedScan, ScanRequest, ScanState};
///
/// let request = ScanRequest::new("https://shop.example/", "reach-checkout", "1").with_agent("some-model");
/// let stored = CachedScan::new(request.address(), ScanState::Completed(1_000));
/// assert!(stored.answers(&request.address(), 87_400));
/// assert!(!stored.answers(&request.address(), 87_401));
///
/// let counters = CacheCounters::new(2, 40).after_hit(&request);
/// assert_eq!((counters.cache_hits_count(), counters.agent_cents_saved()), (3, 60));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CachedScan {
    request: RequestAddress,
    state: ScanState,
}

impl CachedScan {
    /// A scan of the request with this address.
    pub fn new(request: RequestAddress, state: ScanState) -> Self {
        Self { request, state }
    }

    /// Whether it answers `request` at `now`, in Unix seconds: it must have completed in the 24 hours up to then.
    pub fn answers(&self, request: &RequestAddress, now: u64) -> bool {
        let ScanState::Completed(completed_at) = self.state else { return false };
        self.request == *request && now.checked_sub(completed_at).is_some_and(|age| age <= FRESH_SECONDS)
    }
}

/// What the repeats of one scan have saved. Neither count ever falls, and neither is part of an address.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CacheCounters {
    cache_hits_count: u64,
    agent_cents_saved: u64,
}

impl CacheCounters {
    /// Counters as they were stored.
    pub fn new(cache_hits_count: u64, agent_cents_saved: u64) -> Self {
        Self { cache_hits_count, agent_cents_saved }
    }

    /// The counters after one more repeat of `request` was answered from the cache.
    #[must_use]
    pub fn after_hit(self, request: &ScanRequest) -> Self {
        Self {
            cache_hits_count: self.cache_hits_count.saturating_add(1),
            agent_cents_saved: self.agent_cents_saved.saturating_add(request.cents_saved_per_hit()),
        }
    }

    /// How many repeats the scan has answered.
    pub fn cache_hits_count(&self) -> u64 {
        self.cache_hits_count
    }

    /// The model costs that those repeats avoided.
    pub fn agent_cents_saved(&self) -> u64 {
        self.agent_cents_saved
    }
}
