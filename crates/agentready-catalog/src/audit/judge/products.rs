//! Which pages of a site are judged: the home page, and each product, room or service once.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use agentready_checks::crawl::{Address, stable_hash};
use agentready_checks::{Assessment, Confidence, Evidence, ProductReading, Role, Sector, Variant};
use agentready_model::CheckId;
use url::Url;

use super::faults::{Code, Fault};
use super::identity::{self, Identity};
use super::sitemaps::Sitemaps;
use crate::audit::record::{Answer, Details, Note, Page, Record, Verdict};
use crate::audit::{Audit, Product, ProductStatus, Site, variants};

/// The pages that are judged, by address.
pub(super) struct Catalogue<'a> {
    pub pages: Vec<Judged<'a>>,
    /// robots.txt closes the home page to a main agent.
    pub is_home_closed: bool,
    /// The revisits whose original the audit holds, with its address.
    pub copies: BTreeMap<&'a Arc<str>, &'a Arc<str>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Home,
    /// A product, a room or a service.
    Offer,
    /// The cart or a page with a form, on which only the names of controls are judged.
    Form,
    /// A dead sitemap entry that was no product.
    Stray,
}

pub(super) struct Judged<'a> {
    pub part: Part,
    pub record: Option<&'a Record>,
    pub row: Product,
    /// Empty when it is the page's own address, as it mostly is.
    pub canonical: Option<Box<str>>,
    /// A hash of its language and its locale's folder. A translation may have the original's codes.
    pub edition: u64,
    /// Its price was read, and is more than a guess.
    pub has_sure_price: bool,
    /// Hashes of its SKUs and GTINs.
    pub codes: Vec<(Code, u64)>,
    /// Its `store.facts_match`, where the returns page changes that.
    pub facts_match: Option<Box<(Verdict, String)>>,
    /// What only other pages show.
    pub faults: Vec<(Fault, String)>,
    /// A sitemap lists it, and it is gone.
    pub is_dead: bool,
}

