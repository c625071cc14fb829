//! Clicks and presses Escape through the browser's own input, so that a page sees trusted events.

use serde_json::{Value, json};

use super::window::{Frame, ID_BITS, Window};
use crate::Error;
use crate::page::script;

/// Where the pointer rests after a click, so that it holds no menu open.
const RESTING_POINT: (f64, f64) = (1.0, 450.0);

impl Window {
    /// Clicks a control of the last observation. False means that nothing was clicked.
    pub(super) async fn activate(&self, control: u32) -> bool {
        let Some(frame) = self.frames.get((control >> ID_BITS) as usize) else { return false };
        let aim = script(&format!("aim({})", control & ((1 << ID_BITS) - 1)));
        // A click that makes the page leave may take its answer along.
        let Ok(aimed) = self.evaluate(frame, &aim, true).await else { return true };
        let Some((x, y)) = aimed["x"].as_f64().zip(aimed["y"].as_f64()) else { return aimed == true };
        let session = self.page().session;
        if let Some((left, top)) = self.corner_of(frame).await {
            for kind in ["mouseMoved", "mousePressed", "mouseReleased"] {
                self.send_mouse(&session, kind, (left + x, top + y)).await;
            }
        }
        let has_landed =
            self.evaluate(frame, &script("landed()"), true).await.map_or(true, |landed| landed == true);
        self.post("Input.dispatchMouseEvent", mouse_event("mouseMoved", RESTING_POINT));
        has_landed
    }

    async fn send_mouse(&self, session: &str, kind: &str, point: (f64, f64)) {
        let _ = self.tab.client.call(session, "Input.dispatchMouseEvent", mouse_event(kind, point)).await;
    }

    /// Where the top left corner of a frame lies in the window.
    async fn corner_of(&self, frame: &Frame) -> Option<(f64, f64)> {
        let targets = self.tab.state(|tab| tab.targets.clone());
        let target_of = |session: &str| targets.iter().find(|target| target.session == session);
        let (mut target, mut frame, mut corner) = (target_of(&frame.session)?, frame.id.as_str(), (0.0, 0.0));
        while !(target.is_page && target.id == frame) {
            // The element of a frame that has a process of its own is in its parent's.
            if target.id == frame {
                target = target_of(&target.parent)?;
            }
            let call = |method, params| self.tab.client.call(&target.session, method, params);
            let owner = call("DOM.getFrameOwner", json!({"frameId": frame})).await.ok()?;
            let model =
                call("DOM.getBoxModel", json!({"backendNodeId": owner["backendNodeId"]})).await.ok()?;
            let content = &model["model"]["content"];
            corner = (corner.0 + content[0].as_f64()?, corner.1 + content[1].as_f64()?);
            frame = &target.id;
        }
        Some(corner)
    }

    pub(super) async fn press_escape(&self) -> Result<(), Error> {
        for kind in ["rawKeyDown", "keyUp"] {
            let key = json!({"type": kind, "key": "Escape", "code": "Escape", "windowsVirtualKeyCode": 27});
            self.tab.client.call(&self.page().session, "Input.dispatchKeyEvent", key).await?;
        }
        Ok(())
    }
}

fn mouse_event(kind: &str, (x, y): (f64, f64)) -> Value {
    let (button, clicks) = if kind == "mouseMoved" { ("none", 0) } else { ("left", 1) };
    json!({"type": kind, "x": x, "y": y, "button": button, "clickCount": clicks})
}
