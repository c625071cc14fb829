//! `hotel.booking`: a way to start a booking.

use agentready_model::Reason;

use crate::Role;
use crate::gather::evidence::{Purpose, Trail};
use crate::gather::site::Site;
use crate::read::business::{Provider, script_booking_button};
use crate::rules::Verdict;
use crate::rules::shared::{Found, booking_elsewhere, doubt, email, in_markup, in_text, phone};
use crate::words::LinkTopic;

pub(crate) fn check(site: &Site) -> Verdict {
    let offers_booking =
        |trail: &Trail<'_>| trail.interfaces().iter().any(|one| one.is_valid() && one.offers_booking);
    if let Some(profile) = site.probed(Purpose::Interface).find(offers_booking) {
        return Verdict::pass(Reason::BOOKING_PROTOCOL, "The UCP profile declares a booking.")
            .seen(&profile.url, "booking capability");
    }
    let form = in_text(site, Role::Booking, |_, page| {
        page.stay_form().filter(|form| form.is_labelled).map(|form| form.description.clone())
    });
    if let Some(found) = form {
        return found.verdict(Reason::DATE_FORM, "A form with labelled date fields starts a booking.");
    }
    if let Some(found) = engine_link(site) {
        return found.verdict(Reason::ENGINE_LINK, "A link leads to a booking engine.");
    }
    if let Some(found) = in_markup(site, |item| {
        (item.has_type("ReserveAction") && (item.has("target") || item.has("url")))
            .then(|| "ReserveAction".to_owned())
    }) {
        return found.verdict(Reason::RESERVE_ACTION, "The markup says where to book.");
    }
    let unsure = doubt(site, &[LinkTopic::Booking]);
    let widget = widget(site).map(|found| {
        found
            .worth(2)
            .verdict(Reason::WIDGET_ONLY, "Booking needs a script, or date fields that have no labels.")
    });
    let by_hand = || {
        let enquiry = || {
            in_text(site, Role::Contact, |_, page| Some(page.request_forms().first()?.description.clone()))
        };
        let found = phone(site).or_else(|| email(site)).or_else(enquiry)?;
        Some(
            found
                .worth(2)
                .verdict(Reason::CONTACT_ONLY, "A room can be booked only by phone, email or enquiry."),
        )
    };
    match unsure {
        Some(doubt) if doubt.reason != Reason::NEEDS_SCRIPT && widget.is_none() => doubt,
        unsure => widget
            .or(unsure)
            .or_else(by_hand)
            .or_else(|| doubt(site, &[LinkTopic::Contact, LinkTopic::Rooms, LinkTopic::Imprint]))
            .unwrap_or_else(|| {
                Verdict::fail(
                    Reason::NO_WAY_TO_BOOK,
                    "No booking form, booking link, phone number or email address was found.",
                )
            }),
    }
}

/// What shows that rates and their terms are behind a choice of dates.
pub(super) fn needs_dates(site: &Site) -> Option<Found<'_>> {
    engine_link(site).or_else(|| widget(site))
}

fn engine_link(site: &Site) -> Option<Found<'_>> {
    in_text(site, Role::Booking, |_, page| {
        Provider::BookingEngine
            .linked_from(page)
            .or_else(|| Provider::Marketplace.linked_from(page))
            .map(String::from)
    })
    .or_else(|| booking_elsewhere(site))
}

fn widget(site: &Site) -> Option<Found<'_>> {
    in_text(site, Role::Booking, |_, page| {
        let embed = || Provider::BookingEngine.embedded_in(page).map(|url| format!("a widget from {url}"));
        page.stay_form()
            .map(|form| form.description.clone())
            .or_else(embed)
            .or_else(|| script_booking_button(page))
    })
}
