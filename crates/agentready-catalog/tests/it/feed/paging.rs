//! Lists that come in pages.

use agentready_catalog::feed::{FeedCheck, FeedOptions, FeedReport, Paging};
use agentready_checks::Response;
use serde_json::{Value, json};

use super::{now, summaries};

fn walk(start: &str, shop: impl Fn(&str) -> Response) -> (Result<FeedReport, String>, Vec<String>) {
    let mut check = FeedCheck::new(FeedOptions::default().without_pages());
    let (mut paging, mut asked) = (Paging::new(&format!("https://shop.example{start}")).unwrap(), Vec::new());
    while let Some(address) = paging.next_address() {
        asked.push(address.replace("https://shop.example", ""));
        let response = shop(asked.last().unwrap());
        if let Err(cause) = paging.respond(&mut check, &address, &response, response.body()) {
            return (Err(cause.to_string()), asked);
        }
    }
    (Ok(check.finish(now()).unwrap()), asked)
}

fn shopify(ids: impl IntoIterator<Item = u32>) -> Response {
    let product =
        |id| json!({"id": id, "handle": format!("p{id}"), "variants": [{"id": id, "price": "1.00"}]});
    Response::new(200, json!({"products": ids.into_iter().map(product).collect::<Vec<_>>()}).to_string())
}

#[test]
fn shopifys_list_is_read_to_its_end_and_no_item_twice() {
    let (report, asked) = walk("/products.json", |path| match path.rsplit('=').next().unwrap() {
        "1" => shopify(0..250),
        "2" => shopify(249..260),
        _ => shopify([]),
    });
    let report = report.unwrap();
    assert_eq!((report.items().total, report.total_findings(), report.is_complete()), (260, 0, true));
    assert_eq!(asked[1], "/products.json?limit=250&page=2");

    let (report, asked) = walk("/saved.json", |_| shopify(0..40));
    assert_eq!((report.unwrap().items().total, asked.len()), (40, 2), "the server ignores the page");
}

#[test]
fn a_page_that_fails_in_the_middle_is_a_finding() {
    let report =
        walk(
            "/products.json",
            |path| if path.ends_with("=1") { shopify(0..250) } else { Response::new(429, "") },
        );
    let report = report.0.unwrap();
    assert_eq!((summaries(&report), report.is_complete()), (vec!["incomplete".into()], false));
}

#[test]
fn a_woocommerce_shop_gives_its_products_and_then_their_variations() {
    let listed = |id, parent, variations: Value| json!({"id": id, "parent": parent, "variations": variations, "permalink": "https://shop.example/p", "prices": {}});
    let list = |items: Value, pages: &str| {
        Response::new(200, items.to_string()).with_header("X-WP-TotalPages", pages)
    };
    let (report, asked) = walk("/", |path| match path.strip_prefix("/wp-json/wc/store/v1/products?") {
        Some("per_page=100&page=1") => list(json!([listed(1, 0, json!([]))]), "2"),
        Some("per_page=100&page=2") => list(json!([listed(2, 0, json!([{"id": 3}, {"id": 4}]))]), "2"),
        Some("type=variation&per_page=100&page=1") => {
            list(json!([listed(3, 2, json!([])), listed(4, 2, json!([])), listed(9, 8, json!([]))]), "1")
        }
        _ => Response::new(200, "<html><title>Shop</title>"),
    });
    assert_eq!((report.unwrap().items().total, asked.len()), (3, 5), "{asked:?}");
}

#[test]
fn a_wrong_address_is_an_error_and_no_other_list_is_read_in_its_place() {
    let page = |path: &str| {
        if path.contains("products.json") { shopify(0..3) } else { Response::new(200, "<html>") }
    };
    let (report, asked) = walk("/feed.xml?token=0b7f4c2e9a1d", page);
    let cause = report.unwrap_err();
    assert!(cause.contains("web page") && !cause.contains("0b7f") && asked.len() == 1, "{cause}");
    assert!(walk("/", |_| Response::new(404, "")).0.unwrap_err().contains("products.json"));
}
