//! ISO 4217 codes and the signs that shops write for them.

/// Current codes, and withdrawn ones that shops still show.
pub(super) const ISO_CODES: &str = "\
    AED AFN ALL AMD ANG AOA ARS AUD AWG AZN BAM BBD BDT BGN BHD BIF BMD BND BOB BRL BSD BTN BWP BYN BZD \
    CAD CDF CHF CLP CNY COP CRC CUC CUP CVE CZK DJF DKK DOP DZD EGP ERN ETB EUR FJD FKP GBP GEL GHS GIP \
    GMD GNF GTQ GYD HKD HNL HRK HTG HUF IDR ILS INR IQD IRR ISK JMD JOD JPY KES KGS KHR KMF KPW KRW KWD \
    KYD KZT LAK LBP LKR LRD LSL LYD MAD MDL MGA MKD MMK MNT MOP MRU MUR MVR MWK MXN MYR MZN NAD NGN NIO \
    NOK NPR NZD OMR PAB PEN PGK PHP PKR PLN PYG QAR RON RSD RUB RWF SAR SBD SCR SDG SEK SGD SHP SLE SLL \
    SOS SRD SSP STN SVC SYP SZL THB TJS TMT TND TOP TRY TTD TWD TZS UAH UGX USD UYU UZS VED VES VND VUV \
    WST XAF XCD XCG XOF XPF YER ZAR ZMW ZWG ZWL";

/// The codes that some signs may stand for, and those signs.
pub(super) const SIGNS: &[(&str, &str)] = &[
    (
        "USD CAD AUD NZD MXN SGD HKD TWD ARS CLP COP UYU BRL DOP CUP JMD TTD BBD BSD BZD BMD BND FJD GYD \
         KYD LRD NAD SBD SRD XCD MOP",
        "$|＄|dollars",
    ),
    ("USD", "US$|US $|U$S|U$|USD$|USD $|$US|$ US|usd"),
    ("CAD", "C$|C $|CA$|CA $|CAD$|CAD $|CAN$|CDN$|$CA|$ CA|cad"),
    ("AUD", "A$|AU$|AU $|AUD$|AUD $|aud"),
    ("NZD", "NZ$|NZ $|NZD $|nzd"),
    ("MXN", "MX$|Mex$|MXN$|MXN $"),
    ("SGD", "S$|SG$"),
    ("HKD", "HK$"),
    ("TWD", "NT$|NT|NTD"),
    ("BRL", "R$|reais"),
    ("DOP", "RD$"),
    ("UYU", "$U"),
    ("JMD", "J$"),
    ("TTD", "TT$"),
    ("EUR", "€|eur|Eur|euro|Euro|EURO|euros|Euros|евро"),
    ("GBP", "£|￡|₤|gbp"),
    ("EGP", "E£|ج.م|جنيه"),
    ("JPY CNY", "¥|￥"),
    ("JPY", "円|JP¥|yen"),
    ("CNY", "CN¥|RMB|yuan|人民币"),
    ("CNY TWD HKD", "元|圆|圓"),
    ("KRW", "₩|￦|원"),
    ("CHF", "Fr.|SFr.|SFr|sFr.|chf"),
    ("SEK NOK DKK ISK", "kr|kr.|Kr|Kr.|KR|kronor|kroner"),
    ("PLN", "zł|Zł|ZŁ|zl|pln"),
    ("CZK", "Kč|kč|Kc"),
    ("HUF", "Ft|Ft."),
    ("RON MDL", "lei|Lei|LEI"),
    ("BGN", "лв|лв."),
    ("HRK", "kn|Kn|KN"),
    ("RSD", "дин|дин.|din|din.|Dinara"),
    ("BAM", "KM"),
    ("MKD", "ден|ден."),
    ("ALL", "Lek|Lekë"),
    ("RUB", "₽"),
    ("RUB BYN", "руб|руб.|Руб.|рублей|рубля|р.|р|Р"),
    ("BYN ETB", "Br"),
    ("UAH", "₴|грн|грн."),
    ("KZT", "₸|тг|тг.|тенге"),
    ("UZS", "so'm|сум"),
    ("GEL", "₾"),
    ("AMD", "֏"),
    ("AZN", "₼"),
    ("TRY", "₺|TL|tl"),
    ("ILS", "₪|ש\"ח|ש״ח|NIS"),
    ("INR", "₹"),
    ("INR PKR LKR NPR MUR", "Rs|Rs.|RS.|₨"),
    ("BDT", "৳|Tk|Tk."),
    ("IDR", "Rp|Rp."),
    ("MYR", "RM"),
    ("THB", "฿|บาท"),
    ("VND", "₫|đ|VNĐ|vnđ"),
    ("PHP", "₱|Php"),
    ("KHR", "៛"),
    ("LAK", "₭"),
    ("MNT", "₮"),
    ("AFN", "؋"),
    ("IRR", "تومان|ریال"),
    ("SAR QAR OMR YER IRR", "ريال|﷼"),
    ("SAR", "ر.س|SR"),
    ("QAR", "ر.ق|QR"),
    ("AED", "د.إ"),
    ("AED MAD", "درهم|Dh|Dhs|DH"),
    ("KWD", "د.ك|KD"),
    ("BHD", "د.ب|BD"),
    ("JOD", "د.أ|JD"),
    ("TND", "د.ت|DT"),
    ("DZD", "د.ج|دج"),
    ("ZAR", "R"),
    ("NGN", "₦"),
    ("GHS", "GH₵|₵"),
    ("KES", "KSh|Ksh|KShs"),
    ("TZS", "TSh"),
    ("UGX", "USh"),
    ("XOF XAF", "CFA|FCFA"),
    ("PEN", "S/|S/."),
    ("PAB", "B/."),
    ("BOB VES", "Bs|Bs."),
    ("CRC", "₡"),
    ("PYG", "₲|Gs."),
    ("GTQ", "Q"),
];

/// Signs that also turn up beside numbers as words, units and model names.
pub(super) const ALSO_WORDS: &[&str] = &[
    "ALL", "AMD", "BAM", "BD", "BOB", "Br", "Bs", "CUP", "DH", "DT", "Euro", "EURO", "Fr.", "GEL", "JD",
    "KD", "KM", "KN", "KR", "MAD", "MOP", "NT", "PEN", "PHP", "Q", "QR", "R", "SOS", "SR", "TOP", "din", "р",
    "Р",
];

pub(super) const WITHOUT_DECIMALS: &[&str] = &[
    "BIF", "CLP", "DJF", "GNF", "ISK", "JPY", "KMF", "KRW", "PYG", "RWF", "UGX", "VND", "VUV", "XAF", "XOF",
    "XPF",
];

/// They have decimals, which shops commonly round away on the page.
pub(super) const SHOWN_ROUNDED: &[&str] = &[
    "ARS", "COP", "CZK", "DKK", "HUF", "IDR", "INR", "KZT", "NOK", "PKR", "RSD", "RUB", "SEK", "TWD", "UAH",
];

/// What stands in for the decimals of a round amount, as in "20,-".
pub(crate) const ROUND_MARKS: [&str; 6] = [",-", ".-", ",–", ".–", ".—", ":-"];

pub(super) const THREE_DECIMALS: &[&str] = &["BHD", "IQD", "JOD", "KWD", "LYD", "OMR", "TND"];
