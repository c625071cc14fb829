use agentready_score::Outcome::{Failed, NotVerifiable, Passed};
use agentready_score::{
    Assessment, Category, ChangeKind, CheckResult, ClosedPage, Comparison, Credit, ErrorKind, EvidenceItem,
    Model, Report, SampledPage, Sector, Status,
};

use crate::{Row, model_and_results, partly};

const GOLDEN: &str = include_str!("../golden/report-1.json");

fn report(rows: &[Row]) -> Report {
    let (model, results) = model_and_results(rows);
    let assessment =
        results.into_iter().fold(Assessment::new("https://shop.example/"), Assessment::with_result);
    Report::new(&model, assessment).unwrap()
}

#[test]
fn a_version_1_report_opens_whole_and_saves_unchanged() {
    let (model, _) = model_and_results(&[Row::new(30, Passed), Row::new(6, Failed).critical()]);
    let failed = CheckResult::new("c1", Failed)
        .with_reason("price_differs")
        .with_message("The prices differ.")
        .with_evidence(EvidenceItem::new("https://shop.example/mug", "12.00 against 14.00"))
        .with_fix("Use one price.")
        .with_snippet("14.00");
    let assessment = Assessment::new("https://shop.example/")
        .with_scanned_at("2026-03-01T09:30:00Z")
        .with_engine_version("0.1.0")
        .with_sector_reason("a cart link")
        .with_page(SampledPage::new("https://shop.example/mug", "product"))
        .with_closed(ClosedPage::new("https://shop.example/cart", "challenge"))
        .with_result(CheckResult::new("c0", partly(2, 3)))
        .with_result(failed);
    let report = Report::new(&model, assessment).unwrap();
    assert_eq!(serde_json::from_str::<Report>(GOLDEN).unwrap(), report);
    assert_eq!(serde_json::to_string_pretty(&report).unwrap(), GOLDEN.trim_end());

    assert_eq!(
        (report.url(), report.sector(), report.model_name()),
        ("https://shop.example/", Sector::Store, "test")
    );
    assert_eq!((report.scanned_at(), report.engine_version()), (Some("2026-03-01T09:30:00Z"), Some("0.1.0")));
    assert_eq!((report.sector_reason(), report.pages()[0].role()), (Some("a cart link"), "product"));
    let check = report.scorecard().check("c1").unwrap();
    assert_eq!((check.category(), check.weight(), check.is_blocker()), (Category::Access, 6, true));
    assert_eq!((check.fix(), check.snippet()), (Some("Use one price."), Some("14.00")));
    assert_eq!(check.evidence()[0].detail(), "12.00 against 14.00");
}

