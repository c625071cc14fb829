//! Chat completions: OpenAI's older API, Perplexity's Sonar, OpenRouter and local servers.

use serde_json::Value;

use super::{Reply, items, markers, refused, text, unfinished, url_of, urls};
use crate::Error;

pub(super) fn read(body: &Value) -> Result<Reply, Error> {
    let choice = &body["choices"][0];
    let message = &choice["message"];
    // Servers have many words for a normal end, so it is the bad ends that are listed.
    if let reason @ ("length" | "content_filter" | "error" | "tool_calls") = text(&choice["finish_reason"]) {
        return Err(unfinished(reason));
    }
    if let Some(words) = message["refusal"].as_str().filter(|words| !words.is_empty()) {
        return Err(refused(words));
    }
    let mut reply = Reply { text: answer_text(&message["content"]), ..Reply::empty() };
    let mut listed: Vec<_> = urls(&body["citations"]).collect();
    if listed.is_empty() {
        listed.extend(urls(&body["search_results"]));
    }
    let is_listed = !listed.is_empty();
    for annotation in items(&message["annotations"]) {
        let citation = annotation.get("url_citation").unwrap_or(annotation);
        // OpenRouter passes a whole list of search results on as annotations that span no text.
        if citation["end_index"] != 0 {
            reply.citations.extend(url_of(citation));
        } else if !is_listed {
            listed.extend(url_of(citation));
        }
    }
    markers::file_sources(&mut reply, (1..).zip(listed).collect());
    reply.retrieved.extend(urls(&body["search_results"]));
    Ok(reply)
}

/// The content is a string or a list of parts.
fn answer_text(content: &Value) -> String {
    match content.as_str() {
        Some(whole) => whole.to_owned(),
        None => items(content).iter().map(|part| text(&part["text"])).collect(),
    }
}
