//! No log counts twice.

use agentready_logs::{Added, Counter, Error, ErrorKind, Ledger, LogOptions, Request};
use proptest::prelude::*;

use crate::{line, read, read_in_pieces};

fn log(pages: std::ops::Range<usize>) -> String {
    pages.map(|page| line(&format!("/{page}"), 200, "-", "GPTBot")).collect()
}

fn add(ledger: &Ledger, input: &str, piece: usize) -> Result<Added, Error> {
    let attempt = || {
        let mut reader = ledger.reader("test.log");
        input.as_bytes().chunks(piece).try_for_each(|bytes| reader.push(bytes))?;
        ledger.add(reader.finish()?)
    };
    attempt().or_else(|error| if error.kind() == ErrorKind::ReadAgain { attempt() } else { Err(error) })
}

fn sum(inputs: &[&str]) -> Result<agentready_logs::Tally, Error> {
    let ledger = Ledger::new(&LogOptions::default());
    inputs.iter().try_for_each(|input| add(&ledger, input, 1000).map(drop))?;
    Ok(ledger.take())
}

fn requests(inputs: &[&str]) -> u64 {
    sum(inputs).unwrap().report().requests()
}

fn saved(log: &str) -> String {
    read(log).unwrap().to_json()
}

fn is_refused(inputs: &[&str]) -> bool {
    sum(inputs).is_err_and(|error| error.kind() == ErrorKind::Overlap)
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
}

#[test]
fn a_copy_counts_once_however_it_was_saved() {
    let csv = (0..40)
        .fold("path,status,user_agent\n".to_owned(), |csv, page| csv + &format!("/{page},200,GPTBot\n"));
    let json = (0..40).map(|page| format!("{{\n\"path\": \"/{page}\",\n\"status\": 200\n}}\n")).collect();
    for log in [log(0..40), csv, json] {
        for copy in [log.replace('\n', "\r\n"), format!("\u{feff}{log}"), format!("\n\n{log}\n")] {
            assert_eq!([requests(&[&log, &copy]), requests(&[&saved(&copy), &saved(&log)])], [40, 40]);
        }
    }
}

#[test]
fn parts_count_once_beside_their_whole_as_logs_and_as_tallies() {
    let parts = [log(0..1), log(1..4000), log(4000..4200), log(4200..19_997), log(19_997..20_000)];
    let (whole, tallies) = (parts.concat(), parts.each_ref().map(|part| saved(part)));
    let (parts, tallies) = (parts.each_ref().map(|log| &**log), tallies.each_ref().map(|tally| &**tally));
    let whole_tally = saved(&whole);
    assert!(whole_tally.len() - whole_tally.find("\"logs\"").unwrap() < 70_000);
    for parts in [parts, tallies] {
        for whole in [&*whole, &whole_tally] {
            assert_eq!(requests(&[&parts[..], &[whole]].concat()), 20_000);
            assert_eq!(requests(&[&[whole], &parts[..]].concat()), 20_000);
        }
    }
    assert_eq!(requests(&[&log(9000..9002), &whole]), 20_000);
    let burst = log(500..502).repeat(3);
    assert_eq!(requests(&[&burst, &(log(0..99) + &burst + &log(99..200))]), 206);
}

#[test]
fn overlapping_exports_count_once_and_their_tallies_are_refused() {
    for shared in [2, 100] {
        let (early, late) = (log(0..9000), log(9000 - shared..15_000));
        let (early_tally, late_tally) = (saved(&early), saved(&late));
        for inputs in [[&*early, &late], [&late, &early], [&early_tally, &late], [&late_tally, &early]] {
            assert_eq!(requests(&inputs), 15_000);
        }
        assert!(is_refused(&[&early_tally, &late_tally]));
    }
}

#[test]
fn a_sorted_searched_or_edited_copy_is_refused() {
    let whole = log(0..300);
    let lines = || whole.split_inclusive('\n');
    for copy in [lines().rev().collect(), lines().step_by(30).collect(), whole.replace("/150 ", "/x ")] {
        assert!(is_refused(&[&copy, &whole]) && is_refused(&[&saved(&whole), &saved(&copy)]));
    }
}

