//! The recordings come with no expected values, so each is compared with a walk of its whole body that
//! knows nothing of the formats' nesting.

use std::collections::BTreeSet;

use agentready_answers::{ErrorKind, Reply};
use serde_json::Value;

fn objects(value: &Value) -> Vec<&Value> {
    match value {
        Value::Object(fields) => std::iter::once(value).chain(fields.values().flat_map(objects)).collect(),
        Value::Array(items) => items.iter().flat_map(objects).collect(),
        _ => Vec::new(),
    }
}

fn is_one_of(object: &Value, types: &[&str]) -> bool {
    object["type"].as_str().is_some_and(|name| types.contains(&name))
}

fn spoken(body: &Value) -> String {
    let text = |object: &Value| match object {
        _ if is_one_of(object, &["text", "output_text"]) => object["text"].as_str().map(str::to_owned),
        _ if object["role"] == "model" => object["parts"][0]["text"].as_str().map(str::to_owned),
        _ => object["message"]["content"].as_str().map(str::to_owned),
    };
    objects(body).into_iter().filter_map(text).collect()
}

fn sources(body: &Value) -> Vec<String> {
    let citations = objects(body).into_iter().filter_map(|object| match object {
        _ if is_one_of(object, &["url_citation", "web_search_result_location"]) => {
            Some(object.get("url_citation").unwrap_or(object))
        }
        _ => object.get("web"),
    });
    let address =
        |source: &Value| match source.as_str().or(source["url"].as_str()).or(source["uri"].as_str()).unwrap()
        {
            url if url.contains("grounding-api-redirect") => {
                format!("https://{}/", source["title"].as_str().unwrap())
            }
            url => url.replace(' ', "%20"),
        };
    citations.chain(body["citations"].as_array().into_iter().flatten()).map(address).collect()
}

#[test]
#[ignore = "needs the shared data"]
fn every_recording_gives_what_its_body_holds() {
    let folder = testkit::data_path("provider-responses");
    let index = testkit::read_json_lines(&folder.join("index.jsonl"));
    let (mut errors, mut citations) = (0, 0);
    for row in &index {
        let bytes = std::fs::read(folder.join(row["response"].as_str().unwrap())).unwrap();
        let body: Value = serde_json::from_slice(&bytes).unwrap();
        let status = row["status"].as_u64().map(|status| status as u16);
        let reply = Reply::parse(status.unwrap_or(429), &bytes);
        if let Some(message) = body["error"]["message"].as_str() {
            let error = reply.unwrap_err();
            let kind = if status.is_some() { ErrorKind::Unauthorized } else { ErrorKind::QuotaExhausted };
            assert!(error.kind() == kind && error.to_string().ends_with(message), "{row}: {error}");
            errors += 1;
            continue;
        }
        let reply = reply.unwrap();
        assert_eq!(reply.text().replace('\n', ""), spoken(&body).replace('\n', ""), "{row}");
        // Sonar and OpenRouter's plug-in list every search result, and the text marks those that it uses.
        let is_numbered = reply.model().is_some_and(|model| model.contains("sonar"))
            || objects(&body).iter().any(|object| object["end_index"] == 0);
        let is_cited =
            |(number, _): &(u32, String)| !is_numbered || reply.text().contains(&format!("[{number}]"));
        let (cited, unmarked): (Vec<_>, Vec<_>) = (1..).zip(sources(&body)).partition(is_cited);
        let cited: BTreeSet<_> = cited.iter().map(|(_, url)| url).collect();
        assert_eq!(reply.citations().iter().collect::<BTreeSet<_>>(), cited, "{row}");
        assert!(unmarked.iter().all(|(_, url)| reply.retrieved().contains(url)), "{row}");
        citations += cited.len();
    }
    println!("{} recordings: {errors} errors, {citations} citations", index.len());
    assert_eq!((index.len(), errors), (30, 5));
}
