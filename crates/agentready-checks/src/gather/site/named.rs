//! What became of the pages that the user named.

use url::Url;

use super::Site;
use crate::http::address::named_page;
use crate::{Evidence, Role, Secrets};

impl Evidence {
    /// Why a page that was named to the scan, by its address or its path, was not read. `None` if it was.
    pub fn why_unread(&self, page: &str) -> Option<String> {
        let named = named_page(&self.url, page).ok();
        // A token in the query has become a mark, so the address may match only by its path.
        let pages = || self.pages.iter().map(|(url, _)| url);
        let has_token =
            named.as_ref().is_some_and(|named| Secrets::public_address(named.as_str()) != named.as_str());
        let by_path = || pages().find(|url| has_token && named.as_ref().map(Url::path) == Some(url.path()));
        let Some(wanted) = pages().find(|url| Some(*url) == named.as_ref()).or_else(by_path) else {
            return Some("it was not requested".to_owned());
        };
        let (site, arrival) = (Site::from_evidence(self, self.sector), self.archive.open(wanted).url);
        let visit = site.visits.iter().find(|visit| visit.url.as_ref() == Some(&arrival))?;
        let is_sent_home = visit.is(Role::Home) && wanted.path() != "/" && arrival.path() != wanted.path();
        let closed = visit.why_closed().map(|closed| closed.detail.clone());
        closed.or_else(|| is_sent_home.then(|| "it redirects to the home page".to_owned()))
    }
}
