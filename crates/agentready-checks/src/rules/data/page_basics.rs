//! `data.page_basics`: a quarter each for a title, a main heading, a language and a description.

use agentready_model::Reason;

use crate::gather::site::{Site, Visit};
use crate::read::Page;
use crate::read::placeholders::is_unfilled;
use crate::rules::{Verdict, mean_over, share};

pub(crate) fn check(site: &Site) -> Verdict {
    mean_over(site, site.judged_pages(), judge)
}

fn judge(_: &Visit, page: &Page) -> Verdict {
    let has_language = page.lang().or_else(|| page.headers("content-language").next()).is_some();
    let is_filled = |text: Option<&str>| text.is_some_and(|text| !is_unfilled(text));
    let basics = [
        (has_language, "language", r#"<html lang="en">"#),
        (is_filled(page.title()), "title", "<title>PAGE NAME | SITE NAME</title>"),
        (
            is_filled(page.meta("description")),
            "description",
            r#"<meta name="description" content="WHAT THE PAGE OFFERS">"#,
        ),
        (page.has_named_h1() && !page.heading().is_some_and(is_unfilled), "h1", "<h1>PAGE NAME</h1>"),
    ];
    let (missing, tags): (Vec<_>, Vec<_>) =
        basics.iter().filter(|(present, ..)| !present).map(|&(_, name, tag)| (name, tag)).unzip();
    if missing.is_empty() {
        return Verdict::pass(Reason::COMPLETE, "The page has a title, an h1, a language and a description.");
    }
    let message = format!("The page has no {}.", missing.join(", no "));
    Verdict::graded(share(basics.len() - missing.len(), basics.len()), Reason::BASICS_MISSING, message)
        .with_snippet(tags.join("\n"))
}
