//! Adds a Web Bot Auth signature to a request.

use std::time::SystemTime;

use agentready_checks::FetchFailure;
use agentready_signatures::{Message, SigningKey};
use reqwest::header::HeaderMap;
use url::Url;

/// Signs one GET, unless the user gave a signature of their own.
pub(crate) fn sign(key: Option<&SigningKey>, url: &Url, headers: &mut HeaderMap) -> Result<(), FetchFailure> {
    let Some(key) = key.filter(|_| !headers.contains_key("signature")) else { return Ok(()) };
    let failed =
        |cause: &dyn std::fmt::Display| FetchFailure::network(format!("the request was not signed: {cause}"));
    let mut nonce = [0; 64];
    getrandom::fill(&mut nonce).map_err(|error| failed(&error))?;
    let signed = Message::from_url("GET", url.as_str())
        .and_then(|request| key.sign(&request, SystemTime::now(), &nonce));
    for (name, value) in signed.map_err(|error| failed(&error))? {
        headers.insert(name, value.parse().map_err(|error| failed(&error))?);
    }
    Ok(())
}
