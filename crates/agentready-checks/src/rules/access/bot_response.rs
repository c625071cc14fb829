//! `access.bot_response`: the server gives a declared bot what it gives a browser.

use agentready_model::{Access, Reason};

use crate::Role;
use crate::gather::evidence::{Asker, Purpose};
use crate::gather::site::{Site, Visit};
use crate::http::Closed;
use crate::rules::{Verdict, no_pages};

pub(crate) fn check(site: &Site) -> Verdict {
    let Some(home) = site.home() else { return no_pages(site) };
    let answered =
        site.key_pages().find(|visit| visit.why_closed().is_none_or(|closed| closed.reason == Access::Gate));
    match (home.why_closed(), answered) {
        (Some(closed), None) if closed.reason == Access::Refusal => compare_with_browser(site, home, closed),
        (Some(closed), None) => Verdict::closed(home.address(), closed),
        (_, answered) => refused_pages(site).or_else(|| refused_agents(site)).unwrap_or_else(|| {
            let page = answered.unwrap_or(home);
            Verdict::pass(Reason::CONTENT_SERVED, "The scanner, under its own name, got the site's pages.")
                .seen_on(page, format!("status {}", page.status.unwrap_or_default()))
        }),
    }
}

fn compare_with_browser(site: &Site, home: &Visit, closed: &Closed) -> Verdict {
    let again = home.url.as_ref().and_then(|url| site.archive.follow(url, &Asker::ScannerAgain).page().err());
    let control = site.probed(Purpose::Control).next();
    match (again, control.as_ref().map(|control| control.page())) {
        (Some(again), _) if again.reason != Access::Refusal => Verdict::closed(home.address(), &again),
        (Some(_), Some(Ok(_))) => {
            Verdict::fail(Reason::BOTS_REFUSED, "The site refuses a declared bot and serves a browser.")
                .seen_on(home, format!("as the scanner, twice: {}", closed.detail))
                .seen_on(home, "as a browser: content")
        }
        (_, Some(Err(control))) => {
            Verdict::closed(home.address(), closed).seen_on(home, format!("as a browser: {}", control.detail))
        }
        _ => Verdict::closed(home.address(), closed),
    }
}

/// Half credit when public pages refused the scanner. A cart or an account page may refuse anybody.
fn refused_pages(site: &Site) -> Option<Verdict> {
    let has_details = site.details().next().is_some();
    let way = site.with_roles(&[Role::Listing]).filter(|_| !has_details);
    let refused = site.key_pages().chain(way).filter_map(|visit| Some((visit, visit.why_closed()?)));
    let mut refused = refused.filter(|(_, closed)| closed.reason == Access::Refusal).peekable();
    refused.peek()?;
    let verdict = Verdict::half(Reason::SOME_PAGES_REFUSED, "Some pages refused the scanner.");
    Some(refused.fold(verdict, |verdict, (visit, closed)| verdict.seen_on(visit, &closed.detail)))
}

fn refused_agents(site: &Site) -> Option<Verdict> {
    let outcomes = site.probes(Purpose::AgentName).zip(site.probed(Purpose::AgentName));
    let refused = outcomes.filter_map(|(probe, trail)| match (&probe.asker, trail.page()) {
        (Asker::Agent(name), Err(closed))
            if [Access::Refusal, Access::Challenge].contains(&closed.reason) =>
        {
            Some((&probe.url, format!("as {name}: {}", closed.detail)))
        }
        _ => None,
    });
    let mut refused = refused.peekable();
    refused.peek()?;
    let message =
        "A request under an AI agent's name was turned away. The site may be rejecting an impostor.";
    let fix =
        "Check in the firewall's log that requests from the provider's published addresses get through.";
    let verdict = Verdict::half(Reason::AGENT_NAME_REFUSED, message).with_fix(fix);
    Some(refused.fold(verdict, |verdict, (url, detail)| verdict.seen(url, detail)))
}
