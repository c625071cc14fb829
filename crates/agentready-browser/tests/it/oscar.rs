use std::time::Duration;

use agentready_browser::{SimulationOptions, StoppedAt};
use testkit::Oscar;

async fn reaches_the_gate(guest_checkout: bool) {
    let (shop, browser) = (Oscar::start(guest_checkout, &[]), crate::browser().await);
    let options = SimulationOptions::default().with_page_limit(Duration::from_secs(60));
    for (start, product) in [("/", "/catalogue/"), ("/catalogue/wool-shirt_4/", "/catalogue/wool-shirt")] {
        let run = browser.simulate(&shop.url(start), &options).await.unwrap();
        assert_eq!(run.stopped_at(), Some(StoppedAt::LoginOrGuest), "{run:#?}");
        assert_eq!(run.guest_checkout(), Some(guest_checkout), "{run:#?}");
        assert!(run.steps()[1].url().contains(product), "{run:#?}");
    }
    assert_eq!(shop.orders(), 0);
}

#[tokio::test]
#[ignore = "needs Chromium and the django-oscar shop"]
async fn with_guest_checkout() {
    reaches_the_gate(true).await;
}

#[tokio::test]
#[ignore = "needs Chromium and the django-oscar shop"]
async fn without_guest_checkout() {
    reaches_the_gate(false).await;
}
