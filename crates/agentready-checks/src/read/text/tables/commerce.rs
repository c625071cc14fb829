//! Shipping and returns.

use crate::words::Lexicon;

pub(crate) static SHIPPING: Lexicon = Lexicon::new(&[(
    (),
    "ship|ships|shipped|shipping|shipment*|deliver|delivers|delivered|delivery|deliveries|dispatch*|despatch*|postage|p&p|courier|arrive|arrives|\
    *versand*|versend*|liefer*|geliefert|*lieferung|zustellung|porto|livraison*|livrons|livré en|livré sous|livrée*|sont livrés|expédié*|expédition*|expédions|frais de port|envío*|enviamos|entrega*|portes|\
    spedi*|consegn*|frete|*verzend*|verzonden|*bezorg*|levering*|levertijd*|leveren|levert|geleverd|morgen in huis|dostaw*|dostarcz*|wysył*|kurier*|kargo*|teslim*|gönderi*|送料|配送|発送|お届け|出荷",
)]);

/// A sentence with one of these is about the way back, or about money, and not about delivery.
pub(crate) static NOT_OUTBOUND: Lexicon = Lexicon::new(&[(
    (),
    "return|returns|returned|returning|refund*|warranty|rücksend*|rückgabe*|widerruf*|retour*|rembours*|rétractation|devol*|reembols*|desistimiento|reso|recesso|rimbors*|herroep*|zwrot*|odstąpi*|iade*|返品|返金",
)]);

pub(crate) static FREE_SHIPPING: Lexicon = Lexicon::new(&[(
    (),
    "free shipping|free delivery|free postage|free standard*|free express*|free ground*|free uk|free us|free worldwide|free next day|free 2-day|ship free|ships free|ship for free|ships for free|shipping is free|delivery is free|shipping free|delivery free|shipping included|complimentary shipping|complimentary delivery|\
    versandkostenfrei*|portofrei*|kostenloser versand|kostenlose lieferung|gratis versand|gratisversand|versand ist kostenlos|livraison gratuite|livraison offerte|livraison est gratuite|livraison est offerte|port offert*|\
    envío gratis|envío gratuito|envíos gratis|envíos gratuitos|spedizione gratuita|spedizione gratis|spedizioni gratuite|spedizione è gratuita|consegna gratuita|frete grátis|portes grátis|entrega grátis|entrega gratuita|\
    gratis verzend*|gratis bezorg*|gratis levering|darmowa dostawa|darmowa wysyłka|bezpłatna dostawa|dostawa gratis|ücretsiz kargo|kargo bedava|kargo ücretsiz*|送料無料|送料込",
)]);

pub(crate) static SHIPPING_CHARGE: Lexicon = Lexicon::new(&[(
    (),
    "flat rate|shipping costs|delivery costs|shipping fee|delivery fee|delivery charge|shipping rate|pauschal*|betragen|beträgt|coûte|cuesta|costa|custa|bedragen|wynosi|kargo ücreti|一律",
)]);

pub(crate) static QUICK_DELIVERY: Lexicon = Lexicon::new(&[(
    (),
    "next day|same day|next business day|next working day|same business day|overnight|nächsten werktag|selben tag|lendemain|jour même|día siguiente|mismo día|giorno successivo|dia seguinte|morgen in huis|volgende werkdag|następnego dnia|aynı gün|ertesi gün|翌日|即日|当日発送",
)]);

pub(crate) static DESTINATIONS: Lexicon = Lexicon::new(&[
    (
        (),
        "worldwide|international*|nationwide|countries|overseas|mainland|domestic|contiguous|lower 48|50 states|europe|european union|eu|united states|usa|u s|the us|us orders|us shipping|continental us|canada|united kingdom|uk|great britain|ireland|australia|new zealand|india|singapore|south africa|germany|france|spain|italy|netherlands|japan",
    ),
    (
        (),
        "weltweit|deutschland*|österreich*|schweiz|ausland|inland|europa*|bundesweit|monde entier|métropol*|belgique|suisse|union européenne|ue",
    ),
    (
        (),
        "españa|península*|baleares|canarias|méxico|argentina|chile|colombia|todo el mundo|todo el país|internacional*|italia|tutto il mondo|estero|portugal|brasil|todo o país",
    ),
    (
        (),
        "nederland|belgië|wereldwijd|buitenland|polsk*|polsce|za granicę|terenie kraju|türkiye*|yurt içi*|yurt dışı*|yurtiçi*|yurtdışı*|全国|国内|海外|関東|本州|北海道|沖縄",
    ),
]);

