//! `consistency.canonical`: each key page names one canonical address, and that is the same item's.

use agentready_model::Reason;
use url::Url;

use crate::Role;
use crate::gather::site::{Site, Visit};
use crate::read::Page;
use crate::read::directives::canonicals;
use crate::rules::{Verdict, mean_over};
use crate::words::Folded;

pub(crate) fn check(site: &Site) -> Verdict {
    mean_over(site, site.judged_pages(), judge)
}

fn judge(visit: &Visit, page: &Page) -> Verdict {
    let declared = canonicals(page);
    let Some((written, canonical)) = declared.first() else {
        let address = page.url().map_or("https://YOUR-SITE/THIS-PAGE", Url::as_str).replace('&', "&amp;");
        return Verdict::half(Reason::ABSENT, "The page names no canonical address.")
            .with_snippet(format!(r#"<link rel="canonical" href="{address}">"#));
    };
    let verdict = if let Some((other, _)) = declared.iter().find(|(_, other)| !is_same(other, canonical)) {
        Verdict::fail(Reason::CONFLICTING, "The page names several canonical addresses.")
            .seen_on(visit, format!("canonical {other}"))
    } else if is_home(canonical) && !may_be_home(visit) {
        Verdict::fail(
            Reason::POINTS_HOME,
            "The canonical address is the home page, so the page drops out of indexes.",
        )
    } else if is_home(canonical) || visit.is(Role::Home) || names_same_item(page, canonical) {
        Verdict::pass(Reason::CANONICAL, "The page names one canonical address.")
    } else {
        Verdict::unverifiable(Reason::POINTS_ELSEWHERE, "The canonical address may be another item's.")
    };
    verdict.seen_on(visit, format!("canonical {written}")).positive()
}

fn is_same(one: &Url, other: &Url) -> bool {
    let hosts = [one, other].map(|url| url.host_str().unwrap_or_default().trim_start_matches("www."));
    let same_host = hosts[0] == hosts[1] || hosts.iter().any(|host| host.ends_with(".invalid"));
    same_host && path(one) == path(other) && one.query() == other.query()
}

fn path(url: &Url) -> &str {
    url.path().trim_matches('/')
}

/// The root, or that of a locale such as `/de` or `/en-gb`.
fn is_home(url: &Url) -> bool {
    let is_locale = path(url).len() <= 5
        && path(url)
            .split(['-', '_'])
            .all(|part| part.len() == 2 && part.bytes().all(|byte| byte.is_ascii_alphabetic()));
    url.query().is_none() && (matches!(path(url), "" | "index.html" | "index.php") || is_locale)
}

/// True when the page may be the home page itself, as on a site of one page.
fn may_be_home(visit: &Visit) -> bool {
    let is_root = |url: &Url| {
        let mut bare = url.clone();
        bare.set_query(None);
        is_home(url) || (is_home(&bare) && !visit.is(Role::Product))
    };
    visit.is(Role::Home) || visit.url.as_ref().map_or(!visit.is(Role::Product), is_root)
}

/// True when the canonical path shares most of its words with the page. Hosts may differ, as on a staging site.
fn names_same_item(page: &Page, canonical: &Url) -> bool {
    let Some(own) = page.url().filter(|own| !path(own).eq_ignore_ascii_case(path(canonical))) else {
        return true;
    };
    let readable = |text: &str| {
        Folded::new(
            &percent_encoding::percent_decode_str(text).decode_utf8_lossy().replace(['-', '/', '.'], " "),
        )
    };
    let heading = page.heading().unwrap_or_default();
    let known = readable(&format!(
        "{} {:.300} {heading:.300}",
        &own[url::Position::BeforePath..],
        page.title().unwrap_or_default()
    ));
    let slug = readable(path(canonical).rsplit('/').next().unwrap_or_default());
    let words: Vec<_> =
        slug.words().filter(|word| !matches!(*word, "html" | "htm" | "php" | "aspx")).take(40).collect();
    2 * words.iter().filter(|&&word| known.words().any(|own| own == word)).count() >= words.len()
}
