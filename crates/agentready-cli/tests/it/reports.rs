//! `--format html`, and `scan --simulate`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;
use sha2::{Digest, Sha256};
use testkit::{Reply, Server};

use crate::{Finished, command, finish, run};

const HOSTILE: &str = "\"'></style></pre><script>alert(1)</script><img/src=x/onerror=alert(1)>\u{202e}";
const BROWSER: &str = "Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0";

fn between<'a>(text: &'a str, start: &'a str, end: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(start).skip(1).map(move |rest| rest.split(end).next().unwrap())
}

/// The page, once it is known to be inert and self-contained.
fn page(finished: Finished) -> String {
    let html = finished.stdout;
    assert!(html.starts_with("<!doctype html>"), "{}", finished.stderr);
    let style = between(&html, "<style>", "</style>").next().unwrap();
    let hash = BASE64_STANDARD.encode(Sha256::digest(style));
    assert!(html.contains(&format!("default-src 'none'; style-src 'sha256-{hash}';")));
    let scripts: Vec<_> = between(&html, "<script type=\"module\">", "</script>").collect();
    assert!(scripts.len() <= 1 && scripts.len() == html.matches("<script").count());
    for script in scripts {
        let hash = BASE64_STANDARD.encode(Sha256::digest(script));
        assert!(html.contains(&format!("script-src 'sha256-{hash}';")) && !script.contains("alert"));
    }
    for forbidden in ["<img/", " style=\"", "url(", "@import", "\u{202e}"] {
        assert!(!html.contains(forbidden), "{forbidden} in {html}");
    }
    assert!(between(&html, " src=\"", "\"").all(|source| source.starts_with("data:image/png;base64,")));
    for target in between(&html, " href=\"", "\"") {
        assert!(
            ["http://", "https://", "#", "data:,"].iter().any(|start| target.starts_with(start)),
            "{target}"
        );
    }
    html
}

/// What a reader sees.
fn words(html: &str) -> String {
    let body = html.split("<body>").nth(1).unwrap();
    let text: Vec<_> = between(body, ">", "<").flat_map(str::split_whitespace).collect();
    let entities = [("&#60;", "<"), ("&#62;", ">"), ("&#34;", "\""), ("&#39;", "'"), ("&#38;", "&")];
    entities.iter().fold(text.join(" "), |text, (entity, character)| text.replace(entity, character))
}

fn assert_shows(html: &str, parts: &[&str]) {
    let words = words(html);
    for part in parts {
        assert!(words.contains(part), "{part:?} is not in: {words}");
    }
}

fn scan(server: &Server, flags: &[&str]) -> Finished {
    run(&[&["scan", &server.url("/"), "--delay", "0"], flags].concat())
}

fn logs(log: &str) -> String {
    let no_lists = tempfile::tempdir().unwrap();
    let mut command = command(&["logs", "-", "--format", "html"]);
    command
        .env_remove("AGENTREADY_RANGES")
        .env("XDG_CACHE_HOME", no_lists.path())
        .env("XDG_DATA_HOME", no_lists.path());
    page(finish(&mut command, log.as_bytes()))
}

fn visibility(answers: &[serde_json::Value]) -> String {
    let folder = tempfile::tempdir().unwrap();
    let config = folder.path().join("brand.toml");
    let brand = "[brand]\nname = \"Fernwood\"\ndomains = [\"fernwood.example\"]";
    fs::write(&config, format!("category = \"tea\"\n{brand}\n[[competitors]]\nname = \"Leafhouse\""))
        .unwrap();
    let lines: String = answers.iter().map(|answer| format!("{answer}\n")).collect();
    let args = ["visibility", "report", config.to_str().unwrap(), "--answers", "-", "--format", "html"];
    page(finish(&mut command(&args), lines.as_bytes()))
}

