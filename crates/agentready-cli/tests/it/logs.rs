//! `bot`, `logs` and `ranges update`.

use std::fs;
use std::path::Path;

use serde_json::json;
use testkit::{Reply, Server};

use crate::{Finished, command, finish, run};

const FIREFOX: &str = "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0";
const LIST: &str = r#"{"creationTime": "2026-04-30T00:00:00", "prefixes": [{"ipv4Prefix": "192.0.2.0/24"}]}"#;

fn line(client: &str, path: &str, status: u16, referer: &str, agent: &str) -> String {
    format!(
        "{client} - - [01/May/2026:10:00:00 +0000] \"GET {path} HTTP/1.1\" {status} 5 \"{referer}\" \"{agent}\" \"192.0.2.9\"\n"
    )
}

/// Runs a command in a folder that is also its home, so that it finds none of the user's address lists.
pub fn run_in(folder: &Path, arguments: &str, input: &[u8]) -> Finished {
    let mut command = command(&arguments.split(' ').collect::<Vec<_>>());
    command.current_dir(folder).env("HOME", folder).env("XDG_DATA_HOME", folder.join(".data"));
    finish(command.env_remove("AGENTREADY_RANGES").env_remove("AGENTREADY_RANGES_MIRROR"), input)
}

pub fn folder_with(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, content) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
    folder
}

#[test]
fn bot_identifies_one_agent_or_a_line_each() {
    let one = run(&["bot", "GPTBot/1.2", "--format", "json"]).json();
    assert_eq!(
        [&one["class"], &one["name"], &one["company"], &one["purpose"]],
        ["named_bot", "GPTBot", "OpenAI", "training"]
    );
    assert!(run(&["bot", "GPTBot/1.2"]).stdout.starts_with("GPTBot (OpenAI, training)\n"));

    let folder = folder_with(&[("bots.toml", "[[bots]]\nname = 'Acme'\npurpose = 'ai_search'")]);
    let lines =
        run_in(folder.path(), "bot - --bots bots.toml", format!("\u{feff}Acme/1\r\n\n{FIREFOX}").as_bytes());
    let classes = lines
        .stdout
        .lines()
        .map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap()["class"].clone());
    assert_eq!(classes.collect::<Vec<_>>(), ["named_bot", "automation", "browser"]);
}

#[test]
fn logs_shows_a_verified_bot_being_refused() {
    let log = line("198.51.100.1", "/\x1b[2J", 403, "-", "ChatGPT-User/1.0")
        + &line("203.0.113.1", "/", 200, "https://chatgpt.com/", FIREFOX);
    let folder = folder_with(&[("lists/chatgpt-user.json", LIST)]);
    let untrusting = run_in(folder.path(), "logs - --ranges lists --format json", log.as_bytes()).json();
    assert_eq!(untrusting["bots"][0]["identity"]["not_in_ranges"], 1);
    assert_eq!(
        untrusting["companies"],
        json!([{"name": "OpenAI", "ai_requests": 1, "referred_visits": 1, "crawl_to_refer": 1.0}])
    );

    let text =
        run_in(folder.path(), "logs - --ranges lists --trust-proxy 198.51.100.0/24", log.as_bytes()).stdout;
    assert!(text.contains("refused 1 of 1 verified ChatGPT-User") && text.contains("2026-04-30"), "{text}");
    assert!(text.contains("/\\u{1b}[2J"), "{text}");
}

#[test]
fn threads_files_and_tallies_give_one_report() {
    let agents = ["GPTBot", "PerplexityBot", "curl/8", FIREFOX];
    let lines: Vec<_> = (0..9000)
        .map(|n| line("192.0.2.1", &format!("/{}?{n}", n % 701), 200, "https://claude.ai/", agents[n % 4]))
        .collect();
    let (first, second) = (lines[..4000].concat(), lines[4000..].concat());
    let folder = folder_with(&[
        ("all.log", &lines.concat()),
        ("d/1.log", &first),
        ("d/old/2.log", &second),
        ("d/error.log", "oops"),
        ("d/empty", ""),
    ]);
    let report =
        |arguments: &str| run_in(folder.path(), &format!("logs {arguments} --format json"), b"").json();
    let expected = report("all.log --jobs 1");
    assert_eq!(expected["ai_requests"], 4500);
    report("d/1.log --save-tally 1.json");
    for arguments in [
        "all.log --jobs 3",
        "d --jobs 2",
        "1.json d/old/2.log --save-tally 1.json",
        "1.json",
        "d all.log --jobs 2",
        "d/old/2.log all.log --jobs 3",
        "d --save-tally d/t.json",
        "d --save-tally d/t.json",
    ] {
        assert_eq!(report(arguments), expected, "{arguments}");
    }
}

#[test]
fn logs_explains_its_figures_and_counts_a_copy_once() {
    let log = line("192.0.2.1", "/", 429, "-", "GPTBot");
    let folder = folder_with(&[("d/a.log", &log), ("d/copy.log", &log)]);
    let twice = run_in(folder.path(), "logs d d/a.log -", log.as_bytes());
    assert!(twice.stderr.contains("counts once") && twice.stdout.contains("in 1 request "), "{twice:#?}");
    assert!(twice.stdout.contains("no visits") && twice.stdout.contains("Refused means"), "{twice:#?}");
}

