use std::fs;

use super::{path_in, scan, shop};
use crate::run;

#[test]
fn checks_lists_the_model_or_one_sectors_part() {
    let count = |args: &[&str]| run(args).json()["checks"].as_array().unwrap().len();
    assert_eq!(count(&["checks", "--format", "json"]), 45);
    assert_eq!(count(&["checks", "--sector", "Hotel", "--format", "json"]), 25);
    assert!(run(&["checks"]).stdout.contains("For store sites (weight 50)"));
}

#[test]
fn explain_describes_a_check_and_suggests_one_for_a_slip() {
    assert!(run(&["explain", "store.price_match"]).stdout.contains("Critical"));
    assert_eq!(run(&["explain", "store.offer", "--format", "json"]).json()["weight"], 7);
    let slip = run(&["explain", "price-match"]);
    assert_eq!(slip.status, 2);
    assert!(slip.stderr.contains("Did you mean store.price_match?"), "{}", slip.stderr);
}

#[test]
fn a_model_file_sets_the_weights() {
    let folder = tempfile::tempdir().unwrap();
    let file = path_in(&folder, "model.toml");
    let model = "\u{feff}name = 'prices'\r\nsector = 'store'\r\nminimum_weight = 1\r\n\
        [[checks]]\r\nid = 'store.price_match'\r\ncategory = 'consistency'\r\nweight = 4\r\n";
    fs::write(&file, model).unwrap();
    let report = scan(&shop("14.00"), &["--model", &file, "--format", "json"]).json();
    assert_eq!(
        (&report["model"], &report["score"], &report["measured_weight"]),
        (&"prices".into(), &100.into(), &4.into())
    );
}
