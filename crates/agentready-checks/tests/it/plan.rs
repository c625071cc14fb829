//! Which pages a scan finds, and which requests it never makes.

use agentready_checks::{ErrorKind, Response, Scan, ScanOptions};
use agentready_score::{Sector, Status};

use crate::fake_site::*;

fn assert_whole_shop(scanned: &Scanned, root: &str) {
    let urls = scanned.urls();
    assert_eq!(scanned.evidence.sector(), Sector::Store, "{urls:#?}");
    assert_eq!(scanned.pages("home"), [format!("{root}/")], "{urls:#?}");
    assert_eq!(scanned.pages("product").len(), 5, "{urls:#?}");
    for role in ["shipping", "contact", "privacy", "terms", "cart"] {
        assert_eq!(scanned.pages(role), [format!("{root}/{role}")], "{urls:#?}");
    }
    assert!(urls.len() <= 40 && scanned.blockers().is_empty(), "{urls:#?}");
    assert!(!scanned.asked_for("add-to-cart") && !scanned.asked_for("logout") && !scanned.asked_for("/add"));
}

#[test]
fn products_are_found_through_a_category_when_there_is_no_sitemap() {
    let scanned = FakeSite::shop().scan();
    assert_whole_shop(&scanned, ORIGIN);
    assert_eq!(scanned.urls()[0], "https://shop.example/robots.txt");
    assert_eq!(scanned.verdict("store.find_products"), (Status::Passed, "links_and_search"));
}

#[test]
fn redirects_to_www_and_a_locale_are_followed_under_that_hosts_rules() {
    let root = "https://www.shop.example/en-gb";
    let site = FakeSite::shop_at(root)
        .with("/", redirect("https://www.shop.example/"))
        .with("https://www.shop.example/", redirect("/en-gb/"))
        .with_text("https://www.shop.example/robots.txt", "User-agent: *\nDisallow: /*/oolong");
    let scanned = site.scan_with("shop.example", ScanOptions::default());
    assert_whole_shop(&scanned, root);
    assert!(!scanned.asked_for("oolong"));
}

