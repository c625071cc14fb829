use agentglass_ax::{
    Change, Element, ErrorKind, Finding, Findings, Patch, RequestAddress, ScanAddress, ScanRecord,
    ScanRequest, Severity, Stage, Verdict, VerifierDecision, decode_base64, verify,
};
use proptest::prelude::*;
use serde_json::Value;

use crate::{findings, patches};

const GOLDEN: &str = include_str!("../golden/scan-v1.json");
const GOLDEN_ADDRESS: &str = "sha256:c62919747ec75996f19f76e28e2e4b2ad3996da7be13fb1bbae9d4e14a06aa8c";
const GOLDEN_REQUEST_ADDRESS: &str =
    "sha256:5d8e3465f87a053ca309fa649044cbf45aa2ca4f0bfe87386c51b4a687c609fa";

fn request() -> ScanRequest {
    ScanRequest::new("https://shop.example/thé", "reach-checkout", "0.1.0")
        .with_agent("openai/model-b")
        .with_agent("gemini/model-a")
        .with_option("viewport", "1280x800")
}

/// A record that uses every field.
pub fn sample(completed_at: u64) -> ScanRecord {
    let unnamed = Finding::new("button-name", Severity::High, Stage::Rule)
        .with_rule("button-name")
        .with_summary("A button has no name.")
        .with_elements([Element::new("#cart").with_html("<button id=\"cart\">").with_note("Shows 🛒\tonly")]);
    let invented = Finding::new("login-wall", Severity::Critical, Stage::Model)
        .with_verifier_decision(VerifierDecision::FalsePositive)
        .with_verifier_note("No such element.");
    let patch = Patch::new("patch-button-name", ["button-name"])
        .with_verified(true)
        .with_origin("rule")
        .with_recipe("0123456789ab")
        .with_changes([Change::new("set-attribute", "#cart").with_name("aria-label").with_value("Cart")])
        .with_diff("-<button id=\"cart\">\n+<button id=\"cart\" aria-label=\"Cart\">\n")
        .with_note("The finding is gone.");
    ScanRecord::new(request(), Findings::new([invented, unnamed], [patch]).unwrap(), completed_at).unwrap()
}

fn address_of(bytes: &[u8]) -> ScanAddress {
    verify(bytes, &sample(0).address()).unwrap().computed_address()
}

#[test]
fn version_1_keeps_its_bytes_and_addresses() {
    let record = sample(1_790_000_000);
    assert_eq!(std::str::from_utf8(record.canonical_bytes()).unwrap(), GOLDEN);
    assert_eq!(record.address().to_string(), GOLDEN_ADDRESS);
    assert_eq!(record.request().address().to_string(), GOLDEN_REQUEST_ADDRESS);
    assert_eq!(address_of(&request().canonical_bytes()).to_string(), GOLDEN_REQUEST_ADDRESS);
    assert_eq!(ScanRecord::from_canonical_bytes(GOLDEN.as_bytes()).unwrap(), record);
}

#[test]
#[cfg(target_os = "linux")]
fn the_shell_reproduces_the_address() {
    let record = sample(7);
    let output = std::process::Command::new("sh")
        .args(["-c", "echo \"$1\" | base64 -d | sha256sum", "sh", &record.canonical_base64()])
        .output()
        .unwrap();
    assert_eq!(
        format!("sha256:{}", String::from_utf8(output.stdout).unwrap()),
        format!("{}  -\n", record.address())
    );
}

#[test]
fn a_wrong_address_is_told_from_a_wrong_score() {
    let published = GOLDEN_ADDRESS.parse().unwrap();
    let honest = verify(GOLDEN.as_bytes(), &published).unwrap();
    assert_eq!(
        (honest.verdict(), honest.address(), honest.url()),
        (Verdict::Verified, published, Some(request().url()))
    );

    let flattered = GOLDEN.replace("\"ax\":96", "\"ax\":97");
    for bytes in [&flattered, &format!("{GOLDEN}\n"), "not even JSON"] {
        assert_eq!(verify(bytes.as_bytes(), &published).unwrap().verdict(), Verdict::WrongAddress);
    }
    let lie = verify(flattered.as_bytes(), &address_of(flattered.as_bytes())).unwrap();
    assert_eq!(
        (lie.verdict(), lie.stated_ax(), lie.score().unwrap().ax()),
        (Verdict::WrongScore, Some(97), 96)
    );
    let tenths = GOLDEN.replace("\"ax_tenths\":958", "\"ax_tenths\":959");
    let lie = verify(tenths.as_bytes(), &address_of(tenths.as_bytes())).unwrap();
    assert_eq!((lie.verdict(), lie.stated_ax_exact()), (Verdict::WrongScore, Some(95.9)));
}

