use std::fs;

use serde_json::{Value, json};

use super::{path_in, shop};
use crate::run;

fn lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_bad_site_gets_its_error_and_stops_no_other() {
    let (folder, server) = (tempfile::tempdir().unwrap(), shop("14.00"));
    let list = path_in(&folder, "sites.txt");
    fs::write(&list, format!("not a site\n{}\n", server.url("/"))).unwrap();
    let finished = run(&["scan", "--sites", &list, "--delay", "0", "--jobs", "1"]);
    let lines = lines(&finished.stdout);
    assert_eq!((finished.status, lines.len()), (0, 2));
    assert!(lines[0]["error"].is_string() && lines[0]["site"] == "not a site");
    assert!(lines[1]["score"].is_u64());
    assert_eq!(run(&["scan", "--sites", &list, "--delay", "0", "--min-score", "0"]).status, 1);
}

#[test]
fn a_run_goes_on_after_a_torn_line_and_repeats_no_site() {
    let (folder, done, torn) = (tempfile::tempdir().unwrap(), shop("14.00"), shop("11.00"));
    let (list, output) = (path_in(&folder, "sites.txt"), path_in(&folder, "out.jsonl"));
    fs::write(&list, format!("{}\n{}\n", done.url("/"), torn.url("/"))).unwrap();
    let scan_all = || run(&["scan", "--sites", &list, "--delay", "0", "--jobs", "1", "--output", &output]);
    scan_all();
    let whole = fs::read(&output).unwrap();
    fs::write(&output, &whole[..whole.len() - 200]).unwrap();
    let requests = done.requests().len();

    assert_eq!(scan_all().status, 0);
    let sites: Vec<_> =
        lines(&fs::read_to_string(&output).unwrap()).iter().map(|line| line["site"].clone()).collect();
    assert_eq!(sites, [done.url("/"), torn.url("/")]);
    assert_eq!(done.requests().len(), requests);
}

#[test]
fn version_1_results_are_kept_and_other_files_are_refused_untouched() {
    let folder = tempfile::tempdir().unwrap();
    let (list, output) = (path_in(&folder, "sites.txt"), path_in(&folder, "out.jsonl"));
    fs::write(&list, "http://127.0.0.1:1/\nnot a site\n").unwrap();
    let golden = include_str!("../../golden/sites-1.jsonl");
    let line = &lines(golden)[0];
    let model = path_in(&folder, "model.json");
    let fields = ["id", "title", "category", "weight", "critical", "eliminating"];
    let check = |check: &Value| Value::from_iter(fields.map(|field| (field, check[field].clone())));
    let checks: Vec<_> = line["checks"].as_array().unwrap().iter().map(check).collect();
    let own = json!({"schema_version": 1, "name": "test", "sector": "store", "minimum_weight": 30, "checks": checks});
    fs::write(&model, own.to_string()).unwrap();
    let later = golden.replace("\"schema_version\":1", "\"schema_version\":2");
    for (content, status) in [(golden, 0), (&later, 2), ("my notes", 2)] {
        fs::write(&output, content).unwrap();
        assert_eq!(run(&["scan", "--sites", &list, "--output", &output, "--model", &model]).status, status);
        assert_eq!(fs::read_to_string(&output).unwrap(), content);
    }
}

#[test]
fn a_gate_on_old_lines_says_so_and_lines_of_another_kind_of_run_are_refused() {
    let (folder, server) = (tempfile::tempdir().unwrap(), shop("14.00"));
    let (list, output) = (path_in(&folder, "sites.txt"), path_in(&folder, "out.jsonl"));
    fs::write(&list, server.url("/")).unwrap();
    let scan_all =
        |flags: &[&str]| run(&[&["scan", "--sites", &list, "--delay", "0", "-o", &output], flags].concat());
    assert!(!scan_all(&["--sector", "store", "--min-score", "0"]).stderr.contains("resumed"));
    let again = scan_all(&["--sector", "store", "--min-score", "0"]);
    assert!(again.status == 0 && again.stderr.contains("resumed"), "{again:?}");

    let model = path_in(&folder, "model.json");
    fs::write(&model, run(&["checks", "--format", "json"]).stdout.replace("\"v1\"", "\"ours\"")).unwrap();
    for flags in [&["--sector", "hotel"][..], &[], &["--sector", "store", "--model", &model]] {
        let refused = scan_all(flags);
        assert!(refused.status == 2 && refused.stderr.contains("line 1"), "{refused:?}");
    }
}
