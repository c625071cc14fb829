//! One guarded page, for a caller's own scripts and commands.

use std::time::Duration;

use agentready_model::Secrets;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::time::{Instant, sleep, timeout_at};

use super::client::{Client, Command};
use super::events::{is_failure, text};
use super::state::{TabState, Target};
use crate::error::web_url;
use crate::guard::Gate;
use crate::{Error, ErrorKind};

const POLL: Duration = Duration::from_millis(20);

/// One page of a [`Browser`](crate::Browser), closed when dropped.
///
/// The page, its frames, pop-ups and workers may only read: a request that could change something is blocked, and
/// nothing is sent on a socket.
/// Dialogs are declined and downloads denied. A command that gets no answer fails after 60 s.
#[derive(Debug)]
pub struct Tab {
    pub(super) client: Client,
    context: String,
    session: String,
}

/// The response that a [`Tab`] shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LoadedPage {
    url: String,
    status: u16,
    headers: Vec<(String, String)>,
    is_complete: bool,
}

impl Tab {
    pub(super) async fn open(client: Client) -> Result<Self, Error> {
        let created = client.call("", "Target.createBrowserContext", json!({})).await?;
        let context = text(&created["browserContextId"]).to_owned();
        client.state().tabs.insert(context.clone(), TabState { gate: Gate::at(""), ..TabState::default() });
        let mut tab = Self { client, context, session: String::new() };
        let downloads = json!({"behavior": "deny", "browserContextId": tab.context});
        tab.client.call("", "Browser.setDownloadBehavior", downloads).await?;
        let blank = json!({"url": "about:blank", "browserContextId": tab.context});
        let target = tab.client.call("", "Target.createTarget", blank).await?;
        // The browser announces the session before it answers.
        let session = tab.state(|tab| tab.page(text(&target["targetId"])).map(|page| page.session.clone()));
        tab.session = session.ok_or_else(|| Error::new(ErrorKind::Browser, "the browser opened no tab"))?;
        tab.call("Emulation.setFocusEmulationEnabled", json!({"enabled": true})).await?;
        Ok(tab)
    }

    pub(super) fn state<T>(&self, read: impl FnOnce(&mut TabState) -> T) -> T {
        read(self.client.state().tabs.entry(self.context.clone()).or_default())
    }

    fn page(&self) -> Target {
        let own = |tab: &mut TabState| tab.targets.iter().find(|page| page.session == self.session).cloned();
        self.state(own).unwrap_or_default()
    }

    /// Runs a script in every later document of the tab, before the document's own.
    pub(super) async fn add_script(&self, script: Value) -> Result<(), Error> {
        self.state(|tab| tab.scripts.push(script.clone()));
        self.call("Page.addScriptToEvaluateOnNewDocument", script).await.map(drop)
    }

    /// Goes to `url` and waits up to `limit` for it to load.
    ///
    /// Any HTTP status is a success, and so is a page that has begun to arrive: see
    /// [`LoadedPage::is_complete`].
    pub async fn load(&self, url: &str, limit: Duration) -> Result<LoadedPage, Error> {
        let deadline = deadline_after(limit);
        let address = web_url(url)?;
        let url = Secrets::public_address(url);
        let blocked_before = self.state(|tab| {
            tab.gate = Gate::at(address.as_str());
            tab.blocked.len()
        });
        let late = || Error::new(ErrorKind::Timeout, format!("{url} did not answer in {limit:?}"));
        let navigate = self.call("Page.navigate", json!({"url": address.as_str()}));
        let Ok(started) = timeout_at(deadline, navigate).await else {
            self.client.post(Command::new(&self.session, "Page.stopLoading", json!({})));
            return Err(late());
        };
        let started = started?;
        let mut error = text(&started["errorText"]).to_owned();
        if !is_failure(&error) && error != "net::ERR_ABORTED" {
            while self.page().is_loading && Instant::now() < deadline {
                sleep(POLL).await;
            }
            let page = self.page();
            match page.document {
                Some(document) => return Ok(LoadedPage { is_complete: !page.is_loading, ..document }),
                None => error = page.failure.ok_or_else(late)?,
            }
        }
        let was_stopped = error == "net::ERR_ABORTED" && self.state(|tab| tab.blocked.len()) > blocked_before;
        Err(if was_stopped || error.contains("BLOCKED_BY_CLIENT") {
            Error::new(ErrorKind::Refused, format!("{url} leads to an order or a payment"))
        } else {
            Error::new(ErrorKind::Network, format!("cannot load {url}: {error}"))
        })
    }

