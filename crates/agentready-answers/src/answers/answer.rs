use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value};

use crate::reply::{items, url_of};
use crate::{Error, ErrorKind, Reply};

const SCHEMA_VERSION: u64 = 1;

/// One provider's answer to one question, or its failure to give one. It serialises as a line of an
/// answers file, which [`Answers::parse`](crate::Answers::parse) reads.
///
/// ```
/// use agentready_answers::{Answer, Reply};
///
/// let answer = Answer::new("openai", "Where to buy tea?", "At Fernwood.")
///     .with_citations(["https://fernwood.example/"])
///     .with_run("2026-12-01");
/// assert_eq!((answer.provider(), answer.question()), ("openai", "Where to buy tea?"));
/// assert_eq!((answer.is_ok(), answer.text(), answer.run()), (true, "At Fernwood.", Some("2026-12-01")));
/// assert_eq!(answer.citations(), ["https://fernwood.example/"]);
///
/// let reply = Reply::parse(200, br#"{"choices": [{"message": {"content": "Anywhere."}}]}"#)?;
/// assert_eq!(Answer::from_reply("local", "Where?", reply).with_search(false).text(), "Anywhere.");
/// assert_eq!(Answer::failed("gemini", "Where?", "HTTP 503").error(), Some("HTTP 503"));
/// # Ok::<(), agentready_answers::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Answer {
    /// A line without it is read as version 1.
    #[cfg_attr(feature = "schemars", schemars(default))]
    schema_version: u64,
    provider: String,
    question: String,
    status: Status,
    text: String,
    citations: Vec<String>,
    /// Pages that the search returned and the answer does not cite.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) retrieved: Vec<String>,
    /// The name of the run that it belongs to.
    #[serde(skip_serializing_if = "Option::is_none")]
    run: Option<String>,
    /// Which repeat of the question this is, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) sample: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) model: Option<String>,
    /// What the run asked for, which may differ from the model that answered and whether it searched.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) asked: Option<Asked>,
    /// Whether the model searched the web.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) search: Option<bool>,
    /// An RFC 3339 time.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) answered_at: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    /// The provider served this failed call and may have charged for it, so a resumed run leaves it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) served: bool,
}

/// The settings of a call. When they change, a run asks again.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(inline))]
pub(crate) struct Asked {
    pub model: String,
    pub search: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(inline))]
#[serde(rename_all = "lowercase")]
enum Status {
    Ok,
    Failed,
}

impl Answer {
    /// A successful answer.
    pub fn new(provider: &str, question: &str, text: &str) -> Self {
        Self {
            schema_version: SCHEMA_VERSION,
            provider: provider.trim().to_lowercase(),
            question: question.trim().to_owned(),
            status: Status::Ok,
            text: text.to_owned(),
            citations: Vec::new(),
            retrieved: Vec::new(),
            run: None,
            sample: None,
            model: None,
            asked: None,
            search: None,
            answered_at: None,
            error: None,
            served: false,
        }
    }

    /// A successful answer with a reply's text, sources and model, and whether it searched.
    pub fn from_reply(provider: &str, question: &str, reply: Reply) -> Self {
        let Reply { text, citations, retrieved, model, searched } = reply;
        Self {
            text,
            citations,
            retrieved,
            model,
            search: Some(searched),
            ..Self::new(provider, question, "")
        }
    }

    /// A question that got no answer. It is counted, and enters no rate.
    pub fn failed(provider: &str, question: &str, error: &str) -> Self {
        Self { status: Status::Failed, error: Some(error.to_owned()), ..Self::new(provider, question, "") }
    }

    /// The URLs that the answer cites.
    pub fn with_citations(mut self, urls: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.citations = urls.into_iter().map(Into::into).collect();
        self
    }

    /// The run that it belongs to. A report shows the trend across runs.
    pub fn with_run(mut self, run: &str) -> Self {
        self.run = Some(run.trim().to_owned());
        self
    }

    /// Whether the model searched the web. A report says how many answers did not.
    pub fn with_search(mut self, search: bool) -> Self {
        self.search = Some(search);
        self
    }

    /// Who was asked, in lower case.
    pub fn provider(&self) -> &str {
        &self.provider
    }

