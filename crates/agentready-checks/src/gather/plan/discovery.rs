//! The probes: a made-up path, the other scheme, and the files that are written for agents.

use agentready_model::Sector;
use url::Url;

use super::{Plan, paths};
use crate::gather::evidence::{Archive, Asker, Purpose, sibling};
use crate::http::address::{is_local, requestable, same_site};
use crate::read::Platform;
use crate::read::discovery::{self, Interface};

const MADE_UP_NAME: &str = "agentready-no-such-page-5d1c";
const MAX_LINKED_DOCUMENTS: usize = 4;

/// The folder that the user named, when the site lives in one, and otherwise the root.
fn folder(plan: &Plan, archive: &Archive) -> Url {
    let is_named = plan.start.path() != "/";
    let base = plan.base(archive);
    sibling(&base, &if is_named { paths::scope(&base) } else { "/".to_owned() })
}

pub(super) fn missing_page(plan: &mut Plan, archive: &Archive) {
    plan.probe(Purpose::MissingPage, sibling(&folder(plan, archive), MADE_UP_NAME), Asker::Scanner);
}

pub(super) fn other_scheme(plan: &mut Plan, archive: &Archive) {
    let mut url = plan.base(archive);
    let other = if url.scheme() == "https" { "http" } else { "https" };
    if !is_local(&url) && url.port().is_none() && url.set_scheme(other).is_ok() {
        plan.probe(Purpose::OtherScheme, url, Asker::Scanner);
    }
}

/// The checkout protocols come first. The other addresses are tried only while nothing valid is known.
pub(super) fn interfaces(plan: &mut Plan, archive: &Archive) {
    let base = plan.base(archive);
    let trails: Vec<_> = plan.probed(Purpose::Interface).map(|probe| archive.open(&probe.url)).collect();
    let found: Vec<Interface> = trails.iter().flat_map(|trail| trail.interfaces()).collect();
    let has_tool_form =
        plan.pages_read(archive).any(|(_, page)| discovery::tool_forms(page).any(|(_, valid)| valid));
    let mut next: Vec<Url> = discovery::CHECKOUT_PATHS.iter().map(|path| sibling(&base, path)).collect();
    if !trails.is_empty() && !has_tool_form && !found.iter().any(Interface::is_valid) {
        let cards = found.iter().flat_map(|interface| interface.linked.iter().cloned());
        let linked = declared_catalogs(plan, archive).into_iter().chain(cards).map(requestable);
        next.extend(
            linked.filter(|url| same_site(url, &base) || !is_local(&base)).take(MAX_LINKED_DOCUMENTS),
        );
        next.extend(discovery::CARD_PATHS.iter().map(|path| sibling(&base, path)));
    }
    for url in next {
        plan.probe(Purpose::Interface, url, Asker::Scanner);
    }
}

fn declared_catalogs(plan: &Plan, archive: &Archive) -> Vec<Url> {
    let home = archive.open(&plan.home);
    let in_robots = archive.robots_of(&home.url).robots().map_or(&[][..], |robots| robots.agent_maps());
    let mut declared: Vec<Url> = in_robots.iter().filter_map(|map| home.url.join(map).ok()).collect();
    for relation in ["ard", "ai-catalog", "api-catalog"] {
        declared.extend(home.page().ok().and_then(|page| discovery::related(page, relation, None)));
    }
    declared
}

/// Stops at the first text version that earns full credit.
pub(super) fn agent_text(plan: &mut Plan, archive: &Archive) {
    let trails = |purpose| plan.probed(purpose).map(|probe| archive.follow(&probe.url, &probe.asker));
    let has_links = trails(Purpose::LlmsTxt).any(|trail| trail.llms_txt().is_some_and(|file| file.links > 0));
    if has_links || trails(Purpose::Markdown).any(|trail| trail.is_markdown()) {
        return;
    }
    let home = archive.open(&plan.home);
    let on_site = |url: &Url| same_site(url, &home.url);
    let described = home
        .page()
        .ok()
        .and_then(|page| discovery::related(page, "describedby", None))
        .filter(|url| url.path().ends_with("llms.txt"));
    let files = described
        .into_iter()
        .chain([sibling(&folder(plan, archive), "llms.txt"), sibling(&home.url, "/llms.txt")]);
    let pages = plan.pages_read(archive);
    let alternate = pages
        .filter_map(|(_, page)| discovery::related(page, "alternate", Some("text/markdown")))
        .find(on_site);
    let markdown = alternate.unwrap_or_else(|| home.url.clone());
    let options = files.filter(on_site).map(|url| (Purpose::LlmsTxt, url, Asker::Scanner));
    let markdown_asker = if markdown == home.url { Asker::Markdown } else { Asker::Scanner };
    let mut options = options.chain([(Purpose::Markdown, markdown, markdown_asker)]);
    let untried = options.find(|(purpose, url, _)| plan.probed(*purpose).all(|probe| probe.url != *url));
    if let Some((purpose, url, asker)) = untried {
        plan.probe(purpose, url, asker);
    }
}

/// A store without a search form may still have its platform's public product list.
pub(super) fn catalogue(plan: &mut Plan, archive: &Archive) {
    let pages: Vec<_> = plan.pages_read(archive).map(|(_, page)| page).collect();
    if plan.sector() != Sector::Store || pages.iter().any(|page| discovery::search_route(page).is_some()) {
        return;
    }
    let path = match pages.iter().find_map(|page| page.platform()) {
        Some(Platform::Shopify) => "/products.json?limit=1",
        Some(Platform::WooCommerce) => "wp-json/wc/store/v1/products?per_page=1",
        _ => return,
    };
    plan.probe(Purpose::Catalogue, sibling(&folder(plan, archive), path), Asker::Scanner);
}
