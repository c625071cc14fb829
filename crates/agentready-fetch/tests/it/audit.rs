//! Live audits of made-up shops on loopback.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use agentready_catalog::{Audit, SiteReport};
use agentready_fetch::{AuditEvent, AuditOptions, FetchOptions, Fetcher, Target};
use testkit::{Oscar, Reply, Request, Server};

fn fetcher() -> Fetcher {
    Fetcher::new(FetchOptions::default().with_delay(Duration::ZERO))
}

fn page(title: &str, main: &str) -> Reply {
    let menu = r#"<a href="/">Home</a> <a href="/shop">Shop</a> <a href="/events/2026/05">Events</a>"#;
    Reply::html(format!("<title>{title}</title><header>{menu}</header><main><h1>{title}</h1>{main}</main>"))
}

fn tiles(numbers: impl Iterator<Item = usize>) -> String {
    numbers.map(|n| format!(r#"<div><a href="/products/mug-{n}">Mug {n}</a> €12.00</div>"#)).collect()
}

/// Twelve products in a listing of four pages, among endless filters, sort orders, pages and months.
fn shop(request: &Request) -> Reply {
    let number = |text: &str| text.rsplit(['-', '=', '/']).next().and_then(|end| end.parse::<usize>().ok());
    let (target, about) = (&request.target, "<p>Thrown by hand, and fired twice in our kiln.</p>".repeat(12));
    match request.path() {
        "/" => page("Fernwood", &(tiles(1..=2) + &about)),
        "/shop" => {
            let at = target.strip_prefix("/shop?page=").and_then(|end| end.parse().ok()).unwrap_or(1_usize);
            let joined = format!("{target}{}", if target.contains('?') { '&' } else { '?' });
            let links = [
                format!("/shop?page={}", at + 1),
                format!("{joined}sort=price"),
                "/shop?add-to-cart=1".into(),
            ];
            let filters = (0..9).map(|n| format!("{joined}f{n}=red"));
            let links: String =
                links.into_iter().chain(filters).map(|to| format!(r#"<a href="{to}">More</a>"#)).collect();
            page("Mugs", &format!("{}{about}<p>{links}</p>", tiles(3 * at.min(4) - 2..=3 * at.min(4))))
        }
        path if path.starts_with("/events/") => page(
            "Events",
            &format!(r#"{about}<a href="/events/2026/{}">Later</a>"#, number(path).unwrap() + 1),
        ),
        path if path.starts_with("/products/mug-") => page(
            &format!("Mug {}", number(path).unwrap()),
            r#"<p class="price">€12.00</p><button>Add to cart</button>"#,
        ),
        _ => Reply::not_found(),
    }
}

fn site(audit: &Audit) -> SiteReport {
    audit.report().unwrap().sites()[0].clone()
}

async fn audit(server: &Server, options: AuditOptions) -> SiteReport {
    site(&fetcher().audit(&Target::new(&server.url("/")).unwrap(), options).await.unwrap())
}

fn count(server: &Server, part: &str) -> usize {
    server.requests().iter().filter(|request| request.target.contains(part)).count()
}

#[tokio::test]
async fn listings_are_paged_through_and_endless_addresses_cost_little() {
    let server = Server::start(|request| match request.path() {
        "/robots.txt" => Reply::new(200, "User-agent: *\nDisallow: /products/mug-7"),
        _ => shop(request),
    });
    let site = audit(&server, AuditOptions::default()).await;
    assert_eq!((site.pages().products(), site.pages().left_out()), (11, 1));
    assert_eq!([count(&server, "mug-7"), count(&server, "add-to-cart"), count(&server, "mug-12")], [0, 0, 1]);
    let traps = count(&server, "=red") + count(&server, "sort=") + count(&server, "/events/");
    assert!(traps <= 25 && count(&server, "page=") <= 6, "{traps} {}", count(&server, "page="));
}

#[tokio::test]
async fn a_rewritten_sitemap_and_the_platforms_list_name_what_nothing_links() {
    let server = Server::start(|request| match request.target.as_str() {
        "/" => page("Fernwood", &format!(r#"<script src="/cdn/shop/theme.js"></script>{}"#, tiles(1..=2))),
        "/robots.txt" => Reply::new(200, "Sitemap: https://www.shop.example/map.xml"),
        "/map.xml" => {
            Reply::new(200, "<urlset><url><loc>https://www.shop.example/products/mug-50</loc></url></urlset>")
        }
        "/products.json?limit=250&page=1" => Reply::new(200, r#"{"products": [{"handle": "mug-60"}]}"#),
        "/products.json?limit=250&page=2" => Reply::new(200, r#"{"products": [{"handle": "mug-61"}]}"#),
        "/products.json?limit=250&page=3" => Reply::new(200, r#"{"products": []}"#),
        _ => shop(request),
    });
    let target =
        Target::new(&server.url("/")).unwrap().with_rewrite("www.shop.example", &server.url("")).unwrap();
    let site = site(&fetcher().audit(&target, AuditOptions::default()).await.unwrap());
    assert_eq!((site.pages().products(), count(&server, "limit=250")), (15, 3));
    assert_eq!(site.findings().iter().find(|one| one.reason() == "not_in_sitemap").unwrap().count(), 14);
}

#[tokio::test]
async fn a_broken_address_of_a_product_does_not_hide_its_sound_one() {
    let server = Server::start(|request| match request.path() {
        "/" => page(
            "Fernwood",
            &(tiles(1..=2) + &tiles(12..=12).replace("/products", "/collections/old/products")),
        ),
        _ => shop(request),
    });
    let site = audit(&server, AuditOptions::default().with_concurrency(1)).await;
    assert_eq!((site.pages().products(), count(&server, "/collections/old/")), (12, 1));
}

#[tokio::test]
async fn a_stopped_run_goes_on_without_repeats_and_a_whole_one_clears_its_state() {
    let (server, state) = (Server::start(shop), tempfile::tempdir().unwrap());
    let (options, journal) =
        (AuditOptions::default().with_state(state.path()), state.path().join("audit-journal.jsonl"));
    assert!(audit(&server, options.clone().with_max_pages(9)).await.pages().products() < 12);
    let torn = [std::fs::read(&journal).unwrap(), b"{\"outcome\":".to_vec()].concat();
    std::fs::write(&journal, torn).unwrap();
    let other = fetcher().audit(&Target::new(&server.url("/shop")).unwrap(), options.clone()).await;
    assert!(other.unwrap_err().to_string().contains("unfinished audit"));

    let before = count(&server, "mug-2");
    let resumed = audit(&server, options).await;
    assert_eq!((resumed.pages().products(), count(&server, "mug-2"), journal.exists()), (12, before, false));
    assert_eq!(resumed.products(), audit(&server, AuditOptions::default()).await.products());
}

#[tokio::test]
async fn a_throttle_slows_the_run_and_a_long_one_stops_it() {
    for (wait, products, is_stopped) in [("0", 12, false), ("3000", 11, true)] {
        let refusals = AtomicUsize::new(0);
        let server = Server::start(move |request| {
            let is_refused =
                request.path() == "/products/mug-12" && refusals.fetch_add(1, Ordering::Relaxed) < 2;
            if is_refused { Reply::new(429, "").with_header("Retry-After", wait) } else { shop(request) }
        });
        let (target, mut is_told) = (Target::new(&server.url("/")).unwrap(), false);
        let tell = |event| is_told |= matches!(event, AuditEvent::Throttled { .. });
        let options = AuditOptions::default().with_concurrency(1);
        let mut run = fetcher().audit_with_progress(&target, options, tell).await.unwrap();
        assert_eq!(
            (site(&run.take_audit()).pages().products(), run.stop().is_some(), is_told),
            (products, is_stopped, true)
        );
    }
}

#[tokio::test]
#[ignore = "needs the django-oscar shop"]
async fn a_real_shop_has_exactly_the_faults_that_were_planted() {
    // The theme has no markup. This adds it, with `faults` as the stove's price, the torch's stock and a shared SKU.
    let findings = async |[price, stock, sku]: [&str; 3]| {
        let template = format!(
            r#"{{% extends "oscar/catalogue/detail.html" %}}{{% load purchase_info_tags %}}
            {{% block extrahead %}}{{% purchase_info_for_product request product as info %}}
            <script type="application/ld+json">{{"@context": "https://schema.org", "@type": "Product",
              "name": "{{{{ product.get_title }}}}", "brand": "Trail",
              "sku": "{{% if product.id <= 2 %}}{sku}{{% else %}}T{{{{ product.id }}}}{{% endif %}}",
              "offers": {{"@type": "Offer", "priceCurrency": "{{{{ info.price.currency }}}}",
                "price": "{{% if product.id == 2 %}}{price}{{% endif %}}{{{{ info.price.incl_tax }}}}",
                "availability": "{{% if info.availability.is_available_to_buy %}}InStock{{% else %}}{stock}{{% endif %}}"}}}}
            </script>{{% endblock %}}"#
        );
        let oscar = Oscar::start(true, &[("oscar/catalogue/detail.html", &template)]);
        let site = site(
            &fetcher().audit(&Target::new(&oscar.url("/")).unwrap(), AuditOptions::default()).await.unwrap(),
        );
        assert!(site.pages().products() >= 4 && oscar.orders() == 0);
        let id = |url: &str| url.trim_end_matches('/').rsplit(['_', '/']).next().unwrap().to_owned();
        let on_products = |url: &&str| url.contains('_');
        let lines = site.findings().iter().flat_map(|one| {
            one.urls().filter(on_products).map(move |url| format!("{} {}", one.reason(), id(url)))
        });
        lines.collect::<std::collections::BTreeSet<_>>()
    };
    let sound = findings(["", "OutOfStock", "T{{ product.id }}"]).await;
    let faulty = findings(["1", "InStock", "SAME"]).await;
    let planted = ["availability_differs 3", "duplicate_sku 1", "duplicate_sku 2", "price_differs 2"];
    assert_eq!(Vec::from_iter(faulty.symmetric_difference(&sound)), planted);
    assert!(!sound.iter().any(|line| line.contains("differ") || line.contains("duplicate")), "{sound:?}");
}
