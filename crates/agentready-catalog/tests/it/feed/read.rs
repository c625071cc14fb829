//! Every format as merchants save it, and broken in every way that must not hide the next item.

use std::io::{self, Read};

use agentready_catalog::ErrorKind;
use agentready_catalog::feed::{FeedCheck, FeedOptions, FeedReader, Format};
use agentready_checks::Availability;
use flate2::Compression;
use flate2::read::GzEncoder;
use proptest::prelude::*;

use super::{item, items, now, rss, summaries, validated};

const HEADER: &str = "id,title,description,link,image_link,price,availability,brand,mpn";
const JUNK: &str = r#"([<>&"{}\[\]\\,.;:/\r\n\t é€0-9]|<!\[CDATA\[|\]\]>|<!--|<!DOCTYPE|</?item>|&#){0,5}"#;

fn row(id: &str) -> String {
    format!(
        "{id},Café mug,A mug,https://shop.example/{id},https://shop.example/mug.jpg,12.50 EUR,in_stock,Fernwood,M-1"
    )
}

fn table() -> String {
    format!("{HEADER}\n{}\n{}\n", row("a"), row("b"))
}

fn object(id: &str) -> String {
    format!(
        r#"{{"item_id": "{id}", "title": "Café mug", "description": "A mug", "url": "https://shop.example/{id}", "image_url": "https://shop.example/mug.jpg", "price": "12.50 EUR", "availability": "in_stock", "brand": "Fernwood", "seller_name": "Fernwood"}}"#
    )
}

fn gzip(content: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    GzEncoder::new(content, Compression::fast()).read_to_end(&mut bytes).unwrap();
    bytes
}

fn ids(feed: &str) -> Vec<String> {
    items(feed).iter().map(|item| item.id().unwrap_or("?").to_owned()).collect()
}

