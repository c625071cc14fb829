use agentready_catalog::crawl::Crawl;
use agentready_catalog::{
    Audit, AuditComparison, AuditReport, ErrorKind, ProductStatus, SiteReport, read_archive,
};
use agentready_checks::crawl::Address;
use agentready_checks::{
    Evidence, Model, Outcome, PageOptions, PageReport, Response, Role, evaluate, parse_address,
};
use agentready_model::Credit;
use proptest::prelude::*;
use serde_json::json;

use crate::shop::{ORIGIN, Shop, page, path, product, replaced, sitemap, time, with_reason};

fn outcome(site: &SiteReport, check: &str) -> Outcome {
    site.report().scorecard().check(check).unwrap().outcome()
}

fn evidence(shop: &Shop) -> Evidence {
    let builder = Evidence::builder(ORIGIN, time(0)).unwrap();
    shop.0
        .iter()
        .fold(builder, |builder, (path, page)| builder.with_page(path, page.clone()).unwrap())
        .build()
}

#[test]
fn wrong_prices_are_found_wherever_they_are() {
    let mut shop = Shop::new(18);
    [7, 9, 16].into_iter().for_each(|number| shop.misprice(number));
    let site = shop.report();
    assert_eq!(with_reason(&site, "price_differs"), [path(16), path(7), path(9)]);
    assert_eq!(outcome(&site, "store.price_match"), Outcome::PartlyPassed(Credit::ratio(15, 18).unwrap()));
    assert_eq!(
        (site.findings()[0].is_blocker(), site.pages().products(), site.pages().read()),
        (true, 18, 22)
    );
    let blocked = site.products().iter().filter(|product| product.status() == ProductStatus::Blocked);
    assert_eq!(blocked.filter(|product| product.detail().unwrap().contains("17")).count(), 3);
}

