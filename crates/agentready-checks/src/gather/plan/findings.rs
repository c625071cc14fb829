//! What the sampled pages turned out to be, and the role that each therefore gets.

use std::collections::BTreeSet;

use agentready_model::{Access, Sector};
use url::Url;

use super::candidates::Candidate;
use super::details::SAMPLE;
use super::links::Link;
use super::{Plan, paths};
use crate::Role;
use crate::gather::evidence::{Archive, Purpose};
use crate::gather::site::is_catch_all;
use crate::http::Closed;
use crate::read::Page;
use crate::read::business::rooms::describes_beds;
use crate::words::lists::lodging::ROOM_KINDS;
use crate::words::{Folded, LinkTopics};

/// From this many priced links, a page is a list.
const MIN_TILES: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Finding {
    Product,
    /// Presented as a product, and neither confirmed nor refuted: a shell or a closed page.
    Presumed,
    Listing,
    Other,
    /// Missing, closed, or a page that is already known.
    Unread,
}

/// What each page without a role turned out to be. Two addresses of one page count once.
pub(super) fn findings<'a>(plan: &'a Plan, archive: &Archive) -> Vec<(&'a Url, Finding)> {
    let catch_all = plan.probed(Purpose::MissingPage).next().map(|probe| archive.open(&probe.url));
    let mut seen = vec![plan.base(archive)];
    let mut finding = |url: &Url| {
        let trail = archive.open(url);
        let is_named = plan.named_pages.contains(url) && LinkTopics::of_path(url.path()).is_empty();
        let is_presented = is_named
            || plan
                .candidates
                .get(url)
                .map_or(paths::is_product_address(url), Candidate::is_presented_as_product);
        let is_repeat = seen.contains(&trail.url);
        seen.push(trail.url.clone());
        match trail.page() {
            Ok(page) if is_repeat || is_catch_all(page, &trail.url, catch_all.as_ref()) => Finding::Unread,
            Ok(page) if page.product().is_product_page() => Finding::Product,
            Ok(page) if is_list(page, &trail.url, plan.links_of(&trail.url)) => Finding::Listing,
            Err(closed) if closed.is_missing() || closed.reason == Access::Pdf => Finding::Unread,
            _ if is_presented => Finding::Presumed,
            Ok(_) => Finding::Other,
            Err(_) => Finding::Unread,
        }
    };
    plan.pages.iter().filter(|(_, role)| role.is_none()).map(|(url, _)| (url, finding(url))).collect()
}

pub(super) fn is_list(page: &Page, address: &Url, links: &[Link]) -> bool {
    let tiles = links.iter().filter(|link| link.is_priced).map(|link| &link.url);
    let is_marked = page.markup().items().any(|item| item.has_type("CollectionPage"));
    is_marked || paths::is_category_address(address) || tiles.collect::<BTreeSet<_>>().len() >= MIN_TILES
}

fn lists_rooms(page: &Page) -> bool {
    let headings = ["h2", "h3"].into_iter().flat_map(|tag| page.by_tag(tag));
    headings.filter(|heading| ROOM_KINDS.is_in(&Folded::new(heading.text()))).nth(1).is_some()
        || describes_beds(page)
}

/// Every page but the home page with its role, in the order wanted.
pub(super) fn roles(plan: &Plan, archive: &Archive, sector: Sector) -> Vec<(Url, Role)> {
    let findings = findings(plan, archive);
    let found = findings.iter().filter(|(_, finding)| *finding == Finding::Product).count();
    let mut spare = SAMPLE.saturating_sub(found);
    let mut role_of = |url: &Url, finding: Finding| {
        let is_named = plan.named_pages.contains(url);
        let closed = archive.open(url).page().err();
        // Beside confirmed products, a presumed one matters only if the site turned the scanner away from it.
        let counts = found == 0 || closed.as_ref().is_some_and(|closed| closed.reason != Access::RobotsTxt);
        match (sector, finding) {
            (Sector::Store, Finding::Product) => Some(Role::Product),
            (Sector::Store, Finding::Presumed) if is_named || counts && spare > 0 => {
                spare = spare.saturating_sub(1);
                Some(Role::Product)
            }
            (Sector::Hotel, Finding::Product | Finding::Presumed) if is_named => Some(Role::Room),
            (Sector::Service, Finding::Product | Finding::Presumed) if is_named => Some(Role::Service),
            (Sector::Hotel, _) if archive.open(url).page().is_ok_and(|page| lists_rooms(page)) => {
                Some(Role::Room)
            }
            (Sector::Store, Finding::Listing) => Some(Role::Listing),
            (_, Finding::Unread) if !is_named && closed.as_ref().is_none_or(Closed::is_missing) => None,
            (Sector::Store, Finding::Unread) if !is_named => Some(Role::Listing),
            _ => Some(Role::Other),
        }
    };
    let mut roles: Vec<_> =
        findings.iter().filter_map(|&(url, found)| Some((url.clone(), role_of(url, found)?))).collect();
    let fits = |role: Role| {
        !Role::DETAILS.contains(&role)
            || (role == Role::Room) == (sector == Sector::Hotel) && sector != Sector::Store
    };
    let given = plan.pages.iter().filter_map(|(url, role)| Some((url.clone(), (*role)?)));
    roles.extend(given.map(|(url, role)| (url, if fits(role) { role } else { Role::Other })));
    roles
}
