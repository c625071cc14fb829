//! The audit feed and its faults.

use std::fmt::{self, Write};

use agentglass_scan::FeedReport;

use crate::ToText;
use crate::text::{BAD, GOOD, paint, plain, written};

impl ToText for FeedReport {
    fn to_ansi(&self) -> String {
        written(|text| write(text, self))
    }
}

fn write(text: &mut String, report: &FeedReport) -> fmt::Result {
    for entry in report.entries() {
        writeln!(
            text,
            "{:>4}  AX {:>3}  {}  {}",
            entry.sequence(),
            entry.ax(),
            entry.address(),
            plain(entry.url())
        )?;
    }
    for fault in report.faults() {
        writeln!(text, "{}: {}", paint(BAD.bold(), "Fault"), plain(fault))?;
    }
    match report.head() {
        _ if !report.is_intact() => {}
        Some(head) => writeln!(text, "{}. Its head is {head}", paint(GOOD.bold(), "The feed is intact"))?,
        None => writeln!(text, "The feed is empty.")?,
    }
    Ok(())
}
