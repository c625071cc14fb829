//! Sets an item's price and currency against its page's.

use std::time::SystemTime;

use agentready_checks::{Decimal, Money};

use super::page::{LandingPage, Stated};
use super::tie::Tie;
use super::{Context, Obstacle, Sides};
use crate::feed::finding::{Code, Finding};
use crate::feed::item::timestamp;
use crate::feed::{FeedItem, validate::minor_digits};

/// No country adds more than 27% in sales tax.
const MOST_WITH_TAX: Decimal = Decimal::from_parts(128, 0, 0, false, 2);

/// `None` when they agree.
pub(super) fn compare(
    item: &FeedItem,
    page: &LandingPage,
    tie: &Tie<'_>,
    context: &Context,
    now: SystemTime,
) -> Result<Option<Finding>, Obstacle> {
    let expected = Expected::of(item, now).ok_or(Obstacle::InvalidItem)?;
    let priced = |stated: &&Stated| stated.price.is_some();
    let mut marked: Vec<_> = tie.marked.iter().copied().filter(priced).collect();
    let mut visible: Vec<_> = tie.picked.iter().copied().filter(priced).collect();
    if visible.is_empty() && tie.is_shown && page.shown.price.is_some() {
        visible.push(&page.shown);
    }
    if let Some(finding) = other_currency(&expected, &marked, &visible) {
        // A shop may send each visitor to the pages of their own country.
        return if context.has_moved { Err(Obstacle::OtherMarket) } else { Ok(Some(finding)) };
    }
    for side in [&mut marked, &mut visible] {
        side.retain(|stated| !expected.is_in_other_currency(stated));
    }

    let fits = |side: &[&Stated]| (!side.is_empty()).then(|| side.iter().any(|stated| expected.fits(stated)));
    let is_in_text = |price: &Money| page.shown_prices.iter().any(|shown| expected.is_same(shown, price));
    // On a page of several variants, an amount in the text may well be another variant's.
    let is_another_variants = page.marked.iter().chain(&page.picker).any(|stated| expected.fits(stated));
    let is_shown_somewhere = (tie.is_shown || !is_another_variants) && expected.prices().any(is_in_text);
    let is_markup_shown = marked.iter().filter_map(|stated| stated.price.as_ref()).any(is_in_text);
    let may_lack_tax = (page.markup_excludes_tax || page.text_excludes_tax)
        && marked.iter().any(|stated| expected.may_add_tax_to(stated));

    let differing = match (fits(&marked), fits(&visible)) {
        (Some(true), Some(false)) if page.contradicts_its_markup => &visible,
        (Some(true), _) | (None, Some(true)) => return Ok(None),
        (None, None) if tie.is_shown && page.shown_prices.first().is_some_and(|main| expected.has(main)) => {
            return Ok(None);
        }
        (None, None) => return Err(Obstacle::PriceUnclear),
        (None, Some(false)) if is_shown_somewhere => return Err(Obstacle::SeveralPrices),
        (None, Some(false)) => &visible,
        (Some(false), _) if is_shown_somewhere && is_markup_shown => return Err(Obstacle::SeveralPrices),
        (Some(false), Some(true) | None) if page.markup_price_is_doubtful || may_lack_tax => {
            return Err(Obstacle::SeveralPrices);
        }
        (Some(false), Some(false)) if page.markup_price_is_doubtful && is_shown_somewhere => {
            return Err(Obstacle::SeveralPrices);
        }
        (Some(false), _) => &marked,
    };
    let mut pack_sizes = item.multipack.iter().chain(&page.pack_sizes);
    if pack_sizes.any(|&size| differing.iter().any(|stated| expected.may_be_pack_of(size, stated))) {
        return Err(Obstacle::SeveralPrices);
    }
    let is_markup_at_fault = fits(&marked) == Some(false) && fits(&visible) == Some(true);
    let (message, fix) = explain(item, &expected, differing, is_markup_at_fault, now);
    // The likeliest price in the text is worth showing, though it is too unsure to judge by.
    let likely = page.shown_prices.first().filter(|_| tie.is_shown).map(|price| price.amount().to_string());
    let sides = Sides {
        feed: expected.price.amount().to_string(),
        markup: amounts(&marked),
        visible: amounts(&visible).or(likely),
        page: amounts(differing),
    };
    let mut finding = sides.finding(Code::PriceMismatch, expected.field, message, fix);
    let on_page = || differing.iter().find_map(|stated| stated.price.as_ref()?.currency());
    finding.currency = expected.price.currency().or_else(on_page).map(Into::into);
    Ok(Some(finding))
}

/// What the feed says that a buyer pays.
struct Expected<'i> {
    price: &'i Money,
    field: &'static str,
    /// The other of the regular price and the sale price, when that could be the one in force too.
    alternative: Option<&'i Money>,
    /// One minor unit. Markup may carry more decimals than a page shows.
    unit: Decimal,
}

