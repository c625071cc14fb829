//! Pages that stand where a site will be or was, or that say why it cannot be shown.

use agentready_model::Access;

use super::block_page::is_sparse;
use crate::http::Closed;
use crate::read::Page;
use crate::words::lists::notice;
use crate::words::{Folded, Lexicon};

/// On a page with more text, only a heading can say that there is no site.
const MAX_NOTICE_BYTES: usize = 300;

/// What a page says in place of a site. They are phrases, because "maintenance" alone is also a trade.
const NOTICES: Lexicon<Access> = Lexicon::new(&[
    (Access::Placeholder, notice::PLACEHOLDER),
    (Access::Refusal, notice::REFUSAL),
    (Access::Challenge, notice::CHALLENGE),
    (Access::Error, notice::ERROR),
    (Access::Gate, notice::GATE),
]);

pub(super) fn find(page: &Page) -> Option<Closed> {
    on_bare_page(page).or_else(|| inside_theme(page))
}

/// Finds a notice with the theme's menus around it, as a shop system shows in its "coming soon" mode.
fn inside_theme(page: &Page) -> Option<Closed> {
    const MAX_LINKS: usize = 8;
    let mut length = 0;
    let is_brief = page.own_lines().all(|line| {
        length += line.len();
        length <= MAX_NOTICE_BYTES
    });
    if !is_brief || page.anchors().filter(|link| link.region().is_content()).nth(MAX_LINKS).is_some() {
        return None;
    }
    // "Coming soon" alone may be a category's name or a product's badge, so it takes a sentence.
    let says_so = |line: &&str| {
        let line = Folded::new(line);
        notice::PLACEHOLDER.is_in(&line) && line.word_count() > 2
    };
    let notice = page.own_lines().find(says_so);
    let notice = notice.or_else(|| page.meta("woo-coming-soon-page").and(page.heading()))?;
    let has_offer = page.mount_point().is_some() || page.product().best.is_some();
    (!has_offer).then(|| Closed::new(Access::Placeholder, format!("the page only says \"{notice:.80}\"")))
}

fn on_bare_page(page: &Page) -> Option<Closed> {
    if !is_sparse(page) || page.mentions_price() || page.mount_point().is_some() {
        return None;
    }
    let headings = page.title().into_iter().chain(page.h1s().take(2).map(|heading| heading.text()));
    let is_notice = page.text().len() <= MAX_NOTICE_BYTES && page.anchors().nth(2).is_none();
    let lines = page.blocks().filter(|_| is_notice).map(|block| block.text);
    headings.chain(lines).find_map(|text| {
        let reason = NOTICES.longest(&Folded::new(text))?;
        Some(Closed::new(reason, format!("the page only says \"{text:.80}\"")))
    })
}