#[test]
fn two_servers_that_share_health_checks_and_a_few_other_lines_both_count() {
    let check = |second| line(&format!("/health?{second}"), 200, "-", "ELB-HealthChecker/2.0");
    let quiet: String = (0..100).map(check).collect();
    let server = |first| {
        [&*quiet, &log(first..first + 5), &log(900..905), &log(first + 5..first + 9), &check(100)].concat()
    };
    let (one, other) = (server(0), server(100));
    assert_eq!([requests(&[&one, &other]), requests(&[&saved(&one), &saved(&other)])], [230, 230]);
    // A rotation may fall between two equal lines.
    assert_eq!(requests(&[&log(0..5), &log(4..9)]), 10);
    // Under a flood it may even fall between two equal pairs.
    assert_eq!(requests(&[&(log(0..3).repeat(2) + &log(3..5)), &log(3..9)]), 14);
    // Lines that a log repeats show nothing.
    assert_eq!(
        requests(&[&(log(0..50).repeat(2) + &log(0..20)), &(log(20..50) + &log(0..50).repeat(2))]),
        250
    );
}

#[test]
fn a_tally_of_single_requests_counts_once_beside_its_copy() {
    let [one, other] = ["192.0.2.1", "192.0.2.2"].map(|client| {
        let mut counter = Counter::new(&LogOptions::default());
        counter.record(&Request::new("GET", "/").with_client(client.parse().unwrap()));
        counter.take().to_json()
    });
    assert_eq!(requests(&[&one, &other, &one]), 2);
}

#[test]
fn a_version_2_tally_knows_its_log_when_that_has_grown() {
    let (tally, source) = (include_str!("../golden/tally-v2.json"), include_str!("../golden/mixed.log"));
    let checksum = format!(r#""bytes":{},"crc":{}"#, source.len(), crc32fast::hash(source.as_bytes()));
    let tally = &*tally.replace(r#""bytes":1460,"crc":3114146878"#, &checksum);
    let ledger = Ledger::new(&LogOptions::default().with_since("2026-01-01").unwrap());
    let added = [tally, tally, source, &(source.to_owned() + &log(0..3))]
        .map(|input| add(&ledger, input, 99).unwrap());
    assert_eq!(added, [Added::Everything, Added::Nothing, Added::Nothing, Added::Rest]);
    assert_eq!(ledger.take().report().requests(), requests(&[tally]) + 3);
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
    let later = log(0..3).replace("01/May", "09/May");
    let mut week: serde_json::Value =
        serde_json::from_str(&sum(&[tally, &later]).unwrap().to_json()).unwrap();
    (week["logs"], week["sources"]) = (serde_json::json!([]), serde_json::json!([]));
    let week = week.to_string();
    assert!(is_refused(&[&week, &later]) && is_refused(&[&later, &week]));
    assert_eq!(requests(&[&week, &later.replace("GET /", "GET /other")]), 17);
}

proptest! {
    #![proptest_config(testkit::seeded(64))]

    #[test]
    fn any_excerpts_of_a_log_count_as_their_union(excerpts in prop::collection::vec((0..30_usize, 1..12_usize), 1..6)) {
        let ranges: Vec<_> = excerpts.iter().map(|(start, length)| 2 * start..2 * (start + length)).collect();
        let logs: Vec<_> = ranges.iter().cloned().map(log).collect();
        let union: std::collections::BTreeSet<_> = ranges.into_iter().flatten().collect();
        prop_assert_eq!(requests(&logs.iter().map(|log| &**log).collect::<Vec<_>>()), union.len() as u64);
    }

    #[test]
    fn a_running_total_of_a_growing_log_is_the_total_of_the_log(
        mut lengths in prop::collection::vec(500..9000_usize, 1..4),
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
