//! What shops write for currencies, beyond the codes and signs of CLDR.

/// Ten Iranian rials. It has no ISO 4217 code, but shops use this one.
pub(super) const TOMAN: &str = "IRT";

/// The codes that some signs may stand for, and those signs. A row here outranks CLDR: "£" is the British pound.
pub(super) const SHOP_SIGNS: &[(&str, &str)] = &[
    (
        "USD CAD AUD NZD MXN SGD HKD TWD ARS CLP COP UYU BRL DOP CUP JMD TTD BBD BSD BZD BMD BND FJD GYD \
         KYD LRD NAD SBD SRD XCD MOP",
        "$|＄|dollars",
    ),
    ("USD", "US $|U$S|U$|USD$|USD $|$ US|usd"),
    ("CAD", "C$|C $|CA $|CAD$|CAD $|CAN$|CDN$|$ CA|cad"),
    ("AUD", "AU $|AUD$|AUD $|aud"),
    ("NZD", "NZ $|NZD $|nzd"),
    ("MXN", "Mex$|MXN$|MXN $"),
    ("SGD", "S$|SG$"),
    ("TWD", "NT|NTD|NT $|NT."),
    ("BRL", "reais"),
    ("UYU", "$U"),
    ("JMD", "J$"),
    ("TTD", "TT$"),
    ("EUR", "eur|Eur|euro|Euro|EURO|euros|Euros|евро|євро|ευρώ|eura|eurot|eiro|eurų|유로|欧元|歐元"),
    ("GBP", "£|￡|₤|gbp"),
    ("EGP", "ج.م|جنيه"),
    ("JPY", "円|yen"),
    ("CNY", "RMB|yuan|人民币"),
    ("CNY TWD HKD", "元|圆|圓"),
    ("KRW", "₩|원"),
    ("CHF", "Fr.|SFr.|SFr|sFr.|chf"),
    ("SEK NOK DKK ISK", "kr|kr.|Kr|Kr.|KR|kronor|kroner"),
    ("PLN", "Zł|ZŁ|zl|pln"),
    ("CZK", "kč|Kc"),
    ("HUF", "Ft|Ft.|forint"),
    ("RON MDL", "lei|Lei|LEI"),
    ("BGN", "лв|лева|ЛВ|ЛВ."),
    ("HRK", "kn|Kn|KN"),
    ("RSD", "дин|дин.|din|din.|Dinara"),
    ("BAM", "KM"),
    ("MKD", "ден|ден."),
    ("ALL", "Lek|Lekë"),
    ("RUB BYN", "руб|руб.|Руб.|рублей|рубля|р.|р|Р"),
    ("BYN ETB", "Br"),
    ("UAH", "грн|грн.|Грн|гривень"),
    ("KZT", "тг|тг.|тенге"),
    ("UZS", "so'm|сум"),
    ("TRY", "TL|tl"),
    ("ILS", "שקל|שקלים|ש\"ח|ש״ח|NIS"),
    ("INR PKR LKR NPR MUR", "Rs|Rs.|RS.|₨"),
    ("INR", "रु|रु.|रुपये|रुपए"),
    ("BDT", "Tk|Tk."),
    ("IDR", "Rp|Rp."),
    ("MYR", "RM"),
    ("THB", "บาท"),
    ("VND", "đ|VNĐ|vnđ"),
    ("PHP", "Php"),
    (TOMAN, "تومان|IRT"),
    ("SAR QAR OMR YER IRR", "ريال|﷼"),
    ("SAR", "ر.س|ر.س.|SR"),
    ("QAR", "ر.ق|QR"),
    ("AED", "د.إ"),
    ("AED MAD", "درهم|Dh|Dhs|DH"),
    ("KWD", "د.ك|KD"),
    ("BHD", "د.ب|BD"),
    ("JOD", "د.أ|JD"),
    ("TND", "د.ت|DT"),
    ("DZD", "د.ج|دج"),
    ("ZAR", "R"),
    ("GHS", "₵"),
    ("KES", "KSh|Ksh|KShs"),
    ("TZS", "TSh"),
    ("UGX", "USh"),
    ("XOF XAF", "CFA|FCFA"),
    ("PEN", "S/|S/."),
    ("PAB", "B/."),
    ("BOB VES", "Bs|Bs."),
    ("PYG", "Gs."),
    ("GTQ", "Q"),
];

/// Signs that also turn up beside numbers as words, units and model names.
pub(super) const ALSO_WORDS: &[&str] = &[
    "ALL", "AMD", "BAM", "BD", "BOB", "Br", "Bs", "CUP", "DH", "DT", "Euro", "EURO", "Fr.", "GEL", "JD",
    "KD", "KM", "KN", "KR", "MAD", "MOP", "NT", "PEN", "PHP", "Q", "QR", "R", "SOS", "SR", "TOP", "din", "р",
    "Р",
];

/// They have coins for their decimals, which shops commonly round away on the page all the same.
pub(super) const SHOWN_ROUNDED: &[&str] = &["ARS", "DKK", "INR", "KZT", "RUB", "UAH"];

/// What stands in for the decimals of a round amount, as in "20,-".
pub(crate) const ROUND_MARKS: [&str; 6] = [",-", ".-", ",–", ".–", ".—", ":-"];
