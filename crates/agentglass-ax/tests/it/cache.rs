use agentglass_ax::{CacheCounters, CachedScan, ScanRequest, ScanState};
use proptest::prelude::*;

use crate::counts;

fn request() -> ScanRequest {
    ScanRequest::new("https://shop.example/", "reach-checkout", "1")
}

#[test]
fn only_a_completed_scan_of_the_last_day_answers() {
    let address = request().address();
    let answers = |state, now| CachedScan::new(address, state).answers(&address, now);
    let times = [99, 100, 86_500, 86_501, u64::MAX];
    assert_eq!(times.map(|now| answers(ScanState::Completed(100), now)), [false, true, true, false, false]);
    assert!(!answers(ScanState::Running, 100) && !answers(ScanState::Failed, 100));
    let other = request().with_option("simulate", "false").address();
    assert!(!CachedScan::new(address, ScanState::Completed(100)).answers(&other, 100));
}

#[test]
fn each_distinct_model_saves_20_cents() {
    assert_eq!(request().cents_saved_per_hit(), 0);
    assert_eq!(request().with_agent("a").with_agent("b").with_agent("a").cents_saved_per_hit(), 40);
}

proptest! {
    #![proptest_config(testkit::seeded(256))]

    #[test]
    fn counters_never_fall(hits in counts(), cents in counts(), agents in prop::collection::vec("[a-c]", 0..4)) {
        let after = CacheCounters::new(hits, cents).after_hit(&agents.iter().fold(request(), ScanRequest::with_agent));
        prop_assert!(after.cache_hits_count() > hits || after.cache_hits_count() == u64::MAX);
        prop_assert!(after.agent_cents_saved() >= cents);
    }
}
