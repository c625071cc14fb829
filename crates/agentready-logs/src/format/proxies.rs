//! The text formats of HAProxy, Envoy, Nginx Proxy Manager and AWS load balancers.

use super::{bracketed, quoted};
use crate::request::{Header, Request};
use crate::text::{self, Field, word, words};
use crate::time;

pub fn parse(line: &[u8]) -> Option<Request<'_>> {
    match bracketed(line).and_then(|(time, rest)| Some((time::parse(time)?, rest))) {
        Some((time, rest)) => {
            let request = envoy(rest).or_else(|| proxy_manager(rest))?;
            Some(Request { time: Some(time), ..request })
        }
        None => haproxy(line).or_else(|| load_balancer(line)),
    }
}

/// `client:port [time] frontend backend timers status bytes … {captures} {captures} "request"`
fn haproxy(line: &[u8]) -> Option<Request<'_>> {
    let (client, rest) = word(line);
    let (time, rest) = bracketed(rest)?;
    let ([_, _, _, status, bytes], rest) = words(rest);
    let mut request = Request {
        client: text::without_port(client).into(),
        time: Some(time::parse(time)?),
        status: text::status(status)?,
        bytes: text::number(bytes.strip_prefix(b"+").unwrap_or(bytes))?,
        ..Request::BLANK
    };
    let (before, request_line) = rest.split_at(memchr::memchr(b'"', rest)?);
    if let Some((captures, _)) =
        text::split_once(before, b'{').and_then(|(_, rest)| text::split_once(rest, b'}'))
    {
        read_captures(captures, &mut request);
    }
    // HAProxy itself cuts a long line, and the request comes last.
    request.set_request_line(&quoted(request_line).map_or(request_line[1..].into(), |(whole, _)| whole));
    Some(request)
}

/// Captures have no names, so each is known by its shape.
fn read_captures<'a>(captures: &'a [u8], request: &mut Request<'a>) {
    let mut agent: Option<Field<'a>> = None;
    let mut has_empty = false;
    for capture in captures.split(|&byte| byte == b'|') {
        let value = text::decode_hex_escapes(capture.into(), b'#');
        let first = value.split(|&byte| byte == b',').next().unwrap_or(&value);
        if value.is_empty() {
            has_empty = true;
        } else if text::split_url(&value).is_some() {
            request.referer = Header::Logged(value);
        } else if text::address(first).is_some() {
            request.forwarded_for = value;
        } else if is_host_name(&value) {
            request.host = value;
        } else if !is_other_header(&value) && agent.as_ref().is_none_or(|known| known.len() < value.len()) {
            agent = Some(value);
        }
    }
    request.agent = agent.map_or(Header::Unclear, Header::Logged);
    if has_empty && request.referer.bytes().is_empty() {
        request.referer = Header::Unclear;
    }
}

fn is_host_name(value: &[u8]) -> bool {
    value.contains(&b'.') && value.iter().all(|byte| byte.is_ascii_alphanumeric() || b".-:".contains(byte))
}

/// Whether a capture is a length, a media type, a language list or a cookie.
fn is_other_header(value: &[u8]) -> bool {
    let media_types: [&[u8]; 4] = [b"text/", b"application/", b"image/", b"*/*"];
    text::number(value).is_some()
        || media_types.iter().any(|kind| value.starts_with(kind))
        || word(value).0.contains(&b'=')
}

/// `"request" status flags … received sent duration upstream "forwarded" "agent" "id" "host" "upstream"`
fn envoy(text: &[u8]) -> Option<Request<'_>> {
    let (request_line, rest) = quoted(text)?;
    let (status, mut rest) = word(rest);
    // Istio adds fields, one of them quoted, before the four numbers.
    let mut numbers: [&[u8]; 4] = [&[]; 4];
    while !(rest.starts_with(b"\"") && numbers[..3].iter().all(|field| text::number(field).is_some())) {
        let (field, after) = word(Some(rest).filter(|rest| !rest.is_empty())?);
        numbers = [numbers[1], numbers[2], numbers[3], field];
        rest = after;
    }
    let (forwarded, rest) = quoted(rest)?;
    let (agent, rest) = quoted(rest)?;
    let (host, rest) = quoted(quoted(rest)?.1)?;
    let ([_, _, _, _, istio_peer], _) = words(rest);
    let mut request = Request {
        host,
        agent: Header::Logged(agent),
        status: text::status(status)?,
        bytes: text::number(numbers[1])?,
        ..Request::BLANK
    };
    match text::address(istio_peer) {
        Some(_) => (request.client, request.forwarded_for) = (istio_peer.into(), forwarded),
        None => request.client = forwarded,
    }
    request.set_request_line(&request_line);
    Some(request)
}

/// `[cache upstream] status - method scheme host "target" [Client a] [Length n] … "agent" "referer"`
fn proxy_manager(text: &[u8]) -> Option<Request<'_>> {
    let (head, rest) = text.split_at(memchr::memchr(b'"', text)?);
    let mut head = head.trim_ascii_end().rsplit(|&byte| byte == b' ');
    let (host, method, status) = (head.next()?, head.nth(1)?, head.nth(1)?);
    let (target, rest) = quoted(rest)?;
    let (client, rest) = bracketed(rest)?;
    let (length, rest) = bracketed(rest)?;
    let (agent, rest) = quoted(&rest[memchr::memchr(b'"', rest)?..])?;
    Some(Request {
        method: method.into(),
        target,
        host: host.into(),
        client: client.strip_prefix(b"Client ")?.into(),
        agent: Header::Logged(agent),
        referer: Header::Logged(quoted(rest)?.0),
        status: text::status(status)?,
        bytes: text::number(length.strip_prefix(b"Length ")?)?,
        ..Request::BLANK
    })
}

/// `[type] time balancer client:port target t t t status status received sent "request" "agent" …`
fn load_balancer(line: &[u8]) -> Option<Request<'_>> {
    let line = if line.first()?.is_ascii_digit() { line } else { word(line).1 };
    let ([time, _, client, _, _, _, _, status, _, _, sent], rest) = words(line);
    let (request_line, rest) = quoted(rest)?;
    let mut request = Request {
        client: text::without_port(client).into(),
        agent: quoted(rest).map_or(Header::NotLogged, |(agent, _)| Header::Logged(agent)),
        time: Some(time::parse(time)?),
        status: text::status(status)?,
        bytes: text::number(sent)?,
        ..Request::BLANK
    };
    request.set_request_line(&request_line);
    Some(request)
}
