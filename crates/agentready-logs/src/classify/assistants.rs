//! The built-in assistants.

use super::Assistant;

/// Name, company, Referer hosts and Android app ids, and further `utm_source` values.
const TABLE: &[(&str, &str, &str, &str)] = &[
    ("ChatGPT", "OpenAI", "chatgpt.com chat.openai.com com.openai.chatgpt", "chatgpt openai"),
    ("Claude", "Anthropic", "claude.ai com.anthropic.claude", "claude"),
    ("Perplexity", "Perplexity", "perplexity.ai pplx.ai ai.perplexity.app.android", "perplexity"),
    ("Gemini", "Google", "gemini.google.com bard.google.com com.google.android.apps.bard", "gemini"),
    ("NotebookLM", "Google", "notebook.google.com notebooklm.google.com", ""),
    ("Copilot", "Microsoft", "copilot.microsoft.com copilot.com com.microsoft.copilot", "copilot"),
    ("Meta AI", "Meta", "meta.ai com.facebook.stella", ""),
    ("Le Chat", "Mistral", "chat.mistral.ai", ""),
    ("Duck.ai", "DuckDuckGo", "duck.ai", ""),
    ("Grok", "xAI", "grok.com", ""),
    ("DeepSeek", "DeepSeek", "chat.deepseek.com", ""),
    ("Qwen", "Alibaba", "chat.qwen.ai", ""),
    ("You.com", "You.com", "you.com", ""),
    ("Poe", "Quora", "poe.com", ""),
    ("iAsk", "iAsk", "iask.ai", ""),
];

pub fn built_in() -> Vec<Assistant> {
    let assistant = |&(name, company, hosts, sources): &(&str, &str, &str, &str)| {
        let with_hosts = hosts.split_whitespace().fold(Assistant::new(name, company), Assistant::with_host);
        sources.split_whitespace().fold(with_hosts, Assistant::with_utm_source)
    };
    TABLE.iter().map(assistant).collect()
}
