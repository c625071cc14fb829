//! The quirks of each platform's default theme.

use super::*;

/// Reads the page, which has to pass `store.price_match` with this price on both sides.
fn read_agreeing(more: Value, shown: &str, price: &str) -> PageReport {
    let report = read(&(stool(more) + &main_with(shown)));
    assert_eq!((report.markup().price(), report.visible().price()), (Some(price), Some(price)));
    assert_eq!(verdict(&report, "price_match"), "price_matches 1");
    report
}

#[test]
fn woocommerce_keeps_a_sale_in_price_specifications() {
    let specification = |price, kind: Option<&str>| json!({"@type": "UnitPriceSpecification", "price": price, "priceCurrency": "EUR", "priceType": kind});
    let prices = [specification("59.00", Some("https://schema.org/ListPrice")), specification("49.00", None)];
    let report = read_agreeing(
        json!({"sku": 204, "offers": [{"@type": "Offer", "priceSpecification": prices, "availability": "InStock"}]}),
        r#"<p class="price"><del aria-hidden="true"><bdi><span>€</span>59.00</bdi></del>
        <span class="screen-reader-text">Original price was: €59.00.</span>
        <ins aria-hidden="true"><bdi><span>€</span>49.00</bdi></ins>
        <span class="screen-reader-text">Current price is: €49.00.</span></p>"#,
        "49.00",
    );
    assert_eq!(report.markup().sku(), Some("204"));
    assert_eq!(verdict(&report, "offer"), "offer_complete 1");
}

#[test]
fn woocommerce_gives_a_variable_product_a_range() {
    let offers = json!([{"@type": "AggregateOffer", "lowPrice": "49.00", "highPrice": "69.00", "priceCurrency": "EUR",
        "priceSpecification": [{"price": "49.00", "priceType": "https://schema.org/SalePrice"}],
        "checkoutPageURLTemplate": "https://shop.example/checkout-link/?products=204"}]);
    let report = read_agreeing(
        json!({"offers": offers}),
        "<p class='price'><bdi>€49.00</bdi> – <bdi>€69.00</bdi></p>",
        "49.00",
    );
    assert_eq!(verdict(&report, "variants"), "range_only 0.5");
}

#[test]
fn bigcommerce_gives_a_range_without_a_price() {
    let offers = json!({"@type": "Offer", "minPrice": "49", "maxPrice": "69", "priceCurrency": "EUR", "availability": "InStock", "url": "/products/oak-stool"});
    let shown = r#"<div class="price-section rrp-price--withoutTax" style="display: none;">MSRP: <span class="price price--rrp"></span></div>
        <div class="price-section price-section--withoutTax"><span class="price price--withoutTax">€49 - €69</span></div>"#;
    assert_eq!(verdict(&read_agreeing(json!({"offers": offers}), shown, "49"), "offer"), "offer_complete 1");
}

#[test]
fn prestashop_puts_a_upc_in_gtin13() {
    let report = read_agreeing(
        json!({"gtin13": "036000291452", "mpn": "7", "brand": {"name": "Joinery"}, "offers": offer("49.00")}),
        r#"<div class="product-prices"><div class="product-discount"><span class="regular-price">59,00 €</span></div>
        <div class="current-price"><span class="current-price-value">49,00 €</span>
        <span class="discount discount-amount">Économisez 10,00 €</span></div></div>"#,
        "49.00",
    );
    assert_eq!(verdict(&report, "identifiers"), "gtin 1");
}

#[test]
fn shopware_specifies_only_the_struck_price() {
    let mut offer = offer("49.00");
    offer["priceSpecification"] =
        json!({"price": "59.00", "priceType": "https://schema.org/StrikethroughPrice"});
    let shown = r#"<p class="product-detail-price with-list-price">49,00 €*</p><span class="list-price-price">59,00 €*</span>"#;
    read_agreeing(json!({"offers": offer}), shown, "49.00");
}

#[test]
fn shopware_tiers_are_no_variants() {
    let report = read_agreeing(
        json!({"offers": {"@type": "AggregateOffer", "lowPrice": "45.00", "highPrice": "49.00", "offers": [offer("49.00"), offer("45.00")]}}),
        r#"<script src="/bundles/storefront/all.js"></script><table class="product-block-prices-grid">
        <tr><th>Bis 9<td>49,00 €*<tr><th>Ab 10<td>45,00 €*</table>"#,
        "49.00",
    );
    assert_eq!(verdict(&report, "variants"), "no_variants");
}

#[test]
fn shopify_ships_both_price_layouts_and_both_badges() {
    let report = read_agreeing(
        json!({"offers": offer("49.00")}),
        r#"<div class="price price--on-sale"><div class="price__regular"><span class="visually-hidden">Regular price</span>
        <span class="price-item price-item--regular">€49,00 EUR</span></div><div class="price__sale">
        <span class="visually-hidden">Regular price</span><s class="price-item price-item--regular">€59,00 EUR</s>
        <span class="visually-hidden">Sale price</span><span class="price-item price-item--sale">€49,00 EUR</span></div>
        <span class="badge price__badge-sale">Sale</span><span class="badge price__badge-sold-out">Sold out</span></div>"#,
        "49.00",
    );
    assert_eq!(verdict(&report, "availability_match"), "availability_matches 1");
}

#[test]
fn magento_marks_up_the_final_price_in_microdata() {
    let shown = main_with(
        r#"<div class="price-box"><span class="old-price"><span data-price-type="oldPrice"><span class="price">$59.00</span></span></span>
        <span class="special-price" itemprop="offers" itemscope itemtype="http://schema.org/Offer">
        <span data-price-type="finalPrice"><span class="price">$49.00</span></span><meta itemprop="price" content="49"></span></div>"#,
    );
    let report = read(&format!(r#"<body itemscope itemtype="http://schema.org/Product">{shown}"#));
    assert_eq!(verdict(&report, "price_match"), "price_matches 1");
}

#[test]
fn wix_capitalises_its_keys() {
    let report = read_agreeing(
        json!({"Offers": {"@type": "Offer", "price": "49.00", "priceCurrency": "EUR", "Availability": "https://schema.org/InStock"}}),
        r#"<span data-hook="formatted-primary-price">€49.00</span>"#,
        "49.00",
    );
    assert_eq!(verdict(&report, "availability_match"), "availability_matches 1");
}
