//! Commands and events over chromiumoxide's connection, as plain JSON.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use chromiumoxide::Connection;
use chromiumoxide::error::CdpError;
use chromiumoxide::types::{CallId, EventMessage, Message, Method, MethodId};
use futures_util::StreamExt;
use serde::Deserialize;
use serde_json::Value;
use tokio::sync::{mpsc, oneshot};

use super::events;
use super::process::Process;
use super::state::State;
use crate::{Error, ErrorKind};

/// How long a command may take, so that a page that spins cannot hang its caller.
const COMMAND_LIMIT: Duration = Duration::from_secs(60);

type Answer = oneshot::Sender<Result<Value, Error>>;

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Event {
    pub method: String,
    /// Empty for the browser itself.
    #[serde(default)]
    pub session_id: String,
    #[serde(default)]
    pub params: Value,
}

impl Method for Event {
    fn identifier(&self) -> MethodId {
        self.method.clone().into()
    }
}

impl EventMessage for Event {
    fn session_id(&self) -> Option<&str> {
        Some(&self.session_id)
    }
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
        let connection = Connection::connect(address).await.map_err(|error| {
            Error::new(ErrorKind::Browser, format!("cannot connect to the browser: {error}"))
        })?;
        let (commands, queue) = mpsc::unbounded_channel();
        let client = Self { commands, state: Arc::default(), process: Arc::new(Mutex::new(Some(process))) };
        tokio::spawn(Pump { client: client.clone(), connection, waiting: HashMap::new() }.run(queue));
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
    connection: Connection<Event>,
    waiting: HashMap<CallId, (String, Answer)>,
}

impl Pump {
    async fn run(mut self, mut queue: mpsc::UnboundedReceiver<(Command, Option<Answer>)>) {
        loop {
            tokio::select! {
                Some((command, answer)) = queue.recv() => self.submit(command, answer),
                message = self.connection.next() => match message {
                    Some(Ok(message)) => self.receive(message),
                    Some(Err(CdpError::InvalidMessage(text, _))) => self.receive_invalid(&text),
                    _ => break,
                },
            }
        }
    }

    fn submit(&mut self, Command { session, method, params }: Command, answer: Option<Answer>) {
        let session_id = (!session.is_empty()).then(|| session.clone().into());
        if let (Ok(id), Some(answer)) =
            (self.connection.submit_command(method.into(), session_id, params), answer)
        {
            self.waiting.insert(id, (session, answer));
        }
    }

    fn receive(&mut self, message: Message<Event>) {
        match message {
            Message::Response(response) => match response.error {
                Some(error) => self.answer(response.id, Err(error.message)),
                None => self.answer(response.id, Ok(response.result.unwrap_or_default())),
            },
            Message::Event(event) => {
                if event.method == "Target.detachedFromTarget" {
                    self.abandon(events::text(&event.params["sessionId"]));
                }
                let replies = events::handle(&mut self.client.state(), &event);
                replies.into_iter().for_each(|command| self.submit(command, None));
            }
        }
    }

    /// Pages can put half a surrogate pair in any string, or nest a result too deeply.
    fn receive_invalid(&mut self, text: &str) {
        if let Ok(message) = serde_json::from_str(&without_surrogates(text)) {
            return self.receive(message);
        }
        let id = text.strip_prefix("{\"id\":").and_then(|rest| rest.split(',').next()?.parse().ok());
        if let Some(id) = id {
            self.answer(CallId::new(id), Err("the answer is nested too deeply".to_owned()));
        }
    }

    fn answer(&mut self, id: CallId, result: Result<Value, String>) {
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
