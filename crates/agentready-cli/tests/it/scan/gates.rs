use serde_json::json;
use testkit::{Reply, Server};

use super::{challenged_site, path_in, scan, shop, shop_page};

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

#[test]
fn only_a_passing_scan_renews_its_baseline() {
    let folder = tempfile::tempdir().unwrap();
    let baseline = path_in(&folder, "baseline.json");
    let read = || std::fs::read_to_string(&baseline).unwrap();
    let renew = |server: &Server, format| {
        scan(server, &["--baseline", &baseline, "--format", format, "--output", &baseline]).status
    };
    let (first, moved) = (shop("14.00"), shop("14.00"));
    scan(&first, &["--format", "json", "--output", &baseline]);
    let kept = read();
    assert_eq!(
        [renew(&shop("11.00"), "json"), renew(&challenged_site(), "json"), renew(&moved, "html")],
        [1, 0, 2]
    );
    assert_eq!(read(), kept);
    assert_eq!(renew(&moved, "json"), 0);
    assert!(read().contains(&moved.url("/")));
}

#[test]
fn a_refused_login_is_named_and_fails_the_junit_gate() {
    let refused = scan(&Server::start(|_| Reply::new(401, "")), &["--min-score", "0", "--format", "junit"]);
    assert!(
        refused.stderr.contains("No page could be read") && refused.stderr.contains("401"),
        "{}",
        refused.stderr
    );
    assert!(refused.stdout.contains("name=\"min-score\">\n      <failure "), "{}", refused.stdout);
}

#[test]
fn a_store_whose_products_are_all_broken_says_so_first() {
    for status in [404, 500] {
        let server = Server::start(move |request| match request.path() {
            "/products/mug" => Reply::new(status, ""),
            _ => shop_page(request, "14.00"),
        });
        for format in ["text", "markdown", "html"] {
            let report = scan(&server, &["--sector", "Store", "--format", format]).stdout;
            assert!(report.contains("No product page could be read"), "{report}");
        }
    }
}
