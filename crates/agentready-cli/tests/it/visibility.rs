//! Tests of `visibility`. Every provider is a loopback server, and every key is made up.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;
use testkit::{Reply, Request, Server};

use crate::{Finished, command, finish, run};

const KEY: &str = "made-up-key-0123456789";
const KEYS: [&str; 5] =
    ["OPENAI_API_KEY", "PERPLEXITY_API_KEY", "GEMINI_API_KEY", "ANTHROPIC_API_KEY", "GOOGLE_API_KEY"];
const SHOP: &str = r#"category = "loose-leaf tea"
[brand]
name = "Fernwood Tea"
aliases = ["Fernwood"]
domains = ["fernwood.example"]
[[competitors]]
name = "Hill & Kettle"
"#;

struct Project(TempDir);

impl Project {
    fn new(config: &str) -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        project.write("v.toml", config);
        project
    }

    fn asking(server: &Server, settings: &str, providers: &[&str]) -> Self {
        let table = |name: &&str| {
            format!("[providers.{name}]\nbase_url = \"{}/{name}/v1\"\nmodel = \"m\"\n", server.url(""))
        };
        Self::new(&format!("{settings}\n{SHOP}{}", providers.iter().map(table).collect::<String>()))
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), content).unwrap();
    }

    fn answers(&self) -> String {
        fs::read_to_string(self.0.path().join("a.jsonl")).unwrap_or_default()
    }

    fn command(&self, verb: &str, flags: &[&str], keys: &[&str]) -> Command {
        let mut command = command(&["visibility", verb, "v.toml", "--answers", "a.jsonl"]);
        KEYS.iter().for_each(|name| _ = command.env_remove(name));
        command.args(flags).current_dir(self.0.path()).envs(keys.iter().map(|name| (name, KEY)));
        command
    }

    fn finish(&self, verb: &str, flags: &[&str], keys: &[&str]) -> Finished {
        finish(&mut self.command(verb, flags, keys), b"")
    }
}

/// An answer that names and cites the shop, in the format of the provider that was asked.
fn answer(request: &Request) -> Reply {
    let (text, url) = ("Try Fernwood.[1]", "https://fernwood.example/");
    let message =
        |notes: Value| json!({"type": "message", "content": [{"text": text, "annotations": notes}]});
    let results = json!({"type": "search_results", "results": [{"id": 1, "url": url}]});
    let body = match request.path().split('/').nth(1).unwrap() {
        "openai" => json!({"status": "completed", "output": [message(json!([{"url": url}]))]}),
        "perplexity" => json!({"status": "completed", "output": [results, message(json!([]))]}),
        "gemini" => json!({"candidates": [{"content": {"parts": [{"text": text}]}, "finishReason": "STOP"}]}),
        "anthropic" => json!({"content": [{"type": "text", "text": text, "citations": [{"url": url}]}]}),
        _ => json!({"choices": [{"message": {"content": text}}], "citations": [url]}),
    };
    Reply::json(200, &body)
}

fn worked_example() -> String {
    let line = |index: usize| {
        let names = [(6, "Fernwood"), (9, "Hill & Kettle"), (5, "Leaf Lane")];
        let named: Vec<_> = names.iter().filter(|(count, _)| index < *count).map(|(_, name)| *name).collect();
        let sites = [
            (3, "https://www.fernwood.example/a"),
            (1, "https://leaflane.example"),
            (9, "https://reddit.com/r"),
        ];
        let cited: Vec<_> = sites.iter().filter(|(count, _)| index < *count).map(|(_, url)| *url).collect();
        let (text, status) =
            (format!("On Reddit they like: {}.", named.join(", ")), if index < 22 { "ok" } else { "failed" });
        json!({"provider": "openai", "question": "Café tea?", "status": status, "text": text, "citations": cited})
    };
    (0..24).map(|index| format!("{}\n", line(index))).collect()
}

