//! Finds Chromium and chooses its flags.

use std::path::{Path, PathBuf};

use crate::{Error, ErrorKind};

const SETTING: &str = "AGENTREADY_CHROME";

const USUAL_NAMES: &[&str] = &[
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Google\Chrome\Application\chrome.exe",
];

const ADVICE: &str = "Install one (`apt install chromium`, `dnf install chromium`, `brew install --cask \
    google-chrome` or `winget install Google.Chrome`), or set AGENTREADY_CHROME to its path";

const FLAGS: &[&str] = &[
    "--headless",
    "--remote-debugging-port=0",
    "--window-size=1366,900",
    "--no-first-run",
    "--no-default-browser-check",
    "--no-startup-window",
    "--mute-audio",
    "--password-store=basic",
    "--use-mock-keychain",
    "--disable-background-networking",
    "--disable-background-timer-throttling",
    "--disable-backgrounding-occluded-windows",
    "--disable-renderer-backgrounding",
    "--disable-component-extensions-with-background-pages",
    "--disable-component-update",
    "--disable-default-apps",
    "--disable-extensions",
    "--disable-gpu",
    "--disable-quic",
    "--disable-smooth-scrolling",
    "--disable-sync",
    // Wallet sheets and speculative loads would go round the guard; the rest only cost time.
    "--disable-features=WebPayments,Prerender2,BackForwardCache,Translate,OptimizationHints,MediaRouter,\
     AutofillServerCommunication,NetworkTimeServiceQuerying,SpareRendererForSitePerProcess,\
     WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,WebUIReloadButton",
    // Lets a script read an element's name and role from the accessibility tree.
    "--enable-blink-features=ComputedAccessibilityInfo",
];

const LOOPBACK_FLAGS: &[&str] = &[
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE ::1, EXCLUDE localhost, \
     EXCLUDE *.localhost",
    "--no-proxy-server",
    // Chrome and Chromium read the first of these, and `chrome-headless-shell` the second.
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
];

/// Which browser to start, and where it may connect. Nothing here turns the guard off.
#[derive(Clone, Debug, Default)]
pub struct BrowserOptions {
    executable: Option<PathBuf>,
    loopback_only: bool,
}

impl BrowserOptions {
    /// Starts this program. The default is `$AGENTREADY_CHROME`, then Chromium or Chrome on `PATH`.
    #[must_use]
    pub fn with_executable(mut self, path: impl Into<PathBuf>) -> Self {
        self.executable = Some(path.into());
        self
    }

    /// Makes every host but `127.0.0.1`, `::1`, `localhost` and `*.localhost` fail without a look-up.
    #[must_use]
    pub fn with_loopback_only(mut self, loopback_only: bool) -> Self {
        self.loopback_only = loopback_only;
        self
    }

    pub(super) fn executable(&self) -> Result<PathBuf, Error> {
        let setting = std::env::var_os(SETTING).filter(|path| !path.is_empty()).map(PathBuf::from);
        let missing = |what: String| Error::new(ErrorKind::BrowserNotFound, format!("{what}. {ADVICE}"));
        match self.executable.clone().or(setting) {
            Some(path) => which::which(&path)
                .map_err(|_| missing(format!("there is no Chrome or Chromium at {}", path.display()))),
            None => USUAL_NAMES
                .iter()
                .find_map(|name| which::which(name).ok())
                .ok_or_else(|| missing("found no Chrome or Chromium".to_owned())),
        }
    }

    pub(super) fn flags(&self, profile: &Path) -> Vec<&'static str> {
        let confinement = if self.loopback_only { LOOPBACK_FLAGS } else { &[] };
        // Chromium refuses to start as root with its sandbox on.
        let sandbox: &[&str] = if is_owned_by_root(profile) { &["--no-sandbox"] } else { &[] };
        [FLAGS, confinement, sandbox].concat()
    }
}

#[cfg(unix)]
fn is_owned_by_root(path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    path.metadata().is_ok_and(|metadata| metadata.uid() == 0)
}

#[cfg(not(unix))]
fn is_owned_by_root(_: &Path) -> bool {
    false
}
