//! `hotel.stay_rules`: arrival, departure, extra charges, and who may come along.

use serde_json::json;

use crate::Role;
use crate::gather::site::Site;
use crate::read::business::states;
use crate::read::text::{Prose, Sentence, StayEnd, stay_times, taxes_or_fees};
use crate::rules::Verdict;
use crate::rules::shared::{Parts, doubt, in_markup, in_text, json_ld, site_name};
use crate::words::LinkTopic::{Cancellation, Faq, Rooms};
use crate::words::lists::lodging::PETS_CHILDREN_PARKING;

pub(crate) fn check(site: &Site) -> Verdict {
    let time = |property, end| {
        in_markup(site, |item| states(item, &[property])).or_else(|| {
            in_text(site, Role::Cancellation, |_, page| {
                Some(stay_times(page.prose(), end).first()?.1.text.clone())
            })
        })
    };
    let said = |read: fn(&Prose) -> Option<&Sentence>| {
        in_text(site, Role::Cancellation, |_, page| Some(read(page.prose())?.text.clone()))
    };
    let parts = Parts::default()
        .with("check-in", time("checkinTime", StayEnd::CheckIn))
        .with("check-out", time("checkoutTime", StayEnd::CheckOut))
        .with(
            "taxes or fees",
            in_markup(site, |item| states(item, &["valueAddedTaxIncluded"])).or_else(|| said(taxes_or_fees)),
        )
        .with(
            "pets, children or parking",
            in_markup(site, |item| states(item, &["petsAllowed"]))
                .or_else(|| said(|prose| prose.find(&PETS_CHILDREN_PARKING))),
        );
    let unsure = parts.lacks_any().then(|| doubt(site, &[Cancellation, Faq, Rooms])).flatten();
    let first_time = |end| {
        let time = site.pages().find_map(|(_, page)| Some(stay_times(page.prose(), end).first()?.0));
        time.map_or_else(|| "HH:MM".to_owned(), |time| time.to_string())
    };
    unsure.unwrap_or_else(|| parts.verdict("Rules of the stay")).with_snippet(json_ld(json!({
        "@type": "Hotel",
        "name": site_name(site),
        "checkinTime": first_time(StayEnd::CheckIn),
        "checkoutTime": first_time(StayEnd::CheckOut),
        "petsAllowed": "TRUE OR FALSE",
    })))
}
