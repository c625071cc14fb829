//! `service.hours_area`: when and where the business works.

use serde_json::json;

use crate::Role;
use crate::gather::site::Site;
use crate::read::business::{has_address, postal_address, states};
use crate::read::text::opening_hours;
use crate::rules::Verdict;
use crate::rules::shared::{Found, Parts, business_snippet, doubt, in_markup, in_text, main_seller};
use crate::words::LinkTopic;
use crate::words::lists::service::{BEFORE_AREA, SERVICE_AREAS};

pub(crate) fn check(site: &Site) -> Verdict {
    let hours = in_markup(site, |item| {
        states(item, &["openingHours", "openingHoursSpecification", "hoursAvailable"])
    })
    .or_else(|| {
        Some(
            in_text(site, Role::Contact, |_, page| {
                Some(opening_hours(page.prose()).next()?.sentence.text.clone())
            })?
            .worth(3),
        )
    });
    let seat = main_seller(site, |_, item| has_address(item).is_some())
        .and_then(|(visit, item)| Some(Found::new(visit, has_address(item)?)));
    let place =
        seat.or_else(|| in_markup(site, |item| states(item, &["areaServed", "serviceArea"]))).or_else(|| {
            let address = in_text(site, Role::Contact, |_, page| postal_address(page));
            let area = || {
                in_text(site, Role::Contact, |visit, page| {
                    let mut lines = page.prose().sentences().iter().filter(|_| !visit.is(Role::Terms));
                    Some(
                        lines
                            .find(|line| line.has(&SERVICE_AREAS) || line.has_name_after(&BEFORE_AREA))?
                            .text
                            .clone(),
                    )
                })
            };
            Some(address.or_else(area)?.worth(3))
        });
    let parts = Parts::default().with("hours", hours).with("location or area", place);
    let unsure = parts.lacks_any().then(|| doubt(site, &[LinkTopic::Contact])).flatten();
    let more = json!({ "openingHours": "DAYS HH:MM-HH:MM", "areaServed": "TOWN, REGION OR COUNTRY" });
    unsure.unwrap_or_else(|| parts.verdict("Hours and area")).with_snippet(business_snippet(
        site,
        "LocalBusiness",
        more,
    ))
}
