//! Finds what a page says of one item, and of no other variant.

use url::Url;

use super::page::{LandingPage, Stated};
use super::{Context, Obstacle};
use crate::feed::{FeedItem, address};

/// The statements that are about the item. Where there are several, any of them may be its own.
pub(super) struct Tie<'p> {
    pub marked: Vec<&'p Stated>,
    pub picked: Vec<&'p Stated>,
    /// Whether what the page shows before any choice is about the item.
    pub is_shown: bool,
    /// Why a difference may only mean that the page is about another product or variant.
    pub doubt: Option<Obstacle>,
    /// The item's own address, when its link selects another variant.
    pub missed_address: Option<&'p str>,
}

pub(super) fn tie<'p>(
    item: &FeedItem,
    page: &'p LandingPage,
    context: &Context,
) -> Result<Tie<'p>, Obstacle> {
    let keys = Keys::of(item, context);
    let marked = keys.find(&page.marked, page.marks_variants);
    let picked = keys.find(&page.picker, true);
    let lists_variants = page.marks_variants || !page.picker.is_empty();
    let is_named = keys.names(page.shown.sku.as_deref());
    let is_variant = item.group_id.is_some() || context.has_siblings;

    let has_product_code = page.skus.iter().any(|sku| keys.names(Some(sku)));
    let is_whole_product = !is_variant && has_product_code && picked.is_empty();
    if is_whole_product && (marked.is_empty() || !page.marks_variants) {
        return Ok(Tie::whole(page, !lists_variants));
    }
    if !marked.is_empty() || !picked.is_empty() {
        let is_chosen = !context.is_stand_in && keys.link.as_ref().is_some_and(address::has_choice);
        let is_shown = !lists_variants || is_named || (is_chosen && page.contradicts_its_markup);
        // An offer for the whole product may carry the code of its first variant.
        let is_own = |stated: &&Stated| !is_variant || (stated.up_to.is_none() && !stated.is_open_range);
        let marked: Vec<_> = marked.into_iter().filter(is_own).collect();
        if marked.is_empty() && picked.is_empty() {
            return Err(Obstacle::VariantUnclear);
        }
        let missed_address =
            keys.missed_address(&marked, &page.marked).or_else(|| keys.missed_address(&picked, &page.picker));
        return Ok(Tie { marked, picked, is_shown, doubt: None, missed_address });
    }
    if is_named && !lists_variants && !context.is_stand_in {
        return Ok(Tie { marked: Vec::new(), picked, is_shown: true, doubt: None, missed_address: None });
    }

    // No code ties them. The link does so only when the page sells one thing, and the item is that thing.
    let may_be_other_variant = context.has_siblings
        || (is_variant && (page.has_choices || context.is_redirected || context.names_another_item));
    if !page.is_product {
        Err(Obstacle::NotAProductPage)
    } else if lists_variants || may_be_other_variant || context.is_stand_in {
        Err(Obstacle::VariantUnclear)
    } else {
        let doubt = if context.is_redirected && !has_same_name(item, page) {
            Some(Obstacle::OtherProduct)
        } else {
            may_show_default_variant(item, page, keys.link.as_ref()).then_some(Obstacle::VariantUnclear)
        };
        Ok(Tie { doubt, ..Tie::whole(page, true) })
    }
}

/// A feed may hold only one of a product's variants, and a script may choose it after the page has loaded.
fn may_show_default_variant(item: &FeedItem, page: &LandingPage, link: Option<&Url>) -> bool {
    let names_group =
        item.group_id().is_some_and(|group| page.skus.iter().any(|sku| sku.eq_ignore_ascii_case(group)));
    let link_chooses = link.is_some_and(|link| address::has_choice(link) || link.fragment().is_some());
    (item.group_id.is_some() || item.has_option)
        && (page.has_choices || page.has_option_field || names_group || link_chooses)
}

impl<'p> Tie<'p> {
    fn whole(page: &'p LandingPage, is_shown: bool) -> Self {
        Self {
            marked: page.marked.iter().collect(),
            picked: page.picker.iter().collect(),
            is_shown,
            doubt: None,
            missed_address: None,
        }
    }
}