#[test]
fn the_demos_page_has_the_figures_tasks_and_checks_of_its_json() {
    let html = page(run(&["demo", "--format", "html"]));
    let report = run(&["demo", "--format", "json"]).json();
    let score = format!("{} of 100 Partly ready", report["score"]);
    let potential = format!("raise the score to {}.", report["potential_score"]);
    let access = format!("Access {} of 100", report["categories"]["access"]);
    assert_shows(&html, &[&score, &potential, &access, "Blocker", "<script type=\"application/ld+json\">"]);
    let tasks = between(&html, "<article", "</article>").map(|task| between(task, "\"code\">", "<").next());
    assert_eq!(json!(tasks.collect::<Vec<_>>()), report["priorities"]);
    for check in report["checks"].as_array().unwrap() {
        let row = format!("<small class=\"code\">{}<", check["id"].as_str().unwrap());
        assert_eq!(html.contains(&row), check["status"] != "not_applicable", "{row}");
    }
}

#[test]
fn a_closed_site_shows_no_score_and_what_changed_since_the_baseline() {
    let folder = tempfile::tempdir().unwrap();
    let baseline = folder.path().join("baseline.json");
    fs::write(&baseline, run(&["demo", "--format", "json"]).stdout).unwrap();
    let site =
        Server::start(|_| Reply::new(403, "Just a moment...").with_header("cf-mitigated", "challenge"));
    let html = page(scan(&site, &["--baseline", baseline.to_str().unwrap(), "--format", "html"]));
    assert_shows(&html, &["No score", "not measured", "Closed pages", "Challenge", "Checks that changed"]);
    assert!(!html.contains("class=\"arc\""));
}

#[test]
fn a_sites_text_stays_text() {
    let name = HOSTILE.replace('<', "&lt;");
    let site = Server::start(move |request| match request.path() {
        "/" | "/products/mug" => Reply::html(format!(
            r#"<title>{name}</title><h1>{name}</h1><p class="price">$14.00</p><a href="/products/mug">{name}</a>
            <p>We throw, glaze and fire stoneware mugs in a small workshop by the river, and ship them daily.</p>
            <a href="javascript:alert(1)">Returns</a><form method="post"><button>Add to cart</button></form>"#
        )),
        _ => Reply::not_found(),
    });
    assert_shows(&page(scan(&site, &["--format", "html"])), &["<script>alert(1)</script>"]);
}

#[test]
fn a_log_is_charted_by_calendar_day_and_its_paths_stay_text() {
    let line = |day: u8, path: &str, referer: &str, agent: &str| {
        format!(
            "192.0.2.1 - - [{day:02}/May/2026:10:00:00 +0000] \"GET {path} HTTP/1.1\" 200 9 \"{referer}\" \"{agent}\"\n"
        )
    };
    let html = logs(
        &[
            line(1, "/<script>alert(1)</script>", "-", "GPTBot/1.2").repeat(3),
            line(3, "/tea", "-", "ClaudeBot/1.0"),
            line(3, "/tea", "https://chatgpt.com/", BROWSER),
        ]
        .concat(),
    );
    assert_shows(&html, &["1 to 3 May 2026", "AI requests 4", "OpenAI 3 1 3.0", "Anthropic 1 0 no visits"]);
    assert_shows(&html, &["2026-05-01 2026-05-02 2026-05-03", "/<script>alert(1)</script>"]);
    assert!(html.contains("aria-label=\"AI requests a day. The most was 3, on 2026-05-01.\""));
}

#[test]
fn a_log_without_agents_is_not_measurable() {
    let html = logs("192.0.2.1 - - [01/May/2026:10:00:00 +0000] \"GET / HTTP/1.1\" 200 9\n");
    assert_shows(&html, &["AI requests not measurable", "This log does not show who came"]);
    assert!(!html.contains("<svg"));
}