impl<'a> Catalogue<'a> {
    pub fn gather(
        audit: &'a Audit,
        site: &'a Site,
        evidence: &Evidence,
        assessment: &Assessment,
        sitemaps: &Sitemaps,
    ) -> Self {
        let is_store = assessment.sector() == Some(Sector::Store);
        let (home, return_days) = (evidence.home(), evidence.return_days());
        let sampled: HashMap<&str, &str> =
            assessment.pages().iter().map(|page| (page.url(), page.role())).collect();
        let dead: HashSet<&str> = sitemaps.dead.iter().map(|(url, ..)| url.as_str()).collect();
        let confirmed = confirmed_forms(site);
        let home_wording = audit.follow(&home).1.and_then(Record::page).filter(|page| page.has_text);
        let copies = copies(site);
        let entry = if assessment.sector() == Some(Sector::Hotel) { Role::Room } else { Role::Service };
        let entries = sampled.iter().filter(|(_, role)| **role == entry.as_str());
        let entry_forms: HashSet<_> =
            entries.filter_map(|(url, _)| Some(Address(&Url::parse(url).ok()?).shape())).collect();

        // Lists that grow would be held twice while they move, at the peak of the audit's memory.
        let most = site.records.len() + sitemaps.unread_products.len() + sitemaps.dead.len();
        let (mut pages, mut offers, mut identities) =
            (Vec::new(), Vec::with_capacity(most), Vec::with_capacity(most));
        for (text, record) in &site.records {
            let Ok(url) = Url::parse(text) else { continue };
            let page = record.page();
            let is_absent = record.is_missing() || dead.contains(&**text) || copies.contains_key(text);
            if is_absent || matches!(record.answer, Answer::Redirect(_) | Answer::File) {
                continue;
            }
            let fits_address = || confirmed.is_empty() || confirmed.contains(&Address(&url).shape());
            // A shop may have a route for each type of product, and only one product of a type.
            let is_further_product = |page: &Page| {
                Address(&url).product_id().is_some_and(|id| !confirmed.contains(&id))
                    && page.is_open()
                    && page.details().product.is_some_and(|product| product.name().is_some())
            };
            let is_product = match page {
                Some(page) if record.precedence.role.is_some() => page.role == Role::Product,
                Some(page) if page.role == Role::Product && !page.is_presumed => true,
                Some(page)
                    if page.says_missing || home_wording.is_some_and(|home| home.wording == page.wording) =>
                {
                    false
                }
                Some(page) if page.role == Role::Product => {
                    sitemaps.offers(&url) || fits_address() || is_further_product(page)
                }
                Some(page) => page.role == Role::Other && sitemaps.offers(&url),
                None => sitemaps.offers(&url) || Address(&url).is_product() && fits_address(),
            };
            // A room or a service with a price and a button reads as a product.
            let is_entry = |page: &Page| {
                page.role == entry
                    || page.role == Role::Product && entry_forms.contains(&Address(&url).shape())
            };
            let role = sampled.get(&**text).copied().or(record.precedence.role.map(Role::as_str));
            let part = match role {
                _ if url == home && record.precedence.role != Some(Role::Product) => Part::Home,
                _ if is_store && is_product => Part::Offer,
                Some("room" | "service") if !is_store => Part::Offer,
                Some("cart" | "checkout" | "contact" | "booking") => Part::Form,
                None | Some("other") if !is_store && page.is_some_and(is_entry) => Part::Offer,
                _ => continue,
            };
            let details = page.map(|page| page.details()).unwrap_or_default();
            let judged = Judged::new(part, Arc::clone(text), Some(record), &details, &return_days);
            if part == Part::Offer {
                identities.push(Identity::new(&url, &judged));
                offers.push(judged);
            } else {
                pages.push(judged);
            }
        }
        let unknown = sitemaps
            .unread_products
            .iter()
            .filter(|url| is_store && !site.records.contains_key(url.as_str()));
        for url in unknown {
            let judged = Judged::new(Part::Offer, url.as_str().into(), None, &Details::default(), &[]);
            identities.push(Identity::new(url, &judged));
            offers.push(judged);
        }
        let mut offers = merge_aliases(offers, identities);
        let positions: HashMap<Arc<str>, usize> = match copies.is_empty() {
            true => HashMap::new(),
            false => offers.iter().enumerate().map(|(at, offer)| (Arc::clone(&offer.row.url), at)).collect(),
        };
        for (copy, original) in &copies {
            positions
                .get(*original)
                .into_iter()
                .for_each(|&at| offers[at].row.aliases.push(Arc::clone(copy)));
        }
        offers.append(&mut pages);
        offers.extend(sitemaps.dead.iter().map(|(url, cause, is_product)| {
            let part = if *is_product && is_store { Part::Offer } else { Part::Stray };
            let judged = Judged::new(part, url.as_str().into(), None, &Details::default(), &[]);
            Judged { is_dead: true, faults: vec![(Fault::DeadEntry, cause.clone())], ..judged }
        }));
        offers
            .sort_unstable_by(|one, other| (&one.row.url, one.is_dead).cmp(&(&other.row.url, other.is_dead)));
        Self { pages: offers, is_home_closed: false, copies }
    }

    pub fn products(&self) -> impl Iterator<Item = &Judged<'a>> {
        self.pages.iter().filter(|page| page.part == Part::Offer)
    }
}