impl<'i> Expected<'i> {
    fn of(item: &'i FeedItem, now: SystemTime) -> Option<Self> {
        let (regular, reduced) = (item.price(), item.sale_price());
        let is_on = item.sale.as_ref().is_some_and(|sale| sale.is_on(timestamp(now)));
        let (price, other) = if is_on { (reduced?, regular) } else { (regular?, reduced) };
        let is_undecided = item.sale.as_ref().is_some_and(|sale| sale.is_undecided(timestamp(now)));
        Some(Self {
            price,
            field: if is_on && item.has_sale_field { "sale_price" } else { "price" },
            alternative: if is_undecided { Some(other?) } else { None },
            unit: Decimal::new(1, price.currency().and_then(minor_digits).unwrap_or(2)),
        })
    }

    fn prices(&self) -> impl Iterator<Item = &'i Money> {
        [self.price].into_iter().chain(self.alternative)
    }

    fn is_same(&self, one: &Money, other: &Money) -> bool {
        one.amount().saturating_sub(other.amount()).abs() < self.unit
    }

    fn has(&self, shown: &Money) -> bool {
        self.prices().any(|price| self.is_same(price, shown))
    }

    fn fits(&self, stated: &Stated) -> bool {
        let Some(low) = &stated.price else { return false };
        let is_within = |price: &Money| {
            let is_below_top = stated.up_to.as_ref().is_some_and(|high| price.amount() <= high.amount());
            low.amount() <= price.amount() && (is_below_top || stated.is_open_range)
        };
        self.has(low) || self.prices().any(is_within)
    }

    fn may_add_tax_to(&self, stated: &Stated) -> bool {
        let Some(net) = stated.price.as_ref().map(Money::amount) else { return false };
        self.prices().any(|price| net < price.amount() && price.amount() <= net.saturating_mul(MOST_WITH_TAX))
    }

    /// Whether one side may price a piece and the other the pack. Tax or a discount may come with the pack.
    fn may_be_pack_of(&self, size: u32, stated: &Stated) -> bool {
        let Some(on_page) = stated.price.as_ref().map(Money::amount).filter(|_| size > 1) else {
            return false;
        };
        let adds_up = |piece: Decimal, pack: Decimal| {
            let sum = piece.saturating_mul(size.into());
            sum.max(pack) <= sum.min(pack).saturating_mul(MOST_WITH_TAX)
        };
        self.prices().any(|price| adds_up(on_page, price.amount()) || adds_up(price.amount(), on_page))
    }

    fn is_in_other_currency(&self, stated: &Stated) -> bool {
        self.price.currency().zip(code_of(stated)).is_some_and(|(own, other)| own != other)
    }
}

/// The ISO code, and not a sign that several currencies share.
fn code_of(stated: &Stated) -> Option<&str> {
    stated.price.as_ref()?.currency().filter(|code| minor_digits(code).is_some())
}

/// The markup decides where it has a price, since a page may convert its prices for the visitor.
fn other_currency(expected: &Expected<'_>, marked: &[&Stated], visible: &[&Stated]) -> Option<Finding> {
    let deciding = if marked.is_empty() { visible } else { marked };
    if deciding.is_empty() || !deciding.iter().all(|stated| expected.is_in_other_currency(stated)) {
        return None;
    }
    let first_code = |side: &[&Stated]| side.iter().find_map(|stated| code_of(stated)).map(str::to_owned);
    let sides = Sides {
        feed: expected.price.currency()?.to_owned(),
        markup: first_code(marked),
        visible: first_code(visible),
        page: first_code(deciding),
    };
    let fix =
        "Link to a page whose markup and text have the feed's currency for every visitor, or use the page's.";
    Some(sides.finding(Code::CurrencyMismatch, "price", "The page gives its price in another currency.", fix))
}

fn amounts(side: &[&Stated]) -> Option<String> {
    let all = || side.iter().flat_map(|stated| stated.price.iter().chain(&stated.up_to)).map(Money::amount);
    let (low, high) = (all().min()?, all().max()?);
    Some(if low == high { low.to_string() } else { format!("{low} to {high}") })
}

fn explain(
    item: &FeedItem,
    expected: &Expected<'_>,
    differing: &[&Stated],
    is_markup_at_fault: bool,
    now: SystemTime,
) -> (&'static str, &'static str) {
    let is_on_page = |price: Option<&Money>| {
        let mut on_page = differing.iter().filter_map(|stated| stated.price.as_ref());
        price.is_some_and(|price| on_page.any(|other| expected.is_same(price, other)))
    };
    let is_sale_on = item.sale.as_ref().map(|sale| sale.is_on(timestamp(now)));
    match is_sale_on {
        _ if is_markup_at_fault => (
            "The page shows the feed's price, but its markup gives another.",
            "Make the markup give the price that the page shows.",
        ),
        Some(true) if is_on_page(item.price()) => (
            "The feed's sale is on, but the page has the regular price.",
            "End the sale in the feed, or start it in the shop.",
        ),
        Some(false) if is_on_page(item.sale_price()) => (
            "The page has the sale price, but by the feed's dates the sale is not on.",
            "Correct the sale's dates in the feed, or end it in the shop.",
        ),
        _ => (
            "The page has another price than the feed.",
            "Export the feed again after each price change, with tax as the page shows it.",
        ),
    }
}
