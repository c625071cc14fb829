use std::time::Duration;

use agentglass_ax::Score;
use testkit::Oscar;

use crate::{Scratch, kept, options, verified};

#[tokio::test]
#[ignore = "needs Chromium and the django-oscar shop"]
async fn a_real_shop_gets_findings_and_a_verified_patch_and_no_order() {
    let (shop, scratch) = (Oscar::start(true, &[]), Scratch::new());
    let report = scratch
        .scanner(options().with_simulation(true).with_timeout(Duration::from_secs(120)))
        .scan(&shop.url("/catalogue/"))
        .await
        .unwrap();
    println!(
        "AX {:?}, findings {:?}, verified {:?}",
        report.score().map(Score::ax),
        kept(&report),
        verified(&report)
    );
    assert!(!kept(&report).is_empty() && !kept(&report).contains(&"task-failed"));
    assert!(!verified(&report).is_empty());
    assert_eq!(shop.orders(), 0);
}
