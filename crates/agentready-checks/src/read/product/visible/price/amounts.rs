//! Every amount near the main product that could be a price, with what its labels and classes say it is.

use std::hash::BuildHasher;

use rust_decimal::Decimal;

use super::labels::{Wording, word_of};
use super::looks::{Looks, StrikeRules};
use super::neighbours::is_with_tax;
use crate::html::Element;
use crate::read::price::{Currency, Mention, ROUND_MARKS, mentions};
use crate::read::product::tables::class_names::Hints;
use crate::read::product::tables::price_words::PriceWord;
use crate::read::product::visible::layout::{Layout, Place, first_class};
use crate::read::product::visible::lines::{common_ancestor, has_digit};
use crate::words::LabelMeaning;

/// A line that goes on for longer is prose, in which a price is not the price tag.
const MAX_LINE_BYTES: usize = 300;
const MAX_AMOUNTS: usize = 300;
/// A number without a currency is no price among more characters than this.
const MAX_BARE_CLUTTER: usize = 24;
/// An ancestor with more text is not the box around one price.
const PRICE_BOX_BYTES: usize = 160;
/// An element with so many bytes beside the amount still holds little else.
const SOLE_BYTES: usize = 30;

pub(super) struct Amount<'p> {
    pub(super) value: Decimal,
    /// The upper end, when it opens a range.
    pub(super) up_to: Option<Decimal>,
    pub(super) currency: Option<Currency>,
    /// It has two decimals, thousands marks or a mark such as ",-".
    pub(super) is_written_as_money: bool,
    pub(super) element: Element<'p>,
    pub(super) line: usize,
    pub(super) place: Place,
    /// The same for amounts in elements that are built alike, as those of a list are.
    pub(super) template: u64,
    pub(super) wording: Wording,
    /// The hints of the elements that hold this amount alone.
    pub(super) hints: Hints,
    /// The hints of the small boxes around it.
    pub(super) box_hints: Hints,
    pub(super) looks: Looks,
    pub(super) is_struck: bool,
    /// What its type, words and classes say together.
    pub(super) word: Option<PriceWord>,
    /// Whether it, or a small box around it, is named or labelled as a price.
    pub(super) is_in_price_box: bool,
    /// Its element holds nothing else.
    pub(super) is_alone: bool,
    /// It is set in several elements, as a price with raised cents is.
    pub(super) is_in_pieces: bool,
    /// Words that we do not know say what it is, as in "Engraving: $10".
    pub(super) is_in_sentence: bool,
    /// Characters of other text on its line.
    pub(super) clutter: usize,
}

/// The amounts in reading order, and the first currency sign among the page's numbers.
pub(super) fn amounts<'p>(layout: &Layout<'p>) -> (Vec<Amount<'p>>, Option<Currency>) {
    let rules = StrikeRules::of(layout.page);
    let (mut amounts, mut first_sign, mut found) = (Vec::new(), None, Vec::new());
    for line in layout.reach() {
        let text = opening(layout.lines.text(line));
        // A long menu of prices must leave room for those after the name.
        let room = if line < layout.title_line() { MAX_AMOUNTS / 2 } else { MAX_AMOUNTS };
        if amounts.len() >= room || !has_digit(text) {
            continue;
        }
        found.clear();
        found.extend(mentions(text).map(|found| small_change(layout, line, text, &found).unwrap_or(found)));
        let mut label_start = 0;
        for (index, mention) in found.iter().enumerate() {
            first_sign = first_sign.or(mention.currency.filter(|sign| !sign.is_also_a_word()));
            let up_to =
                found.get(index + 1).filter(|next| mention.ranges_to(next, text)).map(|next| next.amount);
            let amount = Amount::read(layout, &rules, Spot { line, text, mention, label_start, up_to });
            // A label does not reach past an amount, even one without a sign.
            if amount.as_ref().is_some_and(|amount| amount.currency.is_some()) || mention.amount.scale() == 2
            {
                label_start = mention.span.end;
            }
            let closes_range = index.checked_sub(1).is_some_and(|low| found[low].ranges_to(mention, text));
            let Some(mut amount) = amount.filter(|_| !closes_range) else { continue };
            let lead =
                index.checked_sub(1).and_then(|last| text.get(found[last].span.end..mention.span.start));
            if let Some((earlier, lead)) = amounts.last_mut().zip(lead) {
                amount.take_tax_note(earlier, lead);
            }
            amounts.push(amount);
        }
    }
    (amounts, first_sign)
}

