//! `store.variants`: each variant has an id, a price, a stock state and an address of its own.

use foldhash::HashMap;

use super::product_page::{mean_over_products, missing};
use crate::gather::site::{Site, Visit};
use crate::read::Page;
use crate::read::markup::Item;
use crate::read::product::{Offer, gtin_of, variants_of};
use crate::rules::{Verdict, share};
use crate::words::Folded;
use crate::words::lists::product::CHOICES;

struct Variant<'a> {
    has_id: bool,
    has_price: bool,
    has_stock: bool,
    url: Option<&'a str>,
}

pub(crate) fn check(site: &Site) -> Verdict {
    mean_over_products(site, judge)
}

fn judge(visit: &Visit, page: &Page) -> Verdict {
    let facts = page.product();
    let described = facts.marked.descriptions(page).into_iter();
    let variants =
        described.map(|item| variants(item, &facts.marked.offers)).max_by_key(Vec::len).unwrap_or_default();
    if variants.len() > 1 {
        return grade(visit, &variants);
    }
    let range = facts
        .marked
        .offers
        .iter()
        .filter_map(|offer| offer.price.as_ref())
        .find(|price| price.up_to.is_some());
    let names_its_group = facts
        .marked
        .descriptions(page)
        .iter()
        .any(|item| item.has("isVariantOf") || item.has("inProductGroupWithID"));
    match (range, choice(page)) {
        // Shopware writes quantity tiers as a range.
        (Some(_), None) if page.platform() == Some(crate::html::Platform::Shopware) => no_variants(),
        (Some(range), _) => Verdict::half(
            "range_only",
            "The markup gives a price range, but not each variant.",
        )
        .seen_on(visit, format!("prices from {} to {}", range.amount, range.up_to.unwrap_or(range.amount))),
        (None, Some(field)) if facts.looks_like_product_page() && !names_its_group => Verdict::fail(
            "variants_not_marked_up",
            "The page offers a choice of variants that its markup does not list.",
        )
        .seen_on(visit, field),
        _ => no_variants(),
    }
}

fn no_variants() -> Verdict {
    Verdict::unverifiable("no_variants", "No sampled product lists variants.")
        .with_fix("Nothing to do, unless products come in several sizes or colours.")
}

/// The variants of a group, or else the product's offers when each is for another item.
fn variants<'a>(product: Item<'a>, offers: &'a [Offer]) -> Vec<Variant<'a>> {
    let of_offer = |offer: &'a Offer| Variant {
        has_id: offer.sku.is_some() || offer.gtin.is_some() || offer.mpn.is_some(),
        has_price: offer.price.is_some(),
        has_stock: offer.availability.is_some(),
        url: offer.url.as_deref(),
    };
    let by_owner: HashMap<_, _> = offers.iter().rev().map(|offer| (offer.owner, offer)).collect();
    let of_item = |item: Item<'a>| {
        let offered = by_owner.get(&Some(item.index())).map(|offer| of_offer(offer));
        let offered =
            offered.unwrap_or(Variant { has_id: false, has_price: false, has_stock: false, url: None });
        let has_id = offered.has_id || item.has("sku") || item.has("mpn") || gtin_of(item).is_some();
        Variant { has_id, url: offered.url.or_else(|| item.text("url")), ..offered }
    };
    let listed: Vec<_> = variants_of(product).map(of_item).collect();
    if !listed.is_empty() {
        return listed;
    }
    let is_single = |offer: &&Offer| offer.owner == Some(product.index()) && !offer.is_aggregate;
    let own: Vec<_> = offers.iter().filter(is_single).collect();
    // Offers that differ in nothing but price or currency are tiers, sellers or markets.
    let differ = own.windows(2).any(|pair| {
        (&pair[0].sku, &pair[0].gtin, &pair[0].url) != (&pair[1].sku, &pair[1].gtin, &pair[1].url)
    });
    own.into_iter().filter(|_| differ).map(of_offer).collect()
}

fn grade(visit: &Visit, variants: &[Variant<'_>]) -> Verdict {
    let mut uses: HashMap<&str, usize> = HashMap::default();
    for url in variants.iter().filter_map(|variant| variant.url) {
        *uses.entry(url).or_default() += 1;
    }
    let count = |test: fn(&Variant<'_>) -> bool| variants.iter().filter(|variant| test(variant)).count();
    let counts = [
        ("an id", count(|variant| variant.has_id)),
        ("a price", count(|variant| variant.has_price)),
        ("an availability", count(|variant| variant.has_stock)),
        ("a URL of their own", uses.values().filter(|uses| **uses == 1).count()),
    ];
    let lacking = missing(&counts.map(|(name, count)| (name, count == variants.len())));
    let verdict = if lacking.is_empty() {
        Verdict::pass(
            "variants_complete",
            "Each variant has an id, a price, an availability and its own URL.",
        )
    } else {
        let credit = share(counts.iter().map(|(_, count)| count).sum(), 4 * variants.len());
        Verdict::graded(credit, "variants_incomplete", format!("Variants lack: {lacking}."))
    };
    let tally = counts.map(|(name, count)| format!("{count} with {name}")).join(", ");
    verdict.seen_on(visit, format!("{} variants: {tally}", variants.len()))
}

/// A list of sizes or colours in the form that buys the product.
fn choice(page: &Page) -> Option<String> {
    let button = page.element(page.product().visible.cart_control?);
    let form = button.ancestors().find(|outer| outer.tag() == "form")?;
    let mut lists = form.descendants().filter(|element| element.tag() == "select");
    let list = lists.find(|list| {
        let options =
            list.descendants().filter(|option| option.tag() == "option" && option.attr("value") != Some(""));
        options.count() > 1
            && ["name", "id"]
                .iter()
                .filter_map(|name| list.attr(name))
                .any(|name| CHOICES.is_in(&Folded::new(name)))
    })?;
    Some(list.selector())
}