#[test]
fn runs_that_update_one_tally_at_once_all_count_and_a_repeated_one_adds_nothing() {
    let logs: Vec<_> = (0..6)
        .map(|day| {
            (format!("{day}.log"), line("192.0.2.1", &format!("/{day}"), 200, "-", "GPTBot").repeat(300))
        })
        .collect();
    let folder = folder_with(&logs.iter().map(|(name, log)| (&**name, &**log)).collect::<Vec<_>>());
    let run = |arguments: String| run_in(folder.path(), &arguments, b"");
    run("logs 0.log --save-tally total.json".into());
    std::thread::scope(|scope| {
        for day in [1, 2, 3, 4, 5, 5, 0] {
            scope.spawn(move || {
                assert_eq!(run(format!("logs total.json {day}.log --save-tally total.json")).status, 0)
            });
        }
    });
    assert_eq!(run("logs total.json --format json".into()).json()["requests"], 1800);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 7);
}

#[test]
fn a_saved_tally_is_replaced_only_by_one_that_has_all_its_counts() {
    let [monday, tuesday] = ["/a", "/b"].map(|path| line("192.0.2.1", path, 200, "-", "GPTBot"));
    let folder = folder_with(&[("monday.log", &monday), ("tuesday.log", &tuesday), ("t.json", "")]);
    let status = |arguments: &str| run_in(folder.path(), &format!("logs {arguments}"), b"").status;
    for (arguments, expected) in [
        ("monday.log --save-tally t.json", 0),
        ("monday.log --save-tally t.json", 0),
        ("tuesday.log --save-tally t.json", 2),
        ("monday.log --until 2026-01-01 --save-tally t.json", 2),
        ("tuesday.log -o t.json", 2),
        ("tuesday.log --save-tally monday.log", 2),
        ("monday.log tuesday.log --save-tally t.json", 0),
        ("monday.log --save-tally t.json", 2),
    ] {
        assert_eq!(status(arguments), expected, "{arguments}");
    }
    let grown = monday + &tuesday + &line("192.0.2.1", "/c", 200, "-", "GPTBot");
    assert_eq!(run_in(folder.path(), "logs t.json - --format json", grown.as_bytes()).json()["requests"], 3);
}

#[test]
fn the_join_with_robots_and_products_is_in_every_format() {
    let page = |path: &str| {
        json!({"url": format!("https://shop.test{path}"), "status": 200, "role": "product",
        "product": {"name": "Tea"}, "checks": [{"id": "store.price_match", "status": "failed"}],
        "faults": ["catalog.identifiers"]})
    };
    let log = line("192.0.2.1", "/cart", 200, "-", "ChatGPT-User")
        + &line("192.0.2.1", "/tea", 200, "-", "ChatGPT-User");
    let folder = folder_with(&[
        ("a.log", &log),
        ("hosts.log", &format!("a.test {log}b.test {log}")),
        ("robots.txt", "User-agent: *\nDisallow: /cart"),
        ("pages.jsonl", &format!("\u{feff}{}\r\n\n{}", page("/tea"), page("/unseen"))),
    ]);
    let run = |arguments: &str| {
        run_in(folder.path(), &format!("logs --robots robots.txt --pages pages.jsonl {arguments}"), b"")
    };
    run_in(folder.path(), "logs a.log --save-tally a.json", b"");
    for input in ["a.log", "a.json"] {
        let report = run(&format!("{input} --format json")).json();
        assert_eq!(report["robots_violations"][0]["paths"][0]["path"], "/cart");
        assert_eq!(
            (&report["products"]["read_by_ai"], &report["products"]["unread"]),
            (&json!(1), &json!(["https://shop.test/unseen"]))
        );
    }
    for format in ["text", "html", "csv"] {
        let shown = run(&format!("a.log --format {format}")).stdout;
        assert!(
            ["/unseen", "store.price_match", "catalog.identifiers", "past requests"]
                .iter()
                .all(|part| shown.contains(part)),
            "{shown}"
        );
    }
    assert!(run("hosts.log").stderr.contains("Name it with --host"));
    let swapped = run_in(folder.path(), "logs a.log --robots pages.jsonl", b"");
    assert!(swapped.stdout.is_empty() && swapped.stderr.contains("pages.jsonl is not a robots.txt"));
}

#[test]
fn a_log_without_agents_says_so_first() {
    let log = line("192.0.2.1", "/", 200, "-", "-");
    for format in ["text", "html"] {
        let shown = run_in(
            folder_with(&[]).path(),
            &format!("logs - --format {format}"),
            log.split(" \"-\"").next().unwrap().as_bytes(),
        )
        .stdout;
        assert!(shown.find("CustomLog").unwrap() < shown.find("AI requests").unwrap(), "{shown}");
    }
}

