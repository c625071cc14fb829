use std::io::Write;

use agentready_logs::{ErrorKind, LogOptions};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use crate::{CHROME, line, note_codes, read, read_in_pieces, report};

fn sample() -> String {
    (0..60)
        .map(|page| line(&format!("/café/{page}"), 200, "-", if page % 2 == 0 { "GPTBot" } else { CHROME }))
        .collect()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn zstd(bytes: &[u8]) -> Vec<u8> {
    compress_to_vec(bytes, CompressionLevel::Fastest)
}

#[test]
fn a_log_reads_alike_however_it_was_saved() {
    let log = sample();
    let (first, second) = log.as_bytes().split_at(1000);
    let utf16 =
        |text: &str, to_bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(to_bytes).collect::<Vec<_>>();
    let skippable = b"\x50\x2a\x4d\x18\x03\0\0\0abc".to_vec();
    let forms = [
        format!("\u{feff}{log}\n\n").into_bytes(),
        log.replace('\n', "\r\n").into_bytes(),
        log.replace('\n', "\r").into_bytes(),
        log.trim_end().into(),
        utf16(&format!("\u{feff}{log}"), u16::to_le_bytes),
        utf16(&format!("\u{feff}{log}"), u16::to_be_bytes),
        [gzip(first), gzip(second)].concat(),
        [gzip(first), vec![0; 9], gzip(second), vec![0; 512]].concat(),
        gzip(&utf16(&format!("\u{feff}{log}"), u16::to_le_bytes)),
        gzip(&gzip(log.as_bytes())),
        format!("{}{log}", "\0".repeat(5000)).into_bytes(),
        [skippable, zstd(first), zstd(second)].concat(),
        gzip(read(&log).unwrap().to_json().as_bytes()),
    ];
    let expected = report(&log);
    for (number, form) in forms.iter().enumerate() {
        for size in [1, 7, 5000] {
            let tally = read_in_pieces(form, size, &LogOptions::default());
            assert_eq!(
                tally.map(|tally| tally.report()).as_ref(),
                Ok(&expected),
                "form {number} in pieces of {size}"
            );
        }
    }
}

#[test]
fn unreadable_input_is_refused_with_its_cause() {
    let cut = |bytes: Vec<u8>| bytes[..bytes.len() - 9].to_vec();
    for (input, kind, cause) in [
        (b"\n# nothing\n".to_vec(), ErrorKind::EmptyLog, "empty"),
        (b"\nhello\n".to_vec(), ErrorKind::UnreadableLog, "line 2: not in a known"),
        (b"2026/05/01 10:00:00 [error] 7#7: oops".to_vec(), ErrorKind::UnreadableLog, "error log"),
        (b"\x89PNG\0\0\0".to_vec(), ErrorKind::UnreadableLog, "binary"),
        (format!("{{\"a\":{}", "[".repeat(100_000)).into_bytes(), ErrorKind::UnreadableLog, "broken JSON"),
        (
            line("/", 200, "-", "Googlebot-Image").replace("-Image\"", "").into(),
            ErrorKind::UnreadableLog,
            "cut off",
        ),
        (sample().encode_utf16().flat_map(u16::to_le_bytes).collect(), ErrorKind::UnreadableLog, "UTF-16"),
        (sample().encode_utf16().flat_map(u16::to_be_bytes).collect(), ErrorKind::UnreadableLog, "UTF-16"),
        (
            format!("{}junk\njunk", line("/", 200, "-", "GPTBot")).into(),
            ErrorKind::MostlyUnreadable,
            "2 of its 3",
        ),
        (b"BZh91AY".to_vec(), ErrorKind::Compression, "bzip2"),
        (cut(gzip(sample().as_bytes())), ErrorKind::Compression, "ends early"),
        ([gzip(sample().as_bytes()), b"something else".to_vec()].concat(), ErrorKind::Compression, "damaged"),
        (cut(zstd(sample().as_bytes())), ErrorKind::Compression, "ends early"),
    ] {
        let error = read(input).unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains(cause), "{cause}: {error:?}");
    }
}

#[test]
fn bad_lines_are_counted_and_the_first_located() {
    let good = line("/", 200, "-", "GPTBot");
    let log = format!(
        "{good}\n{}{good}{}{}",
        line(&"/a".repeat(600_000), 200, "-", "GPTBot"),
        "junk\n".repeat(9),
        good.repeat(8)
    );
    for size in [4096, usize::MAX] {
        let report = read_in_pieces(log.as_bytes(), size, &LogOptions::default()).unwrap().report();
        let lines = report.lines();
        assert_eq!(
            (lines.total(), lines.parsed(), lines.skipped(), note_codes(&report)),
            (20, 10, 10, vec!["line_limit"])
        );
        assert_eq!(lines.first_skipped().iter().map(|line| line.line()).collect::<Vec<_>>(), [3, 5, 6, 7, 8]);
    }
}

#[test]
fn a_hole_longer_than_a_line_may_be_costs_no_line() {
    let log = "\0".repeat(2 << 20) + &line("/", 200, "-", "GPTBot");
    let report = read_in_pieces(log.as_bytes(), 1 << 16, &LogOptions::default()).unwrap().report();
    assert_eq!((report.lines().parsed(), report.lines().skipped()), (1, 0));
}