    /// The value of a JavaScript expression read as a `T` from its JSON. A promise is awaited, and
    /// `undefined` is null. A value that is no `T` is an error of kind [`ErrorKind::Script`].
    pub async fn evaluate<T: DeserializeOwned>(&self, expression: &str) -> Result<T, Error> {
        let params = json!({"expression": expression, "returnByValue": true, "awaitPromise": true});
        let value = script_value(self.call("Runtime.evaluate", params).await?)?;
        serde_json::from_value(value)
            .map_err(|error| Error::new(ErrorKind::Script, format!("cannot read a script's value: {error}")))
    }

    /// Sends a DevTools protocol command to the page, such as `Accessibility.getFullAXTree`.
    ///
    /// Pass `()` for no parameters, and read the answer as [`serde::de::IgnoredAny`] to drop it.
    /// The `Fetch`, `Target` and `Browser` domains are refused, because the guard rests on them.
    pub async fn command<T: DeserializeOwned>(
        &self,
        method: &str,
        params: impl Serialize,
    ) -> Result<T, Error> {
        if ["Fetch.", "Target.", "Browser."].iter().any(|domain| method.starts_with(domain)) {
            return Err(Error::new(ErrorKind::Refused, format!("{method} could weaken the guard")));
        }
        let unfit = |error| Error::new(ErrorKind::Protocol, format!("{method}: {error}"));
        let params = serde_json::to_value(params).map_err(unfit)?;
        serde_json::from_value(self.call(method, params).await?).map_err(unfit)
    }

    async fn call(&self, method: &str, params: Value) -> Result<Value, Error> {
        self.client.call(&self.session, method, if params.is_null() { json!({}) } else { params }).await
    }

    /// What the window of `session` shows, as a PNG.
    pub(super) async fn screenshot_of(&self, session: &str) -> Result<Vec<u8>, Error> {
        let shot = self.client.call(session, "Page.captureScreenshot", json!({"format": "png"})).await?;
        STANDARD
            .decode(text(&shot["data"]))
            .map_err(|error| Error::new(ErrorKind::Protocol, error.to_string()))
    }

    /// The URLs of the requests that the guard has blocked.
    pub fn blocked_requests(&self) -> Vec<String> {
        self.state(|tab| tab.blocked.clone())
    }
}

impl Drop for Tab {
    fn drop(&mut self) {
        self.client.state().tabs.remove(&self.context);
        let context = json!({"browserContextId": self.context});
        self.client.post(Command::new("", "Target.disposeBrowserContext", context));
    }
}

/// The moment when `limit` has passed. A limit too long for the clock is a day.
pub(super) fn deadline_after(limit: Duration) -> Instant {
    Instant::now() + limit.min(Duration::from_secs(24 * 60 * 60))
}

/// The value in the answer to `Runtime.evaluate`, or what the script threw.
pub(super) fn script_value(mut answer: Value) -> Result<Value, Error> {
    if let Some(details) = answer.get("exceptionDetails") {
        let thrown = details["exception"]["description"].as_str().unwrap_or(text(&details["text"]));
        return Err(Error::new(ErrorKind::Script, format!("a script failed: {thrown}")));
    }
    Ok(answer.pointer_mut("/result/value").map(Value::take).unwrap_or_default())
}

impl LoadedPage {
    pub(super) fn from_response(response: &Value) -> Self {
        let headers = response["headers"].as_object().into_iter().flatten().flat_map(|(name, values)| {
            text(values).split('\n').map(|value| (name.to_ascii_lowercase(), value.to_owned()))
        });
        let status = response["status"].as_u64().and_then(|status| status.try_into().ok()).unwrap_or(0);
        Self {
            url: text(&response["url"]).to_owned(),
            status,
            headers: headers.collect(),
            is_complete: false,
        }
    }

    /// The address after redirects.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// The HTTP status.
    pub fn status(&self) -> u16 {
        self.status
    }

    /// The response's headers, with names in lower case. Chromium withholds `set-cookie`.
    pub fn headers(&self) -> impl Iterator<Item = (&str, &str)> {
        self.headers.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// Whether the page and its resources finished loading within the limit.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }
}
