//! Each destination's rules.

use agentready_catalog::feed::{Destination, FeedCheck, FeedOptions, Severity};

use super::{item, items, now, rss, summaries, validated};

fn found(changes: &[(&str, &str)]) -> String {
    summaries(&validated(rss(&[item("a", changes)]))).join(", ").replace(" a ", " ")
}

#[test]
fn googles_rules_name_the_field() {
    let sale = |dates| [("sale_price", "9.00 EUR"), ("sale_price_effective_date", dates)];
    let cases: &[(&[(&str, &str)], &str)] = &[
        (&[("image_link", " ")], "missing_field image_link"),
        (&[("link", "/mug")], "invalid_value link"),
        (&[("price", "120 AED")], ""),
        (&[("price", "EUR 1.299,00")], ""),
        (&[("price", "12.50"), ("currency", "EUR")], ""),
        (&[("price", "12.50")], "invalid_value price"),
        (&[("price", "12.50 XYZ")], "invalid_value price"),
        (&[("price", "1.299 EUR")], "invalid_value price"),
        (&[("price", "-5.00 EUR")], "invalid_value price"),
        (&[("price", "0.00 EUR")], "invalid_value price"),
        (&[("sale_price", "12.50 EUR")], "invalid_value sale_price"),
        (&[("sale_price", "9.00 USD")], "invalid_value sale_price"),
        (&sale("2016-02-24T13:00-0800/2016-02-29T15:30-0800"), ""),
        (&sale("2027-01-01 00:00:00 / 2027-02-01T00:00:00+01:00"), ""),
        (&sale("2027-02-01/2027-01-01"), "invalid_value sale_price_effective_date"),
        (&sale("01/02/2027"), "invalid_value sale_price_effective_date"),
        (&[("availability", "available")], "invalid_value availability"),
        (&[("availability", "Pre-Order"), ("availability_date", "2027-03-01")], ""),
        (&[("availability", "backorder")], "missing_field availability_date"),
        (&[("gtin", "978-0-306-40615-7"), ("gtin", "036000291452")], ""),
        (&[("gtin", "4006381333932")], "invalid_value gtin"),
        (&[("gtin", "36000291452")], "invalid_value gtin"),
        (&[("gtin", "4.00638E+12")], "invalid_value gtin"),
        (&[("gtin", "2000000000008")], "invalid_value gtin"),
        (&[("mpn", "")], "missing_field gtin"),
        (&[("mpn", ""), ("brand", ""), ("identifier_exists", "No")], ""),
    ];
    for (changes, expected) in cases {
        assert_eq!(found(changes), *expected, "{changes:?}");
    }
}

#[test]
fn a_finding_has_its_item_line_value_and_mend() {
    let feed =
        rss(&[item("a", &[]), item("b", &[("gtin", "36000291452")]).replace("<g:gtin>", "\n\n<g:gtin>")]);
    let report = validated(feed);
    let finding = &report.findings()[0];
    assert_eq!(
        (finding.item(), finding.line(), finding.feed_value()),
        (Some("b"), Some(5), Some("36000291452"))
    );
    assert_eq!((finding.severity(), finding.url()), (Severity::Error, Some("https://shop.example/b")));
    assert!(finding.message().contains("leading zeros") && finding.fix().contains("as text"));
}

#[test]
fn a_sale_runs_from_the_start_of_its_first_day_to_the_end_of_its_last() {
    let price = |dates| {
        let feed = rss(&[item("a", &[("sale_price", "9.00 EUR"), ("sale_price_effective_date", dates)])]);
        items(feed)[0].price_at(now()).unwrap().amount().to_string()
    };
    let periods = ["", "2027-01-01/2027-01-15", "2027-01-15T08:30+0100/2027-02-01", "2027-01-01/2027-01-14"];
    assert_eq!(periods.map(price), ["9.00", "9.00", "9.00", "12.50"]);
}

#[test]
fn ids_are_unique_and_variants_differ() {
    let variant = |id, traits: &[(&str, &str)]| item(id, &[&[("item_group_id", "mug")], traits].concat());
    let (small, large) = ([("size", "S")], [("size", "L")]);
    let feed = [
        variant("a", &small),
        variant("b", &large),
        variant("c", &large),
        variant("d", &[("color", "red")]),
        item("a", &[]),
    ];
    let report = validated(rss(&feed));
    let expected = [
        "duplicate_id a id",
        "invalid_variant_group c item_group_id",
        "invalid_variant_group d item_group_id",
    ];
    assert_eq!(summaries(&report), expected);
    assert_eq!(
        (report.findings()[0].line(), report.findings()[0].message()),
        (Some(6), "The item on line 2 has the same id.")
    );
}

#[test]
fn openai_and_acp_have_rules_of_their_own() {
    let openai = "item_id,title,description,url,image_url,price,sale_price,availability,brand\n\
        a,Mug,A mug,https://shop.example/a,,9 EUR,9 EUR,unknown,Fernwood\n";
    assert_eq!(summaries(&validated(openai)), ["missing_field a image_url", "missing_field a seller_name"]);

    let google = "id,title,description,link,image_link,price,availability,mpn\n\
        a,Mug,A mug,https://shop.example/a,https://shop.example/a.jpg,9 EUR,in_stock,M-1\n";
    let mut check = FeedCheck::new(FeedOptions::default().with_destination(Destination::Openai));
    check.read("feed", google.as_bytes()).unwrap();
    let severities =
        [check.finish(now()).unwrap(), validated(google)].map(|report| report.findings()[0].severity());
    assert_eq!(severities, [Severity::Error, Severity::Warning], "a brand is required by OpenAI only");

    let acp = r#"{"products": [{"id": "p", "variants": [{"id": "a", "title": "Mug"}, {"id": "b"},
        {"id": "c", "title": "Cup", "price": {"amount": 12.5, "currency": "EUR"}}]}, {"id": "q", "variants": []}]}"#;
    assert_eq!(
        summaries(&validated(acp)),
        ["missing_field b title", "missing_field q variants", "invalid_value c price"]
    );
}

#[test]
fn a_common_fault_is_counted_in_full_and_hides_no_rare_one() {
    let mut feed: Vec<_> = (0..150).map(|number| item(&number.to_string(), &[("brand", "")])).collect();
    feed.push(item("0", &[]));
    let mut check = FeedCheck::new(FeedOptions::default().without_pages().with_max_listed(10));
    check.read("feed", rss(&feed).as_bytes()).unwrap();
    let report = check.finish(now()).unwrap();
    assert_eq!((report.total_findings(), report.findings().len()), (151, 101));
    assert_eq!(summaries(&report)[0], "duplicate_id 0 id");
}
