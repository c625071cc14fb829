//! The sample shop. Its flaws: the markup keeps the price from before a sale and names no stock or GTIN,
//! the return policy gives no window, the search button has no name, and nothing is declared for agents.

use askama::Template;
use axum::Router;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::{get, post};

struct Tea {
    slug: &'static str,
    name: &'static str,
    description: &'static str,
    price: &'static str,
    /// Differs from `price` where a sale never reached the markup.
    marked_up_price: &'static str,
}

const TEAS: &[Tea] = &[
    Tea {
        slug: "assam-breakfast",
        name: "Assam Breakfast",
        description: "A malty second-flush black tea that takes milk well. The tin holds 125 g of whole leaves.",
        price: "9.50",
        marked_up_price: "12.00",
    },
    Tea {
        slug: "spring-sencha",
        name: "Spring Sencha",
        description: "A sweet, grassy green tea from the first harvest. Brew it at 70 degrees for one minute.",
        price: "14.00",
        marked_up_price: "17.50",
    },
    Tea {
        slug: "roasted-oolong",
        name: "Roasted Oolong",
        description: "A charcoal-roasted oolong with notes of toast and stone fruit, good for several infusions.",
        price: "16.00",
        marked_up_price: "16.00",
    },
];

/// Each page's slug, title and text.
const ARTICLES: &[(&str, &str, &str)] = &[
    (
        "shipping",
        "Shipping",
        "We ship to the United Kingdom. Shipping costs £3.50, and delivery takes 2-3 working days.",
    ),
    (
        "returns",
        "Returns",
        "If you are not happy with your tea, write to us and we will find a way to put it right.",
    ),
    (
        "privacy",
        "Privacy policy",
        "We use your personal data only to deliver your order, and never pass it on.",
    ),
    (
        "terms",
        "Terms and conditions",
        "Prices include VAT. A contract is made when we confirm your order by email.",
    ),
    ("contact", "Contact", "Write to hello@fernwood.example, and we will answer by the next working day."),
];

enum Content {
    Home,
    Product(&'static Tea),
    Article(&'static str),
    Cart,
    Checkout,
}

#[derive(Template)]
#[template(path = "demo-shop.html")]
struct Page {
    origin: String,
    path: String,
    title: &'static str,
    content: Content,
}

pub fn router(origin: String) -> Router {
    let fixed = |path: &'static str, title, content: fn() -> Content| {
        get(move |State(origin)| async move {
            render(Page { origin, path: path.to_owned(), title, content: content() })
        })
    };
    Router::new()
        .route("/", fixed("/", "Loose-leaf tea", || Content::Home))
        .route("/search", fixed("/search", "Search results", || Content::Home))
        .route("/cart", fixed("/cart", "Your cart", || Content::Cart))
        .route("/checkout", fixed("/checkout", "Checkout", || Content::Checkout))
        .route("/cart/add", post(async || Redirect::to("/cart")))
        .route("/products/{slug}", get(product))
        .route("/pages/{slug}", get(article))
        .route("/robots.txt", get(robots))
        .route("/sitemap.xml", get(sitemap))
        .with_state(origin)
}

fn render(page: Page) -> Response {
    page.render().map(Html).map_err(|_| StatusCode::INTERNAL_SERVER_ERROR).into_response()
}

async fn product(State(origin): State<String>, Path(slug): Path<String>) -> Result<Response, StatusCode> {
    let tea = TEAS.iter().find(|tea| tea.slug == slug).ok_or(StatusCode::NOT_FOUND)?;
    Ok(render(Page {
        origin,
        path: format!("/products/{slug}"),
        title: tea.name,
        content: Content::Product(tea),
    }))
}

async fn article(State(origin): State<String>, Path(slug): Path<String>) -> Result<Response, StatusCode> {
    let &(_, title, text) = ARTICLES.iter().find(|article| article.0 == slug).ok_or(StatusCode::NOT_FOUND)?;
    Ok(render(Page { origin, path: format!("/pages/{slug}"), title, content: Content::Article(text) }))
}

async fn robots(State(origin): State<String>) -> String {
    format!(
        "User-agent: GPTBot\nDisallow: /\n\nUser-agent: *\nDisallow: /search\n\nSitemap: {origin}/sitemap.xml\n"
    )
}

async fn sitemap(State(origin): State<String>) -> impl IntoResponse {
    let paths = TEAS.iter().map(|tea| format!("products/{}", tea.slug)).chain([String::new()]);
    let urls: String = paths.map(|path| format!("<url><loc>{origin}/{path}</loc></url>")).collect();
    let body = format!(r#"<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{urls}</urlset>"#);
    ([("content-type", "application/xml")], body)
}
