//! `agentready page`.

use std::io::Write;
use std::path::Path;

use flate2::write::GzEncoder;
use serde_json::Value;

use crate::{command, finish, run};

fn product_page(name: &str) -> String {
    format!(
        r#"<script type="application/ld+json">{{"@type":"Product","name":"{name}","offers":{{"@type":"Offer",
        "price":"9.00","priceCurrency":"USD","priceValidUntil":"2030-01-31"}}}}</script>
        <h1>{name}</h1><p class="price">$9.00</p><button>Add to cart</button>"#
    )
}

fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

fn save(folder: &Path, name: &str, bytes: impl AsRef<[u8]>) -> String {
    std::fs::write(folder.join(name), bytes).unwrap();
    folder.join(name).display().to_string()
}

fn lines(output: &str) -> Vec<Value> {
    output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn pages_come_out_in_order_however_many_jobs() {
    let folder = tempfile::tempdir().unwrap();
    let page = |number| {
        save(folder.path(), &format!("{number}.html.gz"), gzip(&product_page(&format!("Mug {number}"))))
    };
    let files: Vec<_> = (0..20).map(page).collect();
    let without_times = |jobs| {
        let output = command(&["page", "--format", "json", "--jobs", jobs]).args(&files).output().unwrap();
        let mut pages = lines(str::from_utf8(&output.stdout).unwrap());
        pages.iter_mut().for_each(|page| page["scanned_at"] = Value::Null);
        pages
    };
    let single = without_times("1");
    assert_eq!((single.len(), &single), (files.len(), &without_times("4")));
    for (number, line) in single.iter().enumerate() {
        assert_eq!((&line["source"], &line["access"]), (&files[number].as_str().into(), &"content".into()));
        assert_eq!(line["product"]["name"], format!("Mug {number}"));
        assert!(line["schema_version"] == 1 && line["checks"][0]["weight"] == 6);
    }
}

#[test]
fn a_bad_file_loses_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let good = save(folder.path(), "good.html", product_page("Mug"));
    let corrupt = save(folder.path(), "corrupt.gz", b"\x1f\x8b not gzip at all");
    let packed = gzip(&product_page("Mug"));
    let cut = save(folder.path(), "cut.gz", &packed[..packed.len() - 12]);
    let finished = run(&["page", "missing.html", &corrupt, &good, &cut, "--format", "json"]);
    let access: Vec<_> = lines(&finished.stdout).iter().map(|line| line["access"].clone()).collect();
    assert_eq!(access, ["unreadable", "unreadable", "content", "truncated"]);
    assert!(
        finished.status == 2
            && finished.stderr.contains("missing.html")
            && finished.stderr.contains("corrupt.gz")
    );
}

#[test]
fn the_date_decides_whether_an_offer_has_expired() {
    let offer_credit = |date| {
        let mut page = command(&["page", "-", "--url", "shop.example/mug", "--at", date, "--format", "json"]);
        let report = finish(&mut page, product_page("Mug").as_bytes()).json();
        let offer =
            report["checks"].as_array().unwrap().iter().find(|check| check["id"] == "store.offer").unwrap();
        offer["credit"].as_f64().unwrap()
    };
    assert!(offer_credit("2030-01-01") > offer_credit("2030-03-01T12:00:00Z"));
    assert_eq!(run(&["page", "-", "--at", "tomorrow"]).status, 2);
}

#[test]
fn the_text_report_keeps_the_pages_words_harmless() {
    let finished = finish(&mut command(&["page", "-"]), product_page("Mug \x1b[2J").as_bytes());
    assert!(
        finished.stdout.contains("9.00 USD") && finished.stdout.contains("store.add_to_cart"),
        "{finished:?}"
    );
    assert!(!finished.stdout.contains('\x1b'));
}

#[test]
fn an_input_is_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let file = save(folder.path(), "mug.html", "<h1>Mug</h1>");
    assert_eq!(run(&["page", &file, "--output", &file]).status, 2);
    assert_eq!(std::fs::read_to_string(file).unwrap(), "<h1>Mug</h1>");
}
