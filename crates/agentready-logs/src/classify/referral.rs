//! Visits that an assistant sent. Of a Referer only the host is read, and of a query only `utm_source`.

use crate::{Request, text};

/// An AI assistant whose answers link to sites.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assistant {
    name: String,
    company: String,
    hosts: Vec<String>,
    utm_sources: Vec<String>,
}

impl Assistant {
    /// An assistant with no host yet. Give it the company of its bots, so that crawl-to-refer can pair them.
    pub fn new(name: impl Into<String>, company: impl Into<String>) -> Self {
        Self { name: name.into(), company: company.into(), hosts: Vec::new(), utm_sources: Vec::new() }
    }

    /// Adds a Referer host, with its subdomains, or an Android app's id. It also counts as a `utm_source`.
    pub fn with_host(mut self, host: &str) -> Self {
        self.hosts.extend(Some(text::host_of(host)).filter(|host| !host.is_empty()));
        self
    }

    /// Adds a value of `utm_source`.
    pub fn with_utm_source(mut self, value: &str) -> Self {
        self.utm_sources.push(value.trim().to_owned());
        self
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Who runs it.
    pub fn company(&self) -> &str {
        &self.company
    }

    pub(super) fn absorb(&mut self, other: Self) {
        self.company = other.company;
        self.hosts.extend(other.hosts);
        self.utm_sources.extend(other.utm_sources);
    }

    /// Whether this very host is one of its own. A subdomain may belong to a customer.
    pub(crate) fn has_own_host(&self, host: &str) -> bool {
        self.hosts.iter().any(|known| known == host)
    }

    #[inline]
    fn has_host(&self, host: &[u8]) -> bool {
        self.hosts.iter().any(|known| {
            let Some(start) = host.len().checked_sub(known.len()) else { return false };
            (start == 0 || host[start - 1] == b'.') && host[start..].eq_ignore_ascii_case(known.as_bytes())
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Via {
    Referer,
    UtmSource,
}

/// What a Referer header says.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Referer {
    /// Its position in the classifier's table.
    Assistant(u32),
    Elsewhere,
    Unreadable,
}

impl Referer {
    /// The start of the header, up to the path. Nothing after it changes the answer.
    #[inline(always)]
    pub fn origin(referer: &[u8]) -> &[u8] {
        let Some(rest) = referer.strip_prefix(b"https://") else { return referer };
        &referer[..referer.len() - rest.len() + text::split_at_first(rest, b'/').0.len()]
    }

    /// Assistants added last are asked first, so that a user's own entries win.
    pub fn of(assistants: &[Assistant], referer: &[u8]) -> Self {
        let Some(host) = referer_host(referer) else { return Self::Unreadable };
        let position = assistants.iter().rposition(|assistant| assistant.has_host(host));
        position.map_or(Self::Elsewhere, |at| Self::Assistant(at as u32))
    }
}

/// The position of the assistant that referred a request.
pub(super) fn find(assistants: &[Assistant], request: &Request<'_>) -> Option<(usize, Via)> {
    match Referer::of(assistants, request.referer.bytes()) {
        Referer::Assistant(at) => Some((at as usize, Via::Referer)),
        Referer::Elsewhere => None,
        Referer::Unreadable => by_utm_source(assistants, &request.target).map(|at| (at, Via::UtmSource)),
    }
}

pub(crate) fn by_utm_source(assistants: &[Assistant], target: &[u8]) -> Option<usize> {
    let source = utm_source(target)?;
    let host = referer_host(&source).unwrap_or(&source);
    let is_named = |assistant: &Assistant| {
        assistant.has_host(host)
            || assistant.utm_sources.iter().any(|known| known.as_bytes().eq_ignore_ascii_case(&source))
    };
    assistants.iter().rposition(is_named)
}

/// The host of a URL, or of `host.example/path` without a scheme.
#[inline]
fn referer_host(referer: &[u8]) -> Option<&[u8]> {
    let host = match text::split_url(referer) {
        Some((authority, _)) => text::bare_host(authority),
        None => referer.split(|&byte| byte == b'/').next().filter(|host| host.contains(&b'.'))?,
    };
    let is_host_byte = |byte: &u8| {
        byte.is_ascii_alphanumeric()
            || !byte.is_ascii()
            || matches!(byte, b'.' | b'-' | b'_' | b'[' | b']' | b':')
    };
    (!host.is_empty() && host.iter().all(is_host_byte)).then_some(host)
}

fn utm_source(target: &[u8]) -> Option<text::Field<'_>> {
    let (_, query) = text::split_once(target, b'?')?;
    let mut pairs = query.split(|&byte| byte == b'#').next()?.split(|&byte| byte == b'&');
    let value = pairs
        .find_map(|pair| {
            pair.split_at_checked(11).filter(|(name, _)| name.eq_ignore_ascii_case(b"utm_source="))
        })?
        .1;
    Some(text::decode_hex_escapes(value.into(), b'%'))
}
