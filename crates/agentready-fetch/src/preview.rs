//! Preview tokens in the start address. A staging site wants the token with each request, or gives a cookie for it.

use agentready_checks::{Response, Secrets};
use reqwest::header::HeaderValue;
use url::Url;

use crate::Target;

/// `url` with the start address's tokens, if it is on the named origin and lacks them.
pub(crate) fn with_tokens(url: &Url, target: &Target) -> Option<Url> {
    let (start, secrets) = (Url::parse(target.url()).ok()?, Secrets::in_address(target.url()));
    let mut pairs: Vec<&str> = url.query().into_iter().flat_map(|query| query.split('&')).collect();
    let is_missing_token = |pair: &&str| secrets.hide(pair) != *pair && !pairs.contains(pair);
    let tokens: Vec<&str> = start.query()?.split('&').filter(is_missing_token).collect();
    if tokens.is_empty() || !target.policy.is_named(url.as_str()) {
        return None;
    }
    pairs.extend(tokens);
    let mut extended = url.clone();
    extended.set_query(Some(&pairs.join("&")));
    Some(extended)
}

/// The cookies that a redirect gave in return for the token.
pub(crate) fn cookies_of(response: &Response) -> Option<HeaderValue> {
    let lines = response.headers().filter(|(name, _)| *name == "set-cookie");
    let pairs: Vec<&str> = lines.filter_map(|(_, line)| line.split(';').next()).collect();
    let is_exchange = (300..400).contains(&response.status()) && !pairs.is_empty();
    HeaderValue::from_str(&pairs.join("; ")).ok().filter(|_| is_exchange)
}