pub(crate) static RETURNS: Lexicon = Lexicon::new(&[(
    (),
    "return|returns|returned|returning|refund*|exchange|exchanges|money back|change your mind|send it back|right to cancel|right of withdrawal|\
    *rückgabe*|rücksend*|zurückgeben|zurücksenden|zurückschicken|widerruf*|umtausch*|geld zurück|retour*|rétract*|rembours*|changer d'avis|\
    devol*|desisti*|reembols*|reso|resi|restitui*|recesso|recedere|troca*|arrependimento|bedenktijd|herroep*|ruilen|zwrot*|zwróci*|odstąpi*|iade*|cayma|返品",
)]);

/// Periods near these are about processing, delivery or a warranty.
pub(crate) static NOT_A_WINDOW: Lexicon = Lexicon::new(&[(
    (),
    "business days|working days|processed|processing|process|issued|credited|appear|allow|take up to|takes|refunded within|refund within|warranty|shipping time|delivery time|ships|\
    werktage*|lieferzeit|gewährleistung|erstatten|zurückzuzahlen|ouvrés|garantie légale|hábiles|laborables|lavorativi|úteis|werkdagen|roboczych|gwarancj*|iş günü|営業日",
)]);

pub(crate) static NO_RETURNS: Lexicon = Lexicon::new(&[(
    (),
    "no returns|no refunds|all sales are final|all sales final|not accept returns|don't accept returns|not accept any returns|cannot accept returns|unable to accept returns|returns are not accepted|not offer refunds|not offer returns|\
    keine rückgabe|keine rücknahme|kein umtausch|rückgabe ausgeschlossen|aucun retour|ni repris ni échangé*|no se aceptan devoluciones|no se admiten devoluciones|no aceptamos devoluciones|\
    non si accettano resi|non accettiamo resi|não aceitamos devoluções|não aceitamos trocas|geen retour*|nie przyjmujemy zwrotów|brak możliwości zwrotu|iade kabul edilme*|iade yoktur|返品不可|返品はお受け|返品はでき",
)]);

/// "No returns on sale items" is an exception, not the policy.
pub(crate) static EXCEPTIONS: Lexicon = Lexicon::new(&[(
    (),
    "some items|certain|sale items|clearance|gift card*|personalised|personalized|custom|underwear|swimwear|earrings|reduziert*|soldé*|personnalisé*|rebaja*|personalizad*|saldi|セール",
)]);

pub(crate) static DIGITAL_GOODS: Lexicon = Lexicon::new(&[(
    (),
    "instant download|digital download*|digital product*|downloadable product*|download link|license key|licence key|no physical|nothing will be shipped|\
    sofort-download|digitales produkt|digitale produkte|téléchargement immédiat|produit numérique|descarga inmediata|producto digital|download immediato|prodotto digitale|download imediato|produto digital|\
    direct downloaden|digitaal product|produkt cyfrowy|dijital ürün|ダウンロード販売|ダウンロード商品|デジタルコンテンツ",
)]);

/// Phrases that only a return policy uses, unlike a bare "return".
pub(crate) static RETURN_POLICY_TALK: Lexicon = Lexicon::new(&[(
    (),
    "return policy|returns policy|refund policy|free returns|accept returns|return an item|return your order|return the item|return the product|return the goods|full refund|right to cancel|\
    widerrufsrecht|rückgaberecht|droit de rétractation|politique de retour|derecho de desistimiento|política de devoluci*|diritto di recesso|direito de arrependimento|livre resolução|política de troca*|\
    herroepingsrecht|retourbeleid|prawo odstąpienia|prawo do zwrotu|cayma hakkı*|iade koşulları|返品について|返品・交換",
)]);

/// A country after these is where goods come from.
pub(crate) static ORIGINS: Lexicon = Lexicon::new(&[(
    (),
    "ships from|shipped from|dispatched from|shipped by|sold by|made in|versand aus|verkauf durch|expédié depuis|fabriqué en|enviado desde|hecho en|venduto da|spedito da",
)]);

pub(crate) static PICKUP_ONLY: Lexicon = Lexicon::new(&[(
    (),
    "collection only|pickup only|pick up only|nur abholung|nur selbstabholung|nur zur abholung|retrait uniquement|retrait en magasin uniquement|solo recogida|solo ritiro|somente retirada|apenas retirada|alleen afhalen|tylko odbiór osobisty|sadece mağazadan teslim|店頭受取のみ",
)]);
