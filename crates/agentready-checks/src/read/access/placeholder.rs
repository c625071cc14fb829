//! Pages that stand where a site will be or was, or that say why it cannot be shown.

use agentready_model::Access;

use super::GATE;
use super::block_page::is_sparse;
use super::signatures::{CHALLENGE, REFUSAL};
use crate::http::Closed;
use crate::read::Page;
use crate::words::lists::notice;
use crate::words::{Folded, Lexicon};

const PLACEHOLDER: Access = Access::Placeholder;
/// On a page with more text, only a heading can say that there is no site.
const MAX_NOTICE_BYTES: usize = 300;

/// "Maintenance" alone is also a trade, so it takes a phrase.
const NOTICES: Lexicon<Access> = Lexicon::new(&[
    (PLACEHOLDER, notice::PLACEHOLDER),
    (REFUSAL, notice::REFUSAL),
    (CHALLENGE, notice::CHALLENGE),
    (Access::Error, notice::ERROR),
    (GATE, notice::GATE),
]);

pub(super) fn find(page: &Page) -> Option<Closed> {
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
