//! `store.checkout`: an agent can check out without an account.

use agentready_model::{Access, Reason};

use crate::Role;
use crate::gather::evidence::Purpose;
use crate::gather::site::{Site, Visit};
use crate::read::access::asks_to_log_in;
use crate::read::checkout::{Account, has_open_address_form, line_about};
use crate::rules::{Verdict, unreadable};
use crate::words::{LinkTopic, LinkTopics};

pub(crate) fn check(site: &Site) -> Verdict {
    let steps: Vec<&Visit> = site.with_roles(&[Role::Cart, Role::Checkout]).collect();
    let guest = || steps.iter().find_map(|visit| guest_checkout(visit));
    let login = || steps.iter().find_map(|visit| login_required(visit));
    declared_protocol(site)
        .or_else(guest)
        .or_else(login)
        .unwrap_or_else(|| unopened(site, steps.first().copied()))
}

fn declared_protocol(site: &Site) -> Option<Verdict> {
    site.probed(Purpose::Interface).find_map(|trail| {
        let interface = trail.interfaces().into_iter().find(|one| one.is_valid() && one.offers_checkout)?;
        let message = format!("The {} declares a checkout.", interface.name);
        Some(Verdict::pass(Reason::CHECKOUT_PROTOCOL, message).seen(&trail.url, "checkout capability"))
    })
}

fn guest_checkout(visit: &Visit) -> Option<Verdict> {
    let page = visit.page()?;
    let has_address_form = visit.is(Role::Checkout) && has_open_address_form(page);
    let seen = line_about(page, Account::Optional)
        .or_else(|| has_address_form.then(|| "an address form without a login".into()))?;
    Some(
        Verdict::pass(Reason::GUEST_CHECKOUT, "The cart opens and offers checkout as a guest.")
            .seen_on(visit, seen),
    )
}

fn login_required(visit: &Visit) -> Option<Verdict> {
    let is_at_login = visit.url != visit.requested
        && visit.url.as_ref().is_some_and(|url| LinkTopics::of_path(url.path()).has(LinkTopic::Login));
    let seen = match &visit.content {
        Ok(page) => line_about(page, Account::Required)
            .or_else(|| (is_at_login || asks_to_log_in(page)).then(|| "a login page".into())),
        Err(closed) => (is_at_login || closed.reason == Access::Gate && closed.detail.contains("password"))
            .then(|| "a login page".into()),
    }?;
    let verdict = Verdict::half(Reason::LOGIN_REQUIRED, "Checking out needs an account.");
    Some(
        verdict
            .seen_on(visit, seen)
            .with_fix("Let a buyer check out as a guest, and offer the account afterwards."),
    )
}

fn unopened(site: &Site, cart: Option<&Visit>) -> Verdict {
    let simulate = "Run `agentready simulate`, which fills a cart and walks to the checkout.";
    match cart.map(|cart| (cart, cart.why_closed())) {
        Some((cart, Some(closed))) if is_broken(site, cart) => {
            Verdict::fail(Reason::BROKEN_CART_LINK, "The cart link leads to no page that opens.")
                .seen_on(cart, &closed.detail)
                .with_fix("Point the cart link to a page that opens, even when the cart is empty.")
        }
        Some((cart, Some(closed))) if !closed.is_missing() => Verdict::closed(cart.address(), closed),
        Some((cart, _)) => Verdict::unverifiable(
            Reason::NEEDS_FILLED_CART,
            "An empty cart does not show how checkout works.",
        )
        .seen_on(cart, "no way to check out is shown")
        .with_fix(simulate),
        None => unreadable(site, site.home()).unwrap_or_else(|| {
            Verdict::unverifiable(
                Reason::NO_CART_LINK,
                "No link to a cart page was found; a script may draw the cart.",
            )
            .with_fix(simulate)
        }),
    }
}

/// True when the cart is missing, or is the only page that answers with a server error.
fn is_broken(site: &Site, cart: &Visit) -> bool {
    let is_failing =
        |visit: &Visit| visit.is_closed_by(Access::Error) && !matches!(visit.status, Some(400..500));
    let fails_alone = is_failing(cart) && site.visits.iter().filter(|visit| is_failing(visit)).count() == 1;
    cart.is(Role::Cart) && (cart.is_closed_by(Access::NotFound) || fails_alone)
}
