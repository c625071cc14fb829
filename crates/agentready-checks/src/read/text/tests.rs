use proptest::prelude::*;

use super::*;

fn prose(text: &str) -> Prose {
    Prose::new(text.lines())
}

#[test]
fn phones_are_read_and_other_numbers_are_not() {
    for (text, phone) in [
        ("Call us on 020 7946 0123.", "020 7946 0123"),
        ("(415) 555-0134", "(415) 555-0134"),
        ("Tel.: 030 / 1234567, Fax: 030 / 7654321", "030 / 1234567"),
        ("Telefon\n612 34 56 78", "612 34 56 78"),
        ("0 (212) 555 12 34", "0 (212) 555 12 34"),
        ("☎ 612 345 678", "612 345 678"),
        ("+33 1 23 45 67 89", "+33 1 23 45 67 89"),
        ("電話：０３－１２３４－５６７８", "03-1234-5678"),
    ] {
        let written: Vec<_> = phones(&prose(text)).into_iter().map(|phone| phone.written).collect();
        assert_eq!(written, [phone], "{text}");
    }
    for text in [
        "1 299 000 €",
        "01.02.2024 10",
        "EAN 0123456 78901",
        "© 2004-2024",
        "VAT 123 456 7890",
        "09.00-17.00",
        "02/12/15 - 03/12/15",
        "(2019/2022/2023)",
    ] {
        assert_eq!(phones(&prose(text)), [], "{text}");
    }
}

#[test]
fn spellings_of_one_phone_number_agree() {
    let phone = |text| Phone::parse(text).expect("a phone");
    assert!(phone("+49 (0)30 123 45 67").is_same_line(&phone("030/1234567")));
    assert!(!phone("030 1234567").is_same_line(&phone("030 1234568")));
}

#[test]
fn emails_are_read_when_spelled_out() {
    for text in [
        "Write to Info@shop.test.",
        "info [at] shop [dot] test",
        "info(at)shop.test",
        "Find us at info at shop dot test",
    ] {
        assert_eq!(emails(&prose(text)).collect::<Vec<_>>(), ["info@shop.test"], "{text}");
    }
    for text in ["logo@2x.png", "Follow @shop.test", "Look at shop.test (new)", "3 @ 4.50"] {
        assert_eq!(emails(&prose(text)).count(), 0, "{text}");
    }
}

#[test]
fn addresses_give_their_postcode() {
    for (text, postcode) in [
        ("1200 Market Street, Suite 4\nDenver, CO 80202-1234", "80202"),
        ("4 Quay Side, Whitby YO21 1AB", "YO211AB"),
        ("Seestraße 12\n82319 Starnberg", "82319"),
        ("Am Anger 7\n86150 Augsburg", "86150"),
        ("Orchard Farm, Hereford HR2 6QH. Tel. (01432) 840 517", "HR26QH"),
        ("Limmatquai 8, 8001 Zürich", "8001"),
        ("12 rue des Lilas, 75011 Paris", "75011"),
        ("Kerkstraat 8, 1017 GL Amsterdam", "1017GL"),
        ("ul. Długa 5, 31-147 Kraków", "31147"),
        ("Rua Augusta 20, 1100-053 Lisboa", "1100053"),
        ("〒604-8001 京都市中京区", "6048001"),
    ] {
        let found: Vec<_> =
            addresses(&prose(text)).filter_map(|address| Some(postcode_key(&address.postcode?))).collect();
        assert_eq!(found, [postcode], "{text}");
    }
    for text in [
        "Over 25000 Happy customers",
        "© 2024 Main Street Books",
        "The best way to 10000 Followers",
        "3 TB Drive - 7200 RPM",
        "Laptop I5 8GB",
        "The 3060 graphics unit has a 1665 MHz clock",
    ] {
        assert_eq!(addresses(&prose(text)).count(), 0, "{text}");
    }
}

#[test]
fn a_legal_id_needs_its_number() {
    assert!(legal_id(&prose("USt-IdNr.: DE123456789")).is_some());
    assert!(legal_id(&prose("Company number\n01234567")).is_some());
    assert!(legal_id(&prose("Enter your VAT number at checkout")).is_none());
}

