//! What to ask, whom to ask, and whose names to look for.

mod file;
mod questions;

use std::collections::HashSet;
use std::time::Duration;

use crate::host::configured_domain;
use crate::matching::same_name;
use crate::{Api, Error, Provider, Seller};

const MAX_REPEATS: u32 = 100;
const MAX_CONCURRENCY: u32 = 64;

/// The brand, its competitors, and the questions and providers of a run.
///
/// ```
/// use agentready_answers::{Api, Config, Provider, Seller};
///
/// let config = Config::new(Seller::new("Fernwood Tea")?)
///     .with_category("green tea")
///     .with_market("Ireland")
///     .with_country("ie")?
///     .with_competitor(Seller::new("Hill & Kettle")?)?
///     .with_ignored("Big Market")
///     .with_non_seller("teablog.example")?;
/// assert_eq!(config.questions()[0], "Where should I buy green tea online in Ireland?");
/// assert_eq!((config.questions().len(), config.providers().len()), (8, 3));
///
/// let small = config
///     .with_questions(["Is Fernwood Tea any good?"])
///     .with_provider(Provider::new(Api::Anthropic))?
///     .with_repeats(1)?
///     .with_concurrency(2)?;
/// assert_eq!((small.brand().name(), small.providers().len()), ("Fernwood Tea", 1));
/// assert_eq!(small.branded_questions(), ["Is Fernwood Tea any good?"]);
/// # Ok::<(), agentready_answers::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Config {
    brand: Seller,
    pub(crate) competitors: Vec<Seller>,
    pub(crate) category: Option<String>,
    pub(crate) market: Option<String>,
    pub(crate) country: Option<String>,
    pub(crate) ignored: Vec<String>,
    pub(crate) non_sellers: Vec<String>,
    questions: Vec<String>,
    providers: Vec<Provider>,
    pub(crate) repeats: u32,
    pub(crate) concurrency: u32,
    pub(crate) timeout: Option<Duration>,
    pub(crate) retries: Option<u32>,
}

impl Config {
    /// A configuration that is enough for a report. A run also needs a category or questions.
    pub fn new(brand: Seller) -> Self {
        Self {
            brand,
            competitors: Vec::new(),
            category: None,
            market: None,
            country: None,
            ignored: Vec::new(),
            non_sellers: Vec::new(),
            questions: Vec::new(),
            providers: Vec::new(),
            repeats: 3,
            concurrency: 4,
            timeout: None,
            retries: None,
        }
    }

    /// Reads the TOML that `agentready visibility` takes. An unknown key is an error.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        file::parse(text)
    }

    /// What is sold, in the words that fill the 8 default questions.
    pub fn with_category(mut self, category: &str) -> Self {
        self.category = Some(category.to_owned()).filter(|category| !category.trim().is_empty());
        self
    }

    /// Where it is sold, as it reads after "in" in those questions.
    pub fn with_market(mut self, market: &str) -> Self {
        self.market = Some(market.to_owned()).filter(|market| !market.trim().is_empty());
        self
    }

    /// Questions to ask in place of the default ones. Blank and repeated ones are dropped.
    pub fn with_questions(mut self, questions: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let mut seen = HashSet::new();
        let trimmed = questions.into_iter().map(|question| question.as_ref().trim().to_owned());
        self.questions =
            trimmed.filter(|question| !question.is_empty() && seen.insert(question.clone())).collect();
        self
    }

    /// The two-letter code of the country that providers search from.
    pub fn with_country(mut self, code: &str) -> Result<Self, Error> {
        self.country = Some(country_code(code)?);
        Ok(self)
    }

    /// Adds a competitor. Fails when one of its names is already another seller's.
    pub fn with_competitor(mut self, competitor: Seller) -> Result<Self, Error> {
        for other in std::iter::once(&self.brand).chain(&self.competitors) {
            if let Some(name) =
                competitor.names().find(|name| other.names().any(|used| same_name(name, used)))
            {
                let (first, second) = (other.name(), competitor.name());
                return Err(Error::config(format!("\"{name}\" names two sellers: {first} and {second}")));
            }
        }
        self.competitors.push(competitor);
        Ok(self)
    }

    /// A name or domain that is not to be taken for a competitor when the answers link and name it.
    pub fn with_ignored(mut self, name_or_domain: &str) -> Self {
        self.ignored.push(name_or_domain.to_owned());
        self
    }

    /// Extends the built-in list of review sites, forums, news outlets and encyclopedias.
    pub fn with_non_seller(mut self, domain: &str) -> Result<Self, Error> {
        self.non_sellers.push(configured_domain(domain)?);
        Ok(self)
    }

    /// Adds a provider. The first one added replaces the default three.
    pub fn with_provider(mut self, provider: Provider) -> Result<Self, Error> {
        provider.url()?;
        if self.providers.iter().any(|other| other.name() == provider.name()) {
            return Err(Error::config(format!("provider {} is given twice", provider.name())));
        }
        self.providers.push(provider);
        Ok(self)
    }

    /// How often each provider is asked each question, from 1 to 100.
    pub fn with_repeats(mut self, repeats: u32) -> Result<Self, Error> {
        self.repeats = in_range("repeats", repeats, 1, MAX_REPEATS)?;
        Ok(self)
    }

    /// How many calls are under way at once, from 1 to 64. It starts at 4.
    pub fn with_concurrency(mut self, concurrency: u32) -> Result<Self, Error> {
        self.concurrency = in_range("concurrency", concurrency, 1, MAX_CONCURRENCY)?;
        Ok(self)
    }

    /// The seller whose visibility is measured.
    pub fn brand(&self) -> &Seller {
        &self.brand
    }

    /// The questions given, or else the default ones for the category, or else none.
    pub fn questions(&self) -> Vec<String> {
        match &self.category {
            Some(category) if self.questions.is_empty() => {
                questions::for_category(category, self.market.as_deref())
            }
            _ => self.questions.clone(),
        }
    }

    /// The questions that name the brand, and so will get it named back.
    pub fn branded_questions(&self) -> Vec<String> {
        self.questions()
            .into_iter()
            .filter(|question| crate::matching::names(&self.brand, question))
            .collect()
    }

    /// The providers given, or else OpenAI, Perplexity and Gemini.
    pub fn providers(&self) -> Vec<Provider> {
        if self.providers.is_empty() {
            return [Api::OpenAi, Api::Perplexity, Api::Gemini].map(Provider::new).into();
        }
        self.providers.clone()
    }
}

pub(crate) fn country_code(code: &str) -> Result<String, Error> {
    let code = code.trim().to_ascii_uppercase();
    if code.len() != 2 || !code.bytes().all(|byte| byte.is_ascii_uppercase()) {
        return Err(Error::config(format!("country \"{code}\" is not a two-letter code such as GB")));
    }
    Ok(if code == "UK" { "GB".to_owned() } else { code })
}

fn in_range(setting: &str, value: u32, least: u32, most: u32) -> Result<u32, Error> {
    if !(least..=most).contains(&value) {
        return Err(Error::config(format!("{setting} is {value}, but must be from {least} to {most}")));
    }
    Ok(value)
}
