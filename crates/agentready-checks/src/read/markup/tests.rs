use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;

fn page_with(blocks: &[&str]) -> Page {
    let scripts: Vec<_> =
        blocks.iter().map(|json| format!("<script type='application/ld+json'>{json}</script>")).collect();
    Page::from_html(&scripts.concat())
}

fn product(page: &Page) -> Item<'_> {
    page.markup().of_kind(Kind::Product).next().unwrap()
}

#[test]
fn the_three_syntaxes_give_the_same_item() {
    for html in [
        r##"<script type="Application/LD+JSON; charset=utf-8">{"@graph": [
            {"@type": ["Thing", "schema:product"], "Name": {"@value": "Mug &amp; lid"}, "offers": [{"@id": "#o"}]},
            {"@id": "https://shop.example/products/mug#o", "@type": "Offer", "price": 9.5, "url": "https://shop.example/mug"}]}</script>"##,
        r#"<div itemscope itemtype="http://schema.org/Product" itemref="o"><h1 itemprop=name>Mug &amp; lid</h1></div>
            <p id=o itemprop=offers itemscope itemtype="https://schema.org/Offer/">
            <b itemprop=price content=9.5>€9,50</b><link itemprop=url href=/mug>"#,
        r#"<div vocab="https://schema.org/" typeof=Product><meta property=og:title content=x><h1 property=name>Mug &amp; lid</h1>
            <p property=schema:offers typeof=schema:Offer><b property=price>9.5</b><a property=url href=/mug>Buy</a>"#,
    ] {
        let page = Page::from_html(html);
        let (product, offer) = (product(&page), product(&page).item("offers").unwrap());
        assert_eq!((product.text("name"), product.properties().count()), (Some("Mug & lid"), 2), "{html}");
        assert_eq!((offer.text("price"), offer.text("url")), (Some("9.5"), Some("https://shop.example/mug")));
        assert!(offer.is(Kind::Offer) && offer.referrers().eq([(product, "offers")]));
    }
}

#[test]
fn descriptions_of_one_id_fill_each_others_gaps() {
    let page = page_with(&[
        r##"{"@type":"Product","@id":"#p","name":"Mug"}"##,
        r##"{"@id":"#p","name":"Cup","sku":1}"##,
    ]);
    assert_eq!((product(&page).text("name"), product(&page).text("sku")), (Some("Mug"), Some("1")));
}

#[test]
fn subtypes_belong_to_their_families() {
    let page = page_with(&[
        r#"[{"@type":"BedAndBreakfast"},{"@type":["HotelRoom","Product"]},{"@type":"Plumber"}]"#,
    ]);
    let count = |kind| page.markup().of_kind(kind).count();
    assert_eq!(
        [Kind::Lodging, Kind::Organization, Kind::Accommodation, Kind::Product, Kind::Store].map(count),
        [1, 2, 1, 1, 0]
    );
}

#[test]
fn cycles_and_fan_out_end() {
    let cycle =
        "<div id=a itemscope itemprop=x itemref='a b'></div><div id=b itemscope itemprop=y itemref=a></div>";
    assert_eq!(Page::from_html(cycle).markup().items().count(), 2);
    let shared = format!("<div id=big>{}</div>", "<i itemprop=a>x</i>".repeat(1500));
    assert!(
        Page::from_html(&(shared + &"<p itemscope itemref=big></p>".repeat(1500))).markup().is_over_limit()
    );
}

