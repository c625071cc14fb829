//! `access.no_js_content`: the name and main facts are in the HTML that the server sends.

use agentready_model::{Access, Credit, Reason};

use crate::Role;
use crate::gather::site::{Site, Visit};
use crate::read::Page;
use crate::read::content::{has_state, is_served, leads_elsewhere, left_to_script, state_has_price};
use crate::read::markup::Kind;
use crate::rules::{Verdict, critical_over};

pub(crate) fn check(site: &Site) -> Verdict {
    let verdict = critical_over(site, site.judged_pages(), judge);
    if verdict.credit() > Some(Credit::HALF) { drawn_listings(site).unwrap_or(verdict) } else { verdict }
}

/// Half credit when no product was reached and scripts draw every category, however readable the home page is.
fn drawn_listings(site: &Site) -> Option<Verdict> {
    let listings: Vec<_> = site.pages().filter(|(visit, _)| visit.is(Role::Listing)).collect();
    let is_drawn = !listings.is_empty()
        && site.details().all(|visit| visit.page().is_none())
        && listings
            .iter()
            .all(|(_, page)| left_to_script(page, false).is_some() && !page.mentions_own_price());
    let verdict =
        Verdict::half(Reason::EMPTY_SHELL, "Every category page holds only its menus until scripts run.");
    is_drawn.then(|| {
        listings.iter().fold(verdict, |verdict, (visit, _)| verdict.seen_on(visit, "no products in the HTML"))
    })
}

fn judge(visit: &Visit, page: &Page) -> Verdict {
    if page.is_empty_shell() {
        return judge_shell(visit, page);
    }
    if visit.is(Role::Product) && !shows_price(page) {
        if let Some(price) = &page.product().marked.facts.price {
            return Verdict::half(
                Reason::ONLY_IN_MARKUP,
                "The price is in the markup, but not in the served text.",
            )
            .seen_on(visit, format!("the markup says {}", price.value));
        }
        if state_has_price(page) {
            return Verdict::half(
                Reason::ONLY_IN_JSON,
                "The price is in embedded JSON, but not in the served text.",
            );
        }
    }
    if is_served(page) {
        let heading = page.heading().unwrap_or_default();
        return Verdict::pass(Reason::SERVED_TEXT, "The content is in the served HTML.").seen_on(
            visit,
            format!("\"{heading:.80}\" and {} characters of text", page.text().chars().count()),
        );
    }
    if describes_main_item(page) || has_state(page) {
        return Verdict::half(
            Reason::ONLY_IN_JSON,
            "The served text is little more than menus, and the rest is in JSON.",
        );
    }
    Verdict::unverifiable(
        Reason::LITTLE_TEXT,
        "The served text is little more than menus. Scripts may add the rest.",
    )
}

/// The verdict on a page without text. Markup earns half; a framework's state nothing, as only the site can read it.
fn judge_shell(visit: &Visit, page: &Page) -> Verdict {
    if leads_elsewhere(page) {
        return Verdict::unverifiable(
            Reason::CONTENT_ELSEWHERE,
            "The page only frames, links or forwards to another one.",
        );
    }
    if page.markup().is_over_limit() {
        return Verdict::unverifiable(
            Access::OverLimit,
            "The page has no text, and its markup is too large to read.",
        );
    }
    if describes_main_item(page) {
        return Verdict::half(
            Reason::ONLY_IN_MARKUP,
            "The served HTML has markup, but no text until scripts run.",
        );
    }
    let mount = page.mount_point().map(|mount| format!(", and {} waits for a script", mount.selector()));
    Verdict::fail(Reason::EMPTY_SHELL, "The served HTML is an empty shell that scripts fill.").seen_on(
        visit,
        format!("{} characters of text{}", page.text().chars().count(), mount.unwrap_or_default()),
    )
}

fn describes_main_item(page: &Page) -> bool {
    const KINDS: [Kind; 4] = [Kind::Product, Kind::Lodging, Kind::Accommodation, Kind::Service];
    page.markup().items().any(|item| item.has("name") && KINDS.iter().any(|&kind| item.is(kind)))
}

fn shows_price(page: &Page) -> bool {
    let facts = page.product();
    let in_text = |price: &str| {
        // The last three digits before the point are written alike in every locale.
        let whole = price.split('.').next().unwrap_or(price);
        let digits = &whole[whole.len().saturating_sub(3)..];
        let text = page.full_text();
        let is_digit =
            |at: Option<usize>| at.and_then(|at| text.as_bytes().get(at)).is_some_and(u8::is_ascii_digit);
        let starts_number = |at: usize| whole.len() > 3 || !is_digit(at.checked_sub(1));
        text.match_indices(digits).any(|(at, _)| starts_number(at) && !is_digit(Some(at + digits.len())))
    };
    facts.visible.facts.price.is_some()
        || facts.marked.facts.price.as_ref().is_some_and(|price| in_text(&price.value.to_string()))
}
