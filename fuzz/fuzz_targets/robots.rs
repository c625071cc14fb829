//! Any bytes are a robots.txt with a verdict for every bot.
#![no_main]

use agentready_checks::Robots;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    assert!(Robots::parse(file).report("https://shop.example/caf%C3%A9/mug?size=2").is_ok());
});
