use super::*;

fn assert_verdicts(check: &str, rows: &[(Value, &str)]) {
    let cases: Vec<_> = rows.iter().map(|(more, _)| stool(more.clone())).collect();
    assert_rows(cases.iter().zip(rows).map(|(markup, (_, expected))| {
        (markup.as_str(), verdict(&read(&format!("{markup}{}", main_with("<p>€49</p>"))), check), *expected)
    }));
}

fn offer_with(property: &str, value: &str) -> Value {
    let mut offer = offer("49");
    offer[property] = json!(value);
    offer
}

#[test]
fn product_markup_needs_a_named_product_for_the_main_item() {
    let related = json!({"@type": "Product", "name": "Ash bench", "url": "/products/ash-bench"});
    let rows = [
        (stool(json!({"@type": ["IndividualProduct", "Thing"]})), "product_marked_up 1"),
        (
            r#"<meta property="og:type" content="product"><meta property="og:title" content="Oak stool">"#
                .into(),
            "open_graph_only 0.4",
        ),
        (stool(json!({"@type": "Book", "offers": offer("49")})), "not_typed_product 0.5"),
        (script(&json!({"@type": "Product", "offers": offer("49")})), "product_unnamed 0"),
        (script(&related), "no_product_markup 0"),
        (
            script(&json!([{"@type": "Product", "name": "Hocker"}, {"@type": "Product", "name": "Bank"}])),
            "main_product_unclear",
        ),
        (String::new(), "no_product_markup 0"),
    ];
    assert_rows(rows.iter().map(|(markup, expected)| {
        (
            markup.as_str(),
            verdict(&read(&format!("{markup}{}", main_with("<p>€49</p>"))), "product_markup"),
            *expected,
        )
    }));
}

#[test]
fn an_offer_earns_a_quarter_for_each_part() {
    assert_verdicts(
        "offer",
        &[
            (json!({"sku": "OS", "offers": offer("49")}), "offer_complete 1"),
            (json!({"offers": offer("49")}), "offer_incomplete 0.75"),
            (json!({"sku": "OS", "offers": offer("0")}), "offer_incomplete 0.75"),
            (json!({"sku": "OS", "offers": offer("1.299,00")}), "price_notation 0.75"),
            (json!({"sku": "OS", "offers": offer_with("priceCurrency", "€")}), "offer_incomplete 0.75"),
            (
                json!({"sku": "OS", "offers": offer_with("priceValidUntil", "2025-12-30")}),
                "price_expired 0.75",
            ),
            (json!({"sku": "OS", "offers": offer_with("priceValidUntil", "2026-01-01")}), "offer_complete 1"),
            (json!({"sku": "OS"}), "no_offer 0"),
        ],
    );
}

#[test]
fn identifiers_are_graded() {
    assert_verdicts(
        "identifiers",
        &[
            (json!({"offers": offer_with("gtin13", "4006381333931")}), "gtin 1"),
            (json!({"brand": {"name": "Hewn"}, "mpn": "S1"}), "brand_and_mpn 1"),
            (json!({"brand": "Hewn", "sku": "OS", "gtin": "4006381333932"}), "brand_and_sku 0.75"),
            (json!({"sku": "OS"}), "one_identifier 0.5"),
            (json!({}), "no_identifiers 0"),
        ],
    );
}

#[test]
fn details_may_come_from_the_group() {
    let group = json!({"@type": "ProductGroup", "description": "Solid oak. ".repeat(5), "material": "oak"});
    assert_verdicts(
        "details",
        &[
            (json!({"image": "a.jpg", "isVariantOf": group}), "described 1"),
            (json!({"image": "a.jpg", "description": "Oak."}), "details_missing 0.33"),
        ],
    );
}

