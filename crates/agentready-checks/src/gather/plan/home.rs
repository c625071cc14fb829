//! Finds the home page, and compares what the scanner gets with what others get.

use agentready_model::Access;
use url::Url;

use super::links::{Link, is_standard};
use super::{Plan, forward, paths};
use crate::Role;
use crate::gather::evidence::{Archive, Asker, Purpose, sibling};
use crate::http::address::same_host;
use crate::read::Page;
use crate::read::robots::CRITICAL_AI_AGENTS;
use crate::words::LinkTopic::{Cart, Contact, Imprint, Privacy, Terms};
use crate::words::LinkTopics;

const MAX_BLANK_BYTES: usize = 16 * 1024;
const MAX_MOVES: usize = 3;

pub(super) fn find(plan: &mut Plan, archive: &Archive) {
    let home = plan.home.clone();
    plan.want(&home, Asker::Scanner, true);
    for page in plan.named_pages.clone() {
        plan.visit(&page, None);
    }
    let trail = archive.open(&home);
    if trail.exchange.is_none() {
        return;
    }
    let is_deep = home == plan.start && home.path() != "/";
    let better = match trail.page() {
        Ok(page) => {
            forward::target(page, &trail.url).or_else(|| above(plan, page, &trail.url).filter(|_| is_deep))
        }
        Err(closed) if is_deep && (closed.is_missing() || is_inner(&home)) => Some(sibling(&trail.url, "/")),
        // Many sites close every address with a query, which says nothing about the page without it.
        Err(closed) if closed.reason == Access::RobotsTxt && home.query().is_some() => {
            Some(sibling(&home, home.path()))
        }
        Err(closed) if [Access::Refusal, Access::Error].contains(&closed.reason) => {
            return plan.want(&trail.url, Asker::ScannerAgain, true);
        }
        // A page that only forwards is blank, so it does not count as read.
        Err(_) => trail.file().ok().and_then(|body| {
            let short = Some(body).filter(|body| body.len() <= MAX_BLANK_BYTES)?;
            forward::target(&Page::read(short, None, Some(trail.url.clone())).ok()?, &trail.url)
        }),
    };
    let is_new = |url: &Url| plan.wants.iter().all(|want| want.url != *url) || plan.named_pages.contains(url);
    if let Some(better) =
        better.filter(|url| is_new(url) && plan.wants.len() <= plan.named_pages.len() + MAX_MOVES)
    {
        if is_deep {
            plan.visit(&home, None);
        }
        plan.want(&better, Asker::Scanner, true);
        plan.home = better;
    }
}

/// Whether the address is of a page inside a site, such as its cart or a post, and of no site in a folder.
fn is_inner(url: &Url) -> bool {
    let topics = LinkTopics::of_path(url.path());
    paths::is_product_address(url)
        || paths::is_elsewhere(url)
        || paths::is_category_address(url)
        || is_standard(topics)
}

/// The home page above a deep page, or `None` when the page heads a site of its own, such as a shop under
/// `/shop/`. A folder heads a site when the links that every page carries stay inside it.
fn above(plan: &Plan, page: &Page, address: &Url) -> Option<Url> {
    let links: Vec<&Link> =
        plan.links_of(address).iter().filter(|link| same_host(&link.url, address)).collect();
    let is_on_every_page = |link: &&&Link| {
        [Cart, Contact, Imprint, Privacy, Terms]
            .iter()
            .any(|&topic| link.by_text.has(topic) || link.by_path.has(topic))
    };
    let standard: Vec<&Link> = links.iter().filter(is_on_every_page).copied().collect();
    let witnesses = if standard.is_empty() { &links } else { &standard };
    let heads_site = |folder: &str| {
        2 * witnesses.iter().filter(|link| link.url.path().starts_with(folder)).count() > witnesses.len()
    };
    let own = paths::scope(address);

    let is_front =
        paths::is_folder(address) && !page.product().is_product_page() && !paths::is_product_address(address);
    if is_front && (links.is_empty() || heads_site(&own)) {
        return None;
    }
    let is_ancestor = |link: &&&Link| {
        let folder = paths::scope(&link.url);
        let is_plain = link.url.query().is_none() && link.url.origin() == address.origin();
        paths::is_folder(&link.url) && is_plain && own.starts_with(&folder) && heads_site(&folder)
    };
    let nearest = links.iter().filter(is_ancestor).max_by_key(|link| paths::scope(&link.url).len());
    Some(nearest.map_or_else(|| sibling(address, "/"), |link| link.url.clone()))
}

/// Asks once as a browser when the home page is refused, to tell a site that refuses bots from one closed to all.
pub(super) fn compare_refusal(plan: &mut Plan, archive: &Archive) {
    let trail = archive.open(&plan.home);
    if trail.page().is_err_and(|closed| closed.reason == Access::Refusal) {
        plan.probe(Purpose::Control, trail.url, Asker::Browser);
    }
}

/// Asks as a browser for the page with the most facts to compare, and under AI agents' names if the caller wants.
pub(super) fn compare_facts(plan: &mut Plan, archive: &Archive) {
    let roles = super::findings::roles(plan, archive, plan.sector());
    let details = roles.iter().filter(|(_, role)| Role::DETAILS.contains(role)).map(|(url, _)| url);
    let open = details.chain([&plan.home]).map(|url| archive.open(url)).find(|trail| trail.page().is_ok());
    if let Some(trail) = open.filter(|_| plan.probed(Purpose::Control).next().is_none()) {
        plan.probe(Purpose::Control, trail.url, Asker::Browser);
    }
    let home = archive.open(&plan.home);
    if plan.options.probe_agents && home.page().is_ok() {
        let robots = archive.robots_of(&home.url).robots().ok();
        for agent in CRITICAL_AI_AGENTS {
            if robots.is_none_or(|robots| robots.decide(agent, &home.url).is_allowed()) {
                plan.probe(Purpose::AgentName, home.url.clone(), Asker::Agent(agent.to_owned()));
            }
        }
    }
}
