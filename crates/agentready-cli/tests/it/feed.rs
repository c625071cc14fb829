//! `feed` against a shop on loopback, and against saved shops.

use std::collections::{BTreeSet, HashMap};
use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::{Value, json};
use testkit::{Reply, Server, data_path};

use super::{command, finish, run};

/// "item code" for each finding.
fn findings(report: &Value) -> BTreeSet<String> {
    let name = |finding: &Value| {
        format!("{} {}", finding["item"].as_str().unwrap_or("-"), finding["code"].as_str().unwrap())
    };
    report["findings"].as_array().unwrap().iter().map(name).collect()
}

/// Thirteen digits with the right check digit.
fn gtin(number: usize) -> String {
    let digits = format!("400638{number:06}");
    let sum: u32 = digits
        .chars()
        .zip([1, 3].into_iter().cycle())
        .map(|(digit, weight)| digit.to_digit(10).unwrap() * weight)
        .sum();
    format!("{digits}{}", (10 - sum % 10) % 10)
}

/// Items 0 to 149 have a page each. The others are the three sizes of 50 products.
fn path_of(item: usize) -> String {
    if item < 150 { format!("/p/{item}") } else { format!("/p/{}", item - item % 3) }
}

fn price_of(item: usize) -> String {
    format!("{}.90", 10 + item)
}

fn product_page(first: usize) -> String {
    let variant = |item: usize| {
        let availability = if item.is_multiple_of(11) { "OutOfStock" } else { "InStock" };
        json!({"@type": "Product", "name": format!("Item {item}"), "sku": format!("sku-{item}"), "gtin13": gtin(item),
            "offers": {"@type": "Offer", "price": price_of(item), "priceCurrency": "EUR", "availability": availability}})
    };
    let markup = match first {
        ..150 => variant(first),
        _ => {
            json!({"@type": "ProductGroup", "name": format!("Item {first}"), "hasVariant": ([0, 1, 2].map(|size| variant(first + size)))})
        }
    };
    format!(
        r#"<title>Item {first}</title><script type="application/ld+json">{markup}</script>
        <h1>Item {first}</h1><p class="price">€{}</p><p>Shipping €4.95</p>"#,
        price_of(first)
    )
}

/// A feed of 300 items, and the findings that are planted in it.
fn planted_feed(origin: &str) -> (String, BTreeSet<String>) {
    let mut feed = "id;title;description;link;image link;price;sale price;sale price effective date;availability;brand;gtin;item group id;size\n".to_owned();
    let mut planted = BTreeSet::new();
    for item in 0..300 {
        let (mut price, mut sale, mut dates) = (format!("{} EUR", price_of(item)), String::new(), "");
        let (mut is_in_stock, mut code, mut path) = (item % 11 != 0, gtin(item), path_of(item));
        let mut plant = |code: &str| planted.insert(format!("sku-{item} {code}"));
        match item % 23 {
            // A neighbour's price, which on a page of sizes is another offer's.
            1 => (price, _) = (format!("{} EUR", price_of(item + 1)), plant("price_mismatch")),
            2 => (is_in_stock, _) = (!is_in_stock, plant("availability_mismatch")),
            3 => (price, _) = (price.replace("EUR", "USD"), plant("currency_mismatch")),
            4 => (code, _) = (gtin(item + 1000), plant("gtin_mismatch")),
            5 => (path, _) = (format!("/gone/{item}"), plant("page_missing")),
            6 => (sale, dates, _) = ("5.00 EUR".into(), "2020-01-01/2099-01-01", plant("price_mismatch")),
            // These agree: a sale that is on, one that is over, a decimal comma and a tracked link.
            7 => (sale, price, dates) = (price, "999.00 EUR".into(), "2020-01-01/2099-01-01"),
            8 => (sale, dates) = ("5.00 EUR".into(), "2020-01-01/2020-02-01"),
            9 => price = price.replace('.', ","),
            10 => path += "?utm_source=feed",
            _ => {}
        }
        let stock = if is_in_stock { "In Stock" } else { "out_of_stock" };
        let group = if item < 150 { ";".to_owned() } else { format!("g{};{}", item / 3, item % 3) };
        feed += &format!(
            "sku-{item};Item {item};Fine;{origin}{path};{origin}/i.jpg;{price};{sale};{dates};{stock};Fernwood;{code};{group}\n"
        );
    }
    (feed, planted)
}

fn shop() -> Server {
    Server::start(|request| match (request.path(), request.path().strip_prefix("/p/")) {
        ("/feed.csv", _) => {
            Reply::new(200, planted_feed(&format!("http://{}", request.header("host").unwrap())).0)
        }
        ("/", _) => Reply::html(
            r#"<title>Fernwood</title><h1>Fernwood</h1><p>Stoneware, thrown by the harbour since 1998.</p>
            <a href="/p/0">Item 0</a> <a href="/p/1">Item 1</a> <a href="/p/9">Item 9</a>"#,
        ),
        (_, Some(number)) => Reply::html(product_page(number.parse().unwrap())),
        _ => Reply::not_found(),
    })
}

