//! Tells a hotel or a service from a store by its first page.

use crate::page::TextCue;
use agentready_model::Sector;

use crate::Observation;
use crate::page::{Purpose, has};
use agentready_words::lists::{code, walk};

/// Doubt means a store, because a shop's contact form must not pass for its checkout.
pub(crate) fn sector_of(page: &Observation) -> Sector {
    let links_to = |cue| {
        page.controls.iter().any(|link| link.is_link() && (link.says(cue) || link.address().ends_with(cue)))
    };
    let offers = |purpose| page.controls.iter().any(|control| control.purpose() == purpose);
    let has_cart = offers(Purpose::Add) || offers(Purpose::Cart) || page.address().is_in_checkout();
    let has_goods = || {
        page.controls.iter().any(|link| {
            (link.card.is_some() && link.title && page.offers(Purpose::Book).is_none())
                || link.address().is_product()
                || link.address().ends_with(TextCue::CatalogueName)
        })
    };
    let takes_bookings =
        offers(Purpose::Book) || page.request_form(false) == Some(crate::StoppedAt::BookingForm);
    let declares = |list| page.types.iter().any(|name| has(list, name));
    let names_a_trade =
        declares(code::TRADE_TYPE) || [&page.title, &page.heading].iter().any(|text| has(walk::TRADE, text));
    let is_service = (names_a_trade
        && (declares(code::TRADE_TYPE) || takes_requests(page) || !has_goods())
        && !page.content().any(|tile| tile.card.is_some() && tile.address().is_product()))
        || (!has_goods()
            && (declares(code::BUSINESS_TYPE) || takes_bookings || links_to(TextCue::ServicesName)));
    let names_lodging =
        || [&page.title, &page.heading].iter().any(|text| has(code::LODGING_TYPE, text)) && !has_goods();
    if declares(code::LODGING_TYPE) || (!has_cart && (links_to(TextCue::RoomsName) || names_lodging())) {
        Sector::Hotel
    } else if !has_cart && is_service {
        Sector::Service
    } else {
        Sector::Store
    }
}

/// Whether the page leads to a way to book or to get in touch.
pub(crate) fn takes_requests(page: &Observation) -> bool {
    let is_named = |control: &crate::Control, cue| control.says(cue) || control.address().ends_with(cue);
    page.controls.iter().any(|control| {
        matches!(control.purpose(), Purpose::Book | Purpose::Contact)
            || (control.is_link()
                && (is_named(control, TextCue::BookingName) || is_named(control, TextCue::ContactName)))
    })
}
