use testkit::Oscar;

use crate::{Scratch, kept, options, verified};

#[tokio::test]
#[ignore = "needs Chromium and the django-oscar shop"]
async fn a_real_shop_gets_findings_and_a_verified_patch_and_no_order() {
    let (shop, scratch) = (Oscar::start(true, &[]), Scratch::new());
    let report =
        scratch.scanner(options().with_simulation(true)).scan(&shop.url("/catalogue/")).await.unwrap();
    println!("{:#?} {:#?} {:?}", report.findings(), report.patches(), report.notes());
    assert!(!kept(&report).is_empty() && !kept(&report).contains(&"task-failed"));
    assert!(!verified(&report).is_empty());
    assert_eq!(shop.orders(), 0);
}
