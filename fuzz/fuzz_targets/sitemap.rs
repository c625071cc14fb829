//! Any bytes are a sitemap without blank addresses, or an error.
#![no_main]

use agentready_checks::Sitemap;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    if let Ok(sitemap) = Sitemap::parse(file) {
        assert!(sitemap.urls().iter().all(|url| !url.trim().is_empty()));
    }
});
