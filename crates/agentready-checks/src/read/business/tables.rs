//! The hosts of booking and form providers, and the kinds of field that forms have.

use crate::words::Lexicon;
use crate::words::lists::field;

pub(super) const BOOKING_ENGINES: &str = "synxis.com travelclick.com ihotelier.com cloudbeds.com mews.com mews.li
    siteminder.com thebookingbutton.com book-directonline.com direct-book.com littlehotelier.com beds24.com sirvoy.com
    lodgify.com smoobu.com guestybookings.com eviivo.com freetobook.com simplebooking.it verticalbooking.com ericsoft.com
    blastness.com bookassist.com secure-hotel-booking.com d-edge.com availpro.com reservit.com thais-hotel.com amenitiz.io
    dirs21.de viato.net onepagebooking.com cbooking.de mirai.com roiback.com witbooking.com neobookings.com omnibees.com
    guestcentric.net hoteliers.com cubilis.eu profitroom.com upperbooking.com hotres.pl hotelrunner.com reseliva.com
    rezervasyonal.com 489ban.net 489pro.com tripla.ai tripla.jp directin.jp windsurfercrs.com resnexus.com webrez.com
    thinkreservations.com innroad.com guestline.net roomraccoon.com";

/// Any site may link to these for its visitors, so they do not make it a hotel.
pub(super) const MARKETPLACES: &str = "booking.com airbnb.com airbnb.co.uk airbnb.com.au airbnb.com.br airbnb.ca
    airbnb.de airbnb.es airbnb.fr airbnb.it airbnb.nl vrbo.com hostelworld.com jalan.net travel.rakuten.co.jp";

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

pub(super) const FIELDS: Lexicon<Field> = Lexicon::new(&[
    (Field::Email, field::EMAIL),
    (Field::Phone, field::PHONE),
    (Field::Password, field::PASSWORD),
    (Field::Card, field::CARD),
    (Field::Review, field::REVIEW),
    (Field::Date, field::DATE),
    (Field::Arrival, field::ARRIVAL),
    (Field::Departure, field::DEPARTURE),
    (Field::Nights, field::NIGHTS),
    (Field::Guests, field::GUESTS),
]);
