//! Gemini's `generateContent`, on Google AI and Vertex, and its Interactions API.

use std::collections::HashSet;

use serde_json::Value;

use super::{Reply, items, refused, require_whole, text};
use crate::Error;
use crate::host::{host_of, is_host_name};

const REDIRECT_HOST: &str = "vertexaisearch.cloud.google.com";

pub(super) fn read(body: &Value) -> Result<Reply, Error> {
    if let Some(reason) = body["promptFeedback"]["blockReason"].as_str() {
        return Err(refused(reason));
    }
    let candidate = &body["candidates"][0];
    require_whole(&candidate["finishReason"], &["STOP"])?;
    let spoken = items(&candidate["content"]["parts"]).iter().filter(|part| part["thought"] != true);
    let mut reply = Reply { text: spoken.map(|part| text(&part["text"])).collect(), ..Reply::empty() };
    let grounding = &candidate["groundingMetadata"];
    reply.searched = !items(&grounding["webSearchQueries"]).is_empty();
    let supporting: HashSet<_> = items(&grounding["groundingSupports"])
        .iter()
        .flat_map(|support| items(&support["groundingChunkIndices"]))
        .filter_map(Value::as_u64)
        .collect();
    for (index, chunk) in (0..).zip(items(&grounding["groundingChunks"])) {
        if supporting.contains(&index) { &mut reply.citations } else { &mut reply.retrieved }
            .extend(source(&chunk["web"], "uri"));
    }
    Ok(reply)
}

pub(super) fn read_interaction(body: &Value) -> Result<Reply, Error> {
    require_whole(&body["status"], &["completed"])?;
    let searched = items(&body["steps"]).iter().any(|step| text(&step["type"]).starts_with("google_search"));
    let mut reply = Reply { searched, ..Reply::empty() };
    for step in items(&body["steps"]).iter().filter(|step| step["type"] == "model_output") {
        reply.start_paragraph();
        for part in items(&step["content"]) {
            reply.text.push_str(text(&part["text"]));
            reply.citations.extend(items(&part["annotations"]).iter().filter_map(|note| source(note, "url")));
        }
    }
    Ok(reply)
}

/// A source's own address, or its site's when the address is Google's redirect and the site is named.
fn source(web: &Value, address_field: &str) -> Option<String> {
    let address = web[address_field].as_str()?;
    let site = [text(&web["domain"]), text(&web["title"])].into_iter().find(|name| is_host_name(name));
    Some(match site {
        Some(site) if host_of(address).is_some_and(|host| host == REDIRECT_HOST) => {
            format!("https://{site}/")
        }
        _ => address.replace(' ', "%20"),
    })
}