/// A number in its line.
#[derive(Clone, Copy)]
pub(super) struct Spot<'a> {
    pub(super) line: usize,
    pub(super) text: &'a str,
    pub(super) mention: &'a Mention,
    /// Where the amount before it on the line ends.
    pub(super) label_start: usize,
    pub(super) up_to: Option<Decimal>,
}

/// Outside a price tag, "60p" may as well be a frame rate.
fn small_change(layout: &Layout<'_>, line: usize, text: &str, mention: &Mention) -> Option<Mention> {
    let change = mention.as_small_change(text)?;
    let element = layout.lines.element(line, mention.span.start);
    (change.span.len() == text.len() || layout.hints_around(element, PRICE_BOX_BYTES).has(Hints::PRICE))
        .then_some(change)
}

/// The whole words within the first [`MAX_LINE_BYTES`] of a line.
fn opening(line: &str) -> &str {
    let Some(start) = line.as_bytes().get(..MAX_LINE_BYTES) else { return line };
    // Chinese and Japanese have no spaces to cut at.
    let end = start.iter().rposition(|byte| *byte == b' ' || *byte >= 0xe3);
    line.get(..end.unwrap_or(0)).unwrap_or_default()
}

impl<'p> Amount<'p> {
    fn read(layout: &Layout<'p>, rules: &StrikeRules<'_>, spot: Spot<'_>) -> Option<Self> {
        let Spot { line, text, mention, .. } = spot;
        let (written, after) = (text.get(mention.span.clone())?, text.get(mention.span.end..)?);
        let has_sign = mention.currency.is_some_and(|currency| !currency.is_also_a_word());
        let clutter = text.chars().count() - written.chars().count();
        let is_rating = || {
            after.trim_start().strip_prefix('/').is_some_and(|most| matches!(most.trim(), "5" | "5.0" | "10"))
        };
        if mention.amount.is_zero()
            || (!has_sign && is_rating())
            || (!has_sign && clutter > 3 * MAX_BARE_CLUTTER)
        {
            return None;
        }
        let digit_at = |offset| layout.lines.element(line, mention.span.start + offset);
        let element = digit_at(written.find(char::is_numeric)?);
        let is_in_pieces = element != digit_at(written.rfind(char::is_numeric)?);
        let is_alone = element.text().len() <= written.len() + 3;
        if !has_sign && clutter > MAX_BARE_CLUTTER && !is_alone && !is_in_pieces {
            return None;
        }
        let is_written_as_money = mention.amount.scale() == 2
            || (mention.amount.scale() == 0 && written.contains(['.', ',', ' ', '\'', '’']))
            || ROUND_MARKS.iter().any(|mark| after.starts_with(mark));
        let looks_like_money = mention.currency.is_some() || is_written_as_money;
        // Most numbers are counts, sizes or dates, and are passed over before their words are looked up.
        let is_apart = is_alone || is_in_pieces || text.contains([':', '：']);
        if !looks_like_money
            && (mention.amount < Decimal::TEN || mention.amount.scale() > 0 || !is_apart && clutter > 6)
        {
            return None;
        }
        let hints = sole_hints(layout, element, written);
        let box_hints = hints.and(layout.hints_around(element, PRICE_BOX_BYTES));
        if line < layout.title_line() && is_basket_total(text.get(..mention.span.start)?, box_hints) {
            return None;
        }
        let wording = Wording::of(layout, spot, element, hints);
        let is_labelled = clutter <= MAX_BARE_CLUTTER
            && matches!(wording.label, Some(PriceWord::Plain | PriceWord::Current));
        let is_price_like = hints.has(Hints::PRICE)
            || is_labelled
            || (looks_like_money && (box_hints.has(Hints::PRICE) || is_in_pieces || clutter <= 4));
        if !has_sign && !is_price_like {
            return None;
        }
        let is_struck = element.is_struck() || rules.strike(element);
        let is_in_price_box = is_labelled || box_hints.has(Hints::PRICE);
        let word = if is_struck { Some(PriceWord::Former) } else { wording.word_with(word_of(hints)) };
        let is_led_in = wording.label.is_none()
            && wording.words_before > 0
            && spot.label_start == 0
            && !layout.is_title_line(line)
            && !layout.hints_around(layout.lines.element(line, 0), PRICE_BOX_BYTES).has(Hints::PRICE);
        let runs_on = word.is_none() && !is_in_price_box && !is_alone && wording.words_after > 3;
        Some(Self {
            value: mention.amount,
            up_to: spot.up_to,
            currency: mention.currency,
            is_written_as_money,
            element,
            line,
            place: layout.place(element),
            template: template_of(element),
            wording,
            hints,
            box_hints,
            looks: Looks::of(element, written.len() + 2 * SOLE_BYTES),
            is_struck,
            word,
            is_in_price_box,
            is_alone,
            is_in_pieces,
            is_in_sentence: is_led_in || runs_on,
            clutter,
        })
    }

