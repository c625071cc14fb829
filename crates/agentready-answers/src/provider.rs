use std::str::FromStr;

use url::Url;

use crate::Error;

/// The wire format that a provider speaks. It parses from the names in a configuration.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Api {
    /// OpenAI's Responses API: `openai`.
    OpenAi,
    /// Perplexity's Agent API: `perplexity`.
    Perplexity,
    /// Gemini's `generateContent`: `gemini`.
    Gemini,
    /// Anthropic's Messages API: `anthropic`.
    Anthropic,
    /// Chat completions, as Ollama, llama.cpp, OpenRouter and Perplexity's older Sonar API serve them:
    /// `compatible`.
    Compatible,
}

struct Defaults {
    name: &'static str,
    base_url: &'static str,
    model: &'static str,
    key_variables: &'static [&'static str],
}

impl Api {
    const ALL: [Self; 5] = [Self::OpenAi, Self::Perplexity, Self::Gemini, Self::Anthropic, Self::Compatible];

    fn defaults(self) -> Defaults {
        let (name, base_url, model, key_variables): (_, _, _, &[&str]) = match self {
            Self::OpenAi => ("openai", "https://api.openai.com/v1", "gpt-5.6", &["OPENAI_API_KEY"]),
            Self::Perplexity => {
                ("perplexity", "https://api.perplexity.ai", "perplexity/sonar", &["PERPLEXITY_API_KEY"])
            }
            Self::Gemini => (
                "gemini",
                "https://generativelanguage.googleapis.com",
                "gemini-3.5-flash",
                &["GEMINI_API_KEY", "GOOGLE_API_KEY"],
            ),
            Self::Anthropic => {
                ("anthropic", "https://api.anthropic.com", "claude-sonnet-5-5", &["ANTHROPIC_API_KEY"])
            }
            Self::Compatible => ("compatible", "", "", &[]),
        };
        Defaults { name, base_url, model, key_variables }
    }
}

impl FromStr for Api {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let lower = name.trim().to_lowercase().replace('_', "-");
        let wanted = if lower == "openai-compatible" { "compatible" } else { &lower };
        Self::ALL.into_iter().find(|api| api.defaults().name == wanted).ok_or_else(|| {
            let known = Self::ALL.map(|api| api.defaults().name).join(", ");
            Error::config(format!("unknown API \"{name}\": choose from {known}"))
        })
    }
}

/// Where and how to reach one model. It holds the name of the key's variable, never the key.
///
/// ```
/// use agentready_answers::{Api, Provider};
///
/// let local = Provider::new("compatible".parse()?)
///     .with_name("ollama")
///     .with_base_url("http://localhost:11434")
///     .with_model("llama3.2");
/// assert_eq!(local.endpoint()?, "http://localhost:11434/v1/chat/completions");
/// assert_eq!((local.name(), local.api(), local.model()), ("ollama", Api::Compatible, "llama3.2"));
/// assert!(!local.searches());
///
/// let gemini = Provider::new(Api::Gemini).with_search(true).with_key_variable("SHOP_GEMINI_KEY");
/// assert!(gemini.searches());
/// # Ok::<(), agentready_answers::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Provider {
    name: String,
    api: Api,
    model: String,
    base_url: String,
    /// Tried in order. With none, no key is sent.
    pub(crate) key_variables: Vec<String>,
    search: bool,
}

impl Provider {
    /// The API's own service with its default model. [`Api::Compatible`] needs a base URL and a model.
    pub fn new(api: Api) -> Self {
        let defaults = api.defaults();
        Self {
            name: defaults.name.to_owned(),
            api,
            model: defaults.model.to_owned(),
            base_url: defaults.base_url.to_owned(),
            key_variables: defaults.key_variables.iter().map(|&name| name.to_owned()).collect(),
            search: !matches!(api, Api::Gemini | Api::Compatible),
        }
    }

    /// The name that its answers are filed under, in lower case.
    pub fn with_name(mut self, name: &str) -> Self {
        self.name = name.trim().to_lowercase();
        self
    }

    /// The model to ask for.
    pub fn with_model(mut self, model: &str) -> Self {
        self.model = model.trim().to_owned();
        self
    }

    /// Another server: a bare origin, the base URL that the provider's SDK takes, or the whole endpoint.
    pub fn with_base_url(mut self, base_url: &str) -> Self {
        self.base_url = base_url.trim().to_owned();
        self
    }

    /// The environment variable that holds the key, in place of the usual one.
    pub fn with_key_variable(mut self, variable: &str) -> Self {
        self.key_variables = vec![variable.trim().to_owned()];
        self
    }

    /// Whether questions are answered with web search. It starts off for a compatible server, and for
    /// Gemini, whose terms restrict storing and analysing grounded results.
    pub fn with_search(mut self, search: bool) -> Self {
        self.search = search;
        self
    }

    /// The name that its answers are filed under.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its wire format.
    pub fn api(&self) -> Api {
        self.api
    }

    /// The model to ask for.
    pub fn model(&self) -> &str {
        &self.model
    }

    /// Whether questions are answered with web search.
    pub fn searches(&self) -> bool {
        self.search
    }

    /// The URL that requests are posted to. Fails without a usable base URL and model.
    pub fn endpoint(&self) -> Result<String, Error> {
        self.url().map(String::from)
    }

    pub(crate) fn url(&self) -> Result<Url, Error> {
        let invalid = |cause: &str| Error::config(format!("provider {}: {cause}", self.name));
        let mut url = Url::parse(&self.base_url)
            .ok()
            .filter(|url| matches!(url.scheme(), "http" | "https"))
            .ok_or_else(|| invalid("base_url must be a URL that starts with http:// or https://"))?;
        if !url.username().is_empty() || url.password().is_some() {
            return Err(invalid("base_url must not hold credentials: keys come from the environment"));
        }
        if self.model.is_empty() {
            return Err(invalid("it needs a model"));
        }
        url.set_path(&self.path_under(url.path().trim_end_matches('/')));
        Ok(url)
    }

    fn path_under(&self, base: &str) -> String {
        let (version, method) = match self.api {
            Api::OpenAi | Api::Perplexity => ("/v1", "/responses".to_owned()),
            Api::Anthropic => ("/v1", "/messages".to_owned()),
            Api::Compatible => ("/v1", "/chat/completions".to_owned()),
            Api::Gemini => {
                ("/v1beta", format!("/models/{}:generateContent", self.model.trim_start_matches("models/")))
            }
        };
        if base.ends_with(&method) || (self.api == Api::Perplexity && base.ends_with("/v1/agent")) {
            return base.to_owned();
        }
        // OpenAI's SDK takes the version as part of the base URL, and the other SDKs add it.
        let has_version = match self.api {
            Api::OpenAi | Api::Compatible => !base.is_empty(),
            _ => base.rsplit('/').next().is_some_and(|segment| segment.starts_with("v1")),
        };
        format!("{base}{}{method}", if has_version { "" } else { version })
    }
}
