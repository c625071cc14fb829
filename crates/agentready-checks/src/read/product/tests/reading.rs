use proptest::prelude::*;

use super::*;
use crate::{Availability, Confidence};

fn assert_prices(rows: &[(&str, &str)]) {
    assert_rows(rows.iter().map(|(shown, expected)| {
        (*shown, read(&main_with(shown)).visible().price().unwrap_or_default().to_owned(), *expected)
    }));
}

#[test]
fn the_selling_price_wins_over_a_former_one() {
    assert_prices(&[
        ("<p><del>€59.00</del> <ins>€49.00</ins></p>", "49.00"),
        ("<p style='text-decoration: line-through'>€59</p><p>€49</p>", "49"),
        ("<p class='price-old'>€59</p><p class='price'>€49</p>", "49"),
        ("<p class='regularPrice'>€59</p><p class='salePrice'>€49</p>", "49"),
        ("<p class='price'><span class='a1'>€59</span><span class='b2'>€49</span></p>", "49"),
        ("<div class='price'><div class='a1'>€59</div><div class='b2'>€49</div></div>", "49"),
        ("<p>Was $59.00 Now $49.00</p>", "49.00"),
        ("<p><span>statt 59.00</span><span>CHF 49.00</span></p>", "49.00"),
        (
            "<table><tr><td>UVP<td>59,00 €<tr><td>Preis<td>49,00 €<tr><td>Sie sparen<td>10,00 €</table>",
            "49.00",
        ),
        ("<p>De R$ 59,00</p><p>Por R$ 49,00</p>", "49.00"),
        ("<p>定価 5,900円</p><p>販売価格 4,900円（税込）</p>", "4900"),
        ("<p class='price'>Regular price €49.00</p>", "49.00"),
    ]);
}

#[test]
fn rates_fees_and_conditions_are_not_the_price() {
    assert_prices(&[
        ("<p>9,80 € / kg</p><p>49,00 €</p>", "49.00"),
        ("<p>49,00 € <small>(1 l = 9,80 €)</small></p>", "49.00"),
        ("<p class='price'>49,00 € <small>(100 g = 9,80 €)</small></p>", "49.00"),
        ("<p>4 interest-free payments of $12.25</p><p>$49.00</p>", "49.00"),
        ("<p>$4.08/mo</p><p>$49.00</p>", "49.00"),
        ("<p class='price'>R$ 49,00 ou 7x R$ 7,00</p>", "49.00"),
        (
            "<p>Price: $49.00 and free returns on most sizes</p><p>Pay with our card. Apply now and get <b>$20</b> to start.</p>",
            "49.00",
        ),
        ("<p>Member price: €39</p><p>€49</p>", "49"),
        ("<p>Free shipping from €30</p><p>Save €10</p><p>€49</p>", "49"),
        ("<p>£40.83 ex VAT</p><p>£49.00 inc VAT</p>", "49.00"),
        ("<p class='price'>£40.83 excl. VAT £49.00 incl. VAT</p>", "49.00"),
        ("<p>49 zł / szt.</p>", "49"),
        ("<p class='price'>€49.00 – €69.00</p>", "49.00"),
        ("<p>4.5 stars, 120 reviews</p>", ""),
    ]);
}

#[test]
fn a_price_in_pieces_is_put_together() {
    assert_prices(&[
        ("<p><sup>$</sup>49<sup>95</sup></p>", "49.95"),
        ("<p>1.249<sup>95</sup> €</p>", "1249.95"),
        ("<p>49<sup>€95</sup></p>", "49.95"),
        ("<p><span>49</span> <span>,95</span> <span>€</span></p>", "49.95"),
        ("<div class='price'><div>$</div><div>49</div><div class='cents'>95</div></div>", "49.95"),
        (
            "<p class='price'><span class='sr-only'>$49.95</span><i>$</i><i>49<b>.</b></i><i>95</i></p>",
            "49.95",
        ),
        ("<p><span><span class='offscreen'>9,95€</span><span>9,95€</span></span></p>", "9.95"),
        ("<p><span>Qty 1</span><span><b>$</b> <b>49.95</b></span></p>", "49.95"),
        ("<p>$<!-- -->49<!-- -->.<!-- -->95</p>", "49.95"),
        ("<p class='price'>1&nbsp;249,95&nbsp;zł</p>", "1249.95"),
    ]);
}

#[test]
fn hidden_and_other_products_prices_are_passed_over() {
    let related =
        format!("<h2>You may also like</h2><ul>{}{}</ul>", card("bench", "€120"), card("peg", "€8"));
    assert_prices(&[
        ("<p class='price' hidden>€1</p><p class='price' style='display:none'>€2</p><p>€49</p>", "49"),
        ("<p class='price'>€0.00</p><p>€49</p>", "49"),
        ("<div class='upsell'><p class='price'>€8</p></div><p>€49</p>", "49"),
        (&format!("<p>€49</p>{related}"), "49"),
        (&related, ""),
    ]);
}