#[test]
fn ordinary_faults_are_repaired_and_named() {
    for (json, name, fault) in [
        ("{\"@type\":\"Product\",\"name\":\"a\nb\"}", "a b", "line break"),
        ("// <![CDATA[\n{\"@type\":\"Product\",\"name\":\"Mug\"}\n// ]]>", "Mug", "wrapper"),
        ("<!--{\"@type\":\"Product\",\"name\":\"Mug\"}-->", "Mug", "wrapper"),
        (r#"{"@type":"Product","name":"Mug",}"#, "Mug", "surplus comma"),
        (r#"{"@type":"Product" "name":"Mug"}"#, "Mug", "missing comma"),
        (
            r#"{"@type":"Product", /* x */ "name":"http://a" // y
            }"#,
            "http://a",
            "comment",
        ),
        (
            r#"{"@type":"Product","name":"The "Big" mug, <a href="//x">y</a>"}"#,
            r#"The "Big" mug, <a href="//x">y</a>"#,
            "unescaped quotes",
        ),
        (r#"{"@type":"Product","name":"Bo\'s \u00e9\ud83d\ude00"}"#, "Bo's é😀", "invalid escape"),
        ("{'@type':'Product', name: 'Bo's'}", "Bo's", "single quotes"),
        (r#"{"@type":"Product","sku":,"name":007}"#, "007", "missing value"),
        (r#"{"@type":"Brand"},{"@type":"Product","name":"Mug"};"#, "Mug", "several values"),
        (r#"{"@type":"Product","name":"Mug""#, "Mug", "closing bracket"),
        ("{&quot;@type&quot;:&quot;Product&quot;,&quot;name&quot;:&quot;Mug&quot;}", "Mug", "entities"),
    ] {
        let page = page_with(&[json]);
        let state = &page.markup().blocks()[0].state;
        assert!(matches!(state, BlockState::Repaired(faults) if faults.contains(fault)), "{json}: {state:?}");
        assert_eq!(product(&page).text("name"), Some(name));
    }
}

#[test]
fn a_block_with_two_readings_stays_invalid_and_loses_no_other() {
    for json in [
        r#"{"name":"The 5" Co"}"#,
        r#"{"price":12,50}"#,
        r#"{"price":12"#,
        r#"{"name":"Mu"#,
        "{{ json }}",
        "null",
    ] {
        let page = page_with(&[json, " ", r#"{"@type":"Product","name":"Mug"}"#]);
        let states: Vec<_> = page.markup().blocks().iter().map(|block| &block.state).collect();
        assert!(matches!(states[..], [BlockState::Invalid(_), BlockState::Valid]), "{json}: {states:?}");
        assert_eq!(page.markup().items().count(), 1);
    }
}

fn any_json() -> impl Strategy<Value = serde_json::Value> {
    let leaf = prop_oneof![
        any::<String>().prop_map(Into::into),
        any::<f64>().prop_map(Into::into),
        any::<bool>().prop_map(Into::into)
    ];
    leaf.prop_recursive(4, 24, 4, |inner| {
        let object = prop::collection::vec((any::<String>(), inner.clone()), 0..4)
            .prop_map(serde_json::Value::from_iter);
        prop_oneof![prop::collection::vec(inner, 0..4).prop_map(Into::into), object]
    })
}

proptest! {
    #![proptest_config(testkit::seeded(100))]

    #[test]
    fn repair_reads_sound_json_as_the_strict_parser_does(value in any_json()) {
        let text = serde_json::json!([value]).to_string();
        let strict = json::Json::Array(vec![serde_json::from_str(&text).unwrap()]);
        prop_assert_eq!(format!("{:?}", repair::repair(&text)), format!("{:?}", Some((strict, BlockState::Repaired(String::new())))));
    }

    #[test]
    fn repair_never_panics(text in r#"[{}\[\]",:'\\/*u0é \n<!-]{0,40}"#) {
        repair::repair(&format!("{{\"a\":{text}"));
    }
}

#[test]
#[ignore = "needs the shared data"]
fn real_broken_blocks_are_repaired() {
    let rows = testkit::read_json_lines(&testkit::data_path("broken-jsonld/blocks.jsonl"));
    let mut lost = Vec::new();
    for row in rows.iter().filter(|row| row["kind"] != "empty") {
        let page = page_with(&[row["text"].as_str().unwrap()]);
        let is_read = page.markup().items().any(|item| item.types().next().is_some());
        if !is_read || !matches!(page.markup().blocks()[0].state, BlockState::Repaired(_)) {
            lost.push(page.markup().blocks()[0].state.clone());
        }
    }
    assert!(lost.is_empty(), "{lost:#?}");
}

/// The names, ids, prices and stock of each product and offer.
fn commerce_facts(html: &str) -> BTreeSet<String> {
    let page = Page::from_html(html);
    let mut facts = BTreeSet::new();
    for item in page.markup().items().filter(|item| item.is(Kind::Product) || item.is(Kind::Offer)) {
        for name in
            ["name", "sku", "gtin13", "price", "lowPrice", "highPrice", "priceCurrency", "availability"]
        {
            let Some(text) = item.text(name) else { continue };
            let amount = crate::Price::parse(text)
                .filter(|_| name.ends_with("rice"))
                .and_then(|price| price.amount().parse::<f64>().ok());
            facts.insert(format!(
                "{name}={}",
                amount.map_or_else(|| local_name(text).to_owned(), |amount| amount.to_string())
            ));
        }
    }
    facts
}

#[test]
#[ignore = "needs the shared data"]
fn the_syntaxes_of_schema_orgs_examples_agree() {
    let (mut compared, mut differing) = (0, Vec::new());
    for row in testkit::read_json_lines(&testkit::data_path("schemaorg-examples/examples.jsonl")) {
        let sources = ["microdata", "rdfa", "jsonld"].map(|syntax| row[syntax].as_str().unwrap_or_default());
        let facts = sources.map(commerce_facts);
        if sources.iter().all(|source| source.contains('<')) && facts.iter().any(|facts| !facts.is_empty()) {
            compared += 1;
            if facts[0] != facts[2] || facts[1] != facts[2] {
                differing.push(row["id"].clone());
            }
        }
    }
    // Their sources differ: another price, a currency in the wrong attribute, and no stock in the RDFa.
    assert_eq!((compared, differing), (29, ["#eg-0010", "#eg-0208", "#eg-0393"].map(Into::into).to_vec()));
}

#[test]
fn a_shared_item_costs_each_reference_a_bounded_amount() {
    let (references, name) = (vec![r#"{"@id": "x"}"#; 3_000].join(","), "é".repeat(MAX_VALUE_BYTES));
    let page = page_with(&[&format!(
        r#"[{{"@type": "Product", "offers": [{references}]}}, {{"@id": "x", "name": "{name}"}}]"#
    )]);
    let offer = product(&page).item("offers").unwrap();
    assert_eq!(product(&page).items("offers").count(), MAX_VALUES);
    assert_eq!(offer.referrers().count(), 1);
    assert_eq!(offer.text("name").map(str::len), Some(MAX_VALUE_BYTES));
}
