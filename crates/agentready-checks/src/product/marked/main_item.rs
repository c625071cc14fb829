//! Which of the marked-up products the page is about.

use crate::markup::{Item, Kind};
use crate::page::Page;
use crate::product::likeness::Name;
use crate::product::reading::Confidence;
use crate::product::visible::Visible;

const MAX_CANDIDATES: usize = 300;
/// The points that tie an item to the page beyond doubt.
const TIED: usize = 60;

/// Properties that lead to products other than the page's own.
const ASIDES: [&str; 8] = [
    "isRelatedTo",
    "isSimilarTo",
    "isAccessoryOrSparePartFor",
    "isConsumableFor",
    "itemListElement",
    "item",
    "includesObject",
    "typeOfGood",
];

/// The descriptions of the main product, the best first. Themes and plug-ins often write one each.
pub(super) fn main_items<'p>(page: &'p Page, visible: &Visible) -> Option<(Vec<Item<'p>>, Confidence)> {
    let heading = visible.facts.name.as_ref().map(|name| name.value.as_str());
    let titles = heading.into_iter().chain(page.markup().open_graph("og:title")).chain(page.title());
    let titles: Vec<Name> = titles.map(Name::new).collect();
    let canonical = page.links("canonical").find_map(|link| page.resolve(link.attr("href")?));
    let paths: Vec<&str> =
        canonical.iter().chain(page.url()).map(|url| url.path().trim_end_matches('/')).collect();

    let tie = |item: Item<'_>| {
        let name = Name::new(item.text("name").unwrap_or_default());
        let by_name = titles.iter().map(|title| (title.likeness(&name) + title.overlap(&name)) / 2).max();
        let address =
            item.text("url").or_else(|| item.item("offers")?.text("url")).and_then(|url| page.resolve(url));
        let is_here = address.is_some_and(|url| paths.contains(&url.path().trim_end_matches('/')));
        let holds_title =
            visible.title.is_some_and(|title| page.element(item.element()).contains(page.element(title)));
        let is_declared = item.referrers().any(|(_, property)| property == "mainEntity");
        by_name.unwrap_or(0).max(if is_here || holds_title || is_declared { TIED + 20 } else { 0 })
            + 5 * usize::from(is_here || holds_title)
    };
    let candidates = page.markup().items().filter(|item| is_candidate(*item)).take(MAX_CANDIDATES);
    let mut rated: Vec<(usize, Item<'p>)> = candidates.map(|item| (tie(item), item)).collect();
    if rated.iter().any(|(tie, item)| item.is(Kind::Product) && *tie >= TIED) {
        rated.retain(|(_, item)| item.is(Kind::Product));
    }
    rated.sort_by_key(|(tie, _)| std::cmp::Reverse(*tie));

    let &(best_tie, best) = rated.first()?;
    let best_name = Name::new(best.text("name").unwrap_or_default());
    let is_same = |&(tie, item): &(usize, Item<'_>)| {
        let likeness = item.text("name").map(|name| best_name.likeness(&Name::new(name)));
        item == best
            || likeness == Some(100)
            || (item.text("sku").is_some() && item.text("sku") == best.text("sku"))
            || (tie >= TIED
                && (tie + 5 >= best_tie
                    || likeness.is_none()
                    || item.syntax() != best.syntax() && tie >= TIED + 20))
    };
    let mut same: Vec<Item<'p>> = rated.iter().filter(|one| is_same(one)).map(|(_, item)| *item).collect();
    let is_alone = same.len() == rated.len();
    same.sort_by_key(|item| !(item.has("offers") || item.has("hasVariant")));
    match best_tie {
        // On a list, a product may well share its words with the heading.
        _ if visible.is_listing && !is_alone && best_tie < 100 => None,
        TIED.. => Some((same, Confidence::High)),
        _ if is_alone && best.is(Kind::Product) => Some((same, Confidence::Medium)),
        35.. if best.is(Kind::Product) && visible.cart_control.is_some() => Some((same, Confidence::Low)),
        _ => None,
    }
}

/// A product, or a book, an app or an event on offer, that is not listed as a part of something else.
fn is_candidate(item: Item<'_>) -> bool {
    let is_on_offer = || {
        item.has("offers") && !item.is(Kind::Offer) && !item.is(Kind::Organization) && !item.is(Kind::Service)
    };
    let is_part = |(outer, property): (Item<'_>, &str)| {
        ASIDES.contains(&property)
            || property == "hasVariant"
            || (property == "isVariantOf" && !item.has("hasVariant"))
            || (property == "itemOffered" && outer.referrers().any(|(owner, _)| owner != item))
    };
    (item.is(Kind::Product) || is_on_offer())
        && !item.is_reference()
        && (item.referrers().any(|(_, property)| property == "mainEntity") || !item.referrers().any(is_part))
}
