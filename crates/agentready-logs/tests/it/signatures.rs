//! Web Bot Auth signatures in a log.

use std::time::{Duration, UNIX_EPOCH};

use agentready_logs::{LogOptions, Report};
use agentready_signatures::{Keys, Message, SigningKey};
use serde_json::json;

use crate::{CHROME, line, report_with};

const TIME: u64 = 1_777_629_600;

/// Signature-Agent, Signature-Input and Signature for `/a` on shop.test, made `age` seconds before the line.
fn headers(host: &str, age: u64) -> [String; 3] {
    let key = SigningKey::from_seed([7; 32]).with_agent(&format!("https://{host}")).unwrap();
    let signed = key
        .sign(&Message::new("GET", "shop.test", "/a"), UNIX_EPOCH + Duration::from_secs(TIME - age), b"n")
        .unwrap();
    [0, 1, 2].map(|at| signed[at].1.clone())
}

fn caddy(user_agent: &str, path: &str, [agent, input, signature]: [String; 3]) -> String {
    let headers = json!({"User-Agent": [user_agent], "Signature-Agent": [agent], "Signature-Input": [input], "Signature": [signature]});
    json!({"ts": TIME, "status": 403, "request": {"method": "GET", "host": "shop.test", "uri": path, "headers": headers}}).to_string() + "\n"
}

fn report(log: &str) -> Report {
    let directory = SigningKey::from_seed([7; 32]).directory();
    let keys =
        Keys::new().with_directory("chatgpt.com", directory.clone()).with_directory("bot.test", directory);
    report_with(log, &LogOptions::default().with_keys(keys))
}

#[test]
fn each_format_that_records_the_headers_verifies() {
    let [agent, input, signature] = headers("chatgpt.com", 5);
    let combined = |quote: &str| {
        let fields = [&signature, &agent, &input]
            .map(|header| format!(" \"{}\"", header.replace('"', quote)))
            .concat();
        format!("shop.test:443 {}{fields}\n", line("/a", 403, "-", "ChatGPT-User").trim_end())
    };
    let nginx = json!({"time": TIME, "method": "GET", "host": "shop.test", "uri": "/a", "status": 403, "user_agent": "ChatGPT-User",
        "signature": signature, "signature_input": input, "signature_agent": agent});
    for log in [
        caddy("ChatGPT-User", "/a", headers("chatgpt.com", 5)),
        format!("{nginx}\n"),
        combined(r"\x22"),
        combined("\\\""),
    ] {
        let report = report(&log.repeat(3));
        assert_eq!(
            (report.bots()[0].identity().verified_by_signature(), report.bots()[0].refused_verified()),
            (3, 3),
            "{log}"
        );
    }
    let hostless = report(combined(r"\x22").trim_start_matches("shop.test:443 "));
    assert_eq!(hostless.signed_agents()[0].signatures().not_checked(), 1);
}

#[test]
fn a_signature_proves_only_its_own_agent_at_its_own_time() {
    let log = [
        caddy("ChatGPT-User", "/a", headers("bot.test", 5)),
        caddy("ClaudeBot", "/a", headers("chatgpt.com", 5)),
        caddy("ChatGPT-User", "/a", headers("chatgpt.com", 900)),
        caddy("ChatGPT-User", "/other", headers("chatgpt.com", 5)),
        caddy("ChatGPT-User", "/a", headers("unknown.test", 5)),
        caddy(CHROME, "/a", headers("chatgpt.com", 5)),
    ];
    let report = report(&log.concat());
    assert!(report.bots().iter().all(|bot| bot.identity().verified_by_signature() == 0));
    assert_eq!((report.human_page_views(), report.automation()[0].name()), (Some(0), "chatgpt.com"));
    let rows = report.signed_agents().iter().map(|row| {
        let of = row.signatures();
        (row.agent().unwrap(), [of.verified(), of.expired(), of.invalid(), of.unknown_key()])
    });
    assert_eq!(
        Vec::from_iter(rows),
        [("chatgpt.com", [2, 1, 1, 0]), ("bot.test", [1, 0, 0, 0]), ("unknown.test", [0, 0, 0, 1])]
    );
    assert!(!serde_json::to_string(&report).unwrap().contains("keyid"));
}
