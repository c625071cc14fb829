//! What holds for the files and messages of every command.

use std::fs;

use crate::{command, finish, run};

const ROBOTS: &str = "User-agent: *\nDisallow: /\n";

#[cfg(unix)]
#[test]
fn no_spelling_of_an_input_is_written_over() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::write(path("in"), ROBOTS).unwrap();
    fs::create_dir(path("sub")).unwrap();
    fs::hard_link(path("in"), path("hard")).unwrap();
    std::os::unix::fs::symlink("in", path("soft")).unwrap();
    for words in [&["robots"][..], &["page"], &["scan", "--sites"], &["ax", "score"], &["bot", "x", "--bots"]]
    {
        for output in ["in", "sub/../in", "hard", "soft"] {
            let refused = finish(command(words).args(["in", "-o", output]).current_dir(&folder), b"");
            assert!(refused.status == 2 && refused.stderr.contains("overwritten"), "{words:?} {refused:?}");
        }
    }
    let mut redirected = command(&["robots", "-", "-o", "in"]);
    let redirected =
        redirected.current_dir(&folder).stdin(fs::File::open(path("in")).unwrap()).output().unwrap();
    assert_eq!(redirected.status.code(), Some(2));
    assert_eq!(fs::read_to_string(path("in")).unwrap(), ROBOTS);

    assert_eq!(finish(command(&["checks", "-o", "soft"]).current_dir(&folder), b"").status, 0);
    assert!(path("soft").is_symlink() && fs::read_to_string(path("in")).unwrap().starts_with("Model v1"));
}

#[test]
fn a_store_is_safe_from_every_command() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("store"), b"SQLite format 3\0").unwrap();
    for words in [
        &["checks", "-o", "store"][..],
        &["checks", "-o", "store-wal"],
        &["ax", "scan", "localhost", "--store", "new", "-o", "./new"],
        &["scan", "localhost", "--save", "new", "-o", "./new"],
    ] {
        let refused = finish(command(words).current_dir(&folder), b"");
        assert!(refused.status == 2 && refused.stderr.contains("overwrit"), "{words:?} {refused:?}");
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn no_report_replaces_a_key_a_tally_or_answers() {
    let folder = tempfile::tempdir().unwrap();
    let in_folder = |words: &[&str]| finish(command(words).current_dir(&folder), b"");
    assert_eq!(in_folder(&["keys", "new", "key"]).status, 0);
    for (name, content) in [
        ("logs", r#"{"agentready_tally":1}"#),
        ("audit", r#"{"schema_version":1,"kind":"audit_tally","entries":[]}"#),
        ("answers", r#"{"provider": "openai", "question": "Tea?", "status": "ok", "text": "Yes."}"#),
    ] {
        fs::write(folder.path().join(name), content).unwrap();
    }
    for words in [
        &["checks", "-o", "key"][..],
        &["checks", "-o", "logs"],
        &["checks", "-o", "audit"],
        &["checks", "-o", "answers"],
        &["audit", "audit", "--save-tally", "logs"],
    ] {
        let refused = in_folder(words);
        assert!(refused.status == 2 && refused.stderr.contains(" holds "), "{words:?} {refused:?}");
    }
    assert_eq!([(); 2].map(|()| in_folder(&["keys", "directory", "key", "-o", "public"]).status), [0, 0]);
}

#[test]
fn a_file_over_the_limit_is_refused_by_its_size() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(3 << 30).unwrap();
    let refused = run(&["scan", "--replay", file.path().to_str().unwrap()]);
    assert!(refused.status == 2 && refused.stderr.contains("limit of 1024 MiB"), "{refused:?}");
}

#[test]
fn no_message_repeats_a_secret_of_an_address() {
    for words in [
        &["scan", "localhost", "http://ann:hunter2@localhost/"][..],
        &["scan", "ftp://localhost/?token=hunter2"],
        &["robots", "http://ann:hunter2@/"],
    ] {
        let refused = run(words);
        assert!(refused.status == 2 && !refused.stderr.contains("hunter2"), "{refused:?}");
    }
}
