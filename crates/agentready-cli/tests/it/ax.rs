//! Tests of `ax`.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;

use agentglass_ax::{Findings, ScanRecord, ScanRequest};
use agentglass_scan::Store;
use serde_json::json;
use testkit::{Reply, Server};

use crate::{Finished, command, finish};

const FINDINGS: &str = r#"{
    "findings": [
        {"id": "a", "severity": "critical", "stage": 1},
        {"id": "b", "severity": "high", "stage": 2, "verifier_decision": "false-positive"},
        {"id": "c", "severity": "medium", "stage": 2, "verifier_decision": "confirmed"}
    ],
    "patches": [{"id": "p", "verified": true, "fixes": ["a", "\u001b[2J"]}]
}"#;

fn ax(args: &[&str], input: impl AsRef<[u8]>) -> Finished {
    finish(command(&["ax"]).args(args), input.as_ref())
}

fn record() -> ScanRecord {
    let request = ScanRequest::new("https://shop.example/", "reach-checkout", "1");
    ScanRecord::new(request, Findings::from_json(FINDINGS).unwrap(), 1).unwrap()
}

#[test]
fn score_reports_the_ax_and_the_sentence() {
    let report = ax(&["score", "-", "--format", "json"], FINDINGS).json();
    assert_eq!((&report["ax"], &report["ax_exact"]), (&json!(88), &json!(87.7)));
    assert_eq!(report["hallucination_summary"], "50% on first pass → 0% after verifier");
    let text = ax(&["score", "-"], FINDINGS).stdout;
    assert!(text.starts_with("AX 88 of 100") && !text.contains('\u{1b}'), "{text}");
}

#[test]
fn confidence_is_exact_at_the_threshold() {
    let counts = json!({"success_count": 3, "failure_count": 2, "customer_merge_count": 1,
        "no_regression_count": 2, "regression_count": 3});
    let finished = ax(&["confidence", "-", "--format", "json"], counts.to_string());
    assert_eq!((&finished.json()["confidence"], &finished.json()["cache_hit"]), (&json!(0.62), &json!(true)));
}

