//! What a robots.txt allows each bot, as text.

use std::fmt::{self, Write};

use agentready_checks::RobotsReport;
use agentready_score::Bot;

use crate::ToText;
use crate::text::{BAD, DIM, GOOD, paint, plain, written};

impl ToText for RobotsReport {
    fn to_ansi(&self) -> String {
        written(|text| table(text, self))
    }
}

fn table(text: &mut String, report: &RobotsReport) -> fmt::Result {
    writeln!(text, "{}", plain(report.url()))?;
    for verdict in report.verdicts() {
        let (style, word) = if verdict.is_allowed() { (GOOD, "allowed   ") } else { (BAD, "disallowed") };
        let purpose = Bot::named(verdict.agent()).map_or("", |bot| bot.purpose().label());
        let rule = match verdict.rule().zip(verdict.line()) {
            Some((rule, line)) => format!("line {line}: {}", plain(rule)),
            None => paint(DIM, "no rule applies"),
        };
        writeln!(text, "  {:<21} {purpose:<15} {}  {rule}", plain(verdict.agent()), paint(style, word))?;
    }
    Ok(())
}
