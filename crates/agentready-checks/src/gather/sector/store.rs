//! Signs of a shop. Several need no words, so they hold in any language.

use super::Sign;
use crate::read::Page;
use crate::read::Platform;
use crate::read::business::sellers;
use crate::read::markup::Kind;
use crate::read::price::mentions;
use crate::words::LabelMeaning;
use crate::words::lists::markup::CART_NAMES;
use crate::words::{Folded, LinkTopic};

const MAX_LABEL_CHARS: usize = 60;
const MIN_PRICE_TAGS: usize = 4;

pub(super) const SELLS_GOODS: &[Sign] = &[
    Sign { points: 3, name: "an add-to-cart button", is_on: has_add_to_cart },
    Sign {
        points: 2,
        name: "a cart",
        is_on: |page| links_to(page, LinkTopic::Cart) || has_cart_widget(page),
    },
    Sign { points: 2, name: "a shop platform", is_on: runs_on_shop_system },
    Sign {
        points: 2,
        name: "store markup",
        is_on: |page| sellers(page).any(|seller| seller.is(Kind::Store)),
    },
    Sign { points: 2, name: "markup for goods", is_on: marks_up_goods },
    Sign {
        points: 2,
        name: "a product page",
        is_on: |page| page.product().is_product_page() && !offers_services(page),
    },
    Sign {
        points: 1,
        name: "a link to the shop",
        is_on: |page| links_to(page, LinkTopic::Catalogue) && !offers_services(page),
    },
    Sign {
        points: 1,
        name: "a returns page",
        is_on: |page| links_to(page, LinkTopic::Returns) && !offers_services(page),
    },
    Sign { points: 1, name: "links to products", is_on: links_to_products },
    Sign { points: 1, name: "price tags", is_on: has_price_tags },
    Sign { points: 1, name: "a shipping page", is_on: |page| links_to(page, LinkTopic::Shipping) },
    Sign { points: 1, name: "a wish list", is_on: |page| links_to(page, LinkTopic::WishList) },
];

fn links_to(page: &Page, topic: LinkTopic) -> bool {
    page.links_about(topic).next().is_some()
}

fn has_add_to_cart(page: &Page) -> bool {
    let buttons =
        page.controls().filter(|control| control.is_button()).filter_map(|button| button.accessible_name());
    let mut labels = buttons.chain(page.anchors().map(|anchor| anchor.text()));
    labels.any(|label| {
        label.chars().nth(MAX_LABEL_CHARS).is_none() && LabelMeaning::of(&label) == LabelMeaning::AddToCart
    }) || page.forms().any(|form| form.action().contains("/cart/add"))
}

/// True on a shop platform. WooCommerce also needs product links, since many sites load it and sell nothing.
fn runs_on_shop_system(page: &Page) -> bool {
    page.platform().is_some_and(|platform| {
        platform.is_shop_system() && (platform != Platform::WooCommerce || links_to_products(page))
    })
}

/// True when an offered product has a stock number or variants, which software and courses lack.
fn marks_up_goods(page: &Page) -> bool {
    let is_stocked = |item: crate::read::markup::Item<'_>| {
        ["sku", "gtin", "gtin13", "gtin12", "mpn", "productID", "hasVariant"].iter().any(|id| item.has(id))
    };
    let offered = page.markup().of_kind(Kind::Product).any(|product| {
        let mut offers = product.items("offers").peekable();
        (offers.peek().is_some() && is_stocked(product))
            || product.has("hasVariant")
            || offers.any(is_stocked)
    });
    offered || page.markup().open_graph("product:price:amount").is_some()
}

fn has_cart_widget(page: &Page) -> bool {
    let names = page
        .elements()
        .filter(|element| !matches!(element.tag(), "body" | "link" | "script" | "style" | "symbol"));
    let mut names = names.flat_map(|element| {
        ["class", "id", "aria-label"].into_iter().filter_map(move |name| element.attr(name))
    });
    names.any(|name| {
        ["art", "asket", "bag", "ecwid", "korb", "anier", "arrito"].iter().any(|part| name.contains(part))
            && CART_NAMES.is_in(&Folded::new(name))
    })
}

/// True when two links to product folders have a price beside them, which those of software firms lack.
fn links_to_products(page: &Page) -> bool {
    let priced = page.anchors().filter(|anchor| {
        let is_product = ["/product", "/p/", "/dp/", "/item", "/shop/", "/produ", "/prodott", "/urun"]
            .iter()
            .any(|folder| anchor.href.contains(folder));
        is_product
            && anchor
                .element
                .ancestors()
                .take(3)
                .any(|card| card.text().len() < 400 && has_price(card.text()))
    });
    priced.take(2).count() == 2
}

/// True when the page links to pricing, services or booking. Its prices and refunds then prove no shop.
fn offers_services(page: &Page) -> bool {
    [LinkTopic::Pricing, LinkTopic::Services, LinkTopic::Booking]
        .into_iter()
        .any(|topic| links_to(page, topic))
}

fn has_price_tags(page: &Page) -> bool {
    let tags =
        page.text().lines().filter(|line| line.chars().nth(MAX_LABEL_CHARS).is_none() && has_price(line));
    tags.take(MIN_PRICE_TAGS).count() == MIN_PRICE_TAGS && !offers_services(page)
}

fn has_price(text: &str) -> bool {
    mentions(text).any(|price| price.currency.is_some())
}
