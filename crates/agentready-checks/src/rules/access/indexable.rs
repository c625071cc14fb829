//! `access.indexable`: the key pages let search and answer engines list and quote them.

use agentready_model::Reason;

use crate::gather::site::{Site, Visit};
use crate::read::Page;
use crate::read::directives::against_indexing;
use crate::rules::{Verdict, mean_over};

pub(crate) fn check(site: &Site) -> Verdict {
    mean_over(site, site.judged_pages(), judge)
}

fn judge(visit: &Visit, page: &Page) -> Verdict {
    match against_indexing(page) {
        Some(directive) => {
            Verdict::fail(Reason::NOINDEX, "The page tells search engines not to list or quote it.")
                .seen_on(visit, directive)
                .with_snippet(r#"<meta name="robots" content="index, follow, max-snippet:-1">"#)
                .positive()
        }
        None => Verdict::pass(Reason::INDEXABLE, "Nothing keeps the page out of search results."),
    }
}
