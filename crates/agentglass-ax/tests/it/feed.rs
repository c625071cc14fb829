use agentglass_ax::FeedFaultKind::{self, Edited, Removed, Reordered, ScanDisagrees};
use agentglass_ax::{FeedEntry, check_feed};
use serde_json::{Value, json};

use crate::record::sample;

fn feed(length: u64) -> Vec<FeedEntry> {
    let mut entries = Vec::new();
    for index in 0..length {
        entries.push(FeedEntry::after(entries.last(), &sample(1_790_000_000 + index)).unwrap());
    }
    entries
}

fn faults(entries: &[FeedEntry]) -> Vec<(FeedFaultKind, u64)> {
    check_feed(entries, None).iter().map(|fault| (fault.kind(), fault.sequence().unwrap())).collect()
}

fn edited(entry: &FeedEntry, field: &str, value: Value) -> serde_json::Result<FeedEntry> {
    let mut fields = json!(entry);
    fields[field] = value;
    serde_json::from_value(fields)
}

#[test]
fn version_1_keeps_its_hashes() {
    let golden: Vec<FeedEntry> = serde_json::from_str(include_str!("../golden/feed-v1.json")).unwrap();
    assert_eq!(golden, feed(2));
    assert_eq!(faults(&golden), []);
    assert_eq!(golden[0].check_scan(include_bytes!("../golden/scan-v1.json")), None);
}

#[test]
fn an_edit_of_any_field_is_found_and_its_scan_disagrees() {
    let other = json!(sample(0).address());
    let edits = [
        ("ax", json!(100)),
        ("url", json!("x")),
        ("completed_at", json!(1)),
        ("address", other.clone()),
        ("request_address", other),
    ];
    for (field, value) in edits {
        let mut entries = feed(3);
        entries[1] = edited(&entries[1], field, value).unwrap();
        assert_eq!(faults(&entries), [(Edited, 2)], "{field}");
        assert_eq!(
            entries[1].check_scan(sample(1_790_000_001).canonical_bytes()).unwrap().kind(),
            ScanDisagrees
        );
    }
}

#[test]
fn an_entry_replaced_with_a_valid_one_breaks_the_chain() {
    let mut entries = feed(3);
    entries[1] = FeedEntry::after(Some(&entries[0]), &sample(9)).unwrap();
    assert_eq!(faults(&entries), [(Edited, 3)]);
}

#[test]
fn removed_reordered_and_repeated_entries_are_told_apart() {
    let entries = feed(4);
    let picked =
        |indices: &[usize]| faults(&indices.iter().map(|&index| entries[index].clone()).collect::<Vec<_>>());
    assert_eq!(picked(&[1, 2, 3]), [(Removed, 1)]);
    assert_eq!(picked(&[0, 3]), [(Removed, 2)]);
    assert_eq!(picked(&[0, 2, 1, 3]), [(Reordered, 2)]);
    assert_eq!(picked(&[0, 1, 1, 2]), [(Reordered, 2)]);
}

#[test]
fn a_hash_seen_earlier_shows_a_feed_cut_short() {
    let entries = feed(3);
    assert_eq!(check_feed(&entries, Some(&entries[1].hash())), []);
    assert_eq!(check_feed(&entries[..2], Some(&entries[2].hash()))[0].kind(), Removed);
}

#[test]
fn entries_that_cannot_be_checked_are_refused() {
    for (field, value) in [("version", json!(2)), ("sequence", json!(u64::MAX)), ("remark", json!("x"))] {
        assert!(edited(&feed(1)[0], field, value).is_err(), "{field}");
    }
}