#[test]
fn shipping_is_read_in_ten_languages() {
    for text in [
        "Delivery in the UK costs £3.95 and takes 2–3 working days.",
        "Der Versand innerhalb Deutschlands kostet 4,90 € und dauert 2-3 Werktage.",
        "Livraison en France métropolitaine : 5,90 €, sous 48h.",
        "Envío a España peninsular por 4,95 € en 3 días laborables.",
        "Spedizione in Italia a 6 € in 2 giorni lavorativi.",
        "Entrega em Portugal por 3,50 € em 2 dias úteis.",
        "Verzending in Nederland kost € 4,95 en duurt twee werkdagen.",
        "Dostawa na terenie Polski: 15 zł, 2 dni robocze.",
        "Türkiye içi kargo 49 TL, 3 iş günü içinde teslim.",
        "送料は全国一律550円、3営業日以内に発送します。",
        "Shipping\nMethod\nZone\nCost\nTime\nStandard\nEurope\n€9\n3 to 5 days",
    ] {
        for fact in [ShippingFact::Cost, ShippingFact::Time, ShippingFact::Destination] {
            assert!(shipping_fact(&prose(text), fact, Setting::Policy).is_some(), "{fact:?} in {text}");
        }
    }
}

#[test]
fn a_products_price_and_a_return_window_are_no_shipping_facts() {
    let page = prose("49,00 € zzgl. Versand\nShipping\n$49\nReturn within 30 days of delivery.");
    assert!(shipping_fact(&page, ShippingFact::Cost, Setting::Elsewhere).is_none());
    assert!(shipping_fact(&page, ShippingFact::Time, Setting::Elsewhere).is_none());
    let policy = prose("Shipping\nWe pack with care.\nReturns\nYou have 30 days.\nA label costs $4.");
    assert!(shipping_fact(&policy, ShippingFact::Cost, Setting::Policy).is_none());
    assert!(shipping_fact(&policy, ShippingFact::Time, Setting::Policy).is_none());
}

#[test]
fn return_windows_are_read_in_ten_languages() {
    use ReturnTerms::{Days, NoReturns};
    for (text, terms) in [
        ("Refunds take 10 business days. You may return goods within thirty (30) days.", Some(Days(30))),
        ("Sie haben das Recht, binnen vierzehn Tagen diesen Vertrag zu widerrufen.", Some(Days(14))),
        ("Vous disposez de 14 jours pour retourner un article.", Some(Days(14))),
        ("Devoluciones\nTienes 60 días naturales.", Some(Days(60))),
        ("Reso gratuito entro 30 giorni", Some(Days(30))),
        ("Trocas e devoluções em até 7 dias", Some(Days(7))),
        ("Je hebt 2 weken bedenktijd", Some(Days(14))),
        ("100 dni na zwrot", Some(Days(100))),
        ("14 gün içinde İADE edebilirsiniz", Some(Days(14))),
        ("商品到着後８日以内に限り返品を承ります。", Some(Days(8))),
        ("Twenty-eight days to return", Some(Days(28))),
        ("on dört gün içinde iade", Some(Days(14))),
        ("Die Widerrufsfrist beträgt einen Monat.", Some(Days(30))),
        ("All sales are final.", Some(NoReturns)),
        ("No returns on sale items.", None),
        ("Returns\n12 month warranty", None),
        ("Returns\nStandard delivery within 14 days\n0% interest for 4 months", None),
    ] {
        assert_eq!(return_terms(&prose(text)).first().map(|found| found.0), terms, "{text}");
    }
}

#[test]
fn cancellation_terms_are_graded() {
    use Cancellation::{Deferred, Firm, Vague};
    for (text, terms) in [
        ("Cancel free of charge up to 48 hours before arrival.", Some(Firm)),
        ("Stornierung\nBis 7 Tage vor Anreise kostenfrei.", Some(Firm)),
        ("Tarif non remboursable", Some(Firm)),
        ("キャンセル料：当日100%", Some(Firm)),
        ("Cancellation policies vary by rate.", Some(Deferred)),
        ("Flexible cancellation", Some(Vague)),
        ("You can cancel the newsletter at any time within 2 days.", None),
        ("Cancellation policy\nRooms from $90", None),
        ("Cancel", None),
    ] {
        assert_eq!(cancellation(&prose(text)).map(|found| found.0), terms, "{text}");
    }
}

