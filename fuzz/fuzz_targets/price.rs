//! Any text is a price or not, and an amount reads back as itself.
#![no_main]

use agentready_checks::Price;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some(price) = Price::parse(text) {
        let again = Price::parse_with_decimal_mark(&price.amount(), '.');
        assert_eq!(again.map(|price| price.amount()), Some(price.amount()));
    }
});
