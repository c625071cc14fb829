//! `agentready bot --request`: who a saved request claims to be, and whether its signature bears that out.

use std::path::Path;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use agentready_logs::{Agent, Classifier};
use agentready_signatures::{Keys, Message};
use anyhow::{Context, Result, anyhow, ensure};

use crate::input;

const MAX_FILE_BYTES: u64 = 16 << 20;
const MAX_HEADERS: usize = 256;

pub fn identify(path: &Path, classifier: &Classifier, keys: &Keys, time: SystemTime) -> Result<Agent> {
    let text = agentready_text::decode(&input::read_bytes(path, MAX_FILE_BYTES)?)
        .with_context(|| input::name(path))?;
    let (message, user_agent) =
        parse(&text).with_context(|| format!("{} is not an HTTP/1.1 request", input::name(path)))?;
    let over_https = keys.verify(&message, time);
    // A request head does not say whether it came over TLS.
    let over_http = keys.verify(&message.with_scheme("http"), time);
    let signature = if over_http.verified_agent().is_some() { over_http } else { over_https };
    Ok(classifier.agent(&user_agent).with_signature(signature))
}

/// The request and its `User-Agent`. An editor may have dropped the blank line that ends the head.
fn parse(text: &str) -> Result<(Message, String)> {
    let head = format!("{}\r\n\r\n", text.trim());
    let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
    let mut request = httparse::Request::new(&mut headers);
    let status = request.parse(head.as_bytes()).map_err(|error| anyhow!("{error}"))?;
    ensure!(status.is_complete(), "it is empty");
    let values = |name: &str| {
        let named = request.headers.iter().filter(|header| header.name.eq_ignore_ascii_case(name));
        named.map(|header| String::from_utf8_lossy(header.value)).collect::<Vec<_>>().join(", ")
    };
    let (method, target) = (request.method.unwrap_or_default(), request.path.unwrap_or_default());
    let message = if target.starts_with(['/', '*']) {
        Message::new(method, &values("host"), target)
    } else {
        Message::from_url(method, target)?
    };
    Ok((
        message.with_headers(request.headers.iter().map(|header| (header.name, header.value))),
        values("user-agent"),
    ))
}

/// Reads `--at`: an RFC 3339 time, or seconds since 1970 as a signature has them.
pub fn parse_time(text: &str) -> Result<SystemTime> {
    let civil =
        || text.parse::<jiff::civil::DateTime>().and_then(|time| jiff::tz::Offset::UTC.to_timestamp(time));
    let time = text.parse().map_or_else(|_| text.parse().or_else(|_| civil()), jiff::Timestamp::from_second);
    let seconds = time.ok().and_then(|time| u64::try_from(time.as_second()).ok());
    Ok(UNIX_EPOCH
        + Duration::from_secs(seconds.context("write it as 2026-05-01T10:00:00Z, or as seconds since 1970")?))
}
