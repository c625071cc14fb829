//! The page that a walk is on, with its frames: waits for it and reads it.

use std::time::Duration;

use serde_json::{Value, json};
use tokio::time::{Instant, sleep, timeout};

use super::Tab;
use super::client::Command;
use super::events::text;
use super::state::Target;
use super::tab::script_value;
use crate::{Error, ErrorKind, Observation};

const POLL: Duration = Duration::from_millis(20);

/// A request that takes longer is taken for a stream or a long poll, and a page that is never quiet gets no more.
const CALL_PATIENCE: Duration = Duration::from_secs(5);
const FRAME_LIMIT: Duration = Duration::from_secs(5);
const MAX_FRAMES: usize = 16;

/// A control's id holds the number of its frame above this many bits.
pub(super) const ID_BITS: u32 = 20;

/// The name of the world in which our scripts run.
const WORLD: &str = "agentready";

#[derive(Clone, Debug)]
pub(super) struct Frame {
    pub session: String,
    pub id: String,
}

#[derive(Debug)]
pub(super) struct Window {
    pub tab: Tab,
    /// The frames of the last observation, the page's own first.
    pub frames: Vec<Frame>,
    /// The target of the page that is being worked in.
    current: String,
}

impl Window {
    pub(super) async fn new(tab: Tab) -> Result<Self, Error> {
        tab.add_script(json!({"source": include_str!("open_shadows.js")})).await?;
        tab.add_script(json!({"source": include_str!("click_gate.js"), "worldName": WORLD})).await?;
        let current = tab.state(|tab| tab.targets.first().map(|page| page.id.clone())).unwrap_or_default();
        Ok(Self { tab, frames: Vec::new(), current })
    }

    /// The page that is being worked in, or the first when that one has closed itself.
    pub(super) fn page(&self) -> Target {
        self.tab
            .state(|tab| tab.page(&self.current).cloned().or_else(|| tab.targets.first().cloned()))
            .unwrap_or_default()
    }

    pub(super) fn url_of(&self, page: &str) -> String {
        self.tab.state(|tab| tab.page(page).map(|page| page.url.clone())).unwrap_or_default()
    }

    pub(super) fn pages(&self) -> Vec<String> {
        self.tab.state(|tab| {
            tab.targets.iter().filter(|target| target.is_page).map(|page| page.id.clone()).collect()
        })
    }

    pub(super) fn switch_to(&mut self, page: String) {
        self.current = page;
        self.post("Emulation.setFocusEmulationEnabled", json!({"enabled": true}));
    }

    pub(super) fn post(&self, method: &str, params: Value) {
        self.tab.client.post(Command::new(&self.page().session, method, params));
    }

    /// Goes to `url` as a link on the page `from` would. Some checkouts turn away a visitor who comes from nowhere.
    pub(super) async fn open(&self, url: &str, from: &str) -> Result<(), Error> {
        let referrer = if from == url { "" } else { from };
        let params =
            json!({"url": url, "referrer": referrer, "referrerPolicy": "strictOriginWhenCrossOrigin"});
        self.tab.client.call(&self.page().session, "Page.navigate", params).await.map(drop)
    }

    fn main_frame(&self) -> Frame {
        let Target { session, id, .. } = self.page();
        Frame { session, id }
    }

    /// Evaluates in a world of our own, whose functions the page cannot replace.
    pub(super) async fn evaluate(
        &self,
        frame: &Frame,
        expression: &str,
        as_user: bool,
    ) -> Result<Value, Error> {
        let world = json!({"frameId": frame.id, "worldName": WORLD});
        let world = self.tab.client.call(&frame.session, "Page.createIsolatedWorld", world).await?;
        let params = json!({
            "expression": expression, "contextId": world["executionContextId"],
            "returnByValue": true, "awaitPromise": true, "userGesture": as_user,
        });
        script_value(self.tab.client.call(&frame.session, "Runtime.evaluate", params).await?)
    }

