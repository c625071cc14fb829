//! What any driver owes a scan beside its requests: a pace, the cause of a failure, and no way into your network.

use std::error::Error;
use std::time::Duration;

use agentready_checks::{AddressPolicy, FailureKind, FetchFailure, Request};
use reqwest::dns::{Addrs, Name, Resolve, Resolving};

const PAUSE: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_secs(30);

/// How long to wait before a request. A site that asks for longer than this crawler waits is left alone.
pub fn pause_before(request: &Request) -> Result<Duration, FetchFailure> {
    match request.crawl_delay().unwrap_or(PAUSE).max(PAUSE) {
        pause if pause <= LONGEST_PAUSE => Ok(pause),
        pause => {
            Err(FetchFailure::new(FailureKind::RateLimit, format!("robots.txt asks for pauses of {pause:?}")))
        }
    }
}

/// The closest kind that the client's error shows. Only `Certificate` fails a check.
pub fn failure(error: &reqwest::Error) -> FetchFailure {
    let causes: Vec<_> = std::iter::successors(Some(error as &dyn Error), |&cause| cause.source()).collect();
    if let Some(own) = causes.iter().find_map(|cause| cause.downcast_ref::<FetchFailure>()) {
        return own.clone();
    }
    let message = causes.last().map(ToString::to_string).unwrap_or_default();
    let kind = match error {
        _ if error.is_timeout() => FailureKind::Timeout,
        _ if message.contains("invalid peer certificate") => FailureKind::Certificate,
        _ if message.contains("refused") => FailureKind::Connect,
        _ => FailureKind::Network,
    };
    FetchFailure::new(kind, message)
}

/// Resolves names to public addresses only, but for the host that the user named.
pub struct PublicOnly {
    pub named_host: String,
}

impl Resolve for PublicOnly {
    fn resolve(&self, name: Name) -> Resolving {
        let is_named = name.as_str() == self.named_host;
        Box::pin(async move {
            let found = tokio::net::lookup_host((name.as_str(), 0)).await;
            let found = found.map_err(|error| FetchFailure::new(FailureKind::Dns, error.to_string()))?;
            let allowed: Vec<_> =
                found.filter(|address| is_named || AddressPolicy::is_public(address.ip())).collect();
            if allowed.is_empty() {
                return Err(
                    FetchFailure::new(FailureKind::PrivateAddress, "the name has no public address").into()
                );
            }
            Ok(Box::new(allowed.into_iter()) as Addrs)
        })
    }
}
