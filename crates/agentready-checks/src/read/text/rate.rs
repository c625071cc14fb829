//! Room rates and the prices of services.

use rust_decimal::Decimal;

use super::{Prose, Sentence};
use crate::read::price::{Currency, Mention, mentions};
use crate::words::lists::lodging::{CANCELLATION, EXTRAS, NIGHTS, PER_STAY, ROOMS};
use crate::words::lists::number::BETWEEN;
use crate::words::lists::service::{MAGNITUDES, NOT_A_PRICE, PRICE_WORDS};

/// A price tag is short. In a longer sentence an amount needs a word that makes it a price.
const TAG_WORDS: usize = 8;
/// From here on, an amount is as often a business figure as a price.
const LARGE_AMOUNT: u32 = 10_000;

#[derive(Debug, Clone)]
pub(crate) struct Rate<'a> {
    pub(crate) amount: Decimal,
    /// One end of a range such as "€80–120".
    pub(crate) is_range: bool,
    /// "Per night" or the like stands beside it.
    pub(crate) has_unit: bool,
    /// A night or a room is named beside it. "Per person" alone may be the price of a dinner.
    pub(crate) is_for_stay: bool,
    pub(crate) sentence: &'a Sentence,
}

/// Amounts that are the price of a stay, and not of parking or breakfast.
pub(crate) fn room_rates(prose: &Prose) -> Vec<Rate<'_>> {
    let mut rates = Vec::new();
    // "Rates are per night" speaks for every room on the page.
    let is_unit_stated = prose.sentences().iter().any(|sentence| {
        sentence.has(&PER_STAY)
            && sentence.has(&PRICE_WORDS)
            && !sentence.has(&CANCELLATION)
            && sentence.prices().next().is_none()
    });
    for (index, sentence) in prose.sentences().iter().enumerate() {
        let prices = own_prices(sentence);
        if prices.is_empty() {
            continue;
        }
        let is_tag = sentence.folded.word_count() <= TAG_WORDS;
        let near = |before, after| {
            if is_tag { prose.around(index, before, after) } else { prose.around(index, 0, 0) }
        };
        let is_column_head = |line: &Sentence| line.folded.word_count() == 2 && line.has(&NIGHTS);
        let has_unit =
            near(1, 2).iter().any(|near| near.has(&PER_STAY)) || near(3, 0).iter().any(is_column_head);
        let is_for_room = near(6, 1).iter().any(|near| near.has(&ROOMS));
        let label = near(1, 0).first().filter(|label| label.folded.word_count() <= 2 && !label.has(&ROOMS));
        // Without a unit, only the words around an amount tell a rate from a fine or a fee.
        let is_other = !has_unit && (sentence.has(&NOT_A_PRICE) || !is_tag && sentence.has(&EXTRAS));
        if !is_other && !is_extra(sentence) && !label.is_some_and(is_extra) && (has_unit || is_for_room) {
            let is_for_stay = is_for_room || near(1, 2).iter().any(|near| near.has(&NIGHTS));
            let has_unit = has_unit || is_tag && is_unit_stated;
            rates.extend(rates_of(sentence, &prices).into_iter().map(|rate| Rate {
                has_unit,
                is_for_stay,
                ..rate
            }));
        }
    }
    rates
}

/// "Parking €12 per night" is an extra; "Double room €90, breakfast included" is not.
fn is_extra(sentence: &Sentence) -> bool {
    let Some(extra) = EXTRAS.hits(&sentence.folded).first().map(|hit| hit.start) else { return false };
    let room = ROOMS.hits(&sentence.folded).first().map(|hit| hit.start);
    let digit = sentence.folded.as_str().find(|c: char| c.is_ascii_digit());
    room.is_none_or(|room| extra < room) && digit.is_none_or(|digit| extra < digit + 12)
}

/// Amounts that a service costs, and not its clients' savings or its funding.
pub(crate) fn service_prices(prose: &Prose) -> Vec<Rate<'_>> {
    let priced = prose.sentences().iter().enumerate().flat_map(|(index, sentence)| {
        let mut prices = own_prices(sentence);
        // A large figure has its caption above or below it.
        let is_captioned =
            || prose.around(index, 1, 1).iter().any(|near| near.is_label() && near.has(&NOT_A_PRICE));
        prices.retain(|price| price.amount < Decimal::from(LARGE_AMOUNT) || !is_captioned());
        let is_price = !prices.is_empty()
            && !sentence.has(&NOT_A_PRICE)
            && (sentence.folded.word_count() <= TAG_WORDS || sentence.has(&PRICE_WORDS));
        if is_price { rates_of(sentence, &prices) } else { Vec::new() }
    });
    priced.collect()
}

/// The positive amounts with a currency, without "$2M" and "€3 billion".
fn own_prices(sentence: &Sentence) -> Vec<Mention> {
    let is_figure = |price: &Mention| {
        let after: String =
            sentence.text.get(price.span.end..).unwrap_or_default().chars().take(14).collect();
        let is_more_than = after.starts_with('+') && price.amount >= Decimal::from(LARGE_AMOUNT);
        is_more_than
            || (!after.starts_with('/')
                && MAGNITUDES
                    .overlapping(&sentence.folded.languages().fold(&after))
                    // A letter after a space opens another word, as in "£120 B&B".
                    .any(|hit| hit.start == 0 && (hit.end > 1 || !after.starts_with(' '))))
    };
    // "C576R" is no price in rand.
    let is_code = |price: &Mention| {
        let before = sentence.text.get(..price.span.start).unwrap_or_default();
        price.currency.is_some_and(Currency::is_also_a_word)
            && before.ends_with(|c: char| c.is_ascii_alphanumeric())
    };
    sentence
        .prices()
        .filter(|price| price.amount > Decimal::ZERO && !is_figure(price) && !is_code(price))
        .collect()
}

fn rates_of<'a>(sentence: &'a Sentence, prices: &[Mention]) -> Vec<Rate<'a>> {
    let all: Vec<_> = mentions(&sentence.text).collect();
    let follows_between = |low: &Mention| {
        let head = sentence.folded.languages().fold(sentence.text.get(..low.span.start).unwrap_or_default());
        BETWEEN.overlapping(&head).any(|word| word.end == head.as_str().len())
    };
    let pairs = all.windows(2).filter(|pair| sentence.has(&BETWEEN) && follows_between(&pair[0]));
    let ends: Vec<_> = pairs.flatten().collect();
    let is_between = |price: &Mention| ends.iter().any(|end| end.span == price.span);
    let is_range = |price: &Mention| {
        is_between(price)
            || all
                .iter()
                .any(|other| price.ranges_to(other, &sentence.text) || other.ranges_to(price, &sentence.text))
    };
    prices
        .iter()
        .map(|price| Rate {
            amount: price.amount,
            is_range: is_range(price),
            has_unit: false,
            is_for_stay: false,
            sentence,
        })
        .collect()
}
