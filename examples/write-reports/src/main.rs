//! Prints one report in the format that the argument names: `cargo run -- html > report.html`.

use agentready_report::{Branding, ScanView, ToCsv, ToHtml, ToJunit, ToMarkdown, ToSarif, ToText};
use agentready_score::{Assessment, CheckResult, EvidenceItem, Model, Outcome, Report, Sector};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // In your program this comes from `evaluate`, or the report from the JSON of an earlier scan.
    let wrong_price = CheckResult::new("store.price_match", Outcome::Failed)
        .with_message("The markup's price is not the one on the page.")
        .with_evidence(EvidenceItem::new(
            "https://shop.example/mug",
            "JSON-LD says 11.00; the page shows 14.00",
        ));
    let passed =
        ["access.robots_agents", "access.bot_response", "access.no_js_content", "store.product_markup"];
    let results = passed.map(|id| CheckResult::new(id, Outcome::Passed)).into_iter().chain([wrong_price]);
    let assessment = results.fold(Assessment::new("https://shop.example/"), Assessment::with_result);
    let report = Report::new(&Model::v1(Sector::Store), assessment)?;

    let document = match std::env::args().nth(1).as_deref().unwrap_or("text") {
        "text" => report.to_text(),
        "html" => report.to_html_with(&Branding::default().with_title("Audit for Mug Works")),
        "markdown" => report.to_markdown(),
        "csv" => report.to_csv(),
        "sarif" => report.to_sarif(),
        // A view adds gates, which JUnit shows as cases of their own.
        "junit" => ScanView::new(&report).with_min_score(80).to_junit(),
        other => return Err(format!("{other} is none of text, html, markdown, csv, sarif and junit").into()),
    };
    print!("{document}");
    Ok(())
}
