//! Turns saved exchanges into the view that rules judge.

use std::sync::Arc;

use agentready_model::{Access, Sector};
use url::Url;

use super::{Site, Visit};
use crate::gather::evidence::{Purpose, Trail};
use crate::http::Closed;
use crate::read::Page;
use crate::read::access;
use crate::{Evidence, Response, Role};

/// With less text, two pages with scripts may be alike because scripts draw both.
const MAX_SHELL_TEXT: usize = 200;

impl Site {
    pub fn from_evidence(evidence: &Evidence, sector: Sector) -> Self {
        let made_up = evidence.probes.iter().find(|probe| probe.purpose == Purpose::MissingPage);
        let made_up = made_up.map(|probe| evidence.archive.open(&probe.url));
        let mut visits: Vec<Visit> = Vec::new();
        for (url, role) in &evidence.pages {
            let visit = visit(url, *role, &evidence.archive.open(url), made_up.as_ref());
            let is_same = |known: &&mut Visit| {
                known.requested == visit.requested
                    || known.url == visit.url
                        && known.content.is_ok()
                        && visit.content.is_ok()
                        && !known.is(Role::Home)
            };
            match visits.iter_mut().find(is_same) {
                Some(known) => known.add_role(*role),
                None => visits.push(visit),
            }
        }
        let (archive, probes) = (evidence.archive.clone(), evidence.probes.clone());
        Self { archive, probes, ..Self::of(visits, sector, evidence.time()) }
    }
}

fn visit(requested: &Url, role: Role, trail: &Trail<'_>, made_up: Option<&Trail<'_>>) -> Visit {
    let truncated = trail.response().is_some_and(Response::is_truncated);
    let content = trail.page().and_then(|page| {
        if role != Role::Home && is_catch_all(page, &trail.url, made_up) {
            return Err(Closed::new(Access::CatchAll, "the site answered as it does for a made-up address"));
        }
        if role == Role::Home && says_missing(page) && !page.has_own_text() {
            return Err(Closed::new(Access::Error, "the page says that it was not found"));
        }
        // A login at the cart or checkout stays readable, because `store.checkout` judges it.
        if !matches!(role, Role::Cart | Role::Checkout) && !truncated && access::asks_to_log_in(page) {
            return Err(Closed::new(Access::Gate, "a login page stands in place of the content"));
        }
        Ok(Arc::clone(page))
    });
    // A site that is open and has not written one of its standard pages hides nothing there.
    let is_standard = !matches!(role, Role::Home | Role::Listing | Role::Cart | Role::Checkout | Role::Other)
        && !Role::DETAILS.contains(&role);
    let content = content.map_err(|closed| match closed.reason {
        Access::Empty | Access::Placeholder if is_standard && !truncated => {
            Closed { reason: Access::NotFound, ..closed }
        }
        _ => closed,
    });
    Visit {
        roles: vec![role],
        requested: Some(requested.clone()),
        url: Some(trail.url.clone()),
        status: trail.response().map(Response::status),
        truncated,
        content,
    }
}

/// Whether `page` is what the site gave for the made-up address, apart from any echo of its own address.
pub(crate) fn is_catch_all(page: &Page, address: &Url, made_up: Option<&Trail<'_>>) -> bool {
    let Some((other, other_address)) = made_up.and_then(|trail| Some((trail.page().ok()?, &trail.url)))
    else {
        return false;
    };
    let without_echo = |text: &str, url: &Url| match url.path().trim_matches('/') {
        "" => text.to_owned(),
        path => text.replace(path, ""),
    };
    let is_alike = |own: &str, others: &str| {
        own == others || without_echo(own, address) == without_echo(others, other_address)
    };
    let title = page.title().unwrap_or_default();
    let is_drawn_by_script = page.text().len() < MAX_SHELL_TEXT && page.by_tag("script").next().is_some();
    is_alike(title, other.title().unwrap_or_default())
        && (says_missing(page) || !is_drawn_by_script && is_alike(page.text(), other.text()))
}

pub(crate) fn says_missing(page: &Page) -> bool {
    page.title().is_some_and(|title| title.contains("404") || title.to_lowercase().contains("not found"))
}
