use serde_json::json;

use super::client::Client;
use super::events::{auto_attach, text};
use super::process::Process;
use super::{BrowserOptions, Tab};
use crate::Error;

/// A headless Chromium with a new profile, whose every request passes the guard. It needs Tokio.
///
/// Dropping it ends its processes and removes its profile. On Unix that also happens when the
/// program is interrupted or killed.
#[derive(Debug)]
pub struct Browser {
    client: Client,
}

impl Browser {
    /// Finds and starts the browser.
    pub async fn launch(options: BrowserOptions) -> Result<Self, Error> {
        let (process, address) = Process::start(&options).await?;
        let browser = Self { client: Client::connect(process, &address).await? };
        let client = &browser.client;
        client.call("", "Fetch.enable", json!({"patterns": [{"urlPattern": "*"}]})).await?;
        client.call("", "Target.setAutoAttach", auto_attach()).await?;
        let version = client.call("", "Browser.getVersion", json!({})).await?;
        client.state().user_agent =
            format!("{} agentready/{}", text(&version["userAgent"]), env!("CARGO_PKG_VERSION"));
        Ok(browser)
    }

    /// Opens an empty tab that shares no cookies, storage or cache with any other.
    pub async fn open_tab(&self) -> Result<Tab, Error> {
        Tab::open(self.client.clone()).await
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        self.client.end_process();
    }
}