#[test]
fn visibility_shows_rates_a_trend_and_answers_as_text() {
    let answer = |run: &str, text: &str, citation: &str| json!({"provider": HOSTILE, "question": HOSTILE, "run": run, "status": "ok", "text": text, "citations": [citation]});
    let html = visibility(&[
        answer("May", "Try Leafhouse.", "javascript://fernwood.example/%0aalert(1)"),
        answer(HOSTILE, "<script>Try Fernwood or Leafhouse.", "https://fernwood.example/\"><script>"),
    ]);
    assert_shows(
        &html,
        &["Mention rate 50% 1 of 2", "Leafhouse 100% 2 of 2", "Mention rate by run", "<script>Try"],
    );
    assert!(html.contains("<mark>Fernwood</mark>"));
}

#[test]
fn visibility_without_a_successful_answer_is_not_measurable() {
    let html = visibility(&[json!({"provider": "openai", "question": "Which tea?", "status": "failed"})]);
    assert_shows(&html, &["Mention rate not measurable", "Share of voice not measurable", "Failed calls"]);
}

#[test]
fn a_simulation_that_cannot_work_is_refused_before_any_request() {
    let site = Server::start(|_| Reply::not_found());
    let (url, with_login) = (site.url("/"), site.url("/").replace("//", "//me:secret@"));
    let cases: [(&[&str], &str); 6] = [
        (&[&url, "--chrome", "no-such-chromium"], "no-such-chromium"),
        (&[&url, "--header", "X-Key: secret"], "own origin"),
        (&[&url, "--basic-auth", "me:secret"], "own origin"),
        (&[&with_login], "own origin"),
        (&["--replay", "evidence.json"], "cannot be used with"),
        (&["--sites", "sites.txt"], "cannot be used with"),
    ];
    for (flags, cause) in cases {
        let refused = run(&[&["scan", "--simulate"], flags].concat());
        assert!(refused.status == 2 && refused.stderr.contains(cause), "{refused:?}");
        assert!(!refused.stderr.contains("secret"));
    }
    let mut from_environment = command(&["scan", &url, "--simulate"]);
    assert_eq!(finish(from_environment.env("AGENTREADY_BASIC_AUTH", "me:secret"), b"").status, 2);
    assert!(site.requests().is_empty());
}

/// `demo --serve`, ended on drop.
struct SampleShop(Child);

impl SampleShop {
    fn start() -> (Self, String) {
        let mut demo = command(&["demo", "--serve"]);
        let mut shop = Self(demo.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap());
        let first_line = BufReader::new(shop.0.stderr.as_mut().unwrap()).lines().next().unwrap().unwrap();
        (shop, first_line.rsplit(' ').next().unwrap().to_owned())
    }
}

impl Drop for SampleShop {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[test]
#[ignore = "needs Chromium"]
fn the_simulator_reaches_the_sample_shops_checkout() {
    let (_shop, url) = SampleShop::start();
    let scan = ["scan", &url, "--delay", "0", "--loopback-only", "--format", "json"];
    let (alone, walked) = (run(&scan).json(), run(&[&scan[..], &["--simulate"]].concat()).json());
    assert_eq!(walked["simulation"]["reached"], true, "{}", walked["simulation"]);
    assert_eq!((&walked["score"], alone.get("simulation")), (&alone["score"], None));

    let folder = tempfile::tempdir().unwrap();
    let pictures = folder.path().to_str().unwrap();
    let html =
        page(run(&["simulate", &url, "--loopback-only", "--screenshots", pictures, "--format", "html"]));
    assert_shows(&html, &["Reached checkout", "Add to cart"]);
    assert_eq!(html.matches("<img src").count(), walked["simulation"]["steps"].as_array().unwrap().len());
}

#[test]
#[ignore = "needs Chromium"]
fn a_failed_walk_shows_in_each_format_and_leaves_the_exit_status() {
    let site = Server::start(|_| Reply::html("<title>Mugs</title><h1>Mugs</h1><p>We open in spring.</p>"));
    for format in ["text", "markdown", "html"] {
        let scanned =
            scan(&site, &["--simulate", "--loopback-only", "--sector", "store", "--format", format]);
        assert!(scanned.status == 0 && scanned.stdout.contains("Did not reach checkout"), "{scanned:?}");
    }
}
