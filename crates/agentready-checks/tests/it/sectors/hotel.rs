use super::*;

const MARKUP: &str = r#"{"@context":"https://schema.org","@type":"Hotel","name":"Heron Quay Hotel Ltd",
    "url":"https://site.example/","logo":"/logo.png","image":"/front.jpg","telephone":"+44 1632 960123",
    "address":{"@type":"PostalAddress","streetAddress":"4 Harbour Road","postalCode":"YO21 1AB"},
    "geo":{"@type":"GeoCoordinates","latitude":54.48,"longitude":-0.61},"checkinTime":"15:00:00","checkoutTime":"11:00:00"}"#;

const ROOM: &str = r#"{"@context":"https://schema.org","@type":["HotelRoom","Product"],"name":"Harbour Double",
    "occupancy":{"@type":"QuantitativeValue","maxValue":2},"bed":"King",
    "amenityFeature":{"@type":"LocationFeatureSpecification","name":"Wi-Fi","value":true},
    "offers":{"@type":"Offer","priceSpecification":{"@type":"UnitPriceSpecification","price":"140","priceCurrency":"GBP","unitCode":"DAY"}}}"#;

const DATE_FORM: &str = "<form action='/availability'><label>Check-in <input type=date name=from></label>
    <label>Check-out <input type=date name=to></label><button>See rooms</button></form>";

fn good() -> Sample {
    let home = format!(
        "{}<h1>Heron Quay Hotel</h1><p>Twelve quiet rooms above the harbour, a short walk from the old town.</p>{DATE_FORM}",
        json_ld(MARKUP)
    );
    Sample::new("en", "Heron Quay Hotel", &home)
        .page("Rooms", "/rooms", &format!("{}<h2>Harbour Double</h2><p>A bright room with a king bed and a view of the boats.</p><p>£140 per night</p>", json_ld(ROOM)))
        .page("Cancellation policy", "/policies", "<p>Cancel free of charge until 48 hours before arrival.</p>
            <p>Check-in is from 3pm and check-out is by 11am.</p><p>Rates include VAT. Dogs are welcome.</p>")
        .page("Contact", "/contact", "<p>4 Harbour Road, Whitby YO21 1AB</p><p>Front desk: 01632 960123, open from early until late.</p>")
        .page("Privacy", "/privacy", PRIVACY)
        .page("Terms", "/terms", "<p>These terms apply to each stay with us, and they are governed by the law of England.</p>")
}

fn poor() -> Sample {
    Sample::new(
        "en",
        "Gull Guest House",
        "<h1>Welcome</h1><p>We are a friendly house by the sea, and we hope that you enjoy your stay.</p>",
    )
    .page(
        "Our rooms",
        "/rooms",
        "<p>All of them were painted last spring, and most of them look out on the garden.</p>",
    )
}

#[test]
fn a_well_described_hotel_passes_every_check() {
    let scanned = good().scan();
    assert_eq!(scanned.sector, Sector::Hotel);
    scanned.expect(&[
        ("hotel.lodging_markup", 1.0, "complete"),
        ("hotel.rooms", 1.0, "complete"),
        ("hotel.rates", 1.0, "rate_stated"),
        ("hotel.cancellation", 1.0, "terms_stated"),
        ("hotel.stay_rules", 1.0, "complete"),
        ("hotel.facts_match", 1.0, "facts_agree"),
        ("hotel.booking", 1.0, "date_form"),
        ("trust.identity", 1.0, "complete"),
        ("trust.contact", 1.0, "contact_readable"),
        ("trust.legal_pages", 1.0, "complete"),
    ]);
    assert_eq!(scanned.result("hotel.facts_match").evidence().len(), 6);
}

#[test]
fn a_hotel_that_states_nothing_fails() {
    let scanned = poor().scan();
    assert_eq!(scanned.sector, Sector::Hotel);
    scanned.expect(&[
        ("hotel.lodging_markup", 0.0, "no_markup"),
        ("hotel.rooms", 0.0, "not_stated"),
        ("hotel.rates", 0.0, "not_stated"),
        ("hotel.cancellation", 0.0, "not_stated"),
        ("hotel.stay_rules", 0.0, "not_stated"),
        ("hotel.facts_match", NV, "nothing_to_compare"),
        ("hotel.booking", 0.0, "no_way_to_book"),
        ("trust.identity", 0.0, "not_stated"),
        ("trust.contact", 0.0, "not_stated"),
        ("trust.legal_pages", 0.0, "incomplete"),
    ]);
}

#[test]
fn markup_that_contradicts_the_pages_loses_its_share() {
    let stale = good()
        .replacing("15:00:00", "14:00:00")
        .replacing("£140", "£155")
        .replacing("+44 1632 960123", "+44 1632 960999");
    stale.scan().expect(&[("hotel.facts_match", 0.5, "facts_differ")]);
}

#[test]
fn a_reservations_line_is_no_contradiction() {
    good().replacing("Front desk: 01632 960123", "Reservations: 0808 157 0192").scan().expect(&[(
        "hotel.facts_match",
        1.0,
        "facts_agree",
    )]);
}

#[test]
fn a_plain_local_business_earns_half() {
    good().replacing(r#""@type":"Hotel""#, r#""@type":"LocalBusiness""#).scan().expect(&[(
        "hotel.lodging_markup",
        0.5,
        "not_lodging_type",
    )]);
}

