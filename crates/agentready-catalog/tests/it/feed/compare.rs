//! Items against pages. Half of these are pages on which a careless comparison finds a false mismatch.

use agentready_catalog::feed::{FeedCheck, FeedOptions, FeedReport};
use agentready_checks::Response;
use serde_json::{Value, json};

use super::{item, now, rss, summaries};

const SHOP: &str = "https://shop.example";

fn offer(price: &str, more: Value) -> Value {
    let mut offer =
        json!({"@type": "Offer", "price": price, "priceCurrency": "EUR", "availability": "InStock"});
    offer.as_object_mut().unwrap().extend(more.as_object().cloned().unwrap_or_default());
    offer
}

fn page(markup: Option<Value>, body: &str) -> Response {
    let script = markup.map(|json| format!(r#"<script type="application/ld+json">{json}</script>"#));
    Response::new(
        200,
        format!("<title>Café mug</title>{}<main><h1>Café mug</h1>{body}</main>", script.unwrap_or_default()),
    )
}

fn tag(price: &str) -> String {
    format!(r#"<p class="price">{price}</p><button>Add to cart</button>"#)
}

fn product(offers: Value, body: &str) -> Response {
    page(
        Some(
            json!({"@context": "https://schema.org", "@type": "Product", "name": "Café mug", "offers": offers}),
        ),
        body,
    )
}

/// Answers each path as given, and any other with 404.
fn answered(feed: &str, site: &[(&str, Response)]) -> (FeedCheck, Vec<String>) {
    let (mut check, mut asked) = (FeedCheck::new(FeedOptions::default()), Vec::new());
    check.read("feed", feed.as_bytes()).unwrap();
    while let addresses @ [_, ..] = check.wanted().as_slice() {
        for address in addresses {
            let path = address.strip_prefix(SHOP).unwrap();
            let known = site.iter().find(|(known, _)| *known == path);
            check.respond(
                address,
                Ok(known.map_or(&Response::new(404, ""), |(_, response)| response)),
                now(),
            );
            asked.push(path.to_owned());
        }
    }
    (check, asked)
}

fn checked(items: &[String], site: &[(&str, Response)]) -> FeedReport {
    answered(&rss(items), site).0.finish(now()).unwrap()
}

/// Each mismatch with its three values, and each item that was not compared with its reason.
fn outcome(report: &FeedReport) -> String {
    let mismatches = report.findings().iter().filter(|finding| finding.code().is_mismatch()).map(|finding| {
        let values = [finding.feed_value(), finding.markup_value(), finding.visible_value()];
        format!(
            "{} {} {}",
            finding.item().unwrap(),
            finding.code(),
            values.map(|value| value.unwrap_or("-")).join("/")
        )
    });
    let others =
        report.not_compared().iter().map(|item| format!("{} {}", item.item.as_deref().unwrap(), item.reason));
    mismatches.chain(others).collect::<Vec<_>>().join(", ")
}

fn alone(changes: &[(&str, &str)], page: Response) -> String {
    outcome(&checked(&[item("a", changes)], &[("/a", page)]))
}

fn plain(price: &str) -> Response {
    product(offer(price, Value::Null), &tag(&format!("€{price}")))
}

#[test]
fn the_feed_the_markup_and_the_text_each_can_be_the_odd_one() {
    assert_eq!(alone(&[], plain("12.50")), "");
    assert_eq!(alone(&[], plain("12.51")), "a price_mismatch 12.50/12.51/12.51");
    assert_eq!(
        alone(&[], product(offer("19.00", Value::Null), &tag("€12.50"))),
        "a price_mismatch 12.50/19.00/12.50"
    );
    assert_eq!(
        alone(&[], product(offer("12.50", Value::Null), &tag("€19.00"))),
        "a price_mismatch 12.50/12.50/19.00"
    );
    assert_eq!(alone(&[], page(None, &tag("€19.00"))), "a price_mismatch 12.50/-/19.00");
    assert_eq!(alone(&[], page(None, &tag("12,50 €"))), "");
    assert_eq!(alone(&[], product(offer("12.4958", Value::Null), &tag("€12.50"))), "");
}

#[test]
fn the_price_in_force_is_compared() {
    let sale = |dates| [("sale_price", "9.00 EUR"), ("sale_price_effective_date", dates)];
    assert_eq!(alone(&sale("2027-01-01/2027-02-01"), plain("9.00")), "");
    assert_eq!(alone(&sale("2027-01-01/2027-02-01"), plain("12.50")), "a price_mismatch 9.00/12.50/12.50");
    assert_eq!(alone(&sale("2026-12-01/2027-01-01"), plain("12.50")), "");
    assert_eq!(alone(&sale("2026-12-01/2027-01-01"), plain("9.00")), "a price_mismatch 12.50/9.00/9.00");
    // The day has ended in UTC, but not yet in Honolulu. And nobody can say what unreadable dates mean.
    for dates in ["2027-01-01/2027-01-14", "01.01.2027"] {
        assert_eq!([plain("9.00"), plain("12.50")].map(|page| alone(&sale(dates), page)), ["", ""]);
    }
    let reduced = product(offer("9.00", Value::Null), &tag("<del>€12.50</del> €9.00"));
    assert_eq!(alone(&[], reduced), "a price_mismatch 12.50/9.00/9.00");
}

#[test]
fn a_price_that_may_be_right_is_no_mismatch() {
    let net =
        || offer("10.50", json!({"priceSpecification": {"price": "10.50", "valueAddedTaxIncluded": false}}));
    let both = tag("€10.50 excl. VAT</p><p class=\"price\">€12.50 incl. VAT");
    assert_eq!(alone(&[], product(net(), &tag("€12.50"))), "a several_prices");
    assert_eq!(alone(&[], product(offer("10.50", Value::Null), &both)), "a several_prices");
    assert_eq!(alone(&[], page(None, &tag("From €9.00"))), "a price_unclear");
    assert_eq!(
        alone(&[], product(json!({"@type": "AggregateOffer", "lowPrice": 9, "priceCurrency": "EUR"}), "")),
        ""
    );
    assert_eq!(alone(&[], product(offer("12.50", Value::Null), &tag("£10.99"))), "");
    let markets = json!([offer("13.99", json!({"priceCurrency": "USD"})), offer("12.50", Value::Null)]);
    assert_eq!(alone(&[], product(markets, "")), "");
    assert_eq!(alone(&[("price", "1.299 EUR")], plain("1299.00")), "a invalid_item");
    assert_eq!(alone(&[], plain("19.00").with_truncated(true)), "a page_unreadable");
    assert_eq!(alone(&[], page(None, "<p>Our story began in 1999, with €500.</p>")), "a not_a_product_page");
}

#[test]
fn a_page_that_says_not_found_with_status_200_is_missing() {
    let page =
        Response::new(200, "<title>Page not found</title><h1>Page not found</h1><p>Try the search.</p>");
    assert_eq!(alone(&[], page), "a page_missing");
}

#[test]
fn currency_stock_and_gtin_are_compared() {
    let with = |more| product(offer("12.50", more), "");
    assert_eq!(
        alone(&[], with(json!({"priceCurrency": "USD", "price": 14}))),
        "a currency_mismatch EUR/USD/-"
    );
    assert_eq!(
        alone(&[], with(json!({"availability": "SoldOut"}))),
        "a availability_mismatch in_stock/out_of_stock/-"
    );
    assert_eq!(
        alone(&[], with(json!({"availability": "BackOrder"}))),
        "a availability_mismatch in_stock/backorder/-"
    );
    assert_eq!(alone(&[("availability", "out of stock")], with(json!({"availability": "InStoreOnly"}))), "");
    assert_eq!(alone(&[("availability", "backorder")], with(Value::Null)), "");
    let gtin = [("gtin", "036000291452")];
    assert_eq!(alone(&gtin, with(json!({"gtin14": "00036000291452"}))), "");
    assert_eq!(
        alone(&gtin, with(json!({"gtin": "4006381333931"}))),
        "a gtin_mismatch 036000291452/4006381333931/-"
    );
}

fn sizes(link: impl Fn(&str) -> String) -> [String; 2] {
    [("s", "12.50 EUR", "4006381333931"), ("l", "15.00 EUR", "036000291452")].map(|(size, price, gtin)| {
        let link = link(size);
        item(
            size,
            &[("item_group_id", "mug"), ("size", size), ("price", price), ("gtin", gtin), ("link", &link)],
        )
    })
}

#[test]
fn a_variant_is_tied_by_sku_gtin_or_link() {
    let (shared, own) =
        (sizes(|_| format!("{SHOP}/mug")), sizes(|size| format!("{SHOP}/mug?size={size}&utm_source=x")));
    for (feed, small, large) in [
        (&shared, json!({"sku": "S"}), json!({"sku": "L"})),
        (&shared, json!({"gtin": "4006381333931"}), json!({"gtin": "0036000291452"})),
        (&own, json!({"url": "/mug?size=s"}), json!({"url": "/mug?size=l"})),
    ] {
        // The large one's price is the small one's, so "some offer has it" would hide the difference.
        let page = product(json!([offer("15.00", small), offer("15.00", large)]), &tag("From €12.50"));
        let site = ["/mug", "/mug?size=s", "/mug?size=l"].map(|path| (path, page.clone()));
        assert_eq!(outcome(&checked(feed, &site)), "s price_mismatch 12.50/15.00/-");
    }
}

#[test]
fn a_variant_that_cannot_be_tied_is_not_compared() {
    let nameless = json!([offer("1.00", json!({"sku": "1"})), offer("2.00", json!({"sku": "2"}))]);
    for page in [plain("12.50"), product(nameless, ""), page(None, &tag("€12.50"))] {
        let site = ["/mug", "/mug?v=s", "/mug?v=l"].map(|path| (path, page.clone()));
        for feed in [sizes(|_| format!("{SHOP}/mug")), sizes(|size| format!("{SHOP}/mug?v={size}"))] {
            assert_eq!(outcome(&checked(&feed, &site)), "s variant_unclear, l variant_unclear");
        }
    }
    let only_small = product(offer("12.50", json!({"sku": "s"})), &tag("€12.50"));
    assert_eq!(
        outcome(&checked(&sizes(|_| format!("{SHOP}/mug")), &[("/mug", only_small.clone())])),
        "l variant_unclear"
    );
    let same_page = [("/s", only_small.clone()), ("/l", only_small)];
    assert_eq!(outcome(&checked(&sizes(|size| format!("{SHOP}/{size}")), &same_page)), "l variant_unclear");
    let own_pages = [("/s", plain("12.50")), ("/l", plain("16.00"))];
    assert_eq!(
        outcome(&checked(&sizes(|size| format!("{SHOP}/{size}")), &own_pages)),
        "l price_mismatch 15.00/16.00/16.00"
    );
}

#[test]
fn a_lone_variant_is_not_judged_by_the_default_one() {
    let picker = tag("€10.00") + r#"<select name="size"><option>S</option><option>L</option></select>"#;
    let large = [("item_group_id", "mug"), ("size", "L")];
    let marked = product(offer("10.00", Value::Null), &picker);
    assert_eq!(alone(&large, marked.clone()), "a variant_unclear");
    assert_eq!(alone(&large, page(None, &picker)), "a variant_unclear");
    assert_eq!(alone(&[("size", "L")], marked.clone()), "a variant_unclear");
    let group =
        json!({"@type": "Product", "name": "Café mug", "sku": "mug", "offers": offer("10.00", Value::Null)});
    assert_eq!(alone(&large, page(Some(group), &tag("€10.00"))), "a variant_unclear");
    let linked = item("a", &[large[0], large[1], ("link", "https://shop.example/a?size=l")]);
    assert_eq!(outcome(&checked(&[linked], &[("/a?size=l", plain("10.00"))])), "a variant_unclear");

    let mismatch = "a price_mismatch 12.50/10.00/10.00";
    assert_eq!(alone(&[], marked), mismatch);
    assert_eq!(alone(&large, plain("10.00")), mismatch);
    assert_eq!(alone(&large, product(offer("10.00", json!({"sku": "a"})), &picker)), mismatch);
}

#[test]
fn tax_or_a_pack_excuses_only_the_difference_that_it_could_make() {
    let selling = |price, text| product(offer(price, Value::Null), &tag(text));
    assert_eq!(alone(&[], selling("10.50", "€10.50 excl. VAT")), "a several_prices");
    assert_eq!(alone(&[], selling("8.00", "€8.00 excl. VAT")), "a price_mismatch 12.50/8.00/8.00");
    let five = [("multipack", "5")];
    assert_eq!(alone(&five, selling("2.50", "€2.50 each")), "a several_prices");
    assert_eq!(alone(&five, page(None, &tag("€2.75"))), "a several_prices");
    assert_eq!(alone(&[], selling("2.50", "€2.50</p><p>Pack of 5")), "a several_prices");
    assert_eq!(alone(&five, plain("12.50")), "");
    assert_eq!(alone(&five, plain("11.00")), "a price_mismatch 12.50/11.00/11.00");
    assert_eq!(alone(&[], plain("2.50")), "a price_mismatch 12.50/2.50/2.50");
}

#[test]
fn a_variation_is_not_judged_by_the_sku_that_it_inherits() {
    let listed = |id, parent, query, is_in_stock| {
        json!({"id": id, "parent": parent, "sku": "mug", "permalink": format!("{SHOP}/mug{query}"), "is_in_stock": is_in_stock,
            "variations": if parent == 0 { json!([{"id": 2}]) } else { json!([]) },
            "prices": {"price": "1250", "currency_code": "EUR", "currency_minor_unit": 2}})
    };
    let feed = json!([listed(1, 0, "", true), listed(2, 1, "?attribute_size=s", false)]).to_string();
    let (check, asked) = answered(&feed, &[("/mug", product(offer("12.50", json!({"sku": "mug"})), ""))]);
    let report = check.finish(now()).unwrap();
    assert_eq!((outcome(&report).as_str(), report.items().total), ("2 variant_unclear", 1));
    assert_eq!(asked, ["/robots.txt", "/mug"]);
}

#[test]
fn a_redirect_is_followed_unless_it_may_lead_to_another_product_or_market() {
    let to = |path: &str| Response::new(301, "").with_header("location", path);
    let dollars = product(offer("14.00", json!({"priceCurrency": "USD"})), "");
    let site = [
        ("/a", to("/mug")),
        ("/b", to("/mug")),
        ("/c", to("/")),
        ("/d", to("/en-us/d")),
        ("/e", to("/e")),
        ("/f", Response::new(429, "")),
        ("/", Response::new(200, "<title>Shop</title><h1>Welcome</h1><p>We make mugs and jugs.</p>")),
        ("/mug", plain("19.00")),
        ("/en-us/d", dollars),
    ];
    let feed = ["a", "b", "c", "d", "e", "f", "g"]
        .map(|id| item(id, &[("title", if id == "b" { "Old mug" } else { "Café mug" })]));
    let (check, mut asked) = answered(&rss(&feed), &site);
    let report = check.finish(now()).unwrap();
    assert_eq!(
        outcome(&report),
        "a price_mismatch 12.50/19.00/19.00, b other_product, c page_missing, d other_market, e page_unreadable, \
         f rate_limit, g page_missing"
    );
    assert_eq!(summaries(&report)[1..], ["page_missing c link", "page_missing g link"]);
    let requests = asked.len();
    asked.sort();
    asked.dedup();
    assert_eq!((requests, asked.len()), (11, 11));
}

#[test]
fn robots_txt_is_judged_for_the_destination_and_obeyed_for_this_tool() {
    let rules = "User-agent: Storebot-Google\nDisallow: /a\nUser-agent: OAI-SearchBot\nDisallow: /\n\
        User-agent: agentready\nDisallow: /b\n";
    let site = [("/robots.txt", Response::new(200, rules)), ("/a", plain("12.50"))];
    let (check, asked) = answered(&rss(&[item("a", &[]), item("b", &[])]), &site);
    let report = check.finish(now()).unwrap();
    assert_eq!(
        (summaries(&report), outcome(&report)),
        (vec!["closed_by_robots a link".into()], "b robots_txt".into())
    );
    assert_eq!(asked, ["/robots.txt", "/a"]);

    assert_eq!(
        answered(&rss(&[item("a", &[])]), &[("/robots.txt", Response::new(500, ""))]).1,
        ["/robots.txt"]
    );
    let to_cart = item("a", &[("link", "https://shop.example/?add-to-cart=7")]);
    assert_eq!(answered(&rss(&[to_cart]), &[]).1, ["/robots.txt"]);
}

#[test]
fn a_product_outside_the_feed_is_named_once() {
    let (mut check, _) = answered(&rss(&[item("a", &[])]), &[("/a", plain("12.50"))]);
    let with_sku = product(offer("12.50", json!({"sku": "a"})), &tag("€12.50"));
    for (path, page) in [
        ("/a?variant=2", plain("12.50")),
        ("/sale/a", with_sku),
        ("/b", plain("3.00")),
        ("/b?size=l", plain("4.00")),
    ] {
        check.respond(&format!("{SHOP}{path}"), Ok(&page), now());
    }
    check.expect_every_product();
    let report = check.finish(now()).unwrap();
    assert_eq!(
        (summaries(&report), report.findings()[0].url()),
        (vec!["not_in_feed".into()], Some("https://shop.example/b"))
    );
}

#[test]
fn a_link_that_selects_a_sibling_is_a_finding() {
    let offers = [("a", 1, "12.50"), ("b", 2, "9.00")]
        .map(|(sku, id, price)| offer(price, json!({"sku": sku, "url": format!("/a?variant={id}")})));
    let findings = |target: &str| {
        let link = format!("{SHOP}{target}");
        let report =
            checked(&[item("a", &[("link", &link)])], &[(target, product(json!(offers), &tag("€9.00")))]);
        let found = report.findings().iter().filter(|finding| finding.field() == Some("link"));
        found
            .map(|finding| format!("{} {}", finding.code(), finding.page_value().unwrap()))
            .collect::<String>()
    };
    assert_eq!(findings("/a?variant=2"), format!("link_to_other_variant {SHOP}/a?variant=1"));
    assert_eq!(["/a?variant=1", "/a?variant=7", "/a"].map(findings), ["", "", ""]);
}
