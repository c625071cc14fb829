//! The request body of each API.

use serde_json::{Value, json};

use crate::{Api, Provider};

/// Anthropic requires a limit. This one is far above the length of a shopping answer.
const ANTHROPIC_MAX_TOKENS: u32 = 8192;
const ANTHROPIC_MAX_SEARCHES: u32 = 5;
/// Perplexity lists all that its search returned, and marks what it used only when asked.
const ASK_FOR_MARKERS: &str = "After each statement that rests on a search result, give the id of that result in square brackets, such as [1].";

#[derive(Default)]
pub(super) struct Prompt<'a> {
    pub system: Option<&'a str>,
    pub user: &'a str,
    pub max_tokens: Option<u32>,
    pub search: bool,
    pub country: Option<&'a str>,
}

pub(super) fn body(provider: &Provider, prompt: &Prompt) -> Value {
    let mut body = match provider.api() {
        Api::OpenAi | Api::Perplexity => responses(provider, prompt),
        Api::Gemini => gemini(prompt),
        Api::Anthropic => anthropic(provider, prompt),
        Api::Compatible => chat(provider, prompt),
    };
    drop_nulls(&mut body);
    body
}

fn responses(provider: &Provider, prompt: &Prompt) -> Value {
    let is_openai = provider.api() == Api::OpenAi;
    let location = if is_openai {
        // Without a location OpenAI searches as if from the United States.
        Some(json!({"type": "approximate", "country": prompt.country}))
    } else {
        prompt.country.map(|country| json!({"country": country}))
    };
    json!({
        "model": provider.model(),
        "instructions": prompt.system.or((prompt.search && !is_openai).then_some(ASK_FOR_MARKERS)),
        "input": prompt.user,
        "max_output_tokens": prompt.max_tokens,
        "store": false,
        "tools": prompt.search.then(|| json!([{"type": "web_search", "user_location": location}])),
        "tool_choice": prompt.search.then_some("required"),
        "include": (prompt.search && is_openai).then_some(["web_search_call.action.sources"]),
    })
}

fn gemini(prompt: &Prompt) -> Value {
    json!({
        "systemInstruction": prompt.system.map(|system| json!({"parts": [{"text": system}]})),
        "contents": [{"role": "user", "parts": [{"text": prompt.user}]}],
        "generationConfig": {"maxOutputTokens": prompt.max_tokens},
        "tools": prompt.search.then(|| json!([{"googleSearch": {}}])),
    })
}

fn anthropic(provider: &Provider, prompt: &Prompt) -> Value {
    let search = json!({
        "type": "web_search_20250305",
        "name": "web_search",
        "max_uses": ANTHROPIC_MAX_SEARCHES,
        "user_location": prompt.country.map(|country| json!({"type": "approximate", "country": country})),
    });
    json!({
        "model": provider.model(),
        "max_tokens": prompt.max_tokens.unwrap_or(ANTHROPIC_MAX_TOKENS),
        "system": prompt.system,
        "messages": [{"role": "user", "content": prompt.user}],
        "tools": prompt.search.then_some([search]),
    })
}

fn chat(provider: &Provider, prompt: &Prompt) -> Value {
    let system = prompt.system.map(|system| json!({"role": "system", "content": system}));
    let messages: Vec<_> =
        system.into_iter().chain([json!({"role": "user", "content": prompt.user})]).collect();
    json!({
        "model": provider.model(),
        "messages": messages,
        "max_tokens": prompt.max_tokens,
        "web_search_options": prompt.search.then(|| json!({})),
    })
}

fn drop_nulls(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.retain(|_, field| !field.is_null());
            fields.values_mut().for_each(drop_nulls);
        }
        Value::Array(items) => items.iter_mut().for_each(drop_nulls),
        _ => {}
    }
}
