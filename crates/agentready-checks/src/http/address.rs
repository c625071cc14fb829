//! Which addresses a scan may request, and which belong to one site.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use url::{Host, Position, Url};

use crate::{Error, ErrorKind};

/// Names that never resolve in the public DNS.
const LOCAL_SUFFIXES: [&str; 6] = [".localhost", ".local", ".localdomain", ".internal", ".lan", ".home.arpa"];

/// Keeps a site from steering a scan into a private network.
///
/// The origin that the user named may be local. Any other must be public. A [`Scan`](crate::Scan) applies
/// [`allows`](Self::allows) to every request, which covers what an address shows. A public name can still
/// resolve to a private address, so a driver should also put what it resolves to
/// [`is_public`](Self::is_public) unless the request [`is_named`](Self::is_named).
///
/// ```
/// use agentready_checks::AddressPolicy;
///
/// let policy = AddressPolicy::new("localhost:8000")?;
/// assert_eq!(policy.url(), "http://localhost:8000/");
/// assert!(policy.allows("http://localhost:8000/cart") && policy.is_named("http://localhost:8000/cart"));
/// assert!(policy.allows("https://cdn.example/sitemap.xml"));
/// assert!(!policy.allows("http://localhost:9000/"));
/// assert!(!AddressPolicy::is_public([10, 0, 0, 7].into()));
/// # Ok::<(), agentready_checks::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AddressPolicy {
    named: Url,
}

impl AddressPolicy {
    /// The policy for a scan that the user started at `url`.
    pub fn new(url: &str) -> Result<Self, Error> {
        parse_address(url).map(Self::of)
    }

    /// The address that the user named, with a scheme and without credentials.
    pub fn url(&self) -> &str {
        self.named.as_str()
    }

    /// Whether `url` is an HTTP address of the named origin, or of a host that looks public.
    pub fn allows(&self, url: &str) -> bool {
        Url::parse(url).is_ok_and(|url| self.admits(&url))
    }

    /// Whether `url` has the scheme, host and port that the user named.
    pub fn is_named(&self, url: &str) -> bool {
        Url::parse(url).is_ok_and(|url| is_http(&url) && url.origin() == self.named.origin())
    }

    /// Whether `address` is routed on the internet: not loopback, private, link-local, shared, reserved or
    /// multicast, nor an IPv6 form of such an IPv4 address.
    pub fn is_public(address: IpAddr) -> bool {
        match address {
            IpAddr::V4(address) => is_public_v4(address),
            IpAddr::V6(address) => is_public_v6(address),
        }
    }

    pub(crate) fn of(named: Url) -> Self {
        Self { named }
    }

    pub(crate) fn admits(&self, url: &Url) -> bool {
        is_http(url) && (url.origin() == self.named.origin() || !is_local(url))
    }
}

fn is_public_v4(address: Ipv4Addr) -> bool {
    let reserved = matches!(
        address.octets(),
        [0 | 224.., ..] | [100, 64..=127, ..] | [192, 0, 0, _] | [192, 88, 99, _] | [198, 18 | 19, ..]
    );
    !(reserved
        || address.is_private()
        || address.is_loopback()
        || address.is_link_local()
        || address.is_documentation())
}

fn is_public_v6(address: Ipv6Addr) -> bool {
    let embedded = |high: u16, low: u16| is_public_v4(Ipv4Addr::from(u32::from(high) << 16 | u32::from(low)));
    match address.segments() {
        // IPv4-mapped, NAT64 and 6to4.
        [0, 0, 0, 0, 0, 0xffff, high, low]
        | [0x64, 0xff9b, 0, 0, 0, 0, high, low]
        | [0x2002, high, low, ..] => embedded(high, low),
        // Teredo and other protocol assignments, and documentation.
        [0x2001, 0..0x200 | 0xdb8, ..] | [0x3fff, 0..0x1000, ..] => false,
        [first, ..] => (0x2000..0x4000).contains(&first),
    }
}

