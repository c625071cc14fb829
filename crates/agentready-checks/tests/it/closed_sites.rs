//! Sites that keep the scanner, or some agents, out.

use agentready_checks::{FailureKind, FetchFailure, Response, ScanOptions};
use agentready_score::Status::{Failed, NotVerifiable, PartlyPassed, Passed};

use crate::fake_site::*;

const ROBOTS: &str = "access.robots_agents";
const RESPONSE: &str = "access.bot_response";

#[test]
fn a_site_that_stops_every_request_gets_no_score_and_no_blocker() {
    let challenge = |status| {
        Response::new(status, "<title>Just a moment...</title>").with_header("cf-mitigated", "challenge")
    };
    for (answer, reason) in [
        (challenge(403), "challenge"),
        (challenge(503), "challenge"),
        (Response::new(429, "Slow down"), "rate_limit"),
        (Response::new(403, "Forbidden"), "refusal"),
    ] {
        let scanned = FakeSite::shop().answering(move |_| Some(Ok(answer.clone()))).scan();
        assert_eq!(scanned.report.scorecard().score(), None);
        assert_eq!(scanned.report.scorecard().measured_weight(), 0, "{reason}");
        assert_eq!(scanned.closed_for(reason), ["https://shop.example/", "https://shop.example/robots.txt"]);
        assert_eq!(scanned.verdict(RESPONSE), (NotVerifiable, reason));
        assert!(scanned.blockers().is_empty() && scanned.requests.len() <= 4);
    }
}

#[test]
fn a_rate_limit_in_mid_scan_ends_it_and_fails_nothing() {
    let is_open = |url: &str| url.ends_with(".example/") || url.ends_with("robots.txt");
    let site = FakeSite::shop()
        .answering(move |request| (!is_open(request.url())).then(|| Ok(Response::new(429, ""))));
    let scanned = site.scan_with(ORIGIN, ScanOptions::default().with_sector(agentready_score::Sector::Store));
    assert!(scanned.requests.len() <= 6 && scanned.blockers().is_empty());
    assert!(scanned.report.scorecard().eliminated_by().is_empty());
    for id in [
        "access.sitemap",
        "access.agent_text",
        "action.agent_interface",
        "store.checkout",
        "store.find_products",
    ] {
        assert_eq!(scanned.verdict(id), (NotVerifiable, "rate_limit"), "{id}");
    }
}

#[test]
fn refusing_only_training_bots_costs_nothing() {
    let rules = "User-agent: *\nContent-Signal: search=yes, ai-train=no # not search=no\nDisallow: /search\n\n\
        User-agent: GPTBot\nUser-agent: ClaudeBot\nUser-agent: CCBot\nUser-agent: Google-Extended\nDisallow: /";
    let (open, guarded) = (FakeSite::shop().scan(), FakeSite::shop().with_text("/robots.txt", rules).scan());
    assert_eq!(guarded.verdict(ROBOTS), (Passed, "agents_allowed"));
    assert!(open.report.scorecard().score().is_some());
    assert_eq!(guarded.report.scorecard().score(), open.report.scorecard().score());
}

#[test]
fn robots_rules_are_graded_by_whom_they_stop_and_where() {
    let products: String = TEAS.map(|tea| format!("Disallow: /{tea}\n")).concat();
    for (rules, expected) in [
        ("User-agent: Claude-User\nDisallow: /".to_owned(), (Failed, "agents_disallowed")),
        ("User-agent: *\nDisallow: /".to_owned(), (Failed, "agents_disallowed")),
        (format!("User-agent: bingbot\n{products}"), (Failed, "agents_disallowed")),
        (format!("User-agent: *\n{products}"), (Failed, "agents_disallowed")),
        (
            "User-agent: bingbot\nDisallow: /assam\nDisallow: /ceylon".to_owned(),
            (PartlyPassed, "some_pages_disallowed"),
        ),
        ("User-agent: DuckAssistBot\nDisallow: /".to_owned(), (PartlyPassed, "other_agents_disallowed")),
        ("User-agent: *\nContent-Signal: ai-input = no".to_owned(), (PartlyPassed, "content_signal_refuses")),
        ("User-agent: *\nDisallow: /cart\nDisallow: /assam".to_owned(), (Passed, "agents_allowed")),
        ("User-agent: agentready\nDisallow: /".to_owned(), (Passed, "agents_allowed")),
    ] {
        let options = ScanOptions::default().with_sector(agentready_score::Sector::Store);
        let scanned = FakeSite::shop().with_text("/robots.txt", &rules).scan_with(ORIGIN, options);
        assert_eq!(scanned.verdict(ROBOTS), expected, "{rules}");
    }
}

