//! Sites whose content is not where a scan first looks for it.

use agentready_checks::{Response, ScanOptions};
use agentready_score::Sector;
use agentready_score::Status::{Failed, NotVerifiable, PartlyPassed, Passed};

use crate::fake_site::*;

const POLICIES: &str = "<p>We ship to Ireland. Shipping costs £4.95 and delivery takes 3-5 business days.</p>\
    <p>You can return any item within 30 days of delivery for a full refund.</p>";
const PROSE: &str =
    "<p>We have looked after our guests and clients since 1987, and we answer every letter.</p>";

/// The shop, with `from` replaced on every page.
fn edited(from: &str, to: &str) -> FakeSite {
    let mut site = FakeSite::shop();
    for page in site.pages.values_mut() {
        *page = html(String::from_utf8_lossy(page.body()).replace(from, to));
    }
    site
}

/// The shop with `link` in place of the one to its policies.
fn shop_linking(link: &str) -> FakeSite {
    edited(&format!(r#"<a href="{ORIGIN}/shipping">Shipping and returns</a>"#), link)
}

fn plain(title: &str, main: &str) -> Response {
    html(format!(r#"<html lang="en"><title>{title}</title><main><h1>{title}</h1>{main}{PROSE}</main>"#))
}

#[test]
fn a_front_page_that_only_leads_on_is_followed() {
    for front in [
        r#"<script>window.location.href = "/en/";</script>"#,
        "<script>location.replace('/en/')</script>",
        r#"<frameset><frame src="/menu"><frame src="/en/"></frameset>"#,
        r#"<script src="/a.js"></script><a href="/de/">Deutsch</a> <a href="/en/">English</a>"#,
    ] {
        let scanned = FakeSite::shop_at(&format!("{ORIGIN}/en")).with("/", html(front)).scan();
        assert_eq!((scanned.pages("product").len(), scanned.blockers()), (5, vec![]), "{front}");
    }
}

#[test]
fn a_signpost_is_no_empty_shell_and_an_application_is_no_signpost() {
    let verdict =
        |front: &str| FakeSite::default().with("/", html(front)).scan().verdict("access.no_js_content").0;
    assert_eq!(verdict(r#"<script>location.href = "/" + navigator.language</script>"#), NotVerifiable);
    assert_eq!(verdict(r#"<script src="/a.js"></script><a href="/start">Enter</a>"#), NotVerifiable);
    assert_eq!(verdict(r#"<div id="root"></div><script>if (old) location.href = "/old"</script>"#), Failed);
}

#[test]
fn an_address_that_robots_txt_closes_does_not_stand_for_the_home_page() {
    let site = FakeSite::shop().with_text("/robots.txt", "User-agent: *\nDisallow: /*?\nDisallow: /cart");
    for start in ["/?utm_source=mail", "/cart", "/search?q=tea"] {
        let scanned = site.scan_with(&format!("{ORIGIN}{start}"), ScanOptions::default());
        assert_eq!((scanned.pages("product").len(), scanned.blockers()), (5, vec![]), "{start}");
    }
}

#[test]
fn links_are_followed_without_their_tracking() {
    let scanned = edited(r#"/shipping""#, r#"/shipping?utm_source=footer&_pos=1""#).scan();
    assert_eq!(scanned.pages("shipping"), [format!("{ORIGIN}/shipping")]);
}

#[test]
fn a_page_in_place_of_a_site_gets_no_score() {
    for (front, reason) in [
        ("<h1>Maintenance</h1><p>Our site is down for scheduled maintenance.</p>", "placeholder"),
        ("<title>Welcome to nginx!</title><p>The web server is installed.</p>", "placeholder"),
        ("<h1>Coming soon</h1>", "placeholder"),
        ("<h1>This site is not available in your region</h1>", "refusal"),
        ("<h1>You are now in line</h1>", "challenge"),
        ("<h1>Error establishing a database connection</h1>", "error"),
        ("<title>404 Not Found</title><h1>Sorry</h1>", "error"),
        ("<h1>Please enable cookies</h1>", "gate"),
        (
            r#"<h1>Log in</h1><form><input name="user"><input type="password"><button>Go</button></form>"#,
            "gate",
        ),
    ] {
        let scanned = FakeSite::default().with("/", html(front)).scan();
        let card = scanned.report.scorecard();
        assert_eq!((card.score(), card.eliminated_by().len()), (None, 0), "{front}");
        assert_eq!(scanned.closed_for(reason), [format!("{ORIGIN}/")]);
    }
    assert_eq!(plain("Garden maintenance", "").access(), "content");
}

#[test]
fn a_home_page_alone_earns_no_score_when_all_else_is_stopped() {
    for status in [403, 503] {
        let is_open = |url: &str| url.ends_with(".example/") || url.ends_with("robots.txt");
        let site = FakeSite::shop()
            .answering(move |request| (!is_open(request.url())).then(|| Ok(Response::new(status, ""))));
        assert_eq!(site.scan().report.scorecard().score(), None, "{status}");
    }
}

#[test]
fn products_behind_a_login_or_cut_short_eliminate_nobody() {
    let login = r#"<form><input name="user"><input type="password"><button>Go</button></form>"#;
    let site =
        TEAS.iter().fold(FakeSite::shop(), |site, tea| site.with(&format!("/{tea}"), redirect("/login")));
    let scanned = site.with("/login", framed(ORIGIN, "Log in", login)).scan();
    assert_eq!(scanned.verdict("store.add_to_cart"), (NotVerifiable, "gate"));

    let cut = html("<title>Tea</title>").with_truncated(true);
    let site = TEAS.iter().fold(FakeSite::shop(), |site, tea| site.with(&format!("/{tea}"), cut.clone()));
    assert_eq!(site.scan().verdict("store.add_to_cart"), (NotVerifiable, "truncated"));
}

#[test]
fn a_cart_button_that_a_script_may_draw_eliminates_nobody() {
    let form = format!(
        r#"<form method="post" action="{ORIGIN}/cart/add"><input type="hidden" name="id" value="7"><button>Add to cart</button></form>"#
    );
    let verdict = |instead: &str| edited(&form, instead).scan().verdict("store.add_to_cart").0;
    assert_eq!(verdict(r#"<div id="product-form"></div><script src="/buy.js"></script>"#), NotVerifiable);
    assert_eq!(verdict(r#"<button>Select a size</button><script src="/buy.js"></script>"#), NotVerifiable);
    assert_eq!(verdict(r#"<input type="image" src="/btn_addtocart.gif">"#), PartlyPassed);
    let hosted = r#"<form method="post" action="https://pay.example/"><input type="hidden" name="cmd" value="_s-xclick"><input type="image" alt="PayPal"></form>"#;
    assert_eq!(verdict(hosted), Passed);
    let unsent = r#"<form><input type="hidden" name="id" value="7"><button>Add to cart</button></form>"#;
    assert_eq!(verdict(unsent), PartlyPassed);
    let labelled = |label| {
        format!(
            r#"<form method=post action=/order><input type=hidden name=id value=7><button>{label}</button></form>"#
        )
    };
    let (buy, unknown) = (labelled("Buy"), labelled("Treat yourself"));
    assert_eq!((verdict(&buy), verdict(&unknown)), (Passed, NotVerifiable));
    assert_eq!(verdict(r#"<a href="https://tickets.example/7">Buy</a>"#), PartlyPassed);
    assert_eq!(verdict(r#"<input name="qty" value="1"><img src="/go.gif">"#), NotVerifiable);
    assert_eq!(verdict(r#"<script src="/menu.js"></script>"#), Failed);
}

#[test]
fn policies_are_found_under_other_names() {
    let help = plain("Help", r#"<a href="/info">How long does delivery take and what will it cost me?</a>"#);
    for site in [
        shop_linking(r#"<a href="/info">Customer care</a>"#).with("/contact", plain("Contact", "")),
        shop_linking(r#"<a href="/info">Our promise</a>"#),
        shop_linking(r#"<a href="/help">Help</a>"#).with("/help", help),
        shop_linking("")
            .with("/sitemap.xml", sitemap("urlset", "url", [format!("{ORIGIN}/delivery")]))
            .with("/delivery", plain("Delivery", POLICIES)),
    ] {
        let scanned = site.with("/info", plain("Information", POLICIES)).scan();
        for id in ["store.shipping", "store.returns"] {
            assert_eq!(scanned.verdict(id), (PartlyPassed, "text_only"), "{id} {:?}", scanned.urls());
        }
    }
    assert_eq!(shop_linking("").scan().verdict("store.returns"), (Failed, "not_stated"));
    let closed = shop_linking(r#"<a href="/info">Our promise</a>"#).with("/info", Response::new(403, ""));
    assert_eq!(closed.scan().verdict("store.returns"), (NotVerifiable, "refusal"));
}

#[test]
fn a_policy_is_read_on_the_page_that_its_id_names() {
    let policy = r#"<script type="application/ld+json">{"@context":"https://schema.org","@id":"https://shop.example/info#back",
        "@type":"MerchantReturnPolicy","applicableCountry":"GB","returnPolicyCategory":"MerchantReturnUnlimitedWindow"}</script>"#;
    let site = edited(
        r#""price":"#,
        r#""hasMerchantReturnPolicy":{"@id":"https://shop.example/info#back"},"price":"#,
    );
    assert_eq!(site.with("/info", plain("Information", policy)).scan().verdict("store.returns").0, Passed);
}

#[test]
fn a_menu_in_unusual_words_is_opened_and_may_change_the_sector() {
    let stay = r#"<p>Check-in from 3pm, check-out by 11am. Free cancellation up to 48 hours before arrival.</p>
        <form><label>Arrival <input type="date" name="checkin"></label>
        <label>Departure <input type="date" name="checkout"></label><button>Check availability</button></form>
        <a href="/rooms">Rooms</a>"#;
    let scanned = FakeSite::default()
        .with("/", plain("The Harbour", r#"<nav><a href="/unwind">Unwind</a></nav>"#))
        .with("/unwind", plain("Unwind", stay))
        .with("/rooms", plain("Rooms", "<h2>Double room</h2>"))
        .scan();
    assert_eq!((scanned.evidence.sector(), scanned.pages("room").len()), (Sector::Hotel, 1));
    assert_eq!(scanned.verdict("hotel.cancellation").0, Passed);
}

#[test]
fn a_brief_or_pictured_policy_and_pickup_eliminate_nobody() {
    let verdict = |main: &str| {
        let scanned = FakeSite::shop().with("/shipping", framed(ORIGIN, "Shipping", main)).scan();
        scanned.verdict("store.shipping").1.to_owned()
    };
    assert_eq!(verdict("<p>Ask us for a quote.</p>"), "page_only");
    assert_eq!(verdict(r#"<img src="/rates.png">"#), "in_image");
    assert_eq!(verdict("<p>Collection only.</p>"), "pickup_only");
    assert_eq!(verdict(""), "not_stated");
}

#[test]
fn a_footer_that_a_script_fills_proves_no_absence() {
    let home = plain("Tea", r#"<site-footer></site-footer><script src="/app.js"></script>"#);
    let options = ScanOptions::default().with_sector(Sector::Store);
    let scanned = FakeSite::default().with("/", home).scan_with(ORIGIN, options);
    for id in ["store.shipping", "store.returns", "trust.legal_pages"] {
        assert_eq!(scanned.verdict(id), (NotVerifiable, "needs_script"), "{id}");
    }
}

#[test]
fn rooms_are_known_by_their_headings() {
    let scanned = FakeSite::default()
        .with("/", plain("The Harbour", r#"<nav><a href="/sleep">Sleep</a></nav>"#))
        .with("/sleep", plain("Sleep", "<h2>Double room</h2><h2>Twin room</h2>"))
        .scan_with(ORIGIN, ScanOptions::default().with_sector(Sector::Hotel));
    assert_eq!(scanned.pages("room"), [format!("{ORIGIN}/sleep")]);
}
