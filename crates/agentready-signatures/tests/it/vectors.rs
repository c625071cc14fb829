//! The published vectors of Cloudflare and of the IETF drafts.

use agentready_signatures::{Directory, Keys, Message, SigningKey, Status};
use serde_json::{Value, json};

use crate::at;

const HOST: &str = "signature-agent.test";

fn vectors(name: &str) -> Value {
    serde_json::from_slice(&std::fs::read(testkit::data_path("web-bot-auth").join(name)).unwrap()).unwrap()
}

fn directory(jwk: &Value) -> Directory {
    Directory::parse(&json!({ "keys": [jwk] }).to_string()).unwrap()
}

#[test]
#[ignore = "needs the public test data"]
fn ed25519_requests_verify_until_they_expire_and_rsa_keys_are_unknown() {
    for version in ["v1", "v2"] {
        for case in
            vectors(&format!("cloudflare/web_bot_auth_architecture_{version}.json")).as_array().unwrap()
        {
            let headers = ["signature", "signature_input", "signature_agent"]
                .into_iter()
                .filter_map(|name| Some((name.replace('_', "-"), case[name].as_str()?)));
            let message =
                Message::from_url("GET", case["target_url"].as_str().unwrap()).unwrap().with_headers(headers);
            let keys = Keys::new().with_directory(HOST, directory(&case["key"]));
            let [created, expires] =
                ["created_ms", "expires_ms"].map(|name| case[name].as_u64().unwrap() / 1000);
            let [current, late] = [created, expires + 1].map(|time| keys.verify(&message, at(time)));
            let is_rsa = case["key"]["kty"] == "RSA";
            let expected = if is_rsa { [Status::UnknownKey; 2] } else { [Status::Verified, Status::Expired] };
            assert_eq!([current.status(), late.status()], expected, "{current:?}");
            assert_eq!(current.named_agent().is_some(), case["signature_agent"].is_string());
        }
    }
}

#[test]
#[ignore = "needs the public test data"]
fn agents_and_thumbprints_read_as_listed() {
    for case in vectors("cloudflare/web_bot_auth_signature_agent_v1.json").as_array().unwrap() {
        let message = Message::new("GET", HOST, "/")
            .with_headers([("Signature-Agent", case["header"].as_str().unwrap())]);
        assert_eq!(Keys::new().verify(&message, at(0)).named_agent(), case["entries"][0]["uri"].as_str());
    }
    let case = &vectors("cloudflare/jwk_thumbprints.json")[1];
    let jwk = serde_json::from_str(case["jwk"].as_str().unwrap()).unwrap();
    assert_eq!(directory(&jwk).key_ids().next(), case["thumbprint"].as_str());
}

#[test]
#[ignore = "needs the public test data"]
fn signing_a_directory_gives_the_drafts_bytes() {
    let key =
        SigningKey::parse(&vectors("cloudflare/web_bot_auth_architecture_v2.json")[2]["key"].to_string())
            .unwrap();
    let case = vectors("ietf/signed_directory.json");
    let headers =
        key.sign_directory(HOST, case["body"].as_str().unwrap(), at(1_735_689_600)..at(4_889_289_600));
    let expected: Vec<_> = case["headers"].as_array().unwrap().iter().map(|header| &header[1]).collect();
    assert_eq!(
        json!(headers.unwrap().into_iter().map(|(_, value)| value).collect::<Vec<_>>()),
        json!(expected)
    );
}
