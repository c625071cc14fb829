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
        let host = host.trim().as_bytes();
        let host = text::bare_host(text::split_url(host).map_or(host, |(authority, _)| authority));
        self.hosts.extend((!host.is_empty()).then(|| String::from_utf8_lossy(host).to_ascii_lowercase()));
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

    #[inline]
    fn has_host(&self, host: &[u8]) -> bool {
        self.hosts.iter().any(|known| {
            let Some(start) = host.len().checked_sub(known.len()) else { return false };
            (start == 0 || host[start - 1] == b'.') && host[start..].eq_ignore_ascii_case(known.as_bytes())
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Via {
    Referer,
    UtmSource,
}

/// The position of the assistant. Those added last are asked first, so that a user's own entries win.
#[inline]
pub(super) fn find(assistants: &[Assistant], request: &Request<'_>) -> Option<(usize, Via)> {
    if let Some(host) = referer_host(request.referer.bytes()) {
        return assistants
            .iter()
            .rposition(|assistant| assistant.has_host(host))
            .map(|at| (at, Via::Referer));
    }
    let source = utm_source(&request.target)?;
    let host = referer_host(&source).unwrap_or(&source);
    let is_named = |assistant: &Assistant| {
        assistant.has_host(host)
            || assistant.utm_sources.iter().any(|known| known.as_bytes().eq_ignore_ascii_case(&source))
    };
    assistants.iter().rposition(is_named).map(|at| (at, Via::UtmSource))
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
