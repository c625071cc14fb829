//! Reads the sample of an earlier scan again, so that a site that shuffles its links keeps its score.

use url::{Position, Url};

use super::Plan;
use crate::Role;
use crate::gather::evidence::{Archive, Asker, Purpose};
use crate::gather::site::is_catch_all;

/// More than a scan samples, so that only an audit's long list is cut.
const MAX_PAGES: usize = 13;

/// Asks for the pages, and then takes those that still exist into the sample. Policies and the cart are left
/// to their links, because a link that has gone is a change.
pub(super) fn read_again(plan: &mut Plan, archive: &Archive) {
    let base = plan.base(archive);
    let on_this_site = |address: &str| {
        let path = Url::parse(address).ok()?[Position::BeforePath..Position::AfterQuery].to_owned();
        base.join(&path).ok().filter(|url| url.origin() == base.origin() && *url != base)
    };
    let sampled = plan.options.earlier_pages.iter().filter_map(|page| {
        let role = match page.role().parse().ok()? {
            Role::Product | Role::Listing => None,
            role @ (Role::Room | Role::Service) => Some(role),
            _ => return None,
        };
        Some((on_this_site(page.url())?, role))
    });
    let pages: Vec<_> = sampled.take(MAX_PAGES).collect();
    pages.iter().for_each(|(url, _)| plan.want(url, Asker::Scanner, true));
    if pages.iter().any(|(url, _)| archive.open(url).exchange.is_none()) {
        return;
    }
    let made_up = plan.probed(Purpose::MissingPage).next().map(|probe| archive.open(&probe.url));
    for (url, role) in pages {
        let trail = archive.open(&url);
        let is_gone = match trail.page() {
            Ok(page) => trail.url == base || is_catch_all(page, &trail.url, made_up.as_ref()),
            Err(closed) => closed.is_missing(),
        };
        if !is_gone {
            plan.visit(&url, role);
        }
    }
}
