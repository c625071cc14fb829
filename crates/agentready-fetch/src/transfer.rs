//! One request on the wire: its body within the limits, or the cause of its failure.

use std::error::Error;
use std::time::{Duration, SystemTime};

use agentready_checks::{FailureKind, FetchFailure, Response};
use reqwest::header::{ACCEPT_ENCODING, CONTENT_ENCODING, CONTENT_LENGTH};

use crate::coding;

/// The limit is on the bytes after decompression, so a small bomb costs no more than a large page.
pub(crate) async fn send(request: reqwest::RequestBuilder, limit: usize) -> Result<Response, FetchFailure> {
    let mut reply =
        request.header(ACCEPT_ENCODING, coding::ACCEPTED).send().await.map_err(|error| classify(&error))?;
    let mut body = Vec::new();
    let mut truncated = loop {
        match reply.chunk().await {
            Ok(None) => break false,
            Ok(Some(chunk)) => {
                let room = limit - body.len();
                body.extend_from_slice(&chunk[..chunk.len().min(room)]);
                if chunk.len() > room {
                    break true;
                }
            }
            Err(error) if body.is_empty() && reply.status().is_success() => return Err(classify(&error)),
            Err(_) => break true,
        }
    };
    let mut headers = std::mem::take(reply.headers_mut());
    let codings: Vec<_> =
        headers.get_all(CONTENT_ENCODING).iter().filter_map(|value| value.to_str().ok()).collect();
    if !codings.is_empty() {
        match coding::decode(body, &codings.join(","), limit) {
            Ok((decoded, is_cut)) => (body, truncated) = (decoded, truncated || is_cut),
            Err(failure) if reply.status().is_success() => return Err(failure),
            // A redirect or a refusal says what it has to say without its body.
            Err(_) => (body, truncated) = (Vec::new(), true),
        }
        headers.remove(CONTENT_ENCODING);
        headers.remove(CONTENT_LENGTH);
    }
    Ok(Response::new(reply.status().as_u16(), body).with_headers(&headers).with_truncated(truncated))
}

pub(crate) fn classify(error: &reqwest::Error) -> FetchFailure {
    if let Some(failure) = causes(error).find_map(|cause| cause.downcast_ref::<FetchFailure>()) {
        return failure.clone();
    }
    let cause = describe(error);
    let mut io_kinds =
        causes(error).filter_map(|cause| cause.downcast_ref::<std::io::Error>()).map(std::io::Error::kind);
    let (kind, message) = if error.is_timeout() {
        (FailureKind::Timeout, "the request timed out".to_owned())
    } else if error.is_dns() {
        let host = error.url().and_then(|url| url.host_str()).unwrap_or_default();
        (FailureKind::Dns, format!("DNS has no address for {host}"))
    } else if io_kinds.any(|kind| kind == std::io::ErrorKind::ConnectionRefused) {
        (FailureKind::Connect, "connection refused".to_owned())
    } else if cause.contains("certificate") {
        (FailureKind::Certificate, format!("TLS failed: {}", certificate_fault(&cause)))
    } else if error.is_connect() {
        (FailureKind::Connect, format!("the connection failed: {cause}"))
    } else {
        (FailureKind::Network, cause)
    };
    FetchFailure::new(kind, message)
}

/// The TLS library's cause, in a site owner's words where it gives only a code.
fn certificate_fault(cause: &str) -> &str {
    if cause.contains("CaUsedAsEndEntity") {
        "the certificate is self-signed and marked as an authority, which a server's own may not be. Make it \
         with basicConstraints=CA:FALSE or sign it with a separate authority, and name that in SSL_CERT_FILE"
    } else if ["UnknownIssuer", "BadSignature", "ForPublicKey"].iter().any(|code| cause.contains(code)) {
        "the certificate is self-signed or from an unknown authority, or the server leaves out a part of its \
         chain. SSL_CERT_FILE names a certificate of your own to trust"
    } else {
        cause
    }
}

/// The innermost cause, since the outer ones only say that sending failed.
pub(crate) fn describe(error: &reqwest::Error) -> String {
    causes(error).last().map(ToString::to_string).unwrap_or_default()
}

fn causes(error: &reqwest::Error) -> impl Iterator<Item = &(dyn Error + 'static)> {
    std::iter::successors(Some(error as &dyn Error), |&error| error.source())
}

/// The wait that a 429 or a 503 asks for, in seconds or as a date.
pub(crate) fn retry_after(response: &Response, now: SystemTime) -> Option<Duration> {
    let value = response.header("retry-after").filter(|_| matches!(response.status(), 429 | 503))?;
    let seconds = value.parse::<f64>().ok().filter(|seconds| *seconds >= 0.0);
    let until = || Some(httpdate::parse_http_date(value).ok()?.duration_since(now).unwrap_or_default());
    seconds.map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)).or_else(until)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn retry_after_is_seconds_or_a_date() {
        let now = httpdate::parse_http_date("Sun, 01 Mar 2026 09:30:00 GMT").unwrap();
        let wait =
            |status, value| retry_after(&Response::new(status, "").with_header("Retry-After", value), now);
        assert_eq!(wait(429, "7"), Some(Duration::from_secs(7)));
        assert_eq!(wait(503, "Sun, 01 Mar 2026 09:31:00 GMT"), Some(Duration::from_secs(60)));
        assert_eq!(wait(429, "Sun, 01 Mar 2026 09:00:00 GMT"), Some(Duration::ZERO));
        assert_eq!(wait(429, "99999999999999999999999"), Some(Duration::MAX));
        assert_eq!([wait(429, "soon"), wait(429, "-1"), wait(200, "7")], [None; 3]);
    }
}
