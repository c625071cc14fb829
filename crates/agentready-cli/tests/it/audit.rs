use std::fs;
use std::path::Path;

use serde_json::json;
use testkit::{Reply, Server};

use crate::{Finished, command, finish};

fn mug(name: &str, marked: u32) -> String {
    let markup =
        json!({"@type": "Product", "name": name, "offers": {"price": marked, "priceCurrency": "EUR"}});
    let markup = markup.to_string().replace('<', "\\u003c");
    let name = name.replace('<', "&lt;");
    format!(
        r#"<script type="application/ld+json">{markup}</script>
        <h1>{name}</h1><p class="price">€12.00</p><button>Add to cart</button>"#
    )
}

fn record(url: &str, html: &str) -> String {
    let block = format!("HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n{html}");
    let head = format!("WARC-Type: response\r\nWARC-Target-URI: {url}\r\nContent-Length: {}", block.len());
    format!("WARC/1.1\r\n{head}\r\n\r\n{block}\r\n\r\n")
}

/// Mugs whose markup has these prices. Each shows 12.
fn archive(host: &str, prices: &[u32]) -> String {
    let page =
        |(n, &price)| record(&format!("https://{host}/products/{n}"), &mug(&format!("Mug {n}"), price));
    prices.iter().enumerate().map(page).collect()
}

fn audit(folder: &Path, args: &str) -> Finished {
    finish(command(&["audit"]).args(args.split(' ')).current_dir(folder), b"")
}

#[test]
fn a_folder_on_threads_equals_its_merged_tallies_and_names_a_damaged_record() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    fs::create_dir(folder.join("crawl")).unwrap();
    fs::write(folder.join("crawl/a.warc"), archive("a.example", &[12, 15, 12])).unwrap();
    fs::write(folder.join("crawl/b.warc"), archive("b.example", &[12]) + "WARC/1.1\r\nWARC-Ty").unwrap();
    let whole = audit(folder, "crawl --jobs 3 --format json --pages pages.jsonl");
    audit(folder, "crawl/a.warc --jobs 1 --save-tally total.json");
    audit(folder, "total.json crawl/b.warc --save-tally total.json");
    assert_eq!(audit(folder, "total.json --format json").stdout, whole.stdout);

    let report = whole.json();
    assert_eq!(report["sites"][0]["findings"][0]["examples"], json!(["https://a.example/products/1"]));
    assert_eq!(
        (&report["sites"][1]["origin"], &report["damaged"][0]["file"]),
        (&json!("https://b.example"), &json!("b.warc"))
    );
    assert_eq!(fs::read_to_string(folder.join("pages.jsonl")).unwrap().lines().count(), 4);
    for refused in [
        "crawl/a.warc --save-tally crawl/a.warc",
        "crawl --output crawl/a.warc",
        "gone.warc.gz",
        "crawl --state s",
    ] {
        assert_eq!(audit(folder, refused).status, 2, "{refused}");
    }
}

#[test]
fn one_broken_product_fails_the_baseline_and_leaves_it_whole() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    fs::write(folder.join("old.warc"), archive("a.example", &[15, 12, 12])).unwrap();
    fs::write(folder.join("new.warc"), archive("a.example", &[12, 15, 12])).unwrap();
    audit(folder, "old.warc --format json --output old.json");
    assert_eq!(audit(folder, "old.warc --baseline old.json").status, 0);
    assert_eq!(audit(folder, "new.warc --baseline old.json --format json --output old.json").status, 1);
    let text = audit(folder, "new.warc --baseline old.json").stdout;
    assert!(text.contains("Broke\n  https://a.example/products/1  store.price_match"), "{text}");
    assert!(text.contains("Mended\n  https://a.example/products/0  store.price_match"), "{text}");
}

#[test]
fn a_products_name_stays_text_in_a_page_and_a_spreadsheet() {
    let warc = record("https://a.example/products/1", &mug("=Mug <!--<script> one", 12));
    let rendered = |format| finish(&mut command(&["audit", "-", "--format", format]), warc.as_bytes()).stdout;
    assert!(rendered("csv").lines().nth(1).unwrap().starts_with("https://a.example/products/1,faulty,'=Mug"));
    let html = rendered("html");
    assert!(html.contains("=Mug") && html.contains("script-src 'sha256-") && !html.contains("<!--"));
}

#[test]
fn a_live_site_gets_its_login_and_the_tally_does_not() {
    let server = Server::start(|request| match (request.header("x-key"), request.path()) {
        (None, _) => Reply::new(401, ""),
        (_, "/") => Reply::html(r#"<h1>Mugs</h1><div><a href="/products/1">Mug</a> €12.00</div>"#),
        (_, "/products/1") => Reply::html(mug("Mug", 15)),
        _ => Reply::not_found(),
    });
    let scratch = tempfile::tempdir().unwrap();
    let args = format!(
        "{} --delay 0 --header X-Key:hunter2hunter2 --save-tally t.json --format json",
        server.url("/")
    );
    assert_eq!(audit(scratch.path(), &args).json()["sites"][0]["findings"][0]["reason"], "price_differs");
    assert!(!fs::read_to_string(scratch.path().join("t.json")).unwrap().contains("hunter2"));
}
