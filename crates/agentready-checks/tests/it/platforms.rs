//! Each platform's fixes, rendered by its own template engine, make their checks pass.

use std::io::Write;
use std::process::{Command, Stdio};

use agentready_model::Status;
use agentready_score::ScoredCheck;

use crate::fake_site::{FakeSite, Scanned, html};

const ROOT: &str = "https://shop.example";
const PRODUCT_CHECKS: [&str; 6] = [
    "store.product_markup",
    "store.offer",
    "store.identifiers",
    "store.details",
    "store.price_match",
    "store.availability_match",
];

/// Markup with the price before tax, the wrong stock state and nothing else.
const POOR_MARKUP: &str = r#"<script type="application/ld+json">{"@type": "Product", "name": "Salt & pepper 5\" mug",
    "offers": {"@type": "Offer", "price": "10.00", "availability": "OutOfStock"}}</script>"#;
const RETURNS: &str = "You may return any item within 30 days of delivery for a full refund.";

struct Shop {
    platform: &'static str,
    /// On every page.
    head: String,
    markup: String,
    form: String,
    robots: String,
    returns: &'static str,
}

impl Shop {
    fn faulty(platform: &'static str, markup: &str) -> Self {
        let robots = "User-agent: OAI-SearchBot\nDisallow: /\n".to_owned();
        Self {
            platform,
            head: String::new(),
            markup: markup.to_owned(),
            form: String::new(),
            robots,
            returns: RETURNS,
        }
    }

    fn scan(&self) -> Scanned {
        let Self { platform, head, form, .. } = self;
        let page = |title: &str, markup: &str, main: &str| {
            html(format!(
                r#"<!doctype html><html lang="en"><title>{title}</title><meta name="generator" content="{platform}">
                <meta property="og:site_name" content="Fernwood {{% endraw %}}{{/literal}}{{$x}} <?php">{head}{markup}
                <header>{form}<a href="/products/mug">Mug</a> <a href="/cart">Cart</a></header><main><h1>{title}</h1>{main}
                <p>We have thrown stoneware by the harbour since 1998, and the people who pack it also make it.</p></main>
                <footer><a href="/shipping">Shipping</a> <a href="/returns">Returns</a></footer>"#
            ))
        };
        let buy = r#"<p class="price">€11.90</p><p class="stock">In stock</p><form method="post" action="/cart/add">
            <label>Size <select name="size"><option>Small<option>Large</select></label><button>Add to cart</button></form>"#;
        let shipping = "<p>Shipping costs €4.95.</p><p>Delivery takes 3 days.</p><p>We ship to Germany.</p>";
        FakeSite::default()
            .with(&format!("{ROOT}/"), page("Fernwood", "", r#"<a href="/products/mug">Mug</a> €11.90"#))
            .with(&format!("{ROOT}/products/mug"), page("Salt &amp; pepper 5\" mug", &self.markup, buy))
            .with(&format!("{ROOT}/shipping"), page("Shipping", "", shipping))
            .with(&format!("{ROOT}/returns"), page("Returns", "", &format!("<p>{}</p>", self.returns)))
            .with_text(&format!("{ROOT}/robots.txt"), &self.robots)
            .scan()
    }
}

/// The fix's code as the platform would serve it, with a merchant's answers in place of the capitals.
fn rendered(platform: &str, check: &ScoredCheck) -> String {
    assert_eq!(check.platform_fix().map(|fix| fix.platform()), Some(platform), "{check:#?}");
    let code = check.snippet().unwrap().replace("COUNTRY CODE", "DE").replace("\"FEWEST DAYS\"", "1");
    if code.starts_with("User-agent") {
        return code;
    }
    let (program, ending) = if platform == "Shopify" { ("ruby", "rb") } else { ("php", "php") };
    let script = format!("{}/tests/engines/{}.{ending}", env!("CARGO_MANIFEST_DIR"), platform.to_lowercase());
    let mut engine =
        Command::new(program).arg(script).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    engine.stdin.take().unwrap().write_all(code.as_bytes()).unwrap();
    let output = engine.wait_with_output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success(), "{code}\n{text}");
    text
}

#[test]
#[ignore = "needs Ruby with Liquid, and PHP with Smarty"]
fn every_template_makes_its_checks_pass() {
    for platform in ["Shopify", "WooCommerce", "Magento", "PrestaShop"] {
        let (bare, poor) = (Shop::faulty(platform, "").scan(), Shop::faulty(platform, POOR_MARKUP).scan());
        let lists_variants = matches!(platform, "Shopify" | "WooCommerce").then_some("store.variants");
        let product_checks: Vec<_> = PRODUCT_CHECKS.into_iter().chain(lists_variants).collect();
        for id in &product_checks[1..] {
            assert_eq!(
                poor.check(id).snippet(),
                bare.check("store.product_markup").snippet(),
                "{platform} {id}"
            );
        }

        let site_checks = ["store.shipping", "store.returns", "store.find_products", "access.robots_agents"];
        let [shipping, returns, form, robots] = site_checks.map(|id| rendered(platform, bare.check(id)));
        let markup = rendered(platform, bare.check("store.product_markup"));
        let mended = Shop { platform, head: shipping + &returns, markup, form, robots, returns: RETURNS };
        let scanned = mended.scan();
        for id in product_checks.into_iter().chain(site_checks).chain(["data.markup_valid"]) {
            assert_eq!(
                scanned.verdict(id).0,
                Status::Passed,
                "{platform}: {:#?}\n{}",
                scanned.check(id),
                mended.markup
            );
            assert_eq!(scanned.check(id).platform_fix(), None);
        }
    }
}

#[test]
fn a_platforms_code_has_its_variables_and_no_products_values() {
    let scanned = Shop::faulty("Shopify", "").scan();
    let check = scanned.check("store.product_markup");
    assert_eq!(check.platform_fix().unwrap().file(), Some("layout/theme.liquid"));
    assert!(check.snippet().is_some_and(|code| code.contains("variant.price") && !code.contains("11.90")));
    assert_eq!(Shop::faulty("Handmade", "").scan().check("store.product_markup").platform_fix(), None);
}

#[test]
fn a_snippet_states_only_what_the_site_does() {
    for platform in ["Handmade", "Shopify", "WooCommerce", "Magento", "PrestaShop"] {
        let snippet = |returns| {
            Shop { returns, ..Shop::faulty(platform, "") }
                .scan()
                .check("store.returns")
                .snippet()
                .unwrap()
                .to_owned()
        };
        assert!(snippet(RETURNS).contains("\"merchantReturnDays\": 30"));
        let refused = snippet("We do not accept returns.");
        assert!(refused.contains("MerchantReturnNotPermitted") && !refused.contains("merchantReturnDays"));
        let unread = snippet("Write to us about a return, and we will tell you what we can do in your case.");
        assert!(
            unread.contains("https://shop.example/returns") && !unread.contains("ReturnWindow"),
            "{unread}"
        );
    }

    let shop = Shop::faulty("Handmade", "");
    let form = shop.scan().check("store.find_products").snippet().unwrap().to_owned();
    assert!(!form.contains("/search"), "the shop has no such page");
    assert_eq!(
        Shop { form, ..shop }.scan().verdict("store.find_products").1,
        "no_search",
        "it is not filled in"
    );
}