fn has_same_name(item: &FeedItem, page: &LandingPage) -> bool {
    item.title()
        .zip(page.name.as_deref())
        .is_some_and(|(title, name)| title.to_lowercase() == name.to_lowercase())
}

/// The codes and the link that only this item has.
struct Keys<'i> {
    skus: Vec<&'i str>,
    link: Option<Url>,
    gtins: Vec<&'i str>,
    mpn: Option<&'i str>,
}

impl<'i> Keys<'i> {
    fn of(item: &'i FeedItem, context: &Context) -> Self {
        let is_own = |key: &&str| !context.shared.iter().any(|shared| shared == key);
        // A platform's own number stands in the markup only for a product without a SKU.
        let id = item.id().filter(|_| !item.is_from_platform || item.sku.is_none());
        Self {
            skus: item.sku().into_iter().chain(id).filter(is_own).collect(),
            link: item.link().filter(is_own).and_then(|link| Url::parse(link).ok()),
            gtins: item.gtins.iter().map(String::as_str).filter(is_own).collect(),
            mpn: item.mpn.as_deref().filter(is_own),
        }
    }

    fn names(&self, sku: Option<&str>) -> bool {
        sku.is_some_and(|sku| self.skus.iter().any(|own| own.eq_ignore_ascii_case(sku.trim())))
    }

    /// The address of the item's one statement, if the link selects not that but another that has a SKU of its own.
    fn missed_address<'p>(&self, own: &[&'p Stated], all: &[Stated]) -> Option<&'p str> {
        let (link, [own]) = (self.link.as_ref()?, own) else { return None };
        let is_selected = |stated: &Stated| {
            let url = Url::parse(stated.url.as_deref()?).ok().filter(address::has_choice)?;
            Some(address::selects(link, &url))
        };
        let is_other = |stated: &Stated| stated.sku.is_some() && stated.sku != own.sku;
        let selects_other = all.iter().any(|stated| is_other(stated) && is_selected(stated) == Some(true));
        own.url.as_deref().filter(|_| selects_other && is_selected(own) == Some(false))
    }

    /// By the first key that fits exactly one statement, or else by the first code that fits any.
    fn find<'p>(&self, statements: &'p [Stated], are_variants: bool) -> Vec<&'p Stated> {
        let by_sku = |stated: &Stated| self.names(stated.sku.as_deref());
        let by_link = |stated: &Stated| {
            let url = stated.url.as_deref().and_then(|url| Url::parse(url).ok());
            self.link.as_ref().zip(url).is_some_and(|(link, url)| {
                // The bare address of the product selects no variant, unless the link is just as bare.
                let is_bare = url.query().is_none() && url.fragment().is_none();
                let is_telling =
                    if are_variants { !is_bare || link.query().is_none() } else { address::has_choice(&url) };
                is_telling && address::selects(link, &url)
            })
        };
        let by_gtin = |stated: &Stated| {
            stated.gtin.as_deref().is_some_and(|gtin| self.gtins.iter().any(|own| same_gtin(own, gtin)))
        };
        let by_mpn = |stated: &Stated| {
            self.mpn
                .is_some_and(|mpn| [&stated.mpn, &stated.sku].iter().any(|code| code.as_deref() == Some(mpn)))
        };
        let tests: [&dyn Fn(&Stated) -> bool; 4] = [&by_sku, &by_link, &by_gtin, &by_mpn];
        let fitting = |test: &dyn Fn(&Stated) -> bool| -> Vec<_> {
            statements.iter().filter(|one| test(one)).collect()
        };
        let sole = tests.into_iter().map(fitting).find(|found| found.len() == 1);
        sole.or_else(|| {
            [&by_sku as _, &by_gtin as _].into_iter().map(fitting).find(|found| !found.is_empty())
        })
        .unwrap_or_default()
    }
}

pub(super) fn same_gtin(one: &str, other: &str) -> bool {
    one.trim_start_matches('0') == other.trim_start_matches('0')
}
