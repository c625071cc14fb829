use agentready_model::{Assessment, CheckResult, Credit, Outcome};
use serde_json::json;

#[test]
fn partly_passed_without_a_credit_earns_a_half() {
    let result: CheckResult = serde_json::from_value(json!({"id": "a", "status": "partly_passed"})).unwrap();
    assert_eq!(result.outcome(), Outcome::PartlyPassed(Credit::HALF));
    assert_eq!(result.reason(), "partly_passed");
}

#[test]
fn a_credit_that_contradicts_its_status_is_an_error() {
    for (status, credit) in [("passed", 0.2), ("failed", 1.0), ("not_verifiable", 0.0)] {
        let json = json!({"id": "access.https", "status": status, "credit": credit});
        let error = serde_json::from_value::<CheckResult>(json).unwrap_err().to_string();
        assert!(error.contains("access.https") && error.contains(status), "{error}");
    }
}

#[test]
fn an_outcome_follows_from_its_credit() {
    let outcomes = [Credit::ZERO, Credit::HALF, Credit::FULL].map(Outcome::from_credit);
    assert_eq!(outcomes, [Outcome::Failed, Outcome::PartlyPassed(Credit::HALF), Outcome::Passed]);
}

#[test]
fn a_later_result_replaces_an_earlier_one() {
    let assessment = Assessment::new("https://shop.example/")
        .with_result(CheckResult::new("a", Outcome::Failed))
        .with_result(CheckResult::new("a", Outcome::Passed));
    assert_eq!(assessment.results(), [CheckResult::new("a", Outcome::Passed)]);
}
