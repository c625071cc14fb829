//! Front pages that only send the visitor on: by a refresh, a script, a frame or a choice of language.

use url::Url;

use super::links::{self, Link};
use super::{changes_state, paths};
use crate::http::address::{requestable, same_site};
use crate::read::Page;

/// A page with more text than this is content, even if it refreshes.
const MAX_FORWARDING_TEXT: usize = 300;

/// Where a page that has nothing else to say leads.
pub(super) fn target(page: &Page, address: &Url) -> Option<Url> {
    let is_brief = page.text().len() <= MAX_FORWARDING_TEXT;
    let named = || {
        let targets = by_refresh(page).into_iter().chain(by_script(page)).chain(by_frame(page));
        let mut targets = targets.filter_map(|target| page.resolve(target)).map(requestable);
        targets.find(|target| same_site(target, address) && target != address && !changes_state(target))
    };
    let chosen = || by_language(page, address).filter(|_| is_brief || !page.has_own_text());
    is_brief.then(named).flatten().or_else(chosen)
}

fn by_refresh(page: &Page) -> Option<&str> {
    Some(page.meta("refresh")?.split_once('=')?.1.trim().trim_matches(['"', '\'']))
}

/// The addresses that inline scripts send the visitor to. An application is left out: it may forward old browsers.
fn by_script(page: &Page) -> impl Iterator<Item = &str> {
    let scripts = page.inline_scripts().filter(|_| page.mount_point().is_none() && !page.has_own_text());
    scripts.flat_map(|script| script.code().split("location").skip(1)).filter_map(assigned_address)
}

/// The literal in what follows `location` in `location.href = "/en/"` or `location.replace('/en/')`.
fn assigned_address(code: &str) -> Option<&str> {
    let code =
        [".href", ".replace", ".assign"].iter().find_map(|name| code.strip_prefix(name)).unwrap_or(code);
    let literal = code.trim_start().strip_prefix(['=', '('])?.trim_start().strip_prefix(['"', '\''])?;
    let (address, rest) = literal.split_once(['"', '\''])?;
    (!rest.trim_start().starts_with('+')).then_some(address)
}

/// The last frame of a frameset, which holds the content; the menu comes before it.
fn by_frame(page: &Page) -> Option<&str> {
    page.by_tag("frame").filter_map(|frame| frame.filled_attr("src")).last()
}

/// The edition to open from a page that only offers a choice of language. English is preferred.
fn by_language(page: &Page, address: &Url) -> Option<Url> {
    if paths::locale(address).is_some() {
        return None;
    }
    let links = links::read(page, address);
    let is_edition = |link: &&Link| {
        paths::locale(&link.url).is_some_and(|locale| paths::scope(&link.url) == format!("/{locale}/"))
    };
    let editions: Vec<&Url> = links.iter().filter(is_edition).map(|link| &link.url).collect();
    let chosen = editions.iter().min_by_key(|url| !url.path().starts_with("/en"))?;
    (editions.len() > 1 && 2 * editions.len() > links.len()).then(|| (*chosen).clone())
}
