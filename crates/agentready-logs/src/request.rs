//! One HTTP request, as every log format yields it.

use std::borrow::Cow;
use std::net::IpAddr;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use agentready_signatures::Verification;

use crate::format::Layout;
use crate::text::{self, Field};

/// One HTTP request, from a log line or from your own server.
///
/// ```
/// use std::time::{Duration, UNIX_EPOCH};
/// use agentready_logs::Request;
///
/// let line = r#"shop.example:443 192.0.2.1 - - [01/May/2026:10:00:00 +0000] "GET /tea HTTP/1.1" 200 512 "-" "GPTBot/1.2" "203.0.113.9""#;
/// let logged = Request::parse(line).expect("a known format");
/// let built = Request::new("GET", "/tea")
///     .with_host("shop.example")
///     .with_user_agent("GPTBot/1.2")
///     .with_client("192.0.2.1".parse()?)
///     .with_forwarded_for("203.0.113.9")
///     .with_time(UNIX_EPOCH + Duration::from_secs(1_777_629_600))
///     .with_response(200, 512);
/// for request in [logged, built] {
///     assert_eq!((request.method(), request.target()), ("GET", "/tea"));
///     assert_eq!(request.host(), Some("shop.example"));
///     assert_eq!((request.user_agent(), request.referer()), (Some("GPTBot/1.2"), None));
///     assert_eq!(request.client(), "192.0.2.1".parse().ok());
///     assert_eq!(request.forwarded_for(), Some("203.0.113.9"));
///     assert_eq!((request.status(), request.bytes()), (Some(200), 512));
///     assert_eq!(request.time(), Some(UNIX_EPOCH + Duration::from_secs(1_777_629_600)));
/// }
/// # Ok::<(), std::net::AddrParseError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Request<'a> {
    pub(crate) method: Field<'a>,
    pub(crate) target: Field<'a>,
    pub(crate) host: Field<'a>,
    /// The peer, or a list that ends with it where the server logs nothing else.
    pub(crate) client: Field<'a>,
    pub(crate) forwarded_for: Field<'a>,
    pub(crate) agent: Header<'a>,
    pub(crate) referer: Header<'a>,
    pub(crate) time: Option<i64>,
    pub(crate) status: u16,
    pub(crate) bytes: u64,
    pub(crate) signed: Option<Box<Signed>>,
    /// True for a second line about one request, such as a shield's, and for the server's own work.
    pub(crate) is_internal: bool,
}

/// What is known of a request's Web Bot Auth signature.
#[derive(Clone, Debug)]
pub(crate) enum Signed {
    /// The three headers, as a log has them.
    Logged {
        agent: Vec<u8>,
        input: Vec<u8>,
        signature: Vec<u8>,
    },
    Checked(Verification),
}

/// What a line says of a header.
#[derive(Clone, Debug)]
pub(crate) enum Header<'a> {
    /// The format has no place for it.
    NotLogged,
    /// Either the client left it out or the server drops it.
    Unclear,
    /// Empty or `-` when the client left it out.
    Logged(Field<'a>),
}

impl Header<'_> {
    pub const NOT_SENT: Self = Self::Logged(Cow::Borrowed(&[]));

    #[inline]
    pub fn bytes(&self) -> &[u8] {
        match self {
            Self::Logged(value) => value,
            _ => &[],
        }
    }

    fn into_owned(self) -> Header<'static> {
        match self {
            Self::NotLogged => Header::NotLogged,
            Self::Unclear => Header::Unclear,
            Self::Logged(value) => Header::Logged(value.into_owned().into()),
        }
    }
}

impl<'a> Request<'a> {
    pub(crate) const BLANK: Self = Self {
        method: Cow::Borrowed(&[]),
        target: Cow::Borrowed(&[]),
        host: Cow::Borrowed(&[]),
        client: Cow::Borrowed(&[]),
        forwarded_for: Cow::Borrowed(&[]),
        agent: Header::NotLogged,
        referer: Header::NotLogged,
        time: None,
        status: 0,
        bytes: 0,
        signed: None,
        is_internal: false,
    };