#[test]
fn stay_times_belong_to_their_labels() {
    let times =
        |text, end| stay_times(&prose(text), end).iter().map(|time| time.0.to_string()).collect::<Vec<_>>();
    for text in [
        "Check-in from 3 p.m., check-out by 11am",
        "Anreise ab 15 Uhr, Abreise bis 11.00 Uhr",
        "Arrivée\n15h00\nDépart\n11h",
        "Check-in\nCheck-out\n15:00\n11:00",
        "Check-in and check-out\nCheck-in\n15:00\nCheck-out\n11:00",
        "Doba hotelowa trwa od 15:00 do 11:00",
        "Check-in and check-out are at 15:00 and 11:00.",
        "チェックイン 午後3時／チェックアウト 11時",
    ] {
        assert_eq!(times(text, StayEnd::CheckIn), ["15:00"], "{text}");
        assert_eq!(times(text, StayEnd::CheckOut), ["11:00"], "{text}");
    }
    assert!(times("Check-in\n12.05.2026\nCheck-out\n2 adults", StayEnd::CheckIn).is_empty());
    assert_eq!(Clock::parse("2026-01-01T14:30:00+01:00"), Clock::parse("2:30 PM"));
}

#[test]
fn opening_hours_need_days_or_a_label() {
    for text in [
        "Mon–Fri 9am–5pm",
        "Öffnungszeiten\n9–17 Uhr",
        "Du lundi au vendredi de 9h à 18h30",
        "平日 9:00〜18:00",
        "Mon - Fri 9 - 5",
        "Monday\n09:00\n17:00",
        "By appointment",
    ] {
        assert_eq!(opening_hours(&prose(text)).count(), 1, "{text}");
    }
    for text in ["Posted on Monday at 10:30", "From 12.50 to 14.50", "Monday deal: $10.00 - $12.00"] {
        assert_eq!(opening_hours(&prose(text)).count(), 0, "{text}");
    }
}

#[test]
fn room_rates_leave_out_extras() {
    let page = prose(
        "Double room from €120 per night, breakfast included.\nParking is €15 per night.\nDogs\n€10 per night",
    );
    let rates: Vec<_> =
        room_rates(&page).iter().map(|rate| (rate.amount.to_string(), rate.has_unit)).collect();
    assert_eq!(rates, [("120".to_owned(), true)]);
    assert!(occupancy(&prose("Sleeps four")).is_some() && occupancy(&prose("für 2 Personen")).is_some());
    assert!(occupancy(&prose("Our guests love it")).is_none());
}

#[test]
fn service_prices_leave_out_business_figures() {
    let page = prose("$2M+ managed\nWe saved clients $4,000.\nBoiler service: £85\nAudits €500–900");
    let prices: Vec<_> =
        service_prices(&page).iter().map(|price| (price.amount.to_string(), price.is_range)).collect();
    assert_eq!(prices, [("85".to_owned(), false), ("500".to_owned(), true)]);
}

proptest! {
    #![proptest_config(testkit::seeded(200))]

    #[test]
    fn no_text_makes_a_reader_panic(
        text in "([0-9]{1,5}|[ .,:/()+@€〒時月İß–\n-]|check-in |return |days |tel | at | dot |Straße|night |\\PC){0,40}"
    ) {
        let page = prose(&text);
        let _ = (phones(&page), emails(&page).count(), addresses(&page).count(), legal_id(&page));
        let _ = (lone_phones(&page).count(), likely_address(&page));
        let _ = (return_terms(&page), cancellation(&page), opening_hours(&page).count(), occupancy(&page));
        let _ = (room_rates(&page), service_prices(&page), stay_times(&page, StayEnd::CheckIn), Clock::parse(&text));
        let kept: String = page.sentences().iter().map(|sentence| sentence.text.as_str()).collect();
        let digits = |text: &str| text.matches(|c: char| c.is_ascii_digit()).count();
        prop_assert_eq!(digits(&kept), digits(&text));
    }
}

#[test]
fn only_a_plain_charge_and_a_single_period_fill_a_snippet() {
    let charge = |text| sole_charge(&Prose::new([text])).map(|charge| charge.amount.to_string());
    assert_eq!(charge("Delivery costs £3.95 and takes 2-4 working days").as_deref(), Some("3.95"));
    assert_eq!(charge("Free shipping on orders over £50"), None);
    assert_eq!(charge("Shipping is £3, or £8 by express"), None);

    let days = |text| sole_days(&Prose::new([text]));
    assert_eq!(days("Delivery takes 2-4 working days"), Some(4));
    assert_eq!(days("Delivery takes 2 days, or 2 weeks abroad"), None);
}

