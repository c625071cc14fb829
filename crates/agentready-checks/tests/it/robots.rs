//! robots.txt against RFC 9309, Google's suite, real files and faults reported in other readers.

use agentready_checks::{ErrorKind, Response, Robots};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use proptest::prelude::*;
use testkit::{data_path, read_json_lines};

/// The `standard` cases of Google's suite that we answer differently, with the reason.
const DEPARTURES: &[(&str, &str)] = &[
    ("correctness/non-ascii-paths#1.1", ESCAPES),
    ("correctness/non-ascii-paths#2.1", ESCAPES),
    ("correctness/non-ascii-paths#3.0", ESCAPES),
    ("stress/327748#0.5", ITSELF),
    ("stress/369883#0.5", ITSELF),
    ("stress/369883#0.6", DIGIT),
    ("stress/369883#0.7", DIGIT),
    ("stress/369883#0.8", DIGIT),
    ("stress/369883#0.9", DIGIT),
    ("stress/860237#0.9", DIGIT),
];
const ESCAPES: &str = "RFC 9309 compares a path and a rule after bringing their escapes to one form";
const ITSELF: &str = "RFC 9309 always allows /robots.txt";
const DIGIT: &str = "the suite cuts a name at its first digit, so that AB42bot names the agent AB";

fn allows(file: impl AsRef<[u8]>, agent: &str, url: &str) -> bool {
    Robots::parse(file).verdict(agent, url).unwrap().is_allowed()
}

#[test]
fn faults_reported_in_other_readers_are_absent() {
    let long_line = format!("#{}{}\nUser-agent: *\nDisallow: /a", "x".repeat(16_662), "é".repeat(20));
    for (file, path, expected) in [
        (long_line.as_str(), "/a", false),
        ("User-agent: *\nDisallow: /a\n \nSitemap: https://shop.example/s.xml", "/a", false),
        ("User-agent: bot\nDisallow: /\n", "/a", true),
        ("User-agent: *\nDisallow: /*sort=\n", "/?sort=1", false),
        ("User-agent: *\nDisallow: */cart\n", "/cart", false),
        ("User-agent: GPTBot\nDisallow:\n\nUser-agent: *\nDisallow: /\n", "/a", true),
        ("\u{feff}User-agent: *\nDisallow: /a\n", "/a", false),
        ("User-agent: GPTBot\nSitemap: /s.xml\nUser-agent: CCBot\nDisallow: /", "/a", false),
        ("User-agent: GPTBot2\nDisallow: /", "/a", true),
        ("User-agent: gptbot/1.2\nDisallow: /100%\nDisallow: /b", "/100%", false),
    ] {
        assert_eq!(allows(file, "GPTBot", path), expected, "{file:.80}");
    }
}

#[test]
fn every_way_of_saving_a_file_reads_the_same() {
    let clean = "User-agent: *\n\nDisallow: /thé\n";
    let marked = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let utf16 =
        |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<u8>>();
    let expected = Robots::parse(clean).report("/th%C3%A9").unwrap();
    assert_eq!(expected.verdicts()[0].line(), Some(3));
    for file in [
        clean.replace('\n', "\r").into_bytes(),
        clean.replace("User-agent", " USER-AGENT ").into_bytes(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        marked.into_bytes(),
    ] {
        assert_eq!(Robots::parse(file).report("/th%C3%A9").unwrap(), expected);
    }
}

#[test]
fn escapes_fallbacks_and_the_size_limit_follow_the_rfc() {
    assert!(!allows("User-agent: *\nDisallow: /%7ea%2A", "x", "/~a*b"));
    assert!(allows("User-agent: *\nDisallow: /a%2Fb", "x", "/a/b"));
    assert!(allows("User-agent: *\nDisallow: /", "x", "/robots.txt"));
    assert!(!allows("User-agent: Googlebot\nDisallow: /\nUser-agent: *\nAllow: /", "Googlebot-Image", "/a"));
    let cut = format!("User-agent: *\n#{}\nDisallow: /cart", "x".repeat(500 * 1024 - 27));
    assert!(allows(cut, "x", "/a"));
    assert!(allows(
        format!("User-agent: *\nDisallow: /{}b", "*a".repeat(100_000)),
        "x",
        &format!("/{}", "a".repeat(50_000))
    ));
}

#[test]
fn a_response_that_hides_the_rules_is_an_error() {
    for status in [403, 429, 503] {
        assert_eq!(
            Robots::from_response(&Response::new(status, "")).unwrap_err().kind(),
            ErrorKind::Unreadable
        );
    }
}

/// The definition of a match, in exponential time.
fn matches(pattern: &[u8], path: &[u8]) -> bool {
    match pattern {
        [] => true,
        [b'$'] => path.is_empty(),
        [b'*', rest @ ..] => (0..=path.len()).any(|skip| matches(rest, &path[skip..])),
        [first, rest @ ..] => path.first() == Some(first) && matches(rest, &path[1..]),
    }
}

proptest! {
    #![proptest_config(testkit::seeded(1000))]

    #[test]
    fn wildcards_match_as_defined(pattern in "/[ab*$]{0,6}", path in "/[ab$]{0,8}") {
        let expected = !matches(pattern.as_bytes(), path.as_bytes());
        prop_assert_eq!(allows(format!("User-agent: *\nDisallow: {pattern}"), "x", &path), expected);
    }
}

fn file_of(row: &serde_json::Value) -> Vec<u8> {
    BASE64_STANDARD.decode(row["robots_b64"].as_str().unwrap()).unwrap()
}

#[test]
#[ignore = "needs the test data"]
fn googles_suite_passes_but_for_the_listed_departures() {
    let mut cases = read_json_lines(&data_path("robots-google-spec/cases.jsonl"));
    cases.retain(|case| case["kind"] == "standard");
    assert_eq!(cases.len(), 378);
    cases.retain(|case| {
        let allowed =
            allows(file_of(case), case["user_agent"].as_str().unwrap(), case["url"].as_str().unwrap());
        allowed != (case["expected"] == "allowed")
    });
    let failing: Vec<_> = cases.iter().map(|case| case["id"].as_str().unwrap()).collect();
    assert_eq!(failing, DEPARTURES.iter().map(|(id, _)| *id).collect::<Vec<_>>());
}

#[test]
#[ignore = "needs the test data"]
fn every_real_file_is_read() {
    let files = read_json_lines(&data_path("robots-real/robots.jsonl.gz"));
    assert_eq!(files.len(), 4241);
    let open = files.iter().filter(|row| allows(file_of(row), "Claude-User", "/products/mug?size=2")).count();
    assert!((3500..4241).contains(&open), "{open} of the files allow a product page");
}
