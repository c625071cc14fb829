//! `action.named_controls`: the controls of the key forms have names that an agent can read.

use agentready_model::Reason;

use crate::Role;
use crate::gather::site::{Site, Visit};
use crate::read::Page;
use crate::read::key_forms::{ControlNames, Unnamed};
use crate::rules::{Verdict, mean_over, share};

const FORM_PAGES: [Role; 4] = [Role::Cart, Role::Checkout, Role::Contact, Role::Booking];
const MAX_EXAMPLES: usize = 4;

pub(crate) fn check(site: &Site) -> Verdict {
    let others = site
        .with_roles(&FORM_PAGES)
        .filter(|&visit| !site.judged_pages().any(|own| std::ptr::eq(own, visit)));
    mean_over(site, site.judged_pages().chain(others), judge)
}

fn judge(visit: &Visit, page: &Page) -> Verdict {
    let ControlNames { all, unnamed } = ControlNames::read(page);
    let named = all - unnamed.len();
    let message = format!("{named} of {all} controls in the key forms have a name.");
    if all == 0 {
        return Verdict::unverifiable(
            Reason::NO_FORMS,
            "The page has no form to search, buy, book or get in touch.",
        )
        .with_fix("Offer these steps as HTML forms with labelled controls.");
    }
    let Some(first) = unnamed.first().filter(|_| 10 * named < 9 * all) else {
        return Verdict::pass(Reason::NAMED, message);
    };
    let verdict =
        Verdict::graded(share(named, all), Reason::UNNAMED_CONTROLS, message).with_snippet(snippet(first));
    unnamed.iter().take(MAX_EXAMPLES).fold(verdict, |verdict, control| {
        verdict.seen_on(visit, format!("{} has no label", control.selector))
    })
}

fn snippet(control: &Unnamed) -> &'static str {
    if control.is_button {
        r#"<button type="submit" aria-label="WHAT IT DOES">…</button>"#
    } else {
        "<label for=\"FIELD-ID\">WHAT TO ENTER</label>\n<input id=\"FIELD-ID\" name=\"…\">"
    }
}
