//! The table of AI and search bots.

use std::borrow::Cow;

use serde::Serialize;

use crate::code::word_enum;

word_enum! {
    /// What a bot fetches pages for: its provider's stated purpose, or the nearest of these.
    Purpose, "purpose" {
        /// Collects text to train models.
        Training = ("training", "training"),
        /// Builds the index that an assistant searches.
        AiSearch = ("ai_search", "AI search"),
        /// Fetches a page because a person just asked.
        UserFetch = ("user_fetch", "user fetch"),
        /// Builds a classic search index.
        ClassicSearch = ("classic_search", "classic search"),
    }
}

impl Purpose {
    /// Whether its requests count as AI traffic, as all but classic search do.
    pub const fn is_ai(self) -> bool {
        !matches!(self, Self::ClassicSearch)
    }
}

/// A named crawler or fetcher.
///
/// ```
/// use agentready_model::{Bot, Purpose};
///
/// assert_eq!(Bot::all().len(), 26);
/// let images = Bot::named("googlebot-image").expect("in the table");
/// assert_eq!((images.company(), images.robots_fallback()), ("Google", Some("Googlebot")));
/// assert!(Bot::new("AcmeBot", "Acme", Purpose::Training).purpose().is_ai());
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Bot {
    name: Cow<'static, str>,
    company: Cow<'static, str>,
    purpose: Purpose,
    #[serde(skip)]
    robots_fallback: Option<&'static str>,
}

impl Bot {
    /// A bot of your own.
    pub fn new(name: impl Into<String>, company: impl Into<String>, purpose: Purpose) -> Self {
        Self { name: name.into().into(), company: company.into().into(), purpose, robots_fallback: None }
    }

    /// The 26 published bots, by purpose.
    pub fn all() -> &'static [Self] {
        TABLE
    }

    /// The published bot of that name, in any letter case.
    pub fn named(name: &str) -> Option<&'static Self> {
        TABLE.iter().find(|bot| bot.name.eq_ignore_ascii_case(name))
    }

    /// Its name, which is also its robots.txt token.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Who runs it.
    pub fn company(&self) -> &str {
        &self.company
    }

    /// What it fetches pages for.
    pub fn purpose(&self) -> Purpose {
        self.purpose
    }

    /// The token whose robots.txt group it follows when no group names it, before it falls back to `*`.
    pub fn robots_fallback(&self) -> Option<&str> {
        self.robots_fallback
    }
}

const fn bot(
    name: &'static str,
    company: &'static str,
    purpose: Purpose,
    fallback: Option<&'static str>,
) -> Bot {
    Bot { name: Cow::Borrowed(name), company: Cow::Borrowed(company), purpose, robots_fallback: fallback }
}

static TABLE: &[Bot] = {
    use Purpose::{AiSearch, ClassicSearch, Training, UserFetch};
    &[
        bot("GPTBot", "OpenAI", Training, None),
        bot("ClaudeBot", "Anthropic", Training, None),
        bot("GoogleOther", "Google", Training, None),
        bot("GoogleOther-Image", "Google", Training, Some("GoogleOther")),
        bot("GoogleOther-Video", "Google", Training, Some("GoogleOther")),
        bot("Amazonbot", "Amazon", Training, None),
        bot("Meta-ExternalAgent", "Meta", Training, None),
        bot("Bytespider", "ByteDance", Training, None),
        bot("CCBot", "Common Crawl", Training, None),
        bot("OAI-SearchBot", "OpenAI", AiSearch, None),
        bot("Claude-SearchBot", "Anthropic", AiSearch, None),
        bot("PerplexityBot", "Perplexity", AiSearch, None),
        bot("DuckAssistBot", "DuckDuckGo", AiSearch, None),
        bot("ChatGPT-User", "OpenAI", UserFetch, None),
        bot("Claude-User", "Anthropic", UserFetch, None),
        bot("Perplexity-User", "Perplexity", UserFetch, None),
        bot("Google-Agent", "Google", UserFetch, None),
        bot("Meta-ExternalFetcher", "Meta", UserFetch, None),
        bot("MistralAI-User", "Mistral", UserFetch, None),
        bot("Googlebot", "Google", ClassicSearch, None),
        bot("Googlebot-Image", "Google", ClassicSearch, Some("Googlebot")),
        bot("Googlebot-Video", "Google", ClassicSearch, Some("Googlebot")),
        bot("Googlebot-News", "Google", ClassicSearch, Some("Googlebot")),
        bot("Storebot-Google", "Google", ClassicSearch, None),
        bot("bingbot", "Microsoft", ClassicSearch, None),
        bot("Applebot", "Apple", ClassicSearch, Some("Googlebot")),
    ]
};
