//! Answers the browser's events: judges requests, prepares new targets and keeps the state current.

use std::time::Instant;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};

use super::LoadedPage;
use super::client::{Command, Event};
use super::state::{InFlight, State, TabState, Target};
use crate::guard::{Gate, Verdict};
use crate::page::Address;
use crate::{NetworkRequest, RequestKind};

/// A page that repeats itself must not fill the memory.
const MAX_RECORDS: usize = 200;

const MUTE_SOCKETS: &str = include_str!("mute_sockets.js");

pub(super) fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

pub(super) fn auto_attach() -> Value {
    json!({"autoAttach": true, "waitForDebuggerOnStart": true, "flatten": true})
}

/// Records an event and gives the commands that answer it.
pub(super) fn handle(state: &mut State, event: &Event) -> Vec<Command> {
    let (session, params) = (event.session_id.as_str(), &event.params);
    match event.method.as_str() {
        "Fetch.requestPaused" => return vec![judge(state, session, params)],
        "Target.attachedToTarget" => return prepare(state, session, params),
        "Target.detachedFromTarget" => {
            let gone = text(&params["sessionId"]);
            state.tabs.values_mut().for_each(|tab| tab.targets.retain(|target| target.session != gone));
        }
        "Page.javascriptDialogOpening" => {
            if let Some(tab) = state.tab_of_session(session) {
                record(&mut tab.complaints, text(&params["message"]).to_owned());
            }
            // "Place this order?" is always answered with no.
            let answer = json!({"accept": params["type"] == "beforeunload"});
            return vec![Command::new(session, "Page.handleJavaScriptDialog", answer)];
        }
        method => state.tab_of_session(session).into_iter().for_each(|tab| track(tab, method, params)),
    }
    Vec::new()
}

fn record<T>(records: &mut Vec<T>, item: T) {
    if records.len() < MAX_RECORDS {
        records.push(item);
    }
}

fn judge(state: &mut State, session: &str, params: &Value) -> Command {
    let (request, frame, id) = (&params["request"], text(&params["frameId"]), &params["requestId"]);
    let (method, url) = (text(&request["method"]), text(&request["url"]));
    let mut tab = state.tab_of_frame(frame);
    let is_page = tab.as_mut().is_some_and(|tab| tab.page(frame).is_some());
    // A script's router fetches pages as HTML, or as React's form of them.
    let headers = &request["headers"];
    let wants_page = ["Accept", "accept"].iter().any(|name| text(&headers[name]).starts_with("text/html"))
        || url.contains("_rsc=");
    let kind = match text(&params["resourceType"]) {
        "Document" if is_page => RequestKind::Page,
        "Document" => RequestKind::Frame,
        _ if is_page && wants_page => RequestKind::Page,
        _ => RequestKind::Resource,
    };
    let body = body(request);
    let asked =
        NetworkRequest::new(kind, method, url).with_body(&body).with_referrer(text(&headers["Referer"]));
    let has_tabs = !state.tabs.is_empty();
    let mut tab = state.tab_of_frame(frame);
    let verdict = match &mut tab {
        Some(tab) => tab.gate.judge(&asked),
        // A worker that belongs to no frame may only read. A page whose tab has closed gets no last word.
        None if has_tabs => Gate::at(url).judge(&asked),
        None => Verdict::Drop,
    };
    if verdict == Verdict::Pass {
        return Command::new(session, "Fetch.continueRequest", json!({"requestId": id}));
    }
    // No site stops working for want of a picture or a beacon.
    let is_minor =
        matches!(text(&params["resourceType"]), "Image" | "Media" | "Font" | "Ping") && asked.is_allowed();
    let mut reason = "BlockedByClient";
    if let Some(tab) = tab {
        if verdict == Verdict::Block && !is_minor {
            record(&mut tab.blocked, url.to_owned());
        }
        // An aborted navigation leaves the present page in place.
        if tab.page(frame).is_some_and(|page| page.document.is_some()) {
            reason = "Aborted";
        }
    }
    Command::new(session, "Fetch.failRequest", json!({"requestId": id, "errorReason": reason}))
}

fn body(request: &Value) -> String {
    let Some(entries) = request["postDataEntries"].as_array() else {
        return text(&request["postData"]).to_owned();
    };
    let bytes = entries.iter().filter_map(|entry| STANDARD.decode(text(&entry["bytes"])).ok());
    String::from_utf8_lossy(&bytes.flatten().collect::<Vec<_>>()).into_owned()
}

