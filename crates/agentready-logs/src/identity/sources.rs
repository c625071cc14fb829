//! Who publishes which address list, and who signs requests.

/// A published address list.
///
/// ```
/// let first = &agentready_logs::RangeSource::all()[0];
/// assert_eq!((first.name(), first.url()), ("gptbot", "https://openai.com/gptbot.json"));
/// ```
#[derive(Debug)]
pub struct RangeSource {
    name: &'static str,
    url: &'static str,
    bots: &'static [&'static str],
}

impl RangeSource {
    /// The lists of the published and the further bots, and that of Cloudflare's edge servers.
    pub fn all() -> &'static [Self] {
        SOURCES
    }

    /// The hosts of the agents that are known to publish a key directory for Web Bot Auth.
    pub fn key_hosts() -> impl Iterator<Item = &'static str> {
        SIGNERS.iter().map(|(host, _)| *host)
    }

    /// Whether only the further bots of [`Classifier::with_more_bots`](crate::Classifier::with_more_bots) need it.
    pub fn is_for_more_bots(&self) -> bool {
        self.bots.first().is_some_and(|bot| crate::Bot::named(bot).is_none())
    }

    /// The name for [`Ranges::with_list`](crate::Ranges::with_list), and of its file without `.json`.
    pub fn name(&self) -> &str {
        self.name
    }

    /// Where its provider publishes it.
    pub fn url(&self) -> &str {
        self.url
    }

    pub(super) fn bots(&self) -> &[&str] {
        self.bots
    }
}

const fn source(name: &'static str, url: &'static str, bots: &'static [&'static str]) -> RangeSource {
    RangeSource { name, url, bots }
}

pub const CLOUDFLARE: &str = "cloudflare";

static SOURCES: &[RangeSource] = &[
    source("gptbot", "https://openai.com/gptbot.json", &["GPTBot"]),
    source("oai-searchbot", "https://openai.com/searchbot.json", &["OAI-SearchBot"]),
    source("chatgpt-user", "https://openai.com/chatgpt-user.json", &["ChatGPT-User"]),
    source(
        "anthropic",
        "https://claude.com/crawling/bots.json",
        &["ClaudeBot", "Claude-SearchBot", "Claude-User"],
    ),
    source("perplexitybot", "https://www.perplexity.com/perplexitybot.json", &["PerplexityBot"]),
    source("perplexity-user", "https://www.perplexity.com/perplexity-user.json", &["Perplexity-User"]),
    source(
        "googlebot",
        "https://developers.google.com/static/crawling/ipranges/common-crawlers.json",
        &[
            "Googlebot",
            "Googlebot-Image",
            "Googlebot-Video",
            "Googlebot-News",
            "Storebot-Google",
            "GoogleOther",
            "GoogleOther-Image",
            "GoogleOther-Video",
        ],
    ),
    source(
        "google-agent",
        "https://developers.google.com/static/crawling/ipranges/user-triggered-agents.json",
        &["Google-Agent"],
    ),
    source("bingbot", "https://www.bing.com/toolbox/bingbot.json", &["bingbot"]),
    source("applebot", "https://search.developer.apple.com/applebot.json", &["Applebot"]),
    source("amazonbot", "https://developer.amazon.com/amazonbot/ip-addresses/", &["Amazonbot"]),
    source("ccbot", "https://index.commoncrawl.org/ccbot.json", &["CCBot"]),
    source("duckassistbot", "https://duckduckgo.com/duckassistbot.json", &["DuckAssistBot"]),
    source("mistralai-user", "https://mistral.ai/mistralai-user-ips.json", &["MistralAI-User"]),
    source(CLOUDFLARE, "https://api.cloudflare.com/client/v4/ips", &[]),
    source("oai-adsbot", "https://openai.com/adsbot.json", &["OAI-AdsBot"]),
    source(
        "amzn-searchbot",
        "https://developer.amazon.com/amazonbot/searchbot-ip-addresses/",
        &["Amzn-SearchBot"],
    ),
    source("amzn-user", "https://developer.amazon.com/amazonbot/live-ip-addresses/", &["Amzn-User"]),
    source("mistralai-index", "https://mistral.ai/mistralai-index-ips.json", &["MistralAI-Index"]),
];

/// The hosts that sign requests, with the companies whose bots they vouch for.
pub const SIGNERS: [(&str, &str); 3] =
    [("chatgpt.com", "OpenAI"), ("agent.bot.goog", "Google"), ("api.firecrawl.dev", "Firecrawl")];

/// Bots whose providers publish no list.
pub const WITHOUT_LIST: [&str; 6] = [
    "Meta-ExternalAgent",
    "Meta-ExternalFetcher",
    "Bytespider",
    "meta-webindexer",
    "FacebookBot",
    "TikTokSpider",
];

/// Cloudflare's edge servers in August 2026, used when no list of them is given.
pub const CLOUDFLARE_EDGES: &str = "\
    173.245.48.0/20 103.21.244.0/22 103.22.200.0/22 103.31.4.0/22 141.101.64.0/18 108.162.192.0/18 \
    190.93.240.0/20 188.114.96.0/20 197.234.240.0/22 198.41.128.0/17 162.158.0.0/15 104.16.0.0/13 \
    104.24.0.0/14 172.64.0.0/13 131.0.72.0/22 2400:cb00::/32 2606:4700::/32 2803:f800::/32 2405:b500::/32 \
    2405:8100::/32 2a06:98c0::/29 2c0f:f248::/32";
