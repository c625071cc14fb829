//! `service.terms`: how an engagement is cancelled, refunded or ended.

use agentready_model::Reason;

use crate::Role;
use crate::gather::site::Site;
use crate::read::business::Provider;
use crate::read::text::Cancellation;
use crate::rules::Verdict;
use crate::rules::shared::{booking_elsewhere, cancellation_terms, doubt, in_text, policy_page};
use crate::words::LinkTopic::{self, Faq, Returns, Terms};
use crate::words::lists::service::ENGAGEMENT_TERMS;

pub(crate) fn check(site: &Site) -> Verdict {
    let (firm, vague) = match cancellation_terms(site) {
        Some((Cancellation::Firm, found)) => (Some(found), None),
        other => (None, other.map(|(_, found)| found)),
    };
    let engagement =
        || in_text(site, Role::Terms, |_, page| Some(page.prose().find(&ENGAGEMENT_TERMS)?.text.clone()));
    if let Some(found) = firm.or_else(engagement) {
        return found.verdict(Reason::TERMS_STATED, "Cancellation, refund or engagement terms are stated.");
    }
    let generic = || {
        let page = policy_page(site, Role::Terms, Terms)
            .or_else(|| policy_page(site, Role::Cancellation, LinkTopic::Cancellation));
        Some(page.or(vague)?.worth(2).verdict(
            Reason::GENERIC_TERMS,
            "There are terms, but no deadline, fee or notice period was read in them.",
        ))
    };
    let on_booking_site = || {
        let scheduler = in_text(site, Role::Booking, |_, page| {
            Provider::Scheduler
                .linked_from(page)
                .or_else(|| Provider::Scheduler.embedded_in(page))
                .map(String::from)
        });
        let found = scheduler.or_else(|| booking_elsewhere(site))?;
        Some(
            Verdict::unverifiable(Reason::LEFT_TO_BOOKING_SITE, "The terms may be on the booking site.")
                .seen_on(found.visit, found.detail),
        )
    };
    doubt(site, &[Terms, LinkTopic::Cancellation, Returns])
        .or_else(generic)
        .or_else(on_booking_site)
        .or_else(|| doubt(site, &[Faq]))
        .unwrap_or_else(|| Verdict::fail(Reason::NOT_STATED, "No terms are stated or linked."))
}
