//! Pages without markup, built as shops in several markets build them. None relies on a word of its language.

use super::*;

/// A menu of `count` links, as stands above the content of a large shop.
fn menu(count: usize) -> String {
    format!("<div><ul>{}</ul></div>", "<li><a href='/c'>·</a></li>".repeat(count))
}

fn cards(prices: [&str; 4]) -> String {
    let card = |price| {
        format!("<li><a href='/p/1'><img src=a.jpg><p>— —</p></a><span class=price>{price}</span></li>")
    };
    format!("<ul>{}</ul>", prices.map(card).concat())
}

fn assert_prices(rows: &[(&str, String, &str)]) {
    assert_rows(rows.iter().map(|(kind, html, expected)| {
        let report = read_at("https://shop.example/item", html);
        let found = report
            .product()
            .map(|product| [product.price(), product.currency()].map(Option::unwrap_or_default));
        (*kind, found.unwrap_or_default().join(" "), *expected)
    }));
}

#[test]
fn east_asian_shops_are_read() {
    let won = cards(["9,900원", "15,000원", "32,000원", "7,500원"]);
    assert_prices(&[
        (
            "a logo as the heading, a long menu, and a table of prices",
            format!(
                "<title>가람상점</title><h1><a href='/'>가람상점</a></h1>{}<div class=infoArea><h3>참나무 의자</h3><table>
                <tr><th>갸갸<td><span style='text-decoration:line-through'>39,000원</span>
                <tr><th>냐냐<td><strong id=span_product_price_text>29,000원</strong>
                <tr><th>댜댜<td><span>290원 (1%)</span><tr><th>랴랴<td><strong>2,500원</strong> (50,000원 먀먀 뱌뱌 샤)
                </table><div id=totalPrice><strong>0</strong></div></div>{won}",
                menu(900)
            ),
            "29000 KRW",
        ),
        (
            "a percentage between two prices",
            format!(
                "<title>참나무 의자 세트 - 가람</title><div class=tit>참나무 의자 세트</div><div><span>35%</span>
                <span class=a>20,000<em>원</em></span></div><div><span class=b>12,900<em>원</em></span></div>
                <div><span>(100g갸 1,290원)</span></div><p>랴랴랴 3,000원</p>{won}"
            ),
            "12900 KRW",
        ),
        (
            "a list price, a discount in tenths and the price, with a sign after each",
            "<title>書店-橡木凳子的歷史</title><h1>橡木凳子的歷史</h1><ul class=price><li>甲甲：<em>380</em>元</li>
            <li>乙乙乙：<strong><b>79</b></strong>折<strong class=price01><b>300</b></strong>元</li></ul>
            <p>丙丙丙丙350元丁丁丁</p>"
                .into(),
            "300 元",
        ),
        (
            "a sign apart from a bare number, and an instalment",
            format!(
                "<title>橡木凳子 胡桃色 - 購物網</title>{}<h5>橡木凳子 胡桃色</h5><ul><li>甲甲甲 $<span>1,990</span>
                <li>乙乙乙 $<span id=PriceTotal>1,290</span></ul><table><tr><td>3丙0丁丁<td>戊戊 $430</table>",
                menu(500)
            ),
            "1290 $",
        ),
    ]);
}

#[test]
fn central_european_shops_are_read() {
    let euros = cards(["19,99 €", "24,90 €", "7,49 €", "129,00 €"]);
    assert_prices(&[
        (
            "net above gross",
            format!(
                "<title>Dubová stolička</title><h1>Dubová stolička</h1><table><tr><td>Aaaa bbb CCC<td>41,58 €
                <tr><td>Aaaa b CCC<td>49,90 €</table><p>Ddddddd ee 3,50 €</p>{euros}"
            ),
            "49.90 EUR",
        ),
        (
            "a former price, a saving and instalments",
            format!(
                "<title>Hrastov stol | Trgovina</title><h1>Hrastov stol</h1><div><div>Aaaaa aaaa: 249,99 €</div>
                <div>Bbbbbbb bbbb: <b>199,99 €</b></div><div>Ccccccccc: 50,00 €</div><div>ddd 12 x 17,90 €</div></div>{euros}"
            ),
            "199.99 EUR",
        ),
        (
            "raised cents, and a second currency",
            "<title>Дъбово столче</title><h1>Дъбово столче</h1><p class=a><s>1.499<sup>99</sup> <span>лв.</span></s></p>
            <p class=b>1.299<sup>99</sup> <span>лв.</span></p><p>(664,67 €)</p>"
                .into(),
            "1299.99 BGN",
        ),
        (
            "a classified advertisement without a heading",
            format!(
                "<title>SLUDINĀJUMI Ozola ķeblis, Aaaa 1 500 €. Bbbbbb</title>{}<table><tr><td>Cccc:<td>2014<tr><td>Ddddd:
                <td>215 000<tr><td>Aaaa:<td><span>1 500 €</span></table><p>Eeeee eeee eeeeee 35 € fffff.</p>",
                menu(40)
            ),
            "1500 EUR",
        ),
        (
            "a former price that the page's own style sheet strikes",
            "<title>Ozola ķeblis</title><style>.box .x1,.y{color:red;text-decoration:line-through}</style>
            <h1>Ozola ķeblis</h1><div class=box><p class=x1>59,00 €</p><p>Aaaaaa aaaa aaaaaaa aaaa aaaa aaaa</p><p>49,00 €</p></div>"
                .into(),
            "49.00 EUR",
        ),
    ]);
}

#[test]
fn scripts_settle_a_doubt_and_stand_in_for_a_missing_price() {
    let page = |shown: &str| {
        format!(
            r#"<title>Oak stool</title><h1>Oak stool</h1>{shown}{BUY}<script>track({{"price":"49.90","currency":"EUR"}})</script>"#
        )
    };
    assert_prices(&[
        (
            "two amounts alike",
            page(
                "<p><i>Aaaa aaa</i> <i>12,50 €</i></p><p>—<p>—<p>—<p>—<p><u>Bbbb bbb</u> <u>49,90 €</u></p>",
            ),
            "49.90 EUR",
        ),
        ("no amount", page("<p class=price></p>"), "49.90 EUR"),
    ]);
}

#[test]
fn a_code_is_read_from_a_shared_line_or_the_address() {
    let sku = |url: &str, shown: &str| {
        read_at(url, &main_with(&format!("<p>€49</p>{shown}"))).product().unwrap().sku().map(str::to_owned)
    };
    assert_eq!(
        sku("https://shop.example/a", "<p>Brand: Hewn Oak | SKU: OS-204 | Weight: 2 kg</p>").unwrap(),
        "OS-204"
    );
    let url = "https://shop.example/goods/view?cateCd=10002&goodsNo=83112";
    assert_eq!(
        sku(url, r#"<input type=hidden name=a value="10002"><input type=hidden name=b value="83112">"#)
            .unwrap(),
        "83112"
    );
    assert_eq!(sku(url, ""), None);
}
