//! Picks the HTTP client for an address, which is where the address policy meets DNS and proxies.

use std::net::SocketAddr;
use std::sync::OnceLock;
use std::time::Duration;

use agentready_checks::{AddressPolicy, FailureKind, FetchFailure};
use hyper_util::client::proxy::matcher::Matcher;
use reqwest::Client;
use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use url::{Host, Url};

use crate::transfer::describe;

/// Short, so that a run over thousands of sites does not keep a socket open to each.
const IDLE_TIME: Duration = Duration::from_secs(4);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Route {
    /// The named origin without TLS, which works on a machine that has no root certificates.
    NamedPlain,
    NamedSecure,
    /// Any other origin: the client connects to public addresses only.
    Public,
    Proxied,
}

/// One client for each route, made when first needed. They share no connections, so one that was opened to
/// the named origin cannot be reused to get round the policy.
#[derive(Debug)]
pub(crate) struct Router {
    proxies: Matcher,
    public_only: bool,
    clients: [OnceLock<Result<Client, FetchFailure>>; 4],
}

impl Router {
    pub fn from_env(public_only: bool) -> Self {
        Self { proxies: Matcher::from_env(), public_only, clients: Default::default() }
    }

    pub async fn client(&self, url: &Url, policy: &AddressPolicy) -> Result<&Client, FetchFailure> {
        let route = self.route(url, policy).await?;
        self.clients[route as usize].get_or_init(|| build(route)).as_ref().map_err(FetchFailure::clone)
    }

    async fn route(&self, url: &Url, policy: &AddressPolicy) -> Result<Route, FetchFailure> {
        if !policy.allows(url.as_str()) || (self.public_only && is_private_ip(url)) {
            return Err(private(url.origin().ascii_serialization()));
        }
        let direct = match (policy.is_named(url.as_str()) && !self.public_only, url.scheme()) {
            (false, _) => Route::Public,
            (true, "http") => Route::NamedPlain,
            (true, _) => Route::NamedSecure,
        };
        if is_loopback(url)
            || url.as_str().parse().ok().and_then(|uri| self.proxies.intercept(&uri)).is_none()
        {
            return Ok(direct);
        }
        // The proxy resolves the name itself, so this look-up is the only check there can be. A name that
        // only the proxy knows is left to it.
        let name = url.domain().unwrap_or_default();
        let addresses = if name.is_empty() { Vec::new() } else { look_up(name).await.unwrap_or_default() };
        if direct == Route::Public && addresses.iter().any(|address| !AddressPolicy::is_public(address.ip()))
        {
            return Err(private(name));
        }
        Ok(if addresses.iter().any(|address| address.ip().is_loopback()) { direct } else { Route::Proxied })
    }
}

pub(crate) fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Ipv4(address)) => address.is_loopback() || address.is_unspecified(),
        Some(Host::Ipv6(address)) => address.to_canonical().is_loopback() || address.is_unspecified(),
        Some(Host::Domain(name)) => name.trim_end_matches('.').rsplit('.').next() == Some("localhost"),
        None => false,
    }
}

/// An IP address is never resolved, so the resolver cannot refuse it.
fn is_private_ip(url: &Url) -> bool {
    match url.host() {
        Some(Host::Ipv4(address)) => !AddressPolicy::is_public(address.into()),
        Some(Host::Ipv6(address)) => !AddressPolicy::is_public(address.into()),
        _ => false,
    }
}

fn build(route: Route) -> Result<Client, FetchFailure> {
    let builder = Client::builder().redirect(reqwest::redirect::Policy::none()).pool_idle_timeout(IDLE_TIME);
    // The client knows only the usual spelling of each content coding, so `coding` decodes them instead.
    let builder = builder.no_gzip().no_brotli().no_deflate();
    let builder = match route {
        Route::NamedPlain => builder.no_proxy().tls_certs_only([]),
        Route::NamedSecure => builder.no_proxy(),
        Route::Public => builder.no_proxy().dns_resolver(PublicOnly),
        Route::Proxied => builder,
    };
    builder.build().map_err(|error| FetchFailure::network(format!("no HTTP client: {}", describe(&error))))
}

fn private(host: impl std::fmt::Display) -> FetchFailure {
    FetchFailure::new(
        FailureKind::PrivateAddress,
        format!("{host} is a private address, which this run may not request"),
    )
}

async fn look_up(name: &str) -> Result<Vec<SocketAddr>, FetchFailure> {
    let addresses = tokio::net::lookup_host((name, 0)).await;
    addresses
        .map(Vec::from_iter)
        .map_err(|_| FetchFailure::new(FailureKind::Dns, format!("DNS has no address for {name}")))
}

/// The connection uses the very addresses that were checked, so a name cannot change its answer in between.
struct PublicOnly;

impl Resolve for PublicOnly {
    fn resolve(&self, name: Name) -> Resolving {
        Box::pin(async move {
            let mut addresses = look_up(name.as_str()).await?;
            addresses.retain(|address| AddressPolicy::is_public(address.ip()));
            if addresses.is_empty() {
                return Err(private(name.as_str()).into());
            }
            Ok(Box::new(addresses.into_iter()) as Addrs)
        })
    }
}

#[cfg(test)]
mod tests {
    use testkit::{Reply, Server};

    use super::*;

    #[tokio::test]
    async fn the_public_client_does_not_connect_to_a_name_that_resolves_to_loopback() {
        let server = Server::start(|_| Reply::html("private"));
        let sent =
            build(Route::Public).unwrap().get(format!("http://localhost:{}/", server.port())).send().await;
        assert_eq!(crate::transfer::classify(&sent.unwrap_err()).kind(), FailureKind::PrivateAddress);
        assert!(server.requests().is_empty());
    }

    /// Only routes are chosen here: nothing is resolved or sent.
    #[tokio::test]
    async fn a_proxy_is_never_chosen_for_loopback() {
        let router = Router {
            proxies: Matcher::builder().all("http://proxy.invalid").build(),
            ..Router::from_env(false)
        };
        for (named, expected) in [
            ("http://127.0.0.1:8000/", Route::NamedPlain),
            ("https://shop.localhost/", Route::NamedSecure),
            ("http://[::1]:8000/", Route::NamedPlain),
            ("http://192.0.2.1/", Route::Proxied),
        ] {
            let route = router.route(&Url::parse(named).unwrap(), &AddressPolicy::new(named).unwrap()).await;
            assert_eq!(route, Ok(expected), "{named}");
        }
    }
}
