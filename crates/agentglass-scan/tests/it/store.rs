use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::{Duration, SystemTime};

use agentglass_ax::FeedFaultKind::{Edited, Removed, ScanDisagrees};
use agentglass_ax::{Findings, ScanRecord, ScanRequest};
use agentglass_scan::{Decision, ErrorKind, FeedReport, RecipeList, Scanner, Store};
use rusqlite::Connection;

use crate::{Scratch, options};

pub fn record(time: u64) -> ScanRecord {
    ScanRecord::new(
        ScanRequest::new("https://shop.example/", "reach-checkout", "1"),
        Findings::default(),
        time,
    )
    .unwrap()
}

pub fn with_scans(count: u64) -> Scratch {
    let scratch = Scratch::new();
    for time in 1..=count {
        scratch.store.publish(&record(time)).unwrap();
    }
    scratch
}

#[test]
fn version_1_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("store");
    std::fs::write(&path, include_bytes!("../golden/store-v1.sqlite")).unwrap();
    let store = Store::open(path).unwrap();

    let feed = store.feed(None).unwrap();
    assert!(feed.is_intact() && feed.entries().len() == 2);
    let scan = store.scan(&feed.entries()[0].address()).unwrap().unwrap();
    assert_eq!((scan.score().unwrap().ax(), scan.counters().cache_hits_count()), (96, 1));

    let list = RecipeList::new(store.recipes().unwrap());
    let [recipe] = list.recipes() else { panic!("{list:?}") };
    assert_eq!(
        (recipe.rule(), recipe.id(), recipe.signature().len()),
        ("button-name", scan.patches()[0].recipe(), 64)
    );
    assert_eq!(recipe.changes().map(|change| change.value().to_owned()).collect::<Vec<_>>(), ["Search"]);
    let stats = store.decide(recipe.id(), Decision::Reject).unwrap().stats();
    assert_eq!(
        (stats.success_count(), stats.customer_merge_count(), stats.customer_reject_count()),
        (2, 1, 1)
    );
    assert_eq!(store.decide("' OR 1 --", Decision::Merge).unwrap_err().kind(), ErrorKind::UnknownRecipe);
}

#[test]
fn a_newer_store_and_other_files_are_refused_untouched() {
    let scratch = with_scans(1);
    let [foreign, text] = ["foreign", "text"].map(|name| scratch.folder.path().join(name));
    Connection::open(scratch.path()).unwrap().pragma_update(None, "user_version", 2).unwrap();
    Connection::open(&foreign).unwrap().execute_batch("CREATE TABLE orders (id)").unwrap();
    std::fs::write(&text, "some notes\n".repeat(100)).unwrap();
    for (path, kind) in [
        (scratch.path(), ErrorKind::UnsupportedVersion),
        (foreign, ErrorKind::Store),
        (text, ErrorKind::Store),
    ] {
        let before = std::fs::read(&path).unwrap();
        assert_eq!(Store::open(&path).unwrap_err().kind(), kind);
        assert_eq!(std::fs::read(&path).unwrap(), before);
    }
    assert_eq!(scratch.store.publish(&record(2)).unwrap_err().kind(), ErrorKind::UnsupportedVersion);
}

#[test]
fn tampering_shows_in_the_feed() {
    for (change, kind) in [
        (
            "UPDATE audit_feed SET entry = replace(entry, '\"ax\":100', '\"ax\":99') WHERE sequence = 2",
            Edited,
        ),
        ("UPDATE audit_feed SET entry = 'x' WHERE sequence = 2", Edited),
        ("DELETE FROM audit_feed WHERE sequence = 3", Removed),
        ("DELETE FROM scans WHERE completed_at = 2", ScanDisagrees),
        ("UPDATE scans SET canonical_bytes = x'7b7d' WHERE completed_at = 2", ScanDisagrees),
        ("UPDATE scans SET completed_at = 9 WHERE completed_at = 2", ScanDisagrees),
    ] {
        let scratch = with_scans(3);
        Connection::open(scratch.path()).unwrap().execute(change, []).unwrap();
        let feed = scratch.store.feed(None).unwrap();
        assert!(
            !feed.is_intact() && feed.faults().iter().any(|fault| fault.kind() == kind),
            "{change}: {feed:?}"
        );
    }
}

