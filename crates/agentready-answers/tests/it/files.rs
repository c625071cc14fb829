use agentready_answers::{Answer, Answers, AnswersFile, ErrorKind};

pub const GOLDEN: &str = include_str!("../golden/answers-v1.jsonl");
const MINIMAL: &str =
    r#"{"provider": "openai", "question": "Thé?", "status": "ok", "text": "A", "citations": []}"#;

fn parse(text: &str) -> Vec<Answer> {
    Answers::parse(text.as_bytes()).unwrap().into_vec()
}

#[test]
fn version_1_is_read_whole_and_written_the_same() {
    let written: String =
        parse(GOLDEN).iter().map(|answer| serde_json::to_string(answer).unwrap() + "\n").collect();
    assert_eq!(written, GOLDEN);
    let newer = Answers::parse(GOLDEN.replace(":1,\"provider", ":2,\"provider").as_bytes()).unwrap_err();
    assert_eq!(newer.kind(), ErrorKind::UnsupportedVersion);
}

#[test]
fn files_from_other_tools_read_like_ours() {
    let expected = parse(&format!("{MINIMAL}\n{MINIMAL}\n"));
    assert_eq!(expected.len(), 2);
    let loose =
        r#"{"Provider": "OpenAI", "question": "Thé? ", "status": "OK", "text": "A", "model": {}, "x": 1}"#;
    for text in [
        format!("\u{feff}{MINIMAL}\r\n\r\n\u{feff}{loose}"),
        format!("{MINIMAL}\r{MINIMAL}\r\0\0"),
        format!("[\n{MINIMAL},\n{}]", MINIMAL.replace(", ", ",\n")),
    ] {
        assert_eq!(parse(&text), expected, "{text}");
    }
    let windows_1252: Vec<u8> = MINIMAL.chars().map(|character| character as u8).collect();
    assert_eq!(Answers::parse(&windows_1252).unwrap().as_slice(), &expected[..1]);
}

#[test]
fn a_bad_line_is_an_error_that_names_it() {
    for (line, cause) in [
        (MINIMAL.replace("\"ok\"", "\"maybe\""), "neither"),
        (MINIMAL.replace("\"A\"", "null"), "\"text\""),
        (MINIMAL.replace("[]", "[3]"), "list of URLs"),
        (format!("{{\"provider\":\n{MINIMAL}"), "not a JSON answer"),
        ("provider,question".to_owned(), "not a JSON answer"),
    ] {
        let message = Answers::parse(format!("{MINIMAL}\n\n{line}").as_bytes()).unwrap_err().to_string();
        assert!(message.starts_with("line 3: ") && message.contains(cause), "{message}");
    }
}

#[test]
fn a_later_line_replaces_a_failure_and_never_an_answer() {
    let numbered = MINIMAL.replace('{', "{\"sample\": 1, ");
    let answers = parse(
        &[
            &*MINIMAL.replace("\"ok\"", "\"failed\""),
            &numbered,
            &numbered,
            &numbered.replace("\"A\"", "\"B\""),
        ]
        .join("\n"),
    );
    assert_eq!(answers.iter().map(Answer::text).collect::<Vec<_>>(), ["A", "B"]);
}

