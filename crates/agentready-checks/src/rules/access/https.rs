//! `access.https`: the certificate is valid, and plain HTTP leads to it.

use agentready_model::{Access, Reason};

use crate::FailureKind::{Certificate, Connect, Network, Timeout};
use crate::gather::evidence::{Purpose, Trail};
use crate::gather::site::Site;
use crate::http::address::is_local;
use crate::rules::{Verdict, no_pages};

pub(crate) fn check(site: &Site) -> Verdict {
    let (Some(url), Some(home)) = (&site.url, site.home()) else { return no_pages(site) };
    if is_local(url) {
        return Verdict::unverifiable(
            Reason::LOCAL_ADDRESS,
            "A local address says nothing about the live site's TLS.",
        )
        .seen(url, "a local address")
        .with_fix("Scan the public address to check this.");
    }
    match (home.why_closed(), site.probed(Purpose::OtherScheme).next(), url.scheme()) {
        (Some(closed), ..) if closed.reason == Access::Certificate => {
            Verdict::fail(Reason::INVALID_CERTIFICATE, "The certificate is not valid.")
                .seen(url, &closed.detail)
        }
        (Some(closed), None, _) => Verdict::closed(url.as_str(), closed),
        (_, Some(plain), "https") => judge_plain(&plain),
        (_, Some(secure), _) => judge_secure(&secure),
        (_, None, "https") => {
            Verdict::pass(Reason::HTTPS_ONLY, "The site's port speaks HTTPS.").seen(url, "valid TLS")
        }
        (_, None, _) => {
            Verdict::fail(Reason::NO_HTTPS, "The site is served over plain HTTP.").seen(url, "no TLS")
        }
    }
}

/// The site is on HTTPS, and this is what plain HTTP gave.
fn judge_plain(trail: &Trail<'_>) -> Verdict {
    let url = trail.asked();
    match (trail.failure(), trail.page()) {
        _ if trail.url.scheme() == "https" => {
            Verdict::pass(Reason::REDIRECTS_TO_HTTPS, "TLS is valid, and HTTP redirects to it.")
                .seen(url, format!("redirects to {}", trail.url))
        }
        (Some(failure), _) if matches!(failure.kind(), Connect | Timeout | Network) => {
            Verdict::pass(Reason::HTTPS_ONLY, "TLS is valid, and the HTTP port is closed.")
                .seen(url, failure.message())
        }
        (_, Err(closed)) if !closed.is_missing() => Verdict::closed(url.as_str(), &closed),
        _ => no_redirect(url.as_str()),
    }
}

/// The site is on plain HTTP, and this is what HTTPS gave.
fn judge_secure(trail: &Trail<'_>) -> Verdict {
    let url = trail.asked();
    let no_https = |detail: &str| {
        Verdict::fail(Reason::NO_HTTPS, "The site is served over plain HTTP only.").seen(url, detail)
    };
    match (trail.failure(), trail.page()) {
        _ if trail.url.scheme() == "http" => no_https("redirects to plain HTTP"),
        (Some(failure), _) if failure.kind() == Certificate => {
            Verdict::fail(Reason::INVALID_CERTIFICATE, "The certificate is not valid.")
                .seen(url, failure.message())
        }
        (Some(failure), _) if matches!(failure.kind(), Connect | Network) => no_https(failure.message()),
        (_, Err(closed)) if closed.reason == Access::NotFound => no_https(&closed.detail),
        (_, Err(closed)) => Verdict::closed(url.as_str(), &closed),
        (_, Ok(_)) => no_redirect(&url.as_str().replacen("https", "http", 1)),
    }
}

fn no_redirect(url: &str) -> Verdict {
    Verdict::half(Reason::NO_REDIRECT, "TLS is valid, but plain HTTP does not redirect to it.")
        .seen(url, "answered without a redirect")
        .with_fix("Redirect every HTTP address to HTTPS with status 301.")
}
