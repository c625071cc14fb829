//! Classification and the page-level checks on the public data sets.

use agentready_checks::{Response, Role};
use agentready_model::Outcome;
use serde_json::Value;
use testkit::{data_path, read_json_lines, read_maybe_gzip};

use crate::pages::{read, result};

fn labelled(set: &str) -> impl Iterator<Item = (Value, Vec<u8>)> {
    read_json_lines(&data_path(&format!("{set}/labels.jsonl"))).into_iter().map(move |row| {
        let body = read_maybe_gzip(&data_path(set).join(row["file"].as_str().unwrap()));
        (row, body)
    })
}

#[test]
#[ignore = "needs the shared data"]
fn block_pages_and_their_look_alikes_are_told_apart() {
    let mut count = 0;
    for (row, body) in labelled("challenges") {
        let headers = row["headers"].as_array().into_iter().flatten();
        let headers = headers.map(|pair| (pair[0].as_str().unwrap(), pair[1].as_str().unwrap()));
        let fetched =
            Response::new(row["status"].as_u64().unwrap_or(200) as u16, body.clone()).with_headers(headers);
        for response in [fetched, Response::new(200, body)] {
            assert_eq!(
                response.access() != "content",
                row["blocked"] == true,
                "{}: {}",
                row["file"],
                response.access()
            );
        }
        count += 1;
    }
    assert_eq!(count, 28);
}

#[test]
#[ignore = "needs the shared data"]
fn real_pages_are_content_and_only_empty_shells_fail() {
    let mut wrong = Vec::new();
    for (row, body) in
        ["pages-wcxb", "products-zyte", "products-fathom", "hotels"].into_iter().flat_map(labelled)
    {
        let report = read(&Response::new(200, body), None);
        let fails = |id| result(&report, id).outcome() == Outcome::Failed;
        if report.access() != "content"
            || fails("action.no_gate")
            || fails("access.no_js_content") != (row["empty_shell"] == true)
        {
            wrong.push(format!("{} {:?}", row["file"], report.access_detail()));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
#[ignore = "needs the shared data"]
fn few_other_forms_are_taken_for_add_to_cart() {
    let rows = read_json_lines(&data_path("forms/forms.jsonl.gz"));
    let (orders, others): (Vec<_>, Vec<_>) = rows.iter().partition(|row| row["label"] == "order/add to cart");
    let is_taken = |row: &&&Value| {
        let report = read(&Response::new(200, row["html"].as_str().unwrap()), Some(Role::Product));
        matches!(result(&report, "store.add_to_cart").outcome(), Outcome::Passed | Outcome::PartlyPassed(_))
    };
    let (found, mistaken) = (orders.iter().filter(is_taken).count(), others.iter().filter(is_taken).count());
    println!("{found} of {} order forms, {mistaken} of {} others", orders.len(), others.len());
    assert!(100 * mistaken <= others.len() && 2 * found >= orders.len());
}
