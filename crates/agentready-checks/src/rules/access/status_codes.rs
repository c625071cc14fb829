//! `access.status_codes`: a made-up path is answered as missing.

use agentready_model::{Access, Reason};

use crate::gather::evidence::Purpose;
use crate::gather::site::Site;
use crate::http::address::page_key;
use crate::rules::{Verdict, no_pages};

pub(crate) fn check(site: &Site) -> Verdict {
    let Some(trail) = site.probed(Purpose::MissingPage).next() else { return no_pages(site) };
    let url = trail.asked();
    let status = trail.response().map_or(0, |response| response.status());
    let is_home = trail.url.path() == "/"
        || site.url.as_ref().is_some_and(|home| page_key(home) == page_key(&trail.url));
    match trail.file() {
        Err(closed) if closed.reason == Access::NotFound => {
            Verdict::pass(Reason::NOT_FOUND_STATUS, "A made-up path is answered as missing.")
                .seen(url, format!("status {status}"))
        }
        Err(closed) => Verdict::closed(url.as_str(), &closed),
        Ok(_) if is_home => {
            Verdict::half(Reason::REDIRECTS_HOME, "A made-up path redirects to the home page.")
                .seen(url, format!("redirects to {}", trail.url))
        }
        Ok(_) => Verdict::fail(Reason::SOFT_404, "A made-up path is answered as if it existed.")
            .seen(url, format!("status {status}")),
    }
}
