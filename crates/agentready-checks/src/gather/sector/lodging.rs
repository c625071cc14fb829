//! Signs of a place to stay.

use super::Sign;
use crate::read::Page;
use crate::read::business::Provider;
use crate::read::business::rooms::describes_beds;
use crate::read::business::sellers;
use crate::read::markup::Kind;
use crate::read::text::{StayEnd, room_rates, stay_times};
use crate::words::lists::lodging::{LODGINGS, ROOM_KINDS, STAYS};
use crate::words::{Folded, LinkTopic};

pub(super) const TAKES_BOOKINGS: &[Sign] = &[
    Sign { points: 4, name: "lodging markup", is_on: has_lodging_markup },
    Sign { points: 2, name: "a booking engine", is_on: has_engine },
    Sign { points: 2, name: "a form for the dates of a stay", is_on: |page| page.stay_form().is_some() },
    Sign { points: 2, name: "check-in and check-out times", is_on: has_stay_times },
    Sign { points: 1, name: "nightly rates", is_on: has_nightly_rates },
];

pub(super) const SPEAKS_OF_STAYS: &[Sign] = &[
    Sign { points: 1, name: "a kind of lodging in the title", is_on: is_titled_as_lodging },
    Sign {
        points: 1,
        name: "a link to rooms",
        is_on: |page| page.links_about(LinkTopic::Rooms).next().is_some(),
    },
    Sign {
        points: 1,
        name: "a link to book beside it",
        is_on: |page| {
            is_titled_as_lodging(page)
                && [LinkTopic::Rooms, LinkTopic::Booking]
                    .iter()
                    .all(|&topic| page.links_about(topic).next().is_some())
        },
    },
    Sign { points: 1, name: "kinds of guest room", is_on: |page| page.prose().find(&ROOM_KINDS).is_some() },
    Sign { points: 1, name: "beds and how many they sleep", is_on: describes_beds },
    Sign {
        points: 1,
        name: "a price for a night",
        is_on: |page| !has_nightly_rates(page) && prices_a_stay(page),
    },
    Sign { points: 1, name: "an invitation to stay", is_on: |page| page.prose().find(&STAYS).is_some() },
];

fn has_lodging_markup(page: &Page) -> bool {
    sellers(page).any(|seller| seller.is(Kind::Lodging))
        || page.markup().of_kind(Kind::Accommodation).any(|room| room.has_type("HotelRoom"))
}

fn has_engine(page: &Page) -> bool {
    Provider::BookingEngine.linked_from(page).or_else(|| Provider::BookingEngine.embedded_in(page)).is_some()
}

fn has_stay_times(page: &Page) -> bool {
    [StayEnd::CheckIn, StayEnd::CheckOut].into_iter().all(|end| !stay_times(page.prose(), end).is_empty())
}

/// True when the page has a price per night and a link to book. Without the link it may sell night lights.
fn has_nightly_rates(page: &Page) -> bool {
    page.links_about(LinkTopic::Booking).next().is_some() && prices_a_stay(page)
}

pub(super) fn prices_a_stay(page: &Page) -> bool {
    room_rates(page.prose()).iter().any(|rate| rate.has_unit && rate.is_for_stay)
}

pub(super) fn is_titled_as_lodging(page: &Page) -> bool {
    let mut titles = page.title().into_iter().chain(page.h1s().map(|heading| heading.text()));
    titles.any(|title| LODGINGS.is_in(&Folded::new(title)))
}
