//! `access.agent_text`: the site has an llms.txt or serves Markdown.

use agentready_model::Reason;

use crate::Role;
use crate::gather::evidence::Purpose;
use crate::gather::site::Site;
use crate::rules::{Verdict, no_pages};

pub(crate) fn check(site: &Site) -> Verdict {
    let files = site.probed(Purpose::LlmsTxt).filter_map(|trail| Some((trail.llms_txt()?, trail.url)));
    let markdown = site.probed(Purpose::Markdown).find(|trail| trail.is_markdown());
    match (files.max_by_key(|(file, _)| file.links), markdown) {
        (Some((file, url)), _) if file.links > 0 => {
            Verdict::pass(Reason::LLMS_TXT, "The site has an llms.txt with links.")
                .seen(url, format!("\"{}\", with {} link(s)", file.title, file.links))
        }
        (_, Some(trail)) => {
            Verdict::pass(Reason::MARKDOWN, "The site serves a page as Markdown.").seen(trail.url, "Markdown")
        }
        (Some((file, url)), None) => {
            Verdict::half(Reason::LLMS_TXT_WITHOUT_LINKS, "The llms.txt links to no page.")
                .seen(url, format!("\"{}\", with no link", file.title))
                .with_snippet(draft(site))
        }
        (None, None) => absent(site),
    }
}

fn absent(site: &Site) -> Verdict {
    let Some(trail) = site.probed(Purpose::LlmsTxt).last() else { return no_pages(site) };
    let detail = match trail.file() {
        Err(closed) if !site.lacks(&trail) => return Verdict::closed(trail.url.as_str(), &closed),
        Err(closed) => closed.detail,
        Ok(_) => "not a text file that opens with a # heading".to_owned(),
    };
    let verdict =
        Verdict::fail(Reason::NO_AGENT_TEXT, "The site has neither an llms.txt nor a Markdown variant.");
    verdict.seen(trail.asked(), detail).with_snippet(draft(site))
}

/// An llms.txt made from the pages that the scan read.
fn draft(site: &Site) -> String {
    let line =
        |text: &str| text.split_whitespace().take(30).collect::<Vec<_>>().join(" ").replace(['[', ']'], "");
    let home = site.home().and_then(|home| home.page());
    let name = home.and_then(|page| page.markup().open_graph("og:site_name").or(page.title()));
    let summary = home.and_then(|page| page.meta("description")).unwrap_or("What you offer, and to whom.");
    let mut draft = format!("# {}\n\n> {}\n\n## Pages\n", line(name.unwrap_or("Your name")), line(summary));
    let is_public = |role: &Role| !matches!(role, Role::Home | Role::Cart | Role::Checkout);
    for (visit, page) in site.pages().filter(|(visit, _)| visit.roles.iter().all(is_public)) {
        let title = page.heading().unwrap_or("Page");
        draft += &format!("\n- [{}]({})", line(title), visit.address());
    }
    draft
}
