//! A real shop system, as it comes and with Product markup added.

use agentready_score::{Report, Sector, Status};
use testkit::Oscar;

use crate::scan;

/// The product page with JSON-LD whose price is the template expression `price`.
fn template(price: &str) -> String {
    let markup = r#"{"@context": "https://schema.org", "@type": "Product", "name": "{{ product.get_title }}",
        "sku": "{{ product.upc }}", "offers": {"@type": "Offer", "price": "PRICE", "priceCurrency": "{{ info.price.currency }}",
        "availability": "{{ info.availability.is_available_to_buy|yesno:'InStock,OutOfStock' }}"}}"#;
    let head = r#"{% extends "oscar/catalogue/detail.html" %}{% load purchase_info_tags %}{% block extrahead %}
        {% purchase_info_for_product request product as info %}<script type="application/ld+json">"#;
    format!("{head}{}</script>{{% endblock %}}", markup.replace("PRICE", price))
}

async fn scan_shop(price: Option<&str>) -> Report {
    let template = price.map(template);
    let templates: Vec<_> =
        template.iter().map(|text| ("oscar/catalogue/detail.html", text.as_str())).collect();
    let shop = Oscar::start(true, &templates);
    let report = scan(&shop.url("/")).await;
    let products = report.pages().iter().filter(|page| page.role() == "product");
    let products: Vec<_> = products.map(|page| page.url()).collect();
    assert_eq!(
        (report.sector(), products.len(), shop.orders()),
        (Sector::Store, 5, 0),
        "{:?} {:?}",
        report.pages(),
        report.closed()
    );
    assert!(products.contains(&shop.url("/catalogue/steel-bottle_1/").as_str()));
    report
}

#[tokio::test]
#[ignore = "needs the django-oscar shop"]
async fn as_it_comes_it_is_blocked_for_its_missing_markup_alone() {
    let report = scan_shop(None).await;
    assert_eq!(report.scorecard().blockers(), ["store.product_markup"]);
    assert_eq!(report.scorecard().check("store.find_products").unwrap().status(), Status::Passed);
}

#[tokio::test]
#[ignore = "needs the django-oscar shop"]
async fn correct_markup_lifts_the_blocker() {
    let report = scan_shop(Some("{{ info.price.incl_tax }}")).await;
    assert!(report.scorecard().blockers().is_empty());
    assert_eq!(report.scorecard().check("store.price_match").unwrap().status(), Status::Passed);
}

#[tokio::test]
#[ignore = "needs the django-oscar shop"]
async fn a_wrong_price_in_the_markup_blocks() {
    assert_eq!(scan_shop(Some("1.23")).await.scorecard().blockers(), ["store.price_match"]);
}
