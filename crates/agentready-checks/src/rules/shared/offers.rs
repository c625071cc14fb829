//! Whether an agent can read any of what the site offers. If not, it has nothing to buy or book.

use agentready_model::{Access, Outcome, Reason};

use super::links_to;
use crate::Role;
use crate::gather::site::{Site, Visit};
use crate::rules::Verdict;
use crate::rules::over_pages::shut_behind_home;
use crate::words::LinkTopic;

/// `verdict`, unless the store opened and none of its products did.
pub(crate) fn given_a_product(site: &Site, verdict: Verdict) -> Verdict {
    let has_product = site.pages().any(|(visit, page)| {
        // A page that only may be a product's is enough: doubt in our own reading eliminates nobody.
        visit.is(Role::Product)
            || visit.is(Role::Home) && page.product().is_product_page()
            || visit.is(Role::Other) && page.product().best.is_some()
    });
    if has_product || site.is_lone_page() {
        return verdict;
    }
    unread(site, "product", site.with_roles(&[Role::Product, Role::Listing]).collect(), verdict)
}

/// `verdict`, unless the site links pages of its rooms or services and none of them opened.
pub(crate) fn given_an_entry(site: &Site, role: Role, topic: LinkTopic, verdict: Verdict) -> Verdict {
    let is_list = |visit: &&Visit| {
        let mut targets = links_to(site, topic).filter_map(|(_, link)| site.visit_of(link.url.as_ref()?));
        targets.any(|target| std::ptr::eq(target, *visit))
    };
    let asked = site.with_roles(&[role]).filter(|visit| !visit.is_closed_by(Access::NotFetched));
    let (lists, entries): (Vec<_>, Vec<_>) = asked.partition(is_list);
    let pages = if entries.is_empty() { lists } else { entries };
    if pages.is_empty() || pages.iter().any(|visit| visit.page().is_some() || visit.is_closed_by(Access::Pdf))
    {
        return verdict;
    }
    unread(site, role.as_str(), pages, verdict)
}

/// The eliminating verdict. A site that is closed altogether keeps `verdict`, which says what closed it.
fn unread(site: &Site, offer: &str, tried: Vec<&Visit>, verdict: Verdict) -> Verdict {
    if site.pages().next().is_none() || shut_behind_home(site).is_some() {
        return verdict;
    }
    let closed: Vec<_> = tried.into_iter().filter_map(|visit| Some((visit, visit.why_closed()?))).collect();
    let message = match closed.first() {
        Some((_, closed)) => format!("No {offer} page could be read: {}.", closed.detail),
        None => format!("No link or sitemap entry led to a {offer} page that opens."),
    };
    let unread = match verdict.outcome {
        Outcome::Failed => Verdict::fail(Reason::NO_READABLE_OFFER, message),
        _ => Verdict::unverifiable(Reason::NO_READABLE_OFFER, message),
    };
    closed.into_iter().fold(unread, |unread, (visit, closed)| unread.seen_on(visit, &closed.detail))
}
