//! Anthropic's Messages API.

use serde_json::Value;

use super::{Reply, items, no_answer, require_whole, text, urls};
use crate::Error;

pub(super) fn read(body: &Value) -> Result<Reply, Error> {
    require_whole(&body["stop_reason"], &["end_turn", "stop_sequence"])?;
    let mut reply = Reply::empty();
    let (mut search_error, mut interrupted) = (None, false);
    for block in items(&body["content"]) {
        match text(&block["type"]) {
            "text" => {
                // Neighbouring blocks are pieces of one sentence, split where a citation starts or ends.
                if interrupted {
                    reply.start_paragraph();
                }
                reply.push_part(block, "citations");
            }
            "web_search_tool_result" => {
                reply.searched |= block["content"].is_array();
                search_error = search_error.or(block["content"]["error_code"].as_str());
                reply.retrieved.extend(urls(&block["content"]));
            }
            _ => {}
        }
        interrupted = block["type"] != "text";
    }
    match search_error {
        Some(code) if !reply.searched => Err(no_answer(format!("every web search failed: {code}"))),
        _ => Ok(reply),
    }
}
