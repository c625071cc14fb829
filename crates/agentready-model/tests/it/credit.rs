use agentready_model::{Credit, ErrorKind};
use proptest::prelude::*;

const UNITS: u64 = Credit::FULL.units() as u64;

#[test]
fn small_fractions_and_four_place_decimals_are_exact() {
    for whole in 1..=16 {
        for part in 0..=whole {
            assert_eq!(u64::from(Credit::ratio(part, whole).unwrap().units()) * whole, part * UNITS);
        }
    }
    for part in 0..=10_000_u32 {
        let credit = Credit::new(f64::from(part) / 10_000.0).unwrap();
        assert_eq!(u64::from(credit.units()) * 10_000, u64::from(part) * UNITS);
    }
}

#[test]
fn a_credit_outside_its_range_is_an_error() {
    let floats = [f64::NAN, f64::INFINITY, -0.01, 1.000_001].map(Credit::new);
    for refused in floats.into_iter().chain([Credit::ratio(1, 0), Credit::ratio(0, 0), Credit::ratio(5, 4)]) {
        assert_eq!(refused.unwrap_err().kind(), ErrorKind::InvalidCredit);
    }
    assert_eq!(Credit::ratio(u64::MAX, u64::MAX), Ok(Credit::FULL));
    assert_eq!(Credit::mean([]), None);
}

proptest! {
    #![proptest_config(testkit::seeded(2000))]

    #[test]
    fn a_credit_survives_json(units in 0..=UNITS) {
        let credit = Credit::ratio(units, UNITS).unwrap();
        let json = serde_json::to_string(&credit).unwrap();
        prop_assert_eq!(serde_json::from_str::<Credit>(&json).unwrap(), credit);
    }
}