/// Whether the address itself shows that its host is not on the internet.
pub(crate) fn is_local(url: &Url) -> bool {
    match url.host() {
        Some(Host::Ipv4(address)) => !is_public_v4(address),
        Some(Host::Ipv6(address)) => !is_public_v6(address),
        Some(Host::Domain(name)) => {
            let name = name.trim_end_matches('.');
            !name.contains('.') || LOCAL_SUFFIXES.iter().any(|suffix| name.ends_with(suffix))
        }
        None => true,
    }
}

fn is_http(url: &Url) -> bool {
    matches!(url.scheme(), "http" | "https")
}

/// Turns an address as a person types it into the URL that a scan would request.
///
/// Without a scheme it is `https`, or `http` on a local host. Its fragment and credentials are dropped. Fails
/// with [`ErrorKind::InvalidUrl`], in a message that repeats no password, on anything but a web address.
///
/// ```
/// use agentready_checks::parse_address;
///
/// assert_eq!(parse_address(" Shop.example/mug#reviews")?.as_str(), "https://shop.example/mug");
/// assert_eq!(parse_address("localhost:8000")?.as_str(), "http://localhost:8000/");
/// assert!(parse_address("ftp://shop.example").is_err());
/// # Ok::<(), agentready_checks::Error>(())
/// ```
pub fn parse_address(text: &str) -> Result<Url, Error> {
    let text = text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    let parse = |scheme| {
        agentready_text::web_address(text, scheme).map_err(|cause| {
            Error::new(
                ErrorKind::InvalidUrl,
                format!("{:?} is not a web address: {cause}", after_login(text)),
            )
        })
    };
    let url = parse("https")?;
    Ok(requestable(if is_local(&url) { parse("http")? } else { url }))
}

/// A page of `site`, named by its address or its path.
pub(crate) fn named_page(site: &Url, page: &str) -> Result<Url, Error> {
    let on_site = |url: &Url| same_site(url, site);
    let relative = || site.join(page.trim()).ok().map(requestable);
    parse_address(page).ok().filter(on_site).or_else(|| relative().filter(on_site)).ok_or_else(|| {
        Error::new(ErrorKind::InvalidUrl, format!("{:?} is not a page of {site}", after_login(page)))
    })
}

/// What an error may repeat of an address: whatever stands before an `@` may be a password.
fn after_login(text: &str) -> &str {
    text.rsplit('@').next().unwrap_or_default()
}

/// The address without its fragment and credentials, neither of which a scan sends or saves.
pub(crate) fn requestable(mut url: Url) -> Url {
    url.set_fragment(None);
    // These fail only on an address without a host, which has no credentials.
    let _ = (url.set_username(""), url.set_password(None));
    url
}

pub(crate) fn bare_host(url: &Url) -> &str {
    let host = url.host_str().unwrap_or_default();
    host.strip_prefix("www.").unwrap_or(host)
}

/// The same host and port, with or without `www` and TLS.
pub(crate) fn same_host(a: &Url, b: &Url) -> bool {
    is_http(a) && is_http(b) && bare_host(a) == bare_host(b) && a.port() == b.port()
}

/// The same host, or two hosts under one registered domain.
pub(crate) fn same_site(a: &Url, b: &Url) -> bool {
    let registered = |url: &Url| {
        url.domain().filter(|_| is_http(url) && !is_local(url)).and_then(psl::domain_str).map(str::to_owned)
    };
    same_host(a, b) || registered(a).is_some_and(|domain| Some(domain) == registered(b))
}

/// What stays the same across the spellings of one page's address on one host.
pub(crate) fn page_key(url: &Url) -> String {
    let path = percent_encoding::percent_decode_str(url.path()).decode_utf8_lossy().to_lowercase();
    format!("{}{}", path.trim_end_matches('/'), &url[Position::AfterPath..Position::AfterQuery])
}
