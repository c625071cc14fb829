//! OpenAI's Responses API, and Perplexity's Agent API, which extends it.

use serde_json::Value;

use super::{Reply, items, markers, no_answer, refused, require_whole, text, unfinished, url_of, urls};
use crate::Error;

pub(super) fn read(body: &Value) -> Result<Reply, Error> {
    if let Some(reason) = body["incomplete_details"]["reason"].as_str() {
        return Err(unfinished(reason));
    }
    require_whole(&body["status"], &["completed"])?;
    let output = items(&body["output"]);
    let mut searches = output.iter().filter(|item| item["type"] == "web_search_call").peekable();
    if searches.peek().is_some() && searches.all(|search| search["status"] == "failed") {
        return Err(no_answer("every web search failed"));
    }
    let searched =
        output.iter().any(|item| matches!(text(&item["type"]), "web_search_call" | "search_results"));
    let mut reply = Reply { searched, ..Reply::empty() };
    let mut numbered = Vec::new();
    for item in output {
        match text(&item["type"]) {
            "message" if item["phase"] != "commentary" => read_message(item, &mut reply)?,
            "web_search_call" => {
                reply.retrieved.extend(urls(&item["action"]["sources"]).chain(url_of(&item["action"])));
            }
            "fetch_url_results" => reply.retrieved.extend(urls(&item["contents"])),
            "search_results" => {
                for result in items(&item["results"]) {
                    let number = result["id"].as_u64().unwrap_or(numbered.len() as u64 + 1);
                    numbered.extend(url_of(result).map(|url| (number, url)));
                }
            }
            _ => {}
        }
    }
    markers::file_sources(&mut reply, numbered);
    Ok(reply)
}

fn read_message(message: &Value, reply: &mut Reply) -> Result<(), Error> {
    for part in items(&message["content"]) {
        if let Some(words) = part["refusal"].as_str() {
            return Err(refused(words));
        }
        reply.start_paragraph();
        reply.push_part(part, "annotations");
    }
    Ok(())
}
