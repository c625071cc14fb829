//! `keys`, `--sign-key`, `bot --request`, and key directories in `ranges update`.

use std::fs;

use testkit::{Reply, Server};

use crate::logs::{folder_with, run_in};

#[test]
fn what_a_scan_signs_verifies_against_the_published_directory() {
    let folder = folder_with(&[]);
    let run = |arguments: &str| run_in(folder.path(), arguments, b"");
    let made = run("keys new key.json --agent https://bot.test");
    let key = fs::read_to_string(folder.path().join("key.json")).unwrap();
    let secret = serde_json::from_str::<serde_json::Value>(&key).unwrap()["d"].as_str().unwrap().to_owned();
    let directory = run("keys directory key.json").stdout;
    let site = Server::start(move |request| match request.path() {
        "/directory" => Reply::new(200, directory.clone()),
        "/" => Reply::redirect("/home"),
        _ => Reply::html("<title>Tea</title>"),
    });
    let scan = run(&format!("scan {} --delay 0 --sign-key key.json --format json", site.url("/")));
    assert!(!format!("{made:?}{scan:?}").contains(&secret) && !scan.stdout.contains("keyid"));

    let requests = site.requests();
    assert!(requests.iter().all(|request| request.header("signature").is_some()));
    assert_eq!(
        run(&format!("ranges update --dir lists --source bot.test={}", site.url("/directory"))).status,
        0
    );
    let hop = requests.iter().find(|request| request.path() == "/home").unwrap();
    let headers = ["host", "signature", "signature-input", "signature-agent"]
        .map(|name| format!("{name}: {}\n", hop.header(name).unwrap()));
    for (path, at, status) in
        [("/home", "", "verified"), ("/", "", "invalid"), ("/home", " --at 2099-01-01", "expired")]
    {
        let head = format!("GET {path} HTTP/1.1\n{}", headers.concat());
        let found = run_in(
            folder.path(),
            &format!("bot --request - --keys lists/keys --format json{at}"),
            head.as_bytes(),
        );
        assert_eq!(found.status, i32::from(status != "verified"));
        let found: serde_json::Value = serde_json::from_str(&found.stdout).unwrap();
        assert_eq!(
            [&found["signature"]["status"], &found["signature"]["agent"]],
            [status, "https://bot.test"]
        );
    }
}

#[test]
fn a_private_key_is_its_owners_and_is_never_replaced() {
    let folder = folder_with(&[]);
    let (path, run) =
        (folder.path().join("key.json"), |arguments| run_in(folder.path(), arguments, b"").status);
    assert_eq!(run("keys new key.json"), 0);
    let key = fs::read(&path).unwrap();
    assert_eq!(["keys new key.json", "keys directory key.json -o key.json", "keys new -"].map(run), [2; 3]);
    assert_eq!(fs::read(&path).unwrap(), key);
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&path.metadata().unwrap()) & 0o777, 0o600);
}

#[test]
fn a_key_directory_is_not_taken_from_a_redirect() {
    let server = Server::start(|_| Reply::redirect("/elsewhere"));
    let update = run_in(
        folder_with(&[]).path(),
        &format!("ranges update --dir d --source bot.test={}", server.url("/")),
        b"",
    );
    assert_eq!((update.status, server.requests().len()), (1, 1));
}
