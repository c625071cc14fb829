//! `demo`, `scan`, `robots`, `checks` and `explain`.

mod compare;
mod gates;
mod model;
mod sites;

use std::fs;

use serde_json::json;
use testkit::{Reply, Request, Server};

use crate::run;

/// A one-product shop whose page shows $14.00 and whose markup says `marked_up_price`.
fn shop_page(request: &Request, marked_up_price: &str) -> Reply {
    let main = match request.path() {
        "/" => r#"<h1>Mug Works</h1><p>We throw, glaze and fire stoneware mugs in a small workshop by the river.</p>
            <a href="/products/mug">Blue Mug</a>"#
            .to_owned(),
        "/products/mug" => format!(
            r#"<h1>Blue Mug</h1><p class="price">$14.00</p><p>A stoneware mug with a deep blue glaze that holds 350 ml.</p>
            <form action="/cart/add" method="post"><input type="hidden" name="id" value="1"><button>Add to cart</button></form>
            <script type="application/ld+json">{{"@context": "https://schema.org", "@type": "Product", "name": "Blue Mug",
            "offers": {{"@type": "Offer", "price": "{marked_up_price}", "priceCurrency": "USD"}}}}</script>"#
        ),
        _ => return Reply::not_found(),
    };
    Reply::html(format!(r#"<html lang="en"><title>Mug Works</title><main>{main}</main></html>"#))
}

fn shop(marked_up_price: &'static str) -> Server {
    Server::start(move |request| shop_page(request, marked_up_price))
}

fn challenged_site() -> Server {
    Server::start(|_| {
        Reply::new(403, "<title>Just a moment...</title>").with_header("cf-mitigated", "challenge")
    })
}

fn scan(server: &Server, flags: &[&str]) -> crate::Finished {
    run(&[&["scan", &server.url("/"), "--delay", "0"], flags].concat())
}

fn path_in(folder: &tempfile::TempDir, name: &str) -> String {
    folder.path().join(name).to_str().unwrap().to_owned()
}

#[test]
fn the_demo_finds_the_sample_shops_flaws() {
    let report = run(&["demo", "--format", "json"]).json();
    assert_eq!((&report["sector"], &report["score"]), (&json!("store"), &json!(59)));
    assert_eq!(report["blockers"], json!(["store.price_match"]));
    assert_eq!(report["checks"].as_array().unwrap().len(), 45);
}

#[test]
fn the_text_report_opens_with_the_verdict_and_has_no_colour_in_a_pipe() {
    let text = run(&["demo"]).stdout;
    assert!(text.starts_with("Score 59 of 100: partly ready") && !text.contains('\x1b'), "{text}");
    let order =
        ["Measured weight", "Blockers", "potential score", "  3. ", "Categories", "access.robots_agents"];
    assert!(order.map(|part| text.find(part).expect(part)).is_sorted(), "{text}");
}

#[test]
fn saved_evidence_replays_to_the_same_report_without_the_site() {
    let folder = tempfile::tempdir().unwrap();
    let evidence = path_in(&folder, "evidence.json");
    let live = scan(&shop("14.00"), &["--save", &evidence, "--format", "json"]);
    assert_eq!(live.json()["blockers"], json!([]));
    assert_eq!(run(&["scan", "--replay", &evidence, "--format", "json"]).stdout, live.stdout);

    let saved = fs::read(&evidence).unwrap();
    assert_eq!(run(&["scan", "--replay", &evidence, "--output", &evidence]).status, 2);
    assert_eq!(fs::read(&evidence).unwrap(), saved);
}

#[test]
fn credentials_reach_the_site_and_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let evidence = path_in(&folder, "evidence.json");
    let server =
        Server::start(|request| match (request.header("authorization"), request.header("x-stage")) {
            (Some("Basic YW5uOnMzY3JldA=="), Some("t0ken")) => shop_page(request, "14.00"),
            _ => Reply::new(401, ""),
        });
    let flags =
        ["--basic-auth", "ann:s3cret", "--header", "X-Stage: t0ken", "--save", &evidence, "--format", "json"];
    let scanned = scan(&server, &flags);
    assert!(scanned.json()["score"].is_u64());
    let written = fs::read_to_string(&evidence).unwrap() + &scanned.stdout + &scanned.stderr;
    assert!(["s3cret", "YW5uOnMzY3JldA", "t0ken"].iter().all(|secret| !written.contains(secret)));
}

#[test]
fn a_token_opens_the_site_and_its_echo_is_in_no_format() {
    let server = Server::start(|request| {
        let key = request.header("x-key").unwrap_or_default();
        match (request.path(), request.target.contains("preview=t0k%2Fen")) {
            ("/", true) => Reply::html(format!(
                r#"<title>Mugs {key}</title><h1>Mugs</h1><p>We fire stoneware mugs by the river.</p>
                <a href="/products/mug?preview=t0k%2fen">Mug $14.00</a><a href="/cart">Cart</a>"#
            )),
            ("/products/mug", true) => shop_page(request, "11.00"),
            ("/cart", _) => Reply::redirect(&format!("/login?key={key}")),
            _ => Reply::not_found(),
        }
    });
    let folder = tempfile::tempdir().unwrap();
    let (address, evidence) = (server.url("/?preview=t0k%2Fen"), path_in(&folder, "evidence.json"));
    for format in ["json", "sarif", "html"] {
        let flags = ["--header", "X-Key: hunter2", "--save", &evidence, "--format", format];
        let scanned = run(&[
            &[
                "scan",
                &address,
                "--delay",
                "0",
                "--sector",
                "store",
                "--page",
                "/products/mug?preview=t0k%2fen",
            ],
            &flags[..],
        ]
        .concat());
        let written = fs::read_to_string(&evidence).unwrap() + &scanned.stdout + &scanned.stderr;
        assert!(scanned.stdout.contains("/products/mug?preview=REDACTED"), "{scanned:?}");
        assert!(!written.contains("t0k") && !written.contains("hunter2"), "{written}");
    }
    assert!(server.requests().iter().any(|request| request.target == "/login?key=hunter2"));
}

#[test]
fn a_host_that_cannot_be_reached_is_an_error() {
    let port = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    let failed = run(&["scan", &format!("http://127.0.0.1:{port}/")]);
    assert_eq!((failed.status, failed.stdout.as_str()), (2, ""));
    assert!(failed.stderr.contains("refused"), "{}", failed.stderr);
}

#[test]
fn the_ci_formats_carry_the_blocker() {
    let server = shop("11.00");
    let sarif = scan(&server, &["--format", "sarif"]).json();
    let first = &sarif["runs"][0]["results"][0];
    assert_eq!((&first["ruleId"], &first["level"]), (&json!("store.price_match"), &json!("error")));
    assert_eq!(
        first["locations"][0]["physicalLocation"]["artifactLocation"]["uri"],
        "127.0.0.1/products/mug"
    );

    let junit = scan(&server, &["--format", "junit"]).stdout;
    assert!(junit.contains("name=\"store.price_match\">\n      <failure "), "{junit}");
    assert!(junit.contains(&format!("failures=\"{}\"", junit.matches("<failure ").count())));

    let markdown = scan(&server, &["--format", "markdown"]).stdout;
    assert!(markdown.contains("## Blockers\n\n- `store.price_match`"), "{markdown}");
}

#[test]
fn robots_gives_the_deciding_rule_from_a_file_or_a_url() {
    let rules = "User-agent: GPTBot\nDisallow: /shop\n";
    let folder = tempfile::tempdir().unwrap();
    let file = path_in(&folder, "robots.txt");
    fs::write(&file, rules).unwrap();
    let server = Server::start(move |_| Reply::new(200, rules));
    for source in [file, server.url("/robots.txt")] {
        let ask = ["robots", &source, "--url", "https://shop.example/shop/mug", "--format", "json"];
        assert_eq!(run(&ask).json()["verdicts"].as_array().unwrap().len(), 26);
        let verdict = &run(&[&ask[..], &["--agent", "gptbot"]].concat()).json()["verdicts"][0];
        assert_eq!((&verdict["allowed"], &verdict["line"]), (&json!(false), &json!(2)));
        let pasted = run(&[&ask[..], &["--agent", "Mozilla/5.0 (compatible; GPTBot/1.2)"]].concat()).json();
        assert_eq!(pasted["verdicts"][0]["line"], 2);
    }
}

#[test]
fn completions_know_the_commands() {
    assert!(run(&["completions", "bash"]).stdout.contains("--min-score"));
}