#[test]
fn the_feed_comes_in_pages_and_lists_a_scan_once() {
    let scratch = with_scans(3);
    scratch.store.publish(&record(2)).unwrap();
    let first = scratch.store.feed_page(0, 2).unwrap();
    let second = scratch.store.feed_page(first.next_after().unwrap(), usize::MAX).unwrap();
    assert_eq!((second.entries().len(), second.next_after()), (1, None));
    let joined = FeedReport::new([first.entries(), second.entries()].concat(), None);
    assert_eq!(joined, scratch.store.feed(joined.head().as_ref()).unwrap());
}

#[test]
fn a_scan_whose_entry_cannot_be_written_is_not_kept() {
    let scratch = with_scans(1);
    let trigger =
        "CREATE TRIGGER full BEFORE INSERT ON audit_feed BEGIN SELECT RAISE(ABORT, 'disk full'); END";
    Connection::open(scratch.path()).unwrap().execute_batch(trigger).unwrap();
    assert!(scratch.store.publish(&record(2)).is_err());
    assert_eq!(scratch.store.scan(&record(2).address()).unwrap(), None);
}

#[test]
fn eight_concurrent_repeats_count_eight_hits() {
    let (scratch, url) = (Scratch::new(), "http://127.0.0.1/");
    let request = ScanRequest::new(url, "reach-checkout", env!("CARGO_PKG_VERSION"))
        .with_option("sector", "unstated")
        .with_option("simulation", "false")
        .with_option("patches", "true")
        .with_option("timeout_seconds", "30")
        .with_option("loopback_only", "true");
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs();
    let record = ScanRecord::new(request, Findings::default(), now - 60).unwrap();
    scratch.store.publish(&record).unwrap();

    let start = std::sync::Barrier::new(8);
    let repeat = || {
        let scanner =
            Scanner::new(Store::open(scratch.path()).unwrap(), options().with_executable("/no/browser"));
        let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
        start.wait();
        runtime.block_on(scanner.scan(url)).unwrap().counters().cache_hits_count()
    };
    let mut counts = std::thread::scope(|scope| {
        [(); 8].map(|()| scope.spawn(repeat)).map(|thread| thread.join().unwrap())
    });
    counts.sort();
    assert_eq!(counts, [1, 2, 3, 4, 5, 6, 7, 8]);
}

/// Starts itself as a writer that never stops, and kills that at one moment after another.
#[test]
fn a_kill_leaves_store_and_feed_in_agreement() {
    const STORE: &str = "STORE_TO_WRITE_UNTIL_KILLED";
    if let Some(path) = std::env::var_os(STORE) {
        let store = Store::open(path).unwrap();
        let first = store.feed(None).unwrap().entries().len() as u64;
        for time in first..first + 10_000 {
            store.publish(&record(time)).unwrap();
            eprintln!("published");
        }
        return;
    }
    let scratch = Scratch::new();
    for round in 0..20 {
        let mut writer = Command::new(std::env::current_exe().unwrap())
            .args(["--exact", "store::a_kill_leaves_store_and_feed_in_agreement", "--nocapture"])
            .env(STORE, scratch.path())
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(writer.stderr.take().unwrap()).lines();
        assert_eq!(lines.next().unwrap().unwrap(), "published");
        std::thread::sleep(Duration::from_micros(round * 370));
        writer.kill().unwrap();
        writer.wait().unwrap();
        let feed = scratch.store.feed(None).unwrap();
        assert!(feed.is_intact() && feed.entries().len() as u64 > round, "{:?}", feed.faults());
    }
}

#[test]
fn a_store_says_when_it_waits_for_a_lock() {
    static HOLDER: std::sync::Mutex<Option<rusqlite::Connection>> = std::sync::Mutex::new(None);
    let scratch = with_scans(1);
    let holder = rusqlite::Connection::open(scratch.path()).unwrap();
    holder.execute_batch("BEGIN EXCLUSIVE").unwrap();
    *HOLDER.lock().unwrap() = Some(holder);
    let store = Store::open_with_notice(scratch.path(), |_| *HOLDER.lock().unwrap() = None).unwrap();
    assert!(HOLDER.lock().unwrap().is_none() && store.feed(None).unwrap().is_intact());
}