#[test]
fn what_a_booking_engine_holds_is_not_verifiable() {
    for (label, engine) in [
        ("Rates", "https://hotels.cloudbeds.com/reservation/gull"),
        ("Book now", "https://engine.example/gull"),
    ] {
        poor().link(label, engine).scan().expect(&[
            ("hotel.booking", 1.0, "engine_link"),
            ("hotel.cancellation", NV, "left_to_booking_engine"),
        ]);
    }
    poor().adding_to_home(DATE_FORM).scan().expect(&[("hotel.rates", NV, "needs_dates")]);
}

#[test]
fn a_widget_or_a_phone_number_earns_half() {
    poor().adding_to_home("<button>Book now</button>").scan().expect(&[(
        "hotel.booking",
        0.5,
        "widget_only",
    )]);
    poor().adding_to_home("<p>Call 01632 960123</p>").scan().expect(&[(
        "hotel.booking",
        0.5,
        "contact_only",
    )]);
}

#[test]
fn a_closed_page_eliminates_no_hotel() {
    let closed = poor()
        .link("Booking conditions", "/conditions")
        .link("Book", "/book")
        .file("/conditions", 403, "text/plain", "Forbidden")
        .file("/book", 429, "text/plain", "Slow down");
    closed.scan().expect(&[("hotel.cancellation", NV, "refusal"), ("hotel.booking", NV, "rate_limit")]);
}

