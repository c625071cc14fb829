//! Real logs and labelled agents.

use std::fs;

use agentready_logs::{AddressList, AgentClass, Bot, Classifier, LogOptions, Ranges, Request};
use serde_json::Value;
use testkit::{data_path, read_json_lines};

use crate::{report, report_with};

fn text(path: &str) -> String {
    String::from_utf8_lossy(&fs::read(data_path(path)).unwrap()).into_owned()
}

#[test]
#[ignore = "needs the public test data"]
fn captured_lines_parse_to_the_requests_that_were_sent() {
    let expected = read_json_lines(&data_path("log-formats/captured/expected.jsonl"));
    let with_headers = "apache-combined apache-vhost_combined caddy-json haproxy-httplog nginx-combined nginx-json \
                        nginx-json-default-escape nginx-main-xff traefik-json";
    for name in with_headers.split_whitespace().chain(["apache-common", "traefik-clf"]) {
        let log = text(&format!("log-formats/captured/{name}.log"));
        assert_eq!(log.lines().count(), expected.len());
        for (line, sent) in log.lines().zip(&expected) {
            let request = Request::parse(line).expect(line);
            let header = |field: &str| sent[field].as_str().filter(|_| with_headers.contains(name));
            assert_eq!(
                [request.method(), request.target()],
                [&sent["method"], &sent["target"]].map(|v| v.as_str().unwrap())
            );
            assert_eq!(request.status().map(u64::from), sent["status"].as_u64(), "{line}");
            assert_eq!(request.client().unwrap().to_string(), sent["ip"], "{line}");
            assert_eq!((request.user_agent(), request.referer()), (header("ua"), header("referer")));
            assert!(
                request.time().is_some() && request.host().is_none_or(|host| sent["host"] == host),
                "{line}"
            );
            if ["nginx-main-xff", "nginx-json", "caddy-json"].contains(&name) {
                assert_eq!(request.forwarded_for(), header("xff"), "{line}");
            }
        }
    }
}

#[test]
#[ignore = "needs the public test data"]
fn crowdsec_records_parse_to_their_fields() {
    // CrowdSec takes the leftmost forwarded address of an Envoy line, which we reach only past a trusted hop.
    let proxies = ["10.42.0.1", "fd00:1234:5678::1"]
        .into_iter()
        .try_fold(Ranges::new(), Ranges::with_trusted_proxy)
        .unwrap();
    let mut records = 0;
    for entry in fs::read_dir(data_path("log-formats/crowdsec")).unwrap() {
        let path = entry.unwrap().path();
        let Some(stem) = path.to_str().unwrap().strip_suffix(".expected.jsonl") else { continue };
        let log = fs::read_to_string(format!("{stem}.log")).unwrap();
        let requests: Vec<_> = log.lines().filter_map(Request::parse).collect();
        let expected = read_json_lines(&path);
        assert_eq!(requests.len(), expected.len(), "{stem}");
        for (request, record) in requests.iter().zip(&expected) {
            let field = |name: &str| record[name].as_str().filter(|value| !["", "-", "0"].contains(value));
            assert_eq!(
                (Some(request.method()), request.user_agent()),
                (field("http_verb"), field("http_user_agent"))
            );
            assert!(request.target().starts_with(field("http_path").unwrap()), "{record}");
            assert_eq!(
                request.status(),
                field("http_status").map(|status| status.parse().unwrap()),
                "{record}"
            );
            let client = field("source_ip").unwrap().parse().ok();
            assert!(request.client() == client || proxies.client(request) == client, "{record}");
            assert!(
                field("http_referer").is_none_or(|referer| request.referer() == Some(referer)),
                "{record}"
            );
            assert!(
                field("target_fqdn").is_none_or(|host| host.starts_with(request.host().unwrap())),
                "{record}"
            );
            records += 1;
        }
    }
    assert_eq!(records, 78);
}

#[test]
#[ignore = "needs the public test data"]
fn real_logs_give_the_published_counts() {
    let edges = AddressList::parse(&text("ip-ranges/provider-shape/cloudflare.json")).unwrap();
    let options = LogOptions::default().with_ranges(Ranges::new().with_list("cloudflare", edges));
    for (name, cut_off_lines) in [("rootly-2025", 0), ("elastic-2015", 1)] {
        let report = report_with(text(&format!("logs/{name}.log")), &options);
        assert_eq!(report.lines().skipped(), cut_off_lines);
        let expected: Value = serde_json::from_str(&text(&format!("logs/{name}.bot-counts.json"))).unwrap();
        // The published counts leave out bots that have no address list.
        let listed = report.bots().iter().filter(|bot| bot.identity().no_ranges_published() == 0);
        let counted = listed.map(|bot| {
            let counts = serde_json::json!({"claimed": bot.requests(), "cloudflare_edge": bot.identity().behind_proxy()});
            (bot.name(), counts)
        });
        assert_eq!(counted.collect::<Value>(), expected);
    }
}

#[test]
#[ignore = "needs the public test data"]
fn reported_faults_are_read_rightly() {
    // For each row: the bot that it names, or else its human page views and referred visits.
    let expected = "1,0|1,0|Applebot|Claude-User|ClaudeBot|1,1|1,0|GPTBot|GPTBot|GPTBot|GPTBot|GPTBot|GPTBot|bingbot|unknown";
    let found: Vec<_> = (read_json_lines(&data_path("reported-faults/logs.jsonl")).iter())
        .map(|row| report(row["input"].as_str().unwrap()))
        .map(|report| match (report.bots(), report.human_page_views().zip(report.ai_referred_visits())) {
            ([bot], _) => bot.name().to_owned(),
            (_, Some((views, visits))) => format!("{views},{visits}"),
            _ => "unknown".to_owned(),
        })
        .collect();
    assert_eq!(found.join("|"), expected);
}

#[test]
#[ignore = "needs the public test data"]
fn labelled_agents_are_classified() {
    let classifier = Classifier::new();
    let rows = |name: &str| read_json_lines(&data_path(&format!("user-agents/{name}.jsonl")));
    let agent = |row: &Value| classifier.agent(row["ua"].as_str().unwrap());
    for row in rows("named-bots").iter().chain(&rows("look-alikes")) {
        assert_eq!(agent(row).bot().map(Bot::name), row["name"].as_str(), "{row}");
        assert_ne!(agent(row).class(), AgentClass::Browser, "{row}");
    }
    let labelled = [rows("isbot"), rows("crawler-user-agents")].concat();
    let share = |is_bot: bool| {
        let chosen: Vec<_> = labelled.iter().filter(|row| row["bot"] == is_bot).collect();
        chosen.iter().filter(|row| (agent(row).class() != AgentClass::Browser) == is_bot).count() as f64
            / chosen.len() as f64
    };
    // isbot's list of browsers also holds scanners and crawlers that it has chosen to let through.
    assert!(share(true) >= 0.97 && share(false) >= 0.97, "{} {}", share(true), share(false));
}
