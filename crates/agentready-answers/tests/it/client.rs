use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use agentready_answers::{Answer, Answers, Api, Client, Config, ErrorKind, Plan, PlanOptions, Provider};
use serde_json::{Value, json};
use testkit::{Reply, Server};

const KEY: &str = "made-up-key-0123456789";

fn client(api: Api, server: &Server) -> Client {
    let provider = Provider::new(api).with_base_url(&server.url("")).with_model("m").with_search(true);
    Client::new(&provider, Some(KEY)).unwrap()
}

fn says(api: Api, text: &str) -> Reply {
    let body = match api {
        Api::Gemini => {
            json!({"candidates": [{"content": {"parts": [{"text": text}]}, "finishReason": "STOP"}]})
        }
        Api::Anthropic => json!({"content": [{"type": "text", "text": text}], "stop_reason": "end_turn"}),
        Api::Compatible => json!({"choices": [{"message": {"content": text}, "finish_reason": "stop"}]}),
        _ => json!({"status": "completed", "output": [{"type": "message", "content": [{"text": text}]}]}),
    };
    Reply::json(200, &body)
}

fn in_turn(replies: Vec<Reply>) -> Server {
    let next = AtomicUsize::new(0);
    Server::start(move |_| replies[next.fetch_add(1, Ordering::SeqCst).min(replies.len() - 1)].clone())
}

fn sent(server: &Server, index: usize) -> Value {
    serde_json::from_slice(&server.requests()[index].body).unwrap()
}

#[tokio::test]
async fn a_completion_is_bounded_and_does_not_search() {
    let responses =
        json!({"model": "m", "instructions": "S", "input": "U", "max_output_tokens": 50, "store": false});
    let user = json!({"role": "user", "content": "U"});
    let gemini = json!({
        "systemInstruction": {"parts": [{"text": "S"}]},
        "contents": [{"role": "user", "parts": [{"text": "U"}]}],
        "generationConfig": {"maxOutputTokens": 50},
    });
    let anthropic = json!({"model": "m", "max_tokens": 50, "system": "S", "messages": [user]});
    let chat =
        json!({"model": "m", "max_tokens": 50, "messages": [{"role": "system", "content": "S"}, user]});
    for (api, path, header, body) in [
        (Api::OpenAi, "/v1/responses", "authorization", responses.clone()),
        (Api::Perplexity, "/v1/responses", "authorization", responses),
        (Api::Gemini, "/v1beta/models/m:generateContent", "x-goog-api-key", gemini),
        (Api::Anthropic, "/v1/messages", "x-api-key", anthropic),
        (Api::Compatible, "/v1/chat/completions", "authorization", chat),
    ] {
        let server = in_turn(vec![says(api, "green")]);
        assert_eq!(client(api, &server).complete("S", "U", 50).await.unwrap(), "green");
        let request = &server.requests()[0];
        assert_eq!((request.target.as_str(), sent(&server, 0)), (path, body));
        assert_eq!(request.header(header).unwrap().trim_start_matches("Bearer "), KEY);
    }
}

#[tokio::test]
async fn a_question_searches_from_the_country() {
    let place = json!({"type": "approximate", "country": "GB"});
    let anthropic =
        json!({"type": "web_search_20250305", "name": "web_search", "max_uses": 5, "user_location": place});
    for (api, tool) in [
        (Api::OpenAi, json!({"type": "web_search", "user_location": place})),
        (Api::Perplexity, json!({"type": "web_search", "user_location": {"country": "GB"}})),
        (Api::Gemini, json!({"googleSearch": {}})),
        (Api::Anthropic, anthropic),
    ] {
        let server = in_turn(vec![says(api, "here")]);
        assert_eq!(
            client(api, &server).with_country("uk").unwrap().ask("Where?").await.unwrap().text(),
            "here"
        );
        assert_eq!(sent(&server, 0)["tools"], json!([tool]));
    }
}

#[tokio::test]
async fn a_local_server_needs_no_key() {
    let server = in_turn(vec![says(Api::Compatible, "<think>Hm.</think>\nyes")]);
    let provider = Provider::new(Api::Compatible).with_base_url(&server.url("/v1/")).with_model("m");
    let client = Client::from_env(&provider).unwrap();
    assert_eq!(client.complete("", "U", 9).await.unwrap(), "yes");
    assert_eq!((client.provider(), server.requests()[0].header("authorization")), (&provider, None));
    let keyed = provider.with_key_variable("AGENTREADY_TEST_UNSET_KEY");
    assert_eq!(Client::from_env(&keyed).unwrap_err().kind(), ErrorKind::MissingKey);
}

#[tokio::test]
async fn passing_failures_are_tried_again_up_to_the_limit() {
    let busy = |status| Reply::new(status, "busy").with_header("retry-after", "0");
    let server = in_turn(vec![busy(429), busy(503), says(Api::OpenAi, "at last"), busy(500)]);
    let client = client(Api::OpenAi, &server);
    assert_eq!(client.ask("Q").await.unwrap().text(), "at last");
    assert_eq!(client.with_retries(1).ask("Q").await.unwrap_err().kind(), ErrorKind::Unavailable);
    assert_eq!(server.requests().len(), 5);
}

