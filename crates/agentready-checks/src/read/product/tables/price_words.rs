//! What the words before and after an amount say about it.

use crate::words::Lexicon;

/// What an amount is the price of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PriceWord {
    /// Only "price".
    Plain,
    /// What is charged now.
    Current,
    /// The price before a reduction, or the recommended one.
    Former,
    /// The usual price, which is the former one when a lower price stands beside it.
    Regular,
    /// The lowest of several.
    From,
    /// Without tax.
    Net,
    /// With tax.
    Gross,
    /// For members, subscribers, a quantity or a used item.
    Conditional,
    /// For a kilogram, a litre or a month.
    Rate,
    /// A saving, a fee, a threshold or a total.
    Other,
}

use PriceWord::*;

pub(crate) static BEFORE: Lexicon<PriceWord> = Lexicon::new(&[
    (
        Plain,
        "price|preis|prix|precio|prezzo|preço|prijs|cena|fiyat*|価格|pris|цена|售價|售价|价格|가격|\
        hinta|preț|ár|τιμή|ціна|harga|giá|=or|=ou|=oder|=only|=just|=seulement|=solo|=apenas|=slechts|=tylko|=sadece",
    ),
    (
        Current,
        "now|sale|sale price|our price|your price|special price|current price|deal price|offer price|\
        final price|today|online price|buy it now|current bid|you pay|deal of the day|discounted price|\
        jetzt|nur|unser preis|sonderpreis|angebotspreis|verkaufspreis|aktueller preis|maintenant|\
        prix soldé|prix promotionnel|prix de vente|prix actuel|ahora|precio de oferta|precio actual|oferta|\
        ora|prezzo scontato|prezzo attuale|agora|=por|preço promocional|nu|aanbiedingsprijs|huidige prijs|\
        teraz|cena promocyjna|indirimli fiyat*|販売価格|セール価格|特価",
    ),
    (
        Former,
        "=de|was|were|rrp|msrp|srp|mrp|m.r.p|list price|=list|retail price|=retail|suggested*|compare at|\
        compare to|compared at|comp value|original price|originally|orig|old price|previous price|\
        previously|before|valued at|=value|typical price|lowest price|market price|\
        statt|uvp|vorher|bisher|ursprünglich*|alter preis|unverb*|niedrigster*|ehemalig*|\
        au lieu de|avant|ancien prix|prix conseillé|prix initial|prix d'origine|prix de référence|\
        antes|pvp|pvpr|precio anterior|precio original|precio recomendado|\
        anziché|invece di|prima|prezzo consigliato|prezzo originale|prezzo precedente|\
        preço anterior|preço original|adviesprijs|oorspronkelijke prijs|=van|\
        najniższa cena|cena katalogowa|poprzednia cena|eski fiyat*|piyasa fiyat*|liste fiyat*|\
        定価|参考価格|希望小売価格|原價|原价",
    ),
    (
        Regular,
        "regular price|regular|reg|normal price|standard price|normaler preis|normalpreis|regulärer preis|\
        prix habituel|prix normal|prix régulier|precio habitual|precio normal|precio regular|\
        prezzo di listino|prezzo normale|preço normal|normale prijs|cena regularna|normal fiyat|通常価格",
    ),
    (
        From,
        "from|starting at|starts at|as low as|ab|à partir de|dès|desde|a partir de|a partire da|=da|vanaf|od|\
        between|zwischen|entre|tussen",
    ),
    (Net, "excl*|ex vat|net price|netto*|prix ht|sin iva|sem iva|税抜|税別|本体価格"),
    (Gross, "incl vat|inc vat|incl tax|including vat|brutto*|prix ttc|con iva|税込"),
    (
        Conditional,
        "used|pre-owned|refurbished|open box|gebraucht|d'occasion|usato|usado|tweedehands|używan*|中古|\
        member*|club price|with card|subscribe*|subscription|auto delivery|autoship|with code|with coupon|\
        or more|buy 2|buy 3|mitglied*|abo|adhérent*|membre*|abonn*|socio*|suscri*|soci|assinante*|\
        no pix|leden*|klubow*|üye*|sepette|会員|定期",
    ),
    (
        Rate,
        "unit price|price per|payments of|payment of|instalments of|installments of|monthly|per month|\
        pays of|x|x de|grundpreis|raten|monatlich|prix au|prix unitaire|fois|mensualité*|cuotas|plazos|\
        precio por|rate da|rate di|prezzo al|parcelas|em até|termijnen|prijs per|rata|raty|cena za|taksit*|\
        birim fiyat*|月々|分割|単価",
    ),
    (
        Other,
        "save|saving*|discount|rebate|coupon|voucher|shipping|delivery|postage|over|above|under|spend|\
        orders|up to|total|subtotal|fee|fees|deposit|credit|earn|worth|approx*|extra|warranty|protection|\
        gift wrap*|import charges|\
        sparen|spare|sparst|ersparnis|rabatt|gutschein|versand*|lieferung|zzgl|pfand|summe|gesamt*|über|\
        économi*|remise|réduction|livraison|frais|dont|éco-part*|environ|\
        ahorr*|descuento|envío|gastos|despacho|superiores|risparmi*|sconto|spedizione|consegna|totale|\
        superiori|poup*|desconto|frete|portes|acima de|bespaar*|korting|verzend*|bezorg*|totaal|boven|\
        oszczędz*|rabat|dostawa|wysyłka|powyżej|razem|indirim|kargo|kazan*|toplam|送料|割引|合計|手数料",
    ),
]);

