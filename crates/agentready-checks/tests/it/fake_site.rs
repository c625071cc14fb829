//! A site in memory, and a driver that scans it.

use std::collections::BTreeMap;
use std::time::{Duration, SystemTime};

use agentready_checks::{Evidence, FetchFailure, Request, Response, Scan, ScanOptions, evaluate};
use agentready_score::{Model, Report, ScoredCheck, Status};

pub const ORIGIN: &str = "https://shop.example";
pub const TEAS: [&str; 7] = ["assam", "ceylon", "darjeeling", "keemun", "oolong", "sencha", "yunnan"];

type Answer = Result<Response, FetchFailure>;
type Override = Box<dyn Fn(&Request) -> Option<Answer>>;

pub fn now() -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_secs(1_772_357_400)
}

pub fn html(body: impl Into<Vec<u8>>) -> Response {
    Response::new(200, body).with_header("content-type", "text/html; charset=utf-8")
}

pub fn redirect(location: &str) -> Response {
    Response::new(301, "").with_header("location", location)
}

pub fn sitemap(root: &str, entry: &str, urls: impl IntoIterator<Item = String>) -> Response {
    let entries: String =
        urls.into_iter().map(|url| format!("<{entry}><loc>{url}</loc></{entry}>")).collect();
    Response::new(200, format!("<{root}>{entries}</{root}>"))
}

pub fn is_from(request: &Request, agent: &str) -> bool {
    request.headers().any(|(name, value)| name == "user-agent" && value.contains(agent))
}

/// A page in the frame of a shop whose addresses all start with `root`.
pub fn framed(root: &str, title: &str, main: &str) -> Response {
    html(format!(
        r#"<!doctype html><html lang="en"><title>{title} | Fernwood Tea</title>
<header><a href="{root}/">Fernwood Tea</a><form action="{root}/search"><input name="q" aria-label="Search"></form>
<nav><a href="{root}/black-and-green">Black and green</a> <a href="{root}/cart">Cart</a>
<a href="{root}/logout">Sign out</a></nav></header>
<main><h1>{title}</h1>{main}</main>
<footer><a href="{root}/shipping">Shipping and returns</a> <a href="{root}/contact">Contact</a>
<a href="{root}/privacy">Privacy policy</a> <a href="{root}/terms">Terms</a></footer></html>"#
    ))
}

pub fn product(root: &str, name: &str, price: &str) -> Response {
    let main = format!(
        r#"<p class="price">£{price}</p><p>In stock</p><p>A loose-leaf tea that is packed in the week of its harvest.</p>
<form method="post" action="{root}/cart/add"><input type="hidden" name="id" value="7"><button>Add to cart</button></form>
<script type="application/ld+json">{{"@context":"https://schema.org","@type":"Product","name":"{name}",
"offers":{{"@type":"Offer","price":"{price}","priceCurrency":"GBP","availability":"InStock"}}}}</script>"#
    );
    framed(root, name, &main)
}

#[derive(Default)]
pub struct FakeSite {
    pub pages: BTreeMap<String, Response>,
    overrides: Vec<Override>,
}

impl FakeSite {
    /// A shop with no sitemap and no telling addresses, whose products only its category page links.
    pub fn shop_at(root: &str) -> Self {
        let tile = |tea| {
            format!(r#"<li><a href="{root}/{tea}">{tea}</a> £9.50 <a href="{root}/?add-to-cart={tea}">+</a>"#)
        };
        let prose = "<p>We have blended and packed loose-leaf tea in Leeds since 1987, and we answer every letter.</p>";
        let mut site = Self::default()
            .with(&format!("{root}/"), framed(root, "Welcome", prose))
            .with(
                &format!("{root}/black-and-green"),
                framed(root, "Teas", &format!("<ul>{}</ul>", TEAS.map(tile).concat())),
            )
            .with(&format!("{root}/cart"), framed(root, "Your cart", "<p>Your cart is empty.</p>"));
        for name in ["shipping", "contact", "privacy", "terms"] {
            site = site.with(&format!("{root}/{name}"), framed(root, name, prose));
        }
        TEAS.iter().fold(site, |site, tea| site.with(&format!("{root}/{tea}"), product(root, tea, "9.50")))
    }

    pub fn shop() -> Self {
        Self::shop_at(ORIGIN)
    }

    /// `url` may be a path on [`ORIGIN`].
    pub fn with(mut self, url: &str, response: Response) -> Self {
        self.pages
            .insert(if url.starts_with('/') { format!("{ORIGIN}{url}") } else { url.to_owned() }, response);
        self
    }

    pub fn with_text(self, url: &str, text: &str) -> Self {
        self.with(url, Response::new(200, text))
    }

    /// Lets `answer` see each request before the pages do.
    pub fn answering(mut self, answer: impl Fn(&Request) -> Option<Answer> + 'static) -> Self {
        self.overrides.push(Box::new(answer));
        self
    }

    pub fn answer(&self, scan: &mut Scan, request: &Request) {
        let page = || match self.pages.get(request.url()) {
            None if request.url().starts_with("http:") => Err(FetchFailure::network("connection refused")),
            page => Ok(page.cloned().unwrap_or(Response::new(404, "Not found"))),
        };
        match self.overrides.iter().find_map(|answer| answer(request)).unwrap_or_else(page) {
            Ok(response) => scan.respond(request.id(), response).unwrap(),
            Err(failure) => scan.fail(request.id(), failure).unwrap(),
        }
    }

    pub fn scan(&self) -> Scanned {
        self.scan_with(ORIGIN, ScanOptions::default())
    }

    pub fn scan_with(&self, url: &str, options: ScanOptions) -> Scanned {
        let mut scan = Scan::new(url, now(), options).unwrap();
        let mut requests = Vec::new();
        while let Some(request) = scan.next_request() {
            self.answer(&mut scan, &request);
            requests.push(request);
        }
        assert!(scan.is_done());
        Scanned { requests, ..Scanned::of(scan.finish()) }
    }
}

pub struct Scanned {
    pub evidence: Evidence,
    pub report: Report,
    pub requests: Vec<Request>,
}

impl Scanned {
    pub fn of(evidence: Evidence) -> Self {
        let model = Model::v1(evidence.sector());
        Self {
            report: Report::new(&model, evaluate(&model, &evidence)).unwrap(),
            evidence,
            requests: Vec::new(),
        }
    }

    pub fn check(&self, id: &str) -> &ScoredCheck {
        self.report.scorecard().check(id).unwrap()
    }

    pub fn verdict(&self, id: &str) -> (Status, &str) {
        (self.check(id).status(), self.check(id).reason().as_str())
    }

    pub fn pages(&self, role: &str) -> Vec<&str> {
        self.report.pages().iter().filter(|page| page.role() == role).map(|page| page.url()).collect()
    }

    pub fn urls(&self) -> Vec<&str> {
        self.requests.iter().map(Request::url).collect()
    }

    pub fn asked_for(&self, part: &str) -> bool {
        self.urls().iter().any(|url| url.contains(part))
    }

    pub fn blockers(&self) -> Vec<&str> {
        self.report.scorecard().blockers().iter().map(|id| id.as_str()).collect()
    }

    pub fn closed_for(&self, reason: &str) -> Vec<&str> {
        self.report.closed().iter().filter(|page| page.reason() == reason).map(|page| page.url()).collect()
    }
}
