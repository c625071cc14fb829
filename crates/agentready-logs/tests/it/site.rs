//! The log joined with a robots.txt and with products.

use agentready_logs::{AddressList, LogOptions, ProductTraffic, Products, Ranges, Report, RobotsRules};

use crate::{CHROME, line, note_codes, read_in_pieces, report_with};

fn rules() -> RobotsRules {
    RobotsRules::new("one file", |bot, target| {
        bot == "CCBot" || !(target.starts_with(b"/cart") || target.ends_with(b"?sort"))
    })
}

fn violations(report: &Report) -> Vec<(&str, u64, u64, bool)> {
    let rows = report.robots_violations().unwrap().iter();
    rows.map(|row| (row.bot(), row.verified(), row.claimed(), row.ignores_robots())).collect()
}

fn saved(log: &str, options: LogOptions) -> String {
    read_in_pieces(log.as_bytes(), 999, &options).unwrap().to_json()
}

#[test]
fn robots_are_applied_to_logs_and_to_tallies_that_hold_enough() {
    let log = [
        ("/cart", "GPTBot"),
        ("/cart.js", "GPTBot"),
        ("/tea?sort", "GPTBot"),
        ("/tea", "GPTBot"),
        ("/cart", "CCBot"),
        ("/cart", CHROME),
    ]
    .map(|(path, agent)| line(path, 200, "-", agent))
    .concat()
        + &line("/cart", 403, "-", "GPTBot").replace("192.0.2.1", "203.0.113.1")
        + &line("/cart", 200, "-", "ChatGPT-User");
    let plain = LogOptions::default()
        .with_ranges(Ranges::new().with_list("gptbot", AddressList::parse("192.0.2.1").unwrap()));
    let options = plain.clone().with_robots(rules());
    let exact = [("GPTBot", 3, 1, false), ("ChatGPT-User", 0, 1, true)];

    let report = report_with(&log, &options);
    assert_eq!(violations(&report), exact);
    let top = &report.robots_violations().unwrap()[0].paths()[0];
    assert_eq!((top.path(), top.requests(), top.verified()), ("/cart", 2, 1));
    assert_eq!(violations(&report_with(saved(&log, options.clone()), &options)), exact);

    let later = report_with(saved(&log, plain.clone().with_bot_paths()), &options);
    assert_eq!(violations(&later)[0], ("GPTBot", 2, 1, false));
    assert!(note_codes(&later).contains(&"robots_query_not_in_tally"));

    for tally in [&saved(&log, plain), include_str!("../golden/tally-v1.json")] {
        let report = report_with(tally, &options);
        assert!(report.robots_violations().is_none() && note_codes(&report).contains(&"robots_not_in_tally"));
    }
}

#[test]
fn a_robots_txt_judges_only_its_own_host() {
    let log = ["www.shop.test", "blog.test"]
        .map(|host| format!("{host} {}", line("/cart", 200, "-", "GPTBot")))
        .concat();
    let own = report_with(
        &log,
        &LogOptions::default().with_robots(rules().with_host("https://shop.test/robots.txt")),
    );
    assert_eq!(violations(&own), [("GPTBot", 0, 1, false)]);
    assert!(
        note_codes(&report_with(&log, &LogOptions::default().with_robots(rules())))
            .contains(&"robots_several_hosts")
    );
}

fn with_products(paths: &[&str]) -> LogOptions {
    let mut products = Products::new();
    for path in paths {
        products.add(
            &format!("https://shop.test{path}"),
            None,
            path.contains("bad").then_some("store.offer"),
        );
    }
    LogOptions::default().with_products(products)
}

fn paths(rows: &[ProductTraffic]) -> Vec<&str> {
    rows.iter().map(|row| row.url().trim_start_matches("https://shop.test")).collect()
}

