//! The verdict on a `User-Agent` header, and its reason in words.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;

use agentready_signatures::Verification;
use serde::{Deserialize, Serialize};

use super::words::BROWSER_PARTS;
use crate::{Bot, Purpose};

const MAX_NAME_BYTES: usize = 48;

/// The three kinds of client.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum AgentClass {
    /// A bot in the classifier's table.
    NamedBot,
    /// Any other bot, script or tool, and a client that sends no agent.
    Automation,
    /// A browser, or an app that a person uses.
    Browser,
}

/// The rule that decided. Ranges are parts of the agent.
#[derive(Clone, Debug)]
pub(super) enum Why {
    Empty,
    Cdn,
    Named(usize),
    Word(Range<usize>),
    Contact,
    Announced(Range<usize>),
    NoBrowserShape,
    BrowserShape,
}

/// What a `User-Agent` header claims. It serialises as `agentready bot --format json`.
///
/// ```
/// use agentready_logs::{AgentClass, Classifier};
///
/// let classifier = Classifier::new();
/// let agent = classifier.agent("Mozilla/5.0 (compatible; AhrefsBot/7.0; +http://ahrefs.com/robot/)");
/// assert_eq!((agent.class(), agent.bot()), (AgentClass::Automation, None));
/// assert_eq!(agent.reason(), r#"the agent contains "AhrefsBot", which marks automation"#);
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Agent {
    /// The version of the JSON form.
    schema_version: u32,
    class: AgentClass,
    /// The bot's name, company and purpose are null unless the class is `named_bot`.
    name: Option<String>,
    company: Option<String>,
    purpose: Option<Purpose>,
    /// Why, for a person.
    reason: Cow<'static, str>,
    /// Only for a whole request, as `bot --request` reads one.
    #[serde(skip_serializing_if = "Option::is_none")]
    signature: Option<Verification>,
    #[serde(skip)]
    bot: OnceLock<Option<Bot>>,
}

impl Agent {
    pub(super) fn new(bot: Option<&Bot>, why: &Why, text: &[u8]) -> Self {
        let class = match why {
            Why::Named(_) => AgentClass::NamedBot,
            Why::BrowserShape => AgentClass::Browser,
            _ => AgentClass::Automation,
        };
        let reason = match why {
            Why::Empty => "there is no agent, and every browser sends one".into(),
            Why::Cdn => "a CDN replaced the client's agent with its own".into(),
            Why::Named(_) => {
                format!("the agent names {} as a word of its own", bot.map_or("", Bot::name)).into()
            }
            Why::Word(at) => {
                format!("the agent contains {:?}, which marks automation", word_at(text, at)).into()
            }
            Why::Contact => "the agent gives a web or mail address, as bots do and browsers do not".into(),
            Why::Announced(at) => {
                format!("the agent announces {:?} where browsers put nothing", word_at(text, at)).into()
            }
            Why::NoBrowserShape => {
                "the agent names no platform and browser engine, as browsers and apps do".into()
            }
            Why::BrowserShape => {
                "the agent is shaped like a browser's or an app's, and shows no automation".into()
            }
        };
        let (name, company) = bot.map(|bot| (bot.name().to_owned(), bot.company().to_owned())).unzip();
        let purpose = bot.map(Bot::purpose);
        Self {
            schema_version: 1,
            class,
            name,
            company,
            purpose,
            reason,
            signature: None,
            bot: bot.cloned().into(),
        }
    }

    /// Adds what checking the request's Web Bot Auth signature found.
    pub fn with_signature(self, signature: Verification) -> Self {
        Self { signature: Some(signature), ..self }
    }

    /// What [`with_signature`](Self::with_signature) added.
    pub fn signature(&self) -> Option<&Verification> {
        self.signature.as_ref()
    }

    /// The kind of client.
    pub fn class(&self) -> AgentClass {
        self.class
    }

    /// The bot that it names. That is a claim until [`Ranges`](crate::Ranges) bear it out.
    pub fn bot(&self) -> Option<&Bot> {
        // An agent that was read from JSON makes its bot again.
        let rebuilt = || Some(Bot::new(self.name.clone()?, self.company.clone()?, self.purpose?));
        self.bot.get_or_init(rebuilt).as_ref()
    }

    /// Why, for a person. The wording may change.
    pub fn reason(&self) -> &str {
        &self.reason
    }
}

pub(super) fn is_name_byte(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_')
}

/// The range, widened to whole words.
pub(super) fn widen(text: &[u8], at: &Range<usize>) -> Range<usize> {
    let before = text[..at.start].iter().rev().take_while(|byte| is_name_byte(byte)).count();
    at.start - before..at.end + text[at.end..].iter().take_while(|byte| is_name_byte(byte)).count()
}

fn word_at<'a>(text: &'a [u8], at: &Range<usize>) -> Cow<'a, str> {
    let word = &text[widen(text, at)];
    String::from_utf8_lossy(&word[..word.len().min(MAX_NAME_BYTES)])
}

/// One word to group an agent's requests by. A whole agent could hold a visitor's address.
pub(super) fn automation_name(text: &[u8], why: &Why) -> Box<str> {
    let is_telling = |word: &&[u8]| {
        word.iter().filter(|byte| byte.is_ascii_alphabetic()).count() > 1
            && !BROWSER_PARTS.iter().any(|part| part.as_bytes().eq_ignore_ascii_case(word))
    };
    let is_in_url = |at: &Range<usize>| {
        let token = text[..at.start].rsplit(|byte| b" ;(".contains(byte)).next().unwrap_or_default();
        token.contains(&b':') || token.contains(&b'@')
    };
    let marked = match why {
        Why::Word(at) | Why::Announced(at) if !is_in_url(at) => {
            text[widen(text, at)].split(|byte| *byte == b'/').find(is_telling)
        }
        _ => None,
    };
    let announced = crate::text::find(text, b"compatible; ").map_or(text, |at| &text[at..]);
    let first_word = || {
        let products =
            [announced, text].into_iter().flat_map(|text| text.split(|byte| b" ;(),".contains(byte)));
        products
            .filter_map(|product| product.split(|byte| !is_name_byte(byte)).find(|word| !word.is_empty()))
            .find(is_telling)
    };
    // "Sogou web spider" is better known by its first word than by "spider".
    let is_name = |word: &&[u8]| {
        !["bot", "robot", "spider", "crawler"].iter().any(|bare| bare.as_bytes().eq_ignore_ascii_case(word))
    };
    // So is "Acme/1.0 (site check)", whose comment is a description.
    let is_description = |word: &&[u8]| {
        let (product, comment) = crate::text::split_at_first(text, b'(');
        word.iter().all(u8::is_ascii_lowercase)
            && crate::text::from_part(comment, word).is_some()
            && product.split(|byte| !is_name_byte(byte)).next().is_some_and(|first| is_telling(&first))
    };
    let name = marked
        .filter(|word| is_name(word) && !is_description(word))
        .or_else(first_word)
        .unwrap_or(b"(incomplete browser agent)");
    String::from_utf8_lossy(&name[..name.len().min(MAX_NAME_BYTES)]).into()
}
