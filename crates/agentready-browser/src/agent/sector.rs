//! Tells a hotel or a service from a store by its first page.

use agentready_model::Sector;
use agentready_words::TextCue;

use crate::Observation;
use crate::page::Purpose;

const LODGING_TYPES: &[&str] = &[
    "hotel",
    "lodgingbusiness",
    "motel",
    "hostel",
    "resort",
    "bedandbreakfast",
    "vacationrental",
    "hotelroom",
];
const SERVICE_TYPES: &[&str] =
    &["localbusiness", "service", "professionalservice", "legalservice", "dentist"];

/// Doubt means a store, because a shop's contact form must not pass for its checkout.
pub(crate) fn sector_of(page: &Observation) -> Sector {
    let links_to = |cue| {
        page.controls.iter().any(|link| link.is_link() && (link.says(cue) || link.address().ends_with(cue)))
    };
    let offers = |purpose| page.controls.iter().any(|control| control.purpose() == purpose);
    let has_cart = offers(Purpose::Add) || offers(Purpose::Cart) || page.address().is_in_checkout();
    let has_goods = || {
        page.controls
            .iter()
            .any(|link| link.address().is_product() || link.address().ends_with(TextCue::CatalogueName))
    };
    let takes_bookings =
        offers(Purpose::Book) || page.request_form(false) == Some(crate::StoppedAt::BookingForm);
    if page.has_type(LODGING_TYPES) || (!has_cart && links_to(TextCue::RoomsName)) {
        Sector::Hotel
    } else if !has_cart
        && !has_goods()
        && (page.has_type(SERVICE_TYPES) || takes_bookings || links_to(TextCue::ServicesName))
    {
        Sector::Service
    } else {
        Sector::Store
    }
}
