use serde_json::json;

use super::{challenged_site, path_in, scan, shop};

#[test]
fn min_score_fails_a_lower_or_absent_score() {
    let server = shop("14.00");
    let score = scan(&server, &["--format", "json"]).json()["score"].as_u64().unwrap();
    assert_eq!(scan(&server, &["--min-score", &score.to_string()]).status, 0);
    assert_eq!(scan(&server, &["--min-score", &(score + 1).to_string()]).status, 1);

    let closed = scan(&challenged_site(), &["--min-score", "0", "--format", "json"]);
    let report = closed.json();
    assert_eq!((closed.status, &report["score"], &report["blockers"]), (1, &json!(null), &json!([])));
    assert_eq!(report["closed"][0]["reason"], "challenge");
}

#[test]
fn a_baseline_fails_a_new_blocker_but_not_a_site_that_became_unverifiable() {
    let folder = tempfile::tempdir().unwrap();
    let baseline = path_in(&folder, "baseline.json");
    scan(&shop("14.00"), &["--format", "json", "--output", &baseline]);
    assert_eq!(scan(&shop("14.00"), &["--baseline", &baseline]).status, 0);

    let worse = scan(&shop("11.00"), &["--baseline", &baseline, "--format", "json"]);
    assert_eq!((worse.status, &worse.json()["baseline"]["new_blockers"]), (1, &json!(["store.price_match"])));

    let closed = scan(&challenged_site(), &["--baseline", &baseline]);
    assert_eq!(closed.status, 0, "{}", closed.stderr);
    assert!(closed.stdout.contains("became unverifiable"), "{}", closed.stdout);
}

#[test]
fn a_baseline_that_is_no_report_stops_the_scan_before_it_starts() {
    let server = shop("14.00");
    let failed = scan(&server, &["--baseline", "Cargo.toml"]);
    assert_eq!((failed.status, server.requests().len()), (2, 0));
    assert!(failed.stderr.contains("Cargo.toml"), "{}", failed.stderr);
}
