//! Whether the facts in a business's markup are those on its pages.
//!
//! A site may have branches, seasons and several lines, so a fact agrees when any marked-up value is
//! shown anywhere, and differs only when other values are shown and none of these.

use agentready_model::Reason;
use rust_decimal::Decimal;

use super::doubt;
use crate::Role;
use crate::gather::site::{Site, Visit};
use crate::read::Page;
use crate::read::business::sellers;
use crate::read::business::shows_name;
use crate::read::markup::{Item, Kind};
use crate::read::price::{Price, mentions};
use crate::read::text::{Phone, Prose, Rate, addresses, postcode_key};
use crate::rules::{Verdict, share};
use crate::words::Folded;
use crate::words::LinkTopic;
use crate::words::lists::contact::STREETS;
use crate::words::lists::form::SEPARATE_LINES;

/// How much of a street's name has to agree: "Seestraße" is also written "Seestr.".
const STEM_CHARS: usize = 5;

struct Pair<'s> {
    fact: &'static str,
    visit: &'s Visit,
    agrees: bool,
    detail: String,
}

pub(crate) struct Agreement<'s> {
    site: &'s Site,
    pairs: Vec<Pair<'s>>,
}

impl<'s> Agreement<'s> {
    /// Compares what every business has: name, phone, and postcode or else street.
    pub(crate) fn of(site: &'s Site) -> Self {
        let mut agreement = Self { site, pairs: Vec::new() };
        agreement.compare_name();
        agreement.compare_phone();
        agreement.compare_postcode();
        if agreement.pairs.iter().all(|pair| pair.fact != "postcode") {
            agreement.compare_street();
        }
        agreement
    }

