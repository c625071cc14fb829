//! One load of the page, read by scripts in a world of their own, which the page's scripts cannot alter.
//!
//! The scripts look, scroll, focus and hover. They never click, type or submit.

mod bundle;
mod load;
mod seen;

use agentglass_ax::Change;
use agentready_browser::Tab;
use agentready_words::LabelMeaning;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use self::seen::Control;
pub(crate) use self::seen::{Controls, Hit, Outline};
use crate::task::Task;
use crate::{Error, ErrorKind};

/// Why a page could not be read.
#[derive(Debug)]
pub(crate) enum Failure {
    /// The site's doing: a reason code and a sentence.
    Site(String, String),
    /// The scanner's or the browser's.
    Own(Error),
}

impl Failure {
    fn not_loaded(detail: impl ToString) -> Self {
        Self::Site("not_loaded".to_owned(), detail.to_string())
    }
}

impl From<agentready_browser::Error> for Failure {
    fn from(error: agentready_browser::Error) -> Self {
        use agentready_browser::ErrorKind::{Browser, BrowserNotFound};
        match error.kind() {
            Browser | BrowserNotFound => Self::Own(Error::new(ErrorKind::Browser, error)),
            _ => Self::not_loaded(error),
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Own(error)
    }
}

pub(crate) struct Page {
    tab: Tab,
    world: Value,
    refresh_header: String,
    /// What a reader of the report should know about this load.
    pub notes: Vec<String>,
}

#[derive(Deserialize)]
struct Point {
    x: f64,
    y: f64,
}

impl Page {
    async fn evaluate(&self, expression: &str) -> Result<Value, Failure> {
        let params = json!({"expression": expression, "contextId": self.world, "returnByValue": true, "awaitPromise": true});
        let mut answer = self.tab.command::<Value>("Runtime.evaluate", params).await?;
        if let Some(details) = answer.get("exceptionDetails") {
            return Err(Failure::not_loaded(format!(
                "the page cannot be read: {}",
                details["exception"]["description"]
            )));
        }
        Ok(answer.pointer_mut("/result/value").map(Value::take).unwrap_or_default())
    }

    /// Calls a function of `api.js`. The arguments go in as JSON, so no text can become code.
    async fn call<T: DeserializeOwned>(
        &self,
        function: &'static str,
        arguments: Value,
    ) -> Result<T, Failure> {
        let value = self.evaluate(&format!("agentglass.{function}(...{arguments})")).await?;
        serde_json::from_value(value)
            .map_err(|error| Failure::not_loaded(format!("the page cannot be read: {error}")))
    }

    pub(crate) async fn controls(&self) -> Result<Controls, Failure> {
        self.call("controls", json!([])).await
    }

    /// The rules that a patch can affect.
    pub(crate) async fn audit(&self, task: Task, controls: &Controls) -> Result<Vec<Hit>, Failure> {
        let needed = controls.controls.iter().filter(|control| task.needs(&control.label));
        self.call("audit", json!([needed.map(|control| control.number).collect::<Value>()])).await
    }

    /// Every rule of stage 1 that needs no other page.
    pub(crate) async fn full_audit(&self, task: Task) -> Result<Vec<Hit>, Failure> {
        // First, because scrolling and hovering move things too.
        let mut hits: Vec<Hit> = self.call("loading", json!([self.refresh_header])).await?;
        hits.extend(self.audit(task, &self.controls().await?).await?);
        for index in 0..self.call::<usize>("countMenus", json!([])).await? {
            if let Some(point) = self.call("pointForMenu", json!([index])).await? {
                self.point_at(point).await?;
                hits.extend(self.call::<Vec<Hit>>("hoveredMenu", json!([index])).await?);
                self.point_at(Point { x: -1.0, y: -1.0 }).await?;
            }
        }
        Ok(hits)
    }

    async fn point_at(&self, Point { x, y }: Point) -> Result<(), Failure> {
        self.tab
            .command::<Value>("Input.dispatchMouseEvent", json!({"type": "mouseMoved", "x": x, "y": y}))
            .await?;
        Ok(())
    }

    pub(crate) async fn outline(&self) -> Result<Outline, Failure> {
        self.call("outline", json!([])).await
    }

    /// Whether the page has any way to log in.
    pub(crate) async fn offers_log_in(&self) -> Result<bool, Failure> {
        let says_so = |control: &Control| LabelMeaning::of(&control.label) == LabelMeaning::LogIn;
        Ok(self.controls().await?.controls.iter().any(says_so)
            || self.call("hasLogInMarkup", json!([])).await?)
    }

    /// The elements with these numbers or selectors. A hit's note says why `rule` cannot be true of it.
    pub(crate) async fn examine(&self, rule: &str, targets: Value) -> Result<Vec<Option<Hit>>, Failure> {
        self.call("examine", json!([rule, targets])).await
    }

    /// Makes the changes and returns their diff, or `None` when an element is missing.
    pub(crate) async fn apply(&self, changes: &[Change]) -> Result<Option<String>, Failure> {
        self.call("apply", json!([changes])).await
    }
}
