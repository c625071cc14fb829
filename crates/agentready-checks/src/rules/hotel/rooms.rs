//! `hotel.rooms`: what each room is like.

use serde_json::json;

use crate::Role;
use crate::gather::site::{Site, Visit};
use crate::read::Page;
use crate::read::business::rooms::{amenities, room_name};
use crate::read::business::states;
use crate::read::markup::Kind;
use crate::read::text::occupancy;
use crate::rules::Verdict;
use crate::rules::shared::{Parts, doubt, given_an_entry, in_markup, in_text, json_ld};
use crate::words::LinkTopic;
use crate::words::lists::lodging::BEDS;

pub(crate) fn check(site: &Site) -> Verdict {
    given_an_entry(site, Role::Room, LinkTopic::Rooms, judge(site))
}

fn judge(site: &Site) -> Verdict {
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
    let name = find(&["name"], |visit, page| room_name(page, visit.is(Role::Room)));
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
