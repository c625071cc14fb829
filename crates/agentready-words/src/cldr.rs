//! Written by `cldr/generate.py` from Unicode CLDR 48.2.0 (© Unicode, Inc., see `cldr/LICENSE`) and the
//! ISO 4217 list of 2026-01-01. The build script shares this file.

/// By code: ISO 4217's minor units, the decimals in use, those in cash, and whether its users write a decimal comma.
#[rustfmt::skip]
pub(crate) const CURRENCIES: &[(&str, Option<u8>, u8, u8, bool)] = &[
    ("AED", Some(2), 2, 2, false), ("AFN", Some(2), 0, 0, true), ("ALL", Some(2), 0, 0, true),
    ("AMD", Some(2), 2, 0, true), ("ANG", None, 2, 2, true), ("AOA", Some(2), 2, 2, true),
    ("ARS", Some(2), 2, 2, true), ("AUD", Some(2), 2, 2, false), ("AWG", Some(2), 2, 2, true),
    ("AZN", Some(2), 2, 2, true), ("BAM", Some(2), 2, 2, true), ("BBD", Some(2), 2, 2, false),
    ("BDT", Some(2), 2, 2, false), ("BGN", None, 2, 2, true), ("BHD", Some(3), 3, 3, false),
    ("BIF", Some(0), 0, 0, true), ("BMD", Some(2), 2, 2, false), ("BND", Some(2), 2, 2, true),
    ("BOB", Some(2), 2, 2, true), ("BRL", Some(2), 2, 2, true), ("BSD", Some(2), 2, 2, false),
    ("BTN", Some(2), 2, 2, false), ("BWP", Some(2), 2, 2, false), ("BYN", Some(2), 2, 2, true),
    ("BZD", Some(2), 2, 2, false), ("CAD", Some(2), 2, 2, true), ("CDF", Some(2), 2, 2, true),
    ("CHF", Some(2), 2, 2, true), ("CLP", Some(0), 0, 0, true), ("CNY", Some(2), 2, 2, false),
    ("COP", Some(2), 0, 0, true), ("CRC", Some(2), 2, 0, true), ("CUC", None, 2, 2, false),
    ("CUP", Some(2), 2, 2, false), ("CVE", Some(2), 2, 2, true), ("CZK", Some(2), 2, 0, true),
    ("DJF", Some(0), 0, 0, true), ("DKK", Some(2), 2, 2, true), ("DOP", Some(2), 2, 2, false),
    ("DZD", Some(2), 2, 2, true), ("EGP", Some(2), 2, 2, false), ("ERN", Some(2), 2, 2, false),
    ("ETB", Some(2), 2, 2, false), ("EUR", Some(2), 2, 2, true), ("FJD", Some(2), 2, 2, false),
    ("FKP", Some(2), 2, 2, false), ("GBP", Some(2), 2, 2, false), ("GEL", Some(2), 2, 2, true),
    ("GHS", Some(2), 2, 2, true), ("GIP", Some(2), 2, 2, false), ("GMD", Some(2), 2, 2, true),
    ("GNF", Some(0), 0, 0, true), ("GTQ", Some(2), 2, 2, false), ("GYD", Some(2), 2, 0, false),
    ("HKD", Some(2), 2, 2, false), ("HNL", Some(2), 2, 2, false), ("HRK", None, 2, 2, true),
    ("HTG", Some(2), 2, 2, true), ("HUF", Some(2), 0, 0, true), ("IDR", Some(2), 0, 0, true),
    ("ILS", Some(2), 2, 2, false), ("INR", Some(2), 2, 2, false), ("IQD", Some(3), 0, 0, true),
    ("IRR", Some(2), 0, 0, false), ("ISK", Some(0), 0, 0, true), ("JMD", Some(2), 2, 2, false),
    ("JOD", Some(3), 3, 3, false), ("JPY", Some(0), 0, 0, false), ("KES", Some(2), 2, 2, false),
    ("KGS", Some(2), 2, 2, true), ("KHR", Some(2), 2, 2, false), ("KMF", Some(0), 0, 0, true),
    ("KPW", Some(2), 0, 0, false), ("KRW", Some(0), 0, 0, false), ("KWD", Some(3), 3, 3, false),
    ("KYD", Some(2), 2, 2, false), ("KZT", Some(2), 2, 2, true), ("LAK", Some(2), 0, 0, true),
    ("LBP", Some(2), 0, 0, true), ("LKR", Some(2), 2, 2, false), ("LRD", Some(2), 2, 2, true),
    ("LSL", Some(2), 2, 2, false), ("LYD", Some(3), 3, 3, true), ("MAD", Some(2), 2, 2, true),
    ("MDL", Some(2), 2, 2, true), ("MGA", Some(2), 0, 0, true), ("MKD", Some(2), 2, 2, true),
    ("MMK", Some(2), 0, 0, false), ("MNT", Some(2), 2, 0, false), ("MOP", Some(2), 2, 2, true),
    ("MRU", Some(2), 2, 2, true), ("MUR", Some(2), 2, 0, true), ("MVR", Some(2), 2, 2, false),
    ("MWK", Some(2), 2, 2, false), ("MXN", Some(2), 2, 2, false), ("MYR", Some(2), 2, 2, false),
    ("MZN", Some(2), 2, 2, true), ("NAD", Some(2), 2, 2, true), ("NGN", Some(2), 2, 2, true),
    ("NIO", Some(2), 2, 2, false), ("NOK", Some(2), 2, 0, true), ("NPR", Some(2), 2, 2, false),
    ("NZD", Some(2), 2, 2, false), ("OMR", Some(3), 3, 3, false), ("PAB", Some(2), 2, 2, false),
    ("PEN", Some(2), 2, 2, false), ("PGK", Some(2), 2, 2, false), ("PHP", Some(2), 2, 2, true),
    ("PKR", Some(2), 0, 0, true), ("PLN", Some(2), 2, 2, true), ("PYG", Some(0), 0, 0, true),
    ("QAR", Some(2), 2, 2, false), ("RON", Some(2), 2, 2, true), ("RSD", Some(2), 2, 0, true),
    ("RUB", Some(2), 2, 2, true), ("RWF", Some(0), 0, 0, true), ("SAR", Some(2), 2, 2, false),
    ("SBD", Some(2), 2, 2, false), ("SCR", Some(2), 2, 2, true), ("SDG", Some(2), 2, 2, false),
    ("SEK", Some(2), 2, 0, true), ("SGD", Some(2), 2, 2, false), ("SHP", Some(2), 2, 2, false),
    ("SLE", Some(2), 2, 2, true), ("SLL", None, 0, 0, true), ("SOS", Some(2), 0, 0, false),
    ("SRD", Some(2), 2, 2, true), ("SSP", Some(2), 2, 2, false), ("STN", Some(2), 2, 2, true),
    ("SYP", Some(2), 0, 0, true), ("SZL", Some(2), 2, 2, true), ("THB", Some(2), 2, 2, false),
    ("TJS", Some(2), 2, 2, true), ("TMT", Some(2), 2, 2, true), ("TND", Some(3), 3, 3, true),
    ("TOP", Some(2), 2, 2, false), ("TRY", Some(2), 2, 2, true), ("TTD", Some(2), 2, 2, false),
    ("TWD", Some(2), 2, 0, false), ("TZS", Some(2), 2, 0, false), ("UAH", Some(2), 2, 2, true),
    ("UGX", Some(0), 0, 0, false), ("USD", Some(2), 2, 2, true), ("UYU", Some(2), 2, 2, true),
    ("UZS", Some(2), 2, 0, true), ("VES", Some(2), 2, 2, true), ("VND", Some(0), 0, 0, true),
    ("VUV", Some(0), 0, 0, true), ("WST", Some(2), 2, 2, false), ("XAF", Some(0), 0, 0, true),
    ("XCD", Some(2), 2, 2, false), ("XCG", Some(2), 2, 2, true), ("XOF", Some(0), 0, 0, true),
    ("XPF", Some(0), 0, 0, true), ("YER", Some(2), 0, 0, false), ("ZAR", Some(2), 2, 2, true),
    ("ZMW", Some(2), 2, 2, false), ("ZWG", Some(2), 2, 2, false), ("ZWL", None, 2, 2, false),
];

