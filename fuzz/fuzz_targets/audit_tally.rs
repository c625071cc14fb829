//! Any bytes are a tally that can be judged, a crawl's journal, or an error.
#![no_main]

use agentready_catalog::Audit;
use agentready_catalog::crawl::Crawl;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    if let Ok(audit) = Audit::from_json(file) {
        let _ = audit.report();
    }
    if let Ok(Some((_, sound))) = Crawl::resume("https://shop.example/", file) {
        assert!(sound <= file.len() as u64);
    }
});
