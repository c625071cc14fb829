use super::*;
use crate::ProductReading;

/// Each variant as "name, url, sku, gtin, price, currency, availability", with "-" for what is missing.
fn listed(reading: &ProductReading) -> Vec<String> {
    let line = |variant: &crate::Variant| {
        let state = variant.availability().map(|state| state.to_string());
        let url = variant.url().map(|url| url.trim_start_matches("https://shop.example/products/oak-stool"));
        let values = [
            variant.name(),
            url,
            variant.sku(),
            variant.gtin(),
            variant.price(),
            variant.currency(),
            state.as_deref(),
        ];
        values.map(|value| value.unwrap_or("-")).join(", ")
    };
    reading.variants().iter().map(line).collect()
}

fn variant(size: &str, price: &str) -> Value {
    let mut offer = offer(price);
    offer["url"] = json!(format!("?variant={size}"));
    json!({"@type": "Product", "name": format!("Oak stool {size}"), "sku": format!("OS-{size}"), "offers": offer})
}

#[test]
fn a_group_lists_the_variants_that_it_describes() {
    let expected = [
        "Oak stool 1, ?variant=1, OS-1, -, 49, EUR, in stock",
        "Oak stool 2, ?variant=2, OS-2, -, 59, EUR, in stock",
    ];
    let elsewhere = json!({"url": "/products/ash-stool"});
    let mut members = [variant("1", "49"), variant("2", "59"), elsewhere];
    let nested = stool(json!({"@type": "ProductGroup", "hasVariant": members}));
    members.iter_mut().for_each(|member| member["isVariantOf"] = json!({"@id": "#stool"}));
    let side_by_side = stool(json!({"@type": "ProductGroup", "@id": "#stool"})) + &script(&json!(members));
    for markup in [nested, side_by_side] {
        let report = read(&(markup + &main_with("<p>€49</p>")));
        assert_eq!(listed(report.markup()), expected);
        assert_eq!(verdict(&report, "variants"), "variants_complete 1");
    }
}

#[test]
fn woocommerce_keeps_its_variations_in_the_form() {
    let data = json!([
        {"attributes": {"attribute_pa_wood": "oak", "attribute_height": ""}, "display_price": 49.5, "is_in_stock": true, "sku": "OS-1"},
        {"attributes": {"attribute_pa_wood": "red ash"}, "display_price": 59, "is_in_stock": false, "sku": ""},
    ]);
    let report = read(&format!(
        "<h1>Oak stool</h1><p>€49.50 – €59</p><form class=cart data-product_variations='{data}'><button>Add to cart</button></form>"
    ));
    let expected = [
        "oak, ?attribute_pa_wood=oak, OS-1, -, 49.5, EUR, in stock",
        "red ash, ?attribute_pa_wood=red+ash, -, -, 59, EUR, out of stock",
    ];
    assert_eq!(listed(report.visible()), expected);
    assert_eq!(listed(report.product().unwrap()), expected);
    assert!(report.markup().variants().is_empty());
}

#[test]
fn shopify_variants_are_the_pages_own_and_join_the_markups() {
    let scripts = r#"<script src="/cdn/shop/theme.js"></script>
        <script>related = {"variants":[{"id":8,"title":"Peg","price":800},{"id":9,"title":"Big peg","price":900}]}</script>
        <script>var meta = {"product":{"variants":[{"id":1,"price":4900},{"id":2,"price":5900}]}};</script>
        <script type="application/json">{"variants":[{"id":1,"title":"Low","price":4900,"available":true,
        "barcode":"4006381333931"},{"id":2,"title":"High","price":5900,"available":false}]}</script>"#;
    let markup =
        stool(json!({"@type": "ProductGroup", "hasVariant": [variant("1", "49"), variant("2", "59")]}));
    let report = read(&format!("{markup}{scripts}{}", main_with("<p>€49</p>")));
    assert_eq!(
        listed(report.visible()),
        [
            "Low, ?variant=1, -, 4006381333931, 49.00, EUR, in stock",
            "High, ?variant=2, -, -, 59.00, EUR, out of stock"
        ]
    );
    assert_eq!(
        listed(report.product().unwrap())[0],
        "Oak stool 1, ?variant=1, OS-1, 4006381333931, 49, EUR, in stock"
    );
}

#[test]
fn a_unit_price_or_instalment_is_not_the_selling_price() {
    for other in [
        json!({"referenceQuantity": {"value": 100, "unitText": "g"}}),
        json!({"unitCode": "KGM"}),
        json!({"unitText": "Pfund"}),
        json!({"priceComponentType": "https://schema.org/Installment"}),
        json!({"priceType": "https://schema.org/MinimumAdvertisedPrice"}),
        json!({"eligibleQuantity": {"minValue": 10}}),
    ] {
        let mut first = other.clone();
        first["price"] = json!("4.90");
        let offers = json!({"priceCurrency": "EUR", "priceSpecification": [first, {"price": "49"}]});
        assert_eq!(read(&stool(json!({"offers": offers}))).markup().price(), Some("49"), "{other}");
    }
}
