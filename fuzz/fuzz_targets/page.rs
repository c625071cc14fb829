//! Any bytes give a report.
#![no_main]

use std::time::SystemTime;

use agentready_checks::{PageOptions, PageReport, Response, Role};

libfuzzer_sys::fuzz_target!(|body: &[u8]| {
    let options =
        PageOptions::default().with_role(Role::Product).with_url("https://shop.example/mug").unwrap();
    let report = PageReport::new(&Response::new(200, body), SystemTime::UNIX_EPOCH, &options);
    assert!(!report.checks().is_empty());
});
