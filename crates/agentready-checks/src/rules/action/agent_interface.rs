//! `action.agent_interface`: the site declares a protocol or a tool for agents.

use agentready_model::Reason;
use htmlize::escape_attribute;

use crate::gather::evidence::Purpose;
use crate::gather::site::Site;
use crate::read::discovery::{Interface, SearchRequest, has_tool_script, search_request, tool_forms};
use crate::rules::{Verdict, no_pages, unreadable};

/// The checkout protocols, the catalog under both its names, and the two cards. The other addresses are older habits.
const DECISIVE_PROBES: usize = 6;

pub(crate) fn check(site: &Site) -> Verdict {
    let documents = site.probed(Purpose::Interface).flat_map(|trail| {
        trail.interfaces().into_iter().map(move |interface| of_document(&interface, trail.url.as_str()))
    });
    let forms = site.pages().flat_map(|(visit, page)| {
        tool_forms(page).map(move |(name, is_valid)| match is_valid {
            true => Verdict::pass(Reason::WEBMCP_FORM, "A form is declared as a WebMCP tool.")
                .seen_on(visit, format!("toolname {name}")),
            false => Verdict::half(Reason::INCOMPLETE_DOCUMENT, "A WebMCP form has no tooldescription.")
                .seen_on(visit, format!("toolname {name}")),
        })
    });
    let scripts = site.pages().filter(|(_, page)| has_tool_script(page)).map(|(visit, _)| {
        Verdict::half(
            Reason::SCRIPT_HINT,
            "A script seems to register a WebMCP tool, which only a browser can confirm.",
        )
        .seen_on(visit, "modelContext.registerTool")
    });
    let best =
        documents.chain(forms).chain(scripts).min_by_key(|verdict| std::cmp::Reverse(verdict.credit()));
    best.unwrap_or_else(|| absent(site))
}

fn of_document(interface: &Interface, url: &str) -> Verdict {
    let (name, missing) = (interface.name, interface.missing.join("; "));
    if interface.is_valid() {
        Verdict::pass(Reason::PROTOCOL_DECLARED, format!("The site publishes a valid {name}."))
            .seen(url, name)
    } else if interface.is_catalog {
        Verdict::half(Reason::CATALOG_ONLY, format!("The site publishes an {name}, but no profile or card."))
            .seen(url, name)
    } else {
        Verdict::half(Reason::INCOMPLETE_DOCUMENT, format!("The {name} is incomplete."))
            .seen(url, format!("lacks {missing}"))
            .with_fix(format!("Give the {name} {missing}."))
    }
}

fn absent(site: &Site) -> Verdict {
    let mut verdict =
        Verdict::fail(Reason::NO_INTERFACE, "The site declares no protocol or tool for agents.")
            .with_snippet(tool_form(site));
    for trail in site.probed(Purpose::Interface).take(DECISIVE_PROBES) {
        let url = trail.asked();
        verdict = match trail.file() {
            Err(closed) if !site.lacks(&trail) => return Verdict::closed(url.as_str(), &closed),
            Err(_) => verdict.seen(url, "no such file"),
            Ok(_) => verdict.seen(url, "not a document of its format"),
        };
    }
    if verdict.evidence.is_empty() {
        no_pages(site)
    } else {
        unreadable(site, site.home()).unwrap_or(verdict)
    }
}

/// The site's own search as a WebMCP tool. Where none was found, its address is left to fill in.
fn tool_form(site: &Site) -> String {
    let unknown =
        || SearchRequest { action: "RESULTS_PAGE_PATH".into(), field: "q".into(), fixed: Vec::new() };
    let search = site.pages().find_map(|(_, page)| search_request(page)).unwrap_or_else(unknown);
    let hidden = search.fixed.iter().map(|(name, value)| {
        format!(
            "  <input type=\"hidden\" name=\"{}\" value=\"{}\">\n",
            escape_attribute(name),
            escape_attribute(value)
        )
    });
    format!(
        r#"<form action="{}" toolname="search" tooldescription="Search this site by keyword">
{}  <label>Search <input type="search" name="{}" toolparamdescription="Words to look for"></label>
  <button>Search</button>
</form>"#,
        escape_attribute(&search.action),
        hidden.collect::<String>(),
        escape_attribute(&search.field),
    )
}
