//! Links that do something when followed. A scan never requests one.

use url::Url;

use crate::html::Anchor;
use crate::words::LabelMeaning;
use crate::words::lists::path;
use crate::words::{Folded, LinkTopic, LinkTopics};

/// Whole path segments, query keys and action values, without their punctuation.
const ACTIONS: &str = "addproduct additem removeitem removeproduct deleteitem update change \
    clear empty emptycart clearcart cartadd basketadd buynow reorder placeorder confirmorder logout logoff \
    signout unsubscribe optout setlang setlanguage setcurrency submitcurrency switchcurrency \
    applycoupon removecoupon undoitem orderagain wpnonce nonce formkey uenc csrf csrftoken checkouts \
    addarticle sadd like unlike upvote favorite favourite";
/// The same, as the start of a word.
const ACTION_STEMS: [&str; 8] = [
    "addtocart",
    "addtobasket",
    "addtobag",
    "addtowish",
    "addtocompare",
    "add2cart",
    "removefrom",
    "addedtocart",
];
/// Query keys whose value names what to do.
const ACTION_KEYS: [&str; 9] = ["action", "act", "do", "task", "cmd", "op", "route", "wcajax", "fnc"];
const ITEM_KEYS: [&str; 11] = [
    "qty",
    "quantity",
    "pid",
    "sku",
    "product",
    "productid",
    "productcode",
    "idproduct",
    "item",
    "itemid",
    "variant",
];

pub(crate) fn changes_state(url: &Url) -> bool {
    let segments: Vec<&str> = url.path().split('/').collect();
    // Shopify fills a cart from `/cart/123:1` and applies a code from `/discount/CODE`.
    let is_permalink = |pair: &[&str]| match pair {
        ["cart", rest] => rest.starts_with(|c: char| c.is_ascii_digit()) || *rest == "c",
        ["checkout", "buy"] => true,
        ["buy", id] => is_number(id),
        ["discount", code] => !code.is_empty(),
        _ => false,
    };
    let acts = |(key, value): (std::borrow::Cow<str>, std::borrow::Cow<str>)| {
        let key = compact(&key);
        is_action(&key)
            || matches!(key.as_str(), "buy" | "mylogout")
            || ACTION_KEYS.contains(&key.as_str())
                && value.split(['/', '|', '.']).any(|part| is_action(&compact(part)))
    };
    let is_acting = |segment: &&str| {
        let stem = compact(segment.split(['.', ';']).next().unwrap_or_default());
        is_action(&stem) || stem.ends_with("logout")
    };
    segments.iter().any(is_acting)
        || segments.windows(2).any(is_permalink)
        || url.query_pairs().any(acts)
        || names_item_for_cart(url, &segments)
}

/// The cart's address with an item's number or a quantity fills the cart, whatever the verb.
fn names_item_for_cart(url: &Url, segments: &[&str]) -> bool {
    let names_item = url.query_pairs().any(|(key, _)| ITEM_KEYS.contains(&compact(&key).as_str()));
    // `/bag/123` may be a product, so that word alone does not name the cart.
    let is_cart = |segment: &&str| *segment != "bag" && LinkTopics::of_path(segment).has(LinkTopic::Cart);
    match segments.iter().rposition(|segment| is_number(segment)) {
        _ if names_item => segments.iter().any(is_cart),
        Some(at) => segments[..at].iter().any(is_cart),
        None => false,
    }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether the link's label or attributes say that it acts, whatever its address looks like.
pub(super) fn is_action_link(anchor: Anchor<'_>, label: &str) -> bool {
    let sends = ["data-method", "data-turbo-method", "data-post"];
    sends.iter().any(|name| anchor.element.attr(name).is_some())
        || LinkTopics::of_text(label).has(LinkTopic::Logout)
        || matches!(
            LabelMeaning::of(label),
            LabelMeaning::AddToCart | LabelMeaning::OrderOrPay | LabelMeaning::WishList
        )
}

fn is_action(word: &str) -> bool {
    path::ACTIONS.whole(&Folded::new(word)).is_some()
        || ACTIONS.split(' ').any(|action| action == word)
        || ACTION_STEMS.iter().any(|stem| word.starts_with(stem))
}

fn compact(text: &str) -> String {
    text.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn acts(path: &str) -> bool {
        changes_state(&Url::parse(&format!("https://shop.example{path}")).unwrap())
    }

    #[test]
    fn the_platforms_actions_are_known() {
        let actions = "/cart/add?id=1 /cart/123:1 /cart/clear /discount/TEN /shop/?add-to-cart=7 \
            /cart/?remove_item=ab /cart.php?action=add&product_id=3 /index.php?route=checkout/cart/add \
            /basket/add/4/ /checkout/cart/add/uenc/aHR0/product/9/ /my-account/customer-logout/ /logout.php \
            /index.php?action=buy_now /cart?add=1&id_product=2 /?mylogout= /AddToCart.aspx?id=1 \
            /warenkorb/hinzufuegen/3 /koszyk/dodaj/x /checkout/addArticle/sAdd/SW1 /cart?pid=3&qty=1 /cart/a/3 \
            /ShoppingCart.asp?ProductCode=A1 /products/tea/like /buy/3 /checkout/buy/abc";
        for path in actions.split(' ') {
            assert!(acts(path), "{path}");
        }
    }

    #[test]
    fn pages_that_only_sound_like_actions_are_read() {
        let pages = "/ /cart /cart?action=show /checkout/cart/ /products/add-on-kit /products/stain-remover \
            /index.php?route=product/product&product_id=4 /pages/address-change /collections/clearance \
            /buy/shoes /bag/123 /basket/air-max-90 /12/cart";
        for path in pages.split(' ') {
            assert!(!acts(path), "{path}");
        }
    }
}