#[test]
fn logs_names_what_it_cannot_read() {
    let folder = folder_with(&[
        ("good.log", &line("192.0.2.1", "/", 200, "-", "GPTBot")),
        ("bad.log", "hello\n"),
        ("empty.log", ""),
        ("d/access.log", "hello\n"),
        ("d/other.log", &line("192.0.2.1", "/", 200, "-", "GPTBot")),
        ("mostly.log", &(line("192.0.2.1", "/a", 200, "-", "GPTBot") + "a\nb\n")),
        ("lists/gptbot.json", "{"),
    ]);
    for (arguments, cause) in [
        ("good.log bad.log", "bad.log: no readable line among 1; line 1"),
        ("empty.log", "empty.log: it is empty"),
        ("d", "access.log: no readable line"),
        ("mostly.log", "2 of its 3 lines cannot be read"),
        ("good.log --host shop.test", "have no host"),
        ("good.log --pages good.log", "good.log, line 1: not a line that `audit --pages` writes"),
        ("missing.log", "cannot read missing.log"),
        ("good.log -o ./good.log", "good.log is an input"),
        ("good.log --save-tally good.log", "good.log is not a tally"),
        ("good.log --since 1/5/2026", "--since"),
        ("good.log --trust-proxy all", "--trust-proxy"),
        ("good.log --ranges lists", "gptbot.json: not an address list"),
    ] {
        let failed = run_in(folder.path(), &format!("logs {arguments}"), b"");
        assert!(
            failed.status == 2 && failed.stderr.contains(cause) && failed.stdout.is_empty(),
            "{failed:#?}"
        );
    }
}

#[test]
fn ranges_update_replaces_a_list_only_with_a_valid_one() {
    let server = Server::start(|request| match request.path() {
        "/ccbot.json" => Reply::html("<html>Just a moment</html>"),
        "/bingbot.json" => Reply::new(200, r#"{"prefixes": []}"#),
        "/applebot.json" => Reply::new(503, LIST),
        _ => Reply::new(200, LIST),
    });
    let folder = folder_with(&[
        ("d/gptbot.json", "old"),
        ("d/ccbot.json", "old"),
        ("d/bingbot.json", "old"),
        ("d/applebot.json", "old"),
    ]);
    let update = run_in(
        folder.path(),
        &format!("ranges update --dir d --format json --mirror {}", server.url("/")),
        b"",
    );
    assert_eq!(
        (update.status, update.json()["lists"][0]["prefixes"].as_u64(), server.requests().len()),
        (1, Some(1), 22)
    );
    let kept = ["gptbot", "ccbot", "bingbot", "applebot"]
        .map(|name| fs::read(folder.path().join(format!("d/{name}.json"))).unwrap() == b"old");
    assert_eq!(kept, [false, true, true, true]);
}

#[test]
#[cfg(unix)]
fn logs_finds_the_lists_that_were_fetched() {
    let server = Server::start(|_| Reply::new(200, LIST));
    let folder = folder_with(&[]);
    assert_eq!(
        run_in(folder.path(), &format!("ranges update --source gptbot={}", server.url("/x")), b"").status,
        0
    );
    let report =
        run_in(folder.path(), "logs - --format json", line("192.0.2.1", "/", 200, "-", "GPTBot").as_bytes())
            .json();
    assert_eq!((&report["bots"][0]["identity"]["verified"], server.requests().len()), (&json!(1), 1));
}

#[test]
fn a_report_replaces_an_earlier_one_in_the_folder_but_never_a_log() {
    let folder = tempfile::tempdir().unwrap();
    let [logs, log, report] =
        ["", "access.log", "report.json"].map(|name| folder.path().join(name).display().to_string());
    let line = "192.0.2.1 - - [01/Mar/2026:09:30:00 +0000] \"GET / HTTP/1.1\" 200 5 \"-\" \"GPTBot/1.2\"\n";
    std::fs::write(&log, line).unwrap();
    let statuses = [&report, &report, &log]
        .map(|file| crate::run(&["logs", &logs, "--format", "json", "-o", file]).status);
    assert_eq!(statuses, [0, 0, 2]);
    assert_eq!(std::fs::read_to_string(&log).unwrap(), line);
}

#[test]
fn a_mirror_need_not_have_the_further_lists_and_its_password_is_not_shown() {
    let server = Server::start(|request| match request.path() {
        "/amzn-user.json" => Reply::not_found(),
        path if path.starts_with("/keys/") => Reply::not_found(),
        _ => Reply::new(200, LIST),
    });
    let (folder, mirror) = (folder_with(&[]), server.url("/").replace("://", "://ann:hunter2@"));
    let update =
        run_in(folder.path(), &format!("ranges update --dir d --format json --mirror {mirror}"), b"");
    assert!(update.status == 0 && !format!("{update:?}").contains("hunter2"), "{update:#?}");
    let log = line("192.0.2.1", "/", 200, "-", "Amzn-SearchBot/0.1");
    let report = run_in(folder.path(), "logs - --ranges d --more-bots --format json", log.as_bytes()).json();
    assert_eq!(report["bots"][0]["identity"]["verified"], 1);
}