    fn pages(&self) -> impl Iterator<Item = (&'s Visit, &'s Page)> + use<'s> {
        self.site.pages().filter(|(visit, _)| visit.roles != [Role::Privacy])
    }

    /// Adds a pair for `fact` if both the markup and the text give it.
    pub(crate) fn compare<T: ToString>(
        &mut self,
        fact: &'static str,
        marked: impl Fn(&'s Page) -> Vec<T>,
        shown: impl Fn(&'s Page) -> Vec<T>,
        same: impl Fn(&T, &T) -> bool,
    ) {
        const MAX_VALUES: usize = 500;
        let on_pages = |read: &dyn Fn(&'s Page) -> Vec<T>| -> Vec<_> {
            let values = self
                .pages()
                .flat_map(|(visit, page)| read(page).into_iter().map(move |value| (visit, value)));
            values.take(MAX_VALUES).collect()
        };
        let marked = on_pages(&marked);
        let Some((visit, first)) = marked.first() else { return };
        let shown = on_pages(&shown);
        let matching = marked.iter().find(|(_, value)| shown.iter().any(|(_, other)| same(value, other)));
        match (matching, shown.first()) {
            (Some((visit, value)), _) => self.agree(fact, visit, &value.to_string()),
            (None, Some((_, other))) => self.differ(fact, visit, &first.to_string(), &other.to_string()),
            (None, None) => {}
        }
    }

    fn agree(&mut self, fact: &'static str, visit: &'s Visit, value: &str) {
        self.pairs.push(Pair { fact, visit, agrees: true, detail: format!("{fact}: {value} in both") });
    }

    fn differ(&mut self, fact: &'static str, visit: &'s Visit, marked: &str, shown: &str) {
        let detail = format!("{fact}: {marked} in the markup, {shown} on the site");
        self.pairs.push(Pair { fact, visit, agrees: false, detail });
    }

    fn compare_name(&mut self) {
        let names =
            |page| sellers(page).flat_map(|seller| seller.texts("name").chain(seller.texts("alternateName")));
        let marked: Vec<_> = self
            .pages()
            .flat_map(|(visit, page)| names(page).take(20).map(move |name| (visit, page, name)))
            .collect();
        if let Some((visit, _, name)) = marked.iter().find(|(_, page, name)| shows_name(page, name)) {
            self.agree("name", visit, name);
        } else if let Some((visit, page, name)) = marked.first()
            && let Some(title) = page.title()
            // A name in another script than the page's cannot be compared.
            && name.is_ascii() == title.chars().filter(|c| c.is_alphabetic()).all(|c| c < '\u{250}')
        {
            self.differ("name", visit, name, title);
        }
    }

    fn compare_phone(&mut self) {
        let marked = |page: &Page| page.contacts().marked_phones.clone();
        let all_marked: Vec<_> = self.pages().flat_map(|(_, page)| marked(page)).take(50).collect();
        let shown = |page: &Page| {
            let separate: Vec<_> =
                page.prose().sentences().iter().filter(|line| line.has(&SEPARATE_LINES)).take(50).collect();
            let separate =
                crate::read::text::phones(&Prose::new(separate.iter().map(|line| line.text.as_str())));
            let is_among = |phone: &Phone, list: &[Phone]| list.iter().any(|other| phone.is_same_line(other));
            let mut phones = page.contacts().shown_phones.clone();
            phones.retain(|phone| is_among(phone, &all_marked) || !is_among(phone, &separate));
            phones
        };
        self.compare("phone", marked, shown, Phone::is_same_line);
    }

    fn compare_postcode(&mut self) {
        let marked = |page| {
            let addresses = sellers(page).flat_map(|seller| seller.items("address"));
            addresses.flat_map(|address| address.texts("postalCode")).map(str::to_owned).collect::<Vec<_>>()
        };
        let all_marked: Vec<_> = self.pages().flat_map(|(_, page)| marked(page)).take(50).collect();
        let shown = |page: &Page| {
            // The address reader is strict, so the marked-up code is also looked for as it is.
            let verbatim = all_marked.iter().filter(|code| page.full_text().contains(code.as_str())).cloned();
            verbatim.chain(addresses(page.prose()).filter_map(|address| address.postcode)).collect()
        };
        self.compare("postcode", marked, shown, |a, b| postcode_key(a) == postcode_key(b));
    }

    /// Compares streets by the start of their longest word, because they are abbreviated in many ways.
    fn compare_street(&mut self) {
        let marked = |page| {
            let addresses = sellers(page).flat_map(|seller| seller.items("address"));
            addresses
                .flat_map(|address| address.texts("streetAddress"))
                .map(str::to_owned)
                .collect::<Vec<_>>()
        };
        let is_in = |street: &String, text: &String| {
            let (street, text) = (Folded::new(street), Folded::new(text));
            let names = street.words().filter(|word| STREETS.whole(&Folded::new(word)).is_none());
            let name = names.max_by_key(|word| word.len()).or(street.words().next()).unwrap_or_default();
            text.as_str().contains(&name.chars().take(STEM_CHARS).collect::<String>())
        };
        let all_marked: Vec<_> = self.pages().flat_map(|(_, page)| marked(page)).take(50).collect();
        let shown = |page: &Page| {
            let verbatim =
                all_marked.iter().filter(|street| page.full_text().contains(street.as_str())).cloned();
            let with_street =
                addresses(page.prose()).filter(|address| STREETS.is_in(&Folded::new(&address.text)));
            verbatim.chain(with_street.map(|address| address.text)).take(20).collect()
        };
        self.compare("street", marked, shown, is_in);
    }

    /// Compares the offers on each page with the prices that `shown` reads on that same page.
    pub(crate) fn compare_price(&mut self, fact: &'static str, shown: fn(&Prose) -> Vec<Rate<'_>>) {
        let mut mismatch = None;
        for (visit, page) in self.pages() {
            let marked: Vec<_> =
                page.markup().of_kind(Kind::Offer).filter_map(offer_price).take(200).collect();
            let Some(&first) = marked.first() else { continue };
            if let Some(same) = mentions(page.full_text()).find(|price| {
                price.currency.is_some() && marked.iter().any(|&own| is_shown_as(own, price.amount))
            }) {
                return self.agree(fact, visit, &same.amount.to_string());
            }
            mismatch = mismatch.or_else(|| Some((visit, first, shown(page.prose()).first()?.amount)));
        }
        if let Some((visit, marked, shown)) = mismatch {
            self.differ(fact, visit, &marked.to_string(), &shown.to_string());
        }
    }

    pub(crate) fn verdict(mut self) -> Verdict {
        if self.pairs.is_empty() {
            let message = "No fact is given both in markup and in text, so there is nothing to compare.";
            return doubt(self.site, &[])
                .unwrap_or_else(|| Verdict::unverifiable(Reason::NOTHING_TO_COMPARE, message));
        }
        self.pairs.sort_by_key(|pair| pair.agrees);
        let differing: Vec<_> = self.pairs.iter().filter(|pair| !pair.agrees).map(|pair| pair.fact).collect();
        let verdict = if differing.is_empty() {
            Verdict::pass(Reason::FACTS_AGREE, "The markup agrees with the text.")
        } else if let Some(doubt) = doubt(self.site, &[LinkTopic::Contact]) {
            return doubt;
        } else {
            let credit = share(self.pairs.len() - differing.len(), self.pairs.len());
            Verdict::graded(
                credit,
                Reason::FACTS_DIFFER,
                format!("The markup and the text differ on: {}.", differing.join(", ")),
            )
        };
        self.pairs.iter().fold(verdict, |verdict, pair| verdict.seen_on(pair.visit, &pair.detail))
    }
}

/// True when `shown` is `marked` as pages write it: exact, rounded, or with raised cents and no decimal mark.
fn is_shown_as(marked: Decimal, shown: Decimal) -> bool {
    let as_cents = marked.checked_mul(Decimal::ONE_HUNDRED).filter(|_| shown.scale() == 0);
    [Some(marked), Some(marked.floor()), Some(marked.ceil()), as_cents].contains(&Some(shown))
}

/// An offer's positive price or the start of its range, stated directly or in a specification.
pub(crate) fn offer_price(offer: Item<'_>) -> Option<Decimal> {
    let holders = std::iter::once(offer).chain(offer.items("priceSpecification"));
    let mut values = holders.flat_map(|holder| {
        ["price", "lowPrice", "minPrice"].into_iter().filter_map(move |name| holder.text(name))
    });
    values.find_map(|value| {
        let amount = crate::read::price::parse_plain(value).or_else(|| Some(Price::parse(value)?.amount))?;
        (amount > Decimal::ZERO).then_some(amount)
    })
}
