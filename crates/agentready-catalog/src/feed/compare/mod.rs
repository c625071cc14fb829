//! Sets one item against its page. What cannot be told surely is not compared, and is never a mismatch.
//!
//! [`tie`] finds what the page says of this very variant. Price, stock and GTIN are then judged on that alone.

mod obstacle;
mod page;
mod price;
mod tie;

use std::time::SystemTime;

use agentready_checks::Availability;

pub use self::obstacle::Obstacle;
pub use self::page::LandingPage;
use self::page::Stated;
use self::tie::{Tie, same_gtin};
use super::FeedItem;
use super::finding::{Code, Finding, shortened};

/// How an item stands to its page.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Comparison {
    /// The prices agree, and so does whatever else both sides state.
    Agrees,
    /// A finding for each of price or currency, stock, GTIN and link that differs.
    Differs(Vec<Finding>),
    /// Nothing can be said.
    NotCompared(Obstacle),
}

/// What the rest of the feed and the way to the page say about an item.
#[derive(Debug, Default)]
pub(super) struct Context {
    /// Other items are variants on the same page.
    pub has_siblings: bool,
    /// The item's codes and link that a sibling has too, and that therefore tie neither.
    pub shared: Vec<String>,
    /// The page gives its product the id of another item.
    pub names_another_item: bool,
    /// The link led to another host or path.
    pub has_moved: bool,
    /// It even led to a page of another name, which may be a successor's.
    pub is_redirected: bool,
    /// This is the product's page, in place of the one that chooses the item's variant.
    pub is_stand_in: bool,
}

/// Compares an item's price, currency, stock and GTIN with its page. `now` decides whether a sale is on.
///
/// The item is tied to its variant by SKU, link, GTIN or part number. Without such a tie it is compared only
/// if it is in no group and the page sells one thing. A [`FeedCheck`](super::FeedCheck) can tie more, since it
/// knows which items share a page.
///
/// ```
/// use std::time::SystemTime;
/// use agentready_catalog::feed::{Comparison, FeedOptions, FeedReader, LandingPage, compare};
/// use agentready_checks::{PageOptions, ParsedPage, Response};
///
/// let table = "id,link,price\nmug,https://shop.example/mug,12.00 EUR\n";
/// let mug = FeedReader::new(table.as_bytes(), &FeedOptions::default())?.next().expect("an item")?;
/// let html = r#"<h1>Mug</h1> <p class="price">€14.00</p> <button>Add to cart</button>"#;
/// let page = ParsedPage::new(&Response::new(200, html), &PageOptions::default())?;
///
/// let now = SystemTime::now();
/// let Comparison::Differs(findings) = compare(&mug, &LandingPage::new(&page, &page.report(now)), now) else {
///     panic!("the prices differ");
/// };
/// assert_eq!((findings[0].feed_value(), findings[0].page_value()), (Some("12.00"), Some("14.00")));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn compare(item: &FeedItem, page: &LandingPage, now: SystemTime) -> Comparison {
    compare_within(item, page, &Context { has_siblings: item.group_id.is_some(), ..Context::default() }, now)
}

pub(super) fn compare_within(
    item: &FeedItem,
    page: &LandingPage,
    context: &Context,
    now: SystemTime,
) -> Comparison {
    let tie = match tie::tie(item, page, context) {
        _ if item.is_damaged => return Comparison::NotCompared(Obstacle::InvalidItem),
        _ if page.is_truncated => return Comparison::NotCompared(Obstacle::PageUnreadable),
        Ok(tie) => tie,
        Err(obstacle) => return Comparison::NotCompared(obstacle),
    };
    let price = price::compare(item, page, &tie, context, now);
    if price == Err(Obstacle::OtherMarket) {
        return Comparison::NotCompared(Obstacle::OtherMarket);
    }
    let obstacle = price.as_ref().err().copied();
    let findings = [price.ok().flatten(), stock(item, page, &tie), gtin(item, page, &tie), link(item, &tie)];
    let findings: Vec<_> = findings.into_iter().flatten().map(|finding| item.about(finding)).collect();
    match obstacle {
        _ if !findings.is_empty() => tie.doubt.map_or(Comparison::Differs(findings), Comparison::NotCompared),
        Some(obstacle) => Comparison::NotCompared(obstacle),
        None => Comparison::Agrees,
    }
}

/// One value as the feed, the markup and the visible page give it.
struct Sides {
    feed: String,
    markup: Option<String>,
    visible: Option<String>,
    /// Whichever of the two differs from the feed's.
    page: Option<String>,
}

