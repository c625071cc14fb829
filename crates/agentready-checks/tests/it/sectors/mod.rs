//! Small sites of each sector, scanned whole.

mod hotel;
mod languages;
mod policies;
mod service;
mod trust;

use std::collections::BTreeMap;
use std::time::SystemTime;

use agentready_checks::{Response, Scan, ScanOptions, evaluate};
use agentready_model::{Assessment, CheckResult, Model, Sector};

const ORIGIN: &str = "https://site.example";

/// Pages that share a language, a title and a menu.
#[derive(Clone)]
struct Sample {
    lang: &'static str,
    title: &'static str,
    menu: Vec<(&'static str, &'static str)>,
    bodies: BTreeMap<&'static str, String>,
    files: BTreeMap<&'static str, (u16, &'static str, &'static str)>,
}

impl Sample {
    fn new(lang: &'static str, title: &'static str, home: &str) -> Self {
        Self {
            lang,
            title,
            menu: Vec::new(),
            bodies: [("/", home.to_owned())].into(),
            files: BTreeMap::new(),
        }
    }

    /// Adds a page and its link in the menu.
    fn page(self, label: &'static str, path: &'static str, body: &str) -> Self {
        let mut sample = self.link(label, path);
        sample.bodies.insert(path, format!("<h1>{label}</h1>{body}"));
        sample
    }

    fn link(mut self, label: &'static str, href: &'static str) -> Self {
        self.menu.push((label, href));
        self
    }

    fn file(
        mut self,
        path: &'static str,
        status: u16,
        content_type: &'static str,
        body: &'static str,
    ) -> Self {
        self.files.insert(path, (status, content_type, body));
        self
    }

    fn replacing(mut self, from: &str, to: &str) -> Self {
        assert!(self.bodies.values().any(|body| body.contains(from)), "no page has {from}");
        self.bodies.values_mut().for_each(|body| *body = body.replace(from, to));
        self
    }

    fn adding_to_home(mut self, html: &str) -> Self {
        self.bodies.entry("/").or_default().push_str(html);
        self
    }

    fn answer(&self, url: &str) -> Response {
        let path = url.strip_prefix(ORIGIN).unwrap_or("elsewhere");
        let typed = |status, kind: &str, body: String| {
            Response::new(status, body).with_headers([("content-type", kind)])
        };
        if let Some(&(status, kind, body)) = self.files.get(path) {
            return typed(status, kind, body.to_owned());
        }
        let Some(body) = self.bodies.get(path) else {
            return typed(404, "text/plain", "Not found".to_owned());
        };
        let menu: String =
            self.menu.iter().map(|(label, href)| format!("<li><a href='{href}'>{label}</a>")).collect();
        let Self { lang, title, .. } = self;
        let html = format!(
            "<!doctype html><html lang={lang}><title>{title}</title><nav><ul>{menu}</ul></nav><main>{body}</main>"
        );
        typed(200, "text/html; charset=utf-8", html)
    }

    fn scan(&self) -> Scanned {
        self.scan_with(ScanOptions::default())
    }

    fn scan_as(&self, sector: Sector) -> Scanned {
        self.scan_with(ScanOptions::default().with_sector(sector))
    }

    fn scan_with(&self, options: ScanOptions) -> Scanned {
        let mut scan = Scan::new(ORIGIN, SystemTime::UNIX_EPOCH, options).unwrap();
        while let Some(request) = scan.next_request() {
            scan.respond(request.id(), self.answer(request.url())).unwrap();
        }
        let evidence = scan.finish();
        Scanned { sector: evidence.sector(), assessment: evaluate(&Model::v1(evidence.sector()), &evidence) }
    }
}

struct Scanned {
    sector: Sector,
    assessment: Assessment,
}

/// The credit of a check that is not verifiable.
const NV: f64 = -1.0;

impl Scanned {
    fn result(&self, id: &str) -> &CheckResult {
        self.assessment.results().iter().find(|result| result.id().as_str() == id).unwrap()
    }

    /// Compares each check's credit and reason.
    #[track_caller]
    fn expect(&self, expected: &[(&str, f64, &str)]) {
        for &(id, credit, reason) in expected {
            let result = self.result(id);
            let found =
                (result.outcome().credit().map_or(NV, |credit| credit.to_f64()), result.reason().as_str());
            assert_eq!(found, (credit, reason), "{result:#?}");
        }
    }
}

fn json_ld(json: &str) -> String {
    format!("<script type='application/ld+json'>{json}</script>")
}

const PRIVACY: &str =
    "<p>We keep the details that you give us for as long as the law asks, and we never sell them.</p>";

#[test]
fn rooms_or_services_of_which_no_page_opens_eliminate() {
    for (sector, label, list, entry, id) in [
        (Sector::Hotel, "Rooms", "/rooms", "/rooms/loft", "hotel.rooms"),
        (Sector::Service, "Services", "/services", "/services/audit", "service.offerings"),
    ] {
        let is_eliminated =
            |sample: &Sample| sample.scan_as(sector).result(id).reason() == "no_readable_offer";
        let site = Sample::new("en", "Heron", PRIVACY);
        assert!(!is_eliminated(&site) && is_eliminated(&site.clone().link(label, list)));
        let listing = site.page(label, list, &format!("{PRIVACY}<a href={entry}>The first</a>"));
        assert!(is_eliminated(&listing.clone().file(entry, 500, "text/plain", "")));
        assert!(!is_eliminated(&listing.file(entry, 200, "text/html", PRIVACY)));
    }
}

/// A snippet also repeats what the site says of itself, such as its address, and that much is true.
#[test]
fn a_snippets_placeholders_earn_nothing() {
    let is_placeholder = |value: &str| {
        value.len() > 3 && value.contains(char::is_uppercase) && !value.contains(char::is_lowercase)
    };
    for &sector in Sector::ALL {
        let site = Sample::new("en", "Heron", PRIVACY);
        let before = site.scan_as(sector);
        for result in before.assessment.results().iter().filter(|result| result.id() != "data.markup_valid") {
            let Some(snippet) = result.snippet().filter(|snippet| snippet.contains("ld+json")) else {
                continue;
            };
            let emptied: Vec<_> =
                snippet.split('"').map(|part| if is_placeholder(part) { "" } else { part }).collect();
            let outcome = |html: &str| {
                site.clone().adding_to_home(html).scan_as(sector).result(result.id().as_str()).outcome()
            };
            assert_eq!(outcome(snippet), outcome(&emptied.join("\"")), "{snippet}");
            assert_ne!(outcome(snippet), agentready_model::Outcome::Passed, "{snippet}");
        }
    }
}

#[test]
fn a_hotel_is_known_by_its_words_and_compared_by_its_street() {
    let markup =
        json_ld(r#"{"@type":"Hotel","name":"Heron Lodge","address":{"streetAddress":"5 Mill Road"}}"#);
    let site = Sample::new("en", "Heron Lodge", PRIVACY)
        .page("Rooms", "/rooms", PRIVACY)
        .link("Book now", "https://book.example/1");
    assert_eq!(site.scan().sector, Sector::Hotel);
    for (street, credit, reason) in
        [("5 Mill Rd", 1.0, "facts_agree"), ("31 Ferry Street", 0.5, "facts_differ")]
    {
        let page = format!("{markup}<p>{street}, Bristol BS1 4DB</p>");
        site.clone().adding_to_home(&page).scan().expect(&[("hotel.facts_match", credit, reason)]);
    }
}
