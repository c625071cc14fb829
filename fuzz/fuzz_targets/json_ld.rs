//! No block makes a check panic, or loses the sound block before it.
#![no_main]

use std::time::SystemTime;

use agentready_checks::{PageOptions, PageReport, Response, Role};

const BEFORE: &str = r#"<h1>Mug</h1><p class="price">$9.00</p><button>Add to cart</button>
    <script type="application/ld+json">{"@type": "Organization", "name": "Shop"}</script>
    <script type="application/ld+json">"#;

libfuzzer_sys::fuzz_target!(|block: &str| {
    let response = Response::new(200, [BEFORE, block].concat());
    let options = PageOptions::default().with_role(Role::Product);
    let report = PageReport::new(&response, SystemTime::UNIX_EPOCH, &options);
    assert!(report.checks().iter().all(|check| check.result().reason() != "no_markup" || check.result().id() != "data.markup_valid"));
});
