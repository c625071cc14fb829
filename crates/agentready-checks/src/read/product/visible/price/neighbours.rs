//! What the arithmetic between the amounts of one price tag says about each. It needs no words.

use rust_decimal::Decimal;
use rust_decimal::prelude::ToPrimitive;

use super::amounts::Amount;
use crate::read::product::tables::price_words::PriceWord;
use crate::read::product::visible::layout::Layout;
use crate::read::product::visible::lines::common_ancestor;

/// Amounts within so many lines belong to one price tag.
pub(super) const TAG_LINES: usize = 4;
/// A box with more text is no price tag.
const TAG_BYTES: usize = 600;
/// The usual rates of VAT and GST, in percent.
const TAX_RATES: [i128; 14] = [5, 7, 8, 10, 15, 17, 18, 19, 20, 21, 22, 23, 24, 27];
/// No country adds more than 27% in sales tax.
const MOST_WITH_TAX: Decimal = Decimal::from_parts(128, 0, 0, false, 2);

/// How an amount stands to the others in its price tag.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Relations {
    /// A higher one is struck through or named as the former price.
    pub(super) undercuts_former: bool,
    /// A higher one, within four times its value, has nothing to say what it is.
    pub(super) undercuts_another: bool,
    /// A lower one, above a quarter of its value, is neither a saving, a rate nor a net price.
    pub(super) is_undercut: bool,
    /// That lower one shares a box with it that holds next to nothing else, or is named as the price of now.
    pub(super) is_undercut_in_pair: bool,
    /// Another is more than four times as high.
    pub(super) is_dwarfed: bool,
    /// It and a higher one add up to a third, as a saving and a price do to the former price.
    pub(super) is_saving: bool,
    /// It and a lower one add up to a third.
    pub(super) is_after_saving: bool,
    /// A percentage in the tag leads from another one to it.
    pub(super) is_after_percentage: bool,
    pub(super) is_before_percentage: bool,
    /// A usual tax rate leads from it to another one.
    pub(super) is_before_tax: bool,
    pub(super) is_after_tax: bool,
    /// It follows one in another currency.
    pub(super) is_converted: bool,
}

pub(super) fn relations<'p>(layout: &Layout<'p>, amounts: &[Amount<'p>]) -> Vec<Relations> {
    let values: Vec<i128> = amounts.iter().map(|amount| hundredths(amount.value)).collect();
    let tags: Vec<Vec<usize>> = (0..amounts.len()).map(|index| tag_of(amounts, index)).collect();
    let mut all = vec![Relations::default(); amounts.len()];
    // Savings and taxes first, since a lower amount that they explain undercuts nothing.
    for (index, (own, amount)) in all.iter_mut().zip(amounts).enumerate() {
        let value = values[index];
        let alike = || tags[index].iter().copied().filter(|&other| same_currency(amount, &amounts[other]));
        own.is_converted = tags[index].iter().any(|&other| {
            other < index && amount.line - amounts[other].line <= 1 && !same_currency(amount, &amounts[other])
        });
        let percentages = if tags[index].is_empty() { Vec::new() } else { percentages(layout, amount.line) };
        let is_cut = |high: i128, low: i128| {
            percentages.iter().any(|cut| (100 * (high - low) - cut * high).abs() < high)
        };
        for other in alike().filter(|&other| values[other] != value) {
            let (theirs, is_higher) = (values[other], values[other] > value);
            let adds_up =
                !are_listed(amount, &amounts[other]) && alike().any(|sum| values[sum] == value + theirs);
            own.is_saving |= adds_up && is_higher;
            own.is_after_saving |= adds_up && !is_higher;
            own.is_after_percentage |= is_higher && is_cut(theirs, value);
            own.is_before_percentage |= !is_higher && is_cut(value, theirs);
            if !amount.is_former() && !amounts[other].is_former() {
                own.is_before_tax |= is_taxed(value, theirs);
                own.is_after_tax |= is_taxed(theirs, value);
            }
        }
    }
    for (index, amount) in amounts.iter().enumerate() {
        let value = values[index];
        for &other in tags[index].iter().filter(|&&other| same_currency(amount, &amounts[other])) {
            let (theirs, neighbour) = (values[other], &amounts[other]);
            if are_listed(amount, neighbour) && !neighbour.is_former() {
                continue;
            }
            let is_explained = all[other].is_saving
                || all[other].is_before_tax
                || neighbour.word == Some(PriceWord::Net)
                || neighbour.wording.follows_a_count;
            let own = &mut all[index];
            if theirs > value && neighbour.is_former() {
                own.undercuts_former |= theirs < 10 * value;
            } else if theirs > value && neighbour.is_plainly_selling() {
                own.undercuts_another |= theirs <= 4 * value && !own.is_before_tax;
                own.is_dwarfed |= theirs > 4 * value;
            } else if theirs < value && 4 * theirs >= value && neighbour.is_plainly_selling() && !is_explained
            {
                own.is_undercut = true;
                own.is_undercut_in_pair |= is_former_of_pair(amount, neighbour);
            }
        }
    }
    all
}

