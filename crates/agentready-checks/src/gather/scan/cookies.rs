//! Cookies that last for one chain of redirects. Some sites redirect until a cookie comes back, as it does
//! from any browser.

use std::collections::BTreeMap;
use std::fmt;

use url::Url;

use crate::Response;
use crate::gather::evidence::Asker;
use crate::http::address::{requestable, same_host};

/// As many bytes as servers commonly take in one header.
const MAX_HEADER_BYTES: usize = 8192;

/// The chains under way, each under the request that it makes next.
#[derive(Default)]
pub(super) struct Chains(BTreeMap<(Url, Asker), Chain>);

#[derive(Default)]
struct Chain {
    cookies: BTreeMap<String, String>,
    hops: Vec<Url>,
    has_returned: bool,
}

impl Chains {
    /// The `Cookie` header for a request.
    pub fn header(&self, url: &Url, asker: &Asker) -> Option<String> {
        let cookies = self.0.get(&(url.clone(), asker.clone()))?.cookies.iter();
        let header = cookies.map(|(name, value)| format!("{name}={value}")).collect::<Vec<_>>().join("; ");
        Some(header).filter(|header| (1..=MAX_HEADER_BYTES).contains(&header.len()))
    }

    /// Takes in the cookies that the answer to `url` has `set`, and the `location` to which it redirects.
    ///
    /// When a chain first comes back to an address with cookies for it, this gives the hops to forget, so that
    /// the address is asked again.
    pub fn follow(
        &mut self,
        url: &Url,
        asker: &Asker,
        set: Vec<(String, String)>,
        location: Option<&str>,
    ) -> Vec<Url> {
        let mut chain = self.0.remove(&(url.clone(), asker.clone())).unwrap_or_default();
        let next = location.and_then(|location| url.join(location).ok()).map(requestable);
        let is_safe =
            |next: &Url| same_host(next, url) && (next.scheme() == "https" || url.scheme() == "http");
        let Some(next) = next.filter(is_safe) else { return Vec::new() };
        chain.cookies.extend(set);
        chain.hops.push(url.clone());
        let start = chain.hops.iter().position(|hop| *hop == next);
        let start = start.filter(|_| !chain.has_returned && !chain.cookies.is_empty());
        let forgotten = start.map(|start| chain.hops.split_off(start)).unwrap_or_default();
        chain.has_returned |= !forgotten.is_empty();
        self.0.insert((next, asker.clone()), chain);
        forgotten
    }
}

/// The name and value of each cookie that a response sets.
pub(super) fn set_by(response: &Response) -> Vec<(String, String)> {
    let lines = response.headers().filter(|(name, _)| *name == "set-cookie");
    let pairs = lines.filter_map(|(_, line)| line.split(';').next()?.split_once('='));
    let sendable =
        pairs.filter(|(name, value)| name.chars().chain(value.chars()).all(|c| matches!(c, ' '..='~')));
    sendable.map(|(name, value)| (name.trim().to_owned(), value.trim().to_owned())).collect()
}

impl fmt::Debug for Chains {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.0.keys()).finish()
    }
}
