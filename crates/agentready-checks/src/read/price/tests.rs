use proptest::prelude::*;
use rust_decimal::Decimal;

use super::{Price, mentions, parse_plain};

fn read(text: &str) -> String {
    Price::parse(text).map(|price| price.to_string()).unwrap_or_default()
}

#[test]
fn reads_each_locale() {
    for (text, expected) in [
        ("$1,299.50", "1299.50 $"),
        ("1.299,50 €", "1299.50 EUR"),
        ("1\u{202f}299,50\u{a0}zł", "1299.50 PLN"),
        ("CHF 1'299.–", "1299 CHF"),
        ("499,- Kč", "499 CZK"),
        ("Rs.1,29,999", "129999 Rs."),
        ("税込１，９８０円", "1980 JPY"),
        ("١٢٥ ر.س", "125 SAR"),
        ("12.500 KD", "12.500 KWD"),
        ("$229.990", "229990 $"),
        ("24€90", "24.90 EUR"),
        ("$18. 75", "18.75 $"),
        ("$20.00 CAD", "20.00 CAD"),
        ("US $7.25", "7.25 USD"),
        ("12万8,000円", "128000 JPY"),
        ("12.8万円", "128000 JPY"),
        ("12만 8,000원", "128000 KRW"),
        ("₹5.5 Lakh", "550000 INR"),
        ("12 to 18 €", "12 EUR"),
    ] {
        assert_eq!(read(text), expected, "{text}");
    }
}

#[test]
fn avoids_the_faults_reported_against_other_parsers() {
    assert_eq!(read("3 mugs from $27"), "27 $");
    assert_eq!(read("2,345.678"), "2345.678");
    assert_eq!(read(",45 €"), "0.45 EUR");
    assert_eq!(read("£0.125"), "0.125 GBP");
}

#[test]
fn passes_over_what_is_no_price() {
    for text in ["", "free", "-20 %", "01.02.2026", &"9".repeat(60), &format!(",{}", "2".repeat(28))] {
        assert_eq!(read(text), "", "{text}");
    }
}

#[test]
fn gives_each_sign_to_one_amount() {
    let all = |text| mentions(text).map(|found| (found.amount.to_string(), found.currency.is_some()));
    assert!(all("2 $5.00").eq([("2".into(), false), ("5.00".into(), true)]));
    assert!(all("30€ 25€").eq([("30".into(), true), ("25".into(), true)]));
    assert!(all("$ 9.00 $ 7.00").eq([("9.00".into(), true), ("7.00".into(), true)]));
}

#[test]
fn markup_notation_is_strict() {
    assert_eq!(parse_plain(" 1.299 "), Some(Decimal::new(1299, 3)));
    for text in ["1.299,00", "$5", "1,299.00", "", "1.2.3"] {
        assert_eq!(parse_plain(text), None, "{text}");
    }
}

proptest! {
    #![proptest_config(testkit::seeded(256))]

    #[test]
    fn any_notation_gives_the_amount_back(
        thousands in 1..999_i64,
        units in 0..999_i64,
        cents in 0..99_i64,
        (group, mark) in prop::sample::select(vec![(",", "."), (".", ","), (" ", ","), ("'", "."), ("", ".")]),
    ) {
        let price = Price::parse(&format!("{thousands}{group}{units:03}{mark}{cents:02} €"));
        let expected = Decimal::new(thousands * 100_000 + units * 100 + cents, 2);
        prop_assert_eq!(price.map(|price| price.amount), Some(expected));
    }

    #[test]
    fn spans_are_ordered_slices_of_any_text(text in "[0-9０٣.,' €$%a万円zł\u{a0}-]{0,40}") {
        let mut end = 0;
        for mention in mentions(&text) {
            prop_assert!(mention.span.start >= end && text.get(mention.span.clone()).is_some());
            end = mention.span.end;
        }
    }
}
