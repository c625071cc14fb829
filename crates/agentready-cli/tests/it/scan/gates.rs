use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering};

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
fn a_baseline_fails_a_new_blocker_and_a_site_that_can_no_longer_be_measured() {
    let folder = tempfile::tempdir().unwrap();
    let baseline = path_in(&folder, "baseline.json");
    scan(&shop("14.00"), &["--format", "json", "--output", &baseline]);
    assert_eq!(scan(&shop("14.00"), &["--baseline", &baseline]).status, 0);

    let worse = scan(&shop("11.00"), &["--baseline", &baseline, "--format", "json"]);
    assert_eq!((worse.status, &worse.json()["baseline"]["new_blockers"]), (1, &json!(["store.price_match"])));

    let closed = scan(&challenged_site(), &["--baseline", &baseline]);
    assert_eq!(closed.status, 1, "{}", closed.stderr);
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
        [1, 1, 2]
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
            let gated = scan(&server, &["--sector", "Store", "--format", format, "--min-score", "0"]);
            assert!(gated.status == 1 && gated.stdout.contains("No product page could be read"), "{gated:?}");
        }
    }
}

#[test]
fn broken_products_neither_pass_nor_replace_a_baseline_with_a_blocker() {
    let folder = tempfile::tempdir().unwrap();
    let baseline = path_in(&folder, "baseline.json");
    scan(&shop("11.00"), &["--format", "json", "--output", &baseline]);
    let kept = std::fs::read(&baseline).unwrap();
    let broken = Server::start(|request| match request.path() {
        "/products/mug" => Reply::new(500, ""),
        _ => shop_page(request, "11.00"),
    });
    let gated = scan(&broken, &["--baseline", &baseline, "--output", &baseline, "--format", "json"]);
    assert!(gated.status == 1 && gated.stderr.contains("store.price_match"), "{gated:?}");
    assert_eq!(std::fs::read(&baseline).unwrap(), kept);

    // A port that is ours, and on which nothing listens.
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.bind(([127, 0, 0, 1], 0).into()).unwrap();
    let down = crate::run(&["scan", &socket.local_addr().unwrap().to_string(), "--baseline", &baseline]);
    assert!(down.status == 1 && down.stderr.contains("down"), "{down:?}");
}

/// A shop whose home page links the five products from `first` on, and which has none below `oldest`.
fn shuffling_shop(first: &'static AtomicUsize, oldest: &'static AtomicUsize) -> Server {
    Server::start(move |request| {
        let mut as_mug = request.clone();
        as_mug.target = "/products/mug".into();
        match request.path().strip_prefix("/products/mug-").and_then(|number| number.parse::<usize>().ok()) {
            Some(number) if number >= oldest.load(Ordering::SeqCst) => shop_page(&as_mug, "14.00"),
            None if request.path() == "/" => {
                let link = |number| format!(r#"<a href="/products/mug-{number}">Mug {number} $14.00</a>"#);
                let links: String = (first.load(Ordering::SeqCst)..).take(5).map(link).collect();
                Reply::html(format!(
                    "<title>Mugs</title><h1>Mug Works</h1><p>We fire stoneware by the river.</p>{links}"
                ))
            }
            _ => Reply::not_found(),
        }
    })
}

#[test]
fn a_baselines_products_are_read_again_and_one_that_has_gone_is_replaced() {
    static FIRST: AtomicUsize = AtomicUsize::new(10);
    static OLDEST: AtomicUsize = AtomicUsize::new(0);
    let folder = tempfile::tempdir().unwrap();
    let baseline = path_in(&folder, "baseline.json");
    scan(&shuffling_shop(&FIRST, &OLDEST), &["--sector", "store", "--format", "json", "--output", &baseline]);
    let products = || {
        let report =
            scan(&shuffling_shop(&FIRST, &OLDEST), &["--baseline", &baseline, "--format", "json"]).json();
        assert_eq!(report["baseline"]["changes"], json!([]));
        let urls = report["pages"].as_array().unwrap().iter().map(|page| page["url"].as_str().unwrap());
        urls.filter_map(|url| url.split_once("/mug-")?.1.parse().ok()).collect::<BTreeSet<u8>>()
    };
    FIRST.store(20, Ordering::SeqCst);
    assert_eq!(products(), [10, 11, 12, 13, 14].into());
    OLDEST.store(11, Ordering::SeqCst);
    let renewed = Vec::from_iter(products());
    assert!(matches!(renewed[..], [11, 12, 13, 14, 20..=24]), "{renewed:?}");
}

#[test]
fn a_named_page_that_does_not_open_fails_the_gate() {
    let server = Server::start(|request| match request.path() {
        "/products/moved" => Reply::redirect("/"),
        "/products/renamed" => Reply::redirect("/products/mug"),
        "/products/broken" => Reply::new(500, ""),
        _ => shop_page(request, "14.00"),
    });
    for (page, status) in
        [("mug", 0), ("mug?token=0b7f9c", 0), ("renamed", 0), ("gone", 1), ("moved", 1), ("broken", 1)]
    {
        let gated = scan(&server, &["--page", &format!("/products/{page}"), "--min-score", "0"]);
        assert_eq!((gated.status, gated.stderr.contains(page)), (status, status == 1), "{gated:?}");
        assert!(!gated.stdout.contains("0b7f9c"));
    }
}

#[test]
fn a_closed_pipe_does_not_pass_a_failed_gate() {
    let (server, (reader, writer)) = (shop("11.00"), std::io::pipe().unwrap());
    drop(reader);
    let mut gated = crate::command(&["scan", &server.url("/"), "--delay", "0", "--min-score", "90"]);
    assert_eq!(gated.stdout(writer).output().unwrap().status.code(), Some(1));
}
