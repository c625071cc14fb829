//! Every amount near the main product, with what its labels and classes say it is.

use rust_decimal::Decimal;

use super::layout::{Layout, Place, REACH};
use super::lines::{common_ancestor, has_digit};
use crate::html::Element;
use crate::read::price::{Currency, Mention, ROUND_MARKS, mentions};
use crate::read::product::tables::class_names::Hints;
use crate::read::product::tables::price_words::{AFTER, BEFORE, PriceWord, QUALIFIERS};
use crate::words::Folded;
use crate::words::lists::product::ONE_ITEM;

/// A line that goes on for longer is prose, in which a price is not the price tag.
const MAX_LINE_BYTES: usize = 300;
const MAX_AMOUNTS: usize = 300;
/// A label ends within so many bytes of its amount.
const LABEL_GAP: usize = 14;
/// An ancestor with more text is not the box around one price.
const PRICE_BOX_BYTES: usize = 160;

pub(super) struct Amount<'p> {
    pub(super) value: Decimal,
    /// The upper end, when it opens a range.
    pub(super) up_to: Option<Decimal>,
    pub(super) currency: Option<Currency>,
    pub(super) word: Option<PriceWord>,
    pub(super) element: Element<'p>,
    pub(super) line: usize,
    /// The hints of the elements that hold this amount alone.
    pub(super) hints: Hints,
    /// Whether it, or a small box around it, is named or labelled as a price.
    pub(super) is_in_price_box: bool,
    /// Its element holds nothing else, and is named as a price or opens the line.
    pub(super) is_alone_in_tag: bool,
    /// Words that we do not know say what it is, as in "Engraving: $10".
    pub(super) is_in_sentence: bool,
    /// Bytes of other text on its line.
    pub(super) clutter: usize,
    pub(super) place: Place,
}

pub(super) fn amounts<'p>(layout: &Layout<'p>) -> Vec<Amount<'p>> {
    let reach = if layout.title.elements.is_empty() { 4 * REACH } else { REACH };
    let mut amounts = Vec::new();
    for line in layout.lines.around(layout.title_line(), REACH / 2, reach) {
        let text = opening(layout.lines.text(line));
        if amounts.len() >= MAX_AMOUNTS || !has_digit(text) {
            continue;
        }
        let found: Vec<Mention> =
            mentions(text).map(|found| small_change(layout, line, text, &found).unwrap_or(found)).collect();
        let mut label_start = 0;
        for (index, mention) in found.iter().enumerate() {
            let amount = Amount::read(layout, line, mention, label_start);
            // A label does not reach past an amount, even one without a sign.
            if amount.is_some() || mention.amount.scale() == 2 {
                label_start = mention.span.end;
            }
            let Some(mut amount) = amount else { continue };
            amount.up_to =
                found.get(index + 1).filter(|next| mention.ranges_to(next, text)).map(|next| next.amount);
            // "De 35 € à 55 €" opens as "De R$ 59 por R$ 49" does.
            if amount.up_to.is_some()
                && text.get(..mention.span.start).is_some_and(opens_range)
                && !amount.element.is_struck()
            {
                amount.word = word_of(amount.hints);
            }
            let closes_range = index.checked_sub(1).is_some_and(|low| found[low].ranges_to(mention, text));
            if !closes_range {
                amounts.push(amount);
            }
        }
    }
    amounts
}

/// Outside a price tag, "60p" may as well be a frame rate.
fn small_change(layout: &Layout<'_>, line: usize, text: &str, mention: &Mention) -> Option<Mention> {
    let change = mention.as_small_change(text)?;
    let element = layout.lines.element(line, mention.span.start);
    (change.span.len() == text.len() || layout.hints_around(element, PRICE_BOX_BYTES).has(Hints::PRICE))
        .then_some(change)
}

fn opens_range(before: &str) -> bool {
    ["de", "van"].iter().any(|word| word.eq_ignore_ascii_case(before.trim()))
}

/// The whole words within the first [`MAX_LINE_BYTES`] of a line.
fn opening(line: &str) -> &str {
    let Some(start) = line.as_bytes().get(..MAX_LINE_BYTES) else { return line };
    line.get(..memchr::memrchr(b' ', start).unwrap_or(0)).unwrap_or_default()
}

