use agentready_logs::{Agent, Classifier, Identity, LogOptions, PathKind, Purpose, Report, Request};

use crate::{CHROME, line, note_codes, report, report_with};

#[test]
fn crawl_to_refer_is_ai_requests_over_visits() {
    let log = line("/a", 200, "-", "GPTBot").repeat(1000)
        + &line("/robots.txt", 403, "-", "ChatGPT-User").repeat(200)
        + &line("/a", 200, "https://chatgpt.com/", CHROME).repeat(40)
        + &line("/a", 200, "-", "ClaudeBot")
        + &line("/a", 200, "-", "Googlebot");
    let report = report(log);
    let companies: Vec<_> =
        report.companies().iter().map(|row| (row.name(), row.ai_requests(), row.crawl_to_refer())).collect();
    assert_eq!(companies, [("OpenAI", 1200, Some(30.0)), ("Anthropic", 1, None)]);
    let purposes: Vec<_> = report.purposes().iter().map(|row| (row.purpose(), row.requests())).collect();
    assert_eq!(purposes, Purpose::ALL.iter().copied().zip([1001, 0, 200, 1]).collect::<Vec<_>>());
    assert_eq!((report.bots()[1].refused(), report.bots()[1].statuses().client_error()), (200, 200));
    assert_eq!(
        (report.assistants()[0].name(), report.assistants()[0].landing_pages()[0].visits()),
        ("ChatGPT", 40)
    );
    assert_eq!((report.daily()[0].ai_requests(), report.human_page_views()), (Some(1201), Some(40)));
}

#[test]
fn a_training_only_page_was_read_and_wanted_by_nobody_else() {
    let read = ["/only?page=2", "/searched", "/visited", "/googled", "/logo.png"]
        .map(|path| line(path, 200, "-", "GPTBot"));
    let log = read.concat()
        + &line("/cached", 304, "-", "CCBot")
        + &line("/missing", 404, "-", "GPTBot")
        + &line("/searched", 500, "-", "PerplexityBot")
        + &line("/visited?utm_source=perplexity", 200, "-", CHROME)
        + &line("/googled", 200, "-", "Googlebot")
        + &line("/googled", 200, "https://www.google.com/", CHROME);
    let report = report(log);
    let pages: Vec<_> = report.training_only().pages().iter().map(|page| page.path()).collect();
    assert_eq!((report.training_only().count(), pages), (Some(3), vec!["/cached", "/googled", "/only"]));
}

#[test]
fn nothing_keeps_a_visitors_address_or_query() {
    let log = line("/a;jsessionid=secret?token=secret&utm_source=chatgpt.com", 200, "-", CHROME)
        + &line("/b?secret", 200, "https://claude.ai/secret?secret", CHROME)
        + &line("/", 200, "-", "WordPress/6.7; verifying pingback from 192.0.2.1")
        + "192.0.2.1 secret\n";
    let log = log + &line("/(S(secret))/a;sid=secret", 200, "-", "GPTBot");
    let tally = crate::read_in_pieces(log.as_bytes(), 99, &LogOptions::default().with_bot_paths()).unwrap();
    assert_eq!(tally.report().automation()[0].name(), "WordPress");
    for text in [tally.to_json(), serde_json::to_string(&tally.report()).unwrap()] {
        assert!(!text.contains("secret") && !text.contains("192.0.2.1"), "{text}");
    }
}

#[test]
fn automation_is_named_by_its_product_and_not_by_its_description() {
    for (agent, name) in [
        ("Acme/1.0 (site check; see docs)", "Acme"),
        ("Dalvik/2.1.0 (Linux; AcmeBot/2)", "AcmeBot"),
        ("Mozilla/5.0 (X11; Linux; acmebot)", "acmebot"),
    ] {
        assert_eq!(report(line("/", 200, "-", agent)).automation()[0].name(), name);
    }
}

#[test]
fn only_an_arrival_is_a_referred_visit() {
    let visit = |method, status| line("/a", status, "https://chatgpt.com/", CHROME).replace("GET", method);
    let others = [301, 302, 303, 307, 308].map(|status| visit("GET", status)).concat()
        + &visit("HEAD", 200)
        + &visit("OPTIONS", 204);
    let report = report(others.clone() + &visit("GET", 304) + &visit("POST", 200));
    assert_eq!((report.ai_referred_visits(), report.human_page_views()), (Some(2), Some(9)));
    let classifier = Classifier::new();
    assert!(
        others.lines().all(|line| classifier.classify(&Request::parse(line).unwrap()).referral().is_none())
    );
}

#[test]
fn a_filter_on_what_the_log_lacks_is_refused() {
    let error = crate::read_in_pieces(
        line("/", 200, "-", "GPTBot").as_bytes(),
        99,
        &LogOptions::default().with_host("a.test"),
    );
    assert!(error.unwrap_err().to_string().contains("have no host"));
}

#[test]
fn what_serialises_reads_back_and_enums_display_as_in_json() {
    let report = report(include_str!("../golden/mixed.log"));
    assert_eq!(serde_json::from_str::<Report>(&serde_json::to_string(&report).unwrap()).unwrap(), report);
    let agent: Agent = serde_json::from_value(serde_json::json!(Classifier::new().agent("GPTBot"))).unwrap();
    assert_eq!(agent.bot().unwrap().company(), "OpenAI");
    assert_eq!(
        format!("{} {} {}", agent.class(), PathKind::Api, Identity::NotInRanges),
        "named_bot api not_in_ranges"
    );
}

#[test]
fn filters_say_what_they_left_out() {
    let bot = line("/a", 200, "-", "GPTBot");
    let log = format!("A.test:443 {bot}b.test {bot}{bot}a.test {}", bot.replace("01/May", "02/May"));
    let options = LogOptions::default().with_host("https://a.test/").with_until("2026-05-01").unwrap();
    let report = report_with(log, &options);
    assert_eq!(
        (report.requests(), report.lines().filtered(), report.top_pages()[0].host()),
        (1, 3, Some("a.test"))
    );
    assert_eq!(note_codes(&report), ["filtered", "filter_field_not_logged"]);
    assert!(options.with_since("2026-05-02").is_err());
}

#[test]
fn the_page_limit_spares_the_totals_and_is_reported() {
    let log: String = (0..10).map(|page| line(&format!("/{page}"), 200, "-", "GPTBot")).collect();
    let report = report_with(log, &LogOptions::default().with_max_pages(4));
    assert_eq!(
        (report.ai_requests(), report.top_pages().len(), note_codes(&report)),
        (Some(10), 4, vec!["page_limit"])
    );
}

#[test]
fn csv_keeps_outside_text_as_text() {
    let csv = report(format!("=cmd {}", line("/a,\\\"b", 200, "-", "GPTBot"))).to_csv();
    assert!(csv.contains("top_pages,,'=cmd,\"/a,\"\"b\",ai_requests,1\n"), "{csv}");
    assert!(
        csv.contains("bots.identity,GPTBot,,,not_checked,1\n") && csv.contains("totals,,,,ai_requests,1\n"),
        "{csv}"
    );
}
