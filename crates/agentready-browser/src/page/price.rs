//! The price that a product's page shows for an item, and the one that the cart shows for it.

use agentready_checks::Price;
use agentready_words::Folded;
use agentready_words::lists::walk;

use super::{Control, Observation, Passage, Region, has};
use crate::CartPrice;

/// A cart's line has no more passages than this after the item's name.
const MAX_LINE_PASSAGES: usize = 8;
/// A longer passage is a sentence about some other amount.
const MAX_PRICE_PASSAGE_CHARS: usize = 60;
/// A product's form may start at a quantity of up to this.
const MAX_QUANTITY: u32 = 24;

/// The amounts in a text that have a currency. The first is read from the whole text, and so most surely.
pub(crate) fn prices_in(text: &str) -> impl Iterator<Item = Price> {
    let has_digit = |text: &str| text.contains(|c: char| c.is_numeric());
    let words: Vec<_> = if has_digit(text) { text.split_whitespace().collect() } else { Vec::new() };
    let whole = (!words.is_empty()).then(|| text.to_owned());
    let pairs = (1..words.len()).map(move |end| words[end - 1..=end].join(" "));
    let pieces = whole.into_iter().chain(pairs.filter(move |pair| has_digit(pair)));
    pieces.filter_map(|piece| Price::parse(&piece)).filter(|price| price.currency_symbol().is_some())
}

pub(crate) fn value_of(price: &Price) -> f64 {
    price.amount().parse().unwrap_or_default()
}

/// What was put in the cart, as its page showed it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Item {
    name: Folded,
    pub price: Option<Price>,
    /// Every amount that might be its price: with and without tax, or for another variant.
    amounts: Vec<Price>,
    /// A picked option has a price of its own, which may be a surcharge.
    has_priced_option: bool,
}

impl Item {
    /// The item that `button` adds.
    pub(crate) fn of(page: &Observation, button: &Control) -> Self {
        let has_priced_option =
            page.content().any(|choice| choice.selected && prices_in(choice.name()).next().is_some());
        let title =
            page.content().find(|title| button.card.is_some() && title.card == button.card && title.title);
        let is_own = |passage: &&Passage| match button.card {
            Some(_) => page.section(button.card).contains(&passage.text),
            None => passage.region <= Region::Main,
        };
        let own: Vec<_> =
            page.passages().iter().filter(is_own).map(|passage| passage.text.as_str()).collect();
        let name = match button.card {
            Some(_) => title.map(Control::name).or(own.first().copied()).unwrap_or_default(),
            None => &page.heading,
        };
        let is_price =
            |text: &&&str| text.chars().count() <= MAX_PRICE_PASSAGE_CHARS && !has(walk::OTHER_AMOUNT, text);
        let from_name = own.iter().skip_while(|text| !text.contains(name)).take(MAX_LINE_PASSAGES);
        Self {
            name: Folded::new(name),
            price: from_name.filter(is_price).find_map(|text| prices_in(text).next()),
            amounts: own
                .iter()
                .filter(|text| !has(walk::OTHER_AMOUNT, text))
                .flat_map(|text| prices_in(text))
                .collect(),
            has_priced_option,
        }
    }

    pub(crate) fn is_named_in(&self, text: &str) -> bool {
        !self.name.is_empty() && Folded::new(text).as_str().contains(self.name.as_str())
    }

    /// The two prices, when the cart has a line with the item's name and both are beyond doubt.
    pub(crate) fn compare(&self, cart: &Observation, overlay: Option<u32>) -> Option<CartPrice> {
        let shown = self.price.as_ref()?;
        let passages = cart
            .passages()
            .iter()
            .filter(|passage| passage.overlay == overlay && passage.region <= Region::Main);
        let texts: Vec<_> = passages.map(|passage| passage.text.as_str()).collect();
        // A message such as "Green tea was added" names it too, so the last line before the totals counts.
        let totals = texts.iter().enumerate().position(|(at, text)| {
            has(walk::TOTAL, text) && texts[..at].iter().any(|text| prices_in(text).next().is_some())
        });
        let texts = &texts[..totals.unwrap_or(texts.len())];
        let line =
            texts[texts.iter().rposition(|text| self.is_named_in(text))?..].iter().take(MAX_LINE_PASSAGES);
        // The next line may be the one for shipping.
        let line = line.take_while(|text| !has(walk::OTHER_AMOUNT, text) || prices_in(text).next().is_some());
        let asked: Vec<_> =
            line.filter(|text| !has(walk::OTHER_AMOUNT, text)).flat_map(|text| prices_in(text)).collect();
        let is_multiple = |price: &Price| {
            (1..=MAX_QUANTITY)
                .any(|count| (value_of(shown) * f64::from(count) - value_of(price)).abs() < 0.005)
        };
        // Cents that are set in small type come without their decimal mark.
        let digits = |price: &Price| price.amount().replace('.', "");
        let agrees = |price: &&Price| {
            self.amounts.iter().any(|own| value_of(own) == value_of(price) || digits(own) == digits(price))
        };
        match asked.iter().find(agrees) {
            Some(same) => Some(CartPrice::new(same, same)),
            None if self.has_priced_option || asked.iter().any(is_multiple) => None,
            None => Some(CartPrice::new(shown, asked.first()?)),
        }
    }
}
