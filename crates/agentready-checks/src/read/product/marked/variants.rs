//! The variants that the markup lists: a group's, or a product's offers when each is for another item.

use foldhash::HashMap;

use super::{Offer, gtin_of, offers_of, variants_of};
use crate::read::Page;
use crate::read::markup::Item;
use crate::read::product::variant::{MAX_VARIANTS, Variant};

/// Themes and plug-ins write a description each, and few pages have more.
const MAX_DESCRIPTIONS: usize = 8;

/// The longest list that any of the main product's descriptions gives. One variant alone is no list.
pub(super) fn read(page: &Page, descriptions: &[Item<'_>], offers: &[Offer]) -> Vec<Variant> {
    let listed = |product: &Item<'_>| {
        let mut variants = of_group(*product, offers);
        if variants.is_empty()
            && let Some(group) = product.item("isVariantOf")
        {
            variants = of_group(group, &offers_of(group).take(MAX_VARIANTS).collect::<Vec<_>>());
        }
        if variants.len() < 2 { of_offers(*product, offers) } else { variants }
    };
    let lists = descriptions.iter().take(MAX_DESCRIPTIONS).rev().map(listed);
    let mut variants = lists.filter(|list| list.len() > 1).max_by_key(Vec::len).unwrap_or_default();
    for variant in &mut variants {
        if let Some(url) = variant.url().and_then(|url| page.resolve(url)) {
            variant.id = url.query_pairs().find(|(name, _)| name == "variant").map(|(_, id)| id.into_owned());
            variant.url = Some(url.into());
        }
    }
    variants
}

fn of_group(group: Item<'_>, offers: &[Offer]) -> Vec<Variant> {
    let by_owner: HashMap<_, _> = offers.iter().rev().map(|offer| (offer.owner, offer)).collect();
    let of_item = |item: Item<'_>| {
        let text = |property| item.text(property).map(str::to_owned);
        let offered = by_owner.get(&Some(item.index())).map(|offer| of_offer(offer)).unwrap_or_default();
        Variant {
            name: text("name").or(offered.name),
            url: offered.url.or_else(|| text("url")),
            sku: text("sku").or(offered.sku),
            gtin: gtin_of(item).or(offered.gtin),
            mpn: text("mpn").or(offered.mpn),
            ..offered
        }
    };
    variants_of(group).filter(|item| !is_on_another_page(*item)).map(of_item).take(MAX_VARIANTS).collect()
}

/// Google asks a group to list the variants that have pages of their own by their address alone.
fn is_on_another_page(variant: Item<'_>) -> bool {
    variant.has("url") && variant.properties().all(|(name, _)| matches!(name, "url" | "isVariantOf"))
}

fn of_offers(product: Item<'_>, offers: &[Offer]) -> Vec<Variant> {
    let is_single = |offer: &&Offer| offer.owner == Some(product.index()) && !offer.is_aggregate;
    let own: Vec<_> = offers.iter().filter(is_single).collect();
    // Offers that differ in nothing but price or currency are tiers, sellers or markets.
    let differ = own.windows(2).any(|pair| {
        (&pair[0].sku, &pair[0].gtin, &pair[0].url) != (&pair[1].sku, &pair[1].gtin, &pair[1].url)
    });
    own.into_iter().filter(|_| differ).map(of_offer).collect()
}

fn of_offer(offer: &Offer) -> Variant {
    Variant {
        id: None,
        name: offer.name.clone(),
        url: offer.url.clone(),
        sku: offer.sku.clone(),
        gtin: offer.gtin.clone(),
        mpn: offer.mpn.clone(),
        price: offer.price.as_ref().map(|price| price.amount.to_string()),
        currency: offer.currency.map(|currency| currency.to_string()),
        availability: offer.availability,
    }
}