    /// Runs a function of `settle.js`. It fails when the page leaves meanwhile.
    pub(super) async fn pause(&self, function: &str) -> Result<Value, Error> {
        let script = crate::page::bundle(&[include_str!("settle.js")], &format!("{function}()"));
        self.evaluate(&self.main_frame(), &script, false).await
    }

    /// Waits until no navigation is under way, the network is quiet and the page holds still.
    pub(super) async fn settle(&self) {
        let mut arrived = Instant::now();
        loop {
            let (activity, is_busy, is_posting) = self.tab.state(|tab| {
                let calls = || tab.in_flight.values();
                (
                    tab.activity,
                    calls().any(|call| call.began.elapsed() < CALL_PATIENCE),
                    calls().any(|call| call.posts),
                )
            });
            if self.page().navigation.is_some() || is_posting {
                arrived = Instant::now();
            } else if arrived.elapsed() > CALL_PATIENCE || (!is_busy && self.stays_quiet(activity).await) {
                return;
            }
            sleep(POLL).await;
        }
    }

    async fn stays_quiet(&self, activity: u64) -> bool {
        self.pause("settle").await.is_ok() && self.tab.state(|tab| tab.activity) == activity
    }

    /// The page and its frames as one observation.
    pub(super) async fn observe(&mut self) -> Result<Observation, Error> {
        let script = Observation::script();
        self.frames = vec![self.main_frame()];
        let mut page = parse(self.read(&self.main_frame(), &script).await?)?;
        // Hidden frames and tracking pixels have next to no size.
        let script = format!("innerWidth > 40 && innerHeight > 12 ? {script} : null");
        let frames = timeout(FRAME_LIMIT, self.child_frames()).await.unwrap_or_default();
        let reads = frames.iter().map(|frame| timeout(FRAME_LIMIT, self.read(frame, &script)));
        let answers = futures_util::future::join_all(reads).await;
        for (frame, answer) in frames.into_iter().zip(answers) {
            if let Some(inner) = answer.ok().and_then(|answer| parse(answer.ok()?).ok()) {
                page.add_frame(inner, (self.frames.len() as u32) << ID_BITS);
                self.frames.push(frame);
            }
        }
        Ok(page)
    }

    /// Evaluates with the frame's accessibility tree kept alive, so that it is not rebuilt for every name.
    async fn read(&self, frame: &Frame, script: &str) -> Result<Value, Error> {
        let post = |method, params| self.tab.client.post(Command::new(&frame.session, method, params));
        post("Accessibility.enable", json!({}));
        post("Accessibility.getRootAXNode", json!({"frameId": frame.id}));
        self.evaluate(frame, script, false).await
    }

    async fn child_frames(&self) -> Vec<Frame> {
        let targets = self.tab.state(|tab| tab.targets.clone());
        let (mut frames, mut sessions) = (Vec::new(), vec![self.page().session]);
        while let Some(session) = sessions.pop().filter(|_| frames.len() < MAX_FRAMES) {
            let inner = targets.iter().filter(|target| target.is_frame && target.parent == session);
            sessions.extend(inner.map(|target| target.session.clone()));
            let Ok(tree) = self.tab.client.call(&session, "Page.getFrameTree", json!({})).await else {
                continue;
            };
            let mut nodes = vec![&tree["frameTree"]];
            while let Some(node) = nodes.pop() {
                frames.push(Frame { session: session.clone(), id: text(&node["frame"]["id"]).to_owned() });
                nodes.extend(node["childFrames"].as_array().into_iter().flatten());
            }
        }
        let own = self.page().id;
        frames.into_iter().filter(|frame| frame.id != own).take(MAX_FRAMES).collect()
    }
}

fn parse(value: Value) -> Result<Observation, Error> {
    serde_json::from_value(value)
        .map_err(|error| Error::new(ErrorKind::Script, format!("cannot read the page: {error}")))
}