    /// A request without headers. `target` is a path with its query, or an absolute URL.
    pub fn new(method: &'a str, target: &'a str) -> Self {
        let method = method.as_bytes().into();
        let mut request = Self { method, agent: Header::NOT_SENT, referer: Header::NOT_SENT, ..Self::BLANK };
        request.set_target(target.as_bytes().into());
        request
    }

    /// Reads one line in any format that needs no header line. Escaped bytes that are not UTF-8 become U+FFFD.
    pub fn parse(line: &'a str) -> Option<Self> {
        let mut request = Layout::default().parse(line.as_bytes().trim_ascii()).ok()?;
        let Self { method, target, host, forwarded_for, agent, referer, .. } = &mut request;
        let headers = [agent, referer].into_iter().filter_map(|header| match header {
            Header::Logged(value) => Some(value),
            _ => None,
        });
        for field in [method, target, host, forwarded_for].into_iter().chain(headers) {
            if let Cow::Owned(mended) = String::from_utf8_lossy(field) {
                *field = mended.into_bytes().into();
            }
        }
        Some(request)
    }

    /// Sets the `Host` header.
    pub fn with_host(self, host: &'a str) -> Self {
        Self { host: host.as_bytes().into(), ..self }
    }

    /// Sets the `User-Agent` header.
    pub fn with_user_agent(self, user_agent: &'a str) -> Self {
        Self { agent: Header::Logged(user_agent.as_bytes().into()), ..self }
    }

    /// Sets the `Referer` header.
    pub fn with_referer(self, referer: &'a str) -> Self {
        Self { referer: Header::Logged(referer.as_bytes().into()), ..self }
    }

    /// Sets the address that connected to the server.
    pub fn with_client(self, address: IpAddr) -> Self {
        Self { client: address.to_string().into_bytes().into(), ..self }
    }

    /// Sets the `X-Forwarded-For` header.
    pub fn with_forwarded_for(self, addresses: &'a str) -> Self {
        Self { forwarded_for: addresses.as_bytes().into(), ..self }
    }

    /// Sets when it arrived.
    pub fn with_time(self, time: SystemTime) -> Self {
        let seconds = time.duration_since(UNIX_EPOCH).ok().and_then(|since| since.as_secs().try_into().ok());
        Self { time: seconds.and_then(crate::time::plausible), ..self }
    }

    /// Sets the status and size of the response.
    pub fn with_response(self, status: u16, bytes: u64) -> Self {
        Self { status, bytes, ..self }
    }

    /// Sets what checking its signature found, so that a [`Counter`](crate::Counter) counts that too.
    pub fn with_verification(self, verification: Verification) -> Self {
        Self { signed: Some(Box::new(Signed::Checked(verification))), ..self }
    }

    /// The method; empty when the client sent something other than HTTP.
    pub fn method(&self) -> &str {
        as_text(&self.method)
    }

    /// The path with its query.
    pub fn target(&self) -> &str {
        as_text(&self.target)
    }

    /// The host, without a port.
    pub fn host(&self) -> Option<&str> {
        present(self.bare_host())
    }

    /// The `User-Agent` header, if it was sent and logged.
    pub fn user_agent(&self) -> Option<&str> {
        present(self.agent.bytes())
    }

    /// The `Referer` header, if it was sent and logged.
    pub fn referer(&self) -> Option<&str> {
        present(self.referer.bytes())
    }

    /// The address that connected. [`Ranges::client`](crate::Ranges::client) looks past trusted proxies.
    pub fn client(&self) -> Option<IpAddr> {
        self.hops().next().flatten()
    }

    /// The `X-Forwarded-For` header, if it was sent and logged.
    pub fn forwarded_for(&self) -> Option<&str> {
        present(&self.forwarded_for)
    }

    /// When it arrived, to the second.
    pub fn time(&self) -> Option<SystemTime> {
        UNIX_EPOCH.checked_add(Duration::from_secs(self.time?.try_into().ok()?))
    }

    /// The status of the response, if there was one.
    pub fn status(&self) -> Option<u16> {
        (self.status != 0).then_some(self.status)
    }

