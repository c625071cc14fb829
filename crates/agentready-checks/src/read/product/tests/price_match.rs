use super::*;

fn assert_verdicts(rows: &[(Value, &str, &str)]) {
    assert_rows(rows.iter().map(|(offers, shown, expected)| {
        let report = read(&(stool(json!({"offers": offers})) + &main_with(shown)));
        (*shown, verdict(&report, "price_match"), *expected)
    }));
}

fn range(low: u32, high: u32) -> Value {
    json!({"@type": "AggregateOffer", "lowPrice": low, "highPrice": high, "priceCurrency": "EUR"})
}

#[test]
fn agreeing_prices_pass() {
    assert_verdicts(&[
        (offer("1299"), "<p>1.299,00 €</p>", "price_matches 1"),
        (offer("49.01"), "<p>€49.00</p>", "price_matches 1"),
        (range(39, 59), "<p>€49</p>", "price_matches 1"),
        (offer("49"), "<p>€39 – €59</p>", "price_matches 1"),
        (json!([offer("39"), offer("49")]), "<p>49 €</p>", "price_matches 1"),
        (range(39, 59), "<p>€39 – €59</p>", "price_matches 1"),
        (range(39, 59), "<p>From €39</p>", "price_matches 1"),
        (offer("49"), "<p>€40.83 ex VAT</p><p>€49.00 inc VAT</p>", "price_matches 1"),
        (offer("10"), "<p class=price>19.56 BGN / €10.00</p>", "price_matches 1"),
    ]);
}

#[test]
fn an_amount_that_one_item_does_not_cost_earns_half() {
    let tiers = "<p class=price>€12.00</p><table><tr><td>1+<td class=price>€12.00<tr><td>10+<td class=price>€10.50</table>";
    assert_verdicts(&[
        (offer("40.83"), "<p>€49.00 inc VAT</p><p>€40.83 ex VAT</p>", "net_price 0.5"),
        (offer("41.58"), "<p class=price>49,90 €</p><p><small>41,58 €</small></p>", "net_price 0.5"),
        (offer("10.50"), tiers, "quantity_price 0.5"),
        (offer("12"), tiers, "price_matches 1"),
        (offer("49"), "<p class=price>£49.00</p>", "currency_differs 0.5"),
        (range(10, 45), "<p>€40 – €90</p>", "range_differs 0.5"),
        (range(90, 90), "<p>€40 – €90</p>", "range_differs 0.5"),
        (range(10, 45), "<p>From €40</p>", "range_differs 0.5"),
        (
            offer("59"),
            "<p class=price>€69</p><p>Lowest price in the last 30 days: <b>€59</b></p>",
            "struck_price 0.5",
        ),
        (
            offer("9.60"),
            "<p class=price>€12</p><p>Buy 12 for <b class=price>€9.60</b> each</p>",
            "several_prices",
        ),
        (offer("61.512"), "<p class=price>€69.90</p><p>€61.51 with code OAK</p>", "several_prices"),
    ]);
}