#[test]
fn a_meta_refresh_leads_to_the_home_page() {
    let root = "https://shop.example/en";
    let site =
        FakeSite::shop_at(root).with("/", html(r#"<meta http-equiv="refresh" content="0; URL='/en/'">"#));
    assert_whole_shop(&site.scan(), root);
}

#[test]
fn a_deep_page_leads_up_to_the_home_page_and_stays_in_the_sample() {
    let scanned = FakeSite::shop().scan_with("https://shop.example/yunnan", ScanOptions::default());
    assert_whole_shop(&scanned, ORIGIN);
    assert_eq!(scanned.pages("product")[0], "https://shop.example/yunnan");
    assert_whole_shop(
        &FakeSite::shop().scan_with("shop.example/black-and-green", ScanOptions::default()),
        ORIGIN,
    );
}

#[test]
fn a_shop_under_a_folder_is_its_own_site() {
    let root = "https://shop.example/teashop";
    let site = FakeSite::shop_at(root)
        .with("/", html("<h1>The museum</h1>"))
        .with("/teashop", redirect("/teashop/"));
    for start in ["/teashop", "/teashop/", "/teashop/assam"] {
        assert_whole_shop(&site.scan_with(&format!("{ORIGIN}{start}"), ScanOptions::default()), root);
    }
}

#[test]
fn the_product_sitemap_is_read_first_and_stale_entries_are_replaced() {
    let files = (1..20).map(|n| format!("{ORIGIN}/blog-{n}.xml")).chain([format!("{ORIGIN}/products.xml")]);
    let listed = TEAS.iter().chain(&["gone", "lost"]).map(|tea| format!("{ORIGIN}/{tea}"));
    let site = FakeSite::shop()
        .with_text("/robots.txt", "Sitemap: /index.xml")
        .with("/index.xml", sitemap("sitemapindex", "sitemap", files))
        .with("/products.xml", sitemap("urlset", "url", listed));
    let scanned = site.scan();
    assert_whole_shop(&scanned, ORIGIN);
    assert_eq!(scanned.verdict("access.sitemap"), (Status::Passed, "sitemap_found"));
    assert_eq!(scanned.verdict("store.find_products"), (Status::Passed, "links_and_search"));
}

#[test]
fn a_catch_all_answer_is_neither_a_file_nor_a_policy() {
    let mut site = FakeSite::shop();
    site.pages.remove("https://shop.example/terms");
    let known = site.pages.clone();
    let scanned = site
        .answering(move |request| {
            let page = framed(ORIGIN, "Oops", &format!("<p>We looked everywhere for {}.</p>", request.url()));
            (!known.contains_key(request.url())).then_some(Ok(page))
        })
        .scan();
    assert!(scanned.pages("terms").is_empty() && scanned.pages("product").len() == 5);
    assert_eq!(scanned.verdict("access.robots_agents"), (Status::Passed, "no_robots_txt"));
    for id in ["access.status_codes", "access.sitemap", "access.agent_text", "action.agent_interface"] {
        assert_eq!(scanned.check(id).status(), Status::Failed, "{id}");
    }
}

#[test]
fn endless_redirects_and_links_stay_within_forty_requests() {
    let links = |request: &agentready_checks::Request| {
        let tile = |n| format!(r#"<li><a href="/products/{}-{n}">Tea</a> £1.00"#, request.url().len());
        framed(ORIGIN, "Tea", &(0..50).map(tile).collect::<String>())
    };
    let site = FakeSite::default().answering(move |request| match request.url() {
        "https://shop.example/robots.txt" => None,
        "https://shop.example/" => Some(Ok(links(request))),
        url => Some(Ok(redirect(&format!("{url}x")))),
    });
    let scanned = site.scan();
    assert_eq!(scanned.requests.len(), 40);
    assert!(scanned.blockers().is_empty());
}

#[test]
fn a_redirect_to_an_action_or_a_closed_path_is_not_followed() {
    let site = FakeSite::shop()
        .with_text("/robots.txt", "User-agent: agentready\nDisallow: /private\nCrawl-delay: 1.5")
        .with("/cart", redirect("/cart/add?id=7"))
        .with("/terms", redirect("/private/terms"));
    let scanned = site.scan();
    assert!(!scanned.asked_for("/cart/add") && !scanned.asked_for("/private"));
    assert_eq!(scanned.closed_for("robots_txt"), ["https://shop.example/private/terms"]);
    assert_eq!(scanned.requests[1].crawl_delay().map(|delay| delay.as_millis()), Some(1500));
    assert!(site.scan_with(ORIGIN, ScanOptions::default().with_ignore_robots(true)).asked_for("/private"));
}

#[test]
fn nothing_leads_from_a_local_origin_to_another() {
    let (root, other) = ("http://127.0.0.1:8000", "http://127.0.0.1:9000");
    let site = FakeSite::shop_at(root)
        .with_text(
            &format!("{root}/robots.txt"),
            &format!("Sitemap: {other}/map.xml\nAgentmap: {other}/ai.json"),
        )
        .with(&format!("{root}/terms"), redirect(other))
        .with(&format!("{root}/privacy"), redirect("file:///etc/hosts"));
    let scanned = site.scan_with(root, ScanOptions::default());
    assert!(scanned.urls().iter().all(|url| url.starts_with(root)));
    assert_eq!(scanned.closed_for("private_address").len(), 2);
}

#[test]
fn named_pages_join_the_sample_and_must_be_on_the_site() {
    let site = FakeSite::shop().with("/unlinked", product(ORIGIN, "Matcha", "30.00"));
    let scanned = site.scan_with(ORIGIN, ScanOptions::default().with_page("/unlinked"));
    assert_eq!(scanned.pages("product")[0], "https://shop.example/unlinked");
    let refused = Scan::new(ORIGIN, now(), ScanOptions::default().with_page("https://other.example/mug"));
    assert_eq!(refused.unwrap_err().kind(), ErrorKind::InvalidUrl);
}

#[test]
fn rooms_and_services_are_found_below_their_lists() {
    for (sector, folder, role) in [(Sector::Hotel, "rooms", "room"), (Sector::Service, "services", "service")]
    {
        let page = |title: &str, link: &str| html(format!("<title>{title}</title><h1>{title}</h1>{link}"));
        let site = FakeSite::default()
            .with(
                "/",
                page(
                    "Home",
                    &format!(r#"<nav><a href="/{folder}/">Our {folder}</a><a href="/news/1">News</a></nav>"#),
                ),
            )
            .with(
                &format!("/{folder}/"),
                page("All", r#"<a href="first">First</a> <a href="second">Second</a>"#),
            )
            .with(&format!("/{folder}/first"), page("First", ""))
            .with(&format!("/{folder}/second"), page("Second", ""));
        let scanned = site.scan_with(ORIGIN, ScanOptions::default().with_sector(sector));
        assert_eq!(scanned.pages(role).len(), 3, "{:#?}", scanned.urls());
    }
}

#[test]
fn shells_in_a_product_sitemap_are_judged_as_product_pages() {
    let shell = || html(r#"<title>Fernwood</title><div id="root"></div><script src="/app.js"></script>"#);
    let site = TEAS.iter().fold(FakeSite::shop(), |site, tea| site.with(&format!("/{tea}"), shell()));
    let scanned = site.scan();
    assert_eq!(scanned.blockers(), ["access.no_js_content"], "{:#?}", scanned.urls());
}

#[test]
fn an_answer_is_taken_once() {
    let mut scan = Scan::new(ORIGIN, now(), ScanOptions::default()).unwrap();
    let id = scan.next_request().unwrap().id();
    assert!(scan.next_request().is_none() && !scan.is_done());
    scan.respond(id, Response::new(404, "")).unwrap();
    assert_eq!(scan.respond(id, Response::new(404, "")).unwrap_err().kind(), ErrorKind::UnknownRequest);
}

#[test]
fn a_scan_takes_no_answer_meant_for_another_site() {
    let [mut ours, mut theirs] =
        [ORIGIN, "https://other.example"].map(|url| Scan::new(url, now(), ScanOptions::default()).unwrap());
    let id = theirs.next_request().unwrap().id();
    assert_eq!(ours.respond(id, Response::new(404, "")).unwrap_err().kind(), ErrorKind::UnknownRequest);
}

#[test]
fn a_shell_with_a_menu_is_not_said_to_lack_what_its_script_may_add() {
    let shell = html(
        r#"<title>Fernwood</title><div id="app"><header><a href="/">Home</a><a href="/login">Log in</a>
        <a href="/#top">Top</a></header><main></main></div><script src="/app.js"></script>"#,
    );
    let scanned = FakeSite::default().with("/", shell).scan();
    assert_eq!(scanned.blockers(), ["access.no_js_content"]);
    assert_eq!(scanned.verdict("trust.contact").1, "needs_script");
}
