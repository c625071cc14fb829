//! A store's shipping, returns and legal pages.

use super::*;

const POLICIES: &str = r#"{"@context":"https://schema.org","@type":"OnlineStore","name":"Kiln",
    "hasMerchantReturnPolicy":{"@type":"MerchantReturnPolicy","applicableCountry":"IE","merchantReturnDays":30,
        "returnPolicyCategory":"https://schema.org/MerchantReturnFiniteReturnWindow"},
    "hasShippingService":{"@type":"ShippingService","shippingConditions":{"@type":"ShippingConditions",
        "shippingDestination":{"@type":"DefinedRegion","addressCountry":"IE"},
        "shippingRate":{"@type":"MonetaryAmount","value":0,"currency":"EUR"},
        "transitTime":{"@type":"ServicePeriod","duration":{"minValue":1,"maxValue":3,"unitCode":"DAY"}}}}}"#;

const FILLER: &str = "<p>We pack each piece by hand in paper and straw, and we take great care over it.</p>";

pub(super) fn shop() -> Sample {
    Sample::new("en", "Kiln", "<h1>Kiln</h1><p>Mugs and bowls from our own wheel, fired twice and glazed in the colours of the coast.</p>
        <form action=/cart/add method=post><button>Add to cart</button></form>")
}

#[test]
fn policies_on_the_organisation_pass() {
    let scanned = shop().adding_to_home(&json_ld(POLICIES)).scan();
    assert_eq!(scanned.sector, Sector::Store);
    scanned.expect(&[("store.shipping", 1.0, "complete"), ("store.returns", 1.0, "in_markup")]);
}

#[test]
fn policies_in_text_earn_three_quarters_and_fill_the_snippet() {
    let text = "<p>Delivery in Ireland is €5 and takes 2–3 working days.</p><p>Return anything unused within 45 days.</p>";
    let scanned = shop().page("Shipping & returns", "/help/sending", text).scan();
    scanned.expect(&[("store.shipping", 0.75, "text_only"), ("store.returns", 0.75, "text_only")]);
    assert!(scanned.result("store.returns").snippet().unwrap().contains(r#""merchantReturnDays": 45"#));
}

#[test]
fn the_snippets_pass_the_checks_once_they_are_filled_in() {
    let before = shop().scan();
    let ids = ["store.shipping", "store.returns", "trust.identity"];
    let pasted: String = ids.iter().map(|id| before.result(id).snippet().unwrap()).collect();
    let unfilled = shop().adding_to_home(&pasted).scan();
    unfilled.expect(&[
        (ids[0], 0.0, "not_stated"),
        (ids[1], 0.0, "not_stated"),
        ("data.markup_valid", 0.0, "invalid_json"),
    ]);
    let values = [
        ("NUMBER OF DAYS", "30"),
        ("COUNTRY CODE", "IE"),
        ("COST", "5"),
        ("MOST DAYS", "3"),
        ("BUSINESS NAME", "Kiln"),
        ("TOWN", "Cork"),
        ("LOGO URL", "/logo.png"),
    ];
    let filled = values.iter().fold(pasted, |text, (placeholder, value)| text.replace(placeholder, value));
    let after = shop().adding_to_home(&filled).scan();
    after.expect(&[(ids[0], 1.0, "complete"), (ids[1], 1.0, "in_markup"), (ids[2], 1.0, "complete")]);
}

#[test]
fn a_page_without_figures_earns_its_minimum() {
    let vague = shop().page("Shipping", "/shipping", FILLER).page("Returns", "/returns", FILLER);
    let in_terms =
        shop().page("Terms", "/terms", &format!("<h2>4. Delivery</h2>{FILLER}<h2>5. Returns</h2>{FILLER}"));
    for sample in [vague, in_terms] {
        sample.scan().expect(&[("store.shipping", 0.25, "page_only"), ("store.returns", 0.5, "page_only")]);
    }
}

#[test]
fn no_returns_is_complete_information() {
    shop().adding_to_home("<p>All sales are final.</p>").scan().expect(&[(
        "store.returns",
        0.75,
        "text_only",
    )]);
}

#[test]
fn missing_policies_and_broken_links_fail() {
    for sample in [shop(), shop().link("Shipping", "/shipping").link("Returns", "/returns")] {
        sample.scan().expect(&[("store.shipping", 0.0, "not_stated"), ("store.returns", 0.0, "not_stated")]);
    }
}

#[test]
fn policies_that_were_not_read_eliminate_nobody() {
    let closed = shop()
        .page("Shipping policy", "/policies/shipping-policy", FILLER)
        .page("Refund policy", "/policies/refund-policy", FILLER)
        .file("/robots.txt", 200, "text/plain", "User-agent: *\nDisallow: /policies/");
    closed.scan().expect(&[("store.shipping", NV, "robots_txt"), ("store.returns", NV, "robots_txt")]);

    let elsewhere = shop().link("Help", "https://desk.example/kiln");
    elsewhere
        .scan()
        .expect(&[("store.shipping", NV, "link_not_followed"), ("store.returns", NV, "link_not_followed")]);

    let by_id = json_ld(r#"{"@type":"Offer","shippingDetails":{"@id":"https://site.example/x#post"}}"#);
    shop().adding_to_home(&by_id).scan().expect(&[("store.shipping", NV, "link_not_followed")]);
}

#[test]
fn a_pdf_earns_half_and_recaptchas_policy_nothing() {
    let sample = shop()
        .link("Terms", "/terms.pdf")
        .file("/terms.pdf", 200, "application/pdf", "%PDF-1.7")
        .link("Privacy Policy", "https://policies.google.com/privacy");
    sample.scan().expect(&[("trust.legal_pages", 0.25, "incomplete")]);
}

#[test]
fn a_brand_is_not_the_seller() {
    let brand = r#"{"@type":"Product","name":"Mug","brand":{"@type":"Organization","name":"Maker",
        "url":"https://maker.example/","logo":"/maker.png","vatID":"IE1234567T"}}"#;
    shop().adding_to_home(&json_ld(brand)).scan().expect(&[("trust.identity", 0.0, "not_stated")]);
}

#[test]
fn text_past_the_limit_proves_no_absence() {
    let endless = shop().adding_to_home(&format!("<p>{}</p>", "mug ".repeat(140_000)));
    endless.scan().expect(&[("store.shipping", NV, "over_limit"), ("store.returns", NV, "over_limit")]);
}

#[test]
fn a_dead_link_hides_nothing_and_a_scripted_one_may() {
    for href in ["#", "#faq", "javascript:void(0)"] {
        shop()
            .link("FAQs", href)
            .scan()
            .expect(&[("trust.contact", 0.0, "not_stated"), ("store.shipping", 0.0, "not_stated")]);
    }
    let dialog = shop().adding_to_home("<a href=# data-bs-toggle=modal>Contact us</a>");
    dialog.scan().expect(&[("trust.contact", NV, "link_not_followed")]);
}

#[test]
fn an_empty_or_unwritten_policy_fails_unless_a_script_may_fill_it() {
    let with = |body: &str| {
        let body = format!("{body}</main><script src=/jquery.js></script>");
        shop()
            .page("Delivery", "/delivery", &body)
            .page("Privacy", "/privacy", &body)
            .link("Help", "https://desk.example/")
            .scan()
    };
    for body in [
        "",
        "<p>Delivery</p>",
        "<p>This page has not been written yet. Please use the contact form to tell us.</p>",
    ] {
        with(body).expect(&[("store.shipping", 0.0, "not_stated"), ("trust.legal_pages", 0.0, "incomplete")]);
    }
    for body in ["<div id=policy></div>", "<iframe src=https://legal.example/1></iframe>"] {
        with(body)
            .expect(&[("store.shipping", NV, "needs_script"), ("trust.legal_pages", NV, "needs_script")]);
    }
}

#[test]
fn side_boxes_and_the_way_back_say_nothing_of_shipping() {
    let specials = format!("{FILLER}<div><a href=/mug>Mug</a><div><span>€15.00</span></div></div>");
    shop().page("Shipping", "/shipping", &specials).scan().expect(&[("store.shipping", 0.25, "page_only")]);
    let returns =
        "<p>Return it within 30 days.</p><h2>Shipping</h2><p>To return a mug, post it to our workshop.</p>
        <p>If you are shipping an item over $75, use a tracked service.</p>";
    shop().page("Refunds", "/refunds", returns).scan().expect(&[("store.shipping", 0.0, "not_stated")]);
}

#[test]
fn shipping_conditions_are_worldwide_without_a_destination_and_an_exclusion_names_none() {
    let anywhere =
        POLICIES.replace(r#""shippingDestination":{"@type":"DefinedRegion","addressCountry":"IE"},"#, "");
    shop().adding_to_home(&json_ld(&anywhere)).scan().expect(&[("store.shipping", 1.0, "complete")]);
    let excluded = POLICIES.replace(r#""shippingRate""#, r#""doesNotShip":true,"shippingRate""#);
    shop().adding_to_home(&json_ld(&excluded)).scan().expect(&[("store.shipping", 0.0, "not_stated")]);
}

#[test]
fn a_section_is_read_as_a_policy_up_to_the_next_heading() {
    let tab = "<details><summary>Shipping</summary><ul><li>Canada: $12, 7–10 days</ul></details>";
    let terms = "<div><h2>4. Delivery</h2></div><p>The charge is £3.50 per order.</p><h3>When</h3><p>Allow 5 working days.</p>
        <h2>5. Law</h2><p>England</p>";
    shop().adding_to_home(tab).scan().expect(&[("store.shipping", 0.75, "text_only")]);
    shop().page("Terms", "/terms", terms).scan().expect(&[("store.shipping", 0.5, "incomplete")]);
}

#[test]
fn a_customers_review_states_no_policy() {
    let review =
        "<div class=product-reviews><p>It shipped in 2 days. I had to return it after 10 days.</p></div>";
    let scanned = shop().adding_to_home(review).scan();
    scanned.expect(&[("store.shipping", 0.0, "not_stated"), ("store.returns", 0.0, "not_stated")]);
}
