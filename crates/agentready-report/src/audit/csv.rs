//! The audit for a spreadsheet: a row for each product.

use agentready_catalog::{AuditReport, Product, SiteReport};

use super::findings_of;

const HEADER: [&str; 12] = [
    "url",
    "status",
    "name",
    "sku",
    "gtin",
    "price",
    "currency",
    "availability",
    "variants",
    "findings",
    "detail",
    "aliases",
];

pub fn render(report: &AuditReport) -> String {
    let sites = report.sites().iter();
    crate::csv::table(
        HEADER,
        sites.flat_map(|site| site.products().iter().map(move |product| row(site, product))),
    )
}

fn row(site: &SiteReport, product: &Product) -> [String; 12] {
    let findings =
        findings_of(site, product).map(|finding| format!("{}:{}", finding.check(), finding.reason()));
    let availability = serde_json::json!(product.availability());
    let text = |value: Option<&str>| value.unwrap_or_default().to_owned();
    [
        product.url().to_owned(),
        product.status().as_str().to_owned(),
        text(product.name()),
        text(product.sku()),
        text(product.gtin()),
        text(product.price()),
        text(product.currency()),
        text(availability.as_str()),
        product.variants().to_string(),
        findings.collect::<Vec<_>>().join(" "),
        text(product.detail()),
        product.aliases().collect::<Vec<_>>().join(" "),
    ]
}
