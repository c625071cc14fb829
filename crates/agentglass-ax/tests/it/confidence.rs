use agentglass_ax::{Confidence, RecipeStats};
use proptest::prelude::*;

use crate::counts;

fn stats([success, failure, merge, reject, clean, regression, sites]: [u64; 7]) -> RecipeStats {
    RecipeStats::default()
        .with_trials(success, failure)
        .with_decisions(merge, reject)
        .with_regression_checks(clean, regression)
        .with_cross_site_matches(sites)
}

fn confidence(counts: [u64; 7]) -> Confidence {
    stats(counts).confidence()
}

#[test]
fn the_ends_of_the_range_are_exact() {
    assert_eq!(confidence([0; 7]).value(), 0.0);
    assert_eq!(confidence([1, 0, 1, 0, 1, 0, 999]).value(), 1.0);
    assert_eq!(confidence([u64::MAX; 7]).value(), 0.575);
}

#[test]
fn the_signals_are_the_four_shares() {
    let signals = confidence([3, 1, 1, 1, 1, 4, 9]).signals();
    let shares = [signals.success(), signals.merge(), signals.no_regression(), signals.cross_site()];
    assert_eq!(shares, [0.75, 0.5, 0.2, 1.0 / 3.0]);
}

#[test]
fn the_threshold_is_exact() {
    let large = 1 << 60;
    assert!(confidence([3 * large, 2 * large, 1, 0, 2, 3, 0]).is_cache_hit());
    assert!(!confidence([3 * large - 1, 2 * large, 1, 0, 2, 3, 0]).is_cache_hit());
    // 0.35 + 0.07 + 0.15 + 0.05, of which the last needs all nine sites.
    assert!(confidence([1, 0, 1, 4, 1, 0, 9]).is_cache_hit());
    assert!(!confidence([1, 0, 1, 4, 1, 0, 8]).is_cache_hit());
    // With no customer's decision, log10(1 + sites) must reach 2.4.
    assert!(confidence([1, 0, 0, 0, 1, 0, 251]).is_cache_hit());
    assert!(!confidence([1, 0, 0, 0, 1, 0, 250]).is_cache_hit());
}

#[test]
fn a_missing_count_is_zero_and_a_bad_one_is_named() {
    assert_eq!(RecipeStats::from_json(r#"{"failure_count": 2.0}"#).unwrap(), stats([0, 2, 0, 0, 0, 0, 0]));
    for bad in ["-1", "1.5", "\"1\"", "18446744073709551616"] {
        let error = RecipeStats::from_json(format!(r#"{{"regression_count": {bad}}}"#)).unwrap_err();
        assert!(error.to_string().starts_with("regression_count: "), "{error}");
    }
}

proptest! {
    #![proptest_config(testkit::seeded(1024))]

    #[test]
    fn it_stays_in_range_and_agrees_with_floats(counts in prop::array::uniform7(counts())) {
        let stats = stats(counts);
        let share = |good: u64, bad: u64| good as f64 / (good as f64 + bad as f64).max(1.0);
        let in_floats = 0.35 * share(stats.success_count(), stats.failure_count())
            + 0.35 * share(stats.customer_merge_count(), stats.customer_reject_count())
            + 0.15 * share(stats.no_regression_count(), stats.regression_count())
            + 0.15 * ((1.0 + stats.cross_site_match_count() as f64).log10() / 3.0).min(1.0);
        let exact = stats.confidence();
        prop_assert!((0.0..=1.0).contains(&exact.value()) && (exact.value() - in_floats).abs() < 1e-12);
        prop_assert!((in_floats - 0.62).abs() < 1e-12 || exact.is_cache_hit() == (in_floats > 0.62));
    }

    #[test]
    fn good_news_never_lowers_it_and_bad_news_never_raises_it(
        before in prop::array::uniform7(counts()), index in 0..7usize, more in counts(),
    ) {
        let mut after = before;
        after[index] = after[index].saturating_add(more);
        let (worse, better) = if index % 2 == 0 { (before, after) } else { (after, before) };
        prop_assert!(confidence(worse).value() <= confidence(better).value());
        prop_assert!(confidence(worse).is_cache_hit() <= confidence(better).is_cache_hit());
    }
}

#[test]
fn a_null_count_is_a_missing_one() {
    let stats = RecipeStats::from_json(r#"{"success_count": null, "failure_count": 2}"#).unwrap();
    assert_eq!(stats, RecipeStats::default().with_trials(0, 2));
}

#[test]
fn a_misspelt_count_is_refused_and_another_field_is_not() {
    for wrong in ["failures_count", "FailureCount", "faliure_count", "merges", "regressions"] {
        let json = format!(r#"{{"success_count": 1, "{wrong}": 99}}"#);
        let message = RecipeStats::from_json(json).unwrap_err().to_string();
        assert!(message.contains(wrong) && message.contains("did you mean"), "{message}");
    }
    assert!(RecipeStats::from_json(r#"{"stats": {"success_count": 1}}"#).is_err());
    assert_eq!(RecipeStats::from_json(r#"{"id": 7, "success_count": 1}"#).unwrap().success_count(), 1);
}