    /// What was asked.
    pub fn question(&self) -> &str {
        &self.question
    }

    /// Whether an answer came.
    pub fn is_ok(&self) -> bool {
        self.status == Status::Ok
    }

    /// What the model said.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The URLs that it cites.
    pub fn citations(&self) -> &[String] {
        &self.citations
    }

    /// The run that it belongs to.
    pub fn run(&self) -> Option<&str> {
        self.run.as_deref()
    }

    /// Why no answer came, where that is known.
    pub fn error(&self) -> Option<&str> {
        self.error.as_deref()
    }

    pub(super) fn topic(&self) -> super::Topic {
        (self.run.clone(), self.provider.clone(), self.question.clone())
    }

    /// Equal for two copies of one answer.
    pub(super) fn fingerprint(&self) -> u64 {
        BuildHasherDefault::<DefaultHasher>::default().hash_one(self)
    }

    /// A file numbers the lines that have no sample, so two files may give one answer two numbers.
    pub(super) fn unnumbered_fingerprint(&self) -> u64 {
        Self { sample: None, ..self.clone() }.fingerprint()
    }

    /// Strict about the five fields that decide the rates. Other tools have their own uses for the other
    /// names, so those are taken only where they fit.
    pub(super) fn from_json(value: Value) -> Result<Self, Error> {
        let Value::Object(fields) = value else { return Err(invalid("an answer must be a JSON object")) };
        let line =
            Value::Object(Map::from_iter(fields.into_iter().map(|(key, v)| (key.trim().to_lowercase(), v))));
        check_version(&line["schema_version"])?;
        let optional = |key: &str| line[key].as_str().map(str::to_owned);
        let required = |key: &str| {
            line[key].as_str().ok_or_else(|| invalid(format!("\"{key}\" is missing or is not a string")))
        };
        let mut answer = Self::new(required("provider")?, required("question")?, "");
        (answer.status, answer.text) = match &*required("status")?.trim().to_lowercase() {
            "ok" => (Status::Ok, required("text")?.to_owned()),
            "failed" => (Status::Failed, optional("text").unwrap_or_default()),
            other => return Err(invalid(format!("status \"{other:.40}\" is neither \"ok\" nor \"failed\""))),
        };
        Ok(Self {
            citations: citations(&line["citations"])?,
            retrieved: items(&line["retrieved"]).iter().filter_map(url_of).collect(),
            run: optional("run")
                .map(|run| run.trim().to_owned())
                .or(line["run"].as_u64().map(|n| n.to_string())),
            sample: line["sample"].as_u64().and_then(|sample| sample.try_into().ok()),
            model: optional("model"),
            asked: Asked::deserialize(&line["asked"]).ok(),
            search: line["search"].as_bool(),
            answered_at: optional("answered_at"),
            error: line["error"]["message"].as_str().map(str::to_owned).or_else(|| optional("error")),
            served: line["served"] == true,
            ..answer
        })
    }
}

impl<'de> Deserialize<'de> for Answer {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_json(Value::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}

fn check_version(version: &Value) -> Result<(), Error> {
    match version.as_u64().or_else(|| version.as_str()?.parse().ok()) {
        Some(SCHEMA_VERSION) => Ok(()),
        None if version.is_null() => Ok(()),
        Some(newer) if newer > SCHEMA_VERSION => Err(Error::new(
            ErrorKind::UnsupportedVersion,
            format!(
                "schema_version {newer} is newer than the {SCHEMA_VERSION} that this release reads: upgrade"
            ),
        )),
        _ => Err(invalid("schema_version is not a known version")),
    }
}

fn citations(value: &Value) -> Result<Vec<String>, Error> {
    let listed = match value {
        Value::Null | Value::Array(_) => items(value),
        single => std::slice::from_ref(single),
    };
    let given = listed.iter().filter(|citation| !citation.is_null() && *citation != "");
    given
        .map(|citation| url_of(citation).ok_or_else(|| invalid("\"citations\" must be a list of URLs")))
        .collect()
}

pub(super) fn invalid(cause: impl Into<String>) -> Error {
    Error::new(ErrorKind::InvalidAnswers, cause)
}
