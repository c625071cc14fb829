use agentglass_ax::{ErrorKind, Finding, Findings, Patch, Score, Severity, Stage, VerifierDecision};
use proptest::prelude::*;

use crate::{findings, patch, patches, severities};

fn score(findings: &[Finding], patches: &[Patch]) -> Score {
    Findings::new(findings.to_vec(), patches.to_vec()).unwrap().score()
}

fn many(count: usize, severity: Severity, stage: Stage) -> Vec<Finding> {
    (0..count).map(|index| Finding::new(format!("f{index}"), severity, stage)).collect()
}

fn all_patched(findings: &[Finding]) -> Score {
    score(findings, &[Patch::new("p", findings.iter().map(Finding::id)).with_verified(true)])
}

fn vetoed(finding: Finding) -> Finding {
    finding.with_verifier_decision(VerifierDecision::FalsePositive)
}

#[test]
fn a_clean_page_scores_100_and_has_no_rate() {
    let score = Findings::default().score();
    assert_eq!((score.ax(), score.hallucination_rate(), score.hallucination_summary()), (100, None, None));
}

#[test]
fn the_clamp_comes_after_the_capped_bonus() {
    let score = all_patched(&many(6, Severity::Critical, Stage::Rule));
    assert_eq!((score.penalty(), score.recovery_bonus(), score.ax()), (108, 35.0, 27));
}

#[test]
fn a_half_rounds_up() {
    let score = all_patched(&many(5, Severity::Low, Stage::Rule));
    assert_eq!((score.ax_tenths(), score.ax()), (965, 97));
}

#[test]
fn fixes_of_vetoed_or_unknown_findings_are_listed_and_earn_nothing() {
    let findings = [
        Finding::new("a", Severity::High, Stage::Rule),
        vetoed(Finding::new("b", Severity::High, Stage::Model)),
    ];
    let score =
        score(&findings, &[Patch::new("p", ["a", "b", "c"]).with_verified(true), Patch::new("q", ["d"])]);
    assert_eq!((score.ax_exact(), score.kept_findings(), score.vetoed_findings()), (95.8, 1, 1));
    assert_eq!(score.recovered(), ["a"]);
    assert_eq!(score.ignored_fixes(), ["b", "c"]);
}

#[test]
fn the_sentence_rounds_as_python_does_and_counts_stage_2_alone() {
    for (false_positives, of, percent) in
        [(1, 4, 25), (1, 8, 12), (3, 8, 38), (23, 40, 57), (0, 3, 0), (2, 2, 100)]
    {
        let mut findings = many(of, Severity::Low, Stage::Model);
        findings[..false_positives].iter_mut().for_each(|finding| *finding = vetoed(finding.clone()));
        findings.push(vetoed(Finding::new("rule", Severity::Low, Stage::Rule)));
        let expected = format!("{percent}% on first pass → 0% after verifier");
        assert_eq!(score(&findings, &[]).hallucination_summary(), Some(&*expected));
    }
}

#[test]
fn words_are_read_in_any_letter_case() {
    let json = r#"{"findings": [{"id": "a", "severity": "High", "stage": 2, "verifier_decision": "FALSE_POSITIVE"}]}"#;
    let expected = vetoed(Finding::new("a", Severity::High, Stage::Model));
    assert_eq!(Findings::from_json(json).unwrap().get("a"), Some(&expected));
}

#[test]
fn bad_input_names_the_field() {
    let good = r#"{"id": "a", "severity": "low", "stage": 1}"#;
    for (second, kind, named) in [
        (good, ErrorKind::RepeatedFinding, "findings[1].id"),
        (r#"{"id": "b", "severity": "grave", "stage": 1}"#, ErrorKind::InvalidInput, "findings[1].severity"),
        (r#"{"id": "b", "severity": "low", "stage": 3}"#, ErrorKind::InvalidInput, "findings[1].stage"),
        (r#"{"id": "b", "stage": 1}"#, ErrorKind::InvalidInput, "missing field `severity`"),
    ] {
        let json = format!(r#"{{"findings": [{good}, {second}]}}"#);
        let error = Findings::from_json(&json).unwrap_err();
        assert_eq!(error.kind(), kind);
        assert!(error.to_string().contains(named), "{error}");
        assert!(serde_json::from_str::<Findings>(&json).is_err());
    }
    for json in ["", "[[]]", "{}", r#"{"findings": []} x"#] {
        assert!(Findings::from_json(json).is_err(), "{json}");
    }
}

proptest! {
    #![proptest_config(testkit::seeded(512))]

    #[test]
    fn the_ax_and_the_bonus_stay_in_range(findings in findings(), patches in patches()) {
        let score = score(&findings, &patches);
        prop_assert!(score.ax() <= 100 && score.recovery_bonus() <= 35.0);
        let in_floats = (100.0 - score.penalty() as f64 + score.recovery_bonus()).clamp(0.0, 100.0);
        prop_assert!((score.ax_exact() - in_floats).abs() < 1e-9);
    }

    #[test]
    fn a_further_kept_finding_never_raises_it(mut findings in findings(), patches in patches(), severity in severities()) {
        let before = score(&findings, &patches).ax_tenths();
        findings.push(Finding::new("f15", severity, Stage::Rule));
        prop_assert!(score(&findings, &patches).ax_tenths() <= before);
    }

    #[test]
    fn a_verified_patch_never_lowers_it(findings in findings(), mut patches in patches(), patch in patch()) {
        let before = score(&findings, &patches).ax_tenths();
        patches.push(patch.with_verified(true));
        prop_assert!(score(&findings, &patches).ax_tenths() >= before);
    }

    #[test]
    fn a_repeated_patch_changes_nothing(findings in findings(), patches in patches()) {
        let renamed = patches.iter().map(|patch| Patch::new("again", patch.fixes()).with_verified(patch.is_verified()));
        let thrice = [patches.clone(), patches.clone(), renamed.collect()].concat();
        prop_assert_eq!(score(&findings, &thrice), score(&findings, &patches));
    }

    #[test]
    fn a_vetoed_finding_leaves_the_ax(mut findings in findings(), patches in patches(), severity in severities()) {
        let before = score(&findings, &patches).ax_tenths();
        findings.push(vetoed(Finding::new("f15", severity, Stage::Model)));
        prop_assert_eq!(score(&findings, &patches).ax_tenths(), before);
    }
}

#[test]
fn a_misspelt_optional_field_is_refused() {
    for (json, meant) in [
        (
            r#"{"findings": [{"id": "a", "severity": "low", "stage": 2, "verifierDecision": "x"}]}"#,
            "verifier_decision",
        ),
        (r#"{"findings": [], "pacthes": []}"#, "patches"),
    ] {
        assert!(Findings::from_json(json).unwrap_err().to_string().contains(meant));
    }
}
