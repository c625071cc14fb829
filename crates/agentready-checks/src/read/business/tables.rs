//! Providers' hosts, and the words on forms.

use crate::words::Lexicon;

pub(super) const BOOKING_ENGINES: &str = "synxis.com travelclick.com ihotelier.com cloudbeds.com mews.com mews.li
    siteminder.com thebookingbutton.com book-directonline.com direct-book.com littlehotelier.com beds24.com sirvoy.com
    lodgify.com smoobu.com guestybookings.com eviivo.com freetobook.com simplebooking.it verticalbooking.com ericsoft.com
    blastness.com bookassist.com secure-hotel-booking.com d-edge.com availpro.com reservit.com thais-hotel.com amenitiz.io
    dirs21.de viato.net onepagebooking.com cbooking.de mirai.com roiback.com witbooking.com neobookings.com omnibees.com
    guestcentric.net hoteliers.com cubilis.eu profitroom.com upperbooking.com hotres.pl hotelrunner.com reseliva.com
    rezervasyonal.com 489ban.net 489pro.com tripla.ai tripla.jp directin.jp windsurfercrs.com resnexus.com webrez.com
    thinkreservations.com innroad.com guestline.net roomraccoon.com";

/// Any site may link to these for its visitors, so they do not make it a hotel.
pub(super) const MARKETPLACES: &str = "booking.com airbnb.com vrbo.com jalan.net travel.rakuten.co.jp";

pub(super) const SCHEDULERS: &str = "calendly.com cal.com acuityscheduling.com as.me meetings.hubspot.com savvycal.com
    tidycal.com youcanbook.me oncehub.com setmore.com simplybook.me simplybook.it booksy.com fresha.com vagaro.com
    mindbodyonline.com janeapp.com zocdoc.com doctolib.fr doctolib.de doctolib.it planity.com treatwell.co.uk treatwell.de
    salonized.com etermin.net terminland.de znanylekarz.pl doctoralia.es doctoralia.com.br opentable.com resy.com
    thefork.com sevenrooms.com book.squareup.com book.housecallpro.com clienthub.getjobber.com calendar.app.google
    chilipiper.com zohobookings.com reserva.be airrsv.net";

pub(super) const FORM_SERVICES: &str = "hsforms.net hsforms.com typeform.com jotform.com jotform.eu forms.gle
    forms.office.com tally.so wufoo.com formstack.com cognitoforms.com paperform.co marketo.com pardot.com
    zohopublic.com leadconnectorhq.com form.run";

/// Sites whose own privacy policy and terms other sites link to, as reCAPTCHA's notice does.
pub(crate) const OTHER_PEOPLES_POLICIES: &[&str] = &[
    "google.com",
    "hcaptcha.com",
    "cloudflare.com",
    "facebook.com",
    "meta.com",
    "youtube.com",
    "twitter.com",
    "x.com",
    "linkedin.com",
    "tiktok.com",
    "microsoft.com",
    "apple.com",
    "paypal.com",
    "stripe.com",
    "klarna.com",
    "affirm.com",
    "afterpay.com",
    "shopify.com",
    "mailchimp.com",
    "akismet.com",
    "automattic.com",
    "hubspot.com",
    "cookiebot.com",
    "onetrust.com",
    "hotjar.com",
    "vimeo.com",
    "mapbox.com",
    "instagram.com",
    "pinterest.com",
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Field {
    Email,
    Phone,
    Password,
    Card,
    Review,
    Date,
    Arrival,
    Departure,
    Nights,
    Guests,
}

pub(super) static FIELDS: Lexicon<Field> = Lexicon::new(&[
    (Field::Email, "*mail*|courriel|correo|e-posta|メール"),
    (Field::Phone, "*phone*|tel|telefon*|telefoon*|mobile|celular|電話"),
    (Field::Password, "password*|passwd"),
    (Field::Card, "card number|cardnumber|cvv|cvc|qty|coupon"),
    (Field::Review, "rating*|review*|nickname|author|friend*|recipient*"),
    (Field::Date, "date|dates|datum|*termin|fecha|tarih*|日付|希望日"),
    (
        Field::Arrival,
        "check in|checkin*|arrival*|arrive|anreise*|ankunft|arrivée|llegada|fecha de entrada|arrivo|chegada|aankomst*|przyjazd*|giriş tarihi|チェックイン|宿泊日",
    ),
    (
        Field::Departure,
        "check out|checkout date|departure*|depart|abreise*|salida|partenza|saída|vertrek*|wyjazd*|çıkış tarihi|チェックアウト",
    ),
    (Field::Nights, "nights|nächte|nuits|noches|notti|noites|nachten|noce|gece|泊数"),
    (
        Field::Guests,
        "adult*|guests|rooms|erwachsene|personen|zimmer|huéspedes|ospiti|hóspedes|volwassenen|dorośli|yetişkin|人数",
    ),
]);

pub(super) static REQUEST_PURPOSES: Lexicon = Lexicon::new(&[(
    (),
    "contact*|enquir*|inquir*|quote|estimate|appointment|book|booking|reserv*|schedule|consultation|demo|call back|callback|message|get in touch|proposal|\
    kontakt*|anfrage*|termin*|nachricht|rückruf|devis|rendez-vous|presupuesto|cita|contatt*|preventivo|prenota*|contato|orçamento|agendar|offerte|afspraak|zapytani*|wycen*|wiadomość|iletişim|randevu|teklif|問い合わせ|予約|見積",
)]);

pub(super) static OTHER_PURPOSES: Lexicon = Lexicon::new(&[(
    (),
    "search*|login|log in|sign in|regist*|sign up|signup|subscri*|newsletter*|mailing|comment*|review*|cart|checkout|basket|password|forgot|friend|share|download|job|jobs|career*|\
    suche*|anmelden|abonn*|kommentar*|recherche*|buscar|suscri*|comentar*|iscriviti|nieuwsbrief|zapisz|abone|検索|コメント",
)]);

/// A separate line for bookings is no contradiction of the front desk's number.
pub(crate) static SEPARATE_LINES: Lexicon = Lexicon::new(&[(
    (),
    "reserv*|booking*|toll free|sales|support|emergenc*|whatsapp|buchung*|notdienst|urgence*|urgencia*|prenotazion*|rezerwacj*|rezervasyon*|予約",
)]);
