//! Small sites made of the `[samples]` of each language file. All must give the same facts.

use std::fs;
use std::path::Path;

use agentready_checks::{Availability, Role};

use super::*;
use crate::pages::read;

struct Samples {
    code: &'static str,
    texts: BTreeMap<String, &'static str>,
}

impl Samples {
    fn all() -> impl Iterator<Item = Self> {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../agentready-words/lang");
        fs::read_dir(folder).unwrap().map(|file| {
            let path = file.unwrap().path();
            let file: toml::Table = fs::read_to_string(&path).unwrap().parse().unwrap();
            let kept = |text: &str| &*text.to_owned().leak();
            let texts = file["samples"].as_table().unwrap().iter();
            Self {
                code: kept(path.file_stem().unwrap().to_str().unwrap()),
                texts: texts.map(|(key, text)| (key.clone(), kept(text.as_str().unwrap()))).collect(),
            }
        })
    }

    /// Puts each sample in place of its `{key}`.
    fn fill(&self, html: &str) -> String {
        self.texts.iter().fold(html.to_owned(), |html, (key, text)| html.replace(&format!("{{{key}}}"), text))
    }

    fn site(&self, home: &str) -> Sample {
        Sample::new(self.code, "Kiln", &self.fill(home))
    }
}

/// Runs `faults` on each language, and shows all that are wrong at once.
fn assert_none(faults: impl Fn(&Samples) -> Vec<String>) {
    let named = |samples: Samples| {
        faults(&samples).into_iter().map(move |fault| format!("{}: {fault}", samples.code))
    };
    let faults: Vec<_> = Samples::all().flat_map(named).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// The checks whose evidence and snippet do not hold what is wanted.
fn lacking(scanned: &Scanned, wanted: &[(&str, &str)]) -> Vec<String> {
    let says = |id, text| {
        let result = scanned.result(id);
        let evidence = serde_json::to_string(result.evidence()).unwrap();
        format!(
            "{:?} {} {evidence} {}",
            result.outcome(),
            result.reason(),
            result.snippet().unwrap_or_default()
        )
        .contains(text)
    };
    let lacking = wanted.iter().filter(|(id, text)| !says(id, text));
    lacking.map(|(id, text)| format!("{id} ({}) lacks {text}", scanned.result(id).reason())).collect()
}

#[test]
fn a_product_page_is_read_in_each_language() {
    assert_none(|samples| {
        let mut faults = Vec::new();
        for (stock, wanted) in
            [("{in_stock}", Availability::InStock), ("{sold_out}", Availability::OutOfStock)]
        {
            let button = if wanted == Availability::InStock { "<button>{add_to_cart}</button>" } else { "" };
            let html = samples.fill(&format!(
                "<html lang={}><h1>Kiln K2</h1><p>{{former_price}} 30,00 €</p>
                <p>24,00 €</p><p>{stock}</p>
                <form action=/x method=post><input type=hidden name=id value=7>{button}</form>",
                samples.code
            ));
            let report = read(&Response::new(200, html), Some(Role::Product));
            let found = report
                .product()
                .map(|product| (product.price().map(|price| price.to_string()), product.availability()));
            if found != Some((Some("24.00".to_owned()), Some(wanted))) {
                faults.push(format!("{stock} gives {found:?}"));
            }
            if !button.is_empty()
                && crate::pages::result(&report, "store.add_to_cart").reason().as_str() != "cart_form"
            {
                faults.push("the button is not read".to_owned());
            }
        }
        faults
    });
}

#[test]
fn policies_are_found_and_read_in_each_language() {
    assert_none(|samples| {
        let filler = samples.fill("<p>({hours}).</p><p>({check_in}).</p>");
        let page =
            |site: Sample, link: &str, path, body| site.page(samples.texts[link], path, &samples.fill(body));
        let shop = samples.site("<h1>Kiln</h1><p>{address}</p><form action=/cart/add method=post><button>{add_to_cart}</button></form>");
        let shop = page(shop, "shipping_link", "/1", "<p>{shipping}</p>");
        let shop = page(shop, "returns_link", "/2", "<p>{returns}</p>");
        let shop = page(page(shop, "privacy_link", "/3", &filler), "terms_link", "/4", &filler);
        let wanted = [
            ("store.shipping", "text_only"),
            ("store.shipping", r#""maxValue": 5"#),
            ("store.returns", "text_only"),
            ("store.returns", r#""merchantReturnDays": 30"#),
            ("trust.legal_pages", "Passed"),
            ("trust.identity", samples.texts["address"]),
        ];
        lacking(&shop.scan_as(Sector::Store), &wanted)
    });
}

#[test]
fn times_of_day_are_read_in_each_language() {
    assert_none(|samples| {
        let hotel = json_ld(
            r#"{"@context":"https://schema.org","@type":"Hotel","name":"Kiln","checkinTime":"15:00"}"#,
        );
        let hotel = samples.site(&format!("<h1>Kiln</h1><p>{{check_in}}</p>{hotel}")).scan_as(Sector::Hotel);
        let firm = json_ld(
            r#"{"@context":"https://schema.org","@type":"Plumber","name":"Kiln","openingHours":"Mo-Fr 09:00-17:00"}"#,
        );
        let firm = samples.site(&format!("<h1>Kiln</h1><p>{{hours}}</p>{firm}")).scan_as(Sector::Service);
        [
            lacking(&hotel, &[("hotel.facts_match", "15:00 in both")]),
            lacking(&firm, &[("service.facts_match", "09:00/17:00 in both")]),
        ]
        .concat()
    });
}
