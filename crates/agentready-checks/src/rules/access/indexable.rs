//! `access.indexable`: the key pages let search and answer engines list and quote them.

use agentready_model::Reason;

use crate::gather::site::{Site, Visit};
use crate::read::Page;
use crate::read::directives::{Restriction, restriction};
use crate::rules::{Verdict, mean_over};

pub(crate) fn check(site: &Site) -> Verdict {
    mean_over(site, site.judged_pages(), |visit, page| judge(site, visit, page))
}

fn judge(site: &Site, visit: &Visit, page: &Page) -> Verdict {
    let Some((restriction, directive)) = restriction(page, site.now) else {
        return Verdict::pass(Reason::INDEXABLE, "Nothing keeps the page out of search results.");
    };
    let verdict = match restriction {
        Restriction::NoIndex => {
            Verdict::fail(Reason::NOINDEX, "The page tells search engines not to list or quote it.")
        }
        Restriction::NoArchive => {
            Verdict::half(Reason::NOARCHIVE, "The page tells Bing to leave it out of its AI answers.")
                .with_fix("Remove noarchive from the page's robots directives.")
        }
    };
    let snippet = r#"<meta name="robots" content="index, follow, max-snippet:-1">"#;
    verdict.seen_on(visit, directive).with_snippet(snippet).positive()
}
