//! `hotel.rooms`: what each room is like.

use serde_json::json;

use crate::Role;
use crate::gather::site::{Site, Visit};
use crate::read::Page;
use crate::read::markup::Kind;
use crate::read::text::occupancy;
use crate::rules::Verdict;
use crate::rules::shared::{Parts, doubt, in_markup, in_text, json_ld, states};
use crate::words::lists::amenity;
use crate::words::lists::lodging::{BEDS, INVITATIONS, LODGINGS, ROOM_KINDS, ROOMS};
use crate::words::{Folded, Lexicon, LinkTopic, LinkTopics};

const MAX_NAME_WORDS: usize = 7;

pub(crate) fn check(site: &Site) -> Verdict {
    let find = |properties: &[&str], read: fn(&Visit, &Page) -> Option<String>| {
        let marked = in_markup(site, |item| {
            let is_room = item.is(Kind::Accommodation) && !item.has_type("MeetingRoom");
            states(item, properties).filter(|_| is_room || item.has_type("VacationRental"))
        });
        let shows_rooms = |visit: &Visit| {
            [Role::Room, Role::Home, Role::Pricing, Role::Booking].iter().any(|&role| visit.is(role))
        };
        marked.or_else(|| {
            Some(
                in_text(site, Role::Room, |visit, page| shows_rooms(visit).then(|| read(visit, page))?)?
                    .worth(3),
            )
        })
    };
    let name = find(&["name"], room_name);
    let snippet = json_ld(json!({
        "@type": "HotelRoom",
        "name": name.as_ref().filter(|found| found.quarters < 4).map_or("ROOM NAME", |found| &found.detail),
        "occupancy": { "@type": "QuantitativeValue", "maxValue": "MOST GUESTS" },
        "bed": { "@type": "BedDetails", "numberOfBeds": "NUMBER OF BEDS", "typeOfBed": "KIND OF BED" },
        "amenityFeature": [{ "@type": "LocationFeatureSpecification", "name": "AMENITY", "value": true }],
    }));
    let parts = Parts::default()
        .with("names", name)
        .with("occupancy", find(&["occupancy"], |_, page| Some(occupancy(page.prose())?.text.clone())))
        .with("beds", find(&["bed"], |_, page| Some(page.prose().find(&BEDS)?.text.clone())))
        .with("amenities", find(&["amenityFeature"], |_, page| amenities(page)));
    let unsure = parts.lacks_any().then(|| doubt(site, &[LinkTopic::Rooms])).flatten();
    unsure.unwrap_or_else(|| parts.verdict("Rooms")).with_snippet(snippet)
}

fn room_name(visit: &Visit, page: &Page) -> Option<String> {
    let headings = page.elements().filter(|element| {
        matches!(element.tag(), "h1" | "h2" | "h3" | "h4" | "h5") && element.region().is_content()
    });
    let names: Vec<_> =
        headings.map(|heading| heading.full_text().trim()).filter(|name| is_name(name)).collect();
    let with_room_word = || {
        names.iter().copied().find(|name| {
            let name = Folded::new(name);
            ROOMS.is_in(&name) && !LODGINGS.is_in(&name)
        })
    };
    let as_label = || page.own_lines().find(|line| is_name(line) && ROOM_KINDS.is_in(&Folded::new(line)));
    // "The Loft" is a room's name on a room's page, and so is the name of a house that is let whole.
    let is_one_unit = visit.is(Role::Room) || page.links_about(LinkTopic::Rooms).next().is_none();
    let as_heading = || names.first().copied().filter(|_| is_one_unit && occupancy(page.prose()).is_some());
    as_label().or_else(with_room_word).or_else(as_heading).map(str::to_owned)
}

/// "Our rooms" and "Book a room" are labels of pages, and name no room.
fn is_name(text: &str) -> bool {
    let folded = Folded::new(text);
    (1..=MAX_NAME_WORDS).contains(&folded.word_count())
        && !INVITATIONS.is_in(&folded)
        && LinkTopics::of_text(text).is_empty()
}

/// One meaning for each amenity, so that they can be counted.
const AMENITIES: Lexicon<&str> = Lexicon::new(&[
    ("Wi-Fi", amenity::WIFI),
    ("air conditioning", amenity::AIR_CONDITIONING),
    ("television", amenity::TELEVISION),
    ("bathroom", amenity::BATHROOM),
    ("minibar", amenity::MINIBAR),
    ("kitchen", amenity::KITCHEN),
    ("balcony", amenity::BALCONY),
    ("hair dryer", amenity::HAIR_DRYER),
]);

fn amenities(page: &Page) -> Option<String> {
    let hits = page.prose().sentences().iter().flat_map(|sentence| AMENITIES.hits(&sentence.folded));
    let names: std::collections::BTreeSet<_> = hits.map(|hit| hit.meaning).collect();
    (names.len() >= 2).then(|| Vec::from_iter(names).join(", "))
}