#[test]
fn a_server_error_on_robots_txt_closes_the_site_and_a_refusal_does_not() {
    let broken = FakeSite::shop().with("/robots.txt", Response::new(500, "")).scan();
    assert_eq!((broken.requests.len(), broken.verdict(ROBOTS)), (1, (NotVerifiable, "error")));
    let refused = FakeSite::shop().with("/robots.txt", Response::new(403, "")).scan();
    assert_eq!((refused.pages("product").len(), refused.verdict(ROBOTS)), (5, (NotVerifiable, "refusal")));
}

#[test]
fn refusing_bots_while_serving_a_browser_blocks_after_one_control_request() {
    let site = FakeSite::shop()
        .answering(|request| is_from(request, "agentready").then(|| Ok(Response::new(403, "No"))));
    let scanned = site.scan();
    assert_eq!(scanned.blockers(), [RESPONSE]);
    assert_eq!(scanned.requests.iter().filter(|request| is_from(request, "Chrome")).count(), 1);
    assert_eq!(scanned.requests.len(), 4);
}

#[test]
fn one_stray_refusal_decides_nothing() {
    let is_first = std::cell::Cell::new(true);
    let site = FakeSite::shop().answering(move |request| {
        (request.url() == "https://shop.example/" && is_first.replace(false))
            .then(|| Ok(Response::new(403, "")))
    });
    let scanned = site.scan();
    assert_eq!((scanned.verdict(RESPONSE).0, scanned.pages("product").len()), (Passed, 5));
}

#[test]
fn some_refused_pages_and_refused_agent_names_are_partial() {
    let site = ["assam", "ceylon", "keemun"]
        .iter()
        .fold(FakeSite::shop(), |site, tea| site.with(&format!("/{tea}"), Response::new(403, "")));
    assert_eq!(site.scan().verdict(RESPONSE), (PartlyPassed, "some_pages_refused"));

    let site = FakeSite::shop()
        .answering(|request| is_from(request, "Claude-User").then(|| Ok(Response::new(403, ""))));
    assert_eq!(site.scan().verdict(RESPONSE).0, Passed);
    let probed = site.scan_with(ORIGIN, ScanOptions::default().with_probe_agents(true));
    assert_eq!(probed.verdict(RESPONSE), (PartlyPassed, "agent_name_refused"));
}

#[test]
fn an_unreachable_host_keeps_its_cause() {
    let failure = FetchFailure::new(FailureKind::Certificate, "expired");
    let expected = failure.clone();
    let scanned = FakeSite::shop().answering(move |_| Some(Err(failure.clone()))).scan();
    assert_eq!((scanned.evidence.failure(), scanned.requests.len()), (Some(&expected), 1));
    assert_eq!(scanned.verdict("access.https"), (Failed, "invalid_certificate"));
}

#[test]
fn a_robots_txt_whose_rules_were_not_seen_allows_nothing_and_proves_nothing() {
    let cut = Response::new(200, "User-agent: *\nDisallow: /search\n").with_truncated(true);
    let challenge = Response::new(200, "<html><title>Just a moment...</title>");
    for (robots, reason) in [(cut, "truncated"), (challenge, "challenge")] {
        assert!(agentready_checks::Robots::from_response(&robots).is_err());
        let site = FakeSite::shop().with("/robots.txt", robots);
        let scanned = site.scan();
        assert_eq!((scanned.requests.len(), scanned.verdict(ROBOTS)), (1, (NotVerifiable, reason)));
        let own_site = site.scan_with(ORIGIN, ScanOptions::default().with_ignore_robots(true));
        assert_eq!((own_site.pages("product").len(), own_site.verdict(ROBOTS)), (5, (NotVerifiable, reason)));
    }
}

#[test]
fn a_store_without_a_readable_product_is_eliminated() {
    let without = |teas: &[&str], status| {
        let site = teas
            .iter()
            .fold(FakeSite::shop(), |site, tea| site.with(&format!("/{tea}"), Response::new(status, "")));
        let options = ScanOptions::default().with_sector(agentready_score::Sector::Store);
        site.scan_with(ORIGIN, options)
            .report
            .scorecard()
            .eliminated_by()
            .iter()
            .any(|id| id == "store.product_markup")
    };
    assert!([500, 404, 403].iter().all(|&status| without(&TEAS, status)));
    assert!(!without(&TEAS[1..], 404));
}

#[test]
fn a_cart_that_alone_answers_with_a_server_error_is_broken() {
    let site = FakeSite::shop().with("/cart", Response::new(500, ""));
    assert_eq!(site.scan().verdict("store.checkout"), (Failed, "broken_cart_link"));
    assert_eq!(
        site.with("/terms", Response::new(500, "")).scan().verdict("store.checkout"),
        (NotVerifiable, "error")
    );
}