#[test]
fn a_german_inn_is_read_from_its_text() {
    let inn = Sample::new("de", "Gasthof Zur Linde", "<h1>Willkommen</h1><p>Wir freuen uns auf Ihren Aufenthalt in unserem Haus am See.</p>")
        .page("Zimmer", "/zimmer", "<h2>Doppelzimmer Seeblick</h2><p>Für 2 Personen, mit Doppelbett, Dusche und WLAN.</p>
            <p>ab 98,00 € pro Nacht zzgl. Kurtaxe</p><p>Parkplatz: 8 € pro Nacht</p><p>Anreise ab 15 Uhr, Abreise bis 10:30 Uhr</p>")
        .page("AGB", "/agb", "<p>Eine Stornierung ist bis sieben Tage vor der Anreise für Sie kostenfrei möglich.</p>")
        .page("Impressum", "/impressum", "<p>Gasthof Zur Linde GmbH<br>Seestraße 12<br>82319 Starnberg</p><p>post (at) linde.example</p>");
    let scanned = inn.scan();
    assert_eq!(scanned.sector, Sector::Hotel);
    scanned.expect(&[
        ("hotel.rooms", 0.75, "text_only"),
        ("hotel.rates", 1.0, "rate_stated"),
        ("hotel.cancellation", 1.0, "terms_stated"),
        ("hotel.stay_rules", 1.0, "complete"),
        ("hotel.booking", 0.5, "contact_only"),
        ("trust.identity", 0.5, "text_only"),
        ("trust.contact", 1.0, "contact_readable"),
    ]);
    let snippet = scanned.result("hotel.lodging_markup").snippet().unwrap();
    assert!(snippet.contains("82319") && snippet.contains("post@linde.example"), "{snippet}");
}

#[test]
fn a_japanese_inn_is_read_from_its_text() {
    let inn = Sample::new("ja", "旅館やまぶき", "<h1>旅館やまぶき</h1><p>山あいの静かな温泉で、ゆっくりとお過ごしください。</p><p>〒３７７－１７１１ 群馬県吾妻郡</p>")
        .page("客室", "/guest", "<h2>和洋室 つばき</h2><p>定員４名。ベッド２台、冷蔵庫とテレビがございます。</p><p>１泊 18,000円（税込）</p>")
        .page("よくあるご質問", "/qa", "<p>チェックインは15:00から、チェックアウトは10:00までです。</p><p>キャンセル料は３日前から30％です。駐車場は無料です。</p>");
    let scanned = inn.scan();
    assert_eq!(scanned.sector, Sector::Hotel);
    scanned.expect(&[
        ("hotel.rooms", 0.75, "text_only"),
        ("hotel.rates", 1.0, "rate_stated"),
        ("hotel.cancellation", 1.0, "terms_stated"),
        ("hotel.stay_rules", 1.0, "complete"),
        ("trust.identity", 0.5, "text_only"),
    ]);
}

#[test]
fn a_language_without_words_fails_only_what_needs_none() {
    let inn = Sample::new(
        "is",
        "Gistiheimilið Lómur",
        "<h1>Velkomin</h1><p>Friðsælt gistiheimili við vatnið, skammt frá miðju þorpsins.</p>",
    );
    inn.scan_as(Sector::Hotel).expect(&[
        ("hotel.lodging_markup", 0.0, "no_markup"),
        ("hotel.rooms", NV, "unknown_language"),
        ("hotel.cancellation", NV, "unknown_language"),
        ("hotel.booking", NV, "unknown_language"),
        ("trust.legal_pages", NV, "unknown_language"),
    ]);
}

#[test]
fn a_page_of_beds_and_guests_shows_rooms_whatever_its_link_says() {
    let loft = "<h2>The Hayloft</h2><p>It sleeps two in a king-size bed, and has a shower and free wifi.</p>";
    let site = Sample::new("en", "Heron", PRIVACY).page("Upstairs", "/upstairs", loft);
    site.scan_as(Sector::Hotel).expect(&[("hotel.rooms", 0.75, "text_only")]);
}

#[test]
fn a_table_under_a_heading_gives_the_cancellation_terms() {
    let table = "<h2>Cancellation</h2><table><tr><td>Up to 30 days<td>10%<tr><td>Later<td>90%</table>";
    let site = Sample::new("en", "Heron", PRIVACY).page("Terms", "/terms", table);
    site.scan_as(Sector::Hotel).expect(&[("hotel.cancellation", 1.0, "terms_stated")]);
}

#[test]
fn a_price_per_person_is_a_rate_only_for_a_night_or_a_room() {
    for (text, credit, reason) in [
        ("Boat trips, £28 per person", 0.0, "not_stated"),
        ("From £60 per person per night", 1.0, "rate_stated"),
    ] {
        let site = Sample::new("en", "Heron", &format!("{PRIVACY}<p>{text}</p>"));
        site.scan_as(Sector::Hotel).expect(&[("hotel.rates", credit, reason)]);
    }
}

#[test]
fn a_small_house_is_a_hotel_and_an_inn_without_beds_is_none() {
    for (text, sector) in
        [("Double en-suite, £95 per night", Sector::Hotel), ("Dinner is £40 per person", Sector::Service)]
    {
        assert_eq!(Sample::new("en", "Heron Inn", &format!("{PRIVACY}<p>{text}</p>")).scan().sector, sector);
    }
}