#[test]
fn the_worked_example_reads_alike_however_it_was_saved() {
    let project = Project::new(&format!("{SHOP}[providers.openai]"));
    let lines = worked_example();
    project.write("a.jsonl", &lines);
    let report = project.finish("report", &["--format", "json"], &[]).json();
    let percents =
        ["mention_rate", "citation_rate", "share_of_voice"].map(|rate| report[rate]["percent"].clone());
    assert_eq!(percents, [27, 14, 30]);
    assert_eq!((&report["answers"]["total"], &report["answers"]["failed"]), (&json!(24), &json!(2)));
    let text = project.finish("report", &[], &[]).stdout;
    assert!(text.contains("27%  6 of 22, 95% interval 13–48%") && text.contains("API samples"), "{text}");

    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16 = |text: &str| windows(text).encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    project.write("v.toml", utf16(SHOP));
    for file in [windows(&lines).into(), utf16(&lines), format!("{lines}{{\"provider\": \"op").into()] {
        project.write("a.jsonl", file);
        assert_eq!(project.finish("report", &["--format", "json"], &[]).json(), report);
    }
}

#[test]
fn a_killed_run_loses_and_repeats_nothing() {
    let (stalled, has_stalled) = mpsc::channel();
    let (count, served) = (AtomicUsize::new(1), Arc::new(Mutex::new(HashMap::<_, usize>::new())));
    let paid = served.clone();
    let server = Server::start(move |request| {
        let number = count.fetch_add(1, Ordering::SeqCst);
        let reply = match number {
            3 | 20 | 90 => return Reply::new(429, "{}").with_header("retry-after", "0"),
            7 | 100 => return Reply::new(503, "<html>").with_header("retry-after-ms", "1"),
            // Four stalled calls fill every slot, so each earlier answer is on disk by then.
            61..=64 => {
                stalled.send(()).unwrap();
                return Reply::new(200, "").stalling(Duration::from_secs(60));
            }
            11 => Reply::new(200, "{\"output\": ["),
            110 => Reply::json(200, &json!({"error": {"message": "it broke"}})),
            _ => answer(request),
        };
        *paid.lock().unwrap().entry((request.target.clone(), request.body.clone())).or_default() += 1;
        reply
    });
    let project =
        Project::asking(&server, "retries = 5", &["openai", "perplexity", "gemini", "anthropic", "local"]);
    let mut first = project.command("run", &[], &KEYS).stderr(Stdio::null()).spawn().unwrap();
    (0..4).for_each(|_| has_stalled.recv_timeout(Duration::from_secs(120)).unwrap());
    let rival = project.finish("run", &[], &KEYS);
    first.kill().unwrap();
    first.wait().unwrap();
    assert!(rival.status == 2 && rival.stderr.contains("another run"), "{rival:?}");
    let kept = project.answers();
    assert_eq!(kept.lines().count(), 57);

    project.write("a.jsonl", format!("{kept}{{\"schema_version\":1,\"provi"));
    let resumed = project.finish("run", &["--format", "json"], &KEYS);
    assert_eq!((resumed.status, &resumed.json()["answers"]["failed"]), (0, &json!(2)), "{resumed:?}");
    assert_eq!(
        (&resumed.json()["mention_rate"]["count"], &resumed.json()["answers"]["total"]),
        (&json!(118), &json!(120))
    );
    let answers = project.answers();
    let lines: Vec<Value> = answers.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let calls: HashSet<_> =
        lines.iter().map(|line| (&line["provider"], &line["question"], &line["sample"])).collect();
    assert!(answers.starts_with(&kept) && lines.len() == 120 && calls.len() == 120);
    assert_eq!(served.lock().unwrap().values().copied().collect::<Vec<_>>(), [3; 40]);

    let requests = server.requests().len();
    assert!(project.finish("run", &[], &KEYS).stderr.contains("is complete"));
    assert_eq!(server.requests().len(), requests);
    let retried = project.finish("run", &["--retry-failed", "--format", "json"], &KEYS).json();
    assert_eq!(retried["answers"], json!({"total": 120, "failed": 0, "without_search": 24}));
    assert_eq!((&retried["citation_rate"]["percent"], server.requests().len()), (&json!(80), requests + 2));
}

