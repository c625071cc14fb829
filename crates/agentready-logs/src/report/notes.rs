//! What a reader must know before trusting the numbers.

use super::Note;
use crate::Tally;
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

pub fn of(tally: &Tally) -> Vec<Note> {
    let mut notes = Notes::default();
    if tally.totals.parsed > tally.totals.unfilterable {
        headers(&tally.totals, &mut notes);
    }
    scope(tally, &mut notes);
    limits(tally, &mut notes);
    notes.0
}

fn headers(totals: &Totals, notes: &mut Notes) {
    let (has_agents, has_referers) = (totals.agents.logged > 0, totals.referers.logged > 0);
    notes.add(
        !has_agents && totals.agent_hidden == 0,
        "agent_not_logged",
        "The log has no User-Agent, so bots, page views and referrals are not measurable.",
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
    let names: Vec<_> = tally.bots.keys().map(|(name, ..)| name).collect();
    notes.add(
        names.windows(2).any(|pair| pair[0] == pair[1]),
        "bot_tables_differ",
        "The merged tallies were counted with different bot tables, so a bot has more than one row.",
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
