//! Labels of numbers, street words, and company registers.

use crate::words::Lexicon;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum NumberLabel {
    Phone,
    Other,
}

pub(crate) static NUMBER_LABELS: Lexicon<NumberLabel> = Lexicon::new(&[
    (
        NumberLabel::Phone,
        "phone*|tel|telephone|call|toll free|mobile|hotline|whatsapp|ph|tel/fax|phone/fax|telefon*|fon|mobil|rufen sie|appelez*|llámanos|llame|tlf|tfno|móvil|chiama*|cellulare|ligue|telemóvel|celular|telefoon*|bel ons|zadzwoń|infolinia|gsm|電話",
    ),
    (
        NumberLabel::Other,
        "fax|telefax|faks|vat|iban|isbn|ean|upc|gtin|sku|mpn|item|part|model|order number|account|company no|company number|registration|registered|charity|license|licence|patent|abn|acn|ust|steuernummer|hrb|artikel*|art nr|siret|siren|tva|réf*|cif|nif|iva|rea|cnpj|cpf|cep|kvk|btw|nip|regon|krs|mersis|vergi|品番|型番|登録番号",
    ),
]);

pub(crate) const SPELLED_AT: &[&str] = &[
    "[at]",
    "(at)",
    "{at}",
    "[@]",
    "(@)",
    "[ät]",
    "(ät)",
    "[arroba]",
    "(arroba)",
    "[arobase]",
    "(chiocciola)",
    "(małpa)",
    "＠",
    " @ ",
];
pub(crate) const SPELLED_DOT: &[&str] =
    &["[dot]", "(dot)", "{dot}", "[.]", "(.)", "[punkt]", "(punkt)", "[point]", "(punto)"];

/// Names, domains and endings of sample addresses, senders that nobody reads, and file names.
pub(crate) const NO_MAILBOX: &[&str] = &[
    "you",
    "your",
    "yourname",
    "name",
    "noreply",
    "no-reply",
    "domain",
    "yourdomain",
    "yourcompany",
    "png",
    "jpg",
    "jpeg",
    "webp",
    "svg",
    "gif",
];

pub(crate) static STREETS: Lexicon = Lexicon::new(&[(
    (),
    "street|st|road|rd|avenue|ave|boulevard|blvd|lane|ln|drive|dr|way|court|place|square|parkway|pkwy|highway|hwy|suite|floor|po box|p o box|\
    *straße|*str|*weg|*platz|*gasse|*allee|*ring|*damm|*ufer|*markt|postfach|rue|av|bd|chemin|quai|impasse|route|cours|\
    calle|c|avenida|avda|plaza|paseo|carretera|carrer|via|viale|piazza|corso|largo|vicolo|strada|rua|praça|travessa|estrada|alameda|\
    *straat|*laan|*plein|*gracht|*kade|*singel|*dijk|postbus|ul|ulica|al|aleja|plac|rynek|cad|caddesi|cd|sok|sokak|sk|mah|mahallesi|bulvarı|\
    *gatan|*vägen|*gade|*vej|*veien|*katu|丁目|番地",
)]);

/// States that stand before a postcode in the United States and Australia.
pub(crate) const STATES: &str = "AL AK AZ AR CA CO CT DC DE FL GA HI IA IL IN KS KY LA MA MD ME MI MN MO MS MT NC ND NE NH NJ NM NV NY OH OK OR PA PR RI SC SD TN TX UT VA VT WA WI WV WY NSW VIC QLD TAS ACT";

pub(crate) static LEGAL_IDS: Lexicon = Lexicon::new(&[(
    (),
    "vat number|vat no|vat id|vat reg*|company number|company no|company reg*|registration number|registered number|registered in england|charity number|abn|acn|ein number|gstin|tax id|\
    ust-id*|umsatzsteuer-id*|hrb|hra|uid|firmenbuch*|siret|siren|rcs|tva intra*|numéro de tva|cif|nif|c i f|n i f|p iva|piva|partita iva|codice fiscale|cnpj|nipc|\
    kvk*|btw-nummer|btw nr|btw id|nip|regon|krs|mersis|vergi no|vergi numarası|ticaret sicil|法人番号|登録番号|org nr|cvr|y-tunnus|ičo",
)]);

/// Endings of a company's legal name, which its trading name drops.
pub(crate) static LEGAL_FORMS: Lexicon = Lexicon::new(&[(
    (),
    "ltd|limited|llc|llp|inc|incorporated|corp|corporation|plc|co|pty|gmbh|ag|kg|ug|ohg|gbr|e k|sarl|sas|sa|s a|eurl|sl|s l|slu|srl|s r l|spa|s p a|lda|ltda|bv|b v|nv|vof|sp z o o|şti|a ş|株式会社|有限会社|合同会社",
)]);
