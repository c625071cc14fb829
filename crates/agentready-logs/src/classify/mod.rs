//! Judges one request: who sent it, what it asked for, and who referred it.

mod agent;
mod assistants;
mod config;
mod more_bots;
mod named;
mod path;
mod path_tables;
mod referral;
mod session;
mod shape;
mod signs;
mod words;

pub use agent::{Agent, AgentClass};
pub use path::PathKind;
pub(crate) use path::page_path;
pub use referral::Assistant;
pub(crate) use referral::{Referer, by_utm_source};
pub(crate) use session::without_session;

use self::agent::Why;
use self::named::BotNames;
use self::referral::Via;
use crate::{Bot, Request, text};

/// How much of an agent is looked at. The longest real ones, from apps, are about half of this.
const MAX_AGENT_BYTES: usize = 2048;

/// The bots and assistants to recognise. Make one and share it.
///
/// ```
/// use agentready_logs::{AgentClass, Assistant, Bot, Classifier, PathKind, Purpose, Request};
///
/// let classifier = Classifier::new()
///     .with_bot(Bot::new("AcmeBot", "Acme", Purpose::Training))
///     .with_assistant(Assistant::new("Acme Chat", "Acme").with_host("chat.acme.example").with_utm_source("acme"));
/// assert_eq!(classifier.bots().len(), 27);
/// assert_eq!(classifier.agent("AcmeBot/2.0").bot().map(Bot::company), Some("Acme"));
///
/// let request = Request::new("GET", "/tea?utm_source=acme")
///     .with_user_agent("Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0");
/// let visit = classifier.classify(&request);
/// assert_eq!((visit.agent().class(), visit.path_kind()), (AgentClass::Browser, PathKind::Page));
/// assert!(visit.is_human_page_view() && !visit.is_ai_request());
/// assert_eq!(visit.referral().map(Assistant::name), classifier.assistants().last().map(Assistant::name));
/// assert!(visit.reason().contains("utm_source names Acme Chat"));
/// ```
#[derive(Clone, Debug)]
pub struct Classifier {
    bots: Vec<Bot>,
    names: BotNames,
    assistants: Vec<Assistant>,
}

impl Default for Classifier {
    fn default() -> Self {
        Self {
            bots: Bot::all().to_vec(),
            names: BotNames::new(Bot::all()),
            assistants: assistants::built_in(),
        }
    }
}

impl Classifier {
    /// The 26 published bots and the built-in assistants.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a bot, or replaces the one of that name.
    pub fn with_bot(self, bot: Bot) -> Self {
        self.with_bots([bot])
    }

    /// Adds the built-in table of further AI bots, whose purposes are less certain. Bots already here stay as they are.
    pub fn with_more_bots(self) -> Self {
        let more: Vec<_> = more_bots::all().filter(|bot| self.position(bot.name()).is_none()).collect();
        self.with_bots(more)
    }

    /// Adds an assistant. One of a known name gains its hosts and `utm_source` values.
    pub fn with_assistant(mut self, assistant: Assistant) -> Self {
        match self.assistants.iter_mut().find(|known| known.name().eq_ignore_ascii_case(assistant.name())) {
            Some(known) => known.absorb(assistant),
            None => self.assistants.push(assistant),
        }
        self
    }

    /// The bots that it knows.
    pub fn bots(&self) -> &[Bot] {
        &self.bots
    }

    /// The assistants that it knows.
    pub fn assistants(&self) -> &[Assistant] {
        &self.assistants
    }

    /// Judges a `User-Agent` header.
    pub fn agent(&self, user_agent: &str) -> Agent {
        self.agent_of_bytes(user_agent.as_bytes())
    }

    /// Judges a request.
    pub fn classify(&self, request: &Request<'_>) -> Classification {
        let (agent, path_kind) =
            (self.agent_of_bytes(request.agent.bytes()), PathKind::of_bytes(&request.target));
        let mut classification = Classification { agent, path_kind, referral: None };
        if classification.is_human_page_view() && request.is_arrival() {
            classification.referral =
                referral::find(&self.assistants, request).map(|(at, via)| (self.assistants[at].clone(), via));
        }
        classification
    }