/// The codes that some signs may stand for, and those signs.
#[rustfmt::skip]
pub(crate) const SIGNS: &[(&str, &str)] = &[
    ("AFN", "؋"), ("AMD", "֏"), ("ARS", "$AR"),
    ("ARS AUD BBD BMD BND BSD BZD CAD CLP COP CUC CUP DOP FJD GYD HKD JMD KYD LRD MXN NAD NZD SBD SGD SRD TTD TWD USD UYU XCD", "$"),
    ("AUD", "$AU|A$|AU$"), ("AZN", "₼"), ("BBD", "Bds$"), ("BDT", "৳"), ("BGN", "лв."), ("BMD", "$BM|BM$"),
    ("BND", "$BN"), ("BRL", "BR$|R$"), ("BSD", "BS$"), ("BZD", "$BZ|BZ$"), ("CAD", "$CA|CA$"),
    ("CAD NIO", "C$"), ("CLP", "$CL"), ("CNY", "CN¥|¥CN"), ("CNY JPY", "¥|￥"), ("COP", "$CO"), ("CRC", "₡"),
    ("CZK", "Kč"), ("DOP", "RD$"), ("EGP", "EG£|E£|ج.م."), ("EUR", "€"), ("FJD", "$FJ|FJ$"), ("FKP", "£FK"),
    ("FKP GBP GIP SHP SSP SYP", "£"), ("GBP", "UK£|£GB"), ("GEL", "₾"), ("GHS", "GH₵"), ("GIP", "£GI"),
    ("GNF", "߿"), ("HKD", "$HK|HK$"), ("ILS", "₪"), ("INR", "₹"), ("IRR", "ریال"), ("JMD", "JM$"),
    ("JPY", "JP¥"), ("KGS", "⃀"), ("KHR", "៛"), ("KPW KRW", "₩"), ("KRW", "￦"), ("KZT", "₸"), ("LAK", "₭"),
    ("LBP", "L£|£LB"), ("MNT", "₮"), ("MOP", "MOP$"), ("MXN", "$MX|MX$"), ("NAD", "$NA"), ("NGN", "₦"),
    ("NZD", "$NZ|NZ$"), ("PHP", "₱"), ("PLN", "zł"), ("PYG", "₲"), ("RUB", "₽"), ("SBD", "$SB|SI$"),
    ("SGD", "$SG"), ("SRD", "$SR"), ("THB", "฿"), ("TOP", "T$"), ("TRY", "₺"), ("TTD", "$TT"),
    ("TWD", "NT$"), ("UAH", "₴"), ("USD", "$US|US$"), ("UYU", "$UY"), ("VND", "₫"), ("WST", "$WS|WS$"),
    ("XCD", "$EC|EC$"),
];

/// The zero of the digits that `c` is one of.
pub(crate) fn zero_of(c: char) -> Option<char> {
    Some(match c {
        '0'..='9' => '0',
        '\u{660}'..='\u{669}' => '\u{660}',
        '\u{6f0}'..='\u{6f9}' => '\u{6f0}',
        '\u{966}'..='\u{96f}' => '\u{966}',
        '\u{9e6}'..='\u{9ef}' => '\u{9e6}',
        '\u{e50}'..='\u{e59}' => '\u{e50}',
        '\u{1040}'..='\u{1049}' => '\u{1040}',
        '\u{ff10}'..='\u{ff19}' => '\u{ff10}',
        _ => return None,
    })
}

/// The ASCII form of a decimal or grouping mark.
pub(crate) fn plain_mark(c: char) -> Option<char> {
    match c {
        '\u{a0}' => Some(' '),
        '\u{66b}' => Some('.'),
        '\u{66c}' => Some(','),
        '\u{202f}' => Some(' '),
        _ => None,
    }
}