#[test]
fn the_same_items_come_from_every_way_of_saving_them() {
    let (xml, [a, b]) = (rss(&[item("a", &[]), item("b", &[])]), ["a", "b"].map(object));
    let latin_1 = |text: &str| text.chars().map(|character| character as u8).collect::<Vec<_>>();
    let semicolons = table().replace(',', ";").replace("12.50", "12,50").replace("in_stock", "In Stock");
    let atom = xml
        .replace("<rss", "<feed")
        .replace("<channel>", "")
        .replace("</channel></rss>", "</feed>")
        .replace("item>", "entry>")
        .replace("g:description", "summary")
        .replace("<g:link>", "<id>tag:1</id><link rel='enclosure' href='/x'/><link href='")
        .replace("</g:link>", "'/>");
    let shipping =
        "<item><g:shipping><g:price>4.95 EUR</g:price></g:shipping><media:title>Photo</media:title>";
    let pretty = |json: &str| {
        serde_json::to_string_pretty(&serde_json::from_str::<serde_json::Value>(json).unwrap()).unwrap()
    };
    let files: Vec<(Format, Vec<u8>)> = vec![
        (Format::GoogleRss, xml.replace("<item>", shipping).into()),
        (Format::GoogleRss, xml.replace("g:", "base:").replace("xmlns:g", "xmlns:base").into()),
        (Format::GoogleRss, xml.replace("A mug", "<![CDATA[An <item> </item> & more]]>").into()),
        (Format::GoogleRss, xml.replace("<channel>", "<channel><!-- <item><g:id>x</g:id></item> -->").into()),
        (Format::GoogleRss, xml.replace("é", "&#xE9;").replace("><", ">\r\n  <").into()),
        (Format::GoogleRss, latin_1(&format!("<?xml version=\"1.0\" encoding=\"ISO-8859-1\"?>{xml}"))),
        (Format::GoogleRss, gzip(xml.as_bytes())),
        (Format::GoogleAtom, atom.into()),
        (Format::GoogleTable, table().trim_end().into()),
        (Format::GoogleTable, table().replace(',', "\t").replace("image_link", "Image Link").into()),
        (Format::GoogleTable, format!("\u{feff}Spring range;;\r\n\r\n{semicolons};;;;\r\n").into()),
        (Format::GoogleTable, format!("sep=|\r{}", table().replace(',', "|").replace('\n', "\r")).into()),
        (Format::GoogleTable, table().replace("A mug", "\"A mug,\nwith \"\"dots\"\"\"").into()),
        (Format::GoogleTable, format!("{HEADER}\n{}\n{HEADER}\n{}\n", row("a"), row("b")).into()),
        (Format::GoogleTable, latin_1(&semicolons)),
        (
            Format::GoogleTable,
            format!("\u{feff}{semicolons}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        ),
        (Format::OpenaiJson, format!("{a}\r\n\r\n{b}").into()),
        (Format::OpenaiJson, format!("[{a},{b}]").into()),
        (Format::OpenaiJson, format!("{}\n{}", pretty(&a), pretty(&b)).into()),
        (
            Format::OpenaiJson,
            pretty(&format!(r#"{{"meta": {{"tags": [1]}}, "products": [{a},{b}]}}"#)).into(),
        ),
    ];
    for (format, file) in files {
        let shown = String::from_utf8_lossy(&file).into_owned();
        let report = validated(&file);
        assert_eq!((report.format(), summaries(&report)), (format, vec![]), "{shown}");
        let read: Vec<_> = items(&file)
            .iter()
            .map(|item| {
                assert_eq!(item.availability(), Some(Availability::InStock), "{shown}");
                format!(
                    "{} {} {} {}",
                    item.id().unwrap(),
                    item.title().unwrap(),
                    item.link().unwrap(),
                    item.price().unwrap()
                )
            })
            .collect();
        assert_eq!(
            read,
            ["a", "b"].map(|id| format!("{id} Café mug https://shop.example/{id} 12.50 EUR")),
            "{shown}"
        );
    }
}

#[test]
fn broken_xml_costs_its_own_item_at_most() {
    for (bad, found, is_read) in [
        (item("b", &[("title", "Salt & pepper")]), "malformed b title", true),
        (item("b", &[("link", "https://shop.example/b?x=1&y=2")]), "malformed b link", true),
        (item("b", &[("title", "Caf&eacute;")]), "malformed b title", true),
        (item("b", &[("title", "Under < 5\" wide")]), "malformed b", true),
        (item("b", &[("description", "<![CDATA[never closed")]), "malformed b", false),
        (item("b", &[]).replace("</g:title>", ""), "malformed b", false),
        (item("b", &[]).replace("</item>", ""), "malformed b", false),
    ] {
        let feed = rss(&[item("a", &[]), bad, item("c", &[("description", "<![CDATA[fine]]>")])]);
        let report = validated(&feed);
        assert_eq!(
            (ids(&feed), summaries(&report)),
            (vec!["a".into(), "b".into(), "c".into()], vec![found.to_owned()]),
            "{feed}"
        );
        assert_eq!(
            (report.findings()[0].line(), items(&feed)[1].price().is_some()),
            (Some(3), is_read),
            "{feed}"
        );
    }
    let link = "https://shop.example/b?x=1&y=2";
    assert_eq!(items(rss(&[item("b", &[("link", link)])]))[0].link(), Some(link));
    let feed = rss(&[item("a", &[])]).replace("<channel>", "<channel><title>Salt & pepper</title>");
    assert_eq!(summaries(&validated(feed)), ["malformed"]);
}

#[test]
fn a_broken_row_costs_only_itself() {
    let tabs = |rows: &[String]| format!("{HEADER}\n{}\n", rows.join("\n")).replace(',', "\t");
    let stray = |id| row(id).replace("A mug", "\"A mug");
    let feed = tabs(&[stray("a"), row("b"), stray("c"), row("d")]);
    assert_eq!(
        (ids(&feed).concat(), summaries(&validated(&feed))),
        ("abcd".into(), vec!["malformed a".into(), "malformed c".into()])
    );

    // An unquoted decimal comma shifts the cells, and 12 must not be taken for the price.
    let feed = format!("{HEADER}\n{}\n{}\n", row("a").replace("12.50", "12,50"), row("b"));
    assert_eq!((summaries(&validated(&feed)), items(&feed)[0].price()), (vec!["malformed a".into()], None));
    assert_eq!(items(&feed)[1].line(), 3);
}

#[test]
fn a_broken_object_costs_only_itself() {
    let [a, b, c] = ["a", "b", "c"].map(object);
    let inches = b.replace("A mug", "A 5\" mug");
    for feed in
        [format!("{a}\n{}\n{c}\n", &b[..40]), format!("[{a},\n{inches},{c}]"), format!("[{a},\n7,{c}]")]
    {
        let report = validated(&feed);
        assert_eq!(
            (ids(&feed).concat(), summaries(&report)),
            ("a?c".into(), vec!["malformed".into()]),
            "{feed}"
        );
        assert_eq!(report.findings()[0].line(), Some(2));
    }
    assert_eq!(ids(&format!("[{a},{},{c}]", b.trim_end_matches('}'))).concat(), "a?c");
    assert_eq!(ids(&format!("{}\n{b}\n{c}\n", &a[..40])).concat(), "?bc");
}

#[test]
fn a_feed_that_is_cut_short_says_so_and_keeps_its_items() {
    let xml = rss(&(0..2000).map(|number| item(&number.to_string(), &[])).collect::<Vec<_>>());
    let (packed, list) = (gzip(xml.as_bytes()), format!("[{},{}", object("a"), object("b")));
    for cut in [
        &xml.as_bytes()[..xml.len() - 17],
        &xml.as_bytes()[..1000],
        &packed[..packed.len() / 2],
        list.as_bytes(),
    ] {
        let report = validated(cut);
        assert!(!report.is_complete() && report.items().total >= 2);
        assert_eq!(summaries(&report)[0], "incomplete");
    }
}

#[test]
fn entities_of_a_dtd_are_never_expanded() {
    let dtd = r#"<!DOCTYPE rss [<!ENTITY a "<item>aaaa</item>"><!ENTITY b "&a;&a;"><!ENTITY c SYSTEM "other.xml">]>"#;
    let feed = format!("{dtd}{}", rss(&[item("a", &[("title", "&b;&c;")])]));
    assert_eq!(items(&feed).iter().map(|item| item.title()).collect::<Vec<_>>(), [Some("&b;&c;")]);
    assert_eq!(summaries(&validated(&feed)), ["malformed a title"]);
}

#[test]
fn an_oversized_field_is_left_out_and_an_endless_item_is_refused() {
    let feed = rss(&[item("a", &[("description", &"x".repeat(300_000))]), item("b", &[])]);
    assert_eq!(summaries(&validated(feed)), ["invalid_value a description"]);
    for start in ["<rss><item><title>".to_owned(), format!("{HEADER}\na,"), format!("{}\n{{", object("a"))] {
        let mut check = FeedCheck::new(FeedOptions::default());
        let refusal = check.read("endless", start.as_bytes().chain(io::repeat(b'x'))).unwrap_err();
        assert_eq!(refusal.kind(), ErrorKind::TooLarge);
    }
}

#[test]
fn what_is_no_feed_is_refused_with_its_cause() {
    for (file, cause) in [
        (" \n", "empty"),
        ("<!DOCTYPE html><html><p>Log in", "web page"),
        ("<urlset></urlset>", "<urlset>"),
        ("name,age\nAda,36\n", "no line names columns"),
        ("{\"code\": \"rest_no_route\"}", "no product fields"),
        ("{\"products\": []}", "no items"),
        ("PK\u{3}\u{4}", "Excel workbook"),
        ("i\0d\0,\0p\0r\0i\0c\0e\0", "UTF-16"),
    ] {
        let refusal = FeedReader::new(file.as_bytes(), &FeedOptions::default()).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn minor_units_are_the_currencys_in_acp_and_the_shops_in_woocommerce() {
    let acp = |currency| {
        format!(
            r#"{{"id": "p", "variants": [{{"id": "v", "title": "Mug", "price": {{"amount": 1250, "currency": "{currency}"}}}}]}}"#
        )
    };
    let price = |feed: &str| items(feed)[0].price_at(now()).unwrap().to_string();
    assert_eq!(
        ["EUR", "JPY", "KWD"].map(|currency| price(&acp(currency))),
        ["12.50 EUR", "1250 JPY", "1.250 KWD"]
    );

    let woocommerce = r#"[{"id": 7, "name": "Salt &amp; pepper", "permalink": "https://shop.example/p", "is_in_stock": true,
        "prices": {"price": "1250", "regular_price": "1500", "sale_price": "9", "currency_code": "EUR", "currency_minor_unit": 0}}]"#;
    assert_eq!(
        (price(woocommerce).as_str(), items(woocommerce)[0].title()),
        ("1250 EUR", Some("Salt & pepper"))
    );

    let shopify = r#"{"products": [{"id": 1, "handle": "mug", "variants": [{"id": 7, "price": "12.50", "compare_at_price": "0.00"}]}]}"#;
    assert_eq!(
        (price(shopify).as_str(), items(shopify)[0].link()),
        ("12.50", Some("/products/mug?variant=7"))
    );
}

proptest! {
    #![proptest_config(testkit::seeded(200))]

    #[test]
    fn any_edits_give_items_in_order_or_an_error(kind in 0..4_usize, edits in prop::collection::vec((0..700_usize, 0..40_usize, JUNK), 1..6)) {
        let [a, b] = ["a", "b"].map(object);
        let files = [rss(&[item("a", &[]), item("b", &[])]), table(), format!("{a}\n{b}"), format!("{{\"products\": [{a},\n{b}]}}")];
        let mut file = files[kind].clone().into_bytes();
        for (at, removed, junk) in edits {
            let at = at % (file.len() + 1);
            file.splice(at..file.len().min(at + removed), junk.bytes());
        }
        if let Ok(reader) = FeedReader::new(file.as_slice(), &FeedOptions::default()) {
            prop_assert!(reader.flatten().map(|item| item.line()).is_sorted());
        }
    }

    #[test]
    fn damage_in_one_line_leaves_the_items_of_the_others(kind in 0..3_usize, at in 5..200_usize, junk in "[<>&\"{}\\[\\],;=/ a]{1,4}") {
        let line = [|id: &str| item(id, &[]), |id: &str| row(id) + "\n", |id: &str| object(id) + "\n"][kind];
        let mut broken = line("b").replace('é', "e");
        broken.insert_str(at.min(broken.len() - 1), &junk);
        let lines = [line("a"), broken, line("c"), line("d")];
        let feed = [rss(&lines), format!("{HEADER}\n{}", lines.concat()), lines.concat()][kind].clone();
        let whole = items(&feed).into_iter().filter(|item| item.findings().is_empty() && item.link().is_some());
        let whole: String = whole.filter_map(|item| item.id().map(str::to_owned)).collect();
        prop_assert!(whole.starts_with('a') && whole.ends_with("cd"), "{}", feed);
    }
}
