//! The configuration as TOML.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::Duration;

use serde::Deserialize;
use toml::Spanned;

use super::{Config, in_range};
use crate::{Api, Error, Provider, Seller};

const MAX_CONFIG_BYTES: usize = 1 << 20;
const MAX_COMPETITORS: usize = 500;
const TOP_LEVEL_KEYS: &str =
    "category market country questions repeats concurrency timeout_seconds retries ignore non_sellers";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    category: Option<String>,
    market: Option<String>,
    country: Option<Spanned<String>>,
    #[serde(default)]
    questions: Texts,
    repeats: Option<Spanned<u32>>,
    concurrency: Option<Spanned<u32>>,
    timeout_seconds: Option<Spanned<u32>>,
    retries: Option<Spanned<u32>>,
    #[serde(default)]
    ignore: Texts,
    non_sellers: Option<Spanned<Texts>>,
    brand: Spanned<SellerTable>,
    #[serde(default)]
    competitors: Vec<Spanned<SellerTable>>,
    #[serde(default)]
    providers: BTreeMap<Spanned<String>, ProviderTable>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with a name, under [brand] or [[competitors]]")]
struct SellerTable {
    name: String,
    #[serde(default)]
    aliases: Texts,
    #[serde(default)]
    domains: Texts,
    #[serde(default)]
    exact_case: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as [providers.openai]")]
struct ProviderTable {
    api: Option<String>,
    model: Option<String>,
    base_url: Option<String>,
    key_env: Option<String>,
    #[serde(alias = "grounding")]
    search: Option<bool>,
    /// Known only so that it can be refused with advice.
    #[serde(alias = "key")]
    api_key: Option<serde::de::IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(untagged, expecting = "expected a string or a list of strings")]
enum Texts {
    #[default]
    None,
    One(String),
    Many(Vec<String>),
}

impl Texts {
    fn iter(&self) -> impl Iterator<Item = &str> {
        let texts = match self {
            Self::None => &[],
            Self::One(text) => std::slice::from_ref(text),
            Self::Many(texts) => texts.as_slice(),
        };
        texts.iter().map(String::as_str)
    }
}

/// The text of the file, for naming lines. It is never quoted, since somebody may have put a key in it.
struct Source<'a>(&'a str);

impl Source<'_> {
    fn error(&self, span: Range<usize>, cause: impl std::fmt::Display) -> Error {
        let line = 1 + self.0.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
        Error::config(format!("line {line}: {cause}"))
    }

    fn read<T, U>(&self, value: &Spanned<T>, read: impl FnOnce(&T) -> Result<U, Error>) -> Result<U, Error> {
        read(value.get_ref()).map_err(|error| self.error(value.span(), error))
    }
}

pub(super) fn parse(text: &str) -> Result<Config, Error> {
    if text.len() > MAX_CONFIG_BYTES {
        return Err(Error::config("the configuration is larger than the limit of 1 MiB"));
    }
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let source = Source(&text);
    let file: File = toml::from_str(&text)
        .map_err(|error| source.error(error.span().unwrap_or(0..0), explained(&error, &text)))?;
    if file.competitors.len() > MAX_COMPETITORS {
        return Err(Error::config(format!("there are more competitors than the limit of {MAX_COMPETITORS}")));
    }
    let mut config = Config::new(source.read(&file.brand, seller)?)
        .with_category(file.category.as_deref().unwrap_or_default())
        .with_market(file.market.as_deref().unwrap_or_default())
        .with_questions(file.questions.iter());
    config = file.ignore.iter().fold(config, Config::with_ignored);
    if let Some(domains) = &file.non_sellers {
        config = source.read(domains, |domains| domains.iter().try_fold(config, Config::with_non_seller))?;
    }
    for competitor in &file.competitors {
        config = source.read(competitor, |table| config.with_competitor(seller(table)?))?;
    }
    for (name, table) in &file.providers {
        config = source.read(name, |name| config.with_provider(provider(name, table)?))?;
    }
    with_run_settings(config, &file, &source)
}

