//! `service.facts_match`: the markup says what the pages say.

use std::fmt;

use crate::gather::site::Site;
use crate::read::Page;
use crate::read::text::{Clock, opening_hours, service_prices};
use crate::rules::Verdict;
use crate::rules::shared::Agreement;

/// The times at which a business opens or closes, whatever the day.
struct Times(Vec<Clock>);

impl fmt::Display for Times {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(Clock::to_string).collect::<Vec<_>>().join("/"))
    }
}

impl Times {
    /// Nothing for no times, and for markup's way to say "closed" or "all day".
    fn of(times: impl Iterator<Item = Clock>) -> Option<Self> {
        let mut times: Vec<_> = times.filter(|time| !time.is_midnight()).collect();
        times.sort_unstable();
        times.dedup();
        (!times.is_empty()).then_some(Self(times))
    }

    fn are_all_in(&self, other: &Self) -> bool {
        self.0.iter().all(|time| other.0.iter().any(|own| own.may_be(*time)))
    }
}

pub(crate) fn check(site: &Site) -> Verdict {
    let mut agreement = Agreement::of(site);
    // A footer may give the weekdays only, and a contact page the hours of a helpline too.
    agreement.compare("hours", marked_hours, shown_hours, |marked, shown| {
        marked.are_all_in(shown) || shown.are_all_in(marked)
    });
    agreement.compare_price("price", service_prices);
    agreement.verdict()
}

fn marked_hours(page: &Page) -> Vec<Times> {
    let of_each = page.markup().items().filter_map(|item| {
        let spans = item
            .items("openingHoursSpecification")
            .flat_map(|span| span.texts("opens").chain(span.texts("closes")));
        Times::of(spans.filter_map(Clock::parse).chain(item.texts("openingHours").flat_map(Clock::all_in)))
    });
    of_each.collect()
}

fn shown_hours(page: &Page) -> Vec<Times> {
    Vec::from_iter(Times::of(opening_hours(page.prose()).flat_map(|hours| hours.times)))
}
