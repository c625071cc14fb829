//! Reads the few sitemap files most likely to list what is on offer.

use url::Url;

use super::{Plan, paths};
use crate::gather::evidence::{Archive, Asker, Purpose, sibling};
use crate::http::address::{is_local, requestable, same_site};

const MAX_FILES: usize = 4;
const USUAL_NAMES: [&str; 2] = ["sitemap.xml", "sitemap_index.xml"];
const OFFER_WORDS: [&str; 9] =
    ["produ", "prodott", "item", "artikel", "urun", "room", "hotel", "service", "pdp"];
const OTHER_WORDS: [&str; 14] = [
    "cat",
    "collection",
    "tag",
    "brand",
    "image",
    "video",
    "blog",
    "post",
    "news",
    "author",
    "review",
    "attribute",
    "filter",
    "search",
];

pub(super) fn read(plan: &mut Plan, archive: &Archive) {
    let base = plan.base(archive);
    let asked: Vec<Url> = plan.probed(Purpose::Sitemap).map(|probe| probe.url.clone()).collect();
    let read: Vec<_> =
        asked.iter().filter_map(|url| Some((url, archive.open(url).sitemap().ok()??))).collect();
    let mut known = declared_sitemaps(archive, &base);
    for (url, index) in read.iter().filter(|(_, sitemap)| sitemap.is_index()) {
        known.extend(index.urls().iter().filter_map(|child| url.join(child).ok().map(requestable)));
    }
    // A local copy of a site often names the live site's files, which say nothing about the copy.
    known.retain(|url| !asked.contains(url) && (!is_local(&base) || same_site(url, &base)));
    known.sort_by_cached_key(|url| (plan.held.is_some() && plan.as_held(url).is_none(), rank(url, &base)));
    if read.is_empty() {
        let folders = [paths::scope(&plan.start), "/".to_owned()];
        let folders = folders.iter().filter(|folder| base.path().starts_with(folder.trim_end_matches('/')));
        let usual =
            USUAL_NAMES.iter().flat_map(|name| folders.clone().map(move |folder| format!("{folder}{name}")));
        known.truncate(2_usize.saturating_sub(asked.len()));
        known.extend(usual.map(|path| sibling(&base, &path)).filter(|url| !asked.contains(url)));
    }
    if let Some(next) = known.into_iter().next().filter(|_| asked.len() < MAX_FILES) {
        plan.probe(Purpose::Sitemap, next, Asker::Scanner);
    }
}

/// The sitemaps that the robots.txt above `base` names.
pub(crate) fn declared_sitemaps(archive: &Archive, base: &Url) -> Vec<Url> {
    let declared = archive.robots_of(base).robots().map_or(&[][..], |robots| robots.sitemaps());
    let root = sibling(base, "/");
    declared.iter().filter_map(|sitemap| root.join(sitemap).ok().map(requestable)).collect()
}

/// Whether its name says that it lists products, rooms or services.
pub(super) fn lists_offers(url: &Url) -> bool {
    let name = name(url);
    OFFER_WORDS.iter().any(|word| name.contains(word)) && !OTHER_WORDS.iter().any(|word| name.contains(word))
}

fn name(url: &Url) -> String {
    let file = url.path().rsplit('/').next().unwrap_or_default();
    // The word "sitemap" itself holds "item".
    format!("{file} {}", url.query().unwrap_or_default()).to_lowercase().replace("sitemap", "")
}

fn rank(url: &Url, base: &Url) -> (bool, bool, bool) {
    let is_other_language = paths::locale(url).is_some_and(|locale| Some(locale) != paths::locale(base));
    let name = name(url);
    (is_other_language, !lists_offers(url), OTHER_WORDS.iter().any(|word| name.contains(word)))
}
