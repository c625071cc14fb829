//! A shop on loopback whose markup has the wrong price, so that the example runs without a network.

use axum::Router;
use axum::response::Html;
use axum::routing::get;

const HOME: &str = r#"<title>Hill & Kettle</title><h1>Hill & Kettle</h1>
<p>Kettles for the hob and for the camp fire. <a href="/products/kettle">Copper kettle</a> £48.00</p>"#;
const PRODUCT: &str = r#"<title>Copper kettle</title><h1>Copper kettle</h1><p class="price">£48.00</p>
<form method="post" action="/cart/add"><input type="hidden" name="id" value="3"><button>Add to cart</button></form>
<script type="application/ld+json">{"@context": "https://schema.org", "@type": "Product", "name": "Copper kettle",
"offers": {"@type": "Offer", "price": "42.00", "priceCurrency": "GBP"}}</script>"#;

/// Starts the shop and gives its address.
pub async fn serve() -> std::io::Result<String> {
    let shop = Router::new().route("/", get(Html(HOME))).route("/products/kettle", get(Html(PRODUCT)));
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await?;
    let url = format!("http://{}", listener.local_addr()?);
    tokio::spawn(axum::serve(listener, shop).into_future());
    Ok(url)
}