impl<'p> Amount<'p> {
    fn read(layout: &Layout<'p>, line: usize, mention: &Mention, label_start: usize) -> Option<Self> {
        let text = opening(layout.lines.text(line));
        let (before, after) = (text.get(label_start..mention.span.start)?, text.get(mention.span.end..)?);
        let written = text.get(mention.span.clone())?;
        let clutter = text.len() - written.len();
        let has_sign = mention.currency.is_some_and(|currency| !currency.is_also_a_word());
        if mention.amount.is_zero() || (!has_sign && clutter > 24) {
            return None;
        }
        let element = layout.lines.element(line, mention.span.start + written.find(char::is_numeric)?);
        let hints = sole_hints(layout, element, written);
        let is_marked = is_marked_as_price(element);
        let looks_like_money = mention.currency.is_some()
            || mention.amount.scale() == 2
            || ROUND_MARKS.iter().any(|mark| after.starts_with(mark));
        if !(has_sign
            || is_marked
            || (hints.has(Hints::PRICE)
                && (looks_like_money || clutter == 0 && mention.amount > Decimal::ONE_HUNDRED)))
        {
            return None;
        }
        let label = match before.contains(char::is_alphabetic) || label_start > 0 {
            true => word_before(before, label_start > 0),
            false => label_above(layout, line, element).and_then(|above| {
                // A heading such as "Delivery" may stand over the price tag itself.
                word_before(above, false).filter(|word| {
                    *word != PriceWord::Other || above.ends_with(':') || !hints.has(Hints::CURRENT)
                })
            }),
        };
        let is_deducted = before.ends_with(['-', '−', '+']) && label_start == 0 || before.trim() == "+";
        let word = match (label, word_after(after), word_of(hints)) {
            _ if element.is_struck() => Some(PriceWord::Former),
            _ if is_deducted => Some(PriceWord::Other),
            // "1 kg = 9,80 €"
            _ if before.trim_end().ends_with('=') => Some(PriceWord::Rate),
            (label, after, class) => {
                [label, after, class].into_iter().flatten().min_by_key(|word| precedence(*word))
            }
        };
        let is_in_price_box = is_marked
            || (clutter <= 24 && matches!(label, Some(PriceWord::Plain | PriceWord::Current)))
            || hints.and(layout.hints_around(element, PRICE_BOX_BYTES)).has(Hints::PRICE);
        let words = |text: &str| {
            text.split_whitespace()
                .filter(|word| word.chars().filter(|c| c.is_alphabetic()).count() > 1)
                .count()
        };
        let is_led_in = label.is_none()
            && label_start == 0
            && words(before) > 0
            && !layout.is_title_line(line)
            && !layout.hints_around(layout.lines.element(line, 0), PRICE_BOX_BYTES).has(Hints::PRICE);
        let runs_on = !is_in_price_box && element.text().len() > written.len() && words(after) > 3;
        Some(Self {
            is_in_sentence: !is_marked && (is_led_in || (word.is_none() && runs_on)),
            value: mention.amount,
            up_to: None,
            currency: mention.currency,
            word,
            element,
            line,
            hints,
            is_in_price_box,
            clutter,
            is_alone_in_tag: (hints.has(Hints::PRICE) || mention.span.start == 0)
                && element.text().len() <= written.len(),
            place: layout.place(element),
        })
    }
}

pub(super) fn is_marked_as_price(element: Element<'_>) -> bool {
    let outward = std::iter::once(element).chain(element.ancestors()).take(3);
    outward.filter_map(|outer| outer.attr("itemprop")).any(|name| matches!(name, "price" | "lowPrice"))
}

/// Of several words about one amount, one that rules it out decides.
fn precedence(word: PriceWord) -> u8 {
    use PriceWord::*;
    match word {
        Former => 0,
        Rate | Conditional | Other => 1,
        Net | Gross | From => 2,
        Current => 3,
        Regular => 4,
        Plain => 5,
    }
}

