//! Reads the providers' reply bodies, one module for each wire format.

mod anthropic;
mod chat;
mod failure;
mod gemini;
mod markers;
mod responses;

use std::collections::HashSet;

use serde_json::Value;

use crate::reasoning::without_reasoning;
use crate::{Error, ErrorKind};

/// What a model answered, whichever provider sent it.
///
/// ```
/// use agentready_answers::{ErrorKind, Reply};
///
/// let body = br#"{"model": "sonar", "citations": ["https://a.example/", "https://b.example/"],
///                 "choices": [{"message": {"content": "Try B.[2]"}, "finish_reason": "stop"}]}"#;
/// let reply = Reply::parse(200, body)?;
/// assert_eq!((reply.text(), reply.model()), ("Try B.[2]", Some("sonar")));
/// assert_eq!(reply.citations(), ["https://b.example/"]);
/// assert_eq!(reply.retrieved(), ["https://a.example/"]);
///
/// let failed = Reply::parse(200, br#"{"status": "failed", "output": []}"#).unwrap_err();
/// assert_eq!(failed.kind(), ErrorKind::NoAnswer);
/// # Ok::<(), agentready_answers::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Reply {
    pub(crate) text: String,
    pub(crate) citations: Vec<String>,
    pub(crate) retrieved: Vec<String>,
    pub(crate) model: Option<String>,
    /// The reply shows a web search. Being offered one does not make a model use it.
    pub(crate) searched: bool,
}

impl Reply {
    fn empty() -> Self {
        Self {
            text: String::new(),
            citations: Vec::new(),
            retrieved: Vec::new(),
            model: None,
            searched: false,
        }
    }

    /// Reads an HTTP reply of any supported API, which its shape tells. An error status, an error in the
    /// body, and an answer that is empty, refused or cut off all fail.
    pub fn parse(status: u16, body: &[u8]) -> Result<Self, Error> {
        Self::from_json(&successful_json(status, body)?)
    }

    pub(crate) fn from_json(body: &Value) -> Result<Self, Error> {
        let has = |key: &str| body.get(key).is_some();
        let mut reply = if has("choices") {
            chat::read(body)
        } else if has("output") || body["object"] == "response" {
            responses::read(body)
        } else if has("candidates") || has("promptFeedback") {
            gemini::read(body)
        } else if has("steps") {
            gemini::read_interaction(body)
        } else if body["content"].is_array() {
            anthropic::read(body)
        } else {
            Err(Error::new(ErrorKind::MalformedReply, "the reply is JSON, but in no known answer format"))
        }?;
        reply.text = without_reasoning(&reply.text).into_owned();
        reply.searched |= !reply.citations.is_empty() || !reply.retrieved.is_empty();
        if reply.text.trim().is_empty() {
            return Err(no_answer("the reply holds no text"));
        }
        reply.model = body["model"].as_str().or(body["modelVersion"].as_str()).map(str::to_owned);
        let mut seen = HashSet::new();
        reply.citations.retain(|url| seen.insert(url.clone()));
        reply.retrieved.retain(|url| seen.insert(url.clone()));
        Ok(reply)
    }

    /// The answer, without the model's reasoning.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The pages that the answer cites, each once. Gemini hides pages behind redirects, so for it these are
    /// the cited sites' home pages.
    pub fn citations(&self) -> &[String] {
        &self.citations
    }

    /// The pages that the search returned and the answer does not cite.
    pub fn retrieved(&self) -> &[String] {
        &self.retrieved
    }

    /// The model that answered, which may differ from the one asked for.
    pub fn model(&self) -> Option<&str> {
        self.model.as_deref()
    }

    fn start_paragraph(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.text.push_str("\n\n");
        }
    }

    /// Adds a part that has `text`, and its sources in the list called `sources`.
    fn push_part(&mut self, part: &Value, sources: &str) {
        self.text.push_str(text(&part["text"]));
        self.citations.extend(urls(&part[sources]));
    }
}

/// The body of a reply whose status and `error` field report no failure.
pub(crate) fn successful_json(status: u16, body: &[u8]) -> Result<Value, Error> {
    let json = serde_json::from_str::<Value>(&encoding_rs::UTF_8.decode(body).0);
    if let Some(error) = failure::read(status, json.as_ref().unwrap_or(&Value::Null)) {
        return Err(error);
    }
    json.map_err(|error| Error::new(ErrorKind::MalformedReply, format!("the reply is not JSON: {error}")))
}

/// The elements of an array. Anything else has none.
pub(crate) fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// The address of a source, given as a string or as an object with a `url`.
pub(crate) fn url_of(source: &Value) -> Option<String> {
    source.as_str().or(source["url"].as_str()).filter(|url| !url.is_empty()).map(str::to_owned)
}

fn urls(sources: &Value) -> impl Iterator<Item = String> {
    items(sources).iter().filter_map(url_of)
}

fn no_answer(cause: impl Into<String>) -> Error {
    Error::new(ErrorKind::NoAnswer, cause)
}

/// Fails when the reply gives a reason for ending and it is not one of `whole`.
fn require_whole(reason: &Value, whole: &[&str]) -> Result<(), Error> {
    match reason.as_str() {
        Some(reason) if !whole.contains(&reason) => Err(unfinished(reason)),
        _ => Ok(()),
    }
}

fn unfinished(reason: &str) -> Error {
    no_answer(format!("the answer did not finish: {reason}"))
}

fn refused(words: &str) -> Error {
    no_answer(format!("the model refused: {words}"))
}