#[test]
fn variants_need_their_own_facts() {
    let variant =
        |sku: &str, url: &str| json!({"@type": "Product", "sku": sku, "offers": offer_with("url", url)});
    let group = |variants: &[Value]| json!({"@type": "ProductGroup", "hasVariant": variants});
    assert_verdicts(
        "variants",
        &[
            (group(&[variant("S", "?v=1"), variant("L", "?v=2")]), "variants_complete 1"),
            (group(&[variant("S", "?v"), variant("L", "?v")]), "variants_incomplete 0.75"),
            (json!({"offers": [offer_with("sku", "S"), offer_with("sku", "L")]}), "variants_incomplete 0.75"),
            (group(&[variant("S", "?v=1")]), "no_variants"),
            (json!({"offers": [offer("49"), offer("45")]}), "no_variants"),
        ],
    );
    let sizes = "<h1>Oak stool</h1><p>€49</p><form><select name=size><option>S<option>L</select><button>Add to cart</button></form>";
    assert_eq!(
        verdict(&read(&(stool(json!({"offers": offer("49")})) + sizes)), "variants"),
        "variants_not_marked_up 0"
    );
}

#[test]
fn availability_is_compared_with_the_buy_control() {
    let state = |name| json!({"offers": offer_with("availability", name)});
    assert_verdicts(
        "availability_match",
        &[
            (state("InStock"), "availability_matches 1"),
            (state("https://schema.org/BackOrder"), "availability_matches 1"),
            (state("OutOfStock"), "availability_differs 0"),
            (json!({}), "no_markup"),
        ],
    );
    for (stated, notice, expected) in [
        ("PreOrder", "In stock", "waiting_differs 0.5"),
        ("InStock", "On backorder", "waiting_differs 0.5"),
        ("PreOrder", "On backorder", "availability_matches 1"),
        ("OutOfStock", "On backorder", "availability_differs 0"),
    ] {
        let report =
            read(&(stool(state(stated)) + &main_with(&format!("<p>€49</p><p class=stock>{notice}</p>"))));
        assert_eq!(verdict(&report, "availability_match"), expected, "{stated}, {notice}");
    }
    let until_a_size_is_chosen = "<h1>Oak stool</h1><p>€49</p><button disabled>Add to cart</button>";
    assert_eq!(
        verdict(&read(&(stool(state("InStock")) + until_a_size_is_chosen)), "availability_match"),
        "stock_unclear"
    );
}

#[test]
fn facts_stated_twice_have_to_agree() {
    assert_verdicts(
        "facts_match",
        &[
            (json!({"offers": offer("49")}), "facts_match 1"),
            (json!({"offers": offer_with("priceCurrency", "USD")}), "facts_differ 0.5"),
            (json!({"name": "Ash bench", "offers": offer("49")}), "facts_differ 0.5"),
        ],
    );
    for (currency, expected) in [("EUR", "facts_match 1"), ("USD", "facts_differ 0.5")] {
        let markup = stool(json!({"offers": offer_with("priceCurrency", currency)}));
        let report = read(&(markup + &main_with("<p class=price>95.84 BGN / €49.00</p>")));
        assert_eq!(verdict(&report, "facts_match"), expected);
    }
    let shown = main_with("<p>€49</p><p>You can return the item within 14 days.</p>");
    let twice = stool(json!({"offers": offer("49")})) + &stool(json!({"offers": offer("45")}));
    let policy = stool(json!({"offers": offer("49"), "hasMerchantReturnPolicy": {"merchantReturnDays": 30}}));
    for markup in [twice, policy] {
        assert_eq!(verdict(&read(&(markup + &shown)), "facts_match"), "facts_differ 0.67");
    }
}

#[test]
fn the_snippet_is_safe_and_mends_the_page() {
    let page = format!("<h1>Oak stool &lt;/script&gt;</h1><p>49,50 €</p><p>SKU: OS-204</p>{BUY}");
    let snippet = result(&read(&page), "product_markup").snippet().unwrap().to_owned();
    assert_eq!(snippet.matches("</script>").count(), 1);
    let mended = read(&(snippet + &page));
    assert_eq!((mended.markup().price(), mended.markup().sku()), (Some("49.50"), Some("OS-204")));
    for check in ["product_markup", "offer", "price_match", "availability_match", "facts_match"] {
        assert!(verdict(&mended, check).ends_with(" 1"), "{check}");
    }
}
