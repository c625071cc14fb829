//! The worked examples and edge cases of docs/metrics.md.

use agentready_score::Outcome::{Failed, NotVerifiable, Passed};
use agentready_score::{
    Category, CheckResult, ErrorKind, Level, Model, Rate, Sector, Status, Visibility, score,
};

use crate::{Row, card, partly};

#[test]
fn earning_67_07_of_90_scores_75_with_a_potential_of_89() {
    let mut rows = vec![Row::new(5, Failed), Row::new(4, Failed), Row::new(4, Failed)];
    rows.extend([Row::new(3, Failed), Row::new(3, Failed), Row::new(3, Failed)]);
    rows.extend([Row::new(1, partly(7, 100)), Row::new(67, Passed), Row::new(10, NotVerifiable)]);
    let card = card(&rows);
    assert_eq!((card.measured_weight(), card.score(), card.potential_score()), (90, Some(75), Some(89)));
}

#[test]
fn an_exact_half_rounds_up_where_floats_round_down() {
    let card = card(&[Row::new(34, Passed), Row::new(10, partly(98, 1000))]);
    assert_eq!((card.score(), card.level()), (Some(80), Some(Level::AgentReady)));
}

#[test]
fn equal_losses_keep_the_models_order_behind_the_blockers() {
    let card = card(&[
        Row::new(10, partly(9, 10)),
        Row::new(2, partly(1, 2)),
        Row::new(9, Failed),
        Row::new(1, Failed).critical(),
        Row::new(9, partly(1, 1)),
    ]);
    assert_eq!(card.priorities(), ["c3", "c2", "c0", "c1"]);
    let lost: Vec<_> = card.priority_checks().map(|check| check.points_lost()).collect();
    assert_eq!(lost, [1.0, 9.0, 1.0, 1.0]);
}

#[test]
fn a_weight_of_30_is_scored_and_29_is_not() {
    assert_eq!(card(&[Row::new(30, Passed)]).score(), Some(100));
    let short = card(&[Row::new(28, Passed), Row::new(1, Failed).critical()]);
    assert_eq!((short.score(), short.uncapped_score(), short.potential_score()), (None, None, None));
    assert_eq!(short.level(), None);
    assert_eq!((short.blockers(), short.priorities()), (&["c1".into()][..], &["c1".into()][..]));
    assert_eq!(short.category_score(Category::Access), Some(97));
    assert_eq!(short.category_score(Category::Action), None);
}

#[test]
fn a_partly_passed_critical_check_never_blocks() {
    let card = card(&[Row::new(99, Passed), Row::new(1, partly(0, 1)).critical()]);
    assert_eq!((card.score(), card.blockers().len()), (Some(99), 0));
}

#[test]
fn an_eliminated_seller_keeps_its_score_but_is_not_agent_ready() {
    let card = card(&[Row::new(95, Passed), Row { eliminating: true, ..Row::new(5, Failed) }]);
    assert_eq!((card.score(), card.level()), (Some(95), Some(Level::PartlyReady)));
    assert_eq!(card.eliminated_by(), ["c1"]);
}

#[test]
fn other_sectors_checks_and_missing_results_are_not_measured() {
    let card = score(&Model::v1(Sector::Store), &[CheckResult::new("hotel.booking", Failed)]).unwrap();
    assert_eq!(card.check("hotel.booking").unwrap().status(), Status::NotApplicable);
    assert_eq!(card.check("store.offer").unwrap().status(), Status::NotVerifiable);
    assert_eq!((card.checks().len(), card.measured_weight(), card.eliminated_by().len()), (45, 0, 0));
}

#[test]
fn repeated_and_unknown_results_are_errors() {
    let model = Model::v1(Sector::Store);
    let result = |id| CheckResult::new(id, Passed);
    let repeated = score(&model, &[result("store.offer"), result("store.offer")]).unwrap_err();
    assert_eq!(repeated.kind(), ErrorKind::RepeatedCheck);
    let unknown = score(&model, &[result("store.ofer")]).unwrap_err();
    assert_eq!(unknown.kind(), ErrorKind::UnknownCheck);
    assert!(unknown.to_string().contains("store.ofer"));
}

#[test]
fn the_largest_weights_do_not_overflow() {
    assert_eq!(card(&[Row::new(u32::MAX, Passed), Row::new(u32::MAX, Failed)]).score(), Some(50));
}

#[test]
fn the_visibility_example_gives_27_14_and_30() {
    let mut visibility = Visibility::default();
    for answer in 0..22 {
        visibility.add_answer(answer < 6, answer < 3, usize::from(answer < 9) + usize::from(answer < 5));
    }
    visibility.add_failure();
    visibility.add_failure();
    let rates = [visibility.mention_rate(), visibility.citation_rate(), visibility.share_of_voice()];
    let parts = rates.map(|rate| rate.map(|rate| (rate.count(), rate.of(), rate.percent())));
    assert_eq!(parts, [Some((6, 22, 27)), Some((3, 22, 14)), Some((6, 20, 30))]);
    assert_eq!((visibility.total(), visibility.failed()), (24, 2));
}

#[test]
fn a_rate_of_nothing_is_absent() {
    let mut visibility = Visibility::default();
    visibility.add_failure();
    assert_eq!(
        [visibility.mention_rate(), visibility.citation_rate(), visibility.share_of_voice()],
        [None; 3]
    );
    assert_eq!(Rate::new(2, 1).unwrap_err().kind(), ErrorKind::InvalidCount);
    let percent_and_interval =
        |n, of| Rate::new(n, of).unwrap().map(|rate| (rate.percent(), rate.interval()));
    assert_eq!(percent_and_interval(1, 8), Some((13, (2, 47))));
    assert_eq!(percent_and_interval(0, 10), Some((0, (0, 28))));
    assert_eq!(percent_and_interval(u64::MAX, u64::MAX), Some((100, (100, 100))));
}