#[test]
fn a_figure_is_a_shipping_fact_only_when_its_sentence_says_so() {
    use ShippingFact::{Cost, Destination, Time};
    for (text, fact, is_stated) in [
        ("If you miss the delivery, you have two days to collect your parcel.", Time, false),
        ("If a jar is broken, write to us within 48 hours of delivery.", Time, false),
        ("Transportschäden melden Sie bitte binnen 3 Tagen nach Lieferung.", Time, false),
        ("Free shipping and 30-day trials", Time, false),
        ("Orders ship in 2 days and you will then get a tracking number by email.", Time, true),
        ("Delivery takes 2-3 days, or contact us for something faster.", Time, true),
        ("Every shipment is insured up to £100.", Cost, false),
        ("Our founder started the firm in a shed with a loan of £500 from her aunt.", Cost, false),
        ("Insured delivery is £6.", Cost, true),
        ("We never charge for postage.", Cost, true),
        ("All parcels are sent with Canada Post.", Destination, false),
        ("We do not ship to Australia or New Zealand.", Destination, false),
        ("Everything ships from Germany.", Destination, false),
        ("We ship within Canada by Canada Post.", Destination, true),
        ("Everything ships from Germany to all of Europe.", Destination, true),
    ] {
        assert_eq!(shipping_fact(&prose(text), fact, Setting::Policy).is_some(), is_stated, "{text}");
    }
}

#[test]
fn complaints_and_exceptions_do_not_set_the_return_terms() {
    use ReturnTerms::{Days, NoReturns};
    for (text, terms) in [
        ("Retours\nSi la théière est abîmée, vous avez 6 jours pour nous le signaler.", None),
        ("Damaged goods must be returned within 7 days.", None),
        ("We will refund you within 14 days.", None),
        ("This item is final sale and non-returnable.", None),
        ("Return it within 30 days, even if the box is damaged.", Some(Days(30))),
        ("Goods must be unused, not damaged, and returned within 30 days.", Some(Days(30))),
        ("Returns\nLet us know within 14 days if you wish to cancel.", Some(Days(14))),
        ("An uncollected parcel is returned to sender after 10 days.", None),
        ("We cannot accept returns after 21 days.", Some(Days(21))),
        ("Every order is blended for you, so it cannot be returned.", Some(NoReturns)),
        (
            "We do not accept returns.\nIn the European Union you may return goods within 14 days.",
            Some(NoReturns),
        ),
    ] {
        assert_eq!(return_terms(&prose(text)).first().map(|found| found.0), terms, "{text}");
    }
}

#[test]
fn dates_codes_and_specifications_are_no_contact_details() {
    for text in [
        "Call for price\n01/25/2027",
        "Phone hours 0900-1730",
        "Product number: 030-39196067",
        "Call 2027-01-25",
    ] {
        assert_eq!(phones(&prose(text)), [], "{text}");
    }
    assert_eq!(addresses(&prose("Plays MP3, M4A, 3GA, AAC")).count(), 0);
    assert!(room_rates(&prose("If you smoke in the room, there will be a $150 smoking fee.")).is_empty());
}

#[test]
fn a_phone_number_is_known_by_an_initial_and_a_company_number_is_none() {
    for (text, count) in [
        ("T: 612 34 56 78", 1),
        ("8 800 555-35-36", 1),
        ("Registered in Scotland 0123 456 789", 0),
        ("Phone: (123) 456-7890", 0),
    ] {
        assert_eq!(phones(&prose(text)).len(), count, "{text}");
    }
}

#[test]
fn a_grouped_number_alone_among_contact_details_is_a_phone() {
    for (text, count) in [
        ("612 345 678", 1),
        ("22 33 44 55 (weekdays)", 1),
        ("Fax\n612 345 678", 0),
        ("09.00 - 17.30", 0),
        ("192.168.10.24", 0),
        ("12 345 678 €", 0),
        ("612 345 678 parcels sent", 0),
    ] {
        assert_eq!(lone_phones(&prose(text)).count(), count, "{text}");
    }
}