impl Sides {
    fn finding(self, code: Code, field: &'static str, message: &'static str, fix: &'static str) -> Finding {
        let mut finding = Finding::new(code, message, fix).in_field(field).quoting(&self.feed);
        [finding.markup_value, finding.visible_value, finding.page_value] =
            [self.markup, self.visible, self.page].map(|value| value.as_deref().map(shortened));
        finding
    }
}

/// The values of the tied markup, and those of the picker or else of the text.
fn both_sides<'p, T>(
    page: &'p LandingPage,
    tie: &Tie<'p>,
    value: impl Fn(&'p Stated) -> Option<T> + Copy,
) -> [Vec<T>; 2] {
    let mut visible: Vec<_> = tie.picked.iter().copied().filter_map(value).collect();
    if visible.is_empty() && tie.is_shown && !page.has_choices {
        visible.extend(value(&page.shown));
    }
    [tie.marked.iter().copied().filter_map(value).collect(), visible]
}

fn stock(item: &FeedItem, page: &LandingPage, tie: &Tie<'_>) -> Option<Finding> {
    let own = item.availability?;
    let [mut marked, mut visible] = both_sides(page, tie, |stated| stated.availability);
    if page.is_store_only {
        // Which of several offers says so is not known.
        let is_sole = page.marked.len() == 1 && !item.is_from_platform;
        (marked, visible) = (is_sole.then_some(Availability::OutOfStock).into_iter().collect(), Vec::new());
    }
    let differs = |side: &[Availability], is_same: &dyn Fn(Availability) -> bool| {
        side.first().copied().filter(|_| !side.iter().copied().any(is_same))
    };
    let is_as_orderable = |state: Availability| state.can_be_ordered() == own.can_be_ordered();
    let opposite = differs(&marked, &is_as_orderable).or_else(|| differs(&visible, &is_as_orderable));
    // Platforms call whatever can be ordered in stock, in their lists and in their themes' markup alike.
    let is_promised_now = own == Availability::InStock && !item.is_from_platform;
    let later = differs(&marked, &|state| state == own).filter(|_| is_promised_now);
    let sides = Sides {
        feed: stock_word(own),
        markup: marked.first().copied().map(stock_word),
        visible: visible.first().copied().map(stock_word),
        page: Some(stock_word(opposite.or(later)?)),
    };
    let message = match (opposite, own.can_be_ordered()) {
        (None, _) => "The feed says that the item is on hand, and the page that it ships later.",
        _ if visible.contains(&own) => "The page shows the feed's stock state, but its markup gives another.",
        (Some(_), true) => "The feed offers an item that the page says cannot be ordered.",
        (Some(_), false) => "The feed says that the item is out of stock, and the page offers it.",
    };
    let fix = "Take the feed's and the markup's availability from the shop's stock, and export again when it changes.";
    let finding = sides.finding(Code::AvailabilityMismatch, "availability", message, fix);
    Some(if opposite.is_some() { finding } else { finding.warning() })
}

fn stock_word(state: Availability) -> String {
    match state {
        Availability::InStock => "in_stock",
        Availability::PreOrder => "preorder",
        Availability::BackOrder => "backorder",
        Availability::Discontinued => "discontinued",
        _ => "out_of_stock",
    }
    .to_owned()
}

/// A product may have several GTINs, so one that both sides have is enough.
fn gtin(item: &FeedItem, page: &LandingPage, tie: &Tie<'_>) -> Option<Finding> {
    let [mut marked, visible] = both_sides(page, tie, |stated| stated.gtin.as_deref());
    if page.has_choices && !page.marks_variants {
        // The markup has one GTIN, and the product has one for each variant.
        marked.clear();
    }
    let mut on_page = marked.iter().chain(&visible);
    let first = (*on_page.clone().next()?).to_owned();
    if on_page.any(|other| item.gtins.iter().any(|own| same_gtin(own, other))) {
        return None;
    }
    let sides = Sides {
        feed: item.gtins.first()?.clone(),
        markup: marked.first().map(|gtin| (*gtin).to_owned()),
        visible: visible.first().map(|gtin| (*gtin).to_owned()),
        page: Some(first),
    };
    let fix = "Check the barcode on the product, and give the same code in the feed and on the page.";
    Some(sides.finding(Code::GtinMismatch, "gtin", "The page has another GTIN than the feed.", fix))
}

fn link(item: &FeedItem, tie: &Tie<'_>) -> Option<Finding> {
    let page = Some(tie.missed_address?.to_owned());
    let sides = Sides { feed: item.link()?.to_owned(), markup: None, visible: None, page };
    let message = "The link opens the page with another variant chosen.";
    Some(sides.finding(
        Code::LinkToOtherVariant,
        "link",
        message,
        "Link the address of the item's own variant.",
    ))
}
