//! Which links lead to the same page, and which to the same product.

use url::Url;

/// Parameters that count visits and change nothing on the page.
const TRACKING: [&str; 7] = ["gclid", "srsltid", "fbclid", "msclkid", "gad_source", "mc_cid", "mc_eid"];
/// Parameters that choose a variant on a product's page.
const CHOICES: [&str; 10] = [
    "variant",
    "variant_id",
    "variation",
    "variation_id",
    "id_product_attribute",
    "sku",
    "size",
    "color",
    "colour",
    "option",
];

fn is_tracking(name: &str) -> bool {
    name.starts_with("utm_") || TRACKING.contains(&name)
}

fn is_choice(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    name.starts_with("attribute_") || name.starts_with("dwvar_") || CHOICES.contains(&name.as_str())
}

/// The address to request for a link: without its fragment and its tracking parameters.
pub(super) fn page_of(link: &str) -> Option<Url> {
    without(link, is_tracking)
}

/// The address of a link's product, with no variant chosen.
pub(super) fn product_of(link: &str) -> Option<Url> {
    without(link, |name| is_tracking(name) || is_choice(name))
}

fn without(link: &str, is_dropped: impl Fn(&str) -> bool) -> Option<Url> {
    let mut url = Url::parse(link).ok().filter(|url| matches!(url.scheme(), "http" | "https"))?;
    url.set_fragment(None);
    if let Some(query) = url.query() {
        let is_kept = |pair: &&str| !pair.is_empty() && !is_dropped(pair.split('=').next().unwrap_or(pair));
        let kept = query.split('&').filter(is_kept).collect::<Vec<_>>().join("&");
        url.set_query(Some(kept.as_str()).filter(|kept| !kept.is_empty()));
    }
    Some(url)
}

/// The last part of the path, which names the product under any language or category.
pub(super) fn slug(url: &Url) -> String {
    url.path().trim_end_matches('/').rsplit('/').next().unwrap_or_default().to_ascii_lowercase()
}

/// Whether `link` makes every choice that a variant's address makes. It may add others, such as a currency.
pub(super) fn selects(link: &Url, variant: &Url) -> bool {
    let choices = || variant.query_pairs().filter(|(name, _)| !is_tracking(name));
    slug(link) == slug(variant)
        && variant.fragment().is_none_or(|fragment| link.fragment() == Some(fragment))
        && choices().all(|choice| link.query_pairs().any(|pair| pair == choice))
}

/// Whether an address chooses a variant on its product's page.
pub(super) fn has_choice(url: &Url) -> bool {
    url.query_pairs().any(|(name, _)| is_choice(&name))
}