    /// The size of the response, as the server counts it.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Makes it blank. Field by field, so that the compiler can leave out what is written again at once.
    #[inline(always)]
    pub(crate) fn clear(&mut self) {
        let Self {
            method,
            target,
            host,
            client,
            forwarded_for,
            agent,
            referer,
            time,
            status,
            bytes,
            signed,
            is_internal,
        } = self;
        for field in [method, target, host, client, forwarded_for] {
            *field = Cow::Borrowed(&[]);
        }
        (*agent, *referer, *signed) = (Header::NotLogged, Header::NotLogged, None);
        (*time, *status, *bytes, *is_internal) = (None, 0, 0, false);
    }

    /// Whether a person can have seen a page in the answer. After a redirect, the page that follows is the visit.
    pub(crate) fn is_arrival(&self) -> bool {
        !matches!(self.status, 301 | 302 | 303 | 307 | 308)
            && !self.method.eq_ignore_ascii_case(b"HEAD")
            && !self.method.eq_ignore_ascii_case(b"OPTIONS")
    }

    /// The host, or nothing for `-` and for nginx's catch-all name `_`.
    pub(crate) fn bare_host(&self) -> &[u8] {
        match text::bare_host(&self.host) {
            b"-" | b"_" => &[],
            host => host,
        }
    }

    /// The addresses from the server back towards the client; `None` for one that is unreadable.
    pub(crate) fn hops(&self) -> impl Iterator<Item = Option<IpAddr>> {
        let lists = [&self.client, &self.forwarded_for].into_iter().filter(|list| !text::is_absent(list));
        lists.flat_map(|list| list.rsplit(|&byte| byte == b',')).map(text::address)
    }

    /// Takes `GET /path HTTP/1.1`. Anything else, such as a TLS handshake, leaves no method or target.
    #[inline(always)]
    pub(crate) fn set_request_line(&mut self, line: &Field<'a>) {
        let (method, rest) = text::word(line);
        if rest.is_empty() || !method.iter().all(|byte| byte.is_ascii_alphabetic() || *byte == b'-') {
            return;
        }
        let target = match rest {
            [target @ .., b' ', b'H', b'T', b'T', b'P', b'/', _, b'.', _]
            | [target @ .., b' ', b'H', b'T', b'T', b'P', b'/', _] => target,
            _ => rest.trim_ascii_end(),
        };
        let start = method.len() + 1;
        self.method = text::slice(line, 0..method.len());
        self.set_target(text::slice(line, start..start + target.len()));
    }

    #[inline(always)]
    pub(crate) fn set_target(&mut self, target: Field<'a>) {
        if target.starts_with(b"/") { self.target = target } else { self.set_url(target) }
    }

    fn set_url(&mut self, target: Field<'a>) {
        let Some((authority, rest)) = text::split_url(&target) else {
            self.target = target;
            return;
        };
        let path_start = target.len() - rest.len();
        self.host = text::slice(&target, path_start - authority.len()..path_start);
        self.target = match rest {
            [b'/', ..] => text::slice(&target, path_start..target.len()),
            _ => [b"/", rest].concat().into(),
        };
    }

    pub(crate) fn into_owned(self) -> Request<'static> {
        let own = |field: Field<'_>| Cow::Owned(field.into_owned());
        Request {
            method: own(self.method),
            target: own(self.target),
            host: own(self.host),
            client: own(self.client),
            forwarded_for: own(self.forwarded_for),
            agent: self.agent.into_owned(),
            referer: self.referer.into_owned(),
            time: self.time,
            status: self.status,
            bytes: self.bytes,
            signed: self.signed,
            is_internal: self.is_internal,
        }
    }
}

fn present(field: &[u8]) -> Option<&str> {
    (!text::is_absent(field)).then(|| as_text(field))
}

/// Fields of a request that a user holds are UTF-8: they were given as text, or mended by `Request::parse`.
fn as_text(field: &[u8]) -> &str {
    std::str::from_utf8(field).unwrap_or_default()
}
