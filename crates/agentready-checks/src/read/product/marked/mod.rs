//! The main product as its markup states it.

mod description;
mod main_item;
mod offer;
mod open_graph;
mod variants;

pub(crate) use offer::{MarkedPrice, Offer};

use self::description::Description;
use self::main_item::MainItems;
use self::offer::{FEW, Outer};
use super::gtin::{gtin_of_isbn_10, valid_gtin};
use super::reading::{Confidence, Fact, Facts};
use super::visible::{Standing, Visible};
use crate::read::Page;
use crate::read::markup::{Item, Kind};

const MAX_OFFERS: usize = 2_000;
const MAX_DESCRIPTIONS: usize = 100;
const GTIN_PROPERTIES: [&str; 6] = ["gtin", "gtin13", "gtin12", "gtin14", "gtin8", "isbn"];

#[derive(Debug, Default)]
pub(crate) struct Marked {
    /// With Open Graph filling the gaps.
    pub(crate) facts: Facts,
    pub(crate) description: Description,
    /// How surely the markup is about the page's own product.
    pub(crate) confidence: Option<Confidence>,
    /// Some marked-up product could be neither tied to the page nor ruled out.
    pub(crate) is_undecided: bool,
    pub(crate) offers: Vec<Offer>,
    pub(crate) open_graph: Facts,
    pub(crate) has_open_graph_product: bool,
}

impl Marked {
    pub(super) fn read(page: &Page, visible: &Visible) -> Self {
        let MainItems { mut items, mut confidence, is_undecided } = main_item::main_items(page, visible);
        items.truncate(MAX_DESCRIPTIONS);
        let mut offers: Vec<Offer> =
            items.iter().flat_map(|item| offers_of(*item)).take(MAX_OFFERS).collect();
        if offers.is_empty()
            && let Some(offer) = lone_offer(page)
        {
            offers.push(offer);
            confidence = confidence.or(Some(Confidence::Medium));
        }
        for price in offers.iter_mut().filter_map(|offer| offer.price.as_mut()) {
            price.find_on_page(page, &visible.prices);
        }
        let mut marked = Self {
            facts: Facts::default(),
            description: Description::read(&items),
            confidence,
            is_undecided,
            offers,
            open_graph: open_graph::read(page.markup()),
            has_open_graph_product: open_graph::describes_product(page.markup()),
        };
        marked.facts = marked.stated_facts(page, visible, &items).or(marked.open_graph.clone());
        marked
    }

    /// Whether the limit on offers was reached, so that some may not have been read.
    pub(crate) fn has_unread_offers(&self) -> bool {
        self.offers.len() >= MAX_OFFERS
    }

    /// Of several variants' offers, the one that the page is showing.
    fn shown_offer(&self, page: &Page, visible: &Visible) -> Option<&Offer> {
        let query = page.url().and_then(|url| url.query());
        let rank = |offer: &&Offer| {
            let amount = offer.price.as_ref().map(|price| price.amount);
            let is_shown = |standing| {
                visible
                    .prices
                    .all
                    .iter()
                    .any(|shown| shown.standing == standing && Some(shown.amount) == amount)
            };
            (
                amount.is_none(),
                !query.zip(offer.url.as_deref()).is_some_and(|(query, url)| url.ends_with(query)),
                amount != visible.facts.price.as_ref().map(|price| price.value),
                !is_shown(Standing::Selling),
                offer.availability.is_some_and(|state| !state.can_be_ordered()),
            )
        };
        self.offers.iter().min_by_key(rank)
    }