/// The parser's message, or advice where the slip is a common one.
fn explained(error: &toml::de::Error, text: &str) -> String {
    let message = error.message();
    let at = error.span().and_then(|span| text.get(span.start..)).unwrap_or_default();
    let line_start = text[..text.len() - at.len()].rfind('\n').map_or(0, |end| end + 1);
    let line = text[line_start..].lines().next().unwrap_or_default();
    let unknown = message.strip_prefix("unknown field `").and_then(|rest| rest.split('`').next());
    match unknown {
        Some(key) if TOP_LEVEL_KEYS.split(' ').any(|known| known == key) => {
            format!("`{key}` belongs to no table: move it above the first line in [brackets]")
        }
        _ if at.starts_with(['“', '”', '‘', '’', '„']) => {
            "curly quotes are not TOML: type straight ones (\")".to_owned()
        }
        _ if line.starts_with("```") => "a Markdown fence is not TOML: remove the lines with ```".to_owned(),
        _ if line.split(['"', '\'']).next().is_some_and(|key| key.contains('\u{a0}')) => {
            "the line holds a no-break space, as copied from a web page: type a plain one".to_owned()
        }
        _ if at.starts_with("[competitors]") => {
            "each competitor starts with [[competitors]], in double brackets".to_owned()
        }
        _ if message == "missing field `brand`" => {
            "there is no [brand] table with your brand's name".to_owned()
        }
        _ => message.to_owned(),
    }
}

fn with_run_settings(mut config: Config, file: &File, source: &Source) -> Result<Config, Error> {
    if let Some(country) = &file.country {
        config = source.read(country, |code| config.with_country(code))?;
    } else if let Some(market) = &file.market {
        // A market that is written as a country's code serves as both.
        config = config.clone().with_country(market).unwrap_or(config);
    }
    if let Some(repeats) = &file.repeats {
        config = source.read(repeats, |&repeats| config.with_repeats(repeats))?;
    }
    if let Some(concurrency) = &file.concurrency {
        config = source.read(concurrency, |&concurrency| config.with_concurrency(concurrency))?;
    }
    if let Some(seconds) = &file.timeout_seconds {
        let seconds = source.read(seconds, |&seconds| in_range("timeout_seconds", seconds, 1, 3600))?;
        config.timeout = Some(Duration::from_secs(seconds.into()));
    }
    if let Some(retries) = &file.retries {
        config.retries = Some(source.read(retries, |&retries| in_range("retries", retries, 0, 10))?);
    }
    Ok(config)
}

fn seller(table: &SellerTable) -> Result<Seller, Error> {
    let seller = Seller::new(&table.name)?.with_exact_case(table.exact_case);
    table
        .domains
        .iter()
        .try_fold(table.aliases.iter().try_fold(seller, Seller::with_alias)?, Seller::with_domain)
}

fn provider(name: &str, table: &ProviderTable) -> Result<Provider, Error> {
    let is_variable = |name: &str| name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    if table.api_key.is_some()
        || table.key_env.as_deref().is_some_and(|name| name.is_empty() || !is_variable(name))
    {
        return Err(Error::config("keys stay in the environment: key_env takes the name of a variable"));
    }
    let api = match &table.api {
        Some(api) => api.parse()?,
        None if table.base_url.is_some() => name.parse().unwrap_or(Api::Compatible),
        None => {
            name.parse().map_err(|error| Error::config(format!("{error}, or give a base_url and a model")))?
        }
    };
    let provider = Provider::new(api).with_name(name);
    let provider = table.model.as_deref().into_iter().fold(provider, Provider::with_model);
    let provider = table.base_url.as_deref().into_iter().fold(provider, Provider::with_base_url);
    let provider = table.key_env.as_deref().into_iter().fold(provider, Provider::with_key_variable);
    Ok(table.search.into_iter().fold(provider, Provider::with_search))
}
