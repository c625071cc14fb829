//! Follows the best link to each page that every site of a sector has: policies, contact, cart.

use std::cmp::Reverse;

use agentready_model::Sector;
use url::Url;

use super::links::{Link, is_frame};
use super::{Plan, paths};
use crate::Role;
use crate::gather::evidence::Archive;
use crate::gather::sector::wanted_topics;
use crate::html::Region;
use crate::http::address::same_host;
use crate::words::LinkTopic::{self, *};

/// Runs until it finds nothing new, so a policy that only the help page links is found too.
pub(super) fn follow(plan: &mut Plan, archive: &Archive) {
    let sector = plan.sector();
    let cart = (sector == Sector::Store).then_some(&Cart);
    for &topic in cart.into_iter().chain(wanted_topics(sector)) {
        let Some(role) = role_of(topic, sector).filter(|&role| with_role(plan, role).is_none()) else {
            continue;
        };
        if let Some(url) = best_link(plan, archive, topic) {
            plan.visit(&url, Some(role));
        }
    }
    let cart = with_role(plan, Role::Cart).map(|cart| archive.open(cart).url);
    let links = cart.iter().flat_map(|cart| plan.links_of(cart));
    let checkout = links
        .filter(|link| link.by_text.has(Checkout) && link.url.query().is_none())
        .map(|link| link.url.clone())
        .next();
    if let Some(checkout) = checkout {
        plan.visit(&checkout, Some(Role::Checkout));
    }
}

/// Rooms and services are sampled with the detail pages.
fn role_of(topic: LinkTopic, sector: Sector) -> Option<Role> {
    Some(match topic {
        Cart => Role::Cart,
        Shipping => Role::Shipping,
        Returns if sector == Sector::Store => Role::Returns,
        Returns | Cancellation => Role::Cancellation,
        Booking => Role::Booking,
        Pricing => Role::Pricing,
        Contact => Role::Contact,
        Terms => Role::Terms,
        Privacy => Role::Privacy,
        Imprint | About => Role::About,
        Faq => Role::Faq,
        _ => return None,
    })
}

fn with_role(plan: &Plan, role: Role) -> Option<&Url> {
    plan.pages.iter().find(|(_, own)| *own == Some(role)).map(|(url, _)| url)
}

/// The first of the links that most surely lead to `topic`, on any page read so far.
pub(super) fn best_link(plan: &Plan, archive: &Archive, topic: LinkTopic) -> Option<Url> {
    let base = plan.base(archive);
    let links = plan.pages_read(archive).flat_map(|(address, _)| plan.links_of(&address));
    // In a page's own content, a path such as `/fast-delivery-sofas` alone is more often goods than a policy.
    let is_goods = |link: &Link| link.is_priced || paths::has_long_name(&link.url);
    let is_about_topic = |link: &&Link| {
        link.by_text.has(topic) || link.by_path.has(topic) && (is_frame(link.region) || !is_goods(link))
    };
    // Only a cart link that says so is trusted with a query, which could add to the cart.
    let is_safe = |link: &&Link| topic != Cart || link.url.query().is_none() || link.by_text.has(Cart);
    let fitting = links.filter(is_about_topic).filter(is_safe);
    let fitting = fitting.filter(|link| link.url != base && !paths::is_product_address(&link.url));
    let is_held = |link: &Link| plan.as_held(&link.url).is_some();
    fitting
        .min_by_key(|link| Reverse((is_held(link), score(link, topic, &base))))
        .map(|link| link.url.clone())
}

fn score(link: &Link, topic: LinkTopic, base: &Url) -> i32 {
    let usual_place = if matches!(topic, Cart | Rooms | Services | Booking | Pricing) {
        matches!(link.region, Region::Header | Region::Nav)
    } else {
        link.region == Region::Footer
    };
    let signs = [
        (link.by_text.has(topic), 4),
        (link.by_path.has(topic), 3),
        // "Delivery terms" are not the terms.
        (topic == Terms && [Shipping, Returns].iter().any(|&other| link.by_text.has(other)), -2),
        (usual_place, 2),
        (same_host(&link.url, base), 1),
        (paths::is_category_address(&link.url), -6),
        (link.url.path().ends_with(".pdf"), -3),
        (link.url.query().is_some(), -1),
        (paths::locale(&link.url) != paths::locale(base), -1),
    ];
    signs.iter().filter(|(holds, _)| *holds).map(|(_, points)| points).sum()
}