/// The hints of the elements around an amount that hold no other amount and little else.
fn sole_hints(layout: &Layout<'_>, element: Element<'_>, written: &str) -> Hints {
    let digits = |text: &str| text.bytes().filter(u8::is_ascii_digit).count();
    let is_sole = |outer: &Element<'_>| {
        outer.text().len() <= written.len() + 30
            && digits(outer.text()) <= digits(written)
            && !layout.holds_title(*outer)
    };
    let outer = element.ancestors().take(3).take_while(is_sole);
    outer.fold(layout.hints(element), |hints, outer| hints.and(layout.hints(outer)))
}

fn word_of(hints: Hints) -> Option<PriceWord> {
    const WORDS: [(Hints, PriceWord); 7] = [
        (Hints::FORMER, PriceWord::Former),
        (Hints::RATE, PriceWord::Rate),
        (Hints::CONDITIONAL, PriceWord::Conditional),
        (Hints::OTHER_AMOUNT, PriceWord::Other),
        (Hints::NET, PriceWord::Net),
        (Hints::CURRENT, PriceWord::Current),
        (Hints::REGULAR, PriceWord::Regular),
    ];
    WORDS.iter().find(|(hint, _)| hints.has(*hint)).map(|(_, word)| *word)
}

/// The line above, when it is a label that shares a small box with the amount, as in a table row.
fn label_above<'a>(layout: &'a Layout<'_>, line: usize, element: Element<'_>) -> Option<&'a str> {
    let above = line.checked_sub(1)?;
    let (text, label) = (layout.lines.text(above), layout.lines.element(above, 0));
    if text.len() > 32 || has_digit(text) || layout.holds_title(label) {
        return None;
    }
    let is_boxed =
        common_ancestor(label, element).text().len() <= text.len() + layout.lines.text(line).len() + 24;
    (is_boxed || text.ends_with(':')).then_some(text)
}

fn word_before(before: &str, follows_an_amount: bool) -> Option<PriceWord> {
    let folded = Folded::new(before);
    let hits = BEFORE.hits(&folded);
    let last = hits.iter().rfind(|hit| hit.meaning != PriceWord::Plain).or(hits.last())?;
    let is_tax_note = matches!(last.meaning, PriceWord::Net | PriceWord::Gross);
    if folded.as_str().len() - last.end > LABEL_GAP
        || (is_tax_note && follows_an_amount && !before.contains(':'))
    {
        return None;
    }
    // "Free shipping from $50" and "lowest price from" are no starting prices.
    let overruling = hits
        .iter()
        .find(|hit| matches!(hit.meaning, PriceWord::Other | PriceWord::Rate | PriceWord::Conditional));
    Some(overruling.filter(|_| last.meaning == PriceWord::From).unwrap_or(last).meaning)
}

fn word_after(after: &str) -> Option<PriceWord> {
    let after = after.trim_start_matches([' ', '*']);
    if after.starts_with(['~', '〜', '～']) || after == "+" {
        return Some(PriceWord::From);
    }
    let folded = Folded::new(after);
    if let Some(unit) = after.strip_prefix('/').map(str::trim_start) {
        let is_one_item = ONE_ITEM.hits(&folded).first().is_some_and(|hit| hit.start == 0);
        let is_second_price =
            mentions(unit).next().is_some_and(|next| next.span.start == 0 && next.currency.is_some());
        return (!is_one_item && !is_second_price && !unit.is_empty()).then_some(PriceWord::Rate);
    }
    let known = AFTER.hits(&folded).first().filter(|hit| hit.start == 0).map(|hit| hit.meaning);
    known.or_else(|| qualifier(&folded))
}

/// "Per m²" makes a rate and "with trade-in" a condition, but "per item" and "with 20% off" neither.
fn qualifier(after: &Folded) -> Option<PriceWord> {
    let hit = *QUALIFIERS.hits(after).first().filter(|hit| hit.start == 0)?;
    let rest = Folded::new(after.as_str().get(hit.end..)?);
    let holds = match hit.meaning {
        PriceWord::Rate => ONE_ITEM.hits(&rest).first().is_none_or(|item| item.start > 0),
        PriceWord::Conditional => !rest.as_str().starts_with(char::is_numeric),
        _ => false,
    };
    holds.then_some(hit.meaning)
}
