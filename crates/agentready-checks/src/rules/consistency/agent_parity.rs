//! `consistency.agent_parity`: the scanner and a browser are told the same facts.

use agentready_model::Reason;

use crate::gather::evidence::Purpose;
use crate::gather::site::Site;
use crate::read::Page;
use crate::rules::{Verdict, no_pages};
use crate::words::Folded;

pub(crate) fn check(site: &Site) -> Verdict {
    let Some((probe, control)) = site.probes(Purpose::Control).zip(site.probed(Purpose::Control)).next()
    else {
        return no_pages(site);
    };
    let (url, own) = (probe.url.as_str(), site.archive.open(&probe.url));
    let (ours, theirs) = match (own.page(), control.page()) {
        (Ok(ours), Ok(theirs)) => (Facts::of(ours), Facts::of(theirs)),
        (Err(closed), _) | (_, Err(closed)) => return Verdict::closed(url, &closed),
    };
    let is_other_currency = matches!((&ours.currency, &theirs.currency), (Some(a), Some(b)) if a != b);
    if control.url != own.url || is_other_currency {
        return Verdict::unverifiable(Reason::OTHER_VERSION, "The browser got another language or currency.")
            .seen(url, format!("as a browser: {}", control.url));
    }
    let pairs = [
        ("name", ours.name, theirs.name),
        ("price", ours.price, theirs.price),
        ("stock", ours.stock, theirs.stock),
    ];
    let pairs: Vec<_> =
        pairs.into_iter().filter_map(|(fact, ours, theirs)| Some((fact, ours?, theirs?))).collect();
    let differing: Vec<_> = pairs
        .iter()
        .filter(|(_, ours, theirs)| Folded::new(ours).as_str() != Folded::new(theirs).as_str())
        .collect();
    if pairs.is_empty() {
        return Verdict::unverifiable(Reason::NO_FACTS, "The two answers have no fact to compare.")
            .seen(url, "no name, price or stock");
    }
    if differing.is_empty() {
        let facts: Vec<_> = pairs.iter().map(|(fact, value, _)| format!("{fact} {value}")).collect();
        return Verdict::pass(Reason::FACTS_AGREE, "The scanner and a browser get the same facts.")
            .seen(url, facts.join(", "));
    }
    let verdict = Verdict::fail(Reason::FACTS_DIFFER, "The scanner and a browser get different facts.");
    differing.iter().fold(verdict, |verdict, (fact, ours, theirs)| {
        verdict.seen(url, format!("{fact}: {ours} for the scanner, {theirs} for a browser"))
    })
}

#[derive(Default)]
struct Facts {
    name: Option<String>,
    price: Option<String>,
    currency: Option<String>,
    stock: Option<String>,
}

impl Facts {
    /// A page that sells no one product has only its title: its headings and tiles may rotate.
    fn of(page: &Page) -> Self {
        let facts = page.product();
        let Some(product) = facts.best().filter(|_| facts.is_product_page()) else {
            return Self { name: page.title().map(str::to_owned), ..Self::default() };
        };
        let shown = facts.visible_reading();
        let stock = shown.availability().or(product.availability());
        Self {
            name: product.name().map(str::to_owned),
            price: shown.price().or(product.price()).map(str::to_owned),
            currency: product.currency().map(str::to_owned),
            stock: stock
                .map(|stock| if stock.can_be_ordered() { "available" } else { "unavailable" }.to_owned()),
        }
    }
}
