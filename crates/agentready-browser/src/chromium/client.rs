//! The DevTools protocol over a WebSocket: commands out, their answers and events in, as plain JSON.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio::sync::{mpsc, oneshot};
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

use super::events;
use super::process::Process;
use super::state::State;
use crate::{Error, ErrorKind};

/// How long a command may take, so that a page that spins cannot hang its caller.
const COMMAND_LIMIT: Duration = Duration::from_secs(60);

type Answer = oneshot::Sender<Result<Value, Error>>;

#[derive(Debug)]
pub(super) struct Event {
    pub method: String,
    /// Empty for the browser itself.
    pub session_id: String,
    pub params: Value,
}

/// A message from the browser: an answer if it has an `id`, and otherwise an event.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Incoming {
    id: Option<u64>,
    result: Value,
    error: Option<Value>,
    method: String,
    session_id: String,
    params: Value,
}

#[derive(Debug)]
pub(super) struct Command {
    session: String,
    method: String,
    params: Value,
}

impl Command {
    /// A command for a session, or for the browser when `session` is empty.
    pub(super) fn new(session: &str, method: &str, params: Value) -> Self {
        Self { session: session.to_owned(), method: method.to_owned(), params }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Client {
    commands: mpsc::UnboundedSender<(Command, Option<Answer>)>,
    state: Arc<Mutex<State>>,
    process: Arc<Mutex<Option<Process>>>,
}

impl Client {
    pub(super) async fn connect(process: Process, address: &str) -> Result<Self, Error> {
        // The screenshot of a long page comes as one frame of many megabytes.
        let config = WebSocketConfig::default().max_frame_size(None).max_message_size(None);
        let (socket, _) = connect_async_with_config(address, Some(config), true).await.map_err(|error| {
            Error::new(ErrorKind::Browser, format!("cannot connect to the browser: {error}"))
        })?;
        let (commands, queue) = mpsc::unbounded_channel();
        let client = Self { commands, state: Arc::default(), process: Arc::new(Mutex::new(Some(process))) };
        tokio::spawn(Pump { client: client.clone(), socket, last_id: 0, waiting: HashMap::new() }.run(queue));
        Ok(client)
    }

    pub(super) fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Ends the browser, and returns when its processes and its profile are gone.
    pub(super) fn end_process(&self) {
        *self.process.lock().unwrap_or_else(PoisonError::into_inner) = None;
    }

    /// Sends a command and does not wait for its answer.
    pub(super) fn post(&self, command: Command) {
        let _ = self.commands.send((command, None));
    }

    pub(super) async fn call(&self, session: &str, method: &str, params: Value) -> Result<Value, Error> {
        let (sender, answer) = oneshot::channel();
        let _ = self.commands.send((Command::new(session, method, params), Some(sender)));
        match tokio::time::timeout(COMMAND_LIMIT, answer).await {
            Ok(Ok(answer)) => answer.map_err(|error| Error::new(error.kind(), format!("{method}: {error}"))),
            Ok(Err(_)) => Err(Error::new(ErrorKind::Browser, "the browser has closed")),
            Err(_) => Err(Error::new(ErrorKind::Timeout, format!("the browser did not answer {method}"))),
        }
    }
}

struct Pump {
    client: Client,
    socket: WebSocketStream<MaybeTlsStream<TcpStream>>,
    last_id: u64,
    waiting: HashMap<u64, (String, Answer)>,
}

impl Pump {
    async fn run(mut self, mut queue: mpsc::UnboundedReceiver<(Command, Option<Answer>)>) {
        loop {
            tokio::select! {
                Some((command, answer)) = queue.recv() => self.submit(command, answer).await,
                message = self.socket.next() => match message {
                    Some(Ok(Message::Text(text))) => self.receive(&text).await,
                    Some(Ok(_)) => {}
                    Some(Err(_)) | None => break,
                },
            }
        }
    }

    async fn submit(&mut self, Command { session, method, params }: Command, answer: Option<Answer>) {
        self.last_id += 1;
        let mut message = json!({ "id": self.last_id, "method": method, "params": params });
        if !session.is_empty() {
            message["sessionId"] = session.as_str().into();
        }
        if let (Ok(()), Some(answer)) = (self.socket.send(Message::text(message.to_string())).await, answer) {
            self.waiting.insert(self.last_id, (session, answer));
        }
    }

    async fn receive(&mut self, text: &str) {
        // Pages can put half a surrogate pair in any string.
        let parsed = serde_json::from_str(text).or_else(|_| serde_json::from_str(&without_surrogates(text)));
        match parsed {
            Ok(Incoming { id: Some(id), error: Some(error), .. }) => {
                self.answer(id, Err(events::text(&error["message"]).to_owned()));
            }
            Ok(Incoming { id: Some(id), result, .. }) => self.answer(id, Ok(result)),
            Ok(Incoming { method, session_id, params, .. }) => {
                self.react(Event { method, session_id, params }).await;
            }
            Err(_) => {
                let id = text.strip_prefix("{\"id\":").and_then(|rest| rest.split(',').next()?.parse().ok());
                if let Some(id) = id {
                    self.answer(id, Err("the answer is nested too deeply".to_owned()));
                }
            }
        }
    }

    async fn react(&mut self, event: Event) {
        if event.method == "Target.detachedFromTarget" {
            self.abandon(events::text(&event.params["sessionId"]));
        }
        let replies = events::handle(&mut self.client.state(), &event);
        for command in replies {
            self.submit(command, None).await;
        }
    }

    fn answer(&mut self, id: u64, result: Result<Value, String>) {
        if let Some((_, answer)) = self.waiting.remove(&id) {
            let _ = answer.send(result.map_err(|message| Error::new(ErrorKind::Protocol, message)));
        }
    }

    /// A session that has gone answers nothing more.
    fn abandon(&mut self, gone: &str) {
        for (_, (_, answer)) in self.waiting.extract_if(|_, (session, _)| session == gone) {
            let _ = answer.send(Err(Error::new(ErrorKind::Protocol, "the page has closed")));
        }
    }
}

impl Drop for Pump {
    /// The guard lives on this connection, so the browser must not outlast it.
    fn drop(&mut self) {
        self.client.end_process();
    }
}

/// JSON text with U+FFFD in place of every escaped surrogate.
fn without_surrogates(json: &str) -> String {
    let repair = |piece: &str| {
        let mut escapes = piece.split("\\u");
        let start = escapes.next().unwrap_or_default().to_owned();
        escapes.fold(start, |done, escape| match escape.split_at_checked(4) {
            Some((code, rest)) if matches!(u16::from_str_radix(code, 16), Ok(0xd800..=0xdfff)) => {
                done + "\u{fffd}" + rest
            }
            _ => done + "\\u" + escape,
        })
    };
    json.split("\\\\").map(repair).collect::<Vec<_>>().join("\\\\")
}

#[cfg(test)]
mod tests {
    #[test]
    fn half_a_surrogate_pair_is_replaced() {
        let repaired = super::without_surrogates(r#""a\ud83d \u00e9 \\ud83d""#);
        assert_eq!(serde_json::from_str::<String>(&repaired).unwrap(), "a\u{fffd} é \\ud83d");
    }
}
