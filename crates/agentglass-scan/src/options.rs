use std::path::PathBuf;
use std::time::Duration;

use agentglass_ax::ScanRequest;
use agentready_answers::Client;
use agentready_browser::BrowserOptions;
use agentready_checks::parse_address;
use agentready_model::{Secrets, Sector};
use url::Url;

use crate::task::Task;
use crate::{Error, ErrorKind};

const MAX_URL_BYTES: usize = 8192;

/// How to scan. By default: no model, with the simulator and patches, and repeats come from the store.
#[derive(Clone, Debug)]
pub struct ScanOptions {
    pub(crate) sector: Option<Sector>,
    pub(crate) model: Option<Client>,
    pub(crate) verifier: Option<Client>,
    pub(crate) fresh: bool,
    pub(crate) simulation: bool,
    pub(crate) patches: bool,
    pub(crate) timeout: Duration,
    executable: Option<PathBuf>,
    loopback_only: bool,
}

impl Default for ScanOptions {
    fn default() -> Self {
        Self {
            sector: None,
            model: None,
            verifier: None,
            fresh: false,
            simulation: true,
            patches: true,
            timeout: Duration::from_secs(30),
            executable: None,
            loopback_only: false,
        }
    }
}

impl ScanOptions {
    /// States the kind of site, which sets the task. Without it the task is a store's, and a page that
    /// offers nothing to buy has not failed it.
    #[must_use]
    pub fn with_sector(self, sector: Sector) -> Self {
        Self { sector: Some(sector), ..self }
    }

    /// Turns stage 2 on. The model also writes the patches that no rule can. It is sent the page's text.
    #[must_use]
    pub fn with_model(self, model: Client) -> Self {
        Self { model: Some(model), ..self }
    }

    /// Has another model argue against the proposals. By default the same one does.
    #[must_use]
    pub fn with_verifier(self, verifier: Client) -> Self {
        Self { verifier: Some(verifier), ..self }
    }

    /// Scans even when the store has a scan of the last 24 hours.
    #[must_use]
    pub fn with_fresh(self, fresh: bool) -> Self {
        Self { fresh, ..self }
    }

    /// Whether the simulator tries the page's task. It may put an item in a cart, and never orders.
    #[must_use]
    pub fn with_simulation(self, simulation: bool) -> Self {
        Self { simulation, ..self }
    }

    /// Whether patches are written and tried. Each trial loads the page again.
    #[must_use]
    pub fn with_patches(self, patches: bool) -> Self {
        Self { patches, ..self }
    }

    /// How long one load of the page may take. The default is 30 s.
    #[must_use]
    pub fn with_timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// Starts this browser. The default is `$AGENTREADY_CHROME`, then Chromium or Chrome on `PATH`.
    #[must_use]
    pub fn with_executable(self, path: impl Into<PathBuf>) -> Self {
        Self { executable: Some(path.into()), ..self }
    }

    /// Keeps the browser from reaching any host but this machine. Model calls are not affected.
    #[must_use]
    pub fn with_loopback_only(self, loopback_only: bool) -> Self {
        Self { loopback_only, ..self }
    }

    pub(crate) fn browser(&self) -> BrowserOptions {
        let options = BrowserOptions::default().with_loopback_only(self.loopback_only);
        self.executable.iter().fold(options, BrowserOptions::with_executable)
    }

    pub(crate) fn task(&self) -> Task {
        Task::of(self.sector)
    }

    /// The request for `url` as if there were no model.
    pub(crate) fn request_without_models(&self, url: &Url) -> ScanRequest {
        ScanRequest::new(Secrets::public_address(url.as_str()), self.task().name(), env!("CARGO_PKG_VERSION"))
            .with_option("sector", self.sector.map_or("unstated", Sector::as_str))
            .with_option("simulation", self.simulation.to_string())
            .with_option("patches", self.patches.to_string())
            .with_option("timeout_seconds", self.timeout.as_secs_f64().to_string())
            .with_option("loopback_only", self.loopback_only.to_string())
    }

    pub(crate) fn request(&self, url: &Url) -> ScanRequest {
        let request = self.request_without_models(url);
        let Some(model) = &self.model else { return request };
        let agent = |client: &Client| format!("{}/{}", client.provider().name(), client.provider().model());
        let verifier = agent(self.verifier.as_ref().unwrap_or(model));
        request.with_agent(agent(model)).with_agent(&verifier).with_option("verifier", verifier)
    }
}

/// One spelling for each page, so that a repeat finds its scan.
pub(crate) fn normalise(text: &str) -> Result<Url, Error> {
    let invalid = |cause: &dyn std::fmt::Display| {
        Error::new(ErrorKind::InvalidUrl, format!("cannot scan this URL: {cause}"))
    };
    let text = text.trim();
    if text.len() > MAX_URL_BYTES {
        return Err(invalid(&format!("it is longer than {MAX_URL_BYTES} bytes")));
    }
    let mut url = parse_address(text).map_err(|error| invalid(&error))?;
    if Secrets::has_login(text) {
        return Err(invalid(&"it holds a user name or password, and a scan's URL is published"));
    }
    // A fragment is a page of its own only as the route of an application.
    url.set_fragment(
        text.split_once('#').map(|(_, fragment)| fragment).filter(|route| route.starts_with(['/', '!'])),
    );
    Ok(url)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scan_that_was_cut_short_does_not_answer_one_with_more_time() {
        let url = normalise("shop.example").unwrap();
        let key = |seconds| {
            ScanOptions::default().with_timeout(Duration::from_secs(seconds)).request(&url).address()
        };
        assert_ne!(key(3), key(60));
    }

    #[test]
    fn spellings_of_one_page_agree() {
        for text in [" Shop.Example", "HTTPS://shop.example:443/#top", "shop.example/a/.."] {
            assert_eq!(normalise(text).unwrap().as_str(), "https://shop.example/");
        }
        assert_eq!(normalise("shop.example/#/cart").unwrap().fragment(), Some("/cart"));
        assert_eq!(normalise("shop.example/?to=http://x").unwrap().host_str(), Some("shop.example"));
    }

    #[test]
    fn other_schemes_and_passwords_are_refused_and_not_repeated() {
        for text in ["", "file:///tmp/a.html", "javascript:go()", "https://me:secret@shop.example/"] {
            let error = normalise(text).unwrap_err();
            assert!(error.kind() == ErrorKind::InvalidUrl && !error.to_string().contains("secret"));
        }
    }
}
