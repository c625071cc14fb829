use std::io::{Cursor, Write};

use agentready_catalog::{ErrorKind, read_archive};
use agentready_checks::{FetchFailure, Response};
use flate2::Compression;
use flate2::write::GzEncoder;
use proptest::prelude::*;
use serde_json::json;

type Answers = Vec<(String, Result<Response, FetchFailure>)>;

fn read(bytes: impl AsRef<[u8]>) -> (Answers, Vec<String>) {
    let (mut answers, mut damages) = (Vec::new(), Vec::new());
    read_archive(Cursor::new(bytes), |record| match record {
        Ok(capture) => answers.push((capture.url().to_owned(), capture.into_response())),
        Err(damage) => damages.push(damage.to_string()),
    })
    .unwrap();
    (answers, damages)
}

/// The last part of the address of each response that is whole.
fn whole(answers: &Answers) -> Vec<&str> {
    let whole = answers.iter().filter(|(_, answer)| answer.as_ref().is_ok_and(|one| !one.is_truncated()));
    whole.map(|(url, _)| url.rsplit('/').next().unwrap()).collect()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn record(kind: &str, name: &str, more: &str, block: &[u8]) -> Vec<u8> {
    let head = format!(
        "WARC/1.0\r\nwarc-type: {kind}\r\nWARC-Target-URI: <https://shop.example/{name}>\r\n{more}\
         Content-Length: {}\r\n\r\n",
        block.len()
    );
    [head.as_bytes(), block, b"\r\n\r\n"].concat()
}

fn page(name: &str) -> Vec<u8> {
    let text: String = (0..300).map(|number| format!("{} ", number * 7919 % 1000)).collect();
    record("response", name, "", format!("HTTP/1.1 200 OK\r\n\r\n<h1>{name}</h1>{text}").as_bytes())
}

fn body_of(headers: &str, body: &[u8]) -> (String, bool) {
    let block = [format!("HTTP/2 200\r\n{headers}\r\n\r\n").as_bytes(), body].concat();
    let response = read(record("response", "a", "", &block)).0.remove(0).1.unwrap();
    (String::from_utf8_lossy(response.body()).into_owned(), response.is_truncated())
}

#[test]
fn gzip_members_may_end_anywhere() {
    let plain = [page("a"), page("b"), page("c")].concat();
    for size in [50, 1000, plain.len()] {
        let (answers, damages) = read(plain.chunks(size).flat_map(gzip).collect::<Vec<u8>>());
        assert_eq!((whole(&answers), damages), (vec!["a", "b", "c"], vec![]));
    }
}

#[test]
fn codings_are_undone_unless_the_writer_did_that() {
    let packed = gzip(b"<p>Mug");
    let chunked = [format!("{:x}\r\n", packed.len()).as_bytes(), &packed, b"\r\n0\r\n\r\n"].concat();
    let both = "Content-Encoding: gzip\r\nTransfer-Encoding:\r\n chunked";
    assert_eq!(body_of(both, &chunked), ("<p>Mug".to_owned(), false));
    assert_eq!(body_of(both, b"\r\n<p>Mug"), ("\r\n<p>Mug".to_owned(), false));
    assert_eq!(body_of("Content-Encoding: br", b"\x8b\x02\x80<p>Mug\x03"), ("<p>Mug".to_owned(), false));
    assert_eq!(body_of("Content-Encoding: br", b"<p>Mug"), ("<p>Mug".to_owned(), false));
    assert_eq!(body_of("Transfer-Encoding: chunked", b"9\r\n<p>Mug"), ("<p>Mug".to_owned(), true));
    assert_eq!(body_of("Content-Length: 90", b"<p>Mug"), ("<p>Mug".to_owned(), true));
}

#[test]
fn a_damaged_member_is_named_and_the_rest_is_read() {
    let sound = gzip(&page("b"));
    let flipped = |at: usize| [&sound[..at], &[!sound[at]], &sound[at + 1..]].concat();
    for damaged in [flipped(sound.len() - 6), flipped(0), flipped(30), sound[..sound.len() - 40].to_vec()] {
        let (answers, damages) =
            read([gzip(&page("a")), damaged, gzip(&page("c")), gzip(&page("d"))].concat());
        assert_eq!((whole(&answers), damages.len()), (vec!["a", "c", "d"], 1), "{damages:?}");
    }
    let (answers, damages) = read([flipped(sound.len() - 6), gzip(&page("c"))].concat());
    assert_eq!(whole(&answers), ["c"]);
    assert_eq!(damages, ["record 1 (https://shop.example/b): its gzip data is corrupt"]);
}

#[test]
fn a_wrong_length_costs_one_record() {
    let sound = String::from_utf8(page("b")).unwrap();
    let length = sound.split("Content-Length: ").nth(1).unwrap().lines().next().unwrap();
    for wrong in ["40", "1500", "999999999999", "many"] {
        let damaged = sound.replacen(length, wrong, 1).into_bytes();
        let (answers, damages) = read([page("a"), damaged, page("c"), page("d")].concat());
        assert_eq!((whole(&answers), damages.len()), (vec!["a", "c", "d"], 1), "{wrong}: {damages:?}");
        assert!(damages[0].starts_with("record 2 (https://shop.example/b)"));
    }
}

#[test]
fn only_the_answer_to_a_get_shows_a_page() {
    let response = |name, more| record("response", name, more, b"HTTP/1.1 200 OK\r\n\r\nok");
    let records = [
        record("request", "a", "WARC-Record-ID: 1\r\n", b"POST /a HTTP/1.1\r\n\r\n"),
        response("a", "WARC-Concurrent-To: 1\r\n"),
        response("b", "WARC-Record-ID: 2\r\n"),
        record("request", "b", "WARC-Concurrent-To: 2\r\n", b"HEAD /b HTTP/1.1\r\n\r\n"),
        response("c", "WARC-Record-ID: 3\r\n"),
        record("request", "c", "WARC-Concurrent-To: 3\r\n", b"GET /c HTTP/1.1\r\n\r\n"),
    ];
    assert_eq!(whole(&read(records.concat()).0), ["c"]);
}

#[test]
fn a_har_body_is_already_text_and_may_be_absent() {
    let entry = |name: &str, status: u16, content| {
        let headers = json!([{"name": "Content-Type", "value": "text/html; charset=iso-8859-1"}]);
        json!({"request": {"url": format!("https://shop.example/{name}")},
            "response": {"status": status, "headers": headers, "content": content}})
    };
    let entries = [
        entry("a", 304, json!({"text": "Café"})),
        entry("b", 200, json!({})),
        json!(7),
        entry("c", 200, json!({"text": "Q2Fm6Q==", "encoding": "base64"})),
    ];
    let har = format!("\u{feff}{}", json!({"log": {"entries": entries}}));
    let (answers, damages) = read(&har);
    assert_eq!((whole(&answers), damages), (vec!["a", "c"], vec!["record 3: it has no request.url".into()]));
    let cached = answers[0].1.as_ref().unwrap();
    assert_eq!((cached.status(), cached.header("content-type")), (200, Some("text/html; charset=utf-8")));
    assert_eq!(answers[2].1.as_ref().unwrap().body(), b"Caf\xe9");

    let (answers, damages) = read(&har[..har.len() - 20]);
    assert_eq!((whole(&answers), damages.len()), (vec!["a"], 2));
}

#[test]
fn a_har_status_or_method_is_read_as_meant_or_named() {
    let entries = [
        ("a", " get ", json!("200")),
        ("b", "GET", json!(200.0)),
        ("c", "GET", json!(-1)),
        ("d", "GET", json!("OK")),
        ("e", "GET /e", json!(200)),
        ("f", "POST", json!(200)),
    ];
    let entries = entries.map(|(name, method, status)| {
        json!({"request": {"url": format!("https://shop.example/{name}"), "method": method},
            "response": {"status": status, "content": {"text": "<h1>Mug</h1>"}}})
    });
    let (answers, damages) = read(json!({"log": {"entries": entries}}).to_string());
    assert_eq!((whole(&answers), answers.len()), (vec!["a", "b"], 3));
    let named = [
        "record 4 (https://shop.example/d): its response.status is no HTTP status",
        "record 5 (https://shop.example/e): its request.method is no HTTP method",
    ];
    assert_eq!(damages, named);
}

#[test]
fn other_files_are_refused() {
    for file in [&b""[..], b"<html>", b"{\"a\": 1}", b"PK\x03\x04", &gzip(b"a log")] {
        assert_eq!(read_archive(Cursor::new(file), |_| {}).unwrap_err().kind(), ErrorKind::InvalidArchive);
    }
}

proptest! {
    #![proptest_config(testkit::seeded(300))]

    #[test]
    fn damage_to_one_member_never_changes_a_body(at in 0..500_usize, byte: u8) {
        let mut damaged = gzip(&page("b"));
        let at = at % damaged.len();
        damaged[at] = byte;
        let sound = read([page("a"), page("b"), page("c")].concat()).0;
        let (answers, damages) = read([gzip(&page("a")), damaged, gzip(&page("c"))].concat());
        prop_assert!(answers.iter().all(|answer| sound.contains(answer)));
        prop_assert_eq!(answers.len() + damages.len(), 3);
    }
}

#[test]
#[ignore = "needs the public test data"]
fn real_archives_give_the_pages_that_warcio_counts() {
    let expected = [
        ("sample-shop/wget.warc.gz", 8, 0),
        ("sample-shop/wget-revisit.warc.gz", 0, 0),
        ("webarchive-commons/IAH-urls-wget.warc.gz", 2, 0),
        ("webarchive-commons/mutliple-headers.warc", 1, 0),
        ("common-crawl/whirlwind.warc.gz", 1, 0),
        ("jwarc/cc.warc.gz", 1, 0),
        ("jwarc/gzip_extra_sl.warc.gz", 0, 0),
        ("jwat/heritrix-first-61-records.warc.gz", 4, 0),
        ("py-wacz/example-iana.warc", 6, 0),
        ("py-wacz/valid_example_1.wacz", 1, 0),
        ("js-wacz/lil-projects.warc.gz", 1, 0),
        ("warcio/example.warc", 1, 0),
        ("warcio/example-bad-non-chunked.warc.gz", 1, 0),
        ("warcio/example-wrong-chunks.warc.gz", 1, 0),
        ("warcio/example-trunc.warc", 1, 1),
        ("warcio/example-iana.org-chunked.warc", 1, 0),
        ("warcio/example-wget-bad-target-uri.warc.gz", 1, 0),
        ("warcio/post-test.warc.gz", 0, 0),
        ("fastwarc/clipped.warc.gz", 1, 1),
        ("sample-shop/playwright.har", 8, 0),
        ("sample-shop/playwright.har.zip", 8, 0),
        ("har-mitmproxy/chrome.har", 1, 0),
        ("har-mitmproxy/with-bom.har", 0, 0),
    ];
    let found = expected.map(|(file, ..)| {
        let (answers, damages) = read(std::fs::read(testkit::data_path("archives").join(file)).unwrap());
        let is_page = |response: &&Response| {
            response.status() == 200
                && response.header("content-type").is_some_and(|kind| kind.starts_with("text/html"))
                && response.body().contains(&b'<')
                && !response.body().starts_with(&[0x1f, 0x8b])
        };
        (file, answers.iter().flat_map(|(_, answer)| answer).filter(is_page).count(), damages.len())
    });
    assert_eq!(found, expected);
}
