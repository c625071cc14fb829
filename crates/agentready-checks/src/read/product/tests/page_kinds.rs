use super::*;

#[test]
fn a_bare_page_is_a_product_page_in_any_stock_state() {
    let page = |state: &str, action: &str| {
        format!(
            r#"<article class="product_page"><div class="product_main"><h1>Oak stool</h1>
            <p class="price_color">€49.00</p><p class="availability">{state}</p>{action}</div></article>"#
        )
    };
    let variants =
        r#"<h2>Variants:</h2><a href="/oak-stool-s">Oak stool S</a><a href="/oak-stool-m">Oak stool M</a>"#;
    for html in [
        page("In stock (5 available)", BUY),
        page("Unavailable", "<button>Notify me</button>"),
        page("", "<p>Sold out</p><button>Notify me</button>"),
        page("Available", variants),
        page("", BUY).replace("€49.00", "€49.00 / m"),
        page("", r#"<form method="post"><input type="submit" name="add_cart" value="Buy"></form>"#),
        page("", r#"<button class="js-add-to-cart">Comprar</button>"#),
        page("", "<div><input name=quantity value=1><button type=button>Buy</button></div>"),
    ] {
        assert_eq!(verdict(&read(&html), "product_markup"), "no_product_markup 0", "{html}");
    }
}

#[test]
fn lists_and_services_are_never_blocked() {
    let row = |name: &str| {
        format!(r#"<div class="row"><a href="/{name}">{name}</a><p class="price">€49</p>{BUY}</div>"#)
    };
    let plan =
        |name: &str| format!(r#"<div class="plan"><h3>{name}</h3><p class="price">€49</p>{BUY}</div>"#);
    let pages = [
        format!("<h1>Stools</h1><ul>{}{}</ul>", card("oak", "€49"), card("ash", "€59")),
        format!("<h1>Stools</h1>{}{}{}", row("oak"), row("ash"), row("elm")),
        format!("<h1>Stools</h1><p>Sort by</p>{}", row("oak")),
        format!("<h1>Stools</h1>{}", row("oak")),
        format!("<h1>Repairs</h1>{}{}", plan("Basic"), plan("Full")),
        "<h1>Repairs</h1><p class='price'>€49</p><a class='btn' href='/book'>Buy now</a>".to_owned(),
    ];
    for html in pages {
        let report =
            read_at("https://shop.example/stools", &format!("<title>Stools and repairs</title>{html}"));
        assert_eq!(verdict(&report, "product_markup"), "not_a_product_page", "{html}");
        assert_eq!(verdict(&report, "offer"), "not_a_product_page", "{html}");
    }
}

#[test]
fn a_list_of_marked_up_products_has_no_main_one() {
    let item = |name: &str| {
        script(
            &json!({"@type": "Product", "name": name, "url": format!("/products/{name}"), "offers": offer("5")}),
        )
    };
    let cards = ["oak", "ash", "elm", "yew"].map(|name| item(name) + &card(name, "€49")).concat();
    let report = read_at(
        "https://shop.example/stools",
        &format!("<title>Stools</title><h1>Stools</h1><ul>{cards}</ul>"),
    );
    assert_eq!(report.product(), None);
    assert_eq!(verdict(&report, "price_match"), "no_markup");
}
