//! The tables on who the bots really were, which the text and the HTML report both show.

use agentready_logs::Report;

const MAX_SIGNED_AGENTS: usize = 20;

pub const LISTS_CHANGE: &str = "Lists change, so a genuine request of another date may lie outside them.";

/// A table whose rows are a name and then counts.
pub struct Counts<'a, const N: usize> {
    pub title: &'static str,
    pub headers: [&'static str; N],
    rows: Vec<(&'a str, Vec<u64>)>,
}

impl<const N: usize> Counts<'_, N> {
    pub fn cells<T>(
        &self,
        name: impl Fn(&str) -> T,
        count: impl Fn(u64) -> T,
    ) -> impl Iterator<Item = [T; N]> {
        self.rows.iter().map(move |(first, counts)| {
            std::array::from_fn(|column| if column == 0 { name(first) } else { count(counts[column - 1]) })
        })
    }
}

pub fn verdicts(report: &Report) -> Counts<'_, 7> {
    let rows = report.bots().iter().map(|bot| {
        let of = bot.identity();
        let checked = [of.verified(), of.verified_by_signature(), of.not_in_ranges()];
        (bot.name(), [checked, [of.behind_proxy(), of.no_ranges_published(), of.not_checked()]].concat())
    });
    let headers = [
        "Bot",
        ">Verified",
        ">By signature",
        ">Not in the published ranges",
        ">Behind a proxy",
        ">No list",
        ">Not checked",
    ];
    Counts { title: "Identity", headers, rows: rows.collect() }
}

pub fn signatures(report: &Report) -> Counts<'_, 6> {
    let rows = report.signed_agents().iter().take(MAX_SIGNED_AGENTS).map(|row| {
        let of = row.signatures();
        let counts = vec![of.verified(), of.expired(), of.invalid(), of.unknown_key(), of.not_checked()];
        (row.agent().unwrap_or("(none named)"), counts)
    });
    let headers = ["Agent", ">Verified", ">Expired", ">Invalid", ">Unknown key", ">Not checked"];
    Counts { title: "Signed requests", headers, rows: rows.collect() }
}
