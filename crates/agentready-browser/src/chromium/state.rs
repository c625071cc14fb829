//! What the browser's events have said so far.

use std::collections::HashMap;
use std::time::Instant;

use serde_json::Value;

use super::LoadedPage;
use crate::guard::Gate;

#[derive(Debug, Default)]
pub(super) struct State {
    pub user_agent: String,
    /// By browser context: each tab has one of its own, shared with its pop-ups, frames and workers.
    pub tabs: HashMap<String, TabState>,
}

#[derive(Debug, Default)]
pub(super) struct TabState {
    /// In the order of opening, so the tab's own page is first.
    pub targets: Vec<Target>,
    /// The frames that run inside their parent's target.
    pub frames: Vec<String>,
    /// What runs first in each new document, as the parameters of the command that adds it.
    pub scripts: Vec<Value>,
    pub gate: Gate,
    /// Documents, scripts and calls that are on their way, by request id.
    pub in_flight: HashMap<String, InFlight>,
    /// Counts requests that began or ended, so that a quiet spell can be seen.
    pub activity: u64,
    /// The URL of each request that the guard stopped.
    pub blocked: Vec<String>,
    /// What the page said in dialogs, and which of its calls failed.
    pub complaints: Vec<String>,
}

#[derive(Debug)]
pub(super) struct InFlight {
    pub began: Instant,
    /// It is no GET, so it may be the item on its way to the cart.
    pub posts: bool,
}

/// A page, an out-of-process frame or a worker.
#[derive(Clone, Debug, Default)]
pub(super) struct Target {
    pub id: String,
    pub session: String,
    /// The session of the target that holds this frame.
    pub parent: String,
    pub is_page: bool,
    pub is_frame: bool,
    pub is_loading: bool,
    pub url: String,
    /// The address that was last asked for, after redirects.
    pub requested: String,
    /// The request for a document that has not yet replaced the present one.
    pub navigation: Option<String>,
    pub document: Option<LoadedPage>,
    /// Chromium's name for why the last navigation failed.
    pub failure: Option<String>,
}

impl State {
    pub(super) fn tab_of_session(&mut self, session: &str) -> Option<&mut TabState> {
        self.tabs.values_mut().find(|tab| tab.targets.iter().any(|target| target.session == session))
    }

    pub(super) fn tab_of_frame(&mut self, frame: &str) -> Option<&mut TabState> {
        self.tabs.values_mut().find(|tab| {
            tab.targets.iter().any(|target| target.id == frame) || tab.frames.iter().any(|id| id == frame)
        })
    }
}

impl TabState {
    pub(super) fn page(&mut self, frame: &str) -> Option<&mut Target> {
        self.targets.iter_mut().find(|target| target.is_page && target.id == frame)
    }
}
