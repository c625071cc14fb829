use agentready_signatures::{Directory, Keys, Message, SigningKey, Status, Verification};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use ed25519_dalek::Signer;
use proptest::prelude::*;

use crate::at;

const SEED: [u8; 32] = [7; 32];
const AUTHORITY: (&str, &str) = (r#""@authority""#, "shop.example");
const TIMES: &str = ";created=1000;expires=1060";

fn keys() -> Keys {
    Keys::new()
        .with_directory("bot.example", SigningKey::from_seed(SEED).directory())
        .with_directory("other.example", SigningKey::from_seed([8; 32]).directory())
}

/// Signs without the crate's help, so that forms which it never writes are tested too.
fn signed(agent: &str, components: &[(&str, &str)], parameters: &str) -> Vec<(&'static str, String)> {
    let names: Vec<_> = components.iter().map(|(name, _)| *name).collect();
    let id = SigningKey::from_seed(SEED).id().to_owned();
    let input = format!(r#"({}){parameters};keyid="{id}";tag="web-bot-auth""#, names.join(" "));
    let lines: String = components.iter().map(|(name, value)| format!("{name}: {value}\n")).collect();
    let base = format!("{lines}\"@signature-params\": {input}");
    let signature =
        BASE64_STANDARD.encode(ed25519_dalek::SigningKey::from_bytes(&SEED).sign(base.as_bytes()).to_bytes());
    let headers = [
        ("Signature-Agent", agent.into()),
        ("Signature-Input", format!("s={input}")),
        ("Signature", format!("s=:{signature}:")),
    ];
    headers.into_iter().filter(|(_, value)| !value.is_empty()).collect()
}

fn signed_as(agent: &str) -> Vec<(&'static str, String)> {
    signed(agent, &[AUTHORITY, (r#""signature-agent""#, agent)], TIMES)
}

fn verify(headers: Vec<(&str, String)>, time: u64) -> Verification {
    keys().verify(&Message::new("GET", "shop.example", "/tea").with_headers(headers), at(time))
}

#[test]
fn every_form_of_signature_agent_names_its_agent() {
    for (member, agent) in [
        (r#""https://bot.example""#, "https://bot.example"),
        (r#""https://BOT.example:443/";type=directory"#, "https://bot.example"),
        (r#""https://bot.example/k";type=jwks_uri"#, "https://bot.example/k"),
        (r#""https://bot.example/jwks.json""#, "https://bot.example/jwks.json"),
    ] {
        let header = format!(r#"s="https://other.example", mine={member}"#);
        let by_key = signed(&header, &[AUTHORITY, (r#""signature-agent";key="mine""#, member)], TIMES);
        for headers in [by_key, signed_as(member), signed_as(&format!("only={member}"))] {
            assert_eq!(verify(headers, 1000).verified_agent(), Some(agent), "{member}");
        }
    }
    let nameless = verify(signed("", &[AUTHORITY], TIMES), 1000);
    assert_eq!((nameless.status(), nameless.verified_agent()), (Status::Verified, None));
}

#[test]
fn a_signature_holds_only_for_its_time() {
    let statuses =
        [939, 940, 1060, 1061].map(|time| verify(signed_as(r#""https://bot.example""#), time).status());
    assert_eq!(statuses, [Status::Invalid, Status::Verified, Status::Verified, Status::Expired]);
}

#[test]
fn a_key_speaks_only_for_the_agent_that_lists_it() {
    for agent in ["other.example", "bot.example.evil.example", "bot.example:8443", "unknown.example"] {
        let outcome = verify(signed_as(&format!("\"https://{agent}\"")), 1000);
        assert_eq!((outcome.status(), outcome.verified_agent()), (Status::UnknownKey, None), "{agent}");
    }
    let retired =
        SigningKey::from_seed(SEED).directory().to_json().replace("\"use\"", "\"exp\": 999, \"use\"");
    let keys = Keys::new().with_directory("bot.example", Directory::parse(&retired).unwrap());
    let message =
        Message::new("GET", "shop.example", "/").with_headers(signed_as(r#""https://bot.example""#));
    assert_eq!(keys.verify(&message, at(1000)).status(), Status::UnknownKey);
}

#[test]
fn a_signature_that_breaks_a_rule_is_invalid() {
    let agent = r#""https://bot.example""#;
    let named = (r#""signature-agent""#, agent);
    for (headers, cause) in [
        (signed(agent, &[(AUTHORITY.0, "elsewhere.example"), named], TIMES), "does not fit"),
        (signed(agent, &[named], TIMES), "neither @authority"),
        (signed(agent, &[AUTHORITY], TIMES), "does not cover Signature-Agent"),
        (signed(agent, &[AUTHORITY, named], ";created=1000"), "lacks created, expires"),
        (signed(agent, &[AUTHORITY, named, (r#""accept""#, "*/*")], TIMES), "lacks accept"),
        (signed(agent, &[AUTHORITY, named], &format!("{TIMES};alg=\"hmac-sha256\"")), "shared secrets"),
        (signed_as(r#""http://bot.example""#), "no HTTPS address"),
        (signed_as(r#""https://other.example@bot.example""#), "no HTTPS address"),
        (vec![("Signature-Input", "s=(".into())], "malformed"),
        (vec![("Signature-Input", "s".repeat(20_000))], "limit"),
    ] {
        let outcome = verify(headers, 1000);
        assert!(
            outcome.status() == Status::Invalid && outcome.reason().contains(cause),
            "{cause}: {outcome:?}"
        );
    }
}

#[test]
fn other_signatures_are_passed_over() {
    let foreign = vec![
        ("Signature-Input", r#"cdn=("@path");tag="cdn""#.to_owned()),
        ("Signature", "cdn=:AA==:".into()),
    ];
    assert_eq!(verify(foreign.clone(), 1000).status(), Status::Absent);
    assert_eq!(
        verify([foreign, signed_as(r#""https://bot.example""#)].concat(), 1000).status(),
        Status::Verified
    );
    let claim = verify(vec![("Signature-Agent", r#""https://bot.example""#.into())], 1000);
    assert_eq!(
        (claim.status().to_string(), claim.named_agent()),
        ("absent".into(), Some("https://bot.example"))
    );
}

#[test]
fn our_own_signature_binds_host_method_and_path() {
    let key = SigningKey::from_seed(SEED).with_agent("https://bot.example/").unwrap();
    let request = Message::from_url("GET", "http://shop.example:8080/tea?q=1").unwrap();
    let headers = key.sign(&request, at(1000), b"nonce").unwrap();
    let status = |method, host, target| {
        keys().verify(&Message::new(method, host, target).with_headers(headers.clone()), at(1001)).status()
    };
    assert_eq!(status("GET", "shop.example:8080", "/tea"), Status::Verified);
    let others = [
        ("POST", "shop.example:8080", "/tea"),
        ("GET", "shop.example", "/tea"),
        ("GET", "shop.example:8080", "/"),
    ];
    assert_eq!(others.map(|(method, host, target)| status(method, host, target)), [Status::Invalid; 3]);
}

proptest! {
    #![proptest_config(testkit::seeded(100))]

    #[test]
    fn damage_never_panics_or_proves_another_agent(header in 0..3_usize, place in 0..200_usize, damage in "[ -~]{0,3}") {
        let mut headers = signed_as(r#""https://bot.example""#);
        let value = &mut headers[header].1;
        let place = place % value.len();
        value.replace_range(place..=place, &damage);
        let outcome = verify(headers, 1000);
        prop_assert!(matches!(outcome.verified_agent(), None | Some("https://bot.example")));
    }
}
