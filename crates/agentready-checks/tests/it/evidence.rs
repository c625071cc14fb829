//! Evidence does not depend on the order of answers, and survives being saved.

use agentready_checks::{ErrorKind, Evidence, Response, Scan, ScanOptions, evaluate};
use agentready_score::{Category, Check, Model, Sector, Status};
use proptest::prelude::*;

use crate::fake_site::*;

const GOLDEN: &str = include_str!("../golden/evidence-v1.json");

/// With a redirect, a refusal, a binary body and a cookie, so that it has every kind of exchange.
fn uneven_shop() -> FakeSite {
    FakeSite::shop()
        .with("/terms", redirect("/privacy").with_header("Set-Cookie", "sid=0b7f9c; HttpOnly"))
        .with("/contact", Response::new(403, "").with_header("X-Auth-Token", "0b7f9c"))
        .with("/shipping", Response::new(200, b"%PDF-\xff".as_slice()))
}

proptest! {
    #![proptest_config(testkit::seeded(12))]

    #[test]
    fn the_order_of_answers_changes_nothing(picks in prop::collection::vec(any::<prop::sample::Index>(), 48)) {
        let site = uneven_shop();
        let mut scan = Scan::new(ORIGIN, now(), ScanOptions::default()).unwrap();
        let mut waiting = Vec::new();
        for pick in picks {
            waiting.extend(std::iter::from_fn(|| scan.next_request()));
            if !waiting.is_empty() {
                site.answer(&mut scan, &waiting.swap_remove(pick.index(waiting.len())));
            }
        }
        let (shuffled, in_order) = (Scanned::of(scan.finish()), site.scan());
        prop_assert_eq!(shuffled.evidence.to_json(), in_order.evidence.to_json());
        prop_assert_eq!(shuffled.report, in_order.report);
    }
}

#[test]
fn finishing_early_fails_no_check_that_the_whole_scan_does_not() {
    let site = FakeSite::shop()
        .with_text("/llms.txt", "# Tea\n[a](b)")
        .with_text("/sitemap.xml", "https://shop.example/");
    let options = || ScanOptions::default().with_sector(Sector::Store);
    let whole = site.scan_with(ORIGIN, options());
    for answered in 0..whole.requests.len() {
        let mut scan = Scan::new(ORIGIN, now(), options()).unwrap();
        for _ in 0..answered {
            let request = scan.next_request().unwrap();
            site.answer(&mut scan, &request);
        }
        let early = Scanned::of(scan.finish());
        for check in early.report.scorecard().checks().iter().filter(|check| check.status() == Status::Failed)
        {
            assert_eq!(
                whole.check(check.id().as_str()).status(),
                Status::Failed,
                "{} after {answered}",
                check.id()
            );
        }
    }
}

#[test]
fn saved_evidence_replays_to_the_same_report_and_holds_no_secret() {
    let scanned = uneven_shop().scan_with("https://team:0b7f9c@shop.example", ScanOptions::default());
    let json = scanned.evidence.to_json();
    assert!(json.contains("sid=") && !json.contains("0b7f9c"));
    let as_windows_saves_it = format!("\u{feff}{}", json.replace('\n', "\r\n"));
    let utf16: Vec<u8> = as_windows_saves_it.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in [json.as_bytes(), as_windows_saves_it.as_bytes(), &utf16] {
        assert_eq!(Scanned::of(Evidence::from_json(file).unwrap()).report, scanned.report);
    }
    assert_eq!(serde_json::from_str::<Evidence>(&json).unwrap().to_json(), json);
}

#[test]
fn version_1_opens_whole() {
    let replayed = Scanned::of(Evidence::from_json(GOLDEN).unwrap());
    assert_eq!(replayed.evidence.to_json(), GOLDEN);
    assert_eq!((replayed.evidence.time(), replayed.pages("product").len()), (now(), 5));
    assert_eq!(replayed.closed_for("refusal"), ["https://shop.example/contact"]);
}

#[test]
fn a_newer_version_and_other_documents_are_refused() {
    let kind = |json: &str| Evidence::from_json(json).unwrap_err().kind();
    assert_eq!(kind(r#"{"schema_version": 2, "all": "new"}"#), ErrorKind::UnsupportedVersion);
    for json in ["", "[]", r#"{"schema_version": 1}"#, &GOLDEN[..GOLDEN.len() / 2], &"[".repeat(200_000)] {
        assert_eq!(kind(json), ErrorKind::InvalidEvidence);
    }
}

#[test]
fn held_pages_are_sampled_and_what_is_not_held_is_not_verifiable() {
    let held = FakeSite::shop()
        .pages
        .into_iter()
        .filter(|(url, _)| !url.ends_with("shipping") && !url.ends_with("green"));
    let builder = Evidence::builder(ORIGIN, now()).unwrap();
    let builder = held.fold(builder, |builder, (url, page)| builder.with_page(&url, page).unwrap());
    let scanned = Scanned::of(builder.build());
    assert_eq!((scanned.evidence.sector(), scanned.pages("product").len()), (Sector::Store, 5));
    assert_eq!(scanned.check("store.price_match").status(), Status::Passed);
    for id in [
        "access.robots_agents",
        "access.sitemap",
        "access.status_codes",
        "action.agent_interface",
        "store.shipping",
    ] {
        assert_eq!(scanned.verdict(id), (Status::NotVerifiable, "not_fetched"), "{id}");
    }
    assert_ne!(scanned.check("store.find_products").status(), Status::PartlyPassed);
    assert_eq!(Scanned::of(Evidence::from_json(scanned.evidence.to_json()).unwrap()).report, scanned.report);
}

#[test]
fn one_held_product_page_is_enough_for_the_product_checks() {
    let builder = Evidence::builder(ORIGIN, now()).unwrap();
    let scanned = Scanned::of(
        builder.with_page("shop.example/assam", product(ORIGIN, "Assam", "9.50")).unwrap().build(),
    );
    assert_eq!(scanned.check("store.product_markup").status(), Status::Passed);
}

#[test]
fn only_the_models_checks_get_results() {
    let model = Model::builder("mine", Sector::Store)
        .with_check(Check::new("access.https", Category::Access, 1))
        .with_check(Check::new("acme.feed", Category::Action, 1))
        .build()
        .unwrap();
    let assessment = evaluate(&model, &FakeSite::shop().scan().evidence);
    assert_eq!(
        assessment.results().iter().map(|result| result.id().as_str()).collect::<Vec<_>>(),
        ["access.https"]
    );
    assert_eq!(assessment.scanned_at(), Some("2026-03-01T09:30:00Z"));
    assert!(assessment.engine_version().is_some() && assessment.sector_reason().is_some());
}

#[test]
fn a_scan_and_its_evidence_move_between_threads() {
    fn is_shareable<T: Send + Sync>(_: &T) -> bool {
        true
    }
    let scan = Scan::new(ORIGIN, now(), ScanOptions::default()).unwrap();
    assert!(is_shareable(&scan));
    assert!(is_shareable(&std::thread::spawn(|| scan.finish()).join().unwrap()));
}
