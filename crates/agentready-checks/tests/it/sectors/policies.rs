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

fn shop() -> Sample {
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
fn pasting_the_snippets_passes_the_checks() {
    let before = shop().scan();
    let ids = ["store.shipping", "store.returns", "trust.identity"];
    let pasted: String = ids.iter().map(|id| before.result(id).snippet().unwrap()).collect();
    let after = shop().adding_to_home(&pasted.replace("NUMBER OF DAYS", "30")).scan();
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
