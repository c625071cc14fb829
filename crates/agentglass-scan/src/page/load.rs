use std::time::Duration;

use agentready_browser::{Browser, LoadedPage};
use agentready_checks::Response;
use serde_json::{Value, json};

use super::seen::Settled;
use super::{Failure, Page, bundle};
use crate::{Error, ErrorKind};

const WORLD: &str = "agentglass";
/// How often a script may send the browser on to another page.
const MAX_SCRIPTED_REDIRECTS: usize = 4;

impl Page {
    /// Loads `url` with no cookies, waits for it to settle, and makes sure that it is the page itself.
    pub(crate) async fn load(browser: &Browser, url: &str, limit: Duration) -> Result<Self, Failure> {
        let tab = browser.open_tab().await?;
        let hold = json!({"source": include_str!("js/hold.js"), "worldName": WORLD});
        tab.command::<Value>("Page.addScriptToEvaluateOnNewDocument", hold).await?;
        let loaded = tab.load(url, limit).await?;
        let refresh =
            loaded.headers().find(|(name, _)| *name == "refresh").map(|(_, value)| value.to_owned());
        let mut page =
            Self { tab, world: Value::Null, refresh_header: refresh.unwrap_or_default(), notes: Vec::new() };

        let mut settled = page.settle().await;
        for _ in 0..MAX_SCRIPTED_REDIRECTS {
            if matches!(&settled, Err(Failure::Site(_, detail)) if is_navigation(detail)) {
                page.refresh_header.clear();
                settled = page.settle().await;
            }
        }
        let settled = settled?;
        refuse_stand_in(&loaded, &settled)?;
        if !loaded.is_complete() {
            page.notes.push(format!("Parts of the page were still loading after {} s.", limit.as_secs()));
        }
        if !page.tab.blocked_requests().is_empty() {
            let note = "The page made requests that could change something. They were blocked, so it may be incomplete.";
            page.notes.push(note.to_owned());
        }
        if settled.url != url {
            page.notes.push(format!("The findings are those of {}, where the URL leads.", settled.url));
        }

        page.evaluate("globalThis.isHeld = true").await?;
        // Asking for its root keeps the accessibility tree alive. Otherwise it is built anew for each name.
        page.tab.command::<Value>("Accessibility.enable", json!({})).await?;
        page.tab.command::<Value>("Accessibility.getRootAXNode", json!({})).await?;
        let listeners = json!({"expression": include_str!("js/listeners.js"), "includeCommandLineAPI": true});
        page.tab.command::<Value>("Runtime.evaluate", listeners).await?;
        Ok(page)
    }

    async fn settle(&mut self) -> Result<Settled, Failure> {
        let frames = self.tab.command::<Value>("Page.getFrameTree", json!({})).await?;
        let world = json!({"frameId": frames["frameTree"]["frame"]["id"], "worldName": WORLD});
        self.world =
            self.tab.command::<Value>("Page.createIsolatedWorld", world).await?["executionContextId"].clone();
        self.evaluate(&bundle::SCRIPT).await?;
        self.call("settle", json!([self.refresh_header])).await
    }
}

/// Whether a command failed because its document was replaced.
fn is_navigation(detail: &str) -> bool {
    ["context", "navigated", "frame"].iter().any(|word| detail.to_lowercase().contains(word))
}

fn refuse_stand_in(loaded: &LoadedPage, settled: &Settled) -> Result<(), Failure> {
    if !settled.has_names {
        return Err(Error::new(
            ErrorKind::Browser,
            "this browser does not expose accessible names to the scanner",
        )
        .into());
    }
    if !settled.url.starts_with("http") {
        return Err(Failure::not_loaded("the page leads to an address that does not load"));
    }
    // After a scripted redirect or a challenge that let us in, the first response says nothing of this page.
    let is_first_response = settled.status == loaded.status();
    let headers = loaded.headers().filter(|(name, _)| is_first_response && *name != "content-type");
    let status = if settled.status == 0 { loaded.status() } else { settled.status };
    let response =
        Response::new(status, settled.html.as_str()).with_header("content-type", "text/html; charset=utf-8");
    let access = response.with_headers(headers).access();
    let (reason, detail) = match access.as_str() {
        // A page that is all pictures or controls has no text, and one that is too deep to parse is no challenge.
        "content" | "empty" | "over_limit" if !settled.content_type.contains("html") => {
            ("not_html", "the response is not HTML")
        }
        "content" | "empty" | "over_limit" if settled.is_blank => ("empty", "the page stayed blank"),
        "content" | "empty" | "over_limit" => return Ok(()),
        "challenge" => ("challenge", "a bot challenge came in place of the page"),
        "gate" => ("gate", "a gate came in place of the page"),
        other => (other, "the site did not serve the page"),
    };
    Err(Failure::Site(reason.to_owned(), format!("{detail} (status {status})")))
}