#[tokio::test]
async fn the_key_reaches_no_message_and_no_other_server() {
    let elsewhere = in_turn(vec![Reply::not_found()]);
    let echo = Reply::json(401, &json!({"error": {"message": format!("Wrong key: {KEY}.")}}));
    let server = in_turn(vec![echo, Reply::new(307, "").with_header("location", &elsewhere.url("/"))]);
    let client = client(Api::Anthropic, &server);
    let error = client.ask("Q").await.unwrap_err();
    assert_eq!((error.kind(), &*error.to_string()), (ErrorKind::Unauthorized, "HTTP 401: Wrong key: [key]."));
    assert_eq!(client.ask("Q").await.unwrap_err().kind(), ErrorKind::Rejected);
    assert!(elsewhere.requests().is_empty() && !format!("{client:?}").contains(KEY));
}

#[tokio::test]
async fn a_reply_that_never_ends_times_out() {
    let server = in_turn(vec![Reply::new(200, "{").stalling(Duration::from_secs(60))]);
    let client = client(Api::OpenAi, &server).with_timeout(Duration::from_millis(50));
    assert_eq!(client.complete("S", "U", 9).await.unwrap_err().kind(), ErrorKind::Timeout);
}

#[tokio::test]
async fn a_paused_turn_is_continued() {
    let first = json!([{"type": "text", "text": "Try ", "citations": [{"url": "https://a.example/"}]}]);
    let paused = Reply::json(200, &json!({"content": first, "stop_reason": "pause_turn"}));
    let server = in_turn(vec![paused, says(Api::Anthropic, "A.")]);
    let reply = client(Api::Anthropic, &server).ask("Q").await.unwrap();
    assert_eq!((reply.text(), &*reply.citations()[0]), ("Try A.", "https://a.example/"));
    assert_eq!(sent(&server, 1)["messages"][1], json!({"role": "assistant", "content": first}));
}

#[tokio::test]
async fn a_run_can_keep_its_answers_in_the_callers_own_store() {
    type StoreError = Box<dyn std::error::Error + Send + Sync>;
    let server = Server::start(|_| says(Api::OpenAi, "A"));
    let config =
        Config::from_toml("questions = 'Q'\ncountry = 'ie'\nconcurrency = 1\n[brand]\nname = 'A'").unwrap();
    let client = client(Api::OpenAi, &server);
    let providers = [client.provider().clone()];
    let plan = |earlier: &Answers| Plan::new(&config, &providers, earlier, &PlanOptions::default()).unwrap();
    let first = plan(&Answers::default());
    let run = tokio::spawn(async move {
        let mut rows = Vec::new();
        let keep = |answer: Answer| -> Result<(), StoreError> {
            if rows.len() == 2 {
                return Err("the store is full".into());
            }
            rows.push(serde_json::to_string(&answer)?);
            Ok(())
        };
        let error = first.ask(&[client], keep).await.unwrap_err();
        (rows, error)
    });
    let (rows, error) = run.await.unwrap();
    assert_eq!(error.to_string(), "the store is full");
    assert!(String::from_utf8_lossy(server.requests()[0].body.as_ref()).contains(r#""country":"IE""#));
    let resumed = plan(&rows.iter().map(|row| serde_json::from_str::<Answer>(row).unwrap()).collect());
    assert_eq!((resumed.done(), resumed.calls()[0].sample()), (2, 3));
}

#[tokio::test]
async fn a_run_asks_again_for_another_model_and_records_only_a_search_that_was_made() {
    let server = Server::start(|_| says(Api::Compatible, "A"));
    let config =
        Config::from_toml("questions = 'Q'\nrepeats = 1\n[brand]\nname = 'A'\ndomains = 'a.example'")
            .unwrap();
    let client = client(Api::Compatible, &server);
    let plan = |model: &str, earlier: &[Answer]| {
        let (provider, earlier) =
            (client.provider().clone().with_model(model), earlier.iter().cloned().collect());
        Plan::new(&config, &[provider], &earlier, &PlanOptions::default()).unwrap()
    };
    let mut answers = Vec::new();
    let keep = |answer| -> Result<(), agentready_answers::Error> {
        answers.push(answer);
        Ok(())
    };
    plan("m", &[]).ask(std::slice::from_ref(&client), keep).await.unwrap();
    assert_eq!((plan("m", &answers).done(), plan("m-mini", &answers).done()), (1, 0));
    assert!(!plan("m-mini", &answers).includes(&answers[0]));
    let report = agentready_answers::Report::new(&config, &answers);
    assert_eq!((report.rates().without_search(), report.rates().citation_rate()), (1, None));

    let older = json!({"provider": "compatible", "question": "Q", "status": "ok", "text": "A", "model": "m-4-2026-05-01"});
    let older = [serde_json::from_value(older).unwrap()];
    assert_eq!((plan("vendor/m-4", &older).done(), plan("m-5", &older).done()), (1, 0));
}
