//! The table of every product. Its rows are data in the file, and a script draws only the page of them that is
//! looked at, so that it stays quick however many there are.

use std::collections::BTreeMap;

use agentready_catalog::{Product, SiteReport};
use askama::Template;
use askama::filters::HtmlSafe;

use crate::audit::findings_of;
use crate::html::Section;
use crate::text::plain;

#[derive(Template)]
#[template(path = "html/products.html")]
struct Products {
    /// The names of the findings, by their numbers in the rows.
    findings: Vec<String>,
    /// JSON without a `<`, so that nothing in it can end its element.
    rows: String,
}

impl HtmlSafe for Products {}

pub fn section(sites: &[SiteReport]) -> Section {
    let products = sites.iter().flat_map(|site| site.products().iter().map(move |product| (site, product)));
    let mut products: Vec<(&SiteReport, &Product)> = products.collect();
    products.sort_by_key(|(_, product)| (product.status(), product.findings().first().copied()));
    let (mut findings, mut numbers, mut rows) = (Vec::new(), BTreeMap::new(), Vec::new());
    for finding in sites.iter().flat_map(SiteReport::findings) {
        numbers.entry((finding.check(), finding.reason())).or_insert_with(|| {
            findings.push(format!("{} · {}", finding.check(), finding.reason()));
            findings.len() - 1
        });
    }
    for (site, product) in &products {
        let text = |value: Option<&str>| plain(value.unwrap_or_default());
        let own = findings_of(site, product).filter_map(|one| numbers.get(&(one.check(), one.reason())));
        let price =
            product.price().map(|price| format!("{price} {}", product.currency().unwrap_or_default()));
        let row = serde_json::json!([
            plain(product.url()),
            text(product.name()),
            text(product.sku()),
            text(price.as_deref()),
            product.availability().map(|state| state.to_string()).unwrap_or_default(),
            product.status(),
            own.collect::<Vec<_>>(),
            text(product.detail()),
        ]);
        rows.push(row.to_string().replace('<', "\\u003c"));
    }
    let table = (!rows.is_empty()).then(|| Products { findings, rows: format!("[{}]", rows.join(",\n")) });
    Section::new("Products").with(table).with_script(include_str!("../../../templates/html/products.js"))
}
