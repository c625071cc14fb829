use agentready_logs::{Classifier, Counter, ErrorKind, LogOptions, Splitter, Tally};
use proptest::prelude::*;
use proptest::sample::select;

use crate::{CHROME, line, read, read_in_pieces};

fn any_line() -> impl Strategy<Value = String> {
    let agents = select(vec![
        "GPTBot",
        "CCBot",
        "ChatGPT-User",
        "PerplexityBot",
        "Googlebot",
        "curl/8",
        "-",
        CHROME,
        CHROME,
    ]);
    let paths = select(vec!["/", "/a", "/b?utm_source=perplexity", "/c", "/d", "/a.css", "/api/x"]);
    let referers = select(vec!["-", "https://chatgpt.com/", "https://shop.test/"]);
    (select(vec!["", "a.test ", "b.test "]), paths, select(vec![200, 304, 403, 500]), referers, agents, 1..4)
        .prop_map(|(host, path, status, referer, agent, day)| {
            host.to_owned() + &line(path, status, referer, agent).replace("01/May", &format!("0{day}/May"))
        })
}

/// The saved form without the fingerprints, which tell how the log was split.
fn counts(tally: &Tally) -> String {
    tally.to_json().split("\"sources\"").next().unwrap().to_owned()
}

const DAMAGEABLE: &str = include_str!("../golden/mixed.log");

proptest! {
    #![proptest_config(testkit::seeded(64))]

    #[test]
    fn any_split_order_and_chunking_gives_the_report_of_one_pass(
        (lines, shuffled) in prop::collection::vec(any_line(), 1..60)
            .prop_flat_map(|lines| (Just(lines.clone()), Just(lines).prop_shuffle())),
        lines_in_part in 1..20_usize,
        piece in 1..400_usize,
    ) {
        let options = LogOptions::default().with_bot_paths();
        let whole = read_in_pieces(lines.concat().as_bytes(), usize::MAX, &options).unwrap();
        let mut merged = Tally::default();
        for part in shuffled.chunks(lines_in_part) {
            let tally = read_in_pieces(part.concat().as_bytes(), piece, &options).unwrap();
            let mut reopened = Tally::from_json(tally.to_json()).unwrap();
            reopened.merge(merged);
            merged = reopened;
        }
        prop_assert_eq!(merged.report_with_top(3), whole.report_with_top(3));
        prop_assert_eq!(counts(&merged), counts(&whole));
    }

    #[test]
    fn blocks_of_a_damaged_log_count_alike_in_any_order(
        edits in prop::collection::vec((0..DAMAGEABLE.len(), select(b"\"\\ []{}:,%#\n\t\0\xff-/".to_vec())), 0..60),
        piece in 1..900_usize,
    ) {
        let mut log = DAMAGEABLE.as_bytes().to_vec();
        edits.into_iter().for_each(|(at, byte)| log[at] = byte);
        let log = log.repeat(3);
        let (mut splitter, mut blocks) = (Splitter::new("test.log"), Vec::new());
        for bytes in log.chunks(piece) {
            splitter.push(bytes, |block| blocks.push(block.into_owned())).unwrap();
        }
        splitter.finish(|block| blocks.push(block.into_owned())).unwrap();
        let mut counter = Counter::new(&LogOptions::default());
        blocks.into_iter().rev().for_each(|block| counter.count(block).unwrap());
        if let Ok(whole) = read(&log) {
            prop_assert_eq!(counter.take().to_json(), whole.to_json());
        }
    }

    #[test]
    fn no_agent_or_format_string_panics(text in r#"([ -~é]|bot|Android|compatible;|like Gecko;|GPTBot|://|\$uri|%r|%\{){0,40}"#) {
        prop_assert!(!Classifier::new().agent(&text).reason().is_empty());
        let options = LogOptions::default().with_log_format(&text).unwrap_or_default();
        let log = format!("{text}\n{}{DAMAGEABLE}", line(&text, 200, &text, &text));
        if let Ok(tally) = read_in_pieces(log.as_bytes(), 512, &options) {
            prop_assert!(tally.report().lines().parsed() > 0);
        }
    }
}

const GOLDEN: &str = include_str!("../golden/tally-v1.json");

#[test]
fn a_version_1_tally_opens_whole() {
    let tally = Tally::from_json(GOLDEN).unwrap();
    let expected: serde_json::Value = serde_json::from_str(include_str!("../golden/report-v1.json")).unwrap();
    assert_eq!(tally.report(), serde_json::from_value(expected).unwrap());
    assert_eq!(Tally::from_json(tally.to_json()).unwrap().report(), tally.report());
}

#[test]
fn a_version_2_tally_opens_whole_and_merges_with_version_1() {
    let golden = include_str!("../golden/tally-v2.json");
    let tally = Tally::from_json(golden).unwrap();
    let as_version_3 = golden.replace("\"schema_version\":2", "\"schema_version\":3");
    assert_eq!(Some(&*counts(&tally)), as_version_3.split("\"sources\"").next());
    let both = Tally::from_json([GOLDEN, golden].concat()).unwrap();
    assert_eq!(both.report().requests(), tally.report().requests() + 11);
}

#[test]
fn a_version_3_tally_opens_whole_and_knows_its_log() {
    let golden = include_str!("../golden/tally-v3.json");
    assert_eq!(Tally::from_json(golden).unwrap().to_json(), golden);
    let tail: String = DAMAGEABLE.split_inclusive('\n').skip(3).collect();
    let both = Tally::from_json(golden.to_owned() + &read(tail).unwrap().to_json()).unwrap();
    assert_eq!(both.report().requests(), 11);
}

#[test]
fn a_newer_damaged_or_unfiltered_tally_is_refused() {
    let newer = GOLDEN.replace("\"schema_version\":1", "\"schema_version\":99");
    assert_eq!(read(newer).unwrap_err().kind(), ErrorKind::UnsupportedVersion);
    assert_eq!(read(&GOLDEN[..500]).unwrap_err().kind(), ErrorKind::InvalidTally);
    let narrowed = read_in_pieces(GOLDEN.as_bytes(), 99, &LogOptions::default().with_host("a.test"));
    assert_eq!(narrowed.unwrap_err().kind(), ErrorKind::InvalidTally);
}
