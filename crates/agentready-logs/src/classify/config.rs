//! A user's own bots and assistants, from TOML.

use serde::Deserialize;

use super::{Assistant, Classifier};
use crate::{Bot, Error, Purpose};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(default, alias = "bot")]
    bots: Vec<BotEntry>,
    #[serde(default, alias = "assistant")]
    assistants: Vec<AssistantEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BotEntry {
    name: String,
    company: Option<String>,
    purpose: Option<Purpose>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct AssistantEntry {
    name: String,
    company: Option<String>,
    #[serde(default)]
    hosts: Vec<String>,
    #[serde(default)]
    utm_sources: Vec<String>,
}

impl Classifier {
    /// Adds and changes bots and assistants. An entry with a known name needs only the fields that change.
    ///
    /// ```
    /// use agentready_logs::{Bot, Classifier, Purpose};
    ///
    /// let classifier = Classifier::new().with_toml(r#"
    ///     [[bots]]
    ///     name = "DuckAssistBot"
    ///     purpose = "user_fetch"
    ///
    ///     [[assistants]]
    ///     name = "Acme Chat"
    ///     company = "Acme"
    ///     hosts = ["chat.acme.example"]
    ///     utm_sources = ["acme"]
    /// "#)?;
    /// assert_eq!(classifier.agent("DuckAssistBot/1.2").bot().map(Bot::purpose), Some(Purpose::UserFetch));
    /// # Ok::<(), agentready_logs::Error>(())
    /// ```
    pub fn with_toml(self, toml: &str) -> Result<Self, Error> {
        let file: File = toml::from_str(toml).map_err(|error| Error::option(error.to_string().trim_end()))?;
        let bots = file.bots.iter().map(|entry| self.bot_of(entry)).collect::<Result<Vec<_>, _>>()?;
        file.assistants.iter().try_fold(self.with_bots(bots), |classifier, entry| {
            let assistant = classifier.assistant_of(entry)?;
            Ok(classifier.with_assistant(assistant))
        })
    }

    fn bot_of(&self, entry: &BotEntry) -> Result<Bot, Error> {
        let name = name(&entry.name)?;
        let known = self.position(name).map(|at| &self.bots[at]);
        let purpose = entry.purpose.or(known.map(Bot::purpose)).ok_or_else(|| {
            Error::option(format!(
                "the new bot {name:?} needs a purpose: training, ai_search, user_fetch or classic_search"
            ))
        })?;
        let company = self.company(entry.company.as_deref().or(known.map(Bot::company)).unwrap_or(name));
        Ok(Bot::new(known.map_or(name, Bot::name), company, purpose))
    }

    fn assistant_of(&self, entry: &AssistantEntry) -> Result<Assistant, Error> {
        let name = name(&entry.name)?;
        let known = self.assistants.iter().find(|known| known.name().eq_ignore_ascii_case(name));
        if known.is_none() && entry.hosts.is_empty() && entry.utm_sources.is_empty() {
            return Err(Error::option(format!("the new assistant {name:?} needs hosts or utm_sources")));
        }
        let company =
            self.company(entry.company.as_deref().or(known.map(Assistant::company)).unwrap_or(name));
        let assistant =
            entry.hosts.iter().map(String::as_str).fold(Assistant::new(name, company), Assistant::with_host);
        Ok(entry.utm_sources.iter().map(String::as_str).fold(assistant, Assistant::with_utm_source))
    }

    /// The company as the tables spell it, so that `openai` does not become a second one.
    fn company<'a>(&'a self, name: &'a str) -> &'a str {
        let mut known =
            self.bots.iter().map(Bot::company).chain(self.assistants.iter().map(Assistant::company));
        known.find(|known| known.eq_ignore_ascii_case(name.trim())).unwrap_or(name.trim())
    }
}

fn name(text: &str) -> Result<&str, Error> {
    Some(text.trim())
        .filter(|name| !name.is_empty())
        .ok_or_else(|| Error::option("an entry has an empty name"))
}