#[test]
fn an_answer_in_two_files_counts_once() {
    let count = |files: [&str; 2]| {
        let named = files
            .iter()
            .zip(["a", "b"])
            .map(|(text, name)| (name.into(), Answers::parse(text.as_bytes()).unwrap()));
        Answers::join(named.collect()).as_slice().len()
    };
    let says = |text: &str| MINIMAL.replace("\"A\"", &format!("\"{text}\"")) + "\n";
    let (week_1, week_2) = (says("A") + &says("B"), says("A") + &says("C"));
    assert_eq!(count([GOLDEN, GOLDEN]), 3);
    assert_eq!(parse(&GOLDEN.repeat(2)).len(), 3);
    assert_eq!(count([&says("A"), &week_1]), 2);
    assert_eq!(count([&week_1, &week_2]), 4);
    let in_run = says("A").replace('{', r#"{"run": "r", "#);
    assert_eq!(count([&in_run, &in_run.replace("\"ok\"", "\"failed\"")]), 1);
}

#[test]
fn a_file_joined_to_its_backup_counts_once_and_equal_samples_still_count() {
    let count = |texts: &str, length: usize| {
        let line = |text: char| MINIMAL.replace("\"A\"", &format!("\"{}\"", text.to_string().repeat(length)));
        parse(&texts.chars().map(line).collect::<Vec<_>>().join("\n")).len()
    };
    assert_eq!(["abab", "abcabcabc", "ababcd", "aabaab"].map(|texts| count(texts, 300)), [2, 3, 4, 3]);
    assert_eq!(["aaaa", "aabb", "abac"].map(|texts| count(texts, 300)), [4, 4, 4]);
    assert_eq!(count("abab", 10), 4);
}

#[test]
fn two_exports_that_overlap_count_their_shared_answers_once() {
    let count = |files: [&str; 2]| {
        let line = |text: char| MINIMAL.replace("\"A\"", &format!("\"{}\"", text.to_string().repeat(300)));
        let file = |texts: &str| {
            let lines: Vec<_> = texts.chars().map(line).collect();
            (texts.to_owned(), Answers::parse(lines.join("\n").as_bytes()).unwrap())
        };
        Answers::join(files.map(file).into()).into_vec().len()
    };
    assert_eq!(
        [["abcd", "cdef"], ["cdef", "abcd"], ["abcc", "ccde"], ["abcd", "bcef"]].map(count),
        [6, 6, 8, 8]
    );
}

#[test]
fn a_file_in_an_older_encoding_is_extended_and_unmarked_utf_16_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("answers.jsonl");
    std::fs::write(&path, MINIMAL.chars().map(|character| character as u8).collect::<Vec<_>>()).unwrap();
    AnswersFile::open(&path).unwrap().append(Answer::new("p", "q", "茶 🍵")).unwrap();
    let answers = Answers::parse(&std::fs::read(&path).unwrap()).unwrap().into_vec();
    assert_eq!((answers[0].question(), answers[1].text()), ("Thé?", "茶 🍵"));

    let unmarked: Vec<u8> = MINIMAL.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(Answers::parse(&unmarked).unwrap_err().to_string().contains("without a byte-order mark"));
}

#[test]
fn a_file_cut_at_any_byte_keeps_its_whole_lines_and_can_be_extended() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("answers.jsonl");
    let utf16: fn(&str) -> Vec<u8> = |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for encode in [|text: &str| text.as_bytes().to_vec(), utf16] {
        let (first, second) = (encode(&format!("\u{feff}{MINIMAL}\r\n")), encode(MINIMAL));
        for length in 0..=second.len() {
            let bytes = [&first, &second[..length]].concat();
            let whole = 1 + usize::from(length == second.len());
            assert_eq!(Answers::parse(&bytes).unwrap().as_slice().len(), whole, "cut at {length}");
            if length % 20 < 2 || length == second.len() {
                std::fs::write(&path, bytes).unwrap();
                AnswersFile::open(&path).unwrap().append(Answer::new("p", "q", "né")).unwrap();
                let answers = Answers::parse(&std::fs::read(&path).unwrap()).unwrap().into_vec();
                assert_eq!((answers.len(), answers[whole].text()), (whole + 1, "né"), "cut at {length}");
            }
        }
    }
}

#[test]
fn half_an_emoji_and_an_error_object_lose_nothing() {
    let line =
        MINIMAL.replace("\"A\"", r#""\ud83c\udf75 \ud83d \udf75\\ud83d", "error": {"message": "slow"}"#);
    let answer = &parse(&line)[0];
    assert_eq!((answer.text(), answer.error()), ("🍵 \u{fffd} \u{fffd}\\ud83d", Some("slow")));
}
