//! The links of a page that a scan may follow, with what their surroundings say.

use url::Url;

use super::paths::{is_elsewhere, untracked};
use super::safety::{changes_state, is_action_link};
use crate::html::{Anchor, Element, Region};
use crate::http::address::{requestable, same_site};
use crate::read::Page;
use crate::read::price;
use crate::words::{LinkTopic, LinkTopics};

const MAX_LINKS: usize = 5000;
/// A product's tile is a few elements deep and holds little text.
const TILE_DEPTH: usize = 5;
const TILE_TEXT_BYTES: usize = 400;

#[derive(Clone, Debug)]
pub(crate) struct Link {
    pub url: Url,
    pub by_text: LinkTopics,
    pub by_path: LinkTopics,
    /// What its text speaks of, even in a whole sentence.
    pub mentioned: LinkTopics,
    pub region: Region,
    /// It stands in a small box with a price.
    pub is_priced: bool,
    pub has_image: bool,
    /// It, or a box close around it, has "product" in its class.
    pub is_classed_product: bool,
}

/// The links to other pages of the same site.
pub(super) fn read(page: &Page, address: &Url) -> Vec<Link> {
    read_where(page, address, |_| true)
}

pub(crate) fn read_where(
    page: &Page,
    address: &Url,
    mut is_wanted: impl FnMut(Anchor<'_>) -> bool,
) -> Vec<Link> {
    let link = |anchor: Anchor<'_>| {
        let url = untracked(requestable(page.resolve(anchor.href)?));
        let label = anchor.text();
        if url == *address
            || !same_site(&url, address)
            || changes_state(&url)
            || is_action_link(anchor, &label)
        {
            return None;
        }
        let region = anchor.region();
        let boxes = || std::iter::once(anchor.element).chain(anchor.element.ancestors()).take(TILE_DEPTH);
        let tile = || boxes().take_while(|element| is_tile(*element)).filter(|_| !is_frame(region));
        Some(Link {
            by_text: LinkTopics::of_text(&label).with_own_words(&label, page.languages()),
            by_path: LinkTopics::of_path(url.path()),
            mentioned: LinkTopics::mentioned_in(&label),
            region,
            is_priced: tile().last().is_some_and(shows_price),
            has_image: anchor.element.descendants().take(20).any(|element| element.tag() == "img"),
            is_classed_product: tile().any(|element| element.class().contains("product")),
            url,
        })
    };
    let anchors = page.anchors().filter(|anchor| !anchor.href.starts_with('#')).take(MAX_LINKS);
    anchors.filter(|anchor| is_wanted(*anchor)).filter_map(link).collect()
}

/// The target of the first product tile.
pub(crate) fn priced_link(page: &Page, address: &Url) -> Option<Url> {
    let is_tile = |link: &Link| {
        link.is_priced && link.by_text.is_empty() && link.by_path.is_empty() && link.url.path() != "/"
    };
    read(page, address).into_iter().find(is_tile).map(|link| link.url)
}

/// The links that may lead to a list of products.
pub(crate) fn possible_listings(page: &Page, address: &Url) -> Vec<Url> {
    let may_list = |link: &Link| {
        let is_other = is_standard(link.by_text) || is_standard(link.by_path) || is_elsewhere(&link.url);
        !is_other && link.region != Region::Footer
    };
    read(page, address).into_iter().filter(may_list).map(|link| link.url).collect()
}

/// A policy, the cart, the login or the like.
pub(crate) fn is_standard(topics: LinkTopics) -> bool {
    !topics.is_empty() && !topics.has(LinkTopic::Catalogue)
}

/// What surrounds every page.
pub(crate) fn is_frame(region: Region) -> bool {
    matches!(region, Region::Header | Region::Nav | Region::Footer)
}

fn is_tile(element: Element<'_>) -> bool {
    element.text().len() <= TILE_TEXT_BYTES && !matches!(element.tag(), "body" | "html")
}

fn shows_price(element: Element<'_>) -> bool {
    price::mentions(element.text()).any(|mention| mention.currency.is_some() && !mention.amount.is_zero())
}
