//! Which of the marked-up products the page is about.

use url::Url;

use crate::html::Element;
use crate::read::Page;
use crate::read::markup::{Item, Kind};
use crate::read::product::likeness::Name;
use crate::read::product::reading::Confidence;
use crate::read::product::visible::Visible;

const MAX_CANDIDATES: usize = 300;
/// The points that tie an item to the page beyond doubt.
const TIED: usize = 60;
/// The points of a name that merely resembles the page's.
const AKIN: usize = 35;
/// The points of an item that has the page's address or holds its heading.
const ANCHORED: usize = 80;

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

/// What the search for the main product found.
#[derive(Default)]
pub(super) struct MainItems<'p> {
    /// Its descriptions, the best first. Themes and plug-ins often write one each.
    pub(super) items: Vec<Item<'p>>,
    pub(super) confidence: Option<Confidence>,
    /// Some product could be neither tied to the page nor ruled out.
    pub(super) is_undecided: bool,
}

pub(super) fn main_items<'p>(page: &'p Page, visible: &Visible) -> MainItems<'p> {
    let subject = Subject::of(page, visible);
    let candidates = page.markup().items().filter(|item| is_candidate(*item)).take(MAX_CANDIDATES);
    let mut rated: Vec<_> = candidates.filter_map(|item| Some((subject.tie(item)?, item))).collect();
    if rated.iter().any(|(tie, item)| item.is(Kind::Product) && *tie >= TIED) {
        rated.retain(|(_, item)| item.is(Kind::Product));
    }
    rated.sort_by_key(|(tie, _)| std::cmp::Reverse(*tie));
    let Some(&(best_tie, best)) = rated.first() else { return MainItems::default() };

    let same = rated.iter().filter(|other| describes_the_same((best_tie, best), **other));
    let mut items: Vec<_> = same.map(|(_, item)| *item).collect();
    items.sort_by_key(|item| !(item.has("offers") || item.has("hasVariant")));
    let is_alone = items.len() == rated.len();
    let confidence = match best_tie {
        // On a list, a product may well share its words with the heading.
        ..100 if visible.is_listing() && !is_alone => None,
        TIED.. => Some(Confidence::High),
        _ if !best.is(Kind::Product) => is_alone.then_some(Confidence::Low),
        _ if is_alone && (best_tie >= AKIN || !best.has("name")) => Some(Confidence::Medium),
        _ if is_alone || (best_tie >= AKIN && visible.cart_control.is_some()) => Some(Confidence::Low),
        _ => None,
    };
    match confidence {
        Some(_) => MainItems { items, confidence, is_undecided: false },
        None => MainItems {
            is_undecided: rated.iter().any(|(_, item)| item.is(Kind::Product)),
            ..MainItems::default()
        },
    }
}

/// What the page says that it is about.
struct Subject<'p> {
    page: &'p Page,
    heading: Option<Element<'p>>,
    names: Vec<Name>,
    paths: Vec<String>,
}

impl<'p> Subject<'p> {
    fn of(page: &'p Page, visible: &Visible) -> Self {
        let heading = visible.title.map(|id| page.element(id));
        let names = heading.map(Element::text).into_iter().chain(page.markup().open_graph("og:title"));
        let canonical = page.links("canonical").find_map(|link| page.resolve(link.attr("href")?));
        Self {
            page,
            heading,
            names: names.chain(page.title()).map(Name::new).collect(),
            paths: canonical.iter().chain(page.url()).map(path_of).collect(),
        }
    }

    /// How closely an item is tied to the page, or `None` when it is plainly another page's.
    fn tie(&self, item: Item<'_>) -> Option<usize> {
        let name = Name::new(item.text("name").unwrap_or_default());
        let by_name = self.names.iter().map(|own| (own.likeness(&name) + own.overlap(&name)) / 2).max();
        let by_name = by_name.unwrap_or(0);
        let address = item.text("url").or_else(|| item.item("offers")?.text("url"));
        let path = address.and_then(|address| self.page.resolve(address)).map(|url| path_of(&url));
        let scope = self.page.element(item.element());
        if path.as_ref().is_some_and(|path| self.paths.contains(path))
            || self.heading.is_some_and(|heading| scope.contains(heading))
            || item.referrers().any(|(_, property)| property == "mainEntity")
        {
            return Some(by_name.max(ANCHORED) + 5);
        }
        let is_linked_box = self.heading.is_some()
            && scope.text().len() < 300
            && scope.subtree().take(100).any(Element::is_in_link);
        let leads_away = (path.is_some() && !self.paths.is_empty()) || is_linked_box;
        (!leads_away || by_name >= TIED).then(|| by_name - if leads_away { 10 } else { 0 })
    }
}

fn path_of(url: &Url) -> String {
    url.path().trim_end_matches('/').to_lowercase()
}

fn describes_the_same((best_tie, best): (usize, Item<'_>), (tie, item): (usize, Item<'_>)) -> bool {
    let names = best.text("name").zip(item.text("name"));
    let is_other_syntax = item.syntax() != best.syntax();
    item == best
        || names.is_some_and(|(one, other)| Name::new(one).likeness(&Name::new(other)) == 100)
        || (item.text("sku").is_some() && item.text("sku") == best.text("sku"))
        || (tie >= TIED && (tie + 5 >= best_tie || names.is_none() || (is_other_syntax && tie >= ANCHORED)))
}

/// A product, or a book, an app or an event on offer, that is not listed as a part of something else.
fn is_candidate(item: Item<'_>) -> bool {
    let is_on_offer = || {
        item.has("offers") && !item.is(Kind::Offer) && !item.is(Kind::Organization) && !item.is(Kind::Service)
    };
    let is_group = item.has("hasVariant");
    let is_part = |(outer, property): (Item<'_>, &str)| {
        ASIDES.contains(&property)
            || property == "hasVariant"
            || (property == "isVariantOf" && !is_group)
            || (property == "itemOffered" && outer.referrers().any(|(owner, _)| owner != item))
    };
    (item.is(Kind::Product) || is_on_offer())
        && !item.is_reference()
        && (item.referrers().any(|(_, property)| property == "mainEntity") || !item.referrers().any(is_part))
}
