use agentready_answers::{Error, ErrorKind, Reply};
use serde_json::{Value, json};

fn parse(body: &Value) -> Result<Reply, Error> {
    Reply::parse(200, body.to_string().as_bytes())
}

fn message(text: &str) -> Value {
    json!({"type": "message", "content": [{"type": "output_text", "text": text, "annotations": []}]})
}

#[test]
fn perplexity_cites_the_results_that_it_marks_and_no_others() {
    let results = |id: u64, url: &str| json!({"type": "search_results", "results": [{"id": id, "url": url}]});
    let agent =
        |text| json!({"status": "completed", "output": [results(1, "a"), results(7, "b"), message(text)]});
    let marked = parse(&agent("B.[web:7]")).unwrap();
    assert!(marked.citations() == ["b"] && marked.retrieved() == ["a"]);
    let unmarked = parse(&agent("<think>Not [1].</think>Best of [2026].")).unwrap();
    assert!(unmarked.citations().is_empty() && unmarked.retrieved() == ["a", "b"]);
}

#[test]
fn gemini_sources_are_the_sites_behind_its_redirects() {
    let redirect = "https://vertexaisearch.cloud.google.com/grounding-api-redirect/x";
    let chunks = ["a.example", "Tea, a history", "b.example"]
        .map(|title| json!({"web": {"uri": redirect, "title": title}}));
    let reply = parse(&json!({"candidates": [{
        "content": {"parts": [{"text": "Hm.", "thought": true}, {"text": "A."}]},
        "groundingMetadata": {"groundingChunks": chunks, "groundingSupports": [{"groundingChunkIndices": [0, 1]}]},
    }]}))
    .unwrap();
    assert_eq!(reply.text(), "A.");
    assert!(
        reply.citations() == ["https://a.example/", redirect] && reply.retrieved() == ["https://b.example/"]
    );
}

#[test]
fn a_failure_inside_a_200_is_a_failure() {
    let failed_search = json!({"type": "web_search_tool_result", "content": {"error_code": "unavailable"}});
    let text = json!({"type": "text", "text": "A"});
    for body in [
        json!({"status": "failed", "error": {"code": 500, "message": "broke"}, "output": [message("A")]}),
        json!({"status": "cancelled", "output": [message("A")]}),
        json!({"status": "incomplete", "incomplete_details": {"reason": "max_output_tokens"}, "output": [message("A")]}),
        json!({"output": [{"type": "web_search_call", "status": "failed"}, message("A")]}),
        json!({"output": [{"type": "message", "content": [{"type": "refusal", "refusal": "No."}]}]}),
        json!({"output": [message(" ")]}),
        json!({"promptFeedback": {"blockReason": "SAFETY"}}),
        json!({"candidates": [{"content": {"parts": [text]}, "finishReason": "RECITATION"}]}),
        json!({"content": [failed_search, text], "stop_reason": "end_turn"}),
        json!({"content": [text], "stop_reason": "max_tokens"}),
        json!({"choices": [{"message": {"content": "A"}, "finish_reason": "length"}]}),
        json!({"choices": []}),
    ] {
        assert_eq!(parse(&body).unwrap_err().kind(), ErrorKind::NoAnswer, "{body}");
    }
    let good_search = json!({"type": "web_search_tool_result", "content": []});
    assert_eq!(parse(&json!({"content": [good_search, failed_search, text]})).unwrap().text(), "A");
}

#[test]
fn other_bodies_are_malformed() {
    for body in ["", "<html>", "{}", "[]", "null", &"[".repeat(100_000)] {
        assert_eq!(Reply::parse(200, body.as_bytes()).unwrap_err().kind(), ErrorKind::MalformedReply);
    }
}

#[test]
fn an_empty_account_is_told_by_its_words() {
    let body =
        br#"{"error": {"type": "invalid_request_error", "message": "Your credit balance is too low."}}"#;
    assert_eq!(Reply::parse(400, body).unwrap_err().kind(), ErrorKind::QuotaExhausted);
}