    /// In "£100 (inc VAT £120)", the words in `lead` follow the earlier amount and are about this one.
    fn take_tax_note(&mut self, earlier: &mut Self, lead: &str) {
        let fits = match earlier.wording.note {
            Some(PriceWord::Gross) => is_with_tax(earlier.value, self.value),
            Some(PriceWord::Net) => is_with_tax(self.value, earlier.value),
            _ => false,
        };
        let shares_brackets = lead.trim_start().starts_with(['(', '（']) && !lead.contains([')', '）']);
        if fits
            && shares_brackets
            && earlier.line == self.line
            && self.is_plainly_selling()
            && !earlier.is_struck
        {
            self.wording.label = earlier.wording.note.take();
            for amount in [self, earlier] {
                amount.word = amount.wording.word_with(word_of(amount.hints));
            }
        }
    }

    pub(super) fn is_former(&self) -> bool {
        self.word == Some(PriceWord::Former)
    }

    /// Whether nothing says that it is a former price, a fee, a rate or for some buyers only.
    pub(super) fn is_plainly_selling(&self) -> bool {
        use PriceWord::*;
        !matches!(self.word, Some(Former | Other | Rate | Conditional))
    }

    /// Whether it shares a box with `other` that holds next to nothing else.
    pub(super) fn is_in_price_pair(&self, other: &Self) -> bool {
        let both = common_ancestor(self.element, other.element);
        !matches!(both.tag(), "select" | "table" | "tbody")
            && both.text().len() <= 48
            && both.text().chars().filter(|letter| letter.is_alphabetic()).count() <= 8
    }
}

/// Whether an amount above the product's name is labelled or boxed as the basket, and not as the way into it.
fn is_basket_total(lead: &str, box_hints: Hints) -> bool {
    let is_labelled =
        || lead.contains(char::is_alphabetic) && LabelMeaning::of(lead) == LabelMeaning::OpenCart;
    !box_hints.has(Hints::ADD.and(Hints::PRODUCT)) && (box_hints.has(Hints::CART) || is_labelled())
}

/// The hints of the elements around an amount that hold no other amount and little else.
fn sole_hints(layout: &Layout<'_>, element: Element<'_>, written: &str) -> Hints {
    let digits = |text: &str| text.bytes().filter(u8::is_ascii_digit).count();
    let is_sole = |outer: &Element<'_>| {
        // A price is often there twice, once for screen readers.
        outer.text().len() <= written.len() + SOLE_BYTES
            && (digits(outer.text()) <= digits(written)
                || outer.text().strip_prefix(written) == Some(written))
            && !layout.holds_title(*outer)
    };
    let outer = element.ancestors().take(3).take_while(is_sole);
    outer.fold(layout.hints(element), |hints, outer| hints.and(layout.hints(outer)))
}

fn template_of(element: Element<'_>) -> u64 {
    let mut path = [("", None); 4];
    for (step, outer) in path.iter_mut().zip(element.ancestors()) {
        *step = (outer.tag(), first_class(outer));
    }
    foldhash::quality::FixedState::default().hash_one((element.tag(), element.class(), path))
}
