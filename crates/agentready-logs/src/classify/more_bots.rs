//! AI bots beyond the published 26. Amazon and Meta state the purposes of Amzn-SearchBot, Amzn-User and
//! meta-webindexer. Few other providers do, so each of their bots has the nearest purpose.

use crate::Purpose::{AiSearch, Training, UserFetch};
use crate::{Bot, Purpose};

const TABLE: &[(&str, &str, Purpose)] = &[
    ("MistralAI-Training", "Mistral", Training),
    ("FacebookBot", "Meta", Training),
    ("TikTokSpider", "ByteDance", Training),
    ("anthropic-ai", "Anthropic", Training),
    ("AI2Bot", "Ai2", Training),
    ("cohere-training-data-crawler", "Cohere", Training),
    ("DeepSeekBot", "DeepSeek", Training),
    ("PanguBot", "Huawei", Training),
    ("ChatGLM-Spider", "Zhipu", Training),
    ("Diffbot", "Diffbot", Training),
    ("omgili", "Webz.io", Training),
    ("Timpibot", "Timpi", Training),
    ("ImagesiftBot", "Hive", Training),
    ("OAI-AdsBot", "OpenAI", AiSearch),
    ("Amzn-SearchBot", "Amazon", AiSearch),
    ("bedrockbot", "Amazon", AiSearch),
    ("meta-webindexer", "Meta", AiSearch),
    ("MistralAI-Index", "Mistral", AiSearch),
    ("Google-CloudVertexBot", "Google", AiSearch),
    ("AzureAI-SearchBot", "Microsoft", AiSearch),
    ("YouBot", "You.com", AiSearch),
    ("ExaSearchBot", "Exa", AiSearch),
    ("TavilyBot", "Tavily", AiSearch),
    ("ShapBot", "Parallel", AiSearch),
    ("LinkupBot", "Linkup", AiSearch),
    ("Bravebot", "Brave", AiSearch),
    ("Amzn-User", "Amazon", UserFetch),
    ("AmazonBuyForMe", "Amazon", UserFetch),
    ("NovaAct", "Amazon", UserFetch),
    ("Google-GeminiNotebook", "Google", UserFetch),
    ("Google-NotebookLM", "Google", UserFetch),
    ("Gemini-Deep-Research", "Google", UserFetch),
    ("GoogleAgent-Mariner", "Google", UserFetch),
    ("GoogleAgent-URLContext", "Google", UserFetch),
    ("Google-Gemini-CLI", "Google", UserFetch),
    ("Claude-Web", "Anthropic", UserFetch),
    ("claude-code", "Anthropic", UserFetch),
    ("kagi-fetcher", "Kagi", UserFetch),
    ("Kimi-User", "Moonshot AI", UserFetch),
    ("Manus-User", "Manus", UserFetch),
    ("cohere-ai", "Cohere", UserFetch),
    ("FirecrawlAgent", "Firecrawl", UserFetch),
    ("Devin", "Cognition", UserFetch),
    ("opencode", "opencode", UserFetch),
];

pub fn all() -> impl Iterator<Item = Bot> {
    TABLE.iter().map(|&(name, company, purpose)| Bot::new(name, company, purpose))
}