/// Sets up a target that waits before its first script, then lets it run.
fn prepare(state: &mut State, parent: &str, params: &Value) -> Vec<Command> {
    let (session, info) = (text(&params["sessionId"]), &params["targetInfo"]);
    let (is_page, is_frame) = (info["type"] == "page", info["type"] == "iframe");
    let mut commands = Vec::new();
    if let Some(tab) = state.tabs.get_mut(text(&info["browserContextId"])) {
        let (id, parent) = (text(&info["targetId"]).to_owned(), parent.to_owned());
        tab.activity += 1;
        tab.targets.push(Target {
            id,
            session: session.to_owned(),
            parent,
            is_page,
            is_frame,
            ..Target::default()
        });
        if is_page || is_frame {
            commands.extend([
                ("Page.enable", json!({})),
                ("Network.enable", json!({"maxTotalBufferSize": 0})),
                ("Network.setUserAgentOverride", json!({"userAgent": state.user_agent})),
                ("Network.setBypassServiceWorker", json!({"bypass": true})),
                ("Target.setAutoAttach", auto_attach()),
            ]);
            let scripts = [json!({"source": MUTE_SOCKETS})].into_iter().chain(tab.scripts.iter().cloned());
            commands.extend(scripts.map(|script| ("Page.addScriptToEvaluateOnNewDocument", script)));
        } else {
            commands.push(("Runtime.evaluate", json!({"expression": MUTE_SOCKETS})));
        }
    }
    commands.push(("Runtime.runIfWaitingForDebugger", json!({})));
    commands.into_iter().map(|(method, params)| Command::new(session, method, params)).collect()
}

fn track(tab: &mut TabState, method: &str, params: &Value) {
    let (frame, request) = (text(&params["frameId"]), text(&params["requestId"]));
    let is_call = matches!(text(&params["type"]), "XHR" | "Fetch");
    let is_document = params["type"] == "Document";
    match method {
        "Page.frameAttached" => record(&mut tab.frames, frame.to_owned()),
        "Page.frameDetached" => tab.frames.retain(|id| id != frame),
        "Page.frameStartedLoading" | "Page.frameStoppedLoading" => {
            tab.activity += 1;
            if let Some(page) = tab.page(frame) {
                page.is_loading = method == "Page.frameStartedLoading";
                page.navigation.take_if(|_| !page.is_loading);
            }
        }
        "Page.frameNavigated" => {
            if let Some(page) = tab.page(text(&params["frame"]["id"])) {
                let frame = &params["frame"];
                page.url = format!("{}{}", text(&frame["url"]), text(&frame["urlFragment"]));
                let request = page.navigation.take();
                tab.in_flight.retain(|id, _| Some(id) == request.as_ref());
            }
        }
        "Page.navigatedWithinDocument" => {
            if let Some(page) = tab.page(frame) {
                text(&params["url"]).clone_into(&mut page.url);
            }
        }
        "Network.requestWillBeSent" if is_call || is_document || params["type"] == "Script" => {
            tab.activity += 1;
            let posts = params["request"]["method"] != "GET";
            tab.in_flight.insert(request.to_owned(), InFlight { began: Instant::now(), posts });
            if let Some(page) = tab.page(frame).filter(|_| is_document) {
                (page.navigation, page.failure) = (Some(request.to_owned()), None);
                text(&params["request"]["url"]).clone_into(&mut page.requested);
            }
        }
        // A site that works through a socket of its own will seem broken, since nothing is sent on it.
        "Network.webSocketCreated" => {
            let url = text(&params["url"]);
            let socket = Address::new(&url.replacen("ws", "http", 1));
            if tab.targets.iter().any(|page| page.is_page && socket.is_same_site(&Address::new(&page.url))) {
                record(&mut tab.blocked, url.to_owned());
            }
        }
        "Network.responseReceived" => {
            let response = LoadedPage::from_response(&params["response"]);
            if is_call && response.status() >= 400 {
                record(
                    &mut tab.complaints,
                    format!("{} answered HTTP {}", response.url(), response.status()),
                );
            } else if let Some(page) = tab.page(frame).filter(|_| is_document && response.status() != 204) {
                page.document = Some(response);
            }
        }
        "Network.loadingFinished" | "Network.loadingFailed" => {
            finish(tab, request, text(&params["errorText"]))
        }
        _ => {}
    }
}

fn finish(tab: &mut TabState, request: &str, error: &str) {
    tab.activity += u64::from(tab.in_flight.remove(request).is_some());
    let page = tab.targets.iter_mut().find(|target| target.navigation.as_deref() == Some(request));
    if let Some(page) = page.filter(|_| is_failure(error)) {
        (page.failure, page.document) = (Some(error.to_owned()), None);
    }
}

/// An aborted navigation leaves the old page in place, and an error status with no body is still an answer.
pub(super) fn is_failure(error: &str) -> bool {
    !matches!(error, "" | "net::ERR_ABORTED" | "net::ERR_HTTP_RESPONSE_CODE_FAILURE")
}
