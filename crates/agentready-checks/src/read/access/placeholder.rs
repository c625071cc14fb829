//! Pages that stand where a site will be or was, or that say why it cannot be shown.

use super::GATE;
use super::block_page::is_sparse;
use super::signatures::{CHALLENGE, REFUSAL};
use crate::gather::site::Closed;
use crate::read::Page;
use crate::words::{Folded, Lexicon};

const PLACEHOLDER: &str = "placeholder";
/// On a page with more text, only a heading can say that there is no site.
const MAX_NOTICE_BYTES: usize = 300;

/// "Maintenance" alone is also a trade, so it takes a phrase.
static NOTICES: Lexicon<&str> = Lexicon::new(&[
    (
        PLACEHOLDER,
        "down for maintenance|down for scheduled maintenance|under maintenance|undergoing maintenance|\
         undergoing scheduled maintenance|unavailable for scheduled maintenance|maintenance mode|be back soon|\
         be right back|be back shortly|under construction|=coming soon|=opening soon|=launching soon|\
         store is currently unavailable|shop is currently unavailable|store is unavailable|account suspended|\
         account has been suspended|website expired|domain has expired|domain is for sale|domain may be for sale|\
         domain is parked|welcome to nginx|ubuntu default page|debian default page|http server test page|\
         =it works|=iis windows server|=index of|default web site page|wartungsmodus|wegen wartungsarbeiten|\
         hier entsteht|bald wieder da|site en maintenance|site en construction|=en construction|\
         sitio en mantenimiento|en construcción|sito in manutenzione|sito in costruzione|site em manutenção|\
         em construção|in onderhoud|in aanbouw|przerwa techniczna|strona w budowie|bakım modu|yapım aşamasında|\
         メンテナンス中",
    ),
    (
        REFUSAL,
        "not available in your region|not available in your country|unavailable in your region|\
         unavailable in your country|not available in your location|browser is not supported|unsupported browser|\
         browser not supported",
    ),
    (CHALLENGE, "you are now in line|you are in the queue|your estimated wait time"),
    (
        Closed::ERROR,
        "error establishing a database connection|critical error on this website|=database error",
    ),
    (
        GATE,
        "please enable cookies|=cookies required|cookies are required|cookies must be enabled|\
         cookies are disabled|=enable cookies|cookies aktivieren|activer les cookies|habilitar las cookies|\
         cookieを有効に",
    ),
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