#[test]
fn stock_is_read_from_the_buy_control_and_its_notices() {
    let rows = [
        (BUY, "in stock"),
        ("<button disabled>Sold out</button>", "out of stock"),
        ("<p class='stock'>Nicht auf Lager</p><button disabled>In den Warenkorb</button>", "out of stock"),
        ("<button disabled>Add to cart</button>", ""),
        ("<button>Pre-order</button>", "on pre-order"),
        ("<select><option>S - sold out<option>M</select><button>Add to bag</button>", "in stock"),
        (
            "<span class='badge price__badge-sold-out'>Sold out</span><button name=add>Add to cart</button>",
            "in stock",
        ),
        (
            "<p id='availability'>Currently unavailable.<br>We don't know when it will be back in stock.</p>",
            "out of stock",
        ),
    ];
    assert_rows(rows.map(|(shown, expected)| {
        let state =
            read(&format!("<h1>Oak stool</h1><p class='price'>€49</p>{shown}")).visible().availability();
        (shown, state.map(|state| state.to_string()).unwrap_or_default(), expected)
    }));
}

#[test]
fn codes_are_read_beside_their_labels() {
    let report = read(&main_with(
        "<p>€49</p><p>Manufacturer item no: X-1</p><p>Art.-Nr. OS-204</p>
         <dl><dt>EAN<dd>4006381333931<dt>Brand<dd>Hewn</dl>",
    ));
    let seen = report.visible();
    assert_eq!((seen.name(), seen.sku()), (Some("Oak stool"), Some("OS-204")));
    assert_eq!((seen.gtin(), seen.brand()), (Some("4006381333931"), Some("Hewn")));
}

#[test]
fn each_value_names_its_source() {
    let report = read(&(stool(json!({"offers": offer("49")})) + &main_with("<p class='price'>49 €</p>")));
    let source = |reading: &crate::ProductReading| {
        reading.source("price").map(|source| (source.confidence(), source.element().to_owned()))
    };
    assert_eq!(source(report.markup()), Some((Confidence::High, "JSON-LD price".into())));
    assert_eq!(source(report.visible()), Some((Confidence::High, "p.price".into())));
    let best = report.product().unwrap();
    assert_eq!((best.currency(), best.availability()), (Some("EUR"), Some(Availability::InStock)));
}

#[test]
fn the_main_product_is_found_among_related_ones() {
    let other = |name: &str| script(&json!({"@type": "Product", "name": name, "offers": offer("8")}));
    let markup = [other("Oak peg"), stool(json!({"offers": offer("49")})), other("Stool cushion")].concat();
    let report = read(&(markup + &main_with("")));
    assert_eq!((report.markup().name(), report.markup().price()), (Some("Oak stool"), Some("49")));
}

proptest! {
    #![proptest_config(testkit::seeded(200))]

    #[test]
    fn any_mix_of_fragments_is_read_without_a_panic(
        pieces in prop::collection::vec(prop::sample::select(vec![
            "<h1>", "</h1>", "<p class=price>", "<sup>", "</sup>", "<del>", "<div hidden>", "</div>", "<td>", "€", "円",
            "9", "４", "79228162514264337593543950", ",", ".", " ", "–", "SKU:", "é", "<button>", "Sold out", "/", "#",
            "<b itemscope itemtype=https://schema.org/Product>", "<i itemprop=price>", "Oak stool",
        ]), 0..40),
    ) {
        let report = read(&pieces.concat());
        prop_assert!(report.visible().price().is_none_or(|price| price.parse::<f64>().is_ok()));
    }
}

#[test]
fn a_notice_is_read_by_its_count_and_its_own_sentence() {
    for (notice, expected) in [
        ("Availability: 0 in stock", Some(Availability::OutOfStock)),
        ("In stock: 0", Some(Availability::OutOfStock)),
        ("10 in stock", Some(Availability::InStock)),
        ("This listing has ended", Some(Availability::OutOfStock)),
        ("Out of stock. Free shipping on all orders", Some(Availability::OutOfStock)),
        ("Out of stock in this size", None),
        ("Not currently in stock", Some(Availability::OutOfStock)),
        ("Due in stock next week", Some(Availability::OutOfStock)),
        ("In stock: No", Some(Availability::OutOfStock)),
        ("In stock, no waiting: ships soon", Some(Availability::InStock)),
        ("At Harbour Quay<b>Sold out</b>", Some(Availability::OutOfStock)),
    ] {
        let report = read(&format!("<h1>Oak stool</h1><p>€49</p><p>{notice}</p>"));
        assert_eq!(report.visible().availability(), expected, "{notice}");
    }
}

#[test]
fn a_sold_out_page_keeps_the_price_under_its_name() {
    let other =
        format!("<h2>You may also like</h2><ul>{}{}</ul>", card("peg", "€9.00"), card("hook", "€4.00"));
    let rows = [
        ("<p>€49.00</p>", "49.00"),
        ("<p class=price>49.00</p>", "49.00"),
        ("<p>4.80/5</p>", ""),
        (&other, ""),
    ];
    assert_rows(rows.map(|(shown, expected)| {
        let report = read(&format!("<main><h1>Oak stool</h1><p>Sold out</p>{shown}</main>"));
        (shown, report.product().and_then(|product| product.price()).unwrap_or_default().to_owned(), expected)
    }));
}
