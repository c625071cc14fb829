//! `trust.contact`: a way to reach a person.

use agentready_model::Reason;

use crate::Role;
use crate::gather::site::Site;
use crate::read::business::Provider;
use crate::rules::Verdict;
use crate::rules::shared::{Found, doubt, email, in_text, phone};
use crate::words::LinkTopic;

pub(crate) fn check(site: &Site) -> Verdict {
    let direct: Vec<_> = [phone(site), email(site)].into_iter().flatten().collect();
    if !direct.is_empty() {
        let verdict =
            Verdict::pass(Reason::CONTACT_READABLE, "A phone number or an email address can be read.");
        return direct.iter().fold(verdict, |verdict, found| verdict.seen_on(found.visit, &found.detail));
    }
    let unsure = doubt(site, &[LinkTopic::Contact, LinkTopic::Imprint]);
    // A contact page that is nothing but a form has little text, and that is no reason for doubt.
    let unsure = match (indirect(site), unsure) {
        (Some(verdict), None) => return verdict,
        (Some(verdict), Some(doubt)) if doubt.reason == Reason::NEEDS_SCRIPT => return verdict,
        (_, unsure) => unsure,
    };
    unsure.or_else(|| doubt(site, &[LinkTopic::Faq])).unwrap_or_else(|| {
        Verdict::fail(Reason::NOT_STATED, "No phone number, email address or contact form was found.")
    })
}

fn indirect(site: &Site) -> Option<Verdict> {
    let scrambled = in_text(site, Role::Contact, |_, page| {
        page.contacts().has_scrambled_email.then(|| "an address under email protection".to_owned())
    });
    if let Some(found) = scrambled {
        let verdict = found
            .worth(2)
            .verdict(Reason::EMAIL_NEEDS_SCRIPT, "The email address is scrambled until a script runs.");
        return Some(
            verdict.with_fix("Exempt the contact address from email obfuscation, or add a phone number."),
        );
    }
    let form: Found<'_> = in_text(site, Role::Contact, |visit, page| {
        let embed = || Provider::FormService.embedded_in(page).filter(|_| visit.is(Role::Contact));
        page.request_forms()
            .first()
            .map(|form| form.description.clone())
            .or_else(|| Some(format!("a form from {}", embed()?)))
    })?;
    Some(
        form.worth(2)
            .verdict(Reason::FORM_ONLY, "There is a contact form, but no phone number or email address."),
    )
}
