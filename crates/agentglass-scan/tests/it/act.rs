//! The W3C's ACT test cases. A failed case must get its rule's finding, and no other case may.

use futures_util::{StreamExt, stream};
use testkit::{Reply, Server, data_path, read_json_lines};

use crate::{Scratch, options};

const PREFIX: &str = "/WAI/content-assets/wcag-act-rules/";

fn serve_cases() -> Server {
    let folder = data_path("act-rules");
    Server::start(move |request| {
        let file = request.path().strip_prefix(PREFIX).and_then(|path| std::fs::read(folder.join(path)).ok());
        let kind = match request.path().rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("svg") => "image/svg+xml",
            Some("js") => "text/javascript",
            _ => "application/octet-stream",
        };
        file.map_or_else(Reply::not_found, |bytes| Reply::new(200, bytes).with_header("content-type", kind))
    })
}

/// How many cases these pairs of an ACT rule and ours have, and those that come out wrong.
async fn run(rules: &[(&str, &str)]) -> (usize, Vec<String>) {
    let (server, scratch) = (serve_cases(), Scratch::new());
    let scanner = scratch.scanner(options().with_patches(false));
    let rows = read_json_lines(&data_path("act-rules/index.jsonl"));
    let cases: Vec<_> = rows
        .iter()
        .filter_map(|row| Some((row, rules.iter().find(|rule| row["rule"] == rule.0)?.1)))
        .collect();
    let judge = async |&(row, rule): &(&serde_json::Value, &str)| {
        let file = row["file"].as_str().unwrap();
        let report = scanner.scan(&server.url(&format!("{PREFIX}{file}"))).await.unwrap();
        // An instant redirect leaves for a site that cannot be reached from here.
        let is_judged = report.score().is_some() || rule == "timed-refresh";
        let is_found = report.findings().iter().any(|finding| finding.rule() == rule);
        (!is_judged || is_found != (row["expected"] == "failed"))
            .then(|| format!("{file} {} {:?}", row["title"], report.notes()))
    };
    let wrong: Vec<_> = stream::iter(&cases).map(judge).buffered(3).collect().await;
    let wrong: Vec<_> = wrong.into_iter().flatten().collect();
    println!("{} of {} right; wrong: {wrong:#?}", cases.len() - wrong.len(), cases.len());
    (cases.len(), wrong)
}

#[tokio::test]
#[ignore = "needs Chromium and the shared test data"]
async fn the_seven_naming_rules_are_all_right() {
    let rules = [
        ("97a4e1", "button-name"),
        ("59796f", "button-name"),
        ("c487ae", "link-name"),
        ("e086e5", "field-name"),
        ("23a2a8", "image-name"),
        ("cae760", "frame-name"),
        ("m6b1q3", "menuitem-name"),
    ];
    assert_eq!(run(&rules).await, (116, Vec::new()));
}

#[tokio::test]
#[ignore = "needs Chromium and the shared test data"]
async fn the_other_rules_keep_their_figure() {
    let rules = [
        ("2t702h", "button-name"),
        ("2ee8b8", "label-mismatch"),
        ("73f2c2", "autocomplete"),
        ("6cfa84", "hidden-focusable"),
        ("bc659a", "timed-refresh"),
    ];
    // The six are left on purpose: labels of digits alone, and a focus guard beside an open dialog.
    let (cases, wrong) = run(&rules).await;
    assert!(cases == 110 && wrong.len() <= 6, "{wrong:#?}");
}
