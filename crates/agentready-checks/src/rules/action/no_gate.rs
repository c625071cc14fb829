//! `action.no_gate`: no login, password, consent or age page replaces the content, and no CAPTCHA guards the key form.

use agentready_model::{Access, Credit, Reason, Sector};

use crate::Role;
use crate::gather::site::{Site, Visit};
use crate::read::access::asks_to_log_in;
use crate::read::key_forms::{Purpose, form_with_captcha};
use crate::rules::{Verdict, mean_over};

pub(crate) fn check(site: &Site) -> Verdict {
    let gates: Vec<_> = site.judged_pages().filter_map(|visit| Some((visit, gate_on(visit)?))).collect();
    if !gates.is_empty() {
        let open = site.judged_pages().filter(|visit| visit.page().is_some() && gate_on(visit).is_none());
        let credit = Credit::mean(gates.iter().map(|_| Credit::ZERO).chain(open.map(|_| Credit::FULL)));
        let verdict = Verdict::graded(
            credit.unwrap_or(Credit::ZERO),
            Access::Gate,
            "A gate stands in place of the content.",
        );
        return gates.into_iter().fold(verdict, |verdict, (visit, gate)| verdict.seen_on(visit, gate));
    }
    let form_pages = site.with_roles(&[Role::Contact, Role::Booking]);
    let guarded =
        site.judged_pages().chain(form_pages).find_map(|visit| Some((visit, guarded_form(site, visit)?)));
    match guarded {
        Some((visit, form)) => Verdict::half(
            Reason::CAPTCHA,
            "A CAPTCHA guards the form that an agent needs.",
        )
        .seen_on(visit, form)
        .with_fix(
            "Replace the CAPTCHA on this form with rate limits or a check that asks nothing of the visitor.",
        ),
        None => mean_over(site, site.judged_pages(), |_, _| {
            Verdict::pass(Reason::OPEN, "No gate stands before the content.")
        }),
    }
}

fn gate_on(visit: &Visit) -> Option<&str> {
    match &visit.content {
        Ok(page) => (!visit.truncated && asks_to_log_in(page))
            .then_some("a login page stands in place of the content"),
        Err(closed) => (closed.reason == Access::Gate).then_some(closed.detail.as_str()),
    }
}

/// Describes the form that an agent needs, if a CAPTCHA guards it: in a store the cart form, elsewhere a request.
fn guarded_form(site: &Site, visit: &Visit) -> Option<String> {
    let is_enquiry = site.sector != Sector::Store || visit.is(Role::Service) || visit.is(Role::Room);
    let wanted = if is_enquiry { Purpose::Request } else { Purpose::AddToCart };
    form_with_captcha(visit.page()?, wanted)
}