#[test]
fn differences_planted_in_300_items_are_found_exactly_with_one_request_a_page() {
    let shop = shop();
    let done =
        run(&["feed", &shop.url("/feed.csv"), "--delay", "0", "--format", "json", "--max-findings", "77"]);
    let (report, planted) = (done.json(), planted_feed("").1);
    assert_eq!((findings(&report), done.status), (planted, 1));
    assert_eq!(report["items"], json!({"total": 300, "compared": 287, "not_compared": 13, "differing": 65}));

    let mut requests = HashMap::<_, u32>::new();
    shop.requests().iter().for_each(|request| *requests.entry(request.path().to_owned()).or_default() += 1);
    assert!(requests.values().all(|count| *count == 1), "{requests:?}");
}

#[test]
fn every_format_shows_the_three_values_and_keeps_a_feeds_text_as_text() {
    let shop = shop();
    let feed = planted_feed(&shop.url("")).0.replace("sku-1;", "=<b>\u{1b}[2J;");
    let show = |format| {
        let done = finish(
            &mut command(&["feed", "-", "--delay", "0", "--max-items", "7", "--format", format]),
            feed.as_bytes(),
        );
        assert_eq!(done.status, 0, "{done:#?}");
        done.stdout.replace(&shop.url(""), "http://shop.example")
    };
    insta::assert_snapshot!("feed_text", show("text"));
    insta::assert_snapshot!("feed_csv", show("csv"));
    let html = show("html");
    assert!(
        html.contains("12.90 EUR")
            && html.contains("11.90 EUR")
            && !html.contains("=<b>")
            && !html.contains('\u{1b}')
    );
}

#[test]
fn validation_alone_makes_no_request_and_bad_input_names_its_cause() {
    let shop = shop();
    let feed = planted_feed(&shop.url("")).0;
    let done = finish(&mut command(&["feed", "-", "--no-pages", "--max-findings", "0"]), feed.as_bytes());
    assert_eq!((done.status, shop.requests().len()), (0, 0), "{done:#?}");

    let shopify = br#"{"products": [{"id": 1, "handle": "mug", "variants": [{"id": 7, "price": "1.00"}]}]}"#;
    for (done, cause) in [
        (run(&["feed", "no-such-feed.xml"]), "cannot read no-such-feed.xml"),
        (run(&["feed", &shop.url("/no-such-feed.xml")]), "status 404"),
        (finish(&mut command(&["feed", "-"]), shopify), "--site"),
    ] {
        assert!(done.status == 2 && done.stderr.contains(cause), "{done:#?}");
    }
}

#[test]
fn a_login_goes_only_to_the_site_that_is_named() {
    let shop = shop();
    let (feed, site) = (planted_feed(&shop.url("")).0, shop.url("/"));
    let logins = |more: &[&str]| {
        let args =
            [&["feed", "-", "--delay", "0", "--max-items", "1", "--basic-auth", "team:tea"], more].concat();
        finish(&mut command(&args), feed.as_bytes());
        shop.requests().iter().filter(|request| request.header("authorization").is_some()).count()
    };
    assert_eq!([logins(&[]), logins(&["--site", &site])], [0, 2]);
}

#[test]
fn an_audit_checks_the_feed_against_its_own_pages_and_names_what_the_feed_lacks() {
    let (shop, folder) = (shop(), tempfile::tempdir().unwrap());
    let [feed, tally] = ["feed.csv", "tally.json"].map(|name| folder.path().join(name).display().to_string());
    let first_three: Vec<_> = planted_feed(&shop.url("")).0.lines().take(4).map(str::to_owned).collect();
    std::fs::write(&feed, first_three.join("\n")).unwrap();
    let audit = |more: &[&str]| run(&[&["audit", "--format", "json"], more].concat());

    // No page links to item 2, so only the live audit can ask for it.
    let live = audit(&[
        &shop.url("/"),
        "--delay",
        "0",
        "--feed",
        &feed,
        "--save-tally",
        &tally,
        "--max-findings",
        "0",
    ]);
    let expected =
        ["- not_in_feed", "sku-1 price_mismatch", "sku-2 availability_mismatch"].map(str::to_owned);
    assert_eq!((findings(&live.json()["feed"]), live.status), (expected.clone().into(), 1));
    assert_eq!(shop.requests().iter().filter(|request| request.path() == "/p/1").count(), 1);

    let saved = audit(&[&tally, "--feed", &feed]).json();
    assert_eq!(findings(&saved["feed"]), expected.into_iter().take(2).collect());
    assert_eq!(saved["sites"], audit(&[&tally]).json()["sites"], "the feed changes no score");
}

