//! `hotel.facts_match`: the markup says what the pages say.

use crate::gather::site::Site;
use crate::read::text::{Clock, StayEnd, room_rates, stay_times};
use crate::rules::Verdict;
use crate::rules::shared::Agreement;

pub(crate) fn check(site: &Site) -> Verdict {
    let mut agreement = Agreement::of(site);
    for (fact, property, end) in
        [("check-in", "checkinTime", StayEnd::CheckIn), ("check-out", "checkoutTime", StayEnd::CheckOut)]
    {
        agreement.compare(
            fact,
            |page| page.markup().items().filter_map(|item| Clock::parse(item.text(property)?)).collect(),
            |page| stay_times(page.prose(), end).into_iter().map(|(time, _)| time).collect(),
            |marked, shown| marked.may_be(*shown),
        );
    }
    agreement.compare_price("rate", room_rates);
    agreement.verdict()
}
