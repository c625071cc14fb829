//! A running Chromium, which opens tabs and walks.

use serde_json::json;

use super::client::Client;
use super::events::{auto_attach, text};
use super::process::Process;
use super::{BrowserOptions, Tab, Walk};
use crate::{Error, Run, SimulationOptions};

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
        // Some shops give no session to a browser that says "headless". The name at the end says who is calling.
        let browser_name = text(&version["userAgent"]).replace("HeadlessChrome", "Chrome");
        client.state().user_agent = format!("{browser_name} agentready/{}", env!("CARGO_PKG_VERSION"));
        Ok(browser)
    }

    /// Opens an empty tab that shares no cookies, storage or cache with any other.
    pub async fn open_tab(&self) -> Result<Tab, Error> {
        Tab::open(self.client.clone()).await
    }

    /// Lets the built-in agent walk the site at `url`, in a tab of its own.
    pub async fn simulate(&self, url: &str, options: &SimulationOptions) -> Result<Run, Error> {
        let mut walk = self.start_walk(url, options).await?;
        while walk.observe().await?.is_some() {
            let Some(action) = walk.suggest() else { break };
            walk.act(&action).await?;
        }
        Ok(walk.finish())
    }

    /// Opens `url` in a tab of its own, for your agent to walk behind the guard.
    pub async fn start_walk(&self, url: &str, options: &SimulationOptions) -> Result<Walk, Error> {
        Walk::start(self.open_tab().await?, url, options).await
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        self.client.end_process();
    }
}
