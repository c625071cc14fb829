//! The figures of docs/sectors.md, measured on the public test data.

use agentready_model::Sector;
use serde_json::Value;
use testkit::{data_path, read_json_lines, read_maybe_gzip};

use crate::gather::sector;
use crate::read::Page;

fn rows(file: &str) -> Vec<Value> {
    read_json_lines(&data_path(file))
}

/// How many of a set's pages with this `page_type` are put in `sector`, and how many there are.
fn detected(set: &str, page_type: Option<&str>, sector: Sector) -> (usize, usize) {
    let mut rows = rows(&format!("{set}/labels.jsonl"));
    rows.retain(|row| row["page_type"].as_str() == page_type && row["empty_shell"] != true);
    let is_right = |row: &&Value| {
        let body = read_maybe_gzip(&data_path(set).join(row["file"].as_str().unwrap()));
        let url = row["url"].as_str().unwrap_or("https://site.example/").parse().ok();
        sector::detect(&[&Page::read(&body, None, url).unwrap()]).sector == sector
    };
    (rows.iter().filter(is_right).count(), rows.len())
}

#[test]
#[ignore = "needs the shared data"]
fn one_real_page_mostly_tells_the_sector() {
    for (set, page_type, sector, floor) in [
        ("pages-wcxb", Some("service"), Sector::Service, 43),
        ("pages-wcxb", Some("product"), Sector::Store, 77),
        ("products-zyte", None, Sector::Store, 56),
        ("hotels", None, Sector::Hotel, 6),
    ] {
        let (right, all) = detected(set, page_type, sector);
        println!("{set}, {sector:?}: {right} of {all}");
        assert!(right >= floor, "{set}, {sector:?}: {right} of {all}");
    }
}

#[test]
#[ignore = "needs the shared data"]
fn few_other_forms_are_taken_for_a_request() {
    let forms = rows("forms/forms.jsonl.gz");
    let (contact, others): (Vec<_>, Vec<_>) = forms.iter().partition(|row| row["label"] == "contact/comment");
    let taken = |rows: &[&Value]| {
        rows.iter()
            .filter(|row| !Page::from_html(row["html"].as_str().unwrap()).request_forms().is_empty())
            .count()
    };
    let (found, mistaken) = (taken(&contact), taken(&others));
    println!(
        "contact or comment forms: {found} of {}; others: {mistaken} of {}",
        contact.len(),
        others.len()
    );
    assert!(found >= 100 && mistaken <= 20, "{found} found, {mistaken} mistaken");
}
