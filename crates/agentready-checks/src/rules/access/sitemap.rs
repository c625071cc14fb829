//! `access.sitemap`: a sitemap parses and lists the sampled pages.

use agentready_model::Reason;
use foldhash::HashSet;
use url::Url;

use crate::Sitemap;
use crate::gather::evidence::{Purpose, Trail, sibling};
use crate::gather::plan::declared_sitemaps;
use crate::gather::site::{Site, Visit};
use crate::http::address::{is_local, page_key, same_site};
use crate::rules::{Verdict, no_pages, share};

pub(crate) fn check(site: &Site) -> Verdict {
    let trails: Vec<Trail> = site.probed(Purpose::Sitemap).collect();
    let Some(base) = site.url.as_ref().filter(|_| !trails.is_empty()) else { return no_pages(site) };
    let read: Vec<(&Trail, &Sitemap)> =
        trails.iter().filter_map(|trail| Some((trail, trail.sitemap().ok()??))).collect();
    let lists: Vec<_> = read.iter().filter(|(_, sitemap)| !sitemap.is_index()).copied().collect();
    let unread = unread(site, base, &read);
    let Some((first, _)) = lists.first() else { return nothing_listed(site, base, &trails, unread.first()) };
    let total: usize = lists.iter().map(|(_, sitemap)| sitemap.urls().len()).sum();
    let is_cut = read
        .iter()
        .any(|(trail, sitemap)| !sitemap.is_complete() || trail.response().is_some_and(|r| r.is_truncated()));
    let is_whole =
        unread.is_empty() && !is_cut && trails.iter().all(|trail| trail.file().is_ok() || site.lacks(trail));
    let sampled: Vec<&Visit> = site.details().filter(|visit| visit.content.is_ok()).collect();
    let omitted = if is_whole { omitted(&sampled, &lists, base) } else { Vec::new() };
    let count = format!(
        "{total} addresses in {} file(s){}",
        lists.len(),
        if is_whole { "" } else { ", with more left unread" }
    );
    if omitted.is_empty() && (total > 0 || !is_whole) {
        return Verdict::pass(Reason::SITEMAP_FOUND, "A sitemap lists the site's pages.")
            .seen(&first.url, count);
    }
    let credit =
        if total == 0 { share(1, 2) } else { share(2 * sampled.len() - omitted.len(), 2 * sampled.len()) };
    let message = format!("The sitemap omits {} of the {} sampled pages.", omitted.len(), sampled.len());
    let message = if total == 0 { "The sitemap is empty.".to_owned() } else { message };
    let verdict = Verdict::graded(credit, Reason::PAGES_OMITTED, message).seen(&first.url, count);
    omitted.iter().fold(verdict, |verdict, visit| verdict.seen_on(visit, "not in the sitemap"))
}

/// The files that robots.txt or an index names, and that the scan did not ask for.
fn unread(site: &Site, base: &Url, read: &[(&Trail, &Sitemap)]) -> Vec<Url> {
    let indexes = read.iter().filter(|(_, sitemap)| sitemap.is_index());
    let children =
        indexes.flat_map(|(trail, index)| index.urls().iter().filter_map(|child| trail.url.join(child).ok()));
    let named = declared_sitemaps(&site.archive, base).into_iter().chain(children);
    named.filter(|url| site.probes(Purpose::Sitemap).all(|probe| probe.url != *url)).take(1).collect()
}

fn omitted<'a>(sampled: &[&'a Visit], lists: &[(&Trail, &Sitemap)], base: &Url) -> Vec<&'a Visit> {
    let urls = lists
        .iter()
        .flat_map(|(trail, sitemap)| sitemap.urls().iter().filter_map(|url| trail.url.join(url).ok()));
    // A local copy's sitemap usually names the live host.
    let listed: HashSet<String> =
        urls.filter(|url| is_local(base) || same_site(url, base)).map(|url| page_key(&url)).collect();
    let is_listed = |visit: &Visit| {
        let canonical = visit.page().and_then(|page| page.canonical());
        let canonical = canonical.filter(|url| url.path() != "/");
        let bare = visit.url.as_ref().map(|url| sibling(url, url.path()));
        [&visit.url, &visit.requested, &canonical, &bare]
            .into_iter()
            .flatten()
            .any(|url| listed.contains(&page_key(url)))
    };
    sampled.iter().copied().filter(|visit| !is_listed(visit)).collect()
}

fn nothing_listed(site: &Site, base: &Url, trails: &[Trail], unread: Option<&Url>) -> Verdict {
    let robots = site.archive.robots_of(base);
    let mut obstacles = trails.iter().chain([&robots]).filter_map(|trail| Some((trail, trail.file().err()?)));
    if let Some((trail, closed)) = obstacles.find(|(trail, _)| !site.lacks(trail)) {
        return Verdict::closed(trail.url.as_str(), &closed);
    }
    if let Some(url) = unread {
        return Verdict::unverifiable(
            Reason::SITEMAP_NOT_READ,
            "The site names a sitemap that the scan did not read.",
        )
        .seen(url, "not requested");
    }
    let verdict = Verdict::fail(Reason::NO_SITEMAP, "No sitemap that lists pages was found.")
        .with_snippet(format!("# In robots.txt\nSitemap: {}", sibling(base, "/sitemap.xml")));
    trails.iter().fold(verdict, |verdict, trail| {
        let detail = match trail.file().map(Sitemap::parse) {
            Ok(Ok(_)) => "an index without a readable sitemap".to_owned(),
            Ok(Err(error)) => error.to_string(),
            Err(closed) => closed.detail,
        };
        verdict.seen(trail.asked(), detail)
    })
}
