//! No log counts twice.

use agentready_logs::{Added, Error, ErrorKind, Ledger, LogOptions};
use proptest::prelude::*;

use crate::{line, read, read_in_pieces};

fn log(pages: std::ops::Range<usize>) -> String {
    pages.map(|page| line(&format!("/{page}"), 200, "-", "GPTBot")).collect()
}

fn add(ledger: &Ledger, input: &str, piece: usize) -> Result<Added, Error> {
    let mut reader = ledger.reader("test.log");
    input.as_bytes().chunks(piece).try_for_each(|bytes| reader.push(bytes))?;
    ledger.add(reader.finish()?)
}

fn sum(inputs: &[&str]) -> Result<agentready_logs::Tally, Error> {
    let ledger = Ledger::new(&LogOptions::default());
    inputs.iter().try_for_each(|input| add(&ledger, input, 1000).map(drop))?;
    Ok(ledger.take())
}

fn requests(inputs: &[&str]) -> u64 {
    sum(inputs).unwrap().report().requests()
}

#[test]
fn a_log_counts_once_beside_its_copy_or_its_tally_in_any_order() {
    let (monday, tuesday) = (log(0..70), log(100..105));
    let (day, week) = (read(&monday).unwrap().to_json(), sum(&[&monday, &tuesday]).unwrap().to_json());
    let inputs = [&*monday, monday.trim_end(), &day, &week, &log(0..31)];
    for (first, second) in inputs.iter().flat_map(|first| inputs.map(|second| (*first, second))) {
        assert_eq!(requests(&[first, second, &week, &tuesday]), 75);
    }
}

#[test]
fn logs_that_only_start_alike_both_count() {
    assert_eq!(requests(&[&(log(0..1) + &log(10..12)), &(log(0..1) + &log(20..23))]), 7);
    assert_eq!(requests(&[&(log(0..200) + &log(300..301)), &(log(0..200) + &log(400..401))]), 402);
}

#[test]
fn tallies_that_share_only_some_logs_are_refused() {
    let [early, late] = [[0, 1], [1, 2]]
        .map(|days| sum(&days.map(|day| log(day..day + 1)).each_ref().map(|log| &**log)).unwrap().to_json());
    assert_eq!(sum(&[&early, &late]).unwrap_err().kind(), ErrorKind::Overlap);
}

#[test]
fn parts_of_one_log_that_filters_kept_apart_add_up() {
    let both = format!("a.test {}b.test {}", log(0..1), log(1..2));
    let [a, b] = ["a.test", "b.test"].map(|host| {
        read_in_pieces(both.as_bytes(), 99, &LogOptions::default().with_host(host)).unwrap().to_json()
    });
    assert_eq!(requests(&[&a, &b]), 2);
    assert_eq!(sum(&[&a, &both]).unwrap_err().kind(), ErrorKind::Overlap);
}

#[test]
fn a_version_1_tally_is_known_by_its_counts() {
    let (tally, source) = (include_str!("../golden/tally-v1.json"), include_str!("../golden/mixed.log"));
    for inputs in [[tally, tally], [tally, source], [source, tally]] {
        assert_eq!(requests(&inputs), 11);
    }
}

proptest! {
    #![proptest_config(testkit::seeded(64))]

    #[test]
    fn a_running_total_of_a_growing_log_is_the_total_of_the_log(
        mut lengths in prop::collection::vec(100..9000_usize, 1..4),
        piece in 1..700_usize,
    ) {
        let whole = log(0..120);
        lengths.sort_unstable();
        let mut saved = read(log(500..501)).unwrap().to_json();
        for length in lengths.into_iter().chain([whole.len(), whole.len()]) {
            let ledger = Ledger::new(&LogOptions::default());
            add(&ledger, &saved, 5000).unwrap();
            add(&ledger, &whole[..length], piece).unwrap();
            saved = ledger.take().to_json();
        }
        prop_assert_eq!(requests(&[&saved]), 121);
    }
}
