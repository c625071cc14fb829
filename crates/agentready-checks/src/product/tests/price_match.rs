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
        (offer("40.83"), "<p>€49.00 inc VAT</p><p>€40.83 ex VAT</p>", "price_matches 1"),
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
        (offer("49"), "<p>Used from €20</p>", "price_unclear"),
        (
            offer("49"),
            "<p>Gift wrapping is available on request and costs a further €5 for each of the items.</p>",
            "price_unclear",
        ),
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
