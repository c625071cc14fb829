//! `hotel.cancellation`: what cancelling a stay costs.

use agentready_model::Reason;

use super::booking::needs_dates;
use crate::Role;
use crate::gather::site::Site;
use crate::read::text::Cancellation;
use crate::rules::Verdict;
use crate::rules::shared::{cancellation_terms, doubt, loose_end, policy_page};
use crate::words::LinkTopic::{self, Booking, Faq, Pricing, Rooms, Terms};

const LEFT_TO_ENGINE: &str = "The cancellation terms come with each rate, in the booking engine.";

pub(crate) fn check(site: &Site) -> Verdict {
    let left_to_engine = |found: crate::rules::shared::Found<'_>| {
        Verdict::unverifiable(Reason::LEFT_TO_BOOKING_ENGINE, LEFT_TO_ENGINE)
            .seen_on(found.visit, found.detail)
    };
    let vague = match cancellation_terms(site) {
        Some((Cancellation::Firm, found)) => {
            return found.verdict(Reason::TERMS_STATED, "The cancellation terms give a deadline or a fee.");
        }
        Some((Cancellation::Deferred, found)) => return left_to_engine(found),
        Some((Cancellation::Vague, found)) => Some(found),
        None => policy_page(site, Role::Cancellation, LinkTopic::Cancellation),
    };
    doubt(site, &[LinkTopic::Cancellation, Terms])
        .or_else(|| {
            Some(
                vague?
                    .worth(2)
                    .verdict(Reason::VAGUE, "The policies give no deadline or fee for cancelling."),
            )
        })
        .or_else(|| needs_dates(site).map(left_to_engine))
        .or_else(|| doubt(site, &[Faq, Booking, Rooms, Pricing]))
        .or_else(|| loose_end(site, &[LinkTopic::Cancellation, Terms, Faq]))
        .unwrap_or_else(|| Verdict::fail(Reason::NOT_STATED, "No cancellation terms are stated or linked."))
}