    fn stated_facts(&self, page: &Page, visible: &Visible, items: &[Item<'_>]) -> Facts {
        let Some(confidence) = self.confidence else { return Facts::default() };
        let offer = self.shown_offer(page, visible);
        let variant =
            offer.and_then(|offer| page.markup().items().find(|item| Some(item.index()) == offer.owner));
        let groups = items.iter().filter_map(|item| item.item("isVariantOf"));
        let holders: Vec<Item<'_>> = items.iter().copied().chain(variant).chain(groups).collect();
        let stated = |property: &str, read: &dyn Fn(Item<'_>) -> Option<String>| {
            holders.iter().find_map(|item| {
                Some(Fact::new(read(*item)?, confidence, format!("{} {property}", item.syntax().name())))
            })
        };
        let text = |property: &str| stated(property, &|item| item.text_or_name(property).map(str::to_owned));
        let offers = || offer.into_iter().chain(&self.offers);
        Facts {
            name: text("name"),
            price: offered(offers(), "price", confidence, |offer| Some(offer.price.as_ref()?.amount)),
            currency: offered(offers(), "priceCurrency", confidence, |offer| offer.currency),
            sku: text("sku")
                .or_else(|| offered(offers().take(1), "sku", confidence, |offer| offer.sku.clone()))
                .or_else(|| {
                    let id = text("productID").or_else(|| text("productGroupID"))?;
                    Some(id.with_confidence(Confidence::Low))
                }),
            gtin: stated("gtin", &gtin_of)
                .or_else(|| offered(offers().take(1), "gtin", confidence, |offer| offer.gtin.clone())),
            brand: text("brand").or_else(|| text("manufacturer")),
            availability: offered(offers(), "availability", confidence, |offer| offer.availability),
            variants: variants::read(page, items, &self.offers),
        }
    }
}

fn offered<'a, T>(
    mut offers: impl Iterator<Item = &'a Offer>,
    property: &str,
    confidence: Confidence,
    read: impl Fn(&Offer) -> Option<T>,
) -> Option<Fact<T>> {
    offers.find_map(|offer| Some(Fact::new(read(offer)?, confidence, format!("{} {property}", offer.origin))))
}

/// The first valid GTIN, whichever property holds it: PrestaShop puts a UPC in `gtin13`.
fn gtin_of(item: Item<'_>) -> Option<String> {
    let gtin =
        GTIN_PROPERTIES.iter().flat_map(|property| item.texts(property).take(FEW)).find_map(valid_gtin);
    gtin.or_else(|| gtin_of_isbn_10(item.text("isbn")?))
}

/// The values of `item`'s `property`, or without any, the items that point to it by `inverse`.
fn linked<'p>(
    item: Item<'p>,
    property: &'static str,
    inverse: &'static str,
) -> impl Iterator<Item = Item<'p>> {
    let is_stated = item.has(property);
    let pointing = item.referrers().filter(move |(_, name)| !is_stated && *name == inverse);
    item.items(property).chain(pointing.map(|(other, _)| other)).take(MAX_OFFERS)
}

fn variants_of(group: Item<'_>) -> impl Iterator<Item = Item<'_>> {
    linked(group, "hasVariant", "isVariantOf")
}

fn offers_of(product: Item<'_>) -> impl Iterator<Item = Offer> {
    let models = product.items("model").filter(|model| model.has("offers"));
    std::iter::once(product).chain(variants_of(product)).chain(models).flat_map(move |owner| {
        // Careless Microdata puts the price on the product itself.
        let itself = (owner.has("price") && !owner.has("offers")).then_some(owner);
        let of_owner = Outer::of(owner);
        linked(owner, "offers", "itemOffered").chain(itself).flat_map(move |offer| {
            let of_aggregate = Outer::of(offer);
            let inner = offer.items("offers").map(move |inner| (inner, of_aggregate));
            let all = inner.chain([(offer, of_owner)]);
            all.map(move |(offer, outer)| Offer::read(offer, outer, Some(owner.index()), product.index()))
        })
    })
}

/// An offer that no product refers to, if the page has only one.
fn lone_offer(page: &Page) -> Option<Offer> {
    let mut loose = page.markup().of_kind(Kind::Offer).filter(|offer| offer.referrers().next().is_none());
    let offer = loose.next().filter(|_| loose.next().is_none())?;
    Some(Offer::read(offer, Outer::of(offer), None, offer.index()))
}