fn data(path: &str) -> String {
    data_path(path).display().to_string()
}

#[test]
#[ignore = "needs the shared data"]
fn the_sample_shop_gives_its_expected_results_in_every_format() {
    let expected = std::fs::read_to_string(data("feeds/sample-shop/expected.tsv")).unwrap();
    for feed in ["google-rss.xml", "google-atom.xml", "google.tsv", "openai.jsonl", "acp-products.jsonl"] {
        for archive in ["wget.warc.gz", "playwright.har"] {
            let (feed, archive) = (
                data(&format!("feeds/sample-shop/{feed}")),
                data(&format!("archives/sample-shop/{archive}")),
            );
            let report = run(&["feed", &feed, "--archive", &archive, "--format", "json"]).json();
            assert_eq!(report["items"]["total"], expected.lines().count() - 1);
            for (id, result) in expected.lines().skip(1).filter_map(|line| line.split_once('\t')) {
                let about = |list: &str| {
                    report[list]
                        .as_array()
                        .unwrap()
                        .iter()
                        .filter(|row| row["item"] == id)
                        .collect::<Vec<_>>()
                };
                let text = |value: &Value| value.as_str().unwrap().replace('_', " ");
                let said = match (&about("findings")[..], &about("not_compared")[..]) {
                    ([], []) => "agrees".to_owned(),
                    ([finding], []) => {
                        format!(
                            "{}: the page says {}",
                            text(&finding["code"]).replace("mismatch", "differs"),
                            text(&finding["page_value"])
                        )
                    }
                    ([finding], [_]) => text(&finding["code"]),
                    ([], [_]) => "not verifiable".to_owned(),
                    other => panic!("{feed}: {other:?}"),
                };
                assert!(result.starts_with(&said), "{feed} in {archive}: {id} {said}");
            }
        }
    }
}

#[test]
#[ignore = "needs the shared data"]
fn woocommerces_own_list_agrees_with_its_pages() {
    let archive = data("shops/woocommerce.warc.gz");
    for address in ["http://127.0.0.1:21001", "http://127.0.0.1:21001/wp-json/wc/store/v1/products"] {
        let report = run(&["feed", address, "--archive", &archive, "--format", "json"]).json();
        assert_eq!(report["findings"], json!([]));
        assert_eq!(report["items"], json!({"total": 23, "compared": 23, "not_compared": 0, "differing": 0}));
    }
}

#[test]
fn a_staging_audit_reads_a_feed_that_names_production_and_shows_it_in_csv() {
    let (shop, production) = (shop(), Server::start(|_| Reply::not_found()));
    let lines: Vec<_> = planted_feed(&production.url("")).0.lines().take(7).map(str::to_owned).collect();
    let rewrite = format!("{}={}", production.url(""), shop.url(""));
    let args =
        ["audit", &shop.url("/"), "--delay", "0", "--feed", "-", "--rewrite", &rewrite, "--format", "csv"];
    let table = finish(&mut command(&args), lines.join("\n").as_bytes()).stdout;
    let row = |path: &str| table.lines().find(|row| row.starts_with(&shop.url(path))).unwrap();
    assert!(row("/p/1,").contains("feed:price_mismatch") && !row("/p/0,").contains("feed:"), "{table}");
    assert!(row("/gone/5,feed_item,").contains("feed:page_missing"), "{table}");
    assert_eq!(production.requests().len(), 0);
}

#[test]
fn a_throttled_page_is_asked_for_again_and_a_gate_fails_on_unread_pages() {
    let check = |answer: fn(usize) -> Reply| {
        let tries = AtomicUsize::new(0);
        let shop = Server::start(move |request| match request.path() {
            "/p/0" => answer(tries.fetch_add(1, Ordering::SeqCst)),
            _ => Reply::not_found(),
        });
        let lines: Vec<_> = planted_feed(&shop.url("")).0.lines().take(2).map(str::to_owned).collect();
        let args = ["feed", "-", "--delay", "0", "--max-findings", "0"];
        finish(&mut command(&args), lines.join("\n").as_bytes())
    };
    let slowed = check(|tries| match tries {
        ..3 => Reply::new(429, "").with_header("retry-after", "0"),
        _ => Reply::html(product_page(0)),
    });
    assert!(slowed.status == 0 && slowed.stdout.contains("throttled"), "{slowed:#?}");
    let down = check(|_| Reply::new(500, ""));
    assert!(down.status == 1 && down.stderr.contains("1 of 1 items were not read"), "{down:#?}");
}
