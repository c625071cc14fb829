//! Rooms, stays and cancellation.

use crate::read::text::StayEnd;
use crate::words::Lexicon;

pub(crate) static STAY_ENDS: Lexicon<StayEnd> = Lexicon::new(&[
    (
        StayEnd::CheckIn,
        "doba hotelowa|rooms are available from|rooms are ready|check-in|checkin|checking in|arrival|arrivals|anreise*|einchecken|arrivée*|llegada|entrada|arrivo|chegada|inchecken|aankomst|*zameldowanie|przyjazd|giriş|チェックイン",
    ),
    (
        StayEnd::CheckOut,
        "doba hotelowa|vacate*|check-out|checkout|checking out|departure|departures|abreise*|auschecken|départ|départs|salida|partenza|saída|uitchecken|vertrek|wymeldowanie|wyjazd|çıkış|チェックアウト",
    ),
]);

pub(crate) static LODGINGS: Lexicon = Lexicon::new(&[(
    (),
    "*hotel|hotels|motel|hostel|resort|inn|lodge|guest house|guesthouse|bed and breakfast|bed & breakfast|b&b|campsite|campground|holiday cottage*|holiday home*|vacation rental*|serviced apartments|\
    gasthof|gästehaus|ferienwohnung*|ferienhaus|chambres d'hôtes|maison d'hôtes|gîte*|auberge|hostal|casa rural|albergo|agriturismo|pousada|alojamento local|vakantiehuis|pensjonat|noclegi|otel|oteli|pansiyon|ホテル|旅館|民宿|の宿",
)]);

pub(crate) static ROOMS: Lexicon = Lexicon::new(&[(
    (),
    "room|rooms|suite|suites|studio|apartment*|cottage*|cabin|cabins|villa|bungalow|chalet|dorm*|king|queen|twin|double|*zimmer|ferienwohnung*|appartement*|chambre*|habitación*|apartamento*|camera|camere|appartament*|quarto*|*kamer|*kamers|pokój|pokoje|apartament*|oda|odası|odalar*|süit|客室|部屋|和室|洋室|ルーム|ツイン|ダブル|シングル",
)]);

/// Kinds of room that only a place to stay has: no "living room" and no "office suite".
pub(crate) static ROOM_KINDS: Lexicon = Lexicon::new(&[(
    (),
    "double room*|single room*|twin room*|family room*|deluxe room*|standard room*|superior room*|king room*|queen room*|guest rooms|guestrooms|junior suite*|doppelzimmer|einzelzimmer|familienzimmer|chambre double|chambres doubles|chambre simple|chambre familiale|\
    habitación doble|habitaciones dobles|habitación individual|camera doppia|camera matrimoniale|camera singola|camere doppie|quarto duplo|quarto individual|tweepersoonskamer*|eenpersoonskamer*|pokój dwuosobowy|pokój jednoosobowy|pokoje dwuosobowe|standart oda*|çift kişilik oda*|aile odası|客室|和洋室",
)]);

pub(crate) static STAYS: Lexicon = Lexicon::new(&[(
    (),
    "your stay|book a room|book your room|best rate guarantee*|best available rate|ihren aufenthalt|ihr aufenthalt|zimmer buchen|votre séjour|réserver une chambre|su estancia|tu estancia|tuo soggiorno|vostro soggiorno|sua estadia|uw verblijf|je verblijf|twój pobyt|konaklama*|宿泊",
)]);

pub(crate) static PER_STAY: Lexicon = Lexicon::new(&[(
    (),
    "night|nights|nightly|per week|per person|per room|pppn|nacht|nächte|übernachtung|pro person|pro woche|nuit|nuits|nuitée|par personne|la semaine|noche|noches|por persona|notte|notti|a persona|noite|noites|diária|per persoon|noc|dobę|doba|gece*|泊",
)]);

