//! What the text before and after an amount says that it is.

use super::amounts::Spot;
use crate::html::Element;
use crate::read::price::mentions;
use crate::read::product::tables::class_names::Hints;
use crate::read::product::tables::price_words::{AFTER, BEFORE, PriceWord, QUALIFIERS};
use crate::read::product::visible::layout::Layout;
use crate::read::product::visible::lines::{common_ancestor, fits, has_digit};
use crate::words::lists::product::ONE_ITEM;
use crate::words::{Folded, stock_word};

/// A label ends within so many characters of its amount.
const LABEL_GAP: usize = 14;
const MAX_LABEL_CHARS: usize = 32;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Wording {
    /// What the words before it, or the label above it, say.
    pub(super) label: Option<PriceWord>,
    /// Its line opens with words, or a label stands above it, and they are no price words that we know.
    pub(super) has_unknown_label: bool,
    /// What the words after it say.
    pub(super) note: Option<PriceWord>,
    /// What signs and numbers say in any language, as in "+ 5 €", "9 € / kg", "3 × 9 €" and a row for "10+".
    pub(super) sign: Option<PriceWord>,
    pub(super) words_before: usize,
    pub(super) words_after: usize,
    /// Another number leads up to it, as in "Buy 12 for $9" and "lowest in 30 days: $9".
    pub(super) follows_a_count: bool,
    pub(super) is_in_brackets: bool,
}

impl Wording {
    pub(super) fn of(layout: &Layout<'_>, spot: Spot<'_>, element: Element<'_>, hints: Hints) -> Self {
        let Spot { line, text, mention, label_start, up_to } = spot;
        let before = text.get(label_start..mention.span.start).unwrap_or_default();
        let after = text.get(mention.span.end..).unwrap_or_default().trim_start_matches([' ', '*']);
        let is_led_up_to = before.contains(char::is_alphabetic) || label_start > 0;
        let above = if is_led_up_to { None } else { label_above(layout, line, element) };
        let is_range_opening = up_to.is_some() && opens_range(before);
        let label = if is_range_opening {
            None
        } else if is_led_up_to {
            word_before(layout, before, label_start > 0)
        } else {
            above.and_then(|above| {
                // A heading such as "Delivery" may stand over the price tag itself.
                let holds = |word: &PriceWord| {
                    *word != PriceWord::Other || above.ends_with(':') || !hints.has(Hints::CURRENT)
                };
                word_before(layout, above, false).filter(holds)
            })
        };
        let is_tier = || before.is_empty() && is_in_quantity_row(element);
        Self {
            label,
            has_unknown_label: label.is_none()
                && label_start == 0
                && !is_range_opening
                && !layout.is_title_line(line)
                && may_name_something(above.unwrap_or(before)),
            note: word_after(layout, after),
            sign: sign_before(before, label_start == 0)
                .or_else(|| sign_after(layout, after))
                .or_else(|| is_tier().then_some(PriceWord::Conditional)),
            words_before: word_count(before),
            words_after: word_count(after),
            follows_a_count: has_digit(before) && !before.contains('%') && word_count(before) > 0,
            is_in_brackets: before.rfind(['(', '（']) > before.rfind([')', '）']),
        }
    }

    /// What it says together with a class name. Of several words about one amount, one that rules it out decides.
    pub(super) fn word_with(&self, class: Option<PriceWord>) -> Option<PriceWord> {
        use PriceWord::*;
        let precedence = |word: &PriceWord| match word {
            Former => 0,
            Rate | Conditional | Other => 1,
            Net | Gross | From => 2,
            Current => 3,
            Regular => 4,
            Plain => 5,
        };
        [self.sign, self.label, self.note, class].into_iter().flatten().min_by_key(precedence)
    }

    /// Whether its label or its note says this.
    pub(super) fn says(&self, word: PriceWord) -> bool {
        self.label == Some(word) || self.note == Some(word)
    }
}

