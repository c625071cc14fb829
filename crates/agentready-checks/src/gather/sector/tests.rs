use super::*;

fn sector_of(html: &str) -> Sector {
    detect(&[&Page::from_html_at("https://site.example/", html)]).sector
}

#[test]
fn a_room_typed_as_a_product_makes_no_store() {
    let html = r#"<script type="application/ld+json">{"@type":["HotelRoom","Product"],"name":"Loft","sku":"L1",
        "offers":{"@type":"Offer","price":"90"}}</script><a href="/cart">Cart</a>"#;
    assert_eq!(sector_of(html), Sector::Hotel);
}

#[test]
fn a_hotel_needs_no_markup() {
    let html =
        r#"<title>Gasthof Linde</title><a href="/zimmer">Zimmer</a><p>Ruhige Doppelzimmer am See.</p>"#;
    assert_eq!(sector_of(html), Sector::Hotel);
}

#[test]
fn a_shop_for_hotel_linen_is_a_store() {
    let html = r#"<title>Hotel linen</title><a href="/rooms">Rooms</a><p>Sheets for guest rooms. Enjoy your stay.</p>
        <p>Night shirt $30</p><button>Add to basket</button>"#;
    assert_eq!(sector_of(html), Sector::Store);
}

#[test]
fn a_shop_with_a_script_cart_in_another_language_is_a_store() {
    let cards: String =
        (1..=4).map(|n| format!("<li><a href='/p/{n}'>Tuoli {n}</a><p>{n}9,90 €</p></li>")).collect();
    assert_eq!(
        sector_of(&format!("<html lang=fi><div class='miniCart'></div><ul>{cards}</ul>")),
        Sector::Store
    );
}

#[test]
fn software_with_plans_is_a_service() {
    let html = r#"<title>Hotel software</title><script type="application/ld+json">{"@type":"Product","name":"Desk",
        "offers":{"@type":"Offer","price":"9"}}</script><a href="/pricing">Pricing</a><a href="/products/desk">Desk</a>
        <p>$9</p><p>$19</p><p>$49</p><p>$99</p><button>Buy now</button>"#;
    assert_eq!(sector_of(html), Sector::Service);
}

#[test]
fn an_agency_for_hotels_is_a_service() {
    let html = r#"<title>Hotel marketing</title><p>We fill guest rooms with a best rate guarantee.</p>
        <a href="https://www.cloudbeds.com/">Partner</a><a href="https://www.booking.com/hotel/gb/x.html">Client</a>"#;
    assert_eq!(sector_of(html), Sector::Service);
}