#[test]
fn pence_and_cents_are_prices() {
    let offer =
        |price: &str, currency: &str| json!({"@type": "Offer", "price": price, "priceCurrency": currency});
    assert_verdicts(&[
        (offer("0.75", "GBP"), r#"<p class="price">75p</p><p>£1.50/kg</p>"#, "price_matches 1"),
        (offer("0.99", "USD"), r#"<p class="price">Now 99¢</p><p>Was $1.29</p>"#, "price_matches 1"),
        (offer("75", "GBP"), r#"<p class="price">75p</p>"#, "price_differs 0"),
        (offer("0.60", "GBP"), "<p>Films at 60p</p>", "no_visible_price"),
    ]);
}

#[test]
fn another_price_fails_however_near() {
    let related = format!("<p>€49</p><ul>{}{}</ul>", card("bench", "€120"), card("peg", "€8"));
    assert_verdicts(&[
        (offer("49.02"), "<p>€49.00</p>", "price_differs 0"),
        (offer("4900"), "<p>49,00 €</p>", "price_differs 0"),
        (offer("58.80"), "<p>49 €</p>", "price_differs 0"),
        (range(50, 59), "<p>€49</p>", "price_differs 0"),
        (offer("10"), "<p>€49</p><p>Save €10</p>", "price_differs 0"),
        (offer("120"), &related, "price_differs 0"),
    ]);
}

#[test]
fn a_struck_or_misspelt_price_earns_half() {
    assert_verdicts(&[
        (offer("59"), "<p><s>€59</s> €49</p>", "struck_price 0.5"),
        (offer("1.299"), "<p>1.299 €</p>", "price_notation 0.5"),
    ]);
}

#[test]
fn doubt_never_blocks() {
    let net = json!({"priceSpecification": {"price": 40.83, "priceCurrency": "EUR", "valueAddedTaxIncluded": false}});
    assert_verdicts(&[
        (offer("49"), "", "no_visible_price"),
        (json!({"@type": "Offer"}), "<p>€49</p>", "no_markup"),
        (json!(vec![offer("5"); 2_001]), "<p>49 €</p>", "markup_over_limit"),
        (offer("49"), "<p>£42</p>", "other_currency"),
        (offer("59"), "<p>From €49</p>", "starting_price"),
        (net, "<p>€49.00</p>", "net_and_gross"),
        (offer("49"), "<p>€40.83 excl. VAT</p>", "net_and_gross"),
        (offer("39"), "<p>€49</p><p>Members pay €39 with code OAK</p>", "several_prices"),
        (offer("39"), r#"<p>€49</p><script>v=[{"price":3900},{"price":4900}]</script>"#, "several_prices"),
        (
            offer("49"),
            r#"<p class=price></p><p>€9</p><script>item = {price: "49.00"}</script>"#,
            "price_unclear",
        ),
        (offer("49"), "<p>Used from €20</p>", "price_unclear"),
        (
            offer("49"),
            "<p>Gift wrapping is available on request and costs a further €5 for each of the items.</p>",
            "price_unclear",
        ),
    ]);
}

#[test]
fn an_amount_that_words_qualify_never_blocks() {
    let shown = [
        "<p class=price>€25 per square metre</p>",
        "<p class=price>25 € pro m²</p>",
        "<p class=price>25 € le m²</p>",
        "<p class=price>€25 with trade-in</p>",
        "<p class=price>25 € mit Code SOMMER</p>",
        "<p class=price>25 € à vista</p>",
        "<p class=price>Sepette 25 €</p>",
        "<p>Engraving: €10</p>",
        "<p>Order a sample <span class=price>€1.50</span></p>",
        "<p>€75 away from free shipping</p>",
        "<button>Add to cart</button><h2>Care</h2><p>Wax</p><p class=price>€9</p></main><!--",
    ];
    assert_verdicts(&shown.map(|shown| (offer("49"), shown, "price_unclear")));
    assert_verdicts(&[
        (offer("49"), "<p class=price>€25 per item</p>", "price_differs 0"),
        (offer("49"), "<p class=price>€25 with free delivery</p>", "price_differs 0"),
        (offer("49"), "<p class=price>€25 with 20 percent savings</p>", "price_differs 0"),
        (offer("49"), "<p class=price>€25 per metre</p>", "price_differs 0"),
        (offer("49"), "<button>Add to cart <b class=price>€25</b></button>", "price_differs 0"),
        (offer("49"), "<p>Only €25</p>", "price_differs 0"),
        (offer("49"), "<p>Our price: €25</p>", "price_differs 0"),
    ]);
}

#[test]
fn a_fee_never_stands_in_for_a_price_that_a_script_fills_in() {
    let shown = [
        "<div id=price></div><div><div>Assembly service</div><div class=price>€45.00</div></div>",
        "<div id=price></div><p class=price>€45.00</p>",
        "<div><div>Assembly service</div><div class=price>€45.00</div></div>",
        "<dl><dt>Speditionslieferung</dt><dd class=price>45,00 €</dd></dl>",
        "<p class=price>Assembly service €45.00</p>",
    ];
    assert_verdicts(&shown.map(|shown| (offer("349"), shown, "price_unclear")));
    let sure = [
        "<dl><dt>Price</dt><dd class=price>€45.00</dd></dl>",
        "<div><span class=price></span><span class=price>€45.00</span></div>",
        "<div class=old-price></div><p class=price>€45.00</p>",
    ];
    assert_verdicts(&sure.map(|shown| (offer("349"), shown, "price_differs 0")));
}

#[test]
fn the_price_with_tax_counts_however_small_its_type() {
    let shown = [
        "<div class=price><span>€100.00</span> <small>ex VAT</small></div><div class=vat>€120.00 inc VAT</div>",
        "<p class=price>€100.00 <small>(inc VAT €120.00)</small></p>",
        "<p class=price>€100.00 <small>(€120.00 inc VAT)</small></p>",
        "<p class=price>€120.00 <small>(ex VAT €100.00)</small></p>",
    ];
    assert_verdicts(&shown.map(|shown| (offer("100"), shown, "net_price 0.5")));
    assert_verdicts(&shown.map(|shown| (offer("120"), shown, "price_matches 1")));
    for (price, expected) in [("5500", "price_matches 1"), ("5000", "net_price 0.5")] {
        let markup = stool(json!({"offers": {"price": price, "priceCurrency": "JPY"}}));
        let shown = main_with("<p class=price>5,000円<small>（税込5,500円）</small></p><p>送料 800円</p>");
        let report = read_at(
            "https://shop.example/p",
            &format!("<html lang=ja><title>Oak stool</title>{markup}{shown}"),
        );
        assert_eq!(verdict(&report, "price_match"), expected);
    }
}

#[test]
fn small_print_explains_a_difference() {
    let crowns = json!({"price": "1299.49", "priceCurrency": "SEK"});
    assert_verdicts(&[
        (offer("119"), "<p>100 € zzgl. 19 % MwSt.</p>", "net_and_gross"),
        (offer("120"), "<p>€100</p><p>Tax excluded</p>", "net_and_gross"),
        (offer("119"), "<p>100 €</p><p>inkl. MwSt., zzgl. Versand</p>", "price_differs 0"),
        (offer("130"), "<p>€120</p><p>€100 ex VAT</p>", "price_differs 0"),
        (offer("24"), "<p>€2 each</p><p>Sold in packs of 12</p>", "pack_price"),
        (offer("26"), "<p>€2 each</p><p>Sold in packs of 12</p>", "price_differs 0"),
        (crowns, "<p>1 299 kr</p>", "rounded_price"),
    ]);
}

#[test]
fn the_markup_may_give_another_variant() {
    let shown = [
        "<p>€35</p><select><option>Low<option>High (+€10)</select>",
        "<p>€35</p><select><option data-price=3500>Low<option data-price=4500>High</select>",
        r#"<p>€35</p><form data-product_variations='[{"display_price":35},{"display_price":45}]'></form>"#,
    ];
    assert_verdicts(&shown.map(|shown| (offer("45"), shown, "several_prices")));
    assert_verdicts(&shown.map(|shown| (offer("46"), shown, "price_differs 0")));
}

#[test]
fn ranges_and_cents_are_read_however_they_are_set() {
    assert_verdicts(&[
        (offer("45"), "<div><div>€35</div><div>-</div><div>€55</div></div>", "price_matches 1"),
        (offer("45"), "<p>De 35 € à 55 €</p>", "price_matches 1"),
        (offer("45"), "<p>Entre 35 € y 55 €</p>", "starting_price"),
        (
            offer("249.99"),
            "<div class=price><div>€</div><div>249</div><div>99</div></div>",
            "price_matches 1",
        ),
        (offer("49"), "<p class=price>49,-</p>", "price_matches 1"),
    ]);
}

#[test]
fn every_syntax_is_compared() {
    let shown = main_with("<p>€49.00</p>");
    for (price, expected) in [("49.00", "price_matches 1"), ("44.00", "price_differs 0")] {
        let microdata = format!(
            r#"<div itemscope itemtype="https://schema.org/Product"><meta itemprop="name" content="Oak stool">{shown}
            <div itemprop="offers" itemscope itemtype="https://schema.org/Offer"><meta itemprop="price" content="{price}">"#
        );
        let rdfa = format!(
            r#"<div vocab="https://schema.org/" typeof="Product"><meta property="name" content="Oak stool">{shown}
            <div property="offers" typeof="Offer"><meta property="price" content="{price}">"#
        );
        let tags = format!(r#"<meta property="product:price:amount" content="{price}">{shown}"#);
        assert_rows(
            [&microdata, &rdfa, &tags]
                .map(|html| (html.as_str(), verdict(&read(html), "price_match"), expected)),
        );
    }
}

#[test]
fn a_baskets_total_never_stands_in_for_a_price_that_a_script_fills_in() {
    let baskets = [
        "<div class=top><a href=/cart>Basket</a> <b>€12.50</b></div>",
        "<div class=top><a href=/cart>Basket <span class=price>€12.50</span></a></div>",
        "<div class=mini-cart><span class=amount>€12.50</span></div>",
        "<div id=cart><button><span id=cart-total>2 item(s) - €12.50</span></button></div>",
        "<div class=header-basket><p class=price>€12.50</p></div>",
    ];
    assert_rows(baskets.map(|basket| {
        let report = read(&(stool(json!({"offers": offer("49")})) + basket + &main_with("")));
        (basket, report.visible().price().unwrap_or_default().to_owned(), "")
    }));
    let unnamed = "<div class=top><span>2 items</span> <span class=price>€12.50</span></div>";
    let report = read(&(stool(json!({"offers": offer("49")})) + unnamed + &main_with("")));
    assert_eq!(verdict(&report, "price_match"), "price_unclear");
}
