//! Keeps the user's secrets out of a scan. The plan and the evidence see only their marks, and a request gets
//! the real value back on its way out.

use url::{Origin, Url};

use crate::{FetchFailure, Response, Secrets};

/// The secrets, with the origins that may be sent them.
#[derive(Debug)]
pub(super) struct Confidants {
    secrets: Secrets,
    origins: Vec<Origin>,
}

impl Confidants {
    /// At first only the origin that the user named is trusted.
    pub fn new(secrets: Secrets, named: &Url) -> Self {
        Self { secrets, origins: vec![named.origin()] }
    }

    /// The address under which the scan knows `url`.
    pub fn marked(&self, url: &Url) -> Url {
        Url::parse(&self.secrets.hide(url.as_str())).unwrap_or_else(|_| url.clone())
    }

    /// The address to request for `url`. Any other origin gets the marks, so it cannot ask for a secret.
    pub fn to_send(&self, url: &Url) -> Url {
        let revealed = Url::parse(&self.secrets.reveal(url.as_str())).ok();
        let is_safe =
            |revealed: &Url| revealed.origin() == url.origin() && self.origins.contains(&url.origin());
        revealed.filter(is_safe).unwrap_or_else(|| url.clone())
    }

    /// The answer to `url` without any secret. An origin to which a redirect hands one is trusted from then on.
    pub fn receive(
        &mut self,
        url: &Url,
        answer: Result<Response, FetchFailure>,
    ) -> Result<Response, FetchFailure> {
        let response = answer
            .map_err(|failure| FetchFailure::new(failure.kind(), self.secrets.hide(failure.message())))?;
        let handed_on = response
            .location()
            .filter(|to| self.origins.contains(&url.origin()) && self.secrets.hide(to) != *to);
        self.origins.extend(handed_on.and_then(|to| url.join(to).ok()).map(|next| next.origin()));
        Ok(response.without_secrets(&self.secrets))
    }
}