#[test]
fn an_address_among_contact_details_needs_a_street_or_a_postcode() {
    for (text, is_address) in [
        ("14 Harbour Road, Kinsale", true),
        ("Brenna Studio\n6003 Luzern", true),
        ("The Old Forge, Mill Lane, Ashwell, Herts", true),
        ("12 Bree St\nCape Town", true),
        ("Moda Cad. No:12 Kadıköy/İstanbul", true),
        ("1/2 Inch Square Foil Drums", false),
        ("Over 2000 Happy Customers", false),
        ("© 2024 Main Street Books, Inc.", false),
        ("There are 3 good ways to drive here, all of them slow", false),
    ] {
        assert_eq!(likely_address(&prose(text)).is_some(), is_address, "{text}");
    }
}

#[test]
fn estimates_and_the_shops_own_working_days_are_no_return_window() {
    for (text, days) in [
        ("You may return goods within 10 working days.", Some(10)),
        ("Once we receive your return, it takes 10 working days.", None),
        ("Send it back for a full refund within 28 days of delivery.", Some(28)),
        ("It has a 12 month guarantee, and we will repair or exchange it.", None),
        ("Returns reach us in 5-10 days.", None),
        ("Exchanges arrive in 7 to 14 days.", None),
        ("Since 2019 - 30 days to return", Some(30)),
    ] {
        let found = return_terms(&prose(text)).first().map(|found| found.0);
        assert_eq!(found, days.map(ReturnTerms::Days), "{text}");
    }
}

#[test]
fn free_shipping_that_is_denied_is_no_cost() {
    let states_cost = |text| shipping_fact(&prose(text), ShippingFact::Cost, Setting::Policy).is_some();
    assert!(states_cost("We offer free shipping.") && !states_cost("We do not offer free shipping."));
}

#[test]
fn a_note_gives_every_rate_of_a_page_its_unit() {
    let units = |text| room_rates(&prose(text)).iter().map(|rate| rate.has_unit).collect::<Vec<_>>();
    assert_eq!(units("Double room\n£120 B&B"), [false]);
    assert_eq!(units("Room\nPer night\nDouble\n£120"), [true]);
    assert_eq!(units("All prices are per night.\nOur house\nBy the sea\nDouble room\n£120 B&B"), [true]);
}

#[test]
fn a_shipping_policy_is_read_without_set_phrases() {
    use ShippingFact::{Cost, Destination, Time};
    for (text, fact, is_stated) in [
        ("Standard\nFree\n3-5 days", Cost, true),
        ("Free metro delivery for all our customers.", Cost, true),
        ("La spedizione in Italia è sempre gratuita.", Cost, true),
        ("All our parcels are plastic-free.", Cost, false),
        ("Feel free to ask about delivery.", Cost, false),
        ("Shipping is not free.", Cost, false),
        ("You will receive your order within 3 days.", Time, true),
        ("They leave us every Friday, and most of them are with you in 2-4 days.", Time, true),
        ("Please allow 24 hours for tracking to update.", Time, false),
        ("We only ship to the Faroe Islands.", Destination, true),
        ("We deliver to PO Boxes too.", Destination, false),
        ("We deliver to homes on Fridays.", Destination, false),
        ("We can't ship to Canada, Mexico or Europe.", Destination, false),
        ("We do not ship to Canada, but we deliver anywhere in Mexico.", Destination, true),
    ] {
        assert_eq!(shipping_fact(&prose(text), fact, Setting::Policy).is_some(), is_stated, "{text}");
    }
}

#[test]
fn a_range_in_words_and_a_captioned_figure_are_no_fixed_price() {
    let page = prose(
        "Most pay between $300 and $600, or $70 an hour.\n$1,200,000\nTruck accident settlement\n$90\nSave 10%",
    );
    let ranges: Vec<_> = service_prices(&page).iter().map(|price| price.is_range).collect();
    assert_eq!(ranges, [true, true, false, false]);
}

#[test]
fn a_tax_is_stated_with_its_rate_or_beside_the_prices() {
    for (text, is_stated) in
        [("We add 15% GST.", true), ("Our rates are without VAT.", true), ("VAT 123 456", false)]
    {
        assert_eq!(taxes_or_fees(&prose(text)).is_some(), is_stated, "{text}");
    }
}
