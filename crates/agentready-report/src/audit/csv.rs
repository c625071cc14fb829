//! The audit for a spreadsheet: a row for each product.

use std::collections::{BTreeSet, HashMap};

use agentready_catalog::{Product, SiteReport, feed};

use super::{AuditView, findings_of};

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

pub fn render(view: &AuditView) -> String {
    let sites = view.report.sites().iter();
    let products = sites.flat_map(|site| site.products().iter().map(move |product| (site, product)));
    let mut in_feed: HashMap<&str, Vec<&feed::Finding>> = HashMap::new();
    let mut without_product = Vec::new();
    if let Some(feed) = view.feed {
        let addresses = products.clone().flat_map(|(_, product)| {
            product.aliases().chain([product.url()]).map(|address| (address, product.url()))
        });
        let addresses: HashMap<_, _> = addresses.collect();
        for finding in feed.findings() {
            // A link may add a variant or a campaign to the product's address.
            let link = finding.url().unwrap_or_default();
            let cuts = link.rmatch_indices(['#', '&', '?']).map(|(end, _)| &link[..end]);
            match [link].into_iter().chain(cuts).find_map(|address| addresses.get(address)) {
                Some(product) => in_feed.entry(product).or_default().push(finding),
                None => without_product.push(item_row(finding)),
            }
        }
    }
    let rows =
        products.map(|(site, product)| row(site, product, in_feed.remove(product.url()).unwrap_or_default()));
    crate::csv::table(HEADER, rows.chain(without_product))
}

fn feed_label(finding: &feed::Finding) -> String {
    format!("feed:{}", finding.code().as_str())
}

fn item_row(finding: &feed::Finding) -> [String; 12] {
    HEADER.map(|column| match column {
        "url" => finding.url().unwrap_or_default().to_owned(),
        "status" => "feed_item".to_owned(),
        "name" => finding.title().unwrap_or_default().to_owned(),
        "sku" => finding.item().unwrap_or_default().to_owned(),
        "findings" => feed_label(finding),
        "detail" => finding.message().to_owned(),
        _ => String::new(),
    })
}

fn row(site: &SiteReport, product: &Product, in_feed: Vec<&feed::Finding>) -> [String; 12] {
    let findings =
        findings_of(site, product).map(|finding| format!("{}:{}", finding.check(), finding.reason()));
    let findings = findings.chain(in_feed.into_iter().map(feed_label).collect::<BTreeSet<_>>());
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