#[test]
fn a_shop_that_a_scan_reads_whole_gets_the_scans_results() {
    let window = r#""hasMerchantReturnPolicy":{"merchantReturnDays":14},"brand""#;
    let faults: [&[(&str, &str)]; 5] = [
        &[(r#""price":"12.00""#, r#""price":"17.00""#)],
        &[(r#""brand""#, window)],
        &[("</title>", r#"</title><script type="application/ld+json">{]</script>"#)],
        &[("<button>", r#"<div class="g-recaptcha" data-sitekey="k"></div><button>"#)],
        &[("</title>", r#"</title><meta name="robots" content="noindex">"#), ("InStock", "OutOfStock")],
    ];
    for changes in faults {
        let mut shop = Shop::new(4);
        changes.iter().for_each(|(from, to)| shop.replace(&path(2), from, to));
        shop.put("/sitemap.xml", sitemap((1..=3).map(path)));
        let (evidence, site) = (evidence(&shop), shop.report());
        for scanned in evaluate(&Model::v1(evidence.sector()), &evidence).results() {
            assert_eq!(
                outcome(&site, scanned.id().as_str()),
                scanned.outcome(),
                "{}: {changes:?}",
                scanned.id()
            );
        }
    }
}

#[test]
fn a_page_has_the_checks_that_it_gets_alone() {
    let mut shop = Shop::new(2);
    shop.misprice(2);
    let (audit, url) = (shop.audit(), format!("{ORIGIN}{}", path(2)));
    let report = audit.report().unwrap();
    let audited = audit.pages(&report.sites()[0]).find(|page| page.url() == url).unwrap();
    let alone = PageReport::new(&shop.0[&path(2)], time(0), &PageOptions::default().with_url(&url).unwrap());
    assert_eq!(
        (audited.role(), audited.product(), audited.checks()),
        (Role::Product, alone.product(), alone.checks())
    );
}

#[test]
fn the_builder_samples_the_whole_catalogue_and_says_how_large_it_is() {
    let mut shop = Shop::new(60);
    (6..=60).for_each(|number| shop.misprice(number));
    shop.0.remove("/sitemap.xml");
    let evidence = Evidence::from_json(evidence(&shop).to_json()).unwrap();
    let assessment = evaluate(&Model::v1(evidence.sector()), &evidence);
    let count = assessment.products().unwrap();
    assert_eq!((count.read(), count.total()), (5, Some(60)));
    let price = assessment.results().iter().find(|result| result.id() == "store.price_match").unwrap();
    assert_eq!(price.outcome(), Outcome::Failed);

    // Nothing links this product, and its address says that it is none.
    let lone =
        Evidence::builder(ORIGIN, time(0)).unwrap().with_page("/de/blog/x?n=1", product(1)).unwrap().build();
    assert_eq!(evaluate(&Model::v1(lone.sector()), &lone).products().unwrap().read(), 1);
}

#[test]
fn what_no_single_page_shows_is_found() {
    let mut shop = Shop::new(9);
    shop.replace(&path(2), "M-2", "M-1");
    [3, 4]
        .into_iter()
        .for_each(|n| shop.replace(&path(n), r#""brand""#, r#""gtin13":"4006381333931","brand""#));
    shop.put("/sitemap.xml", sitemap([1, 2, 3, 4, 6, 7, 8, 9, 20, 21, 22, 23].map(path)));
    shop.put(&path(20), Response::new(404, ""));
    shop.put(&path(21), Response::new(301, "").with_header("location", "/"));
    shop.put(&path(22), Response::new(301, "").with_header("location", path(9)));
    shop.replace(
        "/robots.txt",
        "Sitemap",
        "\nUser-agent: OAI-SearchBot\nDisallow: /*-6\nDisallow: /*-23\nSitemap",
    );
    let site = shop.report();
    assert_eq!(with_reason(&site, "duplicate_sku"), [path(1), path(2)]);
    assert_eq!(with_reason(&site, "duplicate_gtin"), [path(3), path(4)]);
    let line = json!(shop.audit().pages(&site).find(|page| page.url().ends_with(&path(3))));
    assert!(line["faults"].as_array().unwrap().contains(&json!("catalog.identifiers")), "{line}");
    assert_eq!(with_reason(&site, "not_in_sitemap"), [path(5)]);
    assert_eq!(with_reason(&site, "dead_sitemap_entry"), [path(20), path(21)]);
    assert_eq!(with_reason(&site, "closed_by_robots"), [path(23), path(6)]);
    assert_eq!(outcome(&site, "access.robots_agents"), Outcome::PartlyPassed(Credit::HALF));
    assert_eq!((site.pages().products(), site.pages().left_out()), (9, 1));

    shop.replace("/robots.txt", "Sitemap", "Sitemap: /not-held.xml\nSitemap");
    assert!(with_reason(&shop.report(), "not_in_sitemap").is_empty());
}

#[test]
fn a_product_counts_once_but_a_shared_canonical_joins_no_others() {
    let mut shop = Shop::new(12);
    for alias in
        ["/products/mug-1?variant=4", "/collections/all/products/mug-1", "/view?n=1", "/fr/products/mug-1"]
    {
        shop.put(alias, product(1));
    }
    shop.put("/blue-mug", replaced(&product(1), "Mug 1", "Mug 1 blue"));
    shop.put("/products/mug-1/reviews", page("Reviews", "", "<p>Nobody has written one.</p>"));
    (10..=12).for_each(|number| shop.replace(&path(number), &path(number), &path(1)));
    let site = shop.report();
    assert_eq!((site.pages().products(), site.products()[0].aliases().count()), (12, 5));
    assert!(with_reason(&site, "duplicate_sku").is_empty());
}

#[test]
fn an_empty_shell_at_a_products_address_is_a_product() {
    let mut shop = Shop::new(3);
    shop.put(
        &path(2),
        Response::new(200, r#"<title>Shop</title><div id="root"></div><script src="/app.js"></script>"#),
    );
    assert_eq!(with_reason(&shop.report(), "empty_shell"), [path(2)]);
}

#[test]
fn each_variant_is_held_against_the_picker_and_its_own_page() {
    let offer = |id: u32, price, stock| {
        json!({"@type": "Offer", "sku": format!("V{id}"), "url": format!("?variant={id}"), "price": price,
            "priceCurrency": "EUR", "availability": stock})
    };
    let with_variants = |name: &str, shown: &str, form: String| {
        let offers = [offer(1, "12.00", "InStock"), offer(2, "15.00", "InStock")];
        let markup = json!({"@type": "Product", "name": name, "offers": offers});
        let main = format!(
            r#"<p class="price">€{shown}</p><form class="cart" {form}><button>Add to cart</button></form>"#
        );
        page(name, &format!(r#"<script type="application/ld+json">{markup}</script>"#), &main)
    };
    let picker = |price: u32, is_in_stock: bool| {
        let first = json!({"sku": "V1", "display_price": 12, "is_in_stock": true});
        let second = json!({"sku": "V2", "display_price": price, "is_in_stock": is_in_stock});
        format!("data-product_variations='{}'", json!([first, second]))
    };
    let mut shop = Shop::new(1);
    shop.put("/sound", with_variants("Jug", "12.00", picker(15, true)));
    shop.put("/dearer", with_variants("Bowl", "12.00", picker(16, true)));
    shop.put("/sold", with_variants("Plate", "12.00", picker(15, false)));
    for (path, name, shown) in [("/served", "Cup", "16.00"), ("/scripted", "Pot", "12.00")] {
        shop.put(path, with_variants(name, "12.00", String::new()));
        shop.put(&format!("{path}?variant=2"), with_variants(name, shown, String::new()));
    }
    let site = shop.report();
    assert_eq!(with_reason(&site, "variant_price_differs"), ["/dearer", "/served"]);
    assert_eq!(with_reason(&site, "variant_availability_differs"), ["/sold"]);
}

#[test]
fn a_late_error_erases_nothing_but_a_late_page_or_404_counts() {
    let later = |response: Response| {
        let mut audit = Shop::new(2).audit();
        audit.add(&format!("{ORIGIN}{}", path(1)), &response, time(60)).unwrap();
        let site = audit.report().unwrap().sites()[0].clone();
        (site.pages().products(), with_reason(&site, "price_differs").len())
    };
    assert_eq!(later(Response::new(503, "")), (2, 0));
    assert_eq!(later(Response::new(200, "<title>Just a moment...</title>")), (2, 0));
    assert_eq!(later(Response::new(302, "").with_header("location", "/queue")), (2, 0));
    assert_eq!(later(replaced(&product(1), "€12", "€19")), (2, 1));
    assert_eq!(later(Response::new(404, "")), (1, 0));
}

#[test]
fn a_baseline_names_what_broke_and_what_was_mended() {
    let (mut before, mut now) = (Shop::new(6), Shop::new(7));
    [1, 2, 3].into_iter().for_each(|number| before.misprice(number));
    now.put(&path(2), Response::new(503, ""));
    now.replace(&path(3), "€12.00", "");
    now.misprice(4);
    let saved = serde_json::to_string(&before.audit().report().unwrap()).unwrap();
    let changes =
        AuditComparison::new(&serde_json::from_str(&saved).unwrap(), &now.audit().report().unwrap()).unwrap();
    let of_prices = |changes: &[agentready_catalog::ProductChange]| -> Vec<String> {
        let changes = changes.iter().filter(|change| change.check() == "store.price_match");
        changes.map(|change| change.url().replace(ORIGIN, "")).collect()
    };
    let site = &changes.sites()[0];
    assert_eq!((of_prices(site.broke()), of_prices(site.mended())), (vec![path(4)], vec![path(1)]));
    assert_eq!((changes.is_regression(), site.added(), site.removed()), (true, 1, 0));
}

#[test]
fn a_fault_is_not_mended_while_the_page_that_showed_it_is_unread() {
    let jug = |shown: &str| {
        let offers = [(1, "12.00"), (2, "15.00")].map(|(id, price)| {
            json!({"@type": "Offer", "sku": format!("V{id}"), "url": format!("?variant={id}"), "price": price,
                "priceCurrency": "EUR"})
        });
        let markup = json!({"@type": "Product", "name": "Jug", "offers": offers});
        let main = format!(r#"<p class="price">€{shown}</p><form><button>Add to cart</button></form>"#);
        page("Jug", &format!(r#"<script type="application/ld+json">{markup}</script>"#), &main)
    };
    let mut before = Shop::new(2);
    before.put("/products/jug", jug("12.00"));
    before.put("/products/jug?variant=2", jug("16.00"));
    before.replace(&path(2), "M-2", "M-1");
    before.replace("/robots.txt", "*\n", "*\nDisallow: /products/jug\n");
    let baseline = before.audit().report().unwrap();
    for (witness, sound, reason) in [
        ("/products/jug?variant=2", jug("15.00"), "variant_price_differs"),
        ("/products/mug-2", product(2), "duplicate_sku"),
        ("/sitemap.xml", sitemap([path(1), path(2), "/products/jug".into()]), "not_in_sitemap"),
        ("/robots.txt", Response::new(404, ""), "closed_by_robots"),
    ] {
        let is_mended = |answer: Option<Response>| {
            let mut now = before.clone();
            now.0.remove(witness);
            now.0.extend(answer.map(|answer| (witness.to_owned(), answer)));
            let changes = AuditComparison::new(&baseline, &now.audit().report().unwrap()).unwrap();
            changes.sites()[0].mended().iter().any(|change| *change.reason() == reason)
        };
        let answers = [None, Some(Response::new(503, "")), Some(sound)];
        assert_eq!(answers.map(is_mended), [false, false, true], "{reason}");
    }
}

#[test]
fn a_product_that_no_longer_opens_broke_and_one_that_was_not_asked_for_is_not_gone() {
    let before = Shop::new(12);
    let baseline = before.audit().report().unwrap();
    let against = |now: &Shop| {
        let changes = AuditComparison::new(&baseline, &now.audit().report().unwrap()).unwrap();
        let site = &changes.sites()[0];
        (changes.is_regression(), site.broke().len(), site.removed(), site.unread())
    };
    let mut failing = before.clone();
    failing.put(&path(9), Response::new(500, ""));
    assert_eq!(against(&failing), (true, 1, 0, 0));

    let read_up_to = |last: usize| {
        let mut now = before.clone();
        now.0.retain(|known, _| (last + 1..=12).all(|number| *known != path(number)));
        now
    };
    assert_eq!([9, 5].map(|last| against(&read_up_to(last))), [(false, 0, 0, 3), (true, 0, 0, 7)]);
    assert_eq!(against(&Shop::new(9)), (false, 0, 3, 0));
}

#[test]
fn a_report_of_version_1_opens_whole() {
    let stored = include_str!("../golden/audit-report-1.json");
    let report: AuditReport = serde_json::from_str(stored).unwrap();
    assert_eq!(
        serde_json::to_value(&report).unwrap(),
        serde_json::from_str::<serde_json::Value>(stored).unwrap()
    );
    assert_eq!(with_reason(&report.sites()[0], "price_differs"), [path(0)]);
    assert!(!AuditComparison::new(&report, &report).unwrap().is_regression());
}

#[test]
fn a_tally_holds_no_cookie_and_refuses_other_documents() {
    let mut shop = Shop::new(1);
    shop.put(&path(1), product(1).with_header("set-cookie", "session=hunter2"));
    let tally = shop.audit().to_json();
    assert!(Audit::is_tally(tally.as_bytes()) && !tally.contains("hunter2"));
    let kind = |json: &str| Audit::from_json(json).unwrap_err().kind();
    assert_eq!(kind(&tally.replacen(":1,", ":2,", 1)), ErrorKind::UnsupportedVersion);
    assert_eq!(kind(&tally[..tally.len() / 2]), ErrorKind::InvalidTally);
    assert_eq!(kind(r#"{"schema_version": 1, "sites": []}"#), ErrorKind::InvalidTally);
}

#[test]
fn a_token_in_an_address_reaches_no_report_or_tally() {
    let mut shop = Shop::new(2);
    let address = format!("{}?preview_token=abcSECRET123456", path(3));
    shop.put(&address, replaced(&product(3), "</h1>", &format!("</h1><a href='{address}'>Again</a>")));
    shop.put("/old", Response::new(302, "").with_header("location", &address));
    let (audit, report) = (shop.audit(), shop.audit().report().unwrap());
    let pages: Vec<_> = audit.pages(&report.sites()[0]).collect();
    assert!(!format!("{} {} {}", audit.to_json(), json!(report), json!(pages)).contains("abcSECRET"));
    assert_eq!(report.sites()[0].pages().products(), 3);
}

#[test]
fn a_tally_of_version_1_opens_whole() {
    let report = Audit::from_json(include_bytes!("../golden/audit-tally-1.json")).unwrap().report().unwrap();
    let [archived, live] = report.sites() else { return assert_eq!(report.sites().len(), 2) };
    assert_eq!((archived.pages().products(), live.pages().products(), report.damaged().len()), (3, 2, 1));
    assert_eq!(with_reason(archived, "price_differs"), [path(0)]);
    assert_eq!((archived.products()[2].sku(), archived.products()[2].price()), (Some("M-2"), Some("12")));
    assert_eq!(outcome(live, "access.status_codes"), Outcome::Passed);
}

#[test]
fn a_journal_of_version_1_goes_on() {
    let journal = include_bytes!("../golden/audit-journal-1.jsonl");
    let (mut crawl, sound) = Crawl::resume("http://127.0.0.1:40097/", &journal[..]).unwrap().unwrap();
    assert_eq!((crawl.pages_done(), sound), (3, journal.len() as u64));
    assert!(crawl.next_lead().unwrap().url().ends_with(&path(1)));
    assert_eq!(crawl.finish("stopped", time(0)).report().unwrap().sites()[0].pages().products(), 2);
}

proptest! {
    #![proptest_config(testkit::seeded(6))]

    #[test]
    fn any_order_and_split_gives_the_same_tally(places in prop::collection::vec((any::<u32>(), 0..3_usize), 40)) {
        let mut shop = Shop::new(12);
        shop.misprice(8);
        let mut answers: Vec<_> = shop.0.into_iter().map(|(path, response)| (path, response, 0)).collect();
        for number in 1..=5 {
            answers.push((path(number), Response::new(503, ""), 9));
            answers.push((path(number + 4), replaced(&product(number + 4), "€12", "€13"), number as u64 % 2));
            answers.push((format!("{}?variant=1", path(number)), product(number), 0));
        }
        let add = |audit: &mut Audit, (path, response, at): &(String, Response, u64)| {
            audit.add(&format!("{ORIGIN}{path}"), response, time(*at)).unwrap();
        };
        let (mut whole, mut parts) = (Audit::new(), vec![Audit::new(); 3]);
        answers.iter().for_each(|answer| add(&mut whole, answer));
        let mut shuffled: Vec<_> = places.iter().zip(&answers).collect();
        shuffled.sort_by_key(|(place, _)| **place);
        shuffled.into_iter().for_each(|((_, part), answer)| add(&mut parts[*part], answer));
        let mut merged = parts[1].clone();
        parts.iter().for_each(|part| merged.merge(Audit::from_json(part.to_json()).unwrap()));
        prop_assert_eq!(merged.to_json(), whole.to_json());
        prop_assert_eq!(merged.report().unwrap(), whole.report().unwrap());
    }
}

#[test]
#[ignore = "needs the public test data"]
fn each_real_shop_lists_every_product_of_its_archive_at_the_databases_price() {
    let key = |url: &str| {
        let url = parse_address(url).unwrap();
        Address(&url).product_id().unwrap_or(url.path().to_owned())
    };
    for shop in ["woocommerce", "opencart", "zencart"] {
        let (mut audit, mut held) = (Audit::new(), Vec::new());
        let archive = std::fs::File::open(testkit::data_path(&format!("shops/{shop}.warc.gz"))).unwrap();
        read_archive(archive, |record| {
            held.push(key(record.as_ref().unwrap().url()));
            audit.add_record(record);
        })
        .unwrap();
        let report = audit.report().unwrap();
        let rows = testkit::read_json_lines(&testkit::data_path(&format!("shops/{shop}.products.jsonl")));
        let rows = rows.iter().map(|row| (key(row["url"].as_str().unwrap()), row["price"].as_str().unwrap()));
        let wrong = rows.filter(|(id, _)| held.contains(id)).filter_map(|(id, price)| {
            let listed = report.sites()[0].products().iter().filter(|product| key(product.url()) == id);
            let prices: Vec<Option<f64>> = listed.map(|product| product.price()?.parse().ok()).collect();
            (prices != [price.parse().ok()]).then(|| format!("{id}: {prices:?} for {price}"))
        });
        assert_eq!(wrong.collect::<Vec<_>>(), [""; 0], "{shop}");
    }
}

#[test]
fn every_room_and_every_service_is_judged() {
    for (folder, kind) in [("rooms", "Hotel"), ("services", "Plumber")] {
        let paths: Vec<_> = (10..30).map(|number| format!("/{folder}/no-{number}")).collect();
        let head =
            format!(r#"<script type="application/ld+json">{{"@type":"{kind}","name":"Heron"}}</script>"#);
        let at = |title: &str, head: &str| {
            let html = format!(
                "<html lang=en><title>{title}</title>{head}<nav><a href=/{folder}>{folder}</a></nav>
                <h1>{title}</h1><p>Everything here is done by people who have done it for many years.</p>"
            );
            Response::new(200, html)
        };
        let hidden = paths.iter().map(|path| (path.clone(), at(path, "<meta name=robots content=noindex>")));
        let mut site = Shop(hidden.collect());
        site.put("/", at("Heron", &head));
        site.put(&format!("/{folder}"), at(folder, ""));
        site.put("/news/opening", at("We are open", "<meta name=robots content=noindex>"));
        assert_eq!(with_reason(&site.report(), "noindex"), paths);
    }
}
