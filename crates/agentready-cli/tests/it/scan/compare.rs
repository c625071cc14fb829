use std::fs;

use serde_json::json;

use super::{path_in, scan, shop};
use crate::run;

#[test]
fn reports_are_rivals_or_one_site_in_the_order_of_time() {
    let folder = tempfile::tempdir().unwrap();
    let [good, bad] = ["14.00", "11.00"].map(|price| scan(&shop(price), &["--format", "json"]).json());
    let save = |name: &str, report: &serde_json::Value, url: &str, day: &str| {
        let (mut report, path) = (report.clone(), path_in(&folder, name));
        (report["url"], report["scanned_at"]) = (json!(url), json!(format!("{day}T09:00:00Z")));
        fs::write(&path, report.to_string()).unwrap();
        path
    };
    let june = save("june", &good, "https://www.a.example/", "2026-06-01");
    let may = save("may", &bad, "http://a.example", "2026-05-01");
    let rival = save("rival", &bad, "https://b.example/", "2026-06-01");

    let labels =
        |files: &[&str]| run(&[&["compare", "--format", "json"], files].concat()).json()["labels"].clone();
    assert_eq!(labels(&[&june, &may]), json!(["2026-05-01", "2026-06-01"]));
    assert_eq!(labels(&[&rival, &june]), json!(["b.example", "a.example"]));
    let text = run(&["compare", &rival, &june]).stdout;
    let row = text.lines().find(|line| line.trim_start().starts_with("store.price_match")).unwrap();
    assert_eq!(row.split_whitespace().collect::<Vec<_>>(), ["store.price_match", "failed", "passed"]);

    for (files, cause) in [([&*june, &*june], "twice"), ([&*june, "Cargo.toml"], "Cargo.toml: not a report")]
    {
        let refused = run(&[&["compare"], &files[..]].concat());
        assert!(refused.status == 2 && refused.stderr.contains(cause), "{refused:?}");
    }
}

#[test]
fn a_logo_that_is_no_picture_stops_the_scan_before_it_starts() {
    let server = shop("14.00");
    let refused = scan(&server, &["--format", "html", "--logo", "Cargo.toml"]);
    assert!(
        refused.status == 2 && refused.stderr.contains("PNG") && server.requests().is_empty(),
        "{refused:?}"
    );
}