    fn with_bots(mut self, bots: impl IntoIterator<Item = Bot>) -> Self {
        for bot in bots {
            match self.position(bot.name()) {
                Some(at) => self.bots[at] = bot,
                None => self.bots.push(bot),
            }
        }
        Self { names: BotNames::new(&self.bots), ..self }
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.bots.iter().position(|bot| bot.name().eq_ignore_ascii_case(name))
    }

    fn agent_of_bytes(&self, agent: &[u8]) -> Agent {
        let why = self.why(agent);
        let bot = if let Why::Named(at) = why { self.bots.get(at) } else { None };
        Agent::new(bot, &why, trimmed(agent))
    }

    fn why(&self, agent: &[u8]) -> Why {
        let agent = trimmed(agent);
        if text::is_absent(agent) {
            return Why::Empty;
        }
        let mut lower = agent.to_ascii_lowercase();
        if !lower.contains(&b' ') {
            // As copied from an IIS log.
            lower.iter_mut().filter(|byte| **byte == b'+').for_each(|byte| *byte = b' ');
        }
        if lower == b"amazon cloudfront" {
            return Why::Cdn;
        }
        self.names
            .find(&lower)
            .map(Why::Named)
            .or_else(|| signs::automation(&lower))
            .unwrap_or(Why::BrowserShape)
    }

    /// `note_name` is told the name of automation, and returns the number to know it by.
    pub(crate) fn verdict(&self, agent: &[u8], note_name: impl FnOnce(&str) -> u32) -> Verdict {
        match self.why(agent) {
            Why::Empty => Verdict::Empty,
            Why::Cdn => Verdict::Cdn,
            Why::Named(at) => Verdict::Bot(at as u32),
            Why::BrowserShape => Verdict::Browser,
            why => Verdict::Automation(note_name(&agent::automation_name(trimmed(agent), &why))),
        }
    }
}

fn trimmed(agent: &[u8]) -> &[u8] {
    agent[..agent.len().min(MAX_AGENT_BYTES)].trim_ascii()
}

/// What counting needs to know of an agent.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Verdict {
    Empty,
    Cdn,
    Browser,
    /// Its position in the classifier's table.
    Bot(u32),
    Automation(u32),
}

/// What a [`Classifier`] makes of one request.
#[derive(Clone, Debug)]
pub struct Classification {
    agent: Agent,
    path_kind: PathKind,
    referral: Option<(Assistant, Via)>,
}

impl Classification {
    /// Who sent it.
    pub fn agent(&self) -> &Agent {
        &self.agent
    }

    /// What it asked for.
    pub fn path_kind(&self) -> PathKind {
        self.path_kind
    }

    /// Whether a training, AI search or user-fetch bot sent it.
    pub fn is_ai_request(&self) -> bool {
        self.agent.bot().is_some_and(|bot| bot.purpose().is_ai())
    }

    /// Whether a browser asked for a page.
    pub fn is_human_page_view(&self) -> bool {
        self.agent.class() == AgentClass::Browser && self.path_kind == PathKind::Page
    }

    /// The assistant that sent the visitor. Only a human page view has one, and no redirect, HEAD or OPTIONS.
    pub fn referral(&self) -> Option<&Assistant> {
        self.referral.as_ref().map(|(assistant, _)| assistant)
    }

    /// Why, for a person. The wording may change.
    pub fn reason(&self) -> String {
        let referral = match &self.referral {
            Some((assistant, Via::Referer)) => format!("; the Referer is a host of {}", assistant.name()),
            Some((assistant, Via::UtmSource)) => {
                format!("; there is no Referer, and utm_source names {}", assistant.name())
            }
            None => String::new(),
        };
        format!("{}; {}{referral}", self.agent.reason(), self.path_kind.reason())
    }
}
