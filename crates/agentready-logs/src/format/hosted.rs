//! The text formats of hosted services: Amazon S3, Bunny, and Heroku's `name=value` lines.

use super::names::Name;
use super::slots::Slots;
use super::{bracketed, quoted};
use crate::request::{Header, Request};
use crate::text::{self, word, words};
use crate::time;

/// `owner bucket [time] client requester id operation key "request" status error sent size ms ms "referer" "agent" …`
pub fn s3(line: &[u8]) -> Option<Request<'_>> {
    let (time, rest) = bracketed(words::<2>(line).1)?;
    let ([client, _, _, operation, _], rest) = words(rest);
    // S3 also logs its own work, such as expiring an object, and a second line for each copy.
    let is_request = operation.starts_with(b"WEBSITE.") || operation.starts_with(b"REST.");
    let mut request = Request { client: client.into(), time: Some(time::parse(time)?), ..Request::BLANK };
    request.is_internal =
        operation.starts_with(b"S3.") || operation.starts_with(b"BATCH.") || operation.ends_with(b"_GET");
    if request.is_internal || !is_request {
        return Some(request).filter(|request| request.is_internal);
    }
    let (request_line, rest) = quoted(rest)?;
    let ([status, _, sent, _, _, _], rest) = words(rest);
    let (referer, rest) = quoted(rest)?;
    let (agent, rest) = quoted(rest)?;
    let ([_, _, _, _, _, host], _) = words(rest);
    request.set_request_line(&request_line);
    Some(Request {
        host: host.into(),
        agent: Header::Logged(agent),
        referer: Header::Logged(referer),
        status: text::status(status)?,
        bytes: text::number(sent).unwrap_or(0),
        ..request
    })
}

/// `cache|status|time|sent|zone|client|referer|url|edge|agent|id|country`. The method is not logged.
pub fn bunny(line: &[u8]) -> Option<Request<'_>> {
    let fields: Vec<_> = line.splitn(13, |&byte| byte == b'|').collect();
    let [_, status, time, sent, _, client, referer, url, _, agent, _, _, ..] = fields[..] else {
        return None;
    };
    let mut request = Request {
        client: client.into(),
        agent: Header::Logged(agent.into()),
        referer: Header::Logged(referer.into()),
        time: Some(time::parse(time)?),
        status: text::status(status)?,
        bytes: text::number(sent)?,
        ..Request::BLANK
    };
    request.set_target(url.into());
    request.target.starts_with(b"/").then_some(request)
}

/// `at=info method=GET path="/tea" status=200 …`, after whatever the log drain puts first.
pub fn logfmt(mut rest: &[u8]) -> Option<Request<'_>> {
    let (mut slots, mut stamp) = (Slots::default(), None);
    while !rest.is_empty() {
        let (first, after) = word(rest);
        let Some((name, bare)) = text::split_once(first, b'=') else {
            (stamp, rest) = (stamp.or_else(|| time::iso(first).and_then(time::plausible)), after);
            continue;
        };
        let (value, after) =
            if bare.starts_with(b"\"") { quoted(&rest[name.len() + 1..])? } else { (bare.into(), after) };
        if let Some(meaning) = Name::new(&[name]).meaning() {
            slots.offer(meaning, value);
        }
        rest = after;
    }
    let request = slots
        .into_request()
        .filter(|request| !request.method.is_empty() && request.target.starts_with(b"/"))?;
    Some(Request { time: request.time.or(stamp), ..request })
}