#[test]
fn a_dry_run_and_a_run_without_keys_send_nothing() {
    let server = Server::start(answer);
    let project = Project::asking(&server, "", &["openai", "perplexity", "gemini"]);
    let listed = project.finish("run", &["--dry-run", "--format", "json"], &KEYS).json();
    assert_eq!(listed["calls"].as_array().unwrap().len(), 72);
    let partial = project.finish("run", &["--dry-run"], &["OPENAI_API_KEY"]);
    assert!(
        partial.stdout.contains("24 calls") && partial.stderr.contains("PERPLEXITY_API_KEY"),
        "{partial:?}"
    );
    assert_eq!(project.finish("run", &[], &[]).status, 2);
    assert!(server.requests().is_empty() && !project.0.path().join("a.jsonl").exists());
}

#[test]
fn a_bad_key_is_tried_once_never_shown_and_gives_no_rate() {
    let server =
        Server::start(|_| Reply::json(401, &json!({"error": {"message": format!("Wrong key {KEY}")}})));
    let project = Project::asking(&server, "concurrency = 1", &["openai"]);
    let finished = project.finish("run", &["--format", "json"], &KEYS);
    assert_eq!((finished.status, server.requests().len()), (1, 1));
    assert!(finished.json()["mention_rate"].is_null() && finished.json()["answers"]["failed"] == 24);
    assert!(!format!("{finished:?}{}", project.answers()).contains(KEY));
    assert!(project.finish("run", &["--dry-run"], &KEYS).stdout.contains("24 calls to make"));
}

#[test]
fn named_runs_make_a_trend_and_grounding_comes_with_a_notice() {
    let server = Server::start(answer);
    let gemini = format!("[providers.gemini]\nsearch = true\nbase_url = \"{}\"", server.url("/gemini"));
    let project = Project::new(&format!("repeats = 1\n{SHOP}{gemini}"));
    for name in ["may", "june"] {
        assert!(project.finish("run", &["--run", name], &KEYS).stderr.contains("Google's terms"));
    }
    let report = project.finish("report", &["--format", "json"], &[]).json();
    assert_eq!((&report["runs"][1]["name"], &report["answers"]["total"]), (&json!("june"), &json!(16)));
    assert!(project.finish("report", &["--run", "may"], &[]).stdout.contains("8 asked"));
}

#[test]
fn the_starter_works_and_no_file_is_overwritten() {
    let own = run(&["visibility", "init", "--brand", "Jo's \"Best\""]);
    assert!(!own.stdout.contains("fernwood") && own.stderr.contains("domains, category"), "{own:?}");
    let unfilled = Project::new(&own.stdout).finish("run", &["--dry-run"], &[]);
    assert!(unfilled.status == 2 && unfilled.stderr.contains("set category"), "{unfilled:?}");

    let starter = run(&["visibility", "init", "--market", "Norway"]);
    let project = Project::new(&starter.stdout);
    let listed = project.finish("run", &["--dry-run"], &[]);
    assert!(
        listed.stdout.contains("72 calls") && listed.stdout.contains("tea online in Norway?"),
        "{listed:?}"
    );
    let config = project.0.path().join("v.toml");
    assert_eq!(run(&["visibility", "init", "--output", config.to_str().unwrap()]).status, 2);
    project.write("a.jsonl", worked_example());
    assert_eq!(project.finish("report", &["--output", "./a.jsonl"], &[]).status, 2);
    assert_eq!(project.finish("report", &["--output", "v.toml"], &[]).status, 2);
    assert_eq!(project.answers(), worked_example());
}

#[test]
fn a_damaged_line_is_named() {
    let project = Project::new(SHOP);
    project.write("a.jsonl", format!("\n{{\"provider\": \"op\n{}", worked_example()));
    let finished = project.finish("report", &[], &[]);
    assert!(finished.status == 2 && finished.stderr.contains("a.jsonl: line 2"), "{finished:?}");
}
