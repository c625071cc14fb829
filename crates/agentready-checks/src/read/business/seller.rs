//! The organisation that runs a site, among all those that its markup names.

use crate::read::Page;
use crate::read::markup::{Item, Kind, Value};
use crate::words::Folded;
use crate::words::lists::contact::LEGAL_FORMS;

const MAX_ORGANISATIONS: usize = 500;

/// Properties that name somebody else: a product's maker, a review's author, a client.
const OTHER_PARTIES: &[&str] = &[
    "brand",
    "manufacturer",
    "author",
    "creator",
    "sponsor",
    "funder",
    "memberOf",
    "alumniOf",
    "affiliation",
    "customer",
    "mentions",
    "recognizedBy",
    "competitor",
    "performer",
    "location",
    "item",
    "itemListElement",
];

pub(crate) fn sellers(page: &Page) -> impl Iterator<Item = Item<'_>> {
    // A hotel's page also marks up the restaurants nearby.
    let has_lodging = page.markup().of_kind(Kind::Lodging).any(|item| item.referrers().next().is_none());
    let own_kind =
        move |item: &Item<'_>| !has_lodging || item.is(Kind::Lodging) || !item.is(Kind::LocalBusiness);
    page.markup().of_kind(Kind::Organization).take(MAX_ORGANISATIONS).filter(own_kind).filter(|item| {
        let is_other =
            |(_, property): (_, &str)| OTHER_PARTIES.iter().any(|other| other.eq_ignore_ascii_case(property));
        // A shop that is its own brand points to its top-level description by `@id`.
        item.referrers().next().is_none() || !item.referrers().all(is_other) || is_sites_own(*item, page)
    })
}

fn is_sites_own(item: Item<'_>, page: &Page) -> bool {
    let address = item.id().or_else(|| item.text("url")).and_then(|address| page.resolve(address));
    let is_root =
        address.zip(page.url()).is_some_and(|(own, here)| own.host() == here.host() && own.path() == "/");
    is_root && item.has("name")
}

/// The first of `properties` that `item` fills in, as evidence. An empty nested item does not count.
pub(crate) fn states(item: Item<'_>, properties: &[&str]) -> Option<String> {
    properties.iter().find_map(|&property| {
        let shown = item.values(property).find_map(|value| match value {
            Value::Text(text) => Some(text.to_owned()),
            Value::Item(inner) if inner.is_reference() => inner.id().map(str::to_owned),
            Value::Item(inner) => summary(inner),
        })?;
        Some(format!("{property} = {shown}"))
    })
}

fn summary(item: Item<'_>) -> Option<String> {
    const SHOWN: usize = 4;
    let values =
        item.properties().filter(|(name, _)| !is_qualifier(item, name)).take(SHOWN).map(|(name, value)| {
            match value {
                Value::Text(text) => text,
                Value::Item(_) => name,
            }
        });
    Some(values.collect::<Vec<_>>().join(", ")).filter(|summary| !summary.is_empty())
}

/// Whether a property says nothing without another: a unit without a number, or "true" of a feature without a name.
fn is_qualifier(item: Item<'_>, property: &str) -> bool {
    matches!(property, "unitCode" | "unitText" | "currency")
        || property == "value" && item.has_type("LocationFeatureSpecification") && !item.has("name")
}

/// Whether a property of `item`, or one of the items inside it, gives a figure.
pub(crate) fn has_figure(item: Item<'_>, property: &str) -> bool {
    fn is_figure(value: Value<'_>, depth: u8) -> bool {
        match value {
            Value::Text(text) => text.contains(|c: char| c.is_ascii_digit()),
            Value::Item(inner) => {
                depth > 0 && inner.properties().take(8).any(|(_, value)| is_figure(value, depth - 1))
            }
        }
    }
    item.values(property).take(8).any(|value| is_figure(value, 2))
}

/// An address that says more than the country.
pub(crate) fn has_address(item: Item<'_>) -> Option<String> {
    let holders = std::iter::once(item).chain(item.items("location"));
    holders.into_iter().find_map(|holder| {
        let is_place = holder.values("address").any(|address| match address {
            Value::Text(_) => true,
            Value::Item(parts) => {
                ["streetAddress", "addressLocality", "postalCode", "name"].iter().any(|part| parts.has(part))
            }
        });
        states(holder, &["address"]).filter(|_| is_place)
    })
}

/// Whether most of a name, without its legal form, is in the title, the text or an image's text.
pub(crate) fn shows_name(page: &Page, name: &str) -> bool {
    let mut bare = Folded::new(name).as_str().to_owned();
    for form in LEGAL_FORMS.hits(&Folded::new(name)).iter().rev() {
        if bare.get(form.start..form.end).is_some() {
            bare.replace_range(form.start..form.end, " ");
        }
    }
    let labels = page.title().into_iter().chain(page.by_tag("img").filter_map(|image| image.attr("alt")));
    let lines = page.prose().sentences().iter().map(|sentence| sentence.folded.as_str().to_owned());
    let shown: String = labels.map(|label| Folded::new(label).as_str().to_owned()).chain(lines).collect();
    let shown = shown.replace(' ', "");
    let words: Vec<_> = bare.split_whitespace().take(12).collect();
    3 * words.iter().filter(|word| shown.contains(**word)).count() >= 2 * words.len()
}