impl<'a> Judged<'a> {
    fn new(
        part: Part,
        url: Arc<str>,
        record: Option<&'a Record>,
        details: &Details,
        return_days: &[u32],
    ) -> Self {
        let nothing = ProductReading::default();
        let product = details.product.as_ref().unwrap_or(&nothing);
        let window = details.return_window.as_ref().zip(return_days.first());
        let facts_match = window.map(|(window, written)| {
            let agreed = window.days.iter().find(|days| return_days.contains(days));
            let verdict = if agreed.is_some() { &window.if_confirmed } else { &window.if_contradicted };
            let (stated, written) = (agreed.or(window.days.first()).unwrap_or(&0), agreed.unwrap_or(written));
            let detail = format!("returns within {stated} days in the markup, {written} in the text");
            Box::new((verdict.clone(), detail))
        });
        let locale = Url::parse(&url).ok().and_then(|url| Address(&url).locale().map(str::to_owned));
        Self {
            part,
            record,
            canonical: details.canonical.as_deref().map(|own| if own == &*url { "" } else { own }.into()),
            edition: stable_hash(&format!("{locale:?} {:?}", details.language)),
            codes: codes(product, &url).map(|(code, value)| (code, stable_hash(&value))).collect(),
            has_sure_price: product
                .source("price")
                .is_some_and(|source| source.confidence() > Confidence::Low),
            facts_match,
            faults: Vec::new(),
            is_dead: false,
            row: Product {
                url,
                aliases: Vec::new(),
                status: ProductStatus::Ready,
                name: product.name().map(Box::from),
                sku: product.sku().map(Box::from),
                gtin: product.gtin().map(Box::from),
                price: product.price().map(Box::from),
                currency: product.currency().map(Box::from),
                availability: product.availability(),
                variants: product.variants().len(),
                findings: Vec::new(),
                unverified: Arc::default(),
                detail: None,
            },
        }
    }

    /// Notes that a page which could show this fault was not read.
    pub fn cannot_verify(&mut self, fault: Fault) {
        let check = fault.check();
        if !self.row.unverified.contains(&check) {
            self.row.unverified = self.row.unverified.iter().cloned().chain([check]).collect();
        }
    }

    pub fn is_read(&self) -> bool {
        self.record.and_then(Record::page).is_some_and(|page| page.is_open())
    }

    pub fn details(&self) -> Details {
        self.record.and_then(Record::page).map(|page| page.details()).unwrap_or_default()
    }

    /// The verdicts that count for a page of its part.
    pub fn verdicts(&self) -> impl Iterator<Item = &Verdict> {
        let own =
            self.record.iter().flat_map(|record| &record.verdicts).map(|verdict| match &self.facts_match {
                Some(changed) if changed.0.check == verdict.check => &changed.0,
                _ => &**verdict,
            });
        own.filter(|verdict| match self.part {
            Part::Offer => true,
            Part::Home => {
                !["store.", "catalog."].iter().any(|group| verdict.check.as_str().starts_with(group))
            }
            Part::Form | Part::Stray => verdict.check == CheckId::ACTION_NAMED_CONTROLS,
        })
    }

    /// What was seen for one of its [`verdicts`](Self::verdicts).
    pub fn note(&self, verdict: &Verdict) -> Note {
        if let Some(changed) = self.facts_match.as_ref().filter(|changed| changed.0.check == verdict.check) {
            return Note(vec![changed.1.clone()], None);
        }
        let position =
            self.record.and_then(|record| record.verdicts.iter().position(|own| **own == *verdict));
        position.and_then(|at| self.details().notes.into_iter().nth(at)).unwrap_or_default()
    }
}

/// The SKUs and GTINs of a product and of the variants that are sold on its page.
pub(super) fn codes<'p>(
    product: &'p ProductReading,
    url: &'p str,
) -> impl Iterator<Item = (Code, String)> + 'p {
    let path = |url: &'p str| url.split(['?', '#']).next().unwrap_or_default().trim_end_matches('/');
    let is_own = move |variant: &&'p Variant| variant.url().is_none_or(|own| path(own) == path(url));
    let variants = product.variants().iter().filter(is_own).map(|variant| (variant.sku(), variant.gtin()));
    let is_code =
        |sku: &&str| !matches!(sku.to_ascii_lowercase().as_str(), "n/a" | "na" | "-" | "0" | "none");
    let is_sure = |_: &&str| product.source("sku").is_some_and(|s| s.confidence() > Confidence::Low);
    [(product.sku().filter(is_sure), product.gtin())].into_iter().chain(variants).flat_map(
        move |(sku, gtin)| {
            let sku = sku.filter(is_code).map(|sku| (Code::Sku, sku.to_owned()));
            sku.into_iter().chain(gtin.map(|gtin| (Code::Gtin, format!("{gtin:0>14}"))))
        },
    )
}

