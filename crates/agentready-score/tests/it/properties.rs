use agentready_score::{Category, Credit, Level, Outcome, score};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::oracle::{self, Case};
use crate::{Row, card, model_and_results, partly};

fn fraction() -> impl Strategy<Value = (u64, u64)> {
    let denominator = prop_oneof![2 => Just(1_u64), 3 => 2..=16_u64, 1 => Just(10_000_u64)];
    denominator.prop_flat_map(|whole| (0..=whole, Just(whole)))
}

fn rows() -> impl Strategy<Value = Vec<Row>> {
    let outcome = prop_oneof![
        3 => Just(Outcome::Passed),
        2 => Just(Outcome::Failed),
        3 => fraction().prop_map(|(part, whole)| partly(part, whole)),
        1 => Just(Outcome::NotVerifiable),
        1 => Just(Outcome::NotApplicable),
    ];
    let flag = || proptest::bool::weighted(0.2);
    let row = (1..=10_u32, select(Category::ALL), flag(), flag(), outcome).prop_map(
        |(weight, category, critical, eliminating, outcome)| Row {
            weight,
            category,
            critical,
            eliminating,
            outcome,
        },
    );
    vec(row, 1..24)
}

fn any_cases() -> impl Strategy<Value = Vec<Case>> {
    let case = (1..=10_u32, proptest::bool::weighted(0.15), proptest::option::weighted(0.9, fraction()));
    vec(case.prop_map(|(weight, critical, credit)| Case { weight, critical, credit }), 1..24)
}

/// Cases whose exact score is a whole number and a half, or a ten-thousandth of a point to either side.
fn tied_cases() -> impl Strategy<Value = Vec<Case>> {
    (30..=100_u32, 5..95_u64, -1..=1_i64, 2..=16_u64).prop_map(|(weight, below, nudge, pieces)| {
        let ten_thousandths = (u64::from(weight) * (100 * below + 50)).saturating_add_signed(nudge);
        let whole_points = (ten_thousandths / 10_000) as u32;
        let case = |weight, part, whole| Case { weight, critical: false, credit: Some((part, whole)) };
        // One whole point arrives as two fractions that floats cannot hold.
        let mut cases = vec![case(1, 1, pieces), case(1, pieces - 1, pieces)];
        cases.push(case(1, ten_thousandths % 10_000, 10_000));
        cases.push(case(whole_points - 1, 1, 1));
        cases.push(case(weight.saturating_sub(whole_points + 2), 0, 1));
        cases.retain(|case| case.weight > 0);
        cases
    })
}

fn row_of(case: &Case) -> Row {
    let credit = case.credit.map(|(part, whole)| Credit::ratio(part, whole).unwrap());
    Row {
        critical: case.critical,
        ..Row::new(case.weight, credit.map_or(Outcome::NotVerifiable, Outcome::from_credit))
    }
}

proptest! {
    #![proptest_config(testkit::seeded(600))]

    #[test]
    fn it_agrees_with_the_oracle(cases in prop_oneof![any_cases(), tied_cases()]) {
        let card = card(&cases.iter().map(row_of).collect::<Vec<_>>());
        prop_assert_eq!(card.score(), oracle::score(&cases));
        prop_assert_eq!(card.potential_score(), oracle::potential(&cases));
        let priorities: Vec<_> = oracle::priorities(&cases).iter().map(|index| format!("c{index}").into()).collect::<Vec<agentready_score::CheckId>>();
        prop_assert_eq!(card.priorities(), priorities);
    }

    #[test]
    fn scores_keep_their_bounds_caps_and_levels(rows in rows()) {
        let card = card(&rows);
        prop_assert_eq!(card.score().is_some(), card.measured_weight() >= 30);
        prop_assert!(card.score() <= card.potential_score() && card.potential_score() <= Some(100));
        prop_assert!(Category::ALL.iter().all(|&category| card.category_score(category) <= Some(100)));
        let cap = [100, 59, 39][card.blockers().len().min(2)];
        prop_assert_eq!(card.score(), card.uncapped_score().map(|score| score.min(cap)));
        let clean = card.blockers().is_empty() && card.eliminated_by().is_empty();
        prop_assert_eq!(card.level() == Some(Level::AgentReady), clean && card.score() >= Some(80));
        prop_assert_eq!(card.level() == Some(Level::HardToRead), card.score().is_some_and(|score| score < 40));
    }

    #[test]
    fn the_order_of_results_changes_nothing(
        (model, results, shuffled) in rows().prop_flat_map(|rows| {
            let (model, results) = model_and_results(&rows);
            (Just(model), Just(results.clone()), Just(results).prop_shuffle())
        })
    ) {
        prop_assert_eq!(score(&model, &results), score(&model, &shuffled));
    }

    #[test]
    fn more_credit_never_lowers_a_score(rows in rows(), which: Index, (part, whole) in fraction()) {
        let mut better = rows.clone();
        let row = which.get_mut(&mut better);
        let raised = Credit::ratio(part, whole).unwrap();
        if row.outcome.credit().is_some_and(|credit| credit < raised) {
            row.outcome = Outcome::from_credit(raised);
        }
        let (before, after) = (card(&rows), card(&better));
        prop_assert!(after.score() >= before.score() && after.uncapped_score() >= before.uncapped_score());
        prop_assert!(Category::ALL.iter().all(|&c| after.category_score(c) >= before.category_score(c)));
    }

    #[test]
    fn unmeasured_checks_change_nothing(rows in rows(), extra in rows(), applicable: bool) {
        let outcome = if applicable { Outcome::NotVerifiable } else { Outcome::NotApplicable };
        let longer: Vec<_> = rows.iter().cloned().chain(extra.into_iter().map(|row| Row { outcome, ..row })).collect();
        let [before, after] = [&rows, &longer].map(|rows| {
            let mut json = serde_json::to_value(card(rows)).unwrap();
            json["checks"].take();
            json
        });
        prop_assert_eq!(before, after);
    }
}