#[test]
fn a_newer_version_and_an_inexact_time_are_refused() {
    let newer = GOLDEN.replace("\"version\":1", "\"version\":2");
    let error = verify(newer.as_bytes(), &address_of(newer.as_bytes())).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::UnsupportedVersion);
    let error = ScanRecord::new(request(), Findings::default(), 1 << 53).unwrap_err();
    assert!(error.to_string().starts_with("completed_at"));
}

#[test]
fn addresses_parse_print_and_serialise() {
    let address: RequestAddress = GOLDEN_ADDRESS.to_uppercase().parse().unwrap();
    assert_eq!(serde_json::to_value(address).unwrap(), GOLDEN_ADDRESS);
    assert_eq!(serde_json::from_value::<RequestAddress>(GOLDEN_ADDRESS.into()).unwrap(), address);
    let accented = format!("sha256:{}", "é".repeat(32));
    for bad in ["", &GOLDEN_ADDRESS[7..], &GOLDEN_ADDRESS[..70], &format!("{GOLDEN_ADDRESS}00"), &accented] {
        assert_eq!(bad.parse::<ScanAddress>().unwrap_err().kind(), ErrorKind::MalformedAddress);
    }
}

#[test]
fn base64_may_be_wrapped() {
    assert_eq!(decode_base64("\u{feff}YW\r\nJjZA==\n").unwrap(), b"abcd");
    assert!(decode_base64("{}").is_err());
}

/// The JSON pointer of every string, number and boolean.
fn leaves(value: &Value, path: String) -> Vec<String> {
    match value {
        Value::Object(fields) => {
            fields.iter().flat_map(|(key, field)| leaves(field, format!("{path}/{key}"))).collect()
        }
        Value::Array(items) => {
            items.iter().zip(0..).flat_map(|(item, i)| leaves(item, format!("{path}/{i}"))).collect()
        }
        _ => vec![path],
    }
}

fn changed(leaf: &Value) -> Value {
    match leaf {
        Value::Bool(flag) => (!flag).into(),
        Value::Number(number) => if number.as_u64() == Some(1) { 2 } else { 1 }.into(),
        _ => match leaf.as_str().unwrap() {
            "critical" | "high" | "medium" => "low".into(),
            "low" => "high".into(),
            "confirmed" => "false-positive".into(),
            "false-positive" => "confirmed".into(),
            text => format!("{text}~").into(),
        },
    }
}

/// Goes by the public types' own JSON, so that a field which the frozen form forgets is noticed.
fn assert_every_field_counts(record: &ScanRecord) {
    let parts = serde_json::to_value((record.request(), record.findings(), record.completed_at())).unwrap();
    for path in leaves(&parts, String::new()) {
        let mut parts = parts.clone();
        let leaf = parts.pointer_mut(&path).unwrap();
        *leaf = changed(leaf);
        let (request, findings, time) = serde_json::from_value(parts).unwrap();
        let other = ScanRecord::new(request, findings, time).unwrap();
        assert_ne!(other.address(), record.address(), "{path}");
        assert_eq!(other.request().address() != record.request().address(), path.starts_with("/0"), "{path}");
    }
}

#[test]
fn every_field_of_a_full_record_changes_its_address() {
    assert_every_field_counts(&sample(5));
}

fn record(findings: Vec<Finding>, patches: Vec<Patch>) -> ScanRecord {
    ScanRecord::new(request(), Findings::new(findings, patches).unwrap(), 5).unwrap()
}

proptest! {
    #![proptest_config(testkit::seeded(16))]

    #[test]
    fn any_changed_field_changes_the_address(findings in findings(), patches in patches()) {
        assert_every_field_counts(&record(findings, patches));
    }
}

proptest! {
    #![proptest_config(testkit::seeded(128))]

    #[test]
    fn order_never_changes_the_address(
        (findings, shuffled) in findings().prop_flat_map(|drawn| (Just(drawn.clone()), Just(drawn).prop_shuffle())),
        patches in patches(),
    ) {
        let reversed = patches.iter().rev().cloned().collect();
        prop_assert_eq!(record(findings, patches).address(), record(shuffled, reversed).address());
    }

    #[test]
    fn a_record_with_any_text_verifies(text in any::<String>(), patches in patches()) {
        let record = record(vec![Finding::new(&text, Severity::Low, Stage::Rule).with_summary(&text)], patches);
        prop_assert!(verify(&decode_base64(&record.canonical_base64()).unwrap(), &record.address()).unwrap().is_verified());
    }
}