#[test]
fn products_are_read_refused_visited_or_left_alone() {
    let options = with_products(&[
        "/bad-rare",
        "/bad-often/",
        "/bad-never",
        "/caf%C3%A9",
        "/products/mug",
        "/refused",
        "/trained",
    ]);
    let log = [
        line("/bad-often?utm_source=x", 200, "-", "OAI-SearchBot"),
        line("/bad-often/", 304, "-", "Claude-User"),
        line("/bad-rare", 200, "-", "PerplexityBot"),
        line("/caf%c3%a9", 200, "-", "ChatGPT-User"),
        format!("www.shop.test {}", line("/collections/all/products/mug", 200, "-", "ChatGPT-User")),
        format!("other.test {}", line("/bad-never", 200, "-", "ChatGPT-User")),
        line("/refused", 403, "-", "ChatGPT-User"),
        line("/trained", 200, "-", "GPTBot"),
        line("/trained", 200, "https://claude.ai/", CHROME),
    ]
    .concat();
    for input in [&log, &saved(&log, LogOptions::default())] {
        let report = report_with(input, &options);
        let products = report.products().unwrap();
        assert_eq!((products.total(), products.read_by_ai()), (7, Some(4)));
        assert_eq!(
            products.unread(),
            ["/bad-never", "/refused", "/trained"].map(|path| format!("https://shop.test{path}"))
        );
        assert_eq!(
            (paths(products.refused()), paths(products.visited())),
            (vec!["/refused"], vec!["/trained"])
        );
        assert_eq!(paths(products.mend_first()), ["/bad-often/", "/bad-rare", "/bad-never"]);
        assert!(report.to_csv().contains("products.unread,,,,item,https://shop.test/refused\n"));
    }
}

#[test]
fn products_that_a_query_names_are_told_apart_in_a_log_and_undetermined_in_a_tally() {
    let options = with_products(&["/index.php?route=product&id=1", "/index.php?route=product&id=2"]);
    let log = line("/index.php?id=2&utm_source=x&route=product", 200, "-", "ChatGPT-User");
    assert_eq!(
        paths(report_with(&log, &options).products().unwrap().read()),
        ["/index.php?route=product&id=2"]
    );
    let later = report_with(saved(&log, LogOptions::default()), &options);
    assert_eq!(
        (later.products().unwrap().read_by_ai(), note_codes(&later)),
        (None, vec!["products_undetermined"])
    );
}

#[test]
fn a_version_1_tally_shows_only_which_products_were_never_asked_for() {
    let report = report_with(include_str!("../golden/tally-v1.json"), &with_products(&["/cups", "/pots"]));
    let products = report.products().unwrap();
    assert_eq!((products.read_by_ai(), products.undetermined(), products.unread().len()), (None, 1, 1));
}

#[test]
fn a_read_under_another_address_of_a_product_counts_once() {
    let mut products = Products::new();
    let page = r#"{"url": "https://shop.test/mug", "product": {},
        "aliases": ["https://shop.test/mug?variant=2", "https://shop.test/cups/mug", "https://shop.test/?p=7"]}"#;
    products.add_audit_line(page).unwrap();
    let log = ["/mug?variant=2", "/cups/mug", "/?p=7", "/"].map(|path| line(path, 200, "-", "ChatGPT-User"));
    let report = report_with(log.concat(), &LogOptions::default().with_products(products));
    assert_eq!(report.products().unwrap().read()[0].reads(), Some(3));
}

#[test]
fn a_product_that_failed_the_audit_counts_and_another_hosts_log_measures_none() {
    let mut products = Products::new();
    for (name, status) in [("mug", 500), ("gone", 404)] {
        let page = format!(r#"{{"url": "https://shop.test/{name}", "role": "product", "status": {status}}}"#);
        products.add_audit_line(&page).unwrap();
    }
    let options = LogOptions::default().with_products(products);
    let coverage = |host: &str| {
        let report = report_with(format!("{host} {}", line("/mug", 200, "-", "ChatGPT-User")), &options);
        report.products().map(|products| (products.total(), products.read_by_ai(), products.unread().len()))
    };
    assert_eq!(["shop.test", "blog.test"].map(coverage), [Some((1, Some(1), 0)), Some((1, None, 0))]);
}
