//! What a reader must know before trusting the numbers.

use super::{Note, ProductCoverage, site};
use crate::Tally;
use crate::site::Judged;
use crate::tally::{MAX_AUTOMATION_NAMES, MAX_PAGE_BYTES, Totals};

#[derive(Default)]
struct Notes(Vec<Note>);

impl Notes {
    fn add(&mut self, applies: bool, code: &str, message: impl Into<String>) {
        if applies {
            self.0.push(Note { code: code.into(), message: message.into() });
        }
    }

    /// A note that is about `count` of something, if there are any.
    fn counted(&mut self, count: u64, code: &str, subject: &str, consequence: &str) {
        self.add(count > 0, code, format!("{subject}: {count}. {consequence}"));
    }
}

pub fn of(tally: &Tally, products: Option<&ProductCoverage>) -> Vec<Note> {
    let mut notes = Notes::default();
    if tally.totals.parsed > tally.totals.unfilterable {
        headers(&tally.totals, &mut notes);
    }
    scope(tally, &mut notes);
    if let Some(judged) = &tally.robots {
        robots(tally, judged, &mut notes);
    }
    if let Some(coverage) = products {
        product_gaps(tally, coverage, &mut notes);
    }
    limits(tally, &mut notes);
    notes.0
}

fn headers(totals: &Totals, notes: &mut Notes) {
    let (has_agents, has_referers) = (totals.agents.logged > 0, totals.referers.logged > 0);
    notes.add(
        !has_agents && totals.agent_hidden == 0,
        "agent_not_logged",
        "The log has no User-Agent, so bots, page views and referrals are not measurable. Switch on the combined \
         format: `access_log FILE combined;` in nginx, or `CustomLog FILE combined` in Apache. A proxy or a CDN \
         must log the User-Agent and Referer headers.",
    );
    notes.counted(
        totals.agent_hidden,
        "agent_hidden_by_cdn",
        "Requests whose User-Agent a CDN replaced with its own (Amazon CloudFront)",
        "Who sent them is not measurable: have the CDN forward the header, or read the CDN's logs.",
    );
    notes.counted(
        if has_agents { totals.agents.not_logged } else { 0 },
        "agent_partly_logged",
        "Lines in a format without the User-Agent",
        "They count as neither bots nor people.",
    );
    notes.add(
        has_agents && !has_referers,
        "referer_not_logged",
        "The log has no Referer, so referrals are not measurable, apart from links that carry utm_source.",
    );
    notes.counted(
        if has_referers { totals.referers.not_logged } else { 0 },
        "referer_partly_logged",
        "Lines in a format without the Referer",
        "They show a referral only through utm_source.",
    );
}

fn scope(tally: &Tally, notes: &mut Notes) {
    let totals = &tally.totals;
    for filter in totals.filters.iter().filter(|filter| !filter.is_empty()) {
        let part = if totals.filters.len() > 1 { "Part of the input was" } else { "The input was" };
        notes.add(true, "filtered", format!("{part} narrowed to: {filter}."));
    }
    notes.counted(
        totals.unfilterable,
        "filter_field_not_logged",
        "Lines without the host or the time that the filter asks about",
        "They are left out.",
    );
    notes.counted(
        tally.days.get(&None).map_or(0, |day| day.requests),
        "time_not_logged",
        "Requests without a readable time",
        "They are in the totals, but in no day.",
    );
    notes.counted(
        tally.bots.values().fold(0, |sum, bot| bot.identity.behind_proxy.saturating_add(sum)),
        "behind_proxy",
        "Bot requests that came through a CDN or proxy",
        "To check them, log X-Forwarded-For and name the proxy as trusted.",
    );
    notes.add(
        lacks_statuses(tally),
        "status_not_logged",
        "The log does not say what bots were answered, so which pages they read is not measurable.",
    );
    notes.counted(
        tally.signers.values().fold(0, |sum, counts| counts.not_checked.saturating_add(sum)),
        "signature_not_checked",
        "Signed requests whose line lacks the time, the host or a header that the signature covers",
        "They are neither verified nor invalid.",
    );
    let names: Vec<_> = tally.bots.keys().map(|(name, ..)| name).collect();
    notes.add(
        names.windows(2).any(|pair| pair[0] == pair[1]),
        "bot_tables_differ",
        "The merged tallies were counted with different bot tables, so a bot has more than one row.",
    );
}

/// Whether bots came, and none of them is known to have been served anything. A firewall's log is like that.
pub fn lacks_statuses(tally: &Tally) -> bool {
    let statuses = || tally.bots.values().map(|bot| &bot.statuses);
    statuses().any(|of| of.other > 0) && statuses().all(|of| of.success == 0 && of.redirect == 0)
}

fn robots(tally: &Tally, judged: &Judged, notes: &mut Notes) {
    let requests = tally.bots.values().fold(0, |sum, bot| bot.requests.saturating_add(sum));
    notes.add(
        judged.rules.requests > 0,
        "robots_applied_to_past",
        "Today's robots.txt is applied to past requests. A bot may have followed the rules of its day.",
    );
    notes.counted(
        requests.saturating_sub(judged.rules.requests),
        "robots_not_in_tally",
        "Bot requests that were counted without the robots.txt",
        "They are not judged. A saved tally must have kept their paths, which version 1 did not: read the logs themselves.",
    );
    notes.counted(
        judged.rules.query_unknown,
        "robots_query_not_in_tally",
        "Bot requests with a query, which a saved tally does not keep",
        "Rules about what is in a query were not applied to them.",
    );
    let sites: Vec<_> = judged.rules.seen_sites.iter().take(5).map(String::as_str).collect();
    notes.add(
        sites.len() > 1 && !judged.knows_its_site(),
        "robots_several_hosts",
        format!("The log has several hosts ({}), and a robots.txt belongs to one.", sites.join(", ")),
    );
}

fn product_gaps(tally: &Tally, coverage: &ProductCoverage, notes: &mut Notes) {
    let cause = if tally.totals.agents.logged == 0 {
        "The log has no User-Agent."
    } else if tally.totals.pages_over_limit > 0 {
        "The limit on pages was hit."
    } else if tally.has_saved_part {
        "A saved tally keeps no queries, and one of version 1 not what these bots were answered: read the logs themselves."
    } else {
        "The log does not say what the bots were answered."
    };
    notes.counted(
        coverage.undetermined,
        "products_undetermined",
        "Products that may or may not have been read",
        cause,
    );
    notes.add(
        tally.products.as_ref().is_some_and(|products| site::is_of_another_site(tally, products)),
        "products_of_another_host",
        "No page in the log is on a host that the products are on.",
    );
}

fn limits(tally: &Tally, notes: &mut Notes) {
    let totals = &tally.totals;
    notes.counted(totals.too_long, "line_limit", "Lines over the limit of 1 MiB", "They are skipped.");
    notes.counted(
        totals.pages_over_limit,
        "page_limit",
        &format!(
            "Requests for pages past the limit ({} pages, {MAX_PAGE_BYTES} bytes for one)",
            tally.max_pages
        ),
        "Totals are complete, but the page rankings and the training-only pages are not exact.",
    );
    notes.counted(
        totals.automation_over_limit,
        "automation_limit",
        &format!("Requests by automation past the limit of {MAX_AUTOMATION_NAMES} names"),
        "They are in its total, but not in its ranking.",
    );
}
