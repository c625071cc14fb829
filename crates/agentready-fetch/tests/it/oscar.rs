//! A real shop system, as it comes and with Product markup added.

use std::collections::BTreeSet;
use std::time::SystemTime;

use agentready_checks::{Evidence, Response};
use agentready_score::{Report, Sector, Status};
use testkit::Oscar;

use crate::{report_of, scan};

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

/// The shop's translations into our languages. Those that it only began, such as Hindi, show English.
const TRANSLATIONS: &str = "ar cs-cz da de el-gr es et fa fi fr he hr hu-hu id it ja ko lt nl pl pt-br pt-pt ro-ro \
    ru-ru sk sl-si sv tr uk vi zh-hans zh-tw";

/// A plain product, a sold-out one, and one with variants.
const PRODUCTS: [&str; 3] = ["steel-bottle_1", "head-torch_3", "wool-shirt_4"];

/// Each check's result, and the price and stock that each product page shows. Whole scans would take minutes.
async fn verdicts(shop: &Oscar, client: &reqwest::Client) -> BTreeSet<String> {
    let products = PRODUCTS.map(|name| shop.url(&format!("/catalogue/{name}/")));
    let mut evidence = Evidence::builder(&shop.url("/"), SystemTime::UNIX_EPOCH).unwrap();
    for url in [shop.url("/basket/")].iter().chain(&products) {
        let body = client.get(url).send().await.unwrap().error_for_status().unwrap().text().await.unwrap();
        evidence = evidence.with_page(url, Response::new(200, body)).unwrap();
    }
    let evidence = evidence.build();
    let report = report_of(&evidence);
    let checks = report.scorecard().checks().iter();
    let checks = checks.map(|check| format!("{} {:?} {:?}", check.id(), check.status(), check.reason()));
    let shown = products.iter().map(|url| {
        let read = evidence.page(url).unwrap().report(SystemTime::UNIX_EPOCH);
        let price = read.visible().money().map(|money| money.to_string());
        format!("{url} {price:?} {:?}", read.visible().availability())
    });
    checks.chain(shown).collect()
}

#[tokio::test]
#[ignore = "needs the django-oscar shop"]
async fn each_translation_gets_the_verdicts_of_the_english_shop() {
    // In most languages the template would write the markup's price with a comma.
    let template = template("{{ info.price.incl_tax|stringformat:'s' }}");
    let shop = Oscar::start(true, &[("oscar/catalogue/detail.html", &template)]);
    let client = reqwest::Client::builder().no_proxy().build().unwrap();
    let english = verdicts(&shop, &client).await;
    assert!(english.iter().any(|verdict| verdict.contains("OutOfStock")), "{english:#?}");
    let mut differences = Vec::new();
    for language in TRANSLATIONS.split(' ') {
        shop.speak(language);
        let translated = verdicts(&shop, &client).await;
        differences.extend(translated.symmetric_difference(&english).map(|verdict| {
            let whose = if english.contains(verdict) { "only English" } else { "translated" };
            format!("{language}, {whose}: {verdict}")
        }));
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}
