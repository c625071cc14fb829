//! A model on loopback whose answers a test writes.

use agentglass_scan::{Api, Client, Provider};
use serde_json::{Value, json};
use testkit::{Reply, Request, Server};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Call {
    Propose,
    Argue,
    Patch,
}

pub struct Model(Server);

fn read(request: &Request) -> (Call, Value) {
    let body: Value = serde_json::from_slice(&request.body).unwrap();
    let [system, user] = [0, 1].map(|index| body["messages"][index]["content"].as_str().unwrap());
    let call = match system.split(' ').nth(1) {
        Some("propose") => Call::Propose,
        Some("argue") => Call::Argue,
        _ => Call::Patch,
    };
    (call, serde_json::from_str(user).unwrap())
}

impl Model {
    /// `answer` gets the kind of call and the data that came with it.
    pub fn start(answer: impl Fn(Call, &Value) -> Value + Send + Sync + 'static) -> Self {
        Self(Server::start(move |request| {
            let (call, data) = read(request);
            let answer = answer(call, &data);
            let content = answer.as_str().map_or_else(|| answer.to_string(), str::to_owned);
            Reply::json(200, &json!({"choices": [{"message": {"content": content}}]}))
        }))
    }

    pub fn client(&self, name: &str) -> Client {
        client(&self.0, name)
    }

    pub fn calls(&self, kind: Call) -> usize {
        self.0.requests().iter().filter(|request| read(request).0 == kind).count()
    }
}

pub fn client(server: &Server, name: &str) -> Client {
    Client::new(&Provider::new(Api::Compatible).with_model(name).with_base_url(&server.url("/v1")), None)
        .unwrap()
}

/// A proposal about the element that reads `text`, quoting it as `quote`.
pub fn proposal(data: &Value, rule: &str, text: &str, quote: &str) -> Value {
    let element = data["page"]["elements"].as_array().unwrap().iter().find(|element| element["text"] == text);
    let number = element.map_or(json!(9999), |element| element["number"].clone());
    json!({"rule": rule, "reason": "It is unclear.", "elements": [{"number": number, "quote": quote}]})
}

pub fn verdict(data: &Value, verdict: &str) -> Value {
    json!({"argument": "The heading explains it.", "quote": data["elements"][0]["text"], "verdict": verdict})
}

pub fn change(attribute: &str, value: &str) -> Value {
    json!({"changes": [{"element": 0, "attribute": attribute, "value": value}]})
}