/// Things that a hotel charges for beside the room.
pub(crate) static EXTRAS: Lexicon = Lexicon::new(&[(
    (),
    "parking|garage|valet|breakfast|dinner|pet|pets|dog|dogs|tax|fee|deposit|extra bed|cot|crib|rollaway|supplement|surcharge|transfer|massage|voucher|gift|save|credit|cancel*|late check*|\
    parkplatz|parken|*garage|frühstück*|hund*|haustier*|*taxe|zustellbett|aufpreis|kaution|gutschein*|petit-déjeuner|animaux|supplément|aparcamiento|desayuno|mascota*|tasa|suplemento|parcheggio|colazione|animali|tassa|\
    estacionamento|pequeno-almoço|café da manhã|taxa|parkeren|ontbijt|huisdier*|toeristenbelasting|śniadani*|zwierz*|opłata|otopark|kahvaltı|駐車|朝食|入湯税|宿泊税",
)]);

pub(crate) static GUESTS: Lexicon = Lexicon::new(&[(
    (),
    "guest|guests|person|persons|people|adult|adults|pax|personen|gäste|erwachsene|personne|personnes|adultes|persona|personas|huéspedes|adultos|persone|ospiti|adulti|pessoa|pessoas|hóspedes|gasten|volwassenen|osob*|osób|kişi*|yetişkin|名",
)]);

pub(crate) static OCCUPANCY: Lexicon = Lexicon::new(&[(
    (),
    "sleeps|occupancy|accommodates|max guests|maximum guests|belegung|capacité|capacidad|ocupación|capienza|capacidade|bezetting|kapasite*|定員",
)]);

pub(crate) static BEDS: Lexicon = Lexicon::new(&[(
    (),
    "king bed*|queen bed*|double bed*|single bed*|twin bed*|full bed*|sofa bed*|bunk bed*|king size*|queen size*|kingsize*|queensize*|two beds|2 beds|1 bed|\
    doppelbett*|einzelbett*|boxspringbett*|schlafsofa|etagenbett*|lit double|lits doubles|lit simple|lits simples|lits jumeaux|grand lit|lit king|lit queen|canapé-lit|\
    cama doble|cama de matrimonio|cama individual|camas|cama king|sofá cama|letto matrimoniale|letto singolo|letti|divano letto|cama de casal|cama de solteiro|\
    tweepersoonsbed*|eenpersoonsbed*|bedden|łóżk*|łoże|kişilik yatak*|ベッド|布団",
)]);

/// One meaning for each amenity, so that they can be counted.
pub(crate) static AMENITIES: Lexicon<&str> = Lexicon::new(&[
    ("Wi-Fi", "wifi|wi-fi|wlan|internet|無線lan"),
    (
        "air conditioning",
        "air condition*|klimaanlage|climatis*|aire acondicionado|aria condizionata|ar condicionado|airco*|klimatyzacj*|klima|エアコン|冷暖房",
    ),
    ("television", "tv|hdtv|television|fernseher|televisore|televisão|televisie|telewizor|televizyon|テレビ"),
    (
        "bathroom",
        "shower|bathtub|bathroom|en suite|ensuite|dusche|badewanne|douche|baignoire|salle de bain*|ducha|baño|doccia|bagno|chuveiro|banheiro|casa de banho|badkamer|łazienk*|prysznic*|duş|banyo|シャワー|風呂|バス",
    ),
    ("minibar", "minibar|mini-bar|fridge|refrigerator|kühlschrank|frigobar|lodówk*|冷蔵庫"),
    (
        "kitchen",
        "kitchen*|microwave|coffee maker|coffee machine|kettle|küche|kaffeemaschine|cocina|angolo cottura|cozinha|keuken|aneks kuchenny|mutfak|キッチン",
    ),
    ("balcony", "balcon*|balkon*|terrace|terrasse|terraza|terrazz*|varanda|バルコニー"),
    (
        "hair dryer",
        "hair dryer|hairdryer|föhn|haartrockner|sèche-cheveux|secador|asciugacapelli|suszark*|saç kurutma|ドライヤー",
    ),
]);

pub(crate) static TAXES_AND_FEES: Lexicon = Lexicon::new(&[(
    (),
    "city tax|tourist tax|occupancy tax|local tax*|taxes|tax included|plus tax|including vat|include vat|includes vat|incl vat|resort fee*|cleaning fee|service charge|\
    kurtaxe|ortstaxe|kurbeitrag|bettensteuer|mwst|mehrwertsteuer|endreinigung|taxe de séjour|ttc|tasa turística|impuestos|iva incluido|tassa di soggiorno|imposta di soggiorno|iva inclusa|taxa turística|taxa municipal|impostos|\
    toeristenbelasting|incl btw|inclusief btw|opłata klimatyczna|opłata miejscowa|podatek|konaklama vergisi|kdv|vergiler|税込|税別|宿泊税|入湯税|サービス料",
)]);

