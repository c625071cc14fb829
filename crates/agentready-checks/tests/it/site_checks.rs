//! The checks that rest on probes and files.

use agentready_checks::{Response, ScanOptions};
use agentready_score::Status::{self, Failed, NotVerifiable, PartlyPassed, Passed};
use serde_json::{Value, json};

use crate::fake_site::*;

/// The verdict of `id` on the shop, for each response that `url` may give.
#[track_caller]
fn assert_cases(id: &str, url: &str, cases: impl IntoIterator<Item = (Response, Status, &'static str)>) {
    for (response, status, reason) in cases {
        let body = String::from_utf8_lossy(response.body()).into_owned();
        let scanned = FakeSite::shop().with(url, response).scan();
        assert_eq!(scanned.verdict(id), (status, reason), "{body}");
        assert!(
            !scanned.check(id).evidence().is_empty()
                && scanned.check(id).fix().is_some() == (status != Passed)
        );
    }
}

fn text(body: &str) -> Response {
    Response::new(200, body)
}

fn document(value: &Value) -> Response {
    text(&value.to_string())
}

fn missing() -> Response {
    Response::new(404, "")
}

fn ucp() -> Value {
    json!({"ucp": {"version": "2026-04-08", "payment_handlers": {},
        "services": {"dev.ucp.shopping": [{"version": "2026-04-08", "transport": "rest", "endpoint": "https://shop.example/ucp"}]},
        "capabilities": {"dev.ucp.shopping.checkout": [{"version": "2026-04-08"}]}}})
}

#[test]
fn https_is_judged_from_both_schemes() {
    let id = "access.https";
    assert_eq!(FakeSite::shop().scan().verdict(id), (Passed, "https_only"));
    let cases = [
        (redirect(ORIGIN), Passed, "redirects_to_https"),
        (html("<h1>Tea</h1>"), PartlyPassed, "no_redirect"),
    ];
    assert_cases(id, "http://shop.example/", cases);
    for (root, expected) in [
        ("http://shop.example", (Failed, "no_https")),
        ("http://localhost", (NotVerifiable, "local_address")),
    ] {
        let site = FakeSite::shop_at(root).with(&format!("{root}/robots.txt"), missing());
        assert_eq!(site.scan_with(root, ScanOptions::default()).verdict(id), expected);
    }
}

#[test]
fn a_sitemap_must_list_the_sample_unless_part_of_it_was_left_unread() {
    let list = |names: &[&str]| {
        sitemap("urlset", "url", names.iter().map(|name| format!("https://www.shop.example/{name}/")))
    };
    let cases = [
        (list(&TEAS), Passed, "sitemap_found"),
        (list(&["terms"]), PartlyPassed, "pages_omitted"),
        (list(&["terms"]).with_truncated(true), Passed, "sitemap_found"),
        (sitemap("sitemapindex", "sitemap", [format!("{ORIGIN}/gone.xml")]), Failed, "no_sitemap"),
        (missing(), Failed, "no_sitemap"),
        (Response::new(403, ""), NotVerifiable, "refusal"),
    ];
    assert_cases("access.sitemap", "/sitemap.xml", cases);
}

#[test]
fn a_made_up_path_must_be_missing() {
    let cases = [
        (Response::new(410, ""), Passed, "not_found_status"),
        (redirect("/en/elsewhere"), Passed, "not_found_status"),
        (redirect("/"), PartlyPassed, "redirects_home"),
        (html("<h1>Nothing here</h1>"), Failed, "soft_404"),
        (Response::new(500, ""), NotVerifiable, "error"),
    ];
    assert_cases("access.status_codes", "/agentready-no-such-page-5d1c", cases);
}

#[test]
fn agent_text_is_an_llms_txt_or_markdown() {
    let cases = [
        (text("\u{feff}# Fernwood\r\n\r\n- [Teas](/black-and-green)"), Passed, "llms_txt"),
        (text("# Fernwood\n\n> Tea."), PartlyPassed, "llms_txt_without_links"),
        (text("<!doctype html>\n# Fernwood\n[a](b)"), Failed, "no_agent_text"),
    ];
    assert_cases("access.agent_text", "/llms.txt", cases);
    let site = FakeSite::shop().answering(|request| {
        let markdown = text("# Fernwood").with_header("content-type", "text/markdown");
        request.headers().any(|(_, value)| value.starts_with("text/markdown")).then_some(Ok(markdown))
    });
    assert_eq!(site.scan().verdict("access.agent_text"), (Passed, "markdown"));
    let draft = FakeSite::shop().scan().check("access.agent_text").snippet().unwrap().to_owned();
    assert_cases("access.agent_text", "/llms.txt", [(text(&draft), Passed, "llms_txt")]);
}

#[test]
fn parity_compares_facts_and_not_bytes() {
    for (price, expected) in [("9.50", (Passed, "facts_agree")), ("8.00", (Failed, "facts_differ"))] {
        let site = FakeSite::shop().answering(move |request| {
            let page = product(ORIGIN, request.url().rsplit('/').next()?, price);
            is_from(request, "Chrome").then(|| Ok(html([page.body(), b"<!-- for browsers -->"].concat())))
        });
        assert_eq!(site.scan().verdict("consistency.agent_parity"), expected);
    }
}

#[test]
fn a_ucp_profile_counts_in_both_shapes() {
    let first = json!({"ucp": {"version": "2026-01-11", "capabilities": [{"name": "dev.ucp.shopping.checkout"}],
        "services": {"dev.ucp.shopping": {"rest": {"endpoint": "https://shop.example/ucp"}}}}});
    let cases = [
        (document(&ucp()), Passed, "protocol_declared"),
        (document(&first), Passed, "protocol_declared"),
        (document(&json!({"ucp": {"version": "2026-04-08"}})), PartlyPassed, "incomplete_document"),
        (
            document(&json!({"name": "api", "version": "1", "description": "Not found"})),
            Failed,
            "no_interface",
        ),
    ];
    assert_cases("action.agent_interface", "/.well-known/ucp", cases);
    assert_cases(
        "store.checkout",
        "/.well-known/ucp",
        [ucp(), first].map(|one| (document(&one), Passed, "checkout_protocol")),
    );
}

fn mcp_card() -> Value {
    json!({"$schema": "https://static.modelcontextprotocol.io/schemas/v1/server-card.schema.json",
        "name": "example.shop/tea", "version": "1", "description": "Tea", "remotes": [{"type": "sse", "url": "{base}/sse"}]})
}

#[test]
fn a_document_that_breaks_its_specification_is_incomplete() {
    let changed = |valid: Value, old: &str, new: &str| {
        (text(&valid.to_string().replace(old, new)), PartlyPassed, "incomplete_document")
    };
    let id = "action.agent_interface";
    let profiles = [("https://shop.example/ucp", "TODO"), ("https:", "http:"), ("rest", "soap")];
    assert_cases(id, "/.well-known/ucp", profiles.map(|(old, new)| changed(ucp(), old, new)));
    let cards = [("{base}/sse", "coming soon"), ("\"sse\"", "\"rest\""), ("example.shop/", ""), ("v1", "v0")];
    assert_cases(id, "/.well-known/mcp.json", cards.map(|(old, new)| changed(mcp_card(), old, new)));

    let moved = FakeSite::shop()
        .with("/.well-known/ucp", redirect("/ucp.json"))
        .with("/ucp.json", document(&ucp()))
        .scan();
    assert_eq!(moved.verdict(id), (PartlyPassed, "incomplete_document"));
    assert_ne!(moved.verdict("store.checkout").1, "checkout_protocol");
}

#[test]
fn a_card_is_known_by_its_content_wherever_a_catalog_lists_it() {
    let catalog = json!({"entries": [{"type": "application/mcp-server-card+json", "url": "/agents/card"}]});
    let site = FakeSite::shop()
        .with("/.well-known/ard.json", document(&catalog))
        .with("/agents/card", document(&mcp_card()));
    assert_eq!(site.scan().verdict("action.agent_interface"), (Passed, "protocol_declared"));
}

#[test]
fn a_hotel_can_be_booked_through_its_profile() {
    let profile = text(&ucp().to_string().replace("shopping.checkout", "lodging.booking"));
    let options = ScanOptions::default().with_sector(agentready_checks::Sector::Hotel);
    let scanned = FakeSite::shop().with("/.well-known/ucp", profile).scan_with(ORIGIN, options);
    assert_eq!(scanned.verdict("hotel.booking"), (Passed, "booking_protocol"));
}

#[test]
fn a_403_means_no_file_only_where_a_made_up_path_gets_one_too() {
    let forbidden = || Response::new(403, "<Error><Code>AccessDenied</Code></Error>");
    let site = || FakeSite::shop().with("/.well-known/ucp", forbidden());
    assert_eq!(site().scan().verdict("action.agent_interface").0, NotVerifiable);
    let bucket = site().with("/agentready-no-such-page-5d1c", forbidden());
    assert_eq!(bucket.scan().verdict("action.agent_interface"), (Failed, "no_interface"));
}

#[test]
#[ignore = "needs the shared data"]
fn the_specifications_own_examples_get_their_verdicts() {
    let passes = |file: &std::path::Path, path: &str| {
        let site = FakeSite::shop().with(path, Response::new(200, std::fs::read(file).unwrap()));
        site.scan().verdict("action.agent_interface").0 == Passed
    };
    let entries =
        |folder: &str| testkit::data_path(folder).read_dir().unwrap().map(|entry| entry.unwrap().path());
    for release in entries("protocols/ucp").filter(|path| path.is_dir()) {
        assert!(passes(&release.join("example-business-profile.json"), "/.well-known/ucp"), "{release:?}");
    }
    for example in entries("protocols/acp").filter(|path| path.to_string_lossy().contains("discovery")) {
        assert!(passes(&example, "/.well-known/acp.json"), "{example:?}");
    }
    for (folder, is_valid) in [("valid", true), ("invalid", false)] {
        for card in entries(&format!("protocols/mcp-server-card/{folder}")) {
            assert_eq!(passes(&card, "/.well-known/mcp.json"), is_valid, "{card:?}");
        }
    }
}

#[test]
fn other_protocols_catalogs_and_tools_count() {
    let id = "action.agent_interface";
    let acp = json!({"protocol": {"name": "acp", "version": "2026-04-17", "supported_versions": ["2026-04-17"]}, "api_base_url": "https://shop.example/acp",
        "transports": ["rest"], "capabilities": {"services": ["checkout"]}});
    let mcp = mcp_card();
    let a2a = json!({"name": "tea", "description": "Tea", "version": "1", "url": "https://shop.example/a2a",
        "capabilities": {}, "defaultInputModes": [], "defaultOutputModes": [], "skills": [{"id": "buy", "name": "Buy", "description": "Buys tea", "tags": []}]});
    let catalog = |key: &str, value: &Value| json!({"entries": [{"type": "application/mcp-server-card+json", key: value}]});
    for (name, valid) in [
        ("acp.json", &acp),
        ("mcp.json", &mcp),
        ("agent-card.json", &a2a),
        ("ai-catalog.json", &catalog("data", &mcp)),
    ] {
        assert_cases(id, &format!("/.well-known/{name}"), [(document(valid), Passed, "protocol_declared")]);
    }
    let site = FakeSite::shop()
        .with_text("/robots.txt", "Agentmap: /ai.json")
        .with("/ai.json", document(&catalog("url", &json!("/mcp/server-card"))));
    assert_eq!(site.scan().verdict(id), (PartlyPassed, "catalog_only"));
    assert_eq!(
        site.with("/mcp/server-card", document(&mcp)).scan().verdict(id),
        (Passed, "protocol_declared")
    );

    let tools = [
        (r#"<form toolname="ask" tooldescription="Ask us"></form>"#, Passed, "webmcp_form"),
        ("<script>document.modelContext.registerTool({})</script>", PartlyPassed, "script_hint"),
        (r#"<form mcp-tool="ask"></form>"#, Failed, "no_interface"),
    ];
    assert_cases(
        id,
        "/contact",
        tools.map(|(main, status, reason)| (framed(ORIGIN, "Contact", main), status, reason)),
    );
}

#[test]
fn the_cart_shows_whether_an_account_is_needed() {
    let cart = |main: &str| framed(ORIGIN, "Cart", main);
    let cases = [
        (cart("<button>Check out as a guest</button>"), Passed, "guest_checkout"),
        (cart("<p>Guest checkout is not available.</p>"), PartlyPassed, "login_required"),
        (cart("<p>Hello, guest</p>"), NotVerifiable, "needs_filled_cart"),
        (redirect("/"), NotVerifiable, "needs_filled_cart"),
        (missing(), Failed, "broken_cart_link"),
    ];
    assert_cases("store.checkout", "/cart", cases);
    let site = FakeSite::shop()
        .with("/cart", cart(r#"<a href="/checkout">Checkout</a>"#))
        .with("/checkout", redirect("/login"))
        .with(
            "/login",
            framed(ORIGIN, "Log in", r#"<form><input name="email"><input type="password"></form>"#),
        );
    assert_eq!(site.scan().verdict("store.checkout"), (PartlyPassed, "login_required"));
}

#[test]
fn a_search_that_posts_is_no_way_to_find_products() {
    let mut site = FakeSite::shop();
    for page in site.pages.values_mut() {
        *page = html(
            String::from_utf8_lossy(page.body()).replace("<form action", r#"<form method="post" action"#),
        );
    }
    assert_eq!(site.scan().verdict("store.find_products"), (PartlyPassed, "no_search"));
}

#[test]
fn a_directive_counts_for_its_addressee_and_from_its_date() {
    for (directive, status) in [
        ("index, noarchive", PartlyPassed),
        ("googlebot: noarchive", Passed),
        ("unavailable_after: 2021-03-01T10:00:00Z", Failed),
        ("unavailable_after: Friday, 25-Jun-10 15:00:00 PST", Failed),
        ("googlebot: unavailable_after: 25 Jun 2010 15:00:00 PST", Failed),
        ("otherbot: unavailable_after: 2021-03-01", Passed),
        ("unavailable_after: 25 Jun 2098 15:00:00 PST", Passed),
    ] {
        let response = product(ORIGIN, "Assam", "9.50").with_header("x-robots-tag", directive);
        let report = agentready_checks::PageReport::new(&response, now(), &Default::default());
        assert_eq!(
            report.check("access.indexable").unwrap().result().outcome().status(),
            status,
            "{directive}"
        );
    }
}

#[test]
fn a_notice_inside_the_theme_is_a_placeholder_and_a_badge_is_none() {
    let menu = "<a href=/a>More</a>".repeat(20);
    let access =
        |main: &str| html(format!("<title>Loom</title><main>{main}</main><footer>{menu}</footer>")).access();
    assert_eq!(
        access("<h1>Good things</h1><p>Our store is in the works and will be launching soon!</p>"),
        "placeholder"
    );
    assert_eq!(access("<h1>Coming soon</h1><p>New teas for the spring.</p>"), "content");
    assert_eq!(access("<h1>Mug</h1><p class=price>$9.00</p><p>This mug will be back soon.</p>"), "content");
}

#[test]
fn categories_that_scripts_draw_cost_the_check_for_served_text() {
    let frame = framed(ORIGIN, "Teas", "<div id=grid></div><script src=/app.js></script>");
    let home = framed(ORIGIN, "Welcome", "<a href=/collections/teas>Teas</a>");
    let options = agentready_checks::ScanOptions::default().with_sector(agentready_score::Sector::Store);
    let scanned =
        FakeSite::default().with("/", home).with("/collections/teas", frame).scan_with(ORIGIN, options);
    assert_eq!(scanned.verdict("access.no_js_content"), (PartlyPassed, "empty_shell"));
}

#[test]
fn an_invitation_to_log_in_is_no_demand() {
    let cart =
        framed(ORIGIN, "Your cart is empty", "<p><a href=/account>Log in</a> to check out faster.</p>");
    assert_eq!(FakeSite::shop().with("/cart", cart).scan().verdict("store.checkout").1, "needs_filled_cart");
}

#[test]
fn a_search_form_is_known_by_its_address_or_its_name() {
    let reason = |form: &str| {
        let mut site = FakeSite::shop();
        for response in site.pages.values_mut() {
            let body = String::from_utf8_lossy(response.body());
            *response = html(body.replace(
                r#"<form action="https://shop.example/search"><input name="q" aria-label="Search">"#,
                form,
            ));
        }
        site.scan().check("store.find_products").reason().to_string()
    };
    assert_eq!(reason("<form action=/recherche_resultats.cfm><input name=mot>"), "links_and_search");
    assert_eq!(reason("<form id=searchbox action=/cse><input name=key>"), "links_and_search");
    assert_eq!(reason("<form action=/stores><input name=zip>"), "no_search");
}

#[test]
fn the_tool_snippet_uses_the_sites_own_search() {
    let snippet = |home: &str| {
        let scanned = FakeSite::default().with("/", html(format!("<h1>Loom</h1>{home}"))).scan();
        scanned.check("action.agent_interface").snippet().map(str::to_owned)
    };
    let action = r#"{"@type":"SearchAction","target":"/find?kind=goods&s={words}"}"#;
    let own = snippet(&format!("<script type=application/ld+json>{action}</script>")).unwrap();
    assert!(
        [r#"action="/find""#, r#"name="kind" value="goods""#, r#"name="s""#]
            .iter()
            .all(|part| own.contains(part))
    );
    assert_eq!((snippet(&own), snippet(&snippet("").unwrap())), (None, snippet("")));
}