/// Counts only at the very start of what follows the amount.
pub(crate) static AFTER: Lexicon<PriceWord> = Lexicon::new(&[
    (From, "から|başlayan|den başlayan|and up"),
    (Former, "=rrp|=msrp|=uvp|=value|=list"),
    (
        Net,
        "ex vat|exc vat|excl vat|excluding vat|ex tax|excl tax|excluding tax|ex gst|excl gst|plus vat|=vat|\
        netto|zzgl mwst|zzgl ust|exkl*|ht|hors taxe*|sin iva|=iva|iva esclusa|iva excl*|sem iva|excl btw|\
        ex btw|bez vat|=kdv|kdv hariç|税抜|税別|=税|本体価格|s iva|bez dph|ex moms|ekskl*",
    ),
    (
        Gross,
        "inc vat|incl*|inc gst|inc tax|vat incl*|brutto|inkl*|ttc|con iva|iva incl*|com iva|z vat|kdv dahil|税込",
    ),
    (
        Conditional,
        "for members|member price|with code|with coupon|with subscription|with auto*|für mitglieder|\
        pour les membres|para socios|no pix|no boleto|à vista|voor leden",
    ),
    (
        Rate,
        "per month|a month|monthly|per week|a week|per day|per kg|per kilo*|per litre|per liter|per l|per oz|\
        per lb|per 100*|per serving|per wash|pro monat|im monat|mtl|monatlich|pro kg|pro liter|pro 100*|\
        je kg|je 100*|par mois|le kg|le litre|au kg|al mes|por mes|por kg|al mese|al kg|al litro|sem juros|\
        per maand|miesięcznie|za kg|za 100*|aylık",
    ),
    (
        Other,
        "off|discount|savings|saved|=shipping|=delivery|=postage|shipping fee|delivery fee|or more|and over|\
        and above|minimum|credit|gift card|coupon|voucher|cashback|cash back|back|reward*|deposit|million|\
        billion|rabatt|gespart|gutschein|=versand*|pfand|bestellwert|de réduction|de remise|d'achat*|offert*|\
        de livraison|de descuento|de envío|di sconto|di spedizione|de desconto|korting|rabatu|taniej|\
        ve üzeri|üzeri|indirim|以上|引き|オフ",
    ),
]);

/// Words after an amount that open a rate or a condition, whatever follows them.
pub(crate) static QUALIFIERS: Lexicon<PriceWord> = Lexicon::new(&[
    (Rate, "per|pro|je|par|por|za|le m2|le mètre|al m2|al mq|al metro|el m2"),
    (Conditional, "with|when you|mit|avec|con|com|met|z kodem|z kartą|z aplikacją"),
    (
        Plain,
        "with free|with tax*|with vat|with gst|mit mwst|avec tva|met btw|con envío|com frete|met gratis|\
        con spedizione|avec livraison",
    ),
]);

/// A note near a price that says that tax comes on top. It is matched without the rate.
pub(crate) static WITHOUT_TAX: Lexicon = Lexicon::new(&[(
    (),
    "ex vat|exc vat|excl vat|excluding vat|exclude vat|exclusive of vat|plus vat|vat excl*|tax excl*|excl tax*|\
    ex gst|excl gst|zzgl mwst|zzgl ust|zzgl gesetzl*|zzgl ges mwst|exkl mwst|exkl ust|ohne mwst|nettopreis*|\
    hors taxe*|hors tva|=ht|prix ht|sin iva|iva no incl*|más iva|iva esclusa|sem iva|acresce iva|excl btw|\
    exclusief btw|ex btw|bez vat|=netto|cena netto|ceny netto|kdv hariç|税抜|税別|bez dph|exkl moms|ekskl moms",
)]);

/// Words beside the number of items that are sold together.
pub(crate) static PACK: Lexicon = Lexicon::new(&[(
    (),
    "pack of|packs of|case of|cases of|box of|boxes of|multiples of|minimum order|minimum quantity|\
    vpe|verpackungseinheit|mindestabnahme|mindestbestellmenge|lot de|carton de|vendu par|caja de|pack de|\
    confezione da|caixa com|doos van|verpakt per|opakowanie zbiorcze|koli içi|個入|本入",
)]);

/// What may follow a slash or "per" in the price of one item, as opposed to a rate. Cloth is sold by length.
pub(crate) static ONE_ITEM: Lexicon = Lexicon::new(&[(
    (),
    "each|ea|item|piece|pc|pcs|unit|pair|pack|box|set|case|roll|stück|stk|st|pièce|unité|unidad|ud|pezzo|pz|\
    un|unidade|stuk|szt|sztuka|opak|kpl|adet|個|本|枚|metre|meter|yard|lfm|mb",
)]);