pub(crate) static PETS_CHILDREN_PARKING: Lexicon = Lexicon::new(&[(
    (),
    "pets|pet friendly|pet policy|dogs|dog friendly|children under|children are|children of all|children stay|kids stay|adults only|parking|car park|\
    haustier*|hunde|kinder bis|kinder unter|parkplatz|parkplätze|tiefgarage|animaux|enfants de moins|mascotas|niños menores|aparcamiento|animali|bambini fino|parcheggio|animais|crianças até|estacionamento|\
    huisdier*|honden|kinderen tot|parkeren|parkeer*|zwierz*|dzieci do|evcil hayvan*|otopark|ペット|駐車場|添い寝",
)]);

pub(crate) static CANCELLATION: Lexicon = Lexicon::new(&[(
    (),
    "cancel*|non-refundable|nonrefundable|refund*|no-show*|money back|storn*|rücktritt*|absage*|abgesagt|erstatt*|annul*|rembours*|anula*|reembols*|disdett*|rimbors*|geannuleerd|restitutie|anulow*|odwoła*|rezygnacj*|bezzwrotn*|iptal*|iade edilme*|キャンセル|取消|返金",
)]);

/// Other things that get cancelled, and a dialog's Cancel button.
pub(crate) static NOT_A_BOOKING: Lexicon = Lexicon::new(&[(
    (),
    "=cancel|=annuler|=cancelar|=annulla|=annuleren|=anuluj|=iptal|=キャンセル|newsletter*|unsubscribe|mailing list|cookie*|consent|personal data|noise|einwilligung|personenbezogen*|données personnelles|datos personales|rectificación|dati personali|dados pessoais|nieuwsbrief|danych osobowych|bülten*|メルマガ|メールマガジン",
)]);

pub(crate) static FIRM_TERMS: Lexicon = Lexicon::new(&[(
    (),
    "non-refundable|nonrefundable|not refundable|no refund*|cannot be cancelled|cannot be canceled|first night|cancel anytime|cancel any time|cancel at any time|day of arrival|day before arrival|\
    nicht erstattungsfähig|nicht stornierbar|erste nacht|jederzeit kündbar|non remboursable*|première nuit|no reembolsable*|primera noche|non rimborsabil*|prima notte|não reembolsáve*|primeira noite|niet restitueerbaar|eerste nacht|bezzwrotn*|iade edilme*|返金不可|前日まで",
)]);

pub(crate) static DEPENDS_ON_RATE: Lexicon = Lexicon::new(&[(
    (),
    "vary by rate|varies by rate|vary depending|varies depending|vary according|depends on the rate|depend on the rate|depending on the rate|time of booking|during booking|booking process|booking confirmation|\
    je nach rate|je nach tarif|gebuchten rate|buchungsbestätigung|selon le tarif|varient selon|según la tarifa|dependen de la tarifa|in base alla tariffa|a seconda della tariffa|conforme a tarifa|consoante a tarifa|afhankelijk van het tarief|od taryfy|od wybranej oferty|fiyat tipine|プランにより|プランによって",
)]);

pub(crate) static SOME_TERMS: Lexicon = Lexicon::new(&[(
    (),
    "free|flexible|fee|fees|charge*|before|prior|notice|in advance|guarantee|kostenlos*|kostenfrei*|gebühr*|vor|vorher|gratuit*|frais|avant|gratis|antes|antelación|prima|penale|kosteloos|voor|bezpłatn*|przed|ücretsiz|önce*|無料|前",
)]);

/// Times that are a favour, and not the rule.
pub(crate) static BY_ARRANGEMENT: Lexicon = Lexicon::new(&[(
    (),
    "late check*|early check*|late arrival*|späte*|tardif*|tardive*|tardía|anticipad*|posticipat*|アーリー|レイト",
)]);

/// Headings that invite to choose, and name no room.
pub(crate) static INVITATIONS: Lexicon = Lexicon::new(&[(
    (),
    "select|choose|your|our|find|discover|ihr|ihre|unsere|votre|vos|nos|tu|su|nuestras|nostre|nossos|onze|nasze|一覧",
)]);