/// The shapes and product ids of the addresses at which products were confirmed. A page that looks like a product only by its
/// address, such as a product's reviews, counts when it has one of the shapes.
fn confirmed_forms(site: &Site) -> HashSet<String> {
    let is_confirmed =
        |record: &Record| record.page().is_some_and(|page| page.role == Role::Product && !page.is_presumed);
    let confirmed = site.records.iter().filter(|(_, record)| is_confirmed(record));
    let urls = confirmed.filter_map(|(url, _)| Url::parse(url).ok());
    urls.flat_map(|url| [Some(Address(&url).shape()), Address(&url).product_id()]).flatten().collect()
}

fn copies(site: &Site) -> BTreeMap<&Arc<str>, &Arc<str>> {
    let is_revisit = |record: &Record| matches!(record.answer, Answer::Revisit(_));
    if !site.records.values().any(is_revisit) {
        return BTreeMap::new();
    }
    let originals = site.records.iter().rev().filter(|(_, record)| !is_revisit(record));
    let by_digest: HashMap<u64, _> =
        originals.filter_map(|(url, record)| Some((record.digest?, url))).collect();
    let original = |record: &Record| {
        let Answer::Revisit(named) = &record.answer else { return None };
        let named = named.as_deref().and_then(|url| site.records.get_key_value(url));
        let named = named.filter(|(_, original)| !is_revisit(original)).map(|(url, _)| url);
        named.or_else(|| by_digest.get(&record.digest?).copied())
    };
    site.records.iter().filter_map(|(url, record)| Some((url, original(record)?))).collect()
}

/// Leaves one page of each product, which takes in the addresses of the others and what they show.
fn merge_aliases(mut pages: Vec<Judged<'_>>, identities: Vec<Identity>) -> Vec<Judged<'_>> {
    let leaders = identity::leaders(&pages, &identities);
    let mut aliases: Vec<(usize, usize)> =
        leaders.iter().copied().zip(0..).filter(|(one, own)| one != own).collect();
    aliases.sort_unstable();
    for group in aliases.chunk_by(|one, other| one.0 == other.0) {
        let leader = group[0].0;
        let base = pages[leader].details();
        let by_url: HashMap<_, _> =
            base.markup.variants().iter().filter_map(|one| Some((one.url()?, one))).collect();
        for &(_, alias) in group {
            let url = Arc::clone(&pages[alias].row.url);
            if let Some(variant) = by_url.get(&*url) {
                let shown = pages[alias].details().visible;
                pages[leader].faults.extend(variants::compare_page(variant, &base.visible, &shown));
            }
            let is_mismatch = |verdict: &&Verdict| {
                [CheckId::STORE_PRICE_MATCH, CheckId::STORE_AVAILABILITY_MATCH].contains(&verdict.check)
                    && verdict.status == agentready_model::Status::Failed
            };
            let is_new = |verdict: &&Verdict| !pages[leader].verdicts().any(|own| own == *verdict);
            let mismatch = pages[alias].verdicts().filter(is_mismatch).find(is_new);
            let detail =
                mismatch.map(|verdict| format!("at {url}: {}", pages[alias].note(verdict).0.join("; ")));
            let is_read = pages[alias].is_read();
            let leader = &mut pages[leader];
            if !is_read {
                leader.cannot_verify(Fault::VariantPrice);
                leader.cannot_verify(Fault::OtherAddress);
            }
            if let Some(detail) = detail.filter(|_| leader.faults.is_empty()) {
                leader.faults.push((Fault::OtherAddress, detail));
            }
            leader.row.aliases.push(url);
        }
    }
    let mut positions = 0..;
    pages.retain(|_| positions.next().is_some_and(|at| leaders[at] == at));
    pages
}
