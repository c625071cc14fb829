//! Prices, quotes, areas and terms of services.

use crate::words::Lexicon;

pub(crate) static PRICE_WORDS: Lexicon = Lexicon::new(&[(
    (),
    "price*|pricing|cost|costs|fee|fees|rate|rates|starting at|starts at|start at|starting from|starts from|start from|per hour|per month|per year|per user|per session|per visit|an hour|a month|month|mo|hr|billed|charge|\
    preis*|kostet|kosten|pro stunde|monat*|stundensatz|prix|tarif*|coûte|à partir de|par mois|de l'heure|precio*|cuesta|desde|al mes|por hora|prezz*|costa|a partire da|al mese|all'ora|preço*|custa|por mês|\
    prijs|prijzen|kost|vanaf|per uur|per maand|cena|ceny|koszt*|za godzinę|miesięcznie|fiyat*|ücret*|aylık|料金|価格|月額|税込|税別",
)]);

pub(crate) static NOT_A_PRICE: Lexicon = Lexicon::new(&[(
    (),
    "save|saved|saving|savings|off|raised|funding|revenue|sales|salary|salaries|earn*|worth|valued|donat*|recovered|settlement|verdict|liability|insured|coverage|fines|capital|cart|subtotal|forfeit|late fee|cancellation fee|damage|accident|deductible|budget|\
    sparen|umsatz|stammkapital|haftung|économis*|chiffre d'affaires|ahorr*|risparmi*|capitale|economiz*|bespaar|oszczędz*|kapitał|tasarruf|sermaye*|資本金|売上",
)]);

/// What follows an amount that is a business figure.
pub(crate) static MAGNITUDES: Lexicon = Lexicon::new(&[(
    (),
    "k|m|mm|b|bn|t|million*|billion*|trillion*|mio|mrd|milliard*|millones|milion*|miliard*|milhões|miljoen|mln|milyon|crore*|lakh*",
)]);

pub(crate) static QUOTES: Lexicon = Lexicon::new(&[(
    (),
    "a quote|free quote*|get quote|request quote|custom quote|instant quote|your quote|quotation|free estimate*|an estimate|request pricing|get pricing|custom pricing|for pricing|price on request|prices on request|pricing on request|price on application|contact sales|talk to sales|a proposal|free proposal|\
    angebot anfordern|angebot anfragen|angebot einholen|unverbindliches angebot|individuelles angebot|kostenvoranschlag|auf anfrage|devis|presupuesto|cotización|preventivo|orçamento|offerte|prijsopgave|op aanvraag|wycen*|teklif al*|fiyat teklifi|見積",
)]);

pub(crate) static SERVICE_AREAS: Lexicon = Lexicon::new(&[(
    (),
    "service area*|areas we serve|areas served|areas we cover|proudly serving|proudly serves|surrounding area*|nationwide|clients worldwide|customers worldwide|available worldwide|clients across|work remotely|fully remote|online only|based in|located in|headquartered in|offices in|\
    einzugsgebiet|einsatzgebiet|und umgebung|bundesweit|deutschlandweit|mit sitz in|zone d'intervention|et ses environs|et alentours|toute la france|basé à|basée à|à distance|zona de servicio|y alrededores|toda españa|con sede en|\
    e provincia|e dintorni|tutta italia|con sede a|área de atuação|e região|e arredores|todo o brasil|todo o país|werkgebied|en omgeving|en omstreken|heel nederland|gevestigd in|obszar działania|i okolic*|całej polsce|całej polski|hizmet bölge*|ve çevresi*|türkiye genel*|対応エリア|対応地域|全国対応",
)]);

pub(crate) static ENGAGEMENT_TERMS: Lexicon = Lexicon::new(&[(
    (),
    "notice period|days notice|days' notice|written notice|minimum term|minimum contract|no contract*|no long-term contract*|month-to-month|payment is due|payment terms|deposit is required|deposit of|may terminate|automatically renew*|\
    kündigungsfrist|mindestlaufzeit|vertragslaufzeit|monatlich kündbar|zahlungsbedingungen|anzahlung|préavis|sans engagement|résiliation|acompte|sin permanencia|preaviso|preavviso|senza vincoli|acconto|sem fidelização|aviso prévio|opzegtermijn|opzegbaar|aanbetaling|okres wypowiedzenia|zaliczk*|fesih|taahhüt*|解約|契約期間",
)]);

/// Headings that any site has, and that name no service.
pub(crate) static STOCK_HEADINGS: Lexicon = Lexicon::new(&[(
    (),
    "testimonial*|reviews|what our|why choose|why us|our team|meet the|our clients|trusted by|latest|news|blog|newsletter|subscribe|follow us|welcome|get started|ready to|cookie*|related|menu|links|hours|not found|coming soon|\
    willkommen|referenzen|unser team|öffnungszeiten|aktuelles|bienvenue|témoignages|actualités|horaires|bienvenid*|testimonios|horario*|benvenut*|recensioni|orari|bem-vind*|depoimentos|welkom|openingstijden|witamy|opinie|hoş geldiniz|yorumlar|お知らせ|お客様の声|営業時間",
)]);