#[test]
fn an_edited_or_newer_report_is_refused() {
    let edits = [
        (r#""score": 56"#, r#""score": 90"#, "its checks give 56"),
        (r#""schema_version": 1"#, r#""schema_version": 2"#, "schema_version is 2"),
        (r#""id": "c1""#, r#""id": "c0""#, "two results"),
        (r#""weight": 6"#, r#""weight": 0"#, "weight 0"),
    ];
    for (from, to, cause) in edits {
        let error = serde_json::from_str::<Report>(&GOLDEN.replace(from, to)).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_lower_score_is_a_regression() {
    let baseline = report(&[Row::new(30, Passed), Row::new(10, Passed)]);
    let current = report(&[Row::new(30, Passed), Row::new(10, partly(1, 2))]);
    let comparison = Comparison::new(&baseline, &current).unwrap();
    assert!(comparison.is_regression());
    assert_eq!((comparison.score_before(), comparison.score_after()), (Some(100), Some(88)));
    let [change] = comparison.changes() else { unreachable!("one check changed") };
    assert_eq!((change.id().as_str(), change.kind()), ("c1", ChangeKind::Worse));
    assert_eq!((change.status_before(), change.status_after()), (Status::Passed, Status::PartlyPassed));
    assert_eq!((change.credit_before(), change.credit_after()), (Some(Credit::FULL), Some(Credit::HALF)));
    assert!(!Comparison::new(&current, &baseline).unwrap().is_regression());
}

#[test]
fn a_new_blocker_is_a_regression_even_when_the_score_rises() {
    let baseline = report(&[Row::new(30, Failed), Row::new(1, Passed).critical()]);
    let current = report(&[Row::new(30, Passed), Row::new(1, Failed).critical()]);
    let comparison = Comparison::new(&baseline, &current).unwrap();
    assert!(comparison.is_regression());
    assert_eq!(comparison.new_blockers(), ["c1"]);
}

#[test]
fn a_score_lowered_only_by_an_unverifiable_check_is_no_regression() {
    let baseline = report(&[Row::new(30, partly(1, 2)), Row::new(10, Passed)]);
    let current = report(&[Row::new(30, partly(1, 2)), Row::new(10, NotVerifiable)]);
    let comparison = Comparison::new(&baseline, &current).unwrap();
    assert!(comparison.score_after() < comparison.score_before() && !comparison.is_regression());
    assert_eq!(comparison.changes()[0].kind(), ChangeKind::BecameUnverifiable);
}

#[test]
fn reports_of_different_sectors_do_not_compare() {
    let [store, hotel] = [Sector::Store, Sector::Hotel]
        .map(|sector| Report::new(&Model::v1(sector), Assessment::new("https://shop.example/")).unwrap());
    assert_eq!(Comparison::new(&store, &hotel).unwrap_err().kind(), ErrorKind::NotComparable);
}

#[test]
fn a_model_that_kept_its_name_but_not_its_weights_does_not_compare() {
    let [before, after] = [10, 40].map(|weight| report(&[Row::new(30, Passed), Row::new(weight, Failed)]));
    assert_eq!(Comparison::new(&before, &after).unwrap_err().kind(), ErrorKind::NotComparable);
}

#[test]
fn a_model_scores_no_assessment_of_another_sector() {
    let store = Assessment::new("https://shop.example/").with_sector(Sector::Store);
    assert_eq!(store.sector(), Some(Sector::Store));
    assert_eq!(Report::new(&Model::v1(Sector::Hotel), store).unwrap_err().kind(), ErrorKind::WrongSector);
}

#[test]
fn a_fault_is_not_mended_by_breaking_its_page() {
    let page = "https://shop.example/tea";
    let report = |outcome, closed_for: Option<&str>| {
        let result =
            CheckResult::new("store.price_match", outcome).with_evidence(EvidenceItem::new(page, "4 and 5"));
        let assessment = Assessment::new("https://shop.example/").with_result(result);
        let closed = closed_for.map(|reason| ClosedPage::new(page, reason));
        Report::new(&Model::v1(Sector::Store), closed.into_iter().fold(assessment, Assessment::with_closed))
            .unwrap()
    };
    let baseline = report(Failed, None);
    let regresses =
        |closed_for| Comparison::new(&baseline, &report(Passed, closed_for)).unwrap().is_regression();
    assert_eq!([Some("error"), Some("not_found"), None].map(regresses), [true, false, false]);
}

#[test]
fn a_version_1_lineup_opens_whole_and_a_newer_one_is_refused() {
    use agentready_score::Lineup;
    let mut saved: serde_json::Value = serde_json::from_str(include_str!("../golden/lineup-1.json")).unwrap();
    let lineup: Lineup = serde_json::from_value(saved.clone()).unwrap();
    assert_eq!(serde_json::to_value(lineup).unwrap(), saved);
    saved["schema_version"] = 2.into();
    assert!(serde_json::from_value::<Lineup>(saved).unwrap_err().to_string().contains("schema_version is 2"));
}

#[test]
fn most_products_closing_is_a_regression_whatever_the_score() {
    let report = |closed: usize, reason: &str| {
        let assessment = Assessment::new("https://shop.example/");
        let assessment = (0..5).fold(assessment, |assessment, number| {
            let url = format!("https://shop.example/mug-{number}");
            match number < closed {
                true => assessment.with_closed(ClosedPage::new(url, reason.to_owned())),
                false => assessment.with_page(SampledPage::new(url, "product")),
            }
        });
        Report::new(&Model::v1(Sector::Store), assessment).unwrap()
    };
    let regresses =
        |(closed, reason)| Comparison::new(&report(0, ""), &report(closed, reason)).unwrap().is_regression();
    assert_eq!([(3, "error"), (2, "error"), (4, "not_found")].map(regresses), [true, false, false]);
}
