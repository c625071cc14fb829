//! `service.request_path`: a way to book or to ask.

use agentready_model::Reason;

use crate::Role;
use crate::gather::site::{Site, Visit};
use crate::read::Page;
use crate::read::business::Provider;
use crate::rules::Verdict;
use crate::rules::shared::{
    booking_elsewhere, doubt, email, in_text, links_to, loose_end, phone, policy_page,
};
use crate::words::LinkTopic::{Booking, Contact, Faq, Imprint, SignUp};

pub(crate) fn check(site: &Site) -> Verdict {
    let form = in_text(site, Role::Contact, |_, page| {
        Some(page.request_forms().iter().find(|form| form.is_labelled)?.description.clone())
    });
    if let Some(found) = form {
        return found.verdict(Reason::LABELLED_FORM, "A form with labelled fields takes a request.");
    }
    let scheduler =
        in_text(site, Role::Booking, |_, page| Provider::Scheduler.linked_from(page).map(String::from));
    if let Some(found) = scheduler.or_else(|| booking_elsewhere(site)) {
        return found.verdict(Reason::SCHEDULER_LINK, "A link leads to a scheduler.");
    }
    let unsure = doubt(site, &[Contact, Booking]);
    let embed = in_text(site, Role::Contact, embed).map(|found| {
        found.worth(2).verdict(Reason::EMBED_ONLY, "The form needs a script, or its fields have no labels.")
    });
    let by_hand = || {
        Some(
            phone(site)
                .or_else(|| email(site))?
                .worth(2)
                .verdict(Reason::CONTACT_ONLY, "A request can be made only by phone or email."),
        )
    };
    match unsure {
        Some(doubt) if doubt.reason != Reason::NEEDS_SCRIPT => doubt,
        unsure => embed
            .or_else(by_hand)
            .or(unsure)
            .or_else(|| doubt(site, &[Imprint, Faq]))
            .or_else(|| out_of_sight(site))
            .or_else(|| loose_end(site, &[Contact, Booking]))
            .unwrap_or_else(|| {
                Verdict::fail(
                    Reason::NO_WAY_TO_ASK,
                    "No form, scheduler, phone number or email address was found.",
                )
            }),
    }
}

fn embed(visit: &Visit, page: &Page) -> Option<String> {
    let hosted_form =
        || Provider::FormService.embedded_in(page).or_else(|| Provider::FormService.linked_from(page));
    let own_frame = || page.form_frame().filter(|_| visit.is(Role::Contact));
    let hosted =
        || Provider::Scheduler.embedded_in(page).or_else(hosted_form).or_else(own_frame).map(String::from);
    page.request_forms().first().map(|form| form.description.clone()).or_else(hosted)
}

/// Not verifiable, when customers sign up by themselves or a script may draw the contact page's form.
fn out_of_sight(site: &Site) -> Option<Verdict> {
    if let Some((visit, link)) = links_to(site, SignUp).next() {
        let message = "Customers sign up by themselves, which a scan does not try.";
        return Some(Verdict::unverifiable(Reason::SELF_SERVICE, message).seen_on(visit, link.describe()));
    }
    let found =
        policy_page(site, Role::Contact, Contact).or_else(|| policy_page(site, Role::Booking, Booking))?;
    found.visit.page().filter(|page| page.loads_script())?;
    let message = "The contact page has no form in its HTML, but a script may add one.";
    Some(Verdict::unverifiable(Reason::NEEDS_SCRIPT, message).seen_on(found.visit, found.detail))
}
