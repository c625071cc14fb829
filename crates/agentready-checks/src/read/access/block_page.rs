//! Challenges, refusals and blank pages that show in the body, whatever the status.

use agentready_model::Access;

use super::signatures::{HEADINGS, MARKERS, PRESENCE, SENTENCES};
use crate::html::ControlKind;
use crate::http::Closed;
use crate::read::Page;
use crate::words::Folded;

/// A page with more text or links than this is the site's own.
const MAX_TEXT_BYTES: usize = 2500;
const MAX_LINKS: usize = 15;
/// With no more than this, a page offers nothing beside its CAPTCHA.
const MAX_BARE_TEXT_BYTES: usize = 400;
const MAX_HEADING_WORDS: usize = 10;

pub(super) fn find(page: &Page) -> Option<Closed> {
    if !is_sparse(page) {
        return None;
    }
    let marker = MARKERS.iter().find(|(marker, ..)| page.source_mentions(marker));
    let by_marker = marker.map(|(marker, reason, vendor)| {
        Closed::new(*reason, format!("{vendor} sent its own page in place of the content ({marker})"))
    });
    // A page with a price is content, even if its name sounds like a refusal or its form has a CAPTCHA.
    let by_looks = || by_wording(page).or_else(|| by_lone_test(page)).filter(|_| !page.mentions_price());
    by_marker.or_else(by_looks)
}

/// Little text, few links and no structured data: what every block page and gate has in common.
pub(super) fn is_sparse(page: &Page) -> bool {
    let describes_an_offer = || page.markup().items().any(|item| item.has("offers") || item.has("price"));
    page.text().len() <= MAX_TEXT_BYTES && page.anchors().nth(MAX_LINKS).is_none() && !describes_an_offer()
}

fn by_wording(page: &Page) -> Option<Closed> {
    let mut headings = page.title().into_iter().chain(page.h1s().take(2).map(|heading| heading.text()));
    let said = |reason, text: &str| Closed::new(reason, format!("the page says \"{text:.80}\""));
    headings.find_map(|heading| Some(said(heading_reason(heading)?, heading))).or_else(|| {
        page.blocks().find_map(|block| Some(said(SENTENCES.longest(&Folded::new(block.text))?, block.text)))
    })
}

fn heading_reason(heading: &str) -> Option<Access> {
    let folded = Folded::new(heading);
    HEADINGS.longest(&folded).filter(|_| folded.word_count() <= MAX_HEADING_WORDS)
}

pub(super) fn find_in_plain_text(text: &str) -> Option<Closed> {
    let reason = heading_reason(text).or_else(|| SENTENCES.longest(&Folded::new(text)))?;
    Some(Closed::new(reason, format!("the response says \"{:.80}\"", text.trim())))
}

/// A test for robots with nothing around it: no form to protect, and no application to mount.
fn by_lone_test(page: &Page) -> Option<Closed> {
    let is_field = |kind| matches!(kind, ControlKind::Input | ControlKind::TextArea | ControlKind::Select);
    let has_fields = page.controls().any(|control| is_field(control.kind()) && !control.is_captcha());
    if page.text().len() > MAX_BARE_TEXT_BYTES || has_fields {
        return None;
    }
    if page.root().has_captcha() {
        return Some(Closed::new(Access::Challenge, "the page holds a CAPTCHA and nothing else"));
    }
    if page.mount_point().is_some() || page.anchors().nth(2).is_some() {
        return None;
    }
    if let Some((_, vendor)) = PRESENCE.iter().find(|(marker, _)| page.source_mentions(marker)) {
        return Some(Closed::new(
            Access::Challenge,
            format!("the page only runs a browser test by {vendor}"),
        ));
    }
    let reloads = ["location.reload", "location.href", "location.replace"];
    (page.script_mentions("document.cookie") && reloads.iter().any(|call| page.script_mentions(call)))
        .then(|| Closed::new(Access::Challenge, "the page only sets a cookie by script and loads again"))
}

/// A document with nothing to read and nothing to run is no page, not even a shell.
pub(super) fn find_blank(page: &Page) -> Option<Closed> {
    let mut telling =
        ["script", "img", "a", "form", "iframe", "frame"].into_iter().flat_map(|tag| page.by_tag(tag));
    let is_described = page.meta("description").or(page.markup().open_graph("og:title")).is_some()
        || !page.markup().blocks().is_empty();
    (page.full_text().is_empty() && telling.next().is_none() && !is_described && page.mount_point().is_none())
        .then(|| Closed::new(Access::Empty, "the page is blank"))
}
