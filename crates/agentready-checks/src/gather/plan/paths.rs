//! What an address says about its page, by the habits of shop systems.

use percent_encoding::percent_decode_str;
use url::Url;

use crate::words::lists::path::{CATEGORY_FOLDERS, GIFT_CARDS, LISTING_FOLDERS, PRODUCT_FOLDERS};
use crate::words::{Folded, Lexicon};

pub(super) const PRODUCT_KEYS: &str =
    "product product_id products_id productid id_product pid sku item_id itemid";
const TRACKING_KEYS: &str = "gclid fbclid msclkid srsltid _ga _gl _pos _sid _ss _fid _psq pr_prod_strat \
    pr_rec_id pr_rec_pid pr_ref_pid pr_seq ref_ icid intcmp cm_sp spm";
/// Nothing in these is on offer.
const OTHER_FOLDERS: &str = "blog blogs news post posts tag tags author magazine journal press careers jobs \
    account accounts customer login search reviews review compare wishlist feed page policies help support \
    cdn-cgi wp-content wp-json wp-admin admin dashboard media static assets";
const PAGE_EXTENSIONS: &str = "html htm shtml php asp aspx jsp cfm do";
const FILE_EXTENSIONS: &str = "jpg jpeg png gif webp avif svg ico pdf zip gz xml json txt md css js mp3 mp4 \
    webm mov doc docx xls xlsx csv rss atom ics exe dmg";

pub(super) fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

fn folded(segment: &str) -> Folded {
    Folded::new(&percent_decode_str(segment).decode_utf8_lossy())
}

fn is_named(names: Lexicon, segment: &str) -> bool {
    names.whole(&folded(segment)).is_some()
}

pub(super) fn segments(url: &Url) -> Vec<&str> {
    url.path().split('/').filter(|segment| !segment.is_empty()).collect()
}

fn extension(url: &Url) -> &str {
    let name = url.path().rsplit('/').next().unwrap_or_default();
    name.rsplit_once('.').map_or("", |(_, extension)| extension)
}

/// It lies in a product folder, or its query names a product.
pub(crate) fn is_product_address(url: &Url) -> bool {
    let is_in_folder = match segments(url).split_last() {
        Some((_, [.., folder])) if is_named(LISTING_FOLDERS, folder) => false,
        Some((name, folders)) => {
            folders.iter().any(|folder| is_named(PRODUCT_FOLDERS, folder))
                && !matches!(*name, "all" | "index.html")
        }
        None => false,
    };
    !is_elsewhere(url) && (is_in_folder || names_product_in_query(url))
}

pub(super) fn names_product_in_query(url: &Url) -> bool {
    url.query_pairs().any(|(key, _)| is_among(PRODUCT_KEYS, &key))
}

/// It lies in a folder of categories.
pub(super) fn is_listing_address(url: &Url) -> bool {
    !is_product_address(url) && segments(url).iter().any(|segment| is_named(LISTING_FOLDERS, segment))
}

/// It lies in a folder that only holds categories, unlike `/shop/` and `/catalogue/`.
pub(super) fn is_category_address(url: &Url) -> bool {
    let holds_categories = |segment: &&str| CATEGORY_FOLDERS.is_in(&folded(segment));
    !is_product_address(url) && segments(url).iter().any(holds_categories)
}

/// A file, or a page of a part of the site that sells nothing.
pub(super) fn is_elsewhere(url: &Url) -> bool {
    is_file(url) || segments(url).iter().any(|segment| is_among(OTHER_FOLDERS, segment))
}

pub(super) fn is_file(url: &Url) -> bool {
    is_among(FILE_EXTENSIONS, extension(url))
}

pub(super) fn has_page_extension(url: &Url) -> bool {
    is_among(PAGE_EXTENSIONS, extension(url))
}

/// A folder, or its index file.
pub(super) fn is_folder(url: &Url) -> bool {
    extension(url).is_empty() || url.path().contains("/index.")
}

/// A gift card has no fixed price, stock or shipping, so it says little about a shop's other products.
pub(crate) fn is_gift_card(url: &Url) -> bool {
    GIFT_CARDS.is_in(&folded(url.path()))
}

/// The front page, in any language.
pub(super) fn is_front(url: &Url) -> bool {
    segments(url).len() <= usize::from(locale(url).is_some())
}

/// A name such as `/fast-delivery-corner-sofas` is more often goods than a policy.
pub(super) fn has_long_name(url: &Url) -> bool {
    segments(url).last().is_some_and(|name| name.split('-').count() > 3)
}

/// The address without the parameters that only record where a click came from.
pub(super) fn untracked(url: Url) -> Url {
    without_keys(url, |key| key.starts_with("utm_") || is_among(TRACKING_KEYS, key))
}

pub(super) fn without_keys(mut url: Url, is_dropped: impl Fn(&str) -> bool) -> Url {
    let is_dropped = |pair: &&str| is_dropped(pair.split('=').next().unwrap_or_default());
    if let Some(query) = url.query().filter(|query| query.split('&').any(|pair| is_dropped(&pair))) {
        let kept = query.split('&').filter(|pair| !is_dropped(pair)).collect::<Vec<_>>().join("&");
        url.set_query(Some(kept.as_str()).filter(|kept| !kept.is_empty()));
    }
    url
}

pub(super) fn has_number(url: &Url) -> bool {
    segments(url).last().is_some_and(|name| name.contains(|c: char| c.is_ascii_digit()))
}

/// A first folder such as `de` or `en-gb`.
pub(super) fn locale(url: &Url) -> Option<&str> {
    let is_code = |part: &str| part.len() == 2 && part.bytes().all(|byte| byte.is_ascii_alphabetic());
    let is_locale = |first: &&str| first.len() <= 5 && first.split(['-', '_']).all(is_code);
    segments(url).first().copied().filter(is_locale).filter(|first| !is_named(PRODUCT_FOLDERS, first))
}

/// The folder that holds the site: the home page's own, with its final slash.
pub(super) fn scope(home: &Url) -> String {
    match home.path().rsplit_once('/') {
        Some((folder, name)) if name.is_empty() || name.contains('.') => format!("{folder}/"),
        _ => format!("{}/", home.path()),
    }
}

/// What the addresses of one kind of page have in common, so that one product shows where the others are.
pub(super) fn shape(url: &Url) -> String {
    let segments = segments(url);
    let segments = &segments[usize::from(locale(url).is_some())..];
    let folder = if segments.len() > 1 { segments[0] } else { "" };
    let keys: Vec<_> = url.query_pairs().map(|(key, _)| key).collect();
    format!("{folder} {} {} {} {}", segments.len(), extension(url), has_number(url), keys.join("&"))
}

/// FNV-1a: an order that is spread over the catalogue and the same on every machine.
pub(super) fn spread(key: &str) -> u64 {
    key.bytes()
        .fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}
