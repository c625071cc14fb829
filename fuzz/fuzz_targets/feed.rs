//! Any bytes are a feed whose items come in order and add up in its report, or an error.
#![no_main]

use std::time::SystemTime;

use agentready_catalog::feed::{FeedCheck, FeedOptions, FeedReader};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let Ok(reader) = FeedReader::new(file, &FeedOptions::default()) else { return };
    assert!(reader.flatten().map(|item| item.line()).is_sorted());
    let mut check = FeedCheck::new(FeedOptions::default());
    if check.read("feed", file).is_ok()
        && let Ok(report) = check.finish(SystemTime::UNIX_EPOCH)
    {
        assert_eq!((report.items().compared, report.items().not_compared), (0, report.items().total));
    }
});
