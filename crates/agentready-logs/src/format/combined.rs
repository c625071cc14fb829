//! The common and combined formats of Apache, nginx, LiteSpeed and Traefik, with or without a virtual host.

use super::{bracketed, quoted};
use crate::request::{Header, Request, Signed};
use crate::text::{self, word};
use crate::time;

pub fn parse(line: &[u8]) -> Option<Request<'_>> {
    // OpenLiteSpeed's server log starts a line with its virtual host in brackets.
    if let Some((host, rest)) =
        bracketed(line).filter(|(host, _)| !host.contains(&b' ') && text::address(host).is_none())
    {
        let host = host.strip_prefix(b"\"").and_then(|host| host.strip_suffix(b"\"")).unwrap_or(host);
        let request = parse_unquoted(rest).filter(|_| time::parse(host).is_none());
        return request.map(|request| {
            if request.host.is_empty() { Request { host: host.into(), ..request } } else { request }
        });
    }
    parse_unquoted(line)
}

/// OpenLiteSpeed can put the whole line in quotes. Other servers quote only the client's address.
fn parse_unquoted(line: &[u8]) -> Option<Request<'_>> {
    match line {
        [b'"', inner @ .., b'"'] if !word(inner).0.ends_with(b"\"") => {
            parse_bare(inner).or_else(|| parse_bare(line))
        }
        _ => parse_bare(line),
    }
}

fn parse_bare(line: &[u8]) -> Option<Request<'_>> {
    let mut request = Request::BLANK;
    let (origin, rest) = match text::find(line, b"] \"") {
        Some(close) => {
            let open = memchr::memrchr(b'[', &line[..close])?;
            request.time = Some(time::parse(bracketed(&line[open..])?.0)?);
            (&line[..open], &line[close + 2..])
        }
        // Tomcat leaves the time to syslog.
        None => line.split_at(text::find(line, b" - - \"")? + 5),
    };
    read_origin(origin, &mut request)?;
    read_from_request_line(rest, &mut request)?;
    Some(request)
}

/// Reads `[host] client[, client…] ident user`.
fn read_origin<'a>(origin: &'a [u8], request: &mut Request<'a>) -> Option<()> {
    let (first, after_first) = word(origin);
    let (second, after_second) = word(after_first);
    let is_address =
        |text: &[u8]| text::address(text.split(|&byte| byte == b',').next().unwrap_or(text)).is_some();
    let names_a_client = is_address(second) || (second.contains(&b'.') && after_second.starts_with(b"- "));
    let clients = if names_a_client && !first.ends_with(b",") {
        request.host = first.into();
        after_first
    } else {
        origin
    };
    let end = clients.windows(2).position(|pair| pair[0] != b',' && pair[1] == b' ')?;
    request.client = clients[..=end].into();
    Some(())
}

/// Reads `"request" status bytes ["referer" "agent" [more…]]`.
#[inline(always)]
fn read_from_request_line<'a>(text: &'a [u8], request: &mut Request<'a>) -> Option<()> {
    let (request_line, rest) = quoted(text)?;
    let (status, rest) = word(rest);
    let (bytes, rest) = word(rest);
    request.status = text::status(status)?;
    request.bytes = if bytes == b"-" { 0 } else { text::number(bytes)? };
    request.set_request_line(&request_line);

    // Some formats put a duration or a second size here.
    let Some(start) = rest.iter().position(|&byte| byte == b'"') else { return Some(()) };
    let (first, rest) = quoted(&rest[start..])?;
    if !rest.starts_with(b"\"") {
        read_lone_header(first, request);
        return Some(());
    }
    let (agent, rest) = quoted(rest)?;
    request.referer = Header::Logged(first);
    request.agent = Header::Logged(agent);
    if !rest.is_empty() {
        read_extra_fields(rest, request);
    }
    Some(())
}

fn read_lone_header<'a>(value: text::Field<'a>, request: &mut Request<'a>) {
    if text::is_absent(&value) {
        (request.agent, request.referer) = (Header::Unclear, Header::Unclear);
    } else if text::split_url(&value).is_some() {
        request.referer = Header::Logged(value);
    } else if is_address_list(&value) {
        request.forwarded_for = value;
    } else {
        request.agent = Header::Logged(value);
    }
}

pub fn read_extra_fields<'a>(extra: &'a [u8], request: &mut Request<'a>) {
    if text::contains(extra, b"keyid=") {
        read_signature(extra, request);
    }
    let (count, after_count) = word(extra);
    if extra.ends_with(b"ms") && text::number(count).is_some() && after_count.starts_with(b"\"") {
        // Traefik writes `-` for headers unless it is told to keep them.
        for header in [&mut request.agent, &mut request.referer] {
            if text::is_absent(header.bytes()) {
                *header = Header::Unclear;
            }
        }
    } else if let Some(list) =
        extra.split(|&byte| byte == b'"').skip(1).step_by(2).find(|f| is_address_list(f))
    {
        request.forwarded_for = list.into();
    }
}

/// The three headers of Web Bot Auth have no names here, so each is known by its shape.
#[cold]
fn read_signature(mut extra: &[u8], request: &mut Request<'_>) {
    let [mut agent, mut input, mut signature] = [const { Vec::new() }; 3];
    while let Some((field, rest)) = memchr::memchr(b'"', extra).and_then(|start| quoted(&extra[start..])) {
        if text::contains(&field, b"keyid=") {
            input = field.into();
        } else if text::contains(&field, b"=:") {
            signature = field.into();
        } else if text::contains(&field, b"\"https://") {
            agent = field.into();
        }
        extra = rest;
    }
    request.signed = (!input.is_empty()).then(|| Box::new(Signed::Logged { agent, input, signature }));
}

/// Whether a field ends with a bare address. One with a port is an upstream server.
fn is_address_list(field: &[u8]) -> bool {
    let last = field.rsplit(|&byte| byte == b',').next().unwrap_or(field).trim_ascii();
    std::str::from_utf8(last).is_ok_and(|last| last.parse::<std::net::IpAddr>().is_ok())
}
