use std::time::Duration;

use agentglass_ax::{
    Element, Finding, Findings, Patch, ScanRecord, ScanRequest, Severity, Stage, VerifierDecision,
};
use agentglass_scan::{Server, Store};
use agentready_browser::{Browser, BrowserOptions};
use serde_json::{Value, json};

use crate::store::{record, with_scans};
use crate::{Scratch, kept, options};

const MARKUP: &str = "</pre></title><img src=x onerror=\"window.ran=1\"><script>window.ran=1</script>";

async fn serve(store: &Store) -> String {
    let server = Server::bind(store, ([127, 0, 0, 1], 0).into()).await.unwrap();
    assert_eq!(server.listening().url(), format!("http://{}/", server.address()));
    let base = format!("http://{}", server.address());
    tokio::spawn(server.run());
    base
}

async fn send(method: &str, url: String) -> (u16, String) {
    let client = reqwest::Client::builder().no_proxy().build().unwrap();
    let response = client.request(method.parse().unwrap(), url).send().await.unwrap();
    (response.status().as_u16(), response.text().await.unwrap())
}

#[tokio::test]
async fn it_serves_scans_and_the_feed_and_changes_nothing() {
    let scratch = with_scans(3);
    let (base, before) = (serve(&scratch.store).await, std::fs::read(scratch.path()).unwrap());
    let get = |path: &str| send("GET", format!("{base}{path}"));
    let (address, base64) = (record(2).address().to_string(), record(2).canonical_base64());

    assert!(get("/").await.1.contains(&address));
    for spelling in [&address, &address[7..], &address.replace(':', "%3A")] {
        assert!(get(&format!("/v/{spelling}")).await.1.contains(&base64));
    }
    assert_eq!(get(&format!("/v/{address}/bytes")).await.1.as_bytes(), record(2).canonical_bytes());
    let page: Value = serde_json::from_str(&get("/feed?after=1&limit=1").await.1).unwrap();
    assert_eq!((&page["entries"][0]["address"], &page["next_after"]), (&json!(address), &json!(2)));

    for (path, status) in
        [("/v/x", 400), (&format!("/v/{}", record(9).address()), 404), ("/feed?after=-1", 400)]
    {
        assert_eq!(get(path).await.0, status, "{path}");
    }
    assert!(get("/v").await.1.contains("no such page"));
    assert_eq!(send("POST", format!("{base}/feed")).await.0, 405);
    assert_eq!(std::fs::read(scratch.path()).unwrap(), before);
}

#[tokio::test]
async fn the_list_leads_to_older_scans_and_an_error_is_a_page() {
    let scratch = with_scans(51);
    let base = serve(&scratch.store).await;
    let (_, latest) = send("GET", format!("{base}/")).await;
    assert!(latest.contains("/?before=2\"") && !latest.contains("Entry 1,") && !latest.contains("Newer"));
    let (_, oldest) = send("GET", format!("{base}/?before=2")).await;
    assert!(oldest.contains("Entry 1,") && oldest.contains("/?before=52") && !oldest.contains("Older"));
    assert!(!send("GET", format!("{base}/?before=52")).await.1.contains("Newer"));
    for path in ["/?before=x", "/v/x", "/nothing"] {
        assert!(send("GET", format!("{base}{path}")).await.1.contains("See the latest scans"), "{path}");
    }
}

#[tokio::test]
async fn the_page_shows_notes_but_no_providers_words_or_reordering_characters() {
    let scratch = with_scans(1);
    let notes = json!([
        "The task was not judged (sold_out): \u{202e}<b>",
        "Stage 2 was left out, because a model call failed: no credit on account 7731",
        "The model wrote no patch for link-name: no credit on account 7731.",
    ]);
    let connection = rusqlite::Connection::open(scratch.path()).unwrap();
    connection.execute("UPDATE scans SET notes = ?", [notes.to_string()]).unwrap();
    let (_, page) = send("GET", format!("{}/v/{}", serve(&scratch.store).await, record(1).address())).await;
    assert!(
        page.contains(r"not judged (sold_out): \u{202e}") && page.contains("a model call failed"),
        "{page}"
    );
    assert!(!page.contains("account 7731") && !page.contains("<b>"), "{page}");
}

#[tokio::test]
async fn a_scan_that_differs_from_the_feed_gives_way_to_its_entry() {
    let scratch = with_scans(1);
    let swap = "UPDATE scans SET canonical_bytes = ?";
    rusqlite::Connection::open(scratch.path()).unwrap().execute(swap, [record(5).canonical_bytes()]).unwrap();
    let (status, page) =
        send("GET", format!("{}/v/{}", serve(&scratch.store).await, record(1).address())).await;
    assert!(status == 409 && page.contains("Go by the feed"), "{page}");
    assert!(scratch.store.scan(&record(1).address()).is_err());
}

fn record_full_of_markup() -> ScanRecord {
    let element = Element::new(MARKUP).with_html(MARKUP).with_note(MARKUP);
    let findings = [
        Finding::new(MARKUP, Severity::High, Stage::Model).with_summary(MARKUP).with_elements([element]),
        Finding::new("b", Severity::Low, Stage::Model)
            .with_verifier_decision(VerifierDecision::FalsePositive)
            .with_verifier_note(MARKUP),
    ];
    let patch = Patch::new(MARKUP, [MARKUP]).with_verified(true).with_diff(MARKUP).with_note(MARKUP);
    let request = ScanRequest::new(MARKUP, MARKUP, "1").with_agent(MARKUP).with_option(MARKUP, MARKUP);
    ScanRecord::new(request, Findings::new(findings, [patch]).unwrap(), 1).unwrap()
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn the_page_verifies_in_a_browser_and_shows_markup_as_text() {
    let (scratch, record) = (Scratch::new(), record_full_of_markup());
    scratch.store.publish(&record).unwrap();
    let url = format!("{}/v/{}", serve(&scratch.store).await, record.address());
    let browser = Browser::launch(BrowserOptions::default().with_loopback_only(true)).await.unwrap();
    let tab = browser.open_tab().await.unwrap();
    tab.load(&url, Duration::from_secs(30)).await.unwrap();

    let read = "(async () => {
        while (document.getElementById('check').textContent.startsWith('To check')) await new Promise((go) => setTimeout(go, 20));
        return [document.body.innerText, document.images.length, document.scripts.length, 'ran' in window];
    })()";
    let (text, images, scripts, ran): (String, u8, u8, bool) = tab.evaluate(read).await.unwrap();
    assert_eq!((images, scripts, ran, text.matches(MARKUP).count()), (0, 1, false, 14));
    for shown in [
        "AX 96 of 100",
        "Verified in your browser",
        "50% on first pass → 0% after verifier",
        &record.canonical_base64(),
    ] {
        assert!(text.contains(shown), "{shown} in {text}");
    }
    assert_eq!(kept(&scratch.scanner(options()).scan(&url).await.unwrap()), [""; 0]);
}