#[test]
fn bad_input_exits_2_and_names_the_field() {
    for (finished, named) in [
        (ax(&["score", "-"], FINDINGS.replace("\"b\"", "\"a\"")), "findings[1].id"),
        (ax(&["score", "-"], FINDINGS.replace("high", "grave")), "findings[1].severity"),
        (ax(&["score", "-"], FINDINGS.replace("patches", "patchs")), "patchs"),
        (ax(&["confidence", "-"], r#"{"failure_count": -1}"#), "failure_count"),
        (ax(&["confidence", "-"], r#"{"cross_site_matches": 4}"#), "cross_site_match_count"),
        (ax(&["verify", "-", "--address", "sha256:12"], "e30="), "--address"),
    ] {
        assert!(finished.status == 2 && finished.stderr.contains(named), "{finished:?}");
    }
}

#[test]
fn verify_reads_raw_bytes_base64_and_reports() {
    let (record, address) = (record(), record().address().to_string());
    let base64 = record.canonical_base64();
    let utf16 = format!("\u{feff}{}\r\n{}\r\n", &base64[..76], &base64[76..]);
    for input in [
        record.canonical_bytes().to_vec(),
        utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        json!({"canonical_base64": base64}).to_string().into(),
    ] {
        let finished = ax(&["verify", "-", "--address", &address], input);
        assert!(finished.status == 0 && finished.stdout.starts_with("Verified"), "{finished:?}");
    }
}

#[test]
fn verify_exits_1_and_tells_the_address_from_the_score() {
    let verify =
        |bytes: &str, address: &str| ax(&["verify", "-", "--format", "json", "--address", address], bytes);
    let honest = String::from_utf8(record().canonical_bytes().to_vec()).unwrap();
    let (flattered, address) = (honest.replace("\"ax\":88", "\"ax\":99"), record().address().to_string());

    let moved = verify(&flattered, &address);
    assert_eq!((moved.status, &moved.json()["verdict"]), (1, &json!("wrong_address")));
    let lie = verify(&flattered, moved.json()["computed_address"].as_str().unwrap());
    assert_eq!((lie.status, &lie.json()["verdict"]), (1, &json!("wrong_score")));
    assert_eq!(verify(&honest.replacen('{', "[", 1), &address).status, 1);
    let resaved = verify(&format!("{honest}\n"), &address);
    assert!(resaved.status == 1 && resaved.stderr.contains("added a line break"), "{resaved:?}");
}

/// Runs `ax` on a store, with the browser confined to loopback.
fn on_store(store: &Path, args: &[&str]) -> Finished {
    finish(command(&["ax"]).args(args).arg("--store").arg(store).env("AGENTREADY_LOOPBACK_ONLY", "1"), b"")
}

#[test]
fn an_exported_feed_is_checked_and_a_missing_store_is_not_made() {
    let folder = tempfile::tempdir().unwrap();
    let store = folder.path().join("store");
    assert!(on_store(&store, &["feed"]).status == 2 && !store.exists());

    Store::open(&store).unwrap().publish(&record()).unwrap();
    let export = on_store(&store, &["feed", "--format", "json"]);
    let head = export.json()["head"].as_str().unwrap().to_owned();
    assert_eq!(ax(&["feed", "--check", "-", "--head", &head], &export.stdout).status, 0);
    let edited = ax(&["feed", "--check", "-"], export.stdout.replace("\"ax\": 88", "\"ax\": 98"));
    assert!(edited.status == 1 && edited.stdout.contains("Fault: entry 1"), "{edited:?}");
    assert_eq!(ax(&["feed", "--check", "-", "--head", &head], r#"{"entries": []}"#).status, 1);
    for (from, to, cause) in [
        ("\"schema_version\": 1", "\"schema_version\": 2", "version 2"),
        ("\"ax\": 88", "\"ax\": 500", "from 0 to 100"),
    ] {
        let refused = ax(&["feed", "--check", "-"], export.stdout.replace(from, to));
        assert!(refused.status == 2 && refused.stderr.contains(cause), "{refused:?}");
    }
    assert_eq!(on_store(&store, &["recipe", "merge", "nothing"]).status, 2);
}

#[test]
fn serve_listens_on_loopback_and_says_where() {
    let folder = tempfile::tempdir().unwrap();
    let store = folder.path().join("store");
    assert!(on_store(&store, &["serve"]).stderr.contains("there is no store") && !store.exists());
    std::fs::write(&store, "").unwrap();
    let mut serve = command(&["ax", "serve", "--port", "0", "--store"]);
    let mut server = serve.arg(store).stdout(Stdio::piped()).spawn().unwrap();
    let line = BufReader::new(server.stdout.take().unwrap()).lines().next();
    server.kill().unwrap();
    server.wait().unwrap();
    assert!(line.unwrap().unwrap().starts_with("Serving http://127.0.0.1:"));
}

#[test]
#[ignore = "needs Chromium"]
fn a_scan_is_verifiable_cached_and_leaves_a_recipe() {
    let site = Server::start(|request| match request.path() {
        "/" => Reply::html("<h1>Tea</h1><button class='icon-search' data-x='\u{1b}[2J'></button>"),
        _ => Reply::not_found(),
    });
    let folder = tempfile::tempdir().unwrap();
    let (store, url) = (folder.path().join("store"), site.url("/"));
    let scanned = on_store(&store, &["scan", &url, "--format", "json"]);
    let report = scanned.json();
    assert_eq!((scanned.status, &report["ax"], &report["cached"]), (0, &json!(96), &json!(false)));
    assert_eq!(
        ax(&["verify", "-", "--address", report["address"].as_str().unwrap()], &scanned.stdout).status,
        0
    );
    assert_eq!(ax(&["score", "-", "--format", "json"], &scanned.stdout).json()["ax"], 96);

    let requests = site.requests().len();
    let repeats = std::thread::scope(|scope| {
        [(); 8]
            .map(|()| scope.spawn(|| on_store(&store, &["scan", &url])))
            .map(|thread| thread.join().unwrap())
    });
    assert!(
        repeats.iter().all(
            |repeat| repeat.stdout.contains("aria-label=\"Search\"") && !repeat.stdout.contains('\u{1b}')
        )
    );
    assert_eq!(on_store(&store, &["scan", &url, "--format", "json"]).json()["cache_hits_count"], 9);
    assert_eq!(site.requests().len(), requests);

    let recipe = report["patches"][0]["recipe"].as_str().unwrap();
    assert!(on_store(&store, &["recipe", "list"]).stdout.contains("confidence 0.500, not served"));
    assert_eq!(
        on_store(&store, &["recipe", "merge", recipe, "--format", "json"]).json()["recipes"][0]["cache_hit"],
        true
    );

    let missing = on_store(&store, &["scan", &site.url("/gone")]);
    assert!(missing.status == 1 && missing.stdout.contains("No score: not_found"), "{missing:?}");
}
