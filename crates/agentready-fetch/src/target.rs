use std::fmt;

use agentready_checks::{AddressPolicy, Secrets};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use reqwest::header::{COOKIE, HeaderMap, HeaderName, HeaderValue};

use crate::rewrite::Rewrite;
use crate::{Error, ErrorKind};

/// The address that a user named, with any headers that a staging site needs. Those go to that origin
/// only, and are never part of the evidence.
///
/// ```
/// use agentready_fetch::Target;
///
/// let target = Target::new("staging.shop.example")?
///     .with_header("X-Preview-Key", "0b7f")?
///     .with_basic_auth("team", "hunter2");
/// assert_eq!(target.url(), "https://staging.shop.example/");
/// assert!(!format!("{target:?}").contains("0b7f"));
/// # Ok::<(), agentready_fetch::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Target {
    pub(crate) policy: AddressPolicy,
    pub(crate) headers: HeaderMap,
    pub(crate) rewrites: Vec<Rewrite>,
    secrets: Secrets,
    asks_for_https: bool,
}

impl Target {
    /// Without a scheme, `url` is tried over `https` and then `http`, and a local host over `http` only.
    /// A `user:password@` in it becomes basic authentication.
    pub fn new(url: &str) -> Result<Self, Error> {
        let policy = AddressPolicy::new(url).map_err(Error::invalid_url)?;
        let asks_for_https =
            url.trim().get(.."https://".len()).is_some_and(|start| start.eq_ignore_ascii_case("https://"));
        let secrets = Secrets::in_address(policy.url());
        let target =
            Self { policy, headers: HeaderMap::new(), rewrites: Vec::new(), secrets, asks_for_https };
        Ok(Secrets::login_in(url)
            .into_iter()
            .fold(target, |target, (user, password)| target.with_basic_auth(&user, &password)))
    }

    /// Adds a header, in place of an earlier one of that name. Fails on a name or value that HTTP forbids.
    pub fn with_header(mut self, name: &str, value: &str) -> Result<Self, Error> {
        let invalid = |part: &str| {
            Error::new(ErrorKind::InvalidHeader, format!("the header {name:?} has an invalid {part}"))
        };
        self.secrets = self.secrets.with_header(name, value);
        let name = HeaderName::try_from(name.trim()).map_err(|_| invalid("name"))?;
        let mut value = HeaderValue::try_from(value.trim()).map_err(|_| invalid("value"))?;
        value.set_sensitive(true);
        self.headers.try_insert(name, value).map_err(|_| invalid("place: there are too many"))?;
        Ok(self)
    }

    /// Adds HTTP basic authentication.
    pub fn with_basic_auth(mut self, user: &str, password: &str) -> Self {
        self.secrets = self.secrets.with_password(password);
        let value = format!("Basic {}", BASE64_STANDARD.encode(format!("{user}:{password}")));
        // Base64 is always a valid value.
        self.clone().with_header("authorization", &value).unwrap_or(self)
    }

    /// Reads every address that starts with `from` as if it started with `to`, in pages, sitemaps and redirects.
    /// It is for a staging site that names its production host. Fails when either is no web address.
    pub fn with_rewrite(mut self, from: &str, to: &str) -> Result<Self, Error> {
        let start = |address: &str| -> Result<String, Error> {
            let url = agentready_checks::parse_address(address).map_err(Error::invalid_url)?;
            Ok(url.as_str().trim_end_matches('/').to_owned())
        };
        self.rewrites.push(Rewrite { from: start(from)?, to: start(to)? });
        Ok(self)
    }

    /// An address from elsewhere, such as a feed's link, after the changes of [`with_rewrite`](Self::with_rewrite).
    pub fn rewritten(&self, address: &str) -> String {
        let bytes = self.rewrites.iter().fold(address.into(), |bytes: Vec<u8>, one| one.replace(&bytes));
        String::from_utf8_lossy(&bytes).into_owned()
    }

    /// The address, with a scheme and without a login. It keeps any token in its query.
    pub fn url(&self) -> &str {
        self.policy.url()
    }

    /// Whether a login or any other header goes with the requests.
    pub fn has_credentials(&self) -> bool {
        !self.headers.is_empty()
    }

    /// What must stay out of reports: the tokens in the address, the login and the headers' values.
    pub fn secrets(&self) -> Secrets {
        self.secrets.clone().without_parts_of(&Secrets::public_address(self.url()))
    }

    /// The user's headers for the named origin, and none for any other.
    pub(crate) fn headers_for(&self, url: &str) -> HeaderMap {
        if self.policy.is_named(url) { self.headers.clone() } else { HeaderMap::new() }
    }

    /// Adds them to a request's own headers. A cookie of the user's joins those that a redirect set.
    pub(crate) fn add_headers(&self, url: &str, headers: &mut HeaderMap) {
        let own = self.headers_for(url);
        let cookies = [own.get(COOKIE), headers.get(COOKIE)].into_iter().flatten().map(HeaderValue::as_bytes);
        let joined = HeaderValue::from_bytes(&cookies.collect::<Vec<_>>().join(&b"; "[..]));
        headers.extend(own);
        headers.extend(joined.ok().filter(|joined| !joined.is_empty()).map(|joined| (COOKIE, joined)));
    }

    /// The same address over `http`, when `https` was only a guess and there is no secret to expose.
    pub(crate) fn over_plain_http(&self) -> Option<Self> {
        let has_secret = self.has_credentials() || self.secrets != Secrets::default();
        let rest = self.url().strip_prefix("https://").filter(|_| !self.asks_for_https && !has_secret)?;
        Some(Self { rewrites: self.rewrites.clone(), ..Self::new(&format!("http://{rest}")).ok()? })
    }
}

impl fmt::Debug for Target {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Target").field(&Secrets::public_address(self.url())).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn secrets_go_to_the_named_scheme_host_and_port_only() {
        let target = Target::new("https://shop.example/tea").unwrap().with_basic_auth("a", "b");
        assert_eq!(target.headers_for("https://shop.example:443/cart").len(), 1);
        for other in ["http://shop.example/", "https://www.shop.example/", "https://shop.example:8443/"] {
            assert!(target.headers_for(other).is_empty(), "{other}");
        }
    }

    #[test]
    fn plain_http_is_tried_only_for_a_guessed_scheme_without_secrets() {
        let fallback = |target: Target| target.over_plain_http().map(|plain| plain.url().to_owned());
        let bare = || Target::new("shop.example/tea").unwrap();
        assert_eq!(fallback(bare()).as_deref(), Some("http://shop.example/tea"));
        assert_eq!(fallback(bare().with_basic_auth("a", "b")), None);
        assert_eq!(fallback(Target::new("https://shop.example").unwrap()), None);
        assert_eq!(fallback(Target::new("shop.example/?token=0b7f").unwrap()), None);
        assert_eq!(fallback(Target::new("team:secret@shop.example").unwrap()), None);
    }
}
