//! Calls a provider over HTTP.

mod request;
mod retry;

use std::fmt;
use std::time::Duration;

use reqwest::header::{HeaderMap, HeaderValue};
use serde_json::{Value, json};
use url::{Host, Url};

use self::request::Prompt;
use self::retry::Received;
use crate::config::country_code;
use crate::reply::{items, successful_json};
use crate::{Api, Error, ErrorKind, Provider, Reply};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(180);
const CONNECT_TIMEOUT: Duration = Duration::from_secs(15);
const MAX_REPLY_BYTES: usize = 16 << 20;
const MAX_ERROR_CHARS: usize = 500;
/// How often an Anthropic turn that pauses in a long search is continued.
const MAX_CONTINUATIONS: usize = 4;
/// A shorter key is a local server's placeholder, and may well be a word that an answer uses.
const SHORTEST_SECRET: usize = 12;

/// A connection to one [`Provider`]. Its calls need a Tokio runtime, and clones share connections.
///
/// ```no_run
/// use std::time::Duration;
/// use agentready_answers::{Api, Client, Provider};
///
/// # async fn demo() -> Result<(), agentready_answers::Error> {
/// let local = Provider::new(Api::Compatible).with_base_url("http://localhost:11434").with_model("llama3.2");
/// let client = Client::from_env(&local)?.with_timeout(Duration::from_secs(60)).with_retries(1);
/// println!("{}", client.complete("Answer in one word.", "What colour is matcha?", 200).await?);
/// # Ok(())
/// # }
/// ```
#[derive(Clone)]
pub struct Client {
    provider: Provider,
    url: Url,
    http: reqwest::Client,
    key: Option<String>,
    pub(crate) country: Option<String>,
    timeout: Duration,
    retries: u32,
}

impl Client {
    /// A client with the key from the provider's environment variable. Fails with
    /// [`ErrorKind::MissingKey`] when the provider has such a variable and it is unset or empty.
    pub fn from_env(provider: &Provider) -> Result<Self, Error> {
        let variables = &provider.key_variables;
        let key =
            variables.iter().filter_map(|name| std::env::var(name).ok()).find(|key| !key.trim().is_empty());
        if key.is_none() && !variables.is_empty() {
            let message = format!("{} has no key: set {}", provider.name(), variables.join(" or "));
            return Err(Error::new(ErrorKind::MissingKey, message));
        }
        Self::new(provider, key.as_deref())
    }

    /// A client that sends `key`, or no key.
    pub fn new(provider: &Provider, key: Option<&str>) -> Result<Self, Error> {
        let url = provider.url()?;
        let key = key.map(str::trim).filter(|key| !key.is_empty());
        let builder = reqwest::Client::builder()
            .user_agent(concat!("agentready/", env!("CARGO_PKG_VERSION")))
            .default_headers(headers(provider, key)?)
            // A redirect would carry the key to a host that the user did not name.
            .redirect(reqwest::redirect::Policy::none())
            .connect_timeout(CONNECT_TIMEOUT);
        let http =
            if is_loopback(&url) { builder.no_proxy() } else { builder }.build().map_err(network_error)?;
        let (key, retries) = (key.map(str::to_owned), retry::default_retries(provider.api()));
        Ok(Self {
            provider: provider.clone(),
            url,
            http,
            key,
            country: None,
            timeout: DEFAULT_TIMEOUT,
            retries,
        })
    }

    /// The time allowed for each request of [`ask`](Self::ask), and for the whole of
    /// [`complete`](Self::complete). It starts at 180 seconds.
    pub fn with_timeout(mut self, timeout: Duration) -> Self {
        self.timeout = timeout;
        self
    }

    /// How often a passing failure is tried again. It starts at the provider's habit: 4 for Gemini, else 2.
    pub fn with_retries(mut self, retries: u32) -> Self {
        self.retries = retries;
        self
    }

    /// The two-letter code of the country that [`ask`](Self::ask) searches from.
    pub fn with_country(mut self, code: &str) -> Result<Self, Error> {
        self.country = Some(country_code(code)?);
        Ok(self)
    }

    /// The provider that it calls.
    pub fn provider(&self) -> &Provider {
        &self.provider
    }

    /// Text in, text out, without search. `max_tokens` includes a model's reasoning, and an answer that
    /// it cuts off fails with [`ErrorKind::NoAnswer`].
    pub async fn complete(&self, system: &str, user: &str, max_tokens: u32) -> Result<String, Error> {
        let system = Some(system).filter(|system| !system.is_empty());
        let prompt = Prompt { system, user, max_tokens: Some(max_tokens), ..Prompt::default() };
        let reply = tokio::time::timeout(self.timeout, self.send(&prompt)).await;
        Ok(reply.map_err(|_| self.timed_out())??.text)
    }

