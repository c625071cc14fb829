//! The log beside the site's robots.txt and products: as text, and the sentences that the HTML shares.

use agentready_logs::{ForbiddenPath, ProductCoverage, ProductTraffic, Report};

use super::text::measured;
use crate::text::{BOLD, DIM, paint, table, wrap};
use crate::wording::{count, counted};

pub const ROBOTS_LEAD: &str = "Today's robots.txt is applied to past requests. Only the verified ones are known to \
    be the bot's: anyone can send a request under its name.";
pub const NO_VIOLATIONS: &str = "No bot asked for anything that the robots.txt forbids it.";
pub const IGNORES_ROBOTS: &str = "its provider says that it may ignore robots.txt";
pub const MEND_FIRST: &str = "Mend first: faulty products, the most read first";
/// The paths that the text shows for each bot.
const PATHS_PER_BOT: usize = 3;

/// The path, and a sign that it had a query if every request did.
pub fn forbidden_path(path: &ForbiddenPath) -> String {
    let query = if path.with_query() == path.requests() { "?…" } else { "" };
    format!("{}{}{query}", path.host().unwrap_or_default(), path.path())
}

pub fn products_lead(products: &ProductCoverage) -> String {
    let (read, total) = (count(products.read().len() as u64), counted(products.total(), "product"));
    match products.undetermined() {
        0 => format!("AI search and user-fetch bots read {read} of {total}."),
        open => format!(
            "AI search and user-fetch bots read at least {read} of {total}. For {} it is not measurable.",
            count(open)
        ),
    }
}

/// What a list of `total` rows leaves out.
pub fn more(total: usize, rows: usize) -> Option<String> {
    (total > rows).then(|| format!("And {} more, which JSON and CSV list.", count((total - rows) as u64)))
}

pub fn robots(report: &Report) -> String {
    let Some(violations) = report.robots_violations() else { return String::new() };
    if violations.is_empty() {
        return format!("\n{}\n  {NO_VIOLATIONS}\n", paint(BOLD, "Against robots.txt"));
    }
    let bots = violations.iter().map(|row| {
        let remark = if row.ignores_robots() { IGNORES_ROBOTS } else { "" };
        [row.bot().into(), count(row.requests()), count(row.verified()), count(row.claimed()), remark.into()]
    });
    let paths = violations.iter().flat_map(|row| {
        row.paths()
            .iter()
            .take(PATHS_PER_BOT)
            .map(|path| [count(path.requests()), row.bot().into(), forbidden_path(path)])
    });
    table("Against robots.txt", ["Bot", ">Requests", ">Verified", ">Only claimed", ""], bots)
        + &paint(DIM, wrap(ROBOTS_LEAD, 2))
        + "\n"
        + &table(
            &format!("Forbidden paths, the first {PATHS_PER_BOT} of each bot"),
            [">Requests", "Bot", "Path"],
            paths,
        )
}

pub fn products(report: &Report, rows: usize) -> String {
    let Some(products) = report.products() else { return String::new() };
    let rest = |total: usize| {
        more(total, rows).map(|sentence| paint(DIM, format!("  {sentence}")) + "\n").unwrap_or_default()
    };
    let traffic = |title: &str, all: &[ProductTraffic]| {
        let cells = all.iter().take(rows).map(|row| {
            [measured(row.reads()), count(row.refused()), measured(row.visits()), row.url().into()]
        });
        table(title, [">Reads", ">Refused", ">Visits", "Product"], cells) + &rest(all.len())
    };
    let faulty = products
        .mend_first()
        .iter()
        .take(rows)
        .map(|row| [measured(row.reads()), row.url().into(), row.faults().join(", ")]);
    [
        format!("\n{}\n  {}\n", paint(BOLD, "Products"), products_lead(products)),
        table(MEND_FIRST, [">Reads", "Product", "Faults"], faulty) + &rest(products.mend_first().len()),
        traffic("Products refused to AI bots", products.refused()),
        traffic("Most read products", products.read()),
        traffic("Products that brought visits", products.visited()),
        table(
            "Products never read",
            ["Product"],
            products.unread().iter().take(rows).map(|url| [url.clone()]),
        ),
        rest(products.unread().len()),
    ]
    .concat()
}