/// Amounts too large to be prices are all alike.
fn hundredths(value: Decimal) -> i128 {
    value.checked_mul(Decimal::ONE_HUNDRED).and_then(|value| value.to_i64()).unwrap_or(i64::MAX).into()
}

/// The other amounts in the same price tag.
fn tag_of(amounts: &[Amount<'_>], index: usize) -> Vec<usize> {
    let own = &amounts[index];
    let is_beside = |other: &Amount<'_>| {
        other.line.abs_diff(own.line) <= TAG_LINES
            && other.place == own.place
            && (other.line.abs_diff(own.line) <= 1
                || common_ancestor(own.element, other.element).text().len() <= TAG_BYTES)
    };
    let near = index.saturating_sub(4)..amounts.len().min(index + 5);
    near.filter(|&other| other != index && is_beside(&amounts[other])).collect()
}

/// Amounts from one template on other lines may be those of other variants, of which one is simply dearer.
fn are_listed<'p>(one: &Amount<'p>, other: &Amount<'p>) -> bool {
    one.template == other.template && one.line != other.line && !one.is_in_price_pair(other)
}

pub(super) fn same_currency(one: &Amount<'_>, other: &Amount<'_>) -> bool {
    one.currency.zip(other.currency).is_none_or(|(one, other)| one.agrees_with(other))
}

/// Style sheets strike prices out of our sight: of two in one tag, the higher is the former one.
fn is_former_of_pair<'p>(higher: &Amount<'p>, lower: &Amount<'p>) -> bool {
    higher.word == Some(PriceWord::Regular)
        || (lower.word == Some(PriceWord::Current) && higher.word != lower.word)
        || (lower.is_in_price_box && higher.is_in_price_pair(lower))
}

/// Whether some tax could lead from `net` to `gross`.
pub(crate) fn is_with_tax(net: Decimal, gross: Decimal) -> bool {
    net < gross && gross <= net.saturating_mul(MOST_WITH_TAX)
}

/// Whether a usual tax rate leads from `net` to `gross`. Between two prices such as 49.99 and 59.99 that is chance.
fn is_taxed(net: i128, gross: i128) -> bool {
    let is_chosen = |value: i128| matches!(value % 100, 0 | 90 | 95 | 99);
    // Large amounts are rounded to whole units.
    let rounding = if net % 100 == 0 && gross % 100 == 0 && net >= 50_000 { 100 } else { 1 };
    let fits = |rate: &&i128| (net * (100 + **rate) - 100 * gross).abs() <= 100 * rounding;
    net < gross
        && TAX_RATES.iter().filter(fits).any(|rate| rate % 5 != 0 || !is_chosen(net) || !is_chosen(gross))
}

/// The whole percentages on the lines around one.
fn percentages(layout: &Layout<'_>, line: usize) -> Vec<i128> {
    let texts =
        layout.lines.around(line, 3, 3).map(|line| layout.lines.text(line)).filter(|text| text.len() <= 120);
    let before_signs = texts.flat_map(|text| text.match_indices('%').filter_map(|(at, _)| text.get(..at)));
    before_signs
        .filter_map(|before| {
            before.trim_end().rsplit(|next: char| !next.is_ascii_digit()).next()?.parse::<u8>().ok()
        })
        .filter(|percentage| (1..100).contains(percentage))
        .map(i128::from)
        .collect()
}
