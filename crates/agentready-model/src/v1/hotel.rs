//! The checks for hotels.

use super::{OnFailure, Row};
use crate::{Category, CheckId};

pub(super) const ROWS: &[Row] = &[
    Row {
        id: CheckId::HOTEL_LODGING_MARKUP,
        title: "The property carries lodging markup",
        category: Category::ProductData,
        weight: 9,
        on_failure: OnFailure::LosesWeight,
        why: "Travel agents place and compare a property by its markup.",
        rule: "The share of name, address, geo, phone and image on a lodging type. A plain LocalBusiness \
            earns half of that.",
        fix: "Add JSON-LD of type Hotel, or another lodging type, with name, address, geo, telephone and \
            image.",
    },
    Row {
        id: CheckId::HOTEL_ROOMS,
        title: "Rooms are described",
        category: Category::ProductData,
        weight: 7,
        on_failure: OnFailure::LosesWeight,
        why: "An agent matches a party to a room by its occupancy and beds.",
        rule: "The share of room names, occupancy, beds and amenities, each counting 1 in markup and 0.75 in \
            text. A hotel that links room pages of which none opens is eliminated.",
        fix: "Mark up each room as a HotelRoom with name, occupancy, bed and amenityFeature.",
    },
    Row {
        id: CheckId::HOTEL_RATES,
        title: "Rates are stated",
        category: Category::ProductData,
        weight: 6,
        on_failure: OnFailure::LosesWeight,
        why: "Without a rate, a property drops out of any request that has a budget.",
        rule: "Passes with a rate that has a currency and a unit. Earns 0.5 for a bare price or a range. \
            Not verifiable when rates appear only after dates are chosen.",
        fix: "Show a rate for each room with its currency and unit, such as per night.",
    },
    Row {
        id: CheckId::HOTEL_CANCELLATION,
        title: "Cancellation terms are stated",
        category: Category::PoliciesTrust,
        weight: 7,
        on_failure: OnFailure::Eliminates,
        why: "An agent will not book what it cannot tell how to cancel.",
        rule: "Passes with a deadline, a fee or a statement that the rate is non-refundable. Earns 0.5 \
            for vague terms. Not verifiable when the terms are left to the booking engine.",
        fix: "State the free-cancellation deadline and the fee after it on a linked page.",
    },
    Row {
        id: CheckId::HOTEL_STAY_RULES,
        title: "House rules are stated",
        category: Category::PoliciesTrust,
        weight: 5,
        on_failure: OnFailure::LosesWeight,
        why: "Arrival times, extra fees and rules on pets or children decide whether a stay fits.",
        rule: "The share of four things stated: check-in time, check-out time, taxes or fees, and a rule \
            on pets, children or parking.",
        fix: "State check-in and check-out times, taxes and fees, and the rules on pets, children and \
            parking.",
    },
    Row {
        id: CheckId::HOTEL_FACTS_MATCH,
        title: "The property's facts agree",
        category: Category::Consistency,
        weight: 6,
        on_failure: OnFailure::LosesWeight,
        why: "An agent cannot know which of two phone numbers or arrival times is right.",
        rule: "The share of pairs from markup and page that agree: name, phone, postcode or street, check-in \
            and check-out times, and a room's rate.",
        fix: "Render the markup and the page from the same property record.",
    },
    Row {
        id: CheckId::HOTEL_BOOKING,
        title: "An agent can start a booking",
        category: Category::Action,
        weight: 10,
        on_failure: OnFailure::Eliminates,
        why: "An agent that finds no way to ask for dates books elsewhere.",
        rule: "Passes with a labelled date form, a link to a booking engine or a ReserveAction. Earns 0.5 \
            for a script widget, a phone number or an email address alone.",
        fix: "Offer a booking form with labelled date fields, or a plain link to the booking engine.",
    },
];