    /// Asks as a shopper would, with web search if the provider has it on.
    pub async fn ask(&self, question: &str) -> Result<Reply, Error> {
        let country = self.country.as_deref();
        self.send(&Prompt { user: question, search: self.provider.searches(), country, ..Prompt::default() })
            .await
    }

    /// Providers quote a bad key back, so whatever leaves the client is cleared of it.
    async fn send(&self, prompt: &Prompt<'_>) -> Result<Reply, Error> {
        let hide = |text: &str, shortest: usize| match &self.key {
            Some(key) if key.len() >= shortest => text.replace(key, "[key]"),
            _ => text.to_owned(),
        };
        match self.converse(request::body(&self.provider, prompt)).await {
            Ok(reply) => Ok(Reply { text: hide(&reply.text, SHORTEST_SECRET), ..reply }),
            Err(error) => {
                let message: String = hide(&error.to_string(), 4).chars().take(MAX_ERROR_CHARS).collect();
                Err(Error::new(error.kind(), message))
            }
        }
    }

    async fn converse(&self, mut request: Value) -> Result<Reply, Error> {
        let mut reply = self.post(&request).await?;
        for _ in 0..MAX_CONTINUATIONS {
            if reply["stop_reason"] != "pause_turn" {
                break;
            }
            let so_far = items(&reply["content"]).to_vec();
            request["messages"] = json!([request["messages"][0], {"role": "assistant", "content": so_far}]);
            reply = self.post(&request).await?;
            if let Some(content) = reply.get_mut("content").and_then(Value::as_array_mut) {
                content.splice(0..0, so_far);
            }
        }
        Reply::from_json(&reply)
    }

    async fn post(&self, request: &Value) -> Result<Value, Error> {
        let api = self.provider.api();
        let mut retry = 0;
        loop {
            let attempt = tokio::time::timeout(self.timeout, self.exchange(request)).await;
            let (wait, error) = match attempt.unwrap_or_else(|_| Err(self.timed_out())) {
                Ok(received) => match successful_json(received.status, &received.body) {
                    Ok(reply) => return Ok(reply),
                    Err(error) => (received.wait(api, error.kind(), retry), error),
                },
                Err(error) if error.kind() == ErrorKind::MalformedReply => return Err(error),
                Err(error) => (Some(retry::backoff(api, retry)), error),
            };
            tokio::time::sleep(wait.filter(|_| retry < self.retries).ok_or(error)?).await;
            retry += 1;
        }
    }

    async fn exchange(&self, request: &Value) -> Result<Received, Error> {
        let mut response =
            self.http.post(self.url.clone()).json(request).send().await.map_err(network_error)?;
        let mut body = Vec::new();
        while let Some(chunk) = response.chunk().await.map_err(network_error)? {
            if body.len() + chunk.len() > MAX_REPLY_BYTES {
                let message = format!("the reply is larger than {} MiB", MAX_REPLY_BYTES >> 20);
                return Err(Error::new(ErrorKind::MalformedReply, message));
            }
            body.extend_from_slice(&chunk);
        }
        Ok(Received { status: response.status().as_u16(), headers: response.headers().clone(), body })
    }

    fn timed_out(&self) -> Error {
        Error::new(ErrorKind::Timeout, format!("no reply within {:?}", self.timeout))
    }
}

impl fmt::Debug for Client {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Client").field("provider", &self.provider).finish_non_exhaustive()
    }
}

fn headers(provider: &Provider, key: Option<&str>) -> Result<HeaderMap, Error> {
    let mut headers = HeaderMap::new();
    let (name, prefix) = match provider.api() {
        Api::Gemini => ("x-goog-api-key", ""),
        Api::Anthropic => {
            // The version that the recorded replies follow.
            headers.insert("anthropic-version", HeaderValue::from_static("2023-06-01"));
            ("x-api-key", "")
        }
        _ => ("authorization", "Bearer "),
    };
    if let Some(key) = key {
        let mut value = HeaderValue::from_str(&format!("{prefix}{key}")).map_err(|_| {
            Error::config(format!("the key of {} holds a character that no key has", provider.name()))
        })?;
        value.set_sensitive(true);
        headers.insert(name, value);
    }
    Ok(headers)
}

fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        host => host == Some(Host::Domain("localhost")),
    }
}

fn network_error(error: reqwest::Error) -> Error {
    let error = error.without_url();
    let causes = std::iter::successors(Some(&error as &dyn std::error::Error), |cause| cause.source());
    let root = causes.last().map(ToString::to_string).unwrap_or_default();
    Error::new(ErrorKind::Network, format!("the connection failed: {root}"))
}
