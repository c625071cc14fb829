//! The traffic report, and the smaller results of the log reader: an agent, and an update of address lists.

mod agent;
mod html;
mod identity;
mod ranges;
mod site;
mod text;

use agentready_logs::{BotTraffic, CompanyTraffic, Report};
use unit_prefix::NumberPrefix;

use crate::{Branding, ToCsv, ToHtml, ToText};

const DEFAULT_ROWS: usize = 20;

/// A traffic report with a choice of how much of it to show.
#[derive(Clone, Copy, Debug)]
pub struct TrafficView<'a> {
    report: &'a Report,
    rows: usize,
}

impl<'a> TrafficView<'a> {
    /// The report, with up to 20 of its training-only pages.
    pub fn new(report: &'a Report) -> Self {
        Self { report, rows: DEFAULT_ROWS }
    }

    /// Sets how many training-only pages are listed. The report itself sets the length of its rankings.
    #[must_use]
    pub fn with_rows(self, rows: usize) -> Self {
        Self { rows, ..self }
    }

    /// What limits the figures, a sentence each: skipped lines, and the report's notes.
    pub fn caveats(&self) -> Vec<String> {
        [text::causes(self.report), text::caveats(self.report)].concat()
    }
}

impl ToText for TrafficView<'_> {
    fn to_ansi(&self) -> String {
        text::render(self.report, self.rows)
    }
}

impl ToHtml for TrafficView<'_> {
    fn to_html_with(&self, branding: &Branding) -> String {
        html::document(self.report, self.rows).render(branding)
    }
}

impl ToText for Report {
    fn to_ansi(&self) -> String {
        TrafficView::new(self).to_ansi()
    }
}

impl ToHtml for Report {
    fn to_html_with(&self, branding: &Branding) -> String {
        html::document(self, DEFAULT_ROWS).render(branding)
    }
}

impl ToCsv for Report {
    fn to_csv(&self) -> String {
        Report::to_csv(self)
    }
}

/// The notes that explain why nothing is measurable. They stand before the figures, and the others after.
fn is_about_agents(note: &agentready_logs::Note) -> bool {
    matches!(note.code(), "agent_not_logged" | "agent_hidden_by_cdn")
}

fn verified(bot: &BotTraffic) -> u64 {
    bot.identity().verified().saturating_add(bot.identity().verified_by_signature())
}

/// Whether any bot's name was checked, by address or by signature.
fn has_identities(report: &Report) -> bool {
    !report.address_lists().is_empty() || report.bots().iter().any(|bot| verified(bot) > 0)
}

/// Requests for each visit; `None` when the log cannot show visits.
fn crawl_to_refer(company: &CompanyTraffic) -> Option<String> {
    company
        .referred_visits()
        .map(|_| company.crawl_to_refer().map_or("no visits".into(), |ratio| format!("{ratio:.1}")))
}

/// "1.50 MiB".
fn size(bytes: u64) -> String {
    match NumberPrefix::binary(bytes as f64) {
        NumberPrefix::Standalone(number) => format!("{number:.0} B"),
        NumberPrefix::Prefixed(prefix, number) => format!("{number:.2} {prefix}B"),
    }
}
