//! A page's report for a terminal.

use agentready_checks::{PageReport, ProductReading, ScoredCheck};
use agentready_score::Status;

use crate::ToText;
use crate::text::{BAD, BOLD, DIM, FAIR, GOOD, paint, plain, wrap};

const INDENT: usize = 18;

impl ToText for PageReport {
    fn to_ansi(&self) -> String {
        render(self)
    }
}

fn render(report: &PageReport) -> String {
    let mut lines = vec![paint(BOLD, plain(report.source().unwrap_or_default()))];
    if let Some(detail) = report.access_detail() {
        lines.push(format!(
            "  {} {}",
            paint(FAIR, format!("Not read ({}):", report.access())),
            plain(detail)
        ));
    } else {
        let platform =
            report.platform().map(|platform| format!(", made with {platform}")).unwrap_or_default();
        lines.push(format!("  Access: {}. Role: {}{platform}.", report.access(), report.role()));
        lines.extend(report.product().map(|product| facts(product, report)).unwrap_or_default());
    }
    lines.push(String::new());
    let explained = report.access_detail().is_none();
    let mut last_message = None;
    for check in report.checks() {
        lines.push(headline(check));
        // Many checks in a row may be unverifiable for one reason.
        if explained && check.result().message() != last_message {
            lines.extend(details(check));
        }
        last_message = check.result().message();
    }
    lines.join("\n") + "\n\n"
}

fn facts(product: &ProductReading, report: &PageReport) -> Vec<String> {
    let price = |reading: &ProductReading| {
        Some(format!("{} {}", reading.price()?, reading.currency().unwrap_or_default()).trim_end().to_owned())
    };
    let [markup, visible] =
        [report.markup(), report.visible()].map(|reading| price(reading).unwrap_or_else(|| "none".into()));
    let rows = [
        ("Name", product.name().map(str::to_owned)),
        ("Price", price(product).map(|price| format!("{price} (markup: {markup}, visible: {visible})"))),
        ("Stock", product.availability().map(|stock| stock.to_string())),
        ("SKU", product.sku().map(str::to_owned)),
        ("GTIN", product.gtin().map(str::to_owned)),
        ("Brand", product.brand().map(str::to_owned)),
    ];
    rows.into_iter().filter_map(|(label, value)| Some(format!("  {label:<7} {}", plain(value?)))).collect()
}

fn headline(check: &ScoredCheck) -> String {
    let status = check.result().outcome().status();
    let style = match status {
        Status::Passed => GOOD,
        Status::PartlyPassed => FAIR,
        Status::Failed => BAD,
        _ => DIM,
    };
    let blocker = if check.is_blocker() { paint(BAD, " (blocker)") } else { String::new() };
    format!("  {} {}{blocker}", paint(style, format!("{:<15}", status.label())), check.result().id())
}

fn details(check: &ScoredCheck) -> Vec<String> {
    let result = check.result();
    let status = result.outcome().status();
    if status == Status::Passed {
        return Vec::new();
    }
    let mut lines: Vec<_> = result.message().map(|message| wrap(message, INDENT)).into_iter().collect();
    let seen =
        result.evidence().iter().map(|item| item.detail()).filter(|&detail| Some(detail) != result.message());
    lines.extend(seen.map(|detail| paint(DIM, wrap(detail, INDENT))));
    if result.outcome().credit().is_some() {
        lines.extend(result.fix().map(|fix| wrap(format!("Fix: {fix}"), INDENT)));
    }
    lines
}