/// What the class names of an amount's own elements say.
pub(super) fn word_of(hints: Hints) -> Option<PriceWord> {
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

/// In scripts without spaces, three characters count as a word.
fn word_count(text: &str) -> usize {
    let words = |run: &str| match run.chars().filter(|letter| letter.is_alphabetic()).count() {
        0 | 1 => 0,
        letters if run.len() >= 3 * letters => letters.div_ceil(3),
        _ => 1,
    };
    text.split(' ').map(words).sum()
}

/// Neither a code such as "NZ" nor a stock notice says what an amount is for.
fn may_name_something(text: &str) -> bool {
    word_count(text) > 0 && text.trim().len() > 3 && stock_word(text).is_none()
}

/// "De 35 € à 55 €" opens as "De R$ 59 por R$ 49" does.
fn opens_range(before: &str) -> bool {
    ["de", "van"].iter().any(|word| word.eq_ignore_ascii_case(before.trim()))
}

fn sign_before(before: &str, is_first_on_line: bool) -> Option<PriceWord> {
    let lead = before.trim_end();
    let is_multiplied =
        lead.strip_suffix(['x', 'X', '×']).is_some_and(|count| count.trim_end().ends_with(char::is_numeric));
    if (before.ends_with(['-', '−', '+']) && is_first_on_line) || lead.ends_with('+') && !has_digit(lead) {
        Some(PriceWord::Other)
    } else {
        (lead.ends_with('=') || is_multiplied).then_some(PriceWord::Rate)
    }
}

fn sign_after(layout: &Layout<'_>, after: &str) -> Option<PriceWord> {
    if after.starts_with(['~', '〜', '～']) || after == "+" {
        return Some(PriceWord::From);
    }
    let unit = after.strip_prefix(['/', '／'])?.trim_start();
    let is_one_item = ONE_ITEM.hits(&layout.fold(unit)).first().is_some_and(|hit| hit.start == 0);
    let is_second_price =
        mentions(unit).next().is_some_and(|next| next.span.start == 0 && next.currency.is_some());
    (!is_one_item && !is_second_price && !unit.is_empty()).then_some(PriceWord::Rate)
}

/// Whether the amount's table row opens with a quantity above one, such as "10+", "≥ 10" or "10 - 49".
fn is_in_quantity_row(element: Element<'_>) -> bool {
    let row = element.ancestors().take(4).find(|outer| outer.tag() == "tr");
    let first_cell = row.and_then(|row| row.children().next()).filter(|cell| !cell.contains(element));
    first_cell.map(Element::text).is_some_and(|quantity| {
        let least = quantity.trim_start_matches(['>', '≥', '=', ' ']).split([' ', '+', '-', '–']).next();
        quantity.contains(['+', '>', '≥', '-', '–'])
            && quantity.len() <= 12
            && !quantity.contains(char::is_alphabetic)
            && least.and_then(|least| least.parse::<u32>().ok()).is_some_and(|least| least > 1)
    })
}

/// The line above, when it is a label that shares a small box with the amount, as in a table row.
fn label_above<'a>(layout: &'a Layout<'_>, line: usize, element: Element<'_>) -> Option<&'a str> {
    let above = line.checked_sub(1)?;
    let text = layout.lines.text(above);
    let is_marked = text.ends_with([':', '：']);
    if !fits(text, if is_marked { 2 * MAX_LABEL_CHARS } else { MAX_LABEL_CHARS })
        || (has_digit(text) && !is_marked)
    {
        return None;
    }
    let label = layout.lines.element(above, 0);
    let is_boxed =
        || common_ancestor(label, element).text().len() <= text.len() + layout.lines.text(line).len() + 24;
    (!layout.holds_title(label) && (is_marked || matches!(label.tag(), "dt" | "th") || is_boxed()))
        .then_some(text)
}

fn word_before(layout: &Layout<'_>, before: &str, follows_an_amount: bool) -> Option<PriceWord> {
    let folded = layout.fold(before);
    let hits = BEFORE.hits(&folded);
    let last = hits.iter().rfind(|hit| hit.meaning != PriceWord::Plain).or(hits.last())?;
    let is_tax_note = matches!(last.meaning, PriceWord::Net | PriceWord::Gross);
    // "Lowest price in the last 30 days:" is one label, however far its first words stand from the colon.
    let is_one_label = last.meaning == PriceWord::Former && before.trim_end().ends_with([':', '：']);
    let gap = folded.as_str().get(last.end..).map_or(0, |gap| gap.chars().count());
    // In "Pay with our card. Apply now and get $20", "now" belongs to the sentence and not to the amount.
    let is_in_prose =
        matches!(last.meaning, PriceWord::Plain | PriceWord::Current) && gap > 3 && word_count(before) > 4;
    if (gap > LABEL_GAP && !is_one_label)
        || is_in_prose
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

fn word_after(layout: &Layout<'_>, after: &str) -> Option<PriceWord> {
    if after.is_empty() || after.starts_with(['/', '／']) {
        return None;
    }
    let folded = layout.fold(crate::html::prefix(after, 4 * MAX_LABEL_CHARS));
    let known = AFTER.hits(&folded).first().filter(|hit| hit.start == 0).map(|hit| hit.meaning);
    known.or_else(|| qualifier(&folded))
}

/// "Per m²" makes a rate and "with trade-in" a condition, but "per item" and "with 20% off" neither.
fn qualifier(after: &Folded) -> Option<PriceWord> {
    let hit = *QUALIFIERS.hits(after).first().filter(|hit| hit.start == 0)?;
    let rest = after.languages().fold(after.as_str().get(hit.end..)?);
    let holds = match hit.meaning {
        PriceWord::Rate => ONE_ITEM.hits(&rest).first().is_none_or(|item| item.start > 0),
        PriceWord::Conditional => !rest.as_str().starts_with(char::is_numeric),
        _ => false,
    };
    holds.then_some(hit.meaning)
}
